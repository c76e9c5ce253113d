//! `init --extension`.

use super::print::Printer;
use crate::diagnostic::Result;

pub fn install(_: &crate::Settings, _: &Printer) -> Result<()> {
    Err(super::wrong_call("this is not available yet"))
}
