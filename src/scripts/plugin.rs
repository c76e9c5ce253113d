//! Writes the scripts as Creator's plugin scripts. Loading one only registers it: the runtime runs them, in order.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;

use super::Script;
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::limits;
use crate::text::file_name_part;

/// The objects of each group, which `set_group` goes by.
pub type GroupLists = BTreeMap<u32, Vec<u32>>;

pub struct Plugin {
    /// The stem of its file, which no other of the game has.
    pub name: String,
    pub text: String,
}

const PAGE: &str = "page";

/// A script is written once for each tag that names it, after a blank line for each that stood above it.
pub fn refuse_excess(scripts: &[Arc<Script>], page: &str) -> Result<()> {
    let bytes = scripts.iter().map(|script| script.first_line as usize + script.function.len()).sum();
    limits::within(bytes, limits::SCRIPT_BYTES_PER_PAGE, "bytes in all scripts, counted for each tag")
        .map_err(|cause| Diagnostic::new(Code::Limit, cause).in_file(page))
}

/// One file for each script, so that each keeps its own lines, and one for the page.
pub fn plugins(scripts: &[&Script], groups: &GroupLists, game_tag: &str) -> Vec<Plugin> {
    // `host/page.ts` reads this.
    let registry = format!("gameabcScripts_{game_tag}");
    let register = |name: &str| {
        format!("(function (g) {{ return g.{registry} || (g.{registry} = {{}}); }})(globalThis)[{}] = ", json!(name))
    };
    let mut times_used = BTreeMap::from([(PAGE.to_owned(), 1)]);
    let (mut order, mut plugins) = (Vec::new(), Vec::new());
    for script in scripts {
        let stem = script.path.strip_suffix(".js").unwrap_or(&script.path);
        let mut name = stem.split('/').map(file_name_part).collect::<Vec<_>>().join("-");
        name = name.chars().take(64).collect();
        let times = times_used.entry(name.to_lowercase()).or_insert(0);
        *times += 1;
        if *times > 1 {
            name += &format!("+{times}");
        }
        let blank_lines = "\n".repeat(script.first_line as usize - 1);
        // Debuggers and stack traces show this name for the file. It ends at any space or quote.
        let source_url = script.path.replace(|c: char| c.is_whitespace() || c.is_control() || "'\"".contains(c), "_");
        let text = format!("{blank_lines}{}{};\n//# sourceURL={source_url}\n", register(&name), script.function);
        order.push(name.clone());
        // What we write has plain line ends, so that git's conversion of them is no edit.
        plugins.push(Plugin { name, text: text.replace("\r\n", "\n") });
    }
    let page = json!({ "scripts": order, "groups": groups });
    plugins.push(Plugin { name: PAGE.into(), text: format!("{}{page};\n", register(PAGE)) });
    plugins
}
