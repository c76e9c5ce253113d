//! `status`.

use super::Exit;
use super::print::{BAD, GOOD, ODD, Printer, STRONG};
use crate::Builder;
use crate::diagnostic::Result;

pub fn status(builder: &mut Builder, printer: &Printer) -> Result<Exit> {
    let statuses: Vec<_> = builder.view(|game| game.status())?.into_iter().flatten().collect();
    let mut edited = 0;
    for status in &statuses {
        printer.json("status", status);
        if status.edits.is_empty() && status.moved_from.is_none() && status.fault.is_none() {
            continue;
        }
        edited += 1;
        printer.line(STRONG, &status.path, "");
        status.moved_from.iter().for_each(|home| printer.line(ODD, "  moved from", home));
        status.fault.iter().for_each(|fault| printer.line(BAD, "  unknown:", &fault.message));
        for edit in &status.edits {
            let object = edit.object.map_or(String::new(), |id| format!(" (object {id})"));
            printer.line(ODD, format!("  \"{}\"{object}", edit.node), &edit.what);
        }
    }
    printer.line(GOOD, "status:", format!("{edited} of {} prefabs and scenes edited by hand", statuses.len()));
    Ok(Exit::Success)
}
