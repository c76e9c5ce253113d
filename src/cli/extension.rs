//! `init --extension`: installs the Creator 3.8 extension, or brings it up to date.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::print::{GOOD, Printer};
use super::wrong_call;
use crate::cocos::project;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{self, ProjectDir};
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
    let target = target_of(settings);
    if target != Target::V3 {
        return Err(wrong_call(format!("the extension is for Creator 3.8, and this project is for {target}")));
    }
    let mut files: BTreeMap<String, String> = COMPILED.map(|(path, text)| (path.into(), text.into())).into();
    files.insert(SETTINGS_NOTE.into(), way_between(&settings.out, Path::new(FILE_NAME)) + "\n");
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

fn target_of(settings: &Settings) -> Target {
    let folder = ProjectDir::new(&settings.out);
    let named = project::MARKERS.iter().find_map(|marker| project::version(&folder.read(marker).ok()??.bytes));
    named.map(|(target, _)| target).or(settings.target).unwrap_or(Target::V3)
}

/// A relative path where there is one, so that it works in a teammate's clone.
fn way_between(folder: &Path, file: &Path) -> String {
    let (folder, file) = (disk::real_path(folder), disk::real_path(file));
    let mut way = PathBuf::new();
    for above in folder.ancestors() {
        if let Ok(rest) = file.strip_prefix(above) {
            return way.join(rest).display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
        }
        way.push("..");
    }
    file.display().to_string()
}
