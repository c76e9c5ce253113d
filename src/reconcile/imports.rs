//! Finds the user's imports of runtime scripts that a build has moved.

use rustc_hash::FxHashMap;

use super::Change;
use super::index::Index;
use crate::diagnostic::{Code, Diagnostic};
use crate::disk::ProjectDir;
use crate::text;

pub fn broken(project: &ProjectDir, index: &Index, changes: &[Change]) -> Vec<Diagnostic> {
    let module =
        |change: &'_ Change| Some((change.from.as_ref()?.strip_suffix(".ts")?.to_owned(), change.path.clone()));
    let moved: FxHashMap<String, String> = changes.iter().filter_map(module).collect();
    if moved.is_empty() {
        return Vec::new();
    }
    let is_ours = |path: &str| moved.contains_key(without_ending(path)) || moved.values().any(|new| new == path);
    let mut warnings = Vec::new();
    for path in index.files().iter().filter(|path| without_ending(path) != *path && !is_ours(path)) {
        let Some(bytes) = project.read_through_links(path) else { continue };
        for (number, line) in (1..).zip(String::from_utf8_lossy(&bytes).lines()) {
            for specifier in line.split(['\'', '"']).skip(1).step_by(2) {
                let Some(new) = moved.get(&resolved(path, without_ending(specifier))) else { continue };
                let message = format!(
                    "it imports \"{}\", which has moved to {new}; change the import",
                    text::printable(specifier)
                );
                warnings.push(Diagnostic::new(Code::Import, message).in_file(path).at_line(number));
            }
        }
    }
    warnings
}

fn without_ending(path: &str) -> &str {
    path.strip_suffix(".ts").or(path.strip_suffix(".js")).unwrap_or(path)
}

/// The path in the project that an import names.
fn resolved(importer: &str, specifier: &str) -> String {
    if !specifier.starts_with('.') {
        return specifier.trim_start_matches("db://").into();
    }
    let mut steps: Vec<&str> = importer.split('/').collect();
    for step in [".."].into_iter().chain(specifier.split('/')) {
        match step {
            "." => {}
            ".." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}
