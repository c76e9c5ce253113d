//! Runs the units whose keys changed, stage by stage on all cores, and then prunes.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::worker::{Job, Outcome, Worker};
use super::{Change, ChangeKind, Mode, Report, Request};
use crate::cocos::{AtlasIds, Ids, Output, meta, project};
use crate::convert::scene::Fit;
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::apply::{Action, Store};
use crate::disk::cache::{Cache, UnitRecord};
use crate::disk::ledger::Ledger;
use crate::graph::{Graph, Survey, Unit};
use crate::hash::Hash;
use crate::reconcile::index::Index;
use crate::reconcile::moves;
use crate::reconcile::plan::Planner;
use crate::settings::Game;

pub struct Run<'a> {
    request: Request<'a>,
    game: &'a Game,
    pub ledger: Ledger,
    ids: Ids,
    /// `None` in a dry run.
    store: Option<Store<'a>>,
    /// The game's folder does not exist yet.
    unborn: bool,
    /// Where each of our folders is, by its path inside the game's.
    folders: FxHashMap<String, String>,
    index: Index<'a>,
    /// Of the units that ran. One that runs again replaces its outcome.
    outcomes: BTreeMap<Unit, (Job, Outcome)>,
    report: &'a mut Report,
}

impl<'a> Run<'a> {
    pub fn new(request: Request<'a>, game: &'a Game, mut ledger: Ledger, report: &'a mut Report) -> Result<Self> {
        let Request { project, mode, .. } = request;
        let unborn = *mode != Mode::Clean && ledger.claims.is_empty() && !project.has(&game.folder);
        let open = || Store::open(project, &mut ledger, unborn.then_some(&*game.folder));
        let store = (*mode != Mode::Check).then(open).transpose()?;
        let ids = Ids::new(&ledger.header.name, ledger.adopted.clone());
        let (folders, outcomes, index) = (FxHashMap::default(), BTreeMap::new(), Index::new(project));
        Ok(Run { request, game, ledger, ids, store, unborn, folders, index, outcomes, report })
    }

    /// Whether an output changed between its plan and its write.
    pub fn raced(&self) -> bool {
        self.store.as_ref().is_some_and(|store| store.raced.load(Relaxed))
    }

    pub fn build(&mut self, graph: &Graph, survey: &Survey, cache: &mut Cache) -> Result<()> {
        let settled = self.request.scope.settled;
        self.scaffold(survey)?;
        let former_folders = self.folders_outside_ours();
        let torn = if settled { FxHashSet::default() } else { torn_layers(&cache.diagnostics, &survey.diagnostics) };

        self.run_stages(graph, survey, &mut cache.units, &torn)?;
        // Only now do the prefabs show which frames are still in use.
        self.index.forget_references();
        let postponed = self.outcomes.values().filter(|(_, outcome)| outcome.postponed);
        self.run(graph, survey, postponed.map(|(job, _)| Job { may_wait: false, ..job.clone() }).collect());

        let mut held = self.record(&mut cache.units);
        held.extend(&torn);
        let stale = self.stale_assets(&cache.units, &held);
        self.report.deferred = !(settled || stale.is_empty() && torn.is_empty());
        if settled {
            self.prune(&stale, &survey.atlas_ids);
        }
        self.remove_if_empty(former_folders)?;

        let mut diagnostics: Vec<_> = survey.diagnostics.iter().cloned().chain(self.name_warning()).collect();
        diagnostics.sort();
        self.report.diagnostics.extend(diagnostics.iter().cloned());
        if torn.is_empty() {
            cache.diagnostics = diagnostics;
        }
        self.store.as_ref().map_or(Ok(()), |store| store.close(&mut self.ledger))?;
        cache.ledger = self.ledger.mark.clone();
        cache.complete =
            !self.report.deferred && self.report.is_final() && cache.units.iter().all(|record| record.key.is_some());
        Ok(())
    }

    /// Tells whether an output changed under it.
    pub fn clean(mut self) -> Result<bool> {
        let all: Vec<String> = self.ledger.claims.keys().cloned().collect();
        self.prune(&all, &AtlasIds::default());
        let raced = self.raced();
        if let Some(store) = self.store {
            store.close(&mut self.ledger)?;
            if self.ledger.claims.is_empty() && self.ledger.adopted.is_empty() {
                store.discard()?;
            }
        }
        Ok(raced)
    }

    /// Leaves in `records` those that still hold.
    fn run_stages(
        &mut self,
        graph: &Graph,
        survey: &Survey,
        records: &mut Vec<UnitRecord>,
        torn: &FxHashSet<Unit>,
    ) -> Result<()> {
        let mut previous: FxHashMap<Unit, UnitRecord> = records.drain(..).map(|record| (record.unit, record)).collect();
        for stage in survey.units.chunk_by(|(a, _), (b, _)| a.stage() == b.stage()) {
            let (first, mut jobs) = (stage[0].0, Vec::new());
            let salt = self.salt(first, &survey.atlas_ids);
            for &(unit, key) in stage {
                let (key, record) = (key.salted(salt), previous.remove(&unit));
                let old_key = record.as_ref().and_then(|record| record.key);
                // The folders are looked for each time, since all other paths depend on where they are.
                if old_key == Some(key) && unit != Unit::Folders || torn.contains(&unit) {
                    records.extend(record);
                } else {
                    jobs.push(Job::new(unit, key, old_key.is_some()));
                }
            }
            if first.stage() == Unit::Layer(0).stage() {
                self.carry_moved_objects(graph, survey, &mut jobs);
            }
            self.run(graph, survey, jobs);
            if first == Unit::Folders {
                let found = self.outcomes[&first].1.records.iter();
                self.folders = found
                    .filter_map(|folder| Some((folder.name.strip_prefix("folders./")?.into(), folder.path.clone())))
                    .collect();
                self.outer_folders()?;
            }
        }
        Ok(())
    }

    /// What bears on a unit beside its sources.
    fn salt(&self, unit: Unit, atlas_ids: &AtlasIds) -> Hash {
        let Game { folder, sheets, .. } = self.game;
        let moved: BTreeMap<_, _> =
            self.folders.iter().filter(|(inner, path)| **path != format!("{folder}/{inner}")).collect();
        let references = (unit.stage() > 1).then_some((&self.ids.adopted, atlas_ids));
        Hash::of(&(
            self.request.target,
            sheets,
            folder,
            &self.ledger.header.name,
            moved,
            references,
            &self.game.options.shipping,
        ))
    }

    /// An edited object that went to another layer is written there with its edits before it leaves the old one.
    fn carry_moved_objects(&mut self, graph: &Graph, survey: &Survey, jobs: &mut Vec<Job>) {
        let is_gone = |unit: &Unit| survey.units.binary_search_by_key(unit, |&(known, _)| known).is_err();
        let known_layers = self
            .ledger
            .claims
            .range("layer-".to_owned().."layer.".to_owned())
            .filter_map(|(name, _)| Unit::of_asset(name));
        let changing: BTreeMap<Unit, Vec<u32>> = jobs
            .iter()
            .map(|job| job.unit)
            .filter(|unit| unit.layer().is_some())
            .chain(known_layers.filter(is_gone))
            .filter_map(|unit| Some((unit, graph.objects_of(unit.layer()?))))
            .collect();
        let mut departures = Vec::new();
        for (unit, arriving) in moves::arrivals(&self.worker(&survey.atlas_ids).planner, &changing) {
            if let Some(job) = jobs.iter().find(|job| job.unit == unit) {
                self.run(graph, survey, vec![Job { arriving, ..job.clone() }]);
                departures.extend(self.outcomes[&unit].1.arrived.iter().copied());
            }
        }
        for job in jobs.iter_mut() {
            job.departed = departures.iter().filter(|(_, from)| *from == job.unit).map(|&(object, _)| object).collect();
        }
        jobs.retain(|job| !job.departed.is_empty() || !self.outcomes.contains_key(&job.unit));
    }

    fn worker<'w>(&'w self, atlas_ids: &'w AtlasIds) -> Worker<'w> {
        let (Request { project, mode, target, .. }, Run { ids, ledger, folders, index, .. }) = (self.request, self);
        let output = Output {
            target,
            sheets: self.game.sheets,
            folder: &self.game.folder,
            shipping: &self.game.options.shipping,
            ids,
            atlas_ids,
        };
        let planner = Planner {
            project,
            mode,
            output,
            unborn: self.unborn,
            folders,
            ledger,
            index,
            arriving: &[],
            departed: &[],
            patient: !self.request.scope.outputs_quiet,
        };
        Worker { planner, store: self.store.as_ref(), changed_sources: &self.report.changed_sources }
    }

    fn run(&mut self, graph: &Graph, survey: &Survey, jobs: Vec<Job>) {
        let (worker, progress) = (self.worker(&survey.atlas_ids), self.request.progress);
        progress.planned(jobs.len());
        let outcomes = jobs.par_iter().with_max_len(8).map_with(graph.clone(), |graph, job| worker.run(graph, job));
        let outcomes: Vec<Outcome> = outcomes.inspect(|_| progress.finished_unit()).collect();
        for (job, mut outcome) in jobs.into_iter().zip(outcomes) {
            self.note_effects(&mut outcome);
            self.outcomes.insert(job.unit, (job, outcome));
        }
    }

    /// What has happened on disk goes into the ledger and the report at once.
    fn note_effects(&mut self, outcome: &mut Outcome) {
        let ledger = &mut self.ledger;
        outcome.claims.drain(..).for_each(|(name, claim)| ledger.settle(&name, claim));
        ledger.dirty |= !outcome.adopted.is_empty() || !outcome.doubtful.is_empty();
        outcome.doubtful.drain(..).for_each(|(name, claim)| ledger.claims.entry(name).or_default().push(claim));
        ledger.adopted.extend(outcome.adopted.iter().cloned());
        self.ids.adopted.extend(outcome.adopted.drain(..));
        self.report.changes.append(&mut outcome.report.changes);
        self.report.settled.append(&mut outcome.report.settled);
    }

    /// Reports on every unit, and adds a record of each that ran. Gives those whose old outputs stay.
    fn record(&mut self, records: &mut Vec<UnitRecord>) -> FxHashSet<Unit> {
        records.iter().for_each(|record| self.report.repeat(record));
        let mut held = FxHashSet::default();
        for (unit, (job, outcome)) in std::mem::take(&mut self.outcomes) {
            let (key, diagnostics) = (outcome.report.is_final().then_some(job.key), outcome.report.diagnostics.clone());
            records.push(UnitRecord { unit, key, assets: outcome.records, diagnostics });
            held.extend(outcome.held.then_some(unit));
            self.report.absorb(outcome.report);
        }
        records.sort_by_key(|record| record.unit);
        held
    }

    fn stale_assets(&self, records: &[UnitRecord], held: &FxHashSet<Unit>) -> Vec<String> {
        let live: FxHashSet<&str> =
            records.iter().flat_map(|record| &record.assets).map(|asset| &*asset.name).collect();
        let is_held = |name: &str| Unit::of_asset(name).is_some_and(|unit| held.contains(&unit));
        self.ledger.claims.keys().filter(|name| !live.contains(name.as_str()) && !is_held(name)).cloned().collect()
    }

    fn prune(&mut self, stale: &[String], atlas_ids: &AtlasIds) {
        self.index.forget_references();
        for mut outcome in self.worker(atlas_ids).prune(stale) {
            self.note_effects(&mut outcome);
            self.report.absorb(outcome.report);
        }
    }

    /// Where the ledger has our folders, if the `folder` setting has changed since.
    fn folders_outside_ours(&self) -> Vec<String> {
        let claims =
            self.ledger.claims.range("folders.".to_owned().."folders/".to_owned()).flat_map(|(_, claims)| claims);
        claims
            .map(|claim| claim.path.clone())
            .filter(|path| !path.starts_with(&format!("{}/", self.game.folder)))
            .collect()
    }

    fn remove_if_empty(&self, outer_first: Vec<String>) -> Result<()> {
        let Some(store) = &self.store else { return Ok(()) };
        let mut unused =
            outer_first.into_iter().rev().filter(|path| !self.folders.values().any(|folder| folder == path));
        unused.try_for_each(|path| {
            let meta = self.request.project.read(&format!("{path}.meta"))?.map(|found| found.seen());
            store.apply(Action::RemoveFolder { path, meta }, |_, _| ())
        })
    }

    fn name_warning(&self) -> Option<Diagnostic> {
        let kept = &self.ledger.header.name;
        let name = self.game.name.as_ref().filter(|name| *name != kept)?;
        let message = format!(
            "`name` is \"{name}\", but ids stay those of \"{kept}\"; set it back to that, or start afresh with `clean` while nothing is edited"
        );
        Some(Diagnostic::new(Code::Name, message))
    }

    fn scaffold(&mut self, survey: &Survey) -> Result<()> {
        let (name, fit) = (&self.ledger.header.name, Fit::of(&self.game.options.rules));
        let files = self
            .request
            .bare
            .then(|| project::scaffold(self.request.target, name, survey.project.screen, fit, &self.ids));
        files.into_iter().flatten().try_for_each(|(path, bytes)| self.create(path, &bytes))
    }

    fn outer_folders(&mut self) -> Result<()> {
        let (own, target) = (self.folders.get("").unwrap_or(&self.game.folder).clone(), self.request.target);
        let mut outer = own.match_indices('/').skip(1).map(|(at, _)| &own[..at]);
        outer.try_for_each(|path| self.create(&format!("{path}.meta"), &meta::outer_folder(path, target).to_file()))
    }

    /// For files that are the user's from then on.
    fn create(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        if !self.request.project.has(path) {
            self.store.as_ref().map_or(Ok(()), |store| store.create_if_absent(path, bytes))?;
            self.report.changes.push(Change {
                action: ChangeKind::Write,
                path: path.into(),
                from: None,
                reason: "it is new".into(),
            });
        }
        Ok(())
    }
}

/// While an export is under way, its lists and objects disagree, and such a layer would lose nodes.
fn torn_layers(known: &[Diagnostic], now: &[Diagnostic]) -> FxHashSet<Unit> {
    let new = now.iter().filter(|warning| warning.code == Code::LayerList && known.binary_search(warning).is_err());
    new.filter_map(|warning| warning.layer).map(Unit::Layer).collect()
}
