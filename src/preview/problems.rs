//! The diagnostics that the page lists.

use super::data::Problem;
use crate::diagnostic::{Code, Diagnostic};

#[derive(Default)]
pub struct ProblemList {
    current: Vec<Diagnostic>,
    /// Disputes that an earlier build found, in files that the last one could not compare.
    unchecked: Vec<Diagnostic>,
}

impl ProblemList {
    /// A build that an error stops reports no dispute, though they are still open.
    pub fn replace(&mut self, diagnostics: &[Diagnostic]) {
        let errors: Vec<_> = diagnostics.iter().filter(|found| found.is_error() && !needs_decision(found)).collect();
        let is_compared = |dispute: &Diagnostic| {
            let is_listed = diagnostics.iter().any(|found| needs_decision(found) && found.file == dispute.file);
            is_listed || !errors.iter().any(|error| may_hide(error, dispute))
        };
        self.unchecked.extend(self.current.drain(..).filter(needs_decision));
        self.unchecked.retain(|dispute| !is_compared(dispute));
        self.current = diagnostics.to_vec();
    }

    /// `labels` has each game's name in the settings.
    pub fn for_page(&self, labels: &[Option<String>]) -> Vec<Problem> {
        let problem = |diagnostic: &Diagnostic, unchecked| Problem {
            severity: diagnostic.code.severity(),
            code: diagnostic.code,
            game: labels.iter().position(|label| *label == diagnostic.game).unwrap_or(0),
            file: diagnostic.file.clone(),
            line: diagnostic.line,
            layer: diagnostic.layer,
            object: diagnostic.object,
            message: diagnostic.message.clone(),
            needs_decision: needs_decision(diagnostic),
            unchecked,
        };
        let current = self.current.iter().map(|diagnostic| problem(diagnostic, false));
        current.chain(self.unchecked.iter().map(|diagnostic| problem(diagnostic, true))).collect()
    }
}

fn needs_decision(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.code, Code::Conflict | Code::Kept | Code::NotOurs)
}

/// An error that names no game or no layer may have stopped any.
fn may_hide(error: &Diagnostic, dispute: &Diagnostic) -> bool {
    (error.game.is_none() || error.game == dispute.game) && (error.layer.is_none() || error.layer == dispute.layer)
}
