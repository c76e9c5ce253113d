//! What we tell git of our files.

use super::ProjectDir;

pub const NAME: &str = ".gitattributes";

/// For a project that we make, and in any other for a game's folder. A merge of these as text can succeed, and leave links that lead to the wrong things.
pub const FOR_ASSETS: &[u8] = b"# Run `gameabc2cocos init --git` in your clone to have these merged by meaning.\n\
*.prefab merge=binary\n*.scene merge=binary\n*.fire merge=binary\n";

const FOR_STATE: [&str; 5] = [
    "ledger.jsonl text eol=lf merge=union",
    "layer-*.base merge=binary",
    "scene.base merge=binary",
    "boot.scene.base merge=binary",
    "game.base merge=binary",
];

pub const IGNORED: &[u8] = b"/lock\n/cache\n/backups\n/games/*/staging\n/games/*/journal.jsonl\n";

pub fn path(folder: &str) -> String {
    format!("{folder}/{NAME}")
}

/// The state folder's file with the lines that it lacks. `None` where it has them all.
pub fn for_state(present: &[u8]) -> Option<Vec<u8>> {
    let present = String::from_utf8_lossy(present);
    let lacking = FOR_STATE.iter().filter(|wanted| !present.lines().any(|line| line.trim() == **wanted));
    let lines: Vec<&str> = present.lines().chain(lacking.copied()).collect();
    (lines.len() > present.lines().count()).then(|| (lines.join("\n") + "\n").into_bytes())
}

/// Whether this is the file that we put into a game's folder, unchanged.
pub fn is_ours(project: &ProjectDir, path: &str) -> bool {
    path.ends_with(NAME)
        && project.read(path).ok().flatten().is_some_and(|found| *crate::text::without_cr(&found.bytes) == *FOR_ASSETS)
}

/// Whether the project's own file keeps git from merging its prefabs as text.
pub fn cover_project(project: &ProjectDir) -> bool {
    project.read_through_links(NAME).is_some_and(|text| memchr::memmem::find(&text, b"*.prefab merge=").is_some())
}
