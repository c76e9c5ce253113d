//! Does one unit's work on whichever thread is free: render, plan, apply.

use std::cell::LazyCell;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Change, ChangeKind, Mode, Report};
use crate::cocos::{Ids, Output};
use crate::diagnostic::Diagnostic;
use crate::disk::apply::{self, Action, Store};
use crate::disk::cache::AssetRecord;
use crate::disk::ledger::Claim;
use crate::graph::{Graph, Unit};
use crate::hash::Hash;
use crate::reconcile::content::object_key;
use crate::reconcile::plan::{Plan, Planner};
use crate::reconcile::prune;
use crate::text::some_of;

pub struct Worker<'a> {
    pub planner: Planner<'a>,
    /// `None` in a dry run.
    pub store: Option<&'a Store<'a>>,
    /// Sorted.
    pub changed_sources: &'a [String],
}

#[derive(Clone)]
pub struct Job {
    pub unit: Unit,
    pub key: Hash,
    /// Its outputs were right for another key, so it is an input that changed.
    pub was_current: bool,
    /// It may put itself off until the prefabs are written.
    pub may_wait: bool,
    /// Objects whose edits are to be fetched from the layers that they left.
    pub arriving: Vec<(u32, Unit)>,
    /// Objects whose edits have been written to the layers that they went to.
    pub departed: Vec<u32>,
}

/// What became of some plans.
#[derive(Default)]
pub struct Outcome {
    pub report: Report,
    pub records: Vec<AssetRecord>,
    pub claims: Vec<(String, Option<Claim>)>,
    /// Claims that stand beside the earlier ones, since a step failed half way.
    pub doubtful: Vec<(String, Claim)>,
    pub adopted: Vec<(String, String)>,
    /// Those of [`Job::arriving`] whose edits are now on disk here.
    pub arrived: Vec<(u32, Unit)>,
    /// Its old outputs stay, whatever it would make now.
    pub held: bool,
    pub postponed: bool,
}

impl Job {
    pub fn new(unit: Unit, key: Hash, was_current: bool) -> Job {
        Job { unit, key, was_current, may_wait: true, arriving: Vec::new(), departed: Vec::new() }
    }
}

impl Worker<'_> {
    pub fn run(&self, graph: &Graph, job: &Job) -> Outcome {
        self.run_with(graph, job, &Planner { arriving: &job.arriving, departed: &job.departed, ..self.planner }, true)
    }

    fn run_with(&self, graph: &Graph, job: &Job, planner: &Planner, may_adopt: bool) -> Outcome {
        let rendered = graph.render(job.unit, planner.output);
        let held = rendered.diagnostics.iter().any(Diagnostic::is_error);
        let assets = rendered
            .assets
            .into_iter()
            .filter(|asset| !held || planner.ledger.claims_on(&asset.id.to_string()).is_empty());
        let sites = planner.locate_all(assets.collect());
        let found = || sites.iter().filter_map(|(asset, site)| Some((asset, site.as_ref().ok()?)));

        // Assets of one unit refer to each other, so it is made again with the uuids that it found.
        let adopted: Vec<_> = found().flat_map(|(asset, site)| site.adoptable(asset)).collect();
        if may_adopt && !adopted.is_empty() {
            let mut ids = planner.output.ids.clone();
            ids.adopted.extend(adopted.iter().cloned());
            let planner = Planner { output: Output { ids: &ids, ..planner.output }, ..*planner };
            return Outcome { adopted, ..self.run_with(graph, job, &planner, false) };
        }
        if job.may_wait && found().any(|(_, site)| site.dropped_frames().next().is_some()) {
            return Outcome { postponed: true, ..Outcome::default() };
        }

        let report = Report { diagnostics: rendered.diagnostics, ..Report::default() };
        let mut outcome = Outcome { report, held, ..Outcome::default() };
        let reason = LazyCell::new(|| self.reason(graph, job));
        let object_of = object_of(graph, planner.output.ids);
        let plans: Box<dyn Iterator<Item = Plan>> = match planner.frames_in_use(&sites) {
            Some(refusal) => Box::new(std::iter::once(refusal)),
            None => Box::new(sites.into_iter().map(|(asset, site)| planner.plan(asset, site, &object_of))),
        };
        for plan in plans {
            outcome.held |= plan.record.is_none();
            self.carry_out(plan, &|| reason.clone(), &mut outcome);
        }
        outcome
    }

    pub fn prune(&self, stale: &[String]) -> Vec<Outcome> {
        let reason = || if *self.planner.mode == Mode::Clean { "clean" } else { "its source is gone" }.to_owned();
        let carry_out = |mut outcome, plan| {
            self.carry_out(plan, &reason, &mut outcome);
            outcome
        };
        let (files, folders) = prune::plans(&self.planner, stale);
        let mut outcomes: Vec<_> = files.into_par_iter().fold(Outcome::default, carry_out).collect();
        let removed: FxHashSet<&str> =
            outcomes.iter().flat_map(|outcome| &outcome.report.changes).map(|change| &*change.path).collect();
        let emptied = prune::folder_plans(&self.planner, folders, &removed);
        outcomes.push(emptied.into_iter().fold(Outcome::default(), carry_out));
        outcomes
    }

    fn carry_out(&self, mut plan: Plan, reason: &dyn Fn() -> String, outcome: &mut Outcome) {
        let is_news =
            |claim: &&Claim| !plan.actions.is_empty() && !self.planner.ledger.claims_on(&plan.name).contains(claim);
        let announced = plan.claim.as_ref().filter(is_news);
        let mut result = self.store.zip(announced).map_or(Ok(()), |(store, claim)| store.announce(&plan.name, claim));
        let mut touched = Vec::new();
        for action in plan.actions {
            let change = change_of(&action, &|| plan.reason.map_or_else(reason, String::from));
            match self.store {
                _ if result.is_err() => break,
                Some(store) => {
                    result = store
                        .apply(action, |path, stamp| plan.record.iter_mut().for_each(|record| record.note(path, stamp)))
                }
                None => self.planner.index.pretend(action),
            }
            // A file that moves and is then rewritten counts once.
            let is_first = |change: &Change| !touched.iter().any(|earlier: &Change| earlier.path == change.path);
            touched.extend(change.filter(|change| result.is_ok() && is_first(change)));
        }
        outcome.report.unchanged += plan.record.as_ref().map_or(0, |record| {
            record
                .file_count()
                .saturating_sub(touched.iter().filter(|change| change.path.starts_with(&record.path)).count())
        });
        outcome.report.changes.append(&mut touched);
        outcome.records.extend(plan.record);
        match result {
            Ok(()) => {
                outcome.arrived.extend(plan.arrived);
                outcome.claims.extend(plan.settles.then_some((plan.name, plan.claim)));
            }
            Err(fault) => {
                outcome.doubtful.extend(announced.map(|claim| (plan.name, claim.clone())));
                outcome.report.diagnostics.push(fault);
            }
        }
        outcome.report.absorb(plan.report);
    }

    fn reason(&self, graph: &Graph, job: &Job) -> String {
        let mut own = graph.sources_of(job.unit);
        own.retain(|path| self.changed_sources.binary_search(path).is_ok());
        match (job.was_current, self.changed_sources) {
            (false, _) => format!("it differs from what {} gives", job.unit),
            (true, []) => "a setting or a uuid changed".into(),
            (true, all) => format!("{} changed", some_of(if own.is_empty() { all } else { &own })),
        }
    }
}

/// Finds the object that a lineage of fileIds belongs to. Its table is made on first use.
pub fn object_of(graph: &Graph, ids: &Ids) -> impl Fn(&[String]) -> Option<u32> {
    let by_key = LazyCell::new(move || {
        // From every layer, since a prefab may still hold an object that has left it.
        let objects = graph.objects_where(|_| true).into_iter().map(|placed| placed.object.id);
        objects.map(|id| (object_key(ids, id), id)).collect::<FxHashMap<_, _>>()
    });
    move |lineage| lineage.iter().find_map(|key| by_key.get(key).copied())
}

fn change_of(action: &Action, reason: &dyn Fn() -> String) -> Option<Change> {
    let from = if let Action::Move { from, .. } = action { Some(from.clone()) } else { None };
    let (action, path, reason) = match action {
        Action::Write(file) | Action::Rebase { file: Some(file), .. } => {
            (ChangeKind::Write, file.path.clone(), reason())
        }
        Action::Move { from, to } => (ChangeKind::Move, to.clone(), format!("it was {from}")),
        Action::Remove(path, _) => (ChangeKind::Remove, path.clone(), reason()),
        Action::RemoveFolder { path, meta: Some(_) } => (ChangeKind::Remove, format!("{path}.meta"), reason()),
        Action::Backup { path, bytes } => {
            (ChangeKind::Backup, apply::backup_path(path, bytes), format!("it was {path}"))
        }
        Action::MakeFolder(_) | Action::Rebase { .. } | Action::RemoveBase(_) | Action::RemoveFolder { .. } => {
            return None;
        }
    };
    Some(Change { action, path, from, reason })
}
