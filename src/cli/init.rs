//! `init`: finds the game and writes settings for it. It overwrites nothing.

use std::path::{Path, PathBuf};

use super::print::{GOOD, ODD, Printer};
use super::{Exit, args};
use crate::cocos::project;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{self, ProjectDir, locate};
use crate::settings::{self, Settings};

const SETTINGS: &str = include_str!("templates/build-config.toml");
const MAKE_FRAGMENT: &str = include_str!("templates/gameabc2cocos.mk");

pub fn init(args: &args::Init, printer: &Printer) -> Result<Exit> {
    // Beside settings that are there already, the game need not be found.
    let has_settings = Path::new(settings::FILE_NAME).exists();
    let text = if has_settings { String::new() } else { settings_text(args)? };
    let mut wrote_any = write_new(settings::FILE_NAME, &text, printer)?;
    if args.make {
        wrote_any |= write_new("gameabc2cocos.mk", MAKE_FRAGMENT, printer)?;
        super::make::ignore_stamps(printer)?;
    }
    if args.git {
        super::git::set_up(&Settings::load(settings::FILE_NAME)?, printer)?;
    }
    if args.extension {
        super::extension::install(&Settings::load(settings::FILE_NAME)?, printer)?;
    }
    if wrote_any {
        let make = if args.make { ", or add `include gameabc2cocos.mk` to your Makefile" } else { "" };
        printer.line(GOOD, "next:", format!("run `gameabc2cocos build`{make}"));
    }
    Ok(Exit::Success.or_failure_if(!wrote_any && !args.git && !args.extension))
}

fn write_new(path: &str, text: &str, printer: &Printer) -> Result<bool> {
    let written = disk::write_new_file(Path::new(path), text.as_bytes())
        .map_err(|error| Diagnostic::io("write it", path, &error))?;
    printer.json("init", &serde_json::json!({ "path": path, "written": written }));
    match written {
        true => printer.line(GOOD, "wrote", path),
        false => printer.line(ODD, "kept", format!("{path}, which already exists")),
    }
    Ok(written)
}

fn settings_text(args: &args::Init) -> Result<String> {
    let start = args.source.as_deref().unwrap_or(Path::new("."));
    let games = locate::games_near(start);
    if games.is_empty() {
        return Err(locate::no_game(start));
    }
    let out = args.out.clone().or_else(cocos_project_here).unwrap_or("cocos".into());
    let (source, tables) = match &games[..] {
        [game] => (
            format!(
                "\n# The gameabc project: the folder with output/, save/ and assets/.\nsource = {}\n",
                quoted(game)
            ),
            String::new(),
        ),
        _ => (String::new(), games.iter().map(|game| game_table(game, &games)).collect()),
    };
    let (intro, rest) = SETTINGS.split_once("{out}\n").unwrap_or_default();
    Ok(format!("{intro}out = {}\n{source}{rest}{tables}", quoted(&out)))
}

fn cocos_project_here() -> Option<PathBuf> {
    let here = ProjectDir::new(Path::new("."));
    let mut folders = here.names_in(".");
    folders.sort();
    let has_version = |marker: String| {
        here.read(&marker).ok().flatten().is_some_and(|found| project::version(&found.bytes).is_some())
    };
    let is_project = |folder: &String| project::MARKERS.iter().any(|marker| has_version(format!("{folder}/{marker}")));
    [".".to_owned()].into_iter().chain(folders).find(is_project).map(Into::into)
}

fn game_table(game: &Path, all: &[PathBuf]) -> String {
    let is_unique = all.iter().filter(|other| other.file_name() == game.file_name()).count() == 1;
    let name = game
        .file_name()
        .filter(|_| is_unique)
        .map_or_else(|| relative(game).replace('/', "-"), |name| name.display().to_string());
    format!("\n[[game]]\nname = {}\nsource = {}\n", toml::Value::from(name), quoted(game))
}

fn quoted(path: &Path) -> String {
    toml::Value::from(relative(path)).to_string()
}

/// From here where there is a way, so that the settings work in a teammate's clone.
fn relative(path: &Path) -> String {
    let (whole, here) = (disk::real_path(path), disk::real_path(Path::new(".")));
    let steps = here
        .ancestors()
        .enumerate()
        .filter(|(_, above)| above.parent().is_some())
        .find_map(|(ups, above)| Some((ups, whole.strip_prefix(above).ok()?)));
    let path = steps.map_or(whole.clone(), |(ups, rest)| std::iter::repeat_n("..".as_ref(), ups).chain(rest).collect());
    Some(path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/"))
        .filter(|path| !path.is_empty())
        .unwrap_or(".".into())
}
