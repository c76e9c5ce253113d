//! `build-config.toml`, and the flags that override it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::cocos::{Sheets, Target};
use crate::convert::rules::Rule;
use crate::convert::{Bundle, Options, Shipping, TextSize};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::graph::{Config, Prefer};
use crate::{disk, limits, text};

pub const FILE_NAME: &str = "build-config.toml";
const DEFAULT_FOLDER: &str = "assets/gameabc";

/// What to build, and where. `docs/settings.md` describes each setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub(crate) file: Option<PathBuf>,
    pub(crate) out: PathBuf,
    pub(crate) target: Option<Target>,
    pub(crate) allow: Vec<Code>,
    pub(crate) games: Vec<Game>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Game {
    #[serde(skip)]
    pub source: PathBuf,
    /// In the Cocos project, with forward slashes.
    pub folder: String,
    pub name: Option<String>,
    pub prefer: Prefer,
    pub sheets: Sheets,
    pub options: Options,
}

/// What the command line says. It wins over the file.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub file: Option<PathBuf>,
    pub source: Option<PathBuf>,
    pub out: Option<PathBuf>,
    pub target: Option<Target>,
}

/// The top of the file, or one `[[game]]`, which inherits from the top.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    source: Option<String>,
    out: Option<String>,
    target: Option<toml::Value>,
    folder: Option<String>,
    name: Option<String>,
    prefer: Option<Prefer>,
    first_frame: Option<u32>,
    text_size: Option<TextSize>,
    sheets: Option<Sheets>,
    bundle: Option<Bundle>,
    compression: Option<String>,
    auto_atlas: Option<bool>,
    allow: Option<Vec<Code>>,
    #[serde(default)]
    rule: Vec<Rule>,
    #[serde(default)]
    game: Vec<Section>,
}

impl Settings {
    /// One game with the default settings.
    pub fn new(source: impl Into<PathBuf>, out: impl Into<PathBuf>) -> Settings {
        let game = Section::default().game(&Section::default(), source.into(), DEFAULT_FOLDER.into());
        Settings { file: None, out: out.into(), target: None, allow: Vec::new(), games: vec![game] }
    }

    /// Reads a `build-config.toml`. Its paths are relative to it.
    pub fn load(file: impl Into<PathBuf>) -> std::result::Result<Settings, Diagnostic> {
        Self::resolve(&Overrides { file: Some(file.into()), ..Overrides::default() })
    }

    /// Writes for this version of Creator, rather than for the one that the project names.
    pub fn with_target(self, target: Target) -> Settings {
        Settings { target: Some(target), ..self }
    }

    pub(crate) fn resolve(flags: &Overrides) -> Result<Settings> {
        let file = flags.file.clone().or_else(|| Path::new(FILE_NAME).exists().then(|| FILE_NAME.into()));
        let top = file.as_deref().map(read).transpose()?.unwrap_or_default();
        Self::from_sections(top, file.clone(), flags).map_err(|message| Diagnostic {
            file: file.map(|file| file.display().to_string()),
            ..Diagnostic::new(Code::Settings, message)
        })
    }

    fn from_sections(top: Section, file: Option<PathBuf>, flags: &Overrides) -> std::result::Result<Settings, String> {
        let base = file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let path = |text: &Option<String>| text.as_ref().map(|text| base.join(text.replace('\\', "/")));
        let missing = |key: &str| match &file {
            Some(_) => format!("`{key}` is not set; set it here, or pass --{key}"),
            None => format!("there is no {FILE_NAME} here; pass --source and --out, or run `gameabc2cocos init`"),
        };
        let mut games = Vec::new();
        if top.game.is_empty() {
            let source = flags.source.clone().or(path(&top.source)).ok_or_else(|| missing("source"))?;
            games.push(Section::default().game(&top, source, folder(top.folder.as_deref().unwrap_or(DEFAULT_FOLDER))?));
        } else if flags.source.is_some() || top.source.is_some() || top.name.is_some() {
            return Err(
                "with [[game]] tables, `source` and `name` belong in each of them, and --source has no place".into()
            );
        }
        for (number, section) in (1..).zip(&top.game) {
            if section.out.is_some() || section.target.is_some() || section.allow.is_some() || !section.game.is_empty()
            {
                return Err(format!("game {number}: `out`, `target` and `allow` are shared, and belong at the top"));
            }
            let source = path(&section.source).ok_or_else(|| format!("game {number} needs a `source`"))?;
            // Sub-games are often copies that share one ProjectName, which would give them the same ids.
            let own_folder = section
                .folder
                .as_deref()
                .and_then(|folder| folder.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next());
            let name = section.name.as_deref().or(own_folder).ok_or_else(|| format!("game {number} needs a `name`"))?;
            let shared = format!("{}/{}", top.folder.as_deref().unwrap_or(DEFAULT_FOLDER), text::file_name_part(name));
            let game = section.game(&top, source, folder(section.folder.as_ref().unwrap_or(&shared))?);
            games.push(Game { name: Some(name.to_owned()), ..game });
        }
        check_games(&games)?;
        let allow = top.allow.unwrap_or_default();
        if let Some(code) = allow.iter().find(|code| code.severity() == crate::Severity::Error) {
            return Err(format!("`allow` takes warnings, and `{}` is an error", code.name()));
        }
        // `target = 2.4` is as likely as `target = "2.4"`.
        let target = top.target.map(|value| value.as_str().map_or_else(|| value.to_string(), String::from));
        let target = target.map(|name| {
            clap::ValueEnum::from_str(&name, false)
                .map_err(|_| format!("`target` is {name}, but must be 3.8, 2.4 or 1.9"))
        });
        let out = flags.out.clone().or(path(&top.out)).ok_or_else(|| missing("out"))?;
        Ok(Settings { out, target: flags.target.or(target.transpose()?), allow, games, file })
    }
}

impl Section {
    fn game(&self, top: &Section, source: PathBuf, folder: String) -> Game {
        Game {
            source,
            folder,
            name: top.name.clone(),
            prefer: self.prefer.or(top.prefer).unwrap_or_default(),
            sheets: self.sheets.or(top.sheets).unwrap_or_default(),
            options: Options {
                first_frame: self.first_frame.or(top.first_frame).unwrap_or(1),
                text_size: self.text_size.or(top.text_size).unwrap_or_default(),
                rules: [&top.rule[..], &self.rule].concat(),
                shipping: Shipping {
                    bundle: self.bundle.or(top.bundle),
                    compression: self.compression.clone().or(top.compression.clone()),
                    auto_atlas: self.auto_atlas.or(top.auto_atlas).unwrap_or(true),
                },
            },
        }
    }
}

impl Game {
    pub fn config(&self, target: Target) -> Result<Config> {
        let lacking = match target {
            Target::V1 if self.sheets == Sheets::Atlas => "atlases; remove `sheets = \"atlas\"`",
            Target::V1 if !self.options.rules.is_empty() => "rules; remove each [[rule]]",
            _ => return Ok(Config { prefer: self.prefer, target, sheets: self.sheets, options: self.options.clone() }),
        };
        Err(Diagnostic::new(Code::Settings, format!("target {target} has no {lacking}, or use 2.4 or 3.8")))
    }
}

fn read(file: &Path) -> Result<Section> {
    let refusal = |message: String| Diagnostic::new(Code::Settings, message).in_file(file.display());
    let bytes = disk::read_limited(file, limits::SETTINGS_BYTES)
        .map_err(|error| refusal(format!("cannot read it: {error}")))?;
    let text = text::decode(&bytes).map_err(|fault| refusal(text::Undecodable::CAUSE.into()).at_line(fault.line))?;
    toml::from_str(&text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let line = text::line_at(&text, at);
        let has_backslash = text.lines().nth(line as usize - 1).is_some_and(|line| line.contains('\\'));
        let hint = if has_backslash { "; write a Windows path in 'single quotes', or with /" } else { "" };
        refusal(format!("{}{hint}", with_suggestion(error.message()))).at_line(line)
    })
}

/// Turns serde's "unknown field `x`, expected one of `a`, `b`" into a question about the nearest.
fn with_suggestion(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let Some(given) = quoted.next().filter(|_| message.starts_with("unknown")) else {
        return message.trim().to_owned();
    };
    let likeness = |known: &str| strsim::jaro_winkler(&given.to_lowercase(), known);
    let nearest = quoted.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|known| likeness(known) > 0.7);
    let message = message.trim().replace("unknown field", "unknown key").replace("unknown variant", "unknown value");
    match (nearest, message.split_once(", expected")) {
        (Some(nearest), Some((unknown, _))) => format!("{unknown}; did you mean `{nearest}`?"),
        _ => message,
    }
}

fn folder(given: &str) -> std::result::Result<String, String> {
    let path = given.replace('\\', "/").trim_start_matches("./").trim_end_matches('/').to_owned();
    let is_portable = |step: &str| {
        let stem = step.split('.').next().unwrap_or("").to_uppercase();
        let numbered = |device| {
            stem.strip_prefix(device).is_some_and(|digit: &str| digit.len() == 1 && digit.parse::<u8>().is_ok())
        };
        let reserved = ["CON", "PRN", "AUX", "NUL", ""].contains(&&*stem) || numbered("COM") || numbered("LPT");
        !reserved && !step.ends_with(['.', ' ']) && !step.contains(|c: char| c.is_control() || "<>\"|?*".contains(c))
    };
    match disk::is_asset_path(&path) && path.split('/').all(is_portable) && path.chars().count() <= 100 {
        true => Ok(path),
        false => Err(format!(
            "`folder` is \"{given}\", but must lie under assets/, as \"{DEFAULT_FOLDER}\" does, and have a name that Windows takes"
        )),
    }
}

fn check_games(games: &[Game]) -> std::result::Result<(), String> {
    for (at, game) in games.iter().enumerate() {
        if game.options.first_frame > 1 {
            return Err("`first_frame` must be 1 or 0".into());
        }
        if let Some((number, fault)) =
            (1..).zip(&game.options.rules).find_map(|(number, rule)| Some((number, rule.fault()?)))
        {
            return Err(format!("rule {number} {fault}"));
        }
        for earlier in &games[..at] {
            if disk::ledger::overlap(&game.folder, &earlier.folder) || game.name == earlier.name {
                return Err(format!(
                    "the games in {} and {} need different names, and folders apart",
                    earlier.folder, game.folder
                ));
            }
        }
    }
    Ok(())
}
