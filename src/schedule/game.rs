//! One game's state between builds, and the decision whether there is anything to do.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::run::Run;
use super::{Mode, Report, Request};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::cache::{self, Cache};
use crate::disk::ledger::{self, Ledger};
use crate::disk::sources::{self, GameDir, Listing};
use crate::disk::{ProjectDir, Stamp, locate};
use crate::gameabc::files::{self, Role};
use crate::graph::{self, Config, Graph, Survey};
use crate::hash::Hash;
use crate::settings::Game;

/// A file that changes under a build sends it back to the start this often.
const ATTEMPTS: usize = 4;

pub struct GameBuild {
    pub settings: Game,
    dir: Arc<GameDir>,
    graph: Option<Graph>,
    pub cache: Cache,
    /// Of the cache's file, as this process last saw it.
    cache_stamp: Option<Stamp>,
    pub ledger: Option<Ledger>,
}

impl graph::Reader for GameDir {
    fn read(&self, path: &str, hash: Hash) -> Result<Vec<u8>> {
        GameDir::read(self, path, hash)
    }
}

impl GameBuild {
    pub fn new(settings: &Game) -> GameBuild {
        let dir = Arc::new(GameDir::new(&settings.source));
        GameBuild {
            settings: settings.clone(),
            dir,
            graph: None,
            cache: Cache::default(),
            cache_stamp: None,
            ledger: None,
        }
    }

    pub fn build(&mut self, request: Request) -> Report {
        let mut report = Report::default();
        for attempt in 1..=ATTEMPTS {
            let mut own = Report::default();
            let scope =
                super::Scope { sources: request.scope.sources.map(|wanted| wanted || attempt > 1), ..request.scope };
            let outputs_raced = self.attempt(Request { scope, ..request }, &mut own).unwrap_or_else(|fault| {
                own.diagnostics.push(fault);
                self.cache.complete = false;
                false
            });
            self.dir.forget_bytes();
            own.sources_read = self.dir.files_read.swap(0, Relaxed);
            let sources_raced = self.dir.raced.swap(false, Relaxed);
            if sources_raced {
                self.graph = None;
            }
            // Only what an attempt did outlives it.
            report = Report {
                changes: report.changes,
                settled: report.settled,
                changed_sources: report.changed_sources,
                ..Report::default()
            };
            report.absorb(own);
            if !sources_raced && !outputs_raced {
                break;
            }
        }
        report
    }

    /// Tells whether an output changed under it.
    fn attempt(&mut self, request: Request, report: &mut Report) -> Result<bool> {
        let Request { project, mode, scope, .. } = request;
        let config = self.settings.config(request.target)?;
        let cache_path = cache::path(&self.settings.folder);
        let state = &self.cache.ledger.folder;
        if !scope.outputs_quiet && !state.is_empty() && !project.has(&ledger::file_path(state)) {
            (report.awaits_outputs, report.deferred) = (true, true);
            return Ok(false);
        }
        let others_built = self.refresh_cache(project);
        self.refresh_ledger(project)?;
        if *mode == Mode::Clean {
            return self.clean(request, report);
        }

        let settings = Hash::of(&(&self.settings, request.target));
        let may_skip = self.cache.complete && self.cache.settings == settings && !request.bare;
        let (dir, cache, graph, source) = (&self.dir, &self.cache, &mut self.graph, &self.settings.source);
        // The export is parsed while the other threads look at the outputs.
        let (scanned, disturbed) = rayon::join(
            move || {
                let listing = dir.scan(&cache.sources, scope.sources.map(|wanted| wanted || others_built))?;
                let (changed, vanished) = differences(&cache.sources, &listing);
                let put_off = vanished && !scope.settled;
                let survey = (!put_off && (!may_skip || !changed.is_empty()))
                    .then(|| survey(graph, dir, source, &listing, &config));
                Ok((listing, changed, put_off, survey, config))
            },
            || if scope.outputs { cache.disturbed(project) } else { vec![false; cache.units.len()] },
        );
        let (listing, changed, put_off, early_survey, config) = scanned?;
        if put_off {
            report.deferred = true;
            return Ok(false);
        }
        report.changed_sources = changed;
        let new_stamps = self.cache.sources != listing;
        self.cache.sources = listing;

        let mut raced = false;
        if early_survey.is_none() && !disturbed.contains(&true) {
            self.cache.units.iter().for_each(|record| report.repeat(record));
            report.diagnostics.extend(self.cache.diagnostics.iter().cloned());
            if !new_stamps {
                return Ok(false);
            }
        } else {
            // Whatever goes wrong from here on, these records are not to be trusted again.
            self.cache.complete = false;
            self.cache
                .units
                .iter_mut()
                .zip(disturbed)
                .filter(|(_, disturbed)| *disturbed)
                .for_each(|(record, _)| record.key = None);
            let survey = early_survey.unwrap_or_else(|| {
                survey(&mut self.graph, &self.dir, &self.settings.source, &self.cache.sources, &config)
            })?;
            let ledger = self.take_ledger(request, &survey)?;
            let graph = self.graph.as_ref().expect("the survey made it");
            let mut run = Run::new(request, &self.settings, ledger, report)?;
            run.build(graph, &survey, &mut self.cache)?;
            raced = run.raced();
            self.ledger = Some(run.ledger).filter(|_| *mode != Mode::Check);
            self.cache.settings = settings;
        }
        if *mode == Mode::Check {
            // The records tell of files that were never written.
            self.cache_stamp = None;
        } else {
            self.cache.save(project, &cache_path);
            self.cache_stamp = Some(project.stamp(&cache_path));
        }
        Ok(raced)
    }

    /// Tells whether the cache's file had changed since this process saw it.
    fn refresh_cache(&mut self, project: &ProjectDir) -> bool {
        let path = cache::path(&self.settings.folder);
        let changed = self.cache_stamp.replace(project.stamp(&path)) != self.cache_stamp;
        if changed {
            self.cache = Cache::load(project, &path);
        }
        changed
    }

    /// The records hold only beside the ledger that they were made with.
    fn refresh_ledger(&mut self, project: &ProjectDir) -> Result<()> {
        let mark = &self.cache.ledger;
        if !mark.folder.is_empty()
            && project.stamp(&ledger::file_path(&mark.folder)) == mark.stamp
            && !project.has(&ledger::journal_path(&mark.folder))
        {
            self.ledger.take_if(|ledger| ledger.mark != *mark);
            return Ok(());
        }
        self.ledger = Ledger::find(project, &self.settings.folder, None, &[])?;
        match &self.ledger {
            Some(ledger) if !ledger.dirty && ledger.mark.hash == mark.hash => self.cache.ledger = ledger.mark.clone(),
            _ => self.cache = Cache { sources: std::mem::take(&mut self.cache.sources), ..Cache::default() },
        }
        Ok(())
    }

    fn take_ledger(&mut self, request: Request, survey: &Survey) -> Result<Ledger> {
        let (folder, name) = (&self.settings.folder, self.settings.name.as_ref().unwrap_or(&survey.project.name));
        let found = self.ledger.take().map_or_else(
            || Ledger::find(request.project, folder, Some(name), request.folders),
            |ledger| Ok(Some(ledger)),
        )?;
        let mut ledger = found.unwrap_or_else(|| Ledger::new(name, folder));
        if ledger.header.exported && !survey.has_export && self.settings.prefer != graph::Prefer::Xml {
            let message =
                "the export is gone, so the outputs stay; export again, or set prefer = \"xml\" to build from save/";
            return Err(Diagnostic::new(Code::NoGame, message)
                .in_file(self.settings.source.join(files::EXPORT_FOLDER).display()));
        }
        ledger.dirty |= (ledger.header.exported, &ledger.header.folder) != (survey.has_export, folder);
        (ledger.header.exported, ledger.header.folder) = (survey.has_export, folder.clone());
        Ok(ledger)
    }

    fn clean(&mut self, request: Request, report: &mut Report) -> Result<bool> {
        let Some(ledger) =
            Ledger::find(request.project, &self.settings.folder, self.settings.name.as_deref(), request.folders)?
        else {
            return Ok(false);
        };
        (self.cache, self.ledger) = Default::default();
        self.cache.save(request.project, &cache::path(&self.settings.folder));
        Run::new(request, &self.settings, ledger, report)?.clean()
    }

    /// The graph as the sources stand, without building.
    pub fn read_sources(&mut self, project: &ProjectDir, config: &Config) -> Result<(&Graph, Survey)> {
        self.refresh_cache(project);
        let listing = self.dir.scan(&self.cache.sources, [true; 4])?;
        let survey = survey(&mut self.graph, &self.dir, &self.settings.source, &listing, config)?;
        Ok((self.graph.as_ref().expect("the survey made it"), survey))
    }

    pub fn prerequisites(&self, out: &Path) -> Vec<PathBuf> {
        let (root, state) = (&self.settings.source, &self.cache.ledger.folder);
        // A folder's time tells of new files. For one that is absent, so does that of the folder above.
        let folders = files::FOLDERS.iter().map(|folder| {
            let present = Path::new(folder).ancestors().find_map(|above| sources::spelling(root, above.to_str()?));
            root.join(present.unwrap_or_default())
        });
        let sources = self.cache.sources.iter().flatten().map(|source| root.join(&source.path));
        let outputs = self.cache.units.iter().flat_map(|record| &record.assets).flat_map(|asset| {
            let file = (asset.file != Stamp::FOLDER).then(|| asset.path.clone());
            [file, Some(format!("{}.meta", asset.path)), asset.base.map(|_| ledger::base_path(state, &asset.name))]
        });
        folders
            .chain(sources)
            .chain(outputs.flatten().chain([ledger::file_path(state)]).map(|path| out.join(path)))
            .collect()
    }

    pub fn is_behind(&self) -> bool {
        !self
            .dir
            .scan(&self.cache.sources, [true; 4])
            .is_ok_and(|listing| differences(&self.cache.sources, &listing).0.is_empty())
    }
}

fn survey(
    graph: &mut Option<Graph>,
    dir: &Arc<GameDir>,
    root: &Path,
    listing: &Listing,
    config: &Config,
) -> Result<Survey> {
    let is_data = |path: &str| files::role(&path.to_lowercase()) != Some(Role::Media);
    if !listing.iter().flatten().any(|source| is_data(&source.path)) {
        return Err(locate::no_game(root));
    }
    let graph = graph.get_or_insert_with(|| Graph::new(dir.clone(), config.clone()));
    graph.update(listing.iter().flatten().map(|source| (&*source.path, source.hash)), config);
    graph.survey()
}

/// The paths that were added, changed or deleted, and whether any was deleted.
fn differences(old: &Listing, new: &Listing) -> (Vec<String>, bool) {
    let (mut changed, mut vanished) = (Vec::new(), false);
    for (old, new) in old.iter().zip(new) {
        let mut old = old.iter().peekable();
        for source in new.iter().map(Some).chain([None]) {
            while let Some(gone) = old.next_if(|old| source.is_none_or(|source| old.path < source.path)) {
                changed.push(gone.path.clone());
                vanished = true;
            }
            let differs = |source: &&sources::Source| {
                old.next_if(|old| old.path == source.path).is_none_or(|old| old.hash != source.hash)
            };
            changed.extend(source.filter(differs).map(|source| source.path.clone()));
        }
    }
    changed.sort_unstable();
    (changed, vanished)
}
