//! Notices that a file of the export has gone or been emptied, which is more often an accident than a wish.

use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::ledger::{Header, Ledger};
use crate::gameabc::files::{self, Part};
use crate::graph::{Graph, Prefer};
use crate::settings::GameSettings;

/// The files that outputs were made from, and that something else could silently stand in for.
fn relied_on(graph: &Graph) -> Vec<String> {
    let counts = |&(part, records): &(Part, usize)| match part {
        Part::GroupList => false,
        Part::Project => true,
        _ => records > 0,
    };
    graph.own_files().filter(counts).map(|(part, _)| part.variable()).collect()
}

/// The error to give if building would change anything. Fails where the whole export is gone.
pub fn loss(graph: &Graph, game: &GameSettings, header: &Header) -> Result<Option<Diagnostic>> {
    if !graph.has_export() {
        if !header.exported || game.reading.prefer == Prefer::Xml {
            return Ok(None);
        }
        let message =
            "the export is gone, so the outputs stay; export again, or set prefer = \"xml\" to build from save/";
        return Err(Diagnostic::new(Code::NoGame, message).in_file(game.source.join(files::EXPORT_FOLDER).display()));
    }
    for part in Part::ALL.into_iter().filter(|part| header.export_files.contains(&part.variable())) {
        let (code, what) = match graph.own_files().find(|(own, _)| *own == part) {
            None => (Code::NoGame, "it is gone, and without it the outputs would change"),
            // Deleting the last sound or text is an ordinary edit.
            Some((_, 0)) if !part.is_optional() && part != Part::Project => {
                (Code::BadSource, "its list has become empty")
            }
            Some(_) => continue,
        };
        let message =
            format!("{what}, so they all stay as they are. Export again, or if that is meant, run `build --force`");
        return Ok(Some(Diagnostic::new(code, message).in_file(part.path())));
    }
    Ok(None)
}

/// Has the ledger say what this build is made from.
pub fn note(graph: &Graph, game: &GameSettings, ledger: &mut Ledger) {
    let (exported, export_files) = (graph.has_export(), relied_on(graph));
    ledger.set_header(Header { exported, export_files, folder: game.folder.clone(), ..ledger.header.clone() });
}
