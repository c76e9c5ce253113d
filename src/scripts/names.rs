//! Finds the names that scripts use and nothing defines.

use rustc_hash::FxHashSet;

use super::Script;
use crate::diagnostic::{Code, Diagnostic};

/// A test of the runtime holds this list against the globals that it gives.
const RUNTIME: &str = include_str!("runtime-names.txt");
const PLATFORM: &str = include_str!("platform-names.txt");

/// A warning for each line that uses such a name.
pub fn undefined_names(scripts: &[&Script]) -> Vec<Diagnostic> {
    let mut defined: FxHashSet<&str> = RUNTIME.split_whitespace().chain(PLATFORM.split_whitespace()).collect();
    defined.extend(scripts.iter().flat_map(|script| &script.defines).map(String::as_str));
    let mut warnings = Vec::new();
    for script in scripts {
        for (line, name) in &script.reads {
            if !defined.contains(name.as_str()) {
                let message = format!("`{name}` is not defined by the scripts, the runtime or the platform");
                warnings.push(Diagnostic::new(Code::UndefinedName, message).in_file(&script.path).at_line(*line));
            }
        }
    }
    warnings
}
