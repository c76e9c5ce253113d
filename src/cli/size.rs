//! `size`.

use super::print::Printer;
use crate::diagnostic::Result;

#[derive(clap::Args)]
pub struct SizeArgs {}

pub fn size(_: &SizeArgs, _: &Printer) -> Result<super::Exit> {
    Err(super::wrong_call("this is not available yet"))
}
