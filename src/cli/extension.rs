//! `init --extension`: installs the Creator 3.8 extension, or brings it up to date.

use std::collections::BTreeMap;
use std::path::Path;

use super::print::{GOOD, Printer};
use super::wrong_call;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{self, ProjectDir};
use crate::schedule;
use crate::settings::FILE_NAME;
use crate::{Settings, Target};

const FOLDER: &str = "extensions/gameabc2cocos";
/// Says where the binary is on this computer, so it is not for git.
const BINARY_NOTE: &str = "binary.txt";
/// Says where the settings are, from the Cocos project.
const SETTINGS_NOTE: &str = "settings.txt";

macro_rules! compiled {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../ts/extension/dist/", $path)))),*] };
}

const COMPILED: [(&str, &str); 6] =
    compiled!("package.json", "main.js", "builder.js", "hooks.js", "i18n/en.js", "i18n/zh.js");

pub fn install(settings: &Settings, printer: &Printer) -> Result<()> {
    let (target, _) = schedule::target(&ProjectDir::new(&settings.out), settings.target)?;
    if target != Target::V3 {
        return Err(wrong_call(format!("the extension is for Creator 3.8, and this project is for {target}")));
    }
    let mut files: BTreeMap<String, String> = COMPILED.map(|(path, text)| (path.into(), text.into())).into();
    files.insert(SETTINGS_NOTE.into(), disk::way_between(&settings.out, Path::new(FILE_NAME)) + "\n");
    files.insert(".gitignore".into(), format!("/{BINARY_NOTE}\n"));
    // Files whose line ends git had changed would pass for somebody's own.
    files.insert(".gitattributes".into(), "* -text\n".into());

    let project = ProjectDir::new(&settings.out);
    let folder = project.reach_into(FOLDER)?;
    let written = disk::publish(&folder, &files, |text| Some(text.as_bytes().into()))?;
    let note = folder.join(BINARY_NOTE);
    std::env::current_exe()
        .and_then(|binary| disk::write_file(&note, format!("{}\n", binary.display()).as_bytes()))
        .map_err(|error| Diagnostic::io("write it", note.display(), &error))?;

    printer.json("init", &serde_json::json!({ "path": folder.display().to_string(), "written": written > 0 }));
    printer.line(GOOD, "installed", format!("{}; enable it in Creator's Extension Manager", folder.display()));
    Ok(())
}
