//! `explain`.

use super::print::{GOOD, Printer, STRONG};
use super::{Exit, wrong_call};
use crate::diagnostic::Result;
use crate::{Builder, Subject};

pub fn explain(builder: &mut Builder, what: &Subject, printer: &Printer) -> Result<Exit> {
    let explanations: Vec<_> = builder.view(|game| game.explain(what))?.into_iter().flatten().collect();
    if explanations.is_empty() {
        return Err(wrong_call(format!("{what} is nothing that this build reads or has written")));
    }
    for explanation in explanations {
        printer.json("explanation", &explanation);
        printer.line(GOOD, format!("{}:", explanation.subject), &explanation.description);
        let outputs: Vec<_> = explanation.outputs.iter().map(|(path, uuid)| format!("{path} ({uuid})")).collect();
        for (title, items) in
            [("made from", explanation.made_from), ("gives", outputs), ("used by", explanation.used_by)]
        {
            if !items.is_empty() {
                printer.line(STRONG, format!("  {title}"), "");
                items.iter().for_each(|item| printer.line(STRONG, "   ", item));
            }
        }
    }
    Ok(Exit::Success)
}
