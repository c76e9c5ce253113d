//! Finds games near a folder that turned out to hold none.

use std::path::{Path, PathBuf};

use super::sources::Layout;
use crate::diagnostic::{Code, Diagnostic};
use crate::text::some_of;

/// Enough for a checkout of several games, and quick to give up on a whole disk.
const MOST_ENTRIES: usize = 20_000;

/// The folder itself, one that it lies in, or those that lie in it.
pub fn games_near(folder: &Path, layout: &Layout) -> Vec<PathBuf> {
    let whole = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    if let Some(game) = whole.ancestors().take(4).find(|above| layout.holds_game(above)) {
        return vec![game.to_owned()];
    }
    let wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && !["node_modules", "library", "temp", "bmp"].contains(&&*name)
    };
    let entries = walkdir::WalkDir::new(whole).max_depth(3).sort_by_file_name().into_iter().filter_entry(wanted);
    let folders = entries.take(MOST_ENTRIES).flatten().filter(|entry| entry.file_type().is_dir());
    folders.map(walkdir::DirEntry::into_path).filter(|folder| layout.holds_game(folder)).collect()
}

pub fn no_game(folder: &Path, layout: &Layout) -> Diagnostic {
    let cause = match folder.is_dir() {
        true => "no game here: looked for output/gameabc_*.json, output/gameabc_data.min.js and save/*.xml",
        false => "there is no such folder; it should hold output/gameabc_*.json or save/*.xml",
    };
    let hint = match &games_near(folder, layout)[..] {
        [] => String::new(),
        [game] => format!(". The game seems to be in {}", game.display()),
        games => format!(". There seem to be games in {}", some_of(games.iter().map(|game| game.display()))),
    };
    Diagnostic::new(Code::NoGame, format!("{cause}{hint}")).in_file(folder.display())
}
