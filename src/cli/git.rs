//! `merge-driver` and `init --git`.

use super::print::Printer;
use crate::diagnostic::Result;

#[derive(clap::Args)]
pub struct DriverArgs {}

pub fn merge_driver(_: &DriverArgs, _: &Printer) -> Result<super::Exit> {
    Err(super::wrong_call("this is not available yet"))
}

pub fn set_up(_: &crate::Settings, _: &Printer) -> Result<()> {
    Err(super::wrong_call("this is not available yet"))
}
