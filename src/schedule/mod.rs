//! The one function that builds, for every command: scan, ask the graph, plan, apply.

mod game;
mod query;
mod run;
mod worker;

use std::path::PathBuf;
use std::time::Instant;

pub use crate::reconcile::object_key;
pub use crate::reconcile::{Change, ChangeKind, Mode, Report, Subject};
use game::GameBuild;
pub use query::GameView;

use crate::cocos::{Target, project};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::{self, ProjectDir};
use crate::settings::Settings;

/// Where changes may have happened since this builder's last build.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scope {
    /// For each of the game's folders.
    pub sources: [bool; 4],
    pub outputs: bool,
    /// False while Creator or git may be half way through moving a file, when no missing one is put back.
    pub outputs_quiet: bool,
    /// False while an export may still be under way, when nothing is deleted.
    pub settled: bool,
}

impl Scope {
    pub const EVERYTHING: Scope = Scope { sources: [true; 4], outputs: true, outputs_quiet: true, settled: true };
}

/// What a front end shows while a build runs.
pub(crate) trait Progress: Sync {
    fn waiting_for_lock(&self) {}
    fn planned(&self, _units: usize) {}
    fn finished_unit(&self) {}
    fn done(&self) {}
}

impl Progress for () {}

/// Builds the games of one [`Settings`], again and again.
pub struct Builder {
    settings: Settings,
    games: Vec<GameBuild>,
}

/// What one build of one game goes by.
#[derive(Clone, Copy)]
struct Request<'a> {
    project: &'a ProjectDir,
    target: Target,
    /// The folder is no Cocos project yet.
    bare: bool,
    folders: &'a [&'a str],
    mode: &'a Mode,
    scope: Scope,
    progress: &'a dyn Progress,
}

impl Builder {
    /// Reads nothing yet.
    pub fn new(settings: Settings) -> Builder {
        Builder { games: settings.games.iter().map(GameBuild::new).collect(), settings }
    }

    /// Brings the Cocos project up to date. It waits while another build writes to that project.
    pub fn build(&mut self, mode: &Mode) -> Report {
        self.build_within(mode, Scope::EVERYTHING, &())
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Keeps the warm graph of each game that stays where it was.
    pub(crate) fn reconfigure(&mut self, settings: Settings) {
        let mut old = if settings.out == self.settings.out { std::mem::take(&mut self.games) } else { Vec::new() };
        let games = settings.games.iter().map(|game| {
            let same =
                old.iter().position(|old| (&old.settings.source, &old.settings.folder) == (&game.source, &game.folder));
            let mut build = same.map_or_else(|| GameBuild::new(game), |at| old.swap_remove(at));
            build.settings = game.clone();
            build
        });
        (self.games, self.settings) = (games.collect(), settings.clone());
    }

    pub(crate) fn build_within(&mut self, mode: &Mode, scope: Scope, progress: &dyn Progress) -> Report {
        let (started, mut report) = (Instant::now(), Report::default());
        if let Err(fault) = self.build_games(mode, scope, progress, &mut report) {
            report.diagnostics.push(fault);
        }
        progress.done();
        report.diagnostics.retain(|diagnostic| !self.settings.allow.contains(&diagnostic.code));
        report.diagnostics.sort();
        report.diagnostics.dedup();
        report.changes.sort_by(|a, b| a.path.cmp(&b.path));
        report.elapsed = started.elapsed();
        report
    }

    fn build_games(&mut self, mode: &Mode, scope: Scope, progress: &dyn Progress, report: &mut Report) -> Result<()> {
        let project = &ProjectDir::new(&self.settings.out);
        // A wrong call leaves nothing behind, not even the lock.
        if !project.has(disk::STATE_FOLDER) {
            if *mode == Mode::Clean {
                return Ok(());
            }
            let (target, _) = target(project, self.settings.target)?;
            for game in &self.settings.games {
                game.config(target)?;
                disk::sources::holds_game(&game.source)
                    .then_some(())
                    .ok_or_else(|| disk::locate::no_game(&game.source))?;
            }
        }
        let _lock = match mode {
            Mode::Check => project.lock_for_reading(),
            _ => project.lock_for_writing(|| progress.waiting_for_lock())?,
        };
        let (target, mut bare) = target(project, self.settings.target)?;
        let folders: Vec<_> = self.settings.games.iter().map(|game| &*game.folder).collect();
        let mut order: Vec<_> = self.games.iter_mut().collect();
        // A game that moves out of a folder goes before those that move in around it.
        if order.len() > 1 {
            let is_new =
                |game: &GameBuild| !disk::ledger::is_kept_for(project, game.settings.name.as_deref().unwrap_or(""));
            order.sort_by_cached_key(|game| is_new(game));
        }
        for game in order {
            let mut own = game.build(Request { project, target, bare, folders: &folders, mode, scope, progress });
            bare &= own.changes.is_empty();
            let name = game.settings.name.as_ref().filter(|_| folders.len() > 1);
            own.diagnostics.iter_mut().for_each(|diagnostic| diagnostic.game = name.cloned());
            report.absorb(own);
        }
        Ok(())
    }

    /// Every file and folder whose change or loss calls for a build.
    pub(crate) fn prerequisites(&self) -> Vec<PathBuf> {
        let own = self.games.iter().flat_map(|game| game.prerequisites(&self.settings.out));
        own.chain(self.settings.file.clone()).collect()
    }

    /// Whether a source changed after the last build looked at it.
    pub(crate) fn is_behind(&self) -> bool {
        self.games.iter().any(GameBuild::is_behind)
    }
}

/// The target to write for, and whether the folder is no Cocos project yet.
fn target(project: &ProjectDir, asked: Option<Target>) -> Result<(Target, bool)> {
    let refusal =
        |file: &str, message| Err(Diagnostic::new(Code::Settings, message).in_file(project.root.join(file).display()));
    let mut stranger = None;
    for name in project::MARKERS {
        let Some(marker) = project.read(name)? else { continue };
        match (project::version(&marker.bytes), asked) {
            (Some((found, version)), Some(asked)) if found != asked => {
                return refusal(
                    name,
                    format!(
                        "the project is for Creator {version}, but the target is {asked}; drop the target, or choose another --out"
                    ),
                );
            }
            (Some((found, _)), _) => return Ok((found, false)),
            (None, _) => stranger = Some(name),
        }
    }
    match (stranger, asked) {
        (None, _) => Ok((asked.unwrap_or_default(), true)),
        (Some(name), _) if !project.has("assets") => {
            refusal(name, "this is not a Cocos Creator project; choose one, or an empty folder".into())
        }
        (Some(name), None) if project.read(name)?.is_some_and(|marker| !project::is_json(&marker.bytes)) => refusal(
            name,
            "it is not valid JSON, so the project's Creator version is unknown; mend it, or set `target`".into(),
        ),
        (Some(_), _) => Ok((asked.unwrap_or_default(), false)),
    }
}
