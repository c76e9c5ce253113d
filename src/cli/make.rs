//! `init --make`.

pub fn ignore_stamps(_: &super::print::Printer) -> crate::diagnostic::Result<()> {
    Ok(())
}
