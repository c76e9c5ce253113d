//! The diagnostics that the page lists.

use super::data::Problem;
use crate::diagnostic::Diagnostic;
use crate::{Dispute, Report};

#[derive(Default)]
pub struct ProblemList(Vec<ListedProblem>);

struct ListedProblem {
    diagnostic: Diagnostic,
    /// What settles it, if it is a dispute.
    commands: Vec<String>,
    /// An earlier build found it, in a file that the last one could not compare.
    unchecked: bool,
}

impl ProblemList {
    pub fn replace(&mut self, report: &Report, commands: impl Fn(&Dispute) -> [String; 2]) {
        let mut listed = Vec::new();
        let mut errors = Vec::new();
        for diagnostic in &report.diagnostics {
            let dispute = report.disputes.iter().find(|dispute| diagnostic.message.contains(&dispute.id));
            if dispute.is_none() && diagnostic.is_error() {
                errors.push(diagnostic);
            }
            let commands = dispute.map_or_else(Vec::new, |dispute| commands(dispute).into());
            listed.push(ListedProblem { diagnostic: diagnostic.clone(), commands, unchecked: false });
        }
        // A build that an error stops reports no dispute, though they are still open.
        for earlier in self.0.drain(..).filter(|earlier| !earlier.commands.is_empty()) {
            let file = earlier.diagnostic.file.as_ref();
            let was_compared = report.disputes.iter().any(|dispute| Some(&dispute.file) == file);
            if !was_compared && errors.iter().any(|error| may_hide(error, &earlier.diagnostic)) {
                listed.push(ListedProblem { unchecked: true, ..earlier });
            }
        }
        self.0 = listed;
    }

    /// `labels` has each game's name in the settings.
    pub fn for_page(&self, labels: &[Option<String>]) -> Vec<Problem> {
        let problem = |ListedProblem { diagnostic, commands, unchecked }: &ListedProblem| Problem {
            severity: diagnostic.code.severity(),
            code: diagnostic.code,
            game: labels.iter().position(|label| *label == diagnostic.game).unwrap_or(0),
            file: diagnostic.file.clone(),
            line: diagnostic.line,
            layer: diagnostic.layer,
            object: diagnostic.object,
            message: diagnostic.message.clone(),
            commands: commands.clone(),
            unchecked: *unchecked,
        };
        self.0.iter().map(problem).collect()
    }
}

/// An error that names no game or no layer may have stopped any.
fn may_hide(error: &Diagnostic, dispute: &Diagnostic) -> bool {
    (error.game.is_none() || error.game == dispute.game) && (error.layer.is_none() || error.layer == dispute.layer)
}
