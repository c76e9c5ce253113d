//! Does one unit's work on whichever thread is free: emit, plan, apply.

use std::cell::LazyCell;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::doubts;
use crate::cocos::{Asset, Ids, Output};
use crate::convert::recipe::{Body, Recipe};
use crate::convert::{Sheets, Unit};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::apply::{self, Action, Store};
use crate::disk::cache::AssetRecord;
use crate::disk::ledger::Claim;
use crate::emit::{self, Naming};
use crate::graph::Queries;
use crate::hash::Fingerprint;
use crate::reconcile::locate::Site;
use crate::reconcile::plan::{Plan, Planner};
use crate::reconcile::prune::{self, Prospect};
use crate::reconcile::{Change, ChangeKind, Mode, Report, object_key};

pub struct Worker<'a> {
    pub planner: Planner<'a>,
    /// `None` in a dry run.
    pub store: Option<&'a Store<'a>>,
}

#[derive(Clone)]
pub struct Job {
    pub unit: Unit,
    pub key: Option<Fingerprint>,
    /// Its outputs were right for another key, so it is an input that changed.
    pub was_current: bool,
    /// Whatever its recipe says, its files are only good where there are none yet.
    pub is_doubtful: bool,
    /// It may put itself off until the prefabs are written.
    pub may_wait: bool,
    /// Its files as the last build left them.
    pub last_seen: Vec<AssetRecord>,
    /// Objects whose edits are to be fetched from the layers that they left.
    pub arriving: Vec<(u32, Unit)>,
    /// Objects whose edits have been written to the layers that they went to.
    pub departed: Vec<u32>,
}

/// What became of some plans.
#[derive(Default)]
pub struct UnitOutcome {
    pub report: Report,
    pub records: Vec<AssetRecord>,
    pub claims: Vec<(String, Option<Claim>)>,
    /// Claims that stand beside the earlier ones, since a step failed half way.
    pub unsettled: Vec<(String, Claim)>,
    pub adopted: Vec<(String, String)>,
    /// Those of [`Job::arriving`] whose edits are now on disk here.
    pub arrived: Vec<(u32, Unit)>,
    pub hold: Option<Hold>,
    pub postponed: bool,
}

/// Why a unit's old outputs stay, whatever it would make now.
#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    /// What they should be is unknown.
    Unknown,
    /// A file that bears on them, or one of them, cannot be read or replaced.
    Blocked,
}

type Reason<'a> = &'a dyn Fn() -> String;
type Located = Vec<(Asset, Result<Site>)>;

impl Job {
    pub fn new(unit: Unit, key: Option<Fingerprint>) -> Job {
        let (last_seen, arriving, departed) = Default::default();
        Job { unit, key, was_current: false, is_doubtful: false, may_wait: true, last_seen, arriving, departed }
    }
}

impl Worker<'_> {
    pub fn run(&self, queries: &Queries, job: &Job, reason: Reason) -> UnitOutcome {
        let mut outcome = UnitOutcome::default();
        // The survey has reported why there is no recipe.
        let Ok(draft) = &queries.draft(job.unit).value else {
            return UnitOutcome { hold: Some(Hold::Unknown), ..outcome };
        };
        let reason = LazyCell::new(reason);
        if let Err(fault) = self.cook(&draft.recipe, queries, job, &|| reason.clone(), &mut outcome) {
            outcome.report.diagnostics.push(fault);
            outcome.hold = Some(Hold::Unknown);
        }
        outcome
    }

    fn cook(
        &self,
        recipe: &Recipe,
        queries: &Queries,
        job: &Job,
        reason: Reason,
        outcome: &mut UnitOutcome,
    ) -> Result<()> {
        doubts::refuse_accident(&self.planner, recipe)?;
        let unmade = doubts::unmade_picture(self.planner.ledger, recipe);
        let is_doubtful = recipe.is_doubtful || job.is_doubtful || unmade.is_some();
        outcome.report.diagnostics.extend(unmade);
        outcome.hold = is_doubtful.then_some(Hold::Blocked);
        let naming = Naming::of(recipe, recipe.setup.sheets);
        let planner = Planner {
            output: naming.output(&recipe.setup, self.planner.output.ids),
            last_seen: &job.last_seen,
            arriving: &job.arriving,
            departed: &job.departed,
            ..self.planner
        };
        let locate = |planner: &Planner, warnings: &mut Vec<Diagnostic>| {
            let mut assets = emit::assets(&recipe.body, planner.output, &|file| queries.bytes(file), warnings)?;
            assets.retain(|asset| !is_doubtful || planner.ledger.claims_on(&asset.id.to_string()).is_empty());
            Ok(planner.locate_all(assets))
        };
        let mut sites: Located = locate(&planner, &mut outcome.report.diagnostics)?;

        // Assets of one unit refer to each other, so it is made again with the uuids that it found or was given.
        let aside = planner.set_aside(&sites);
        let found = sites.iter().filter_map(|(asset, site)| Some(site.as_ref().ok()?.adoptable(asset))).flatten();
        outcome.adopted = found.chain(aside.uuids.iter().cloned()).collect();
        let ids = (!outcome.adopted.is_empty()).then(|| planner.output.ids.adopting(&outcome.adopted));
        let output = Output { ids: ids.as_ref().unwrap_or(planner.output.ids), ..planner.output };
        let planner = Planner { output, vacated: &aside.names, ..planner };
        if ids.is_some() {
            self.store.map_or(Ok(()), |store| store.announce_uuids(&aside.uuids))?;
            for plan in aside.plans {
                self.carry_out(plan, reason, outcome);
            }
            sites = locate(&planner, &mut Vec::new())?;
        }
        if job.may_wait
            && sites.iter().any(|(_, site)| site.as_ref().is_ok_and(|site| site.dropped_frames().next().is_some()))
        {
            outcome.postponed = true;
            return Ok(());
        }

        let object_of = object_of(queries, planner.output.ids);
        let mut carry_out = |plan: Plan| {
            outcome.hold = outcome.hold.or(plan.record.is_none().then_some(Hold::Blocked));
            self.carry_out(plan, reason, outcome);
        };
        match planner.frames_in_use(&sites) {
            Some(refusal) => carry_out(refusal),
            None => sites.into_iter().for_each(|(asset, site)| carry_out(planner.plan(asset, site, &object_of))),
        }
        if let (Body::Image { sheet, .. }, None) = (&recipe.body, outcome.hold)
            && sheet.grid.count > 1
        {
            self.update_other_form(sheet.grid.image, recipe, &planner, &locate, reason, outcome)?;
        }
        Ok(())
    }

    /// After a change of `sheets`, the cells or the atlas that the user still refers to go on following the picture.
    fn update_other_form(
        &self,
        image: u32,
        recipe: &Recipe,
        planner: &Planner,
        locate: &dyn Fn(&Planner, &mut Vec<Diagnostic>) -> Result<Located>,
        reason: Reason,
        outcome: &mut UnitOutcome,
    ) -> Result<()> {
        let (sheets, part) = match recipe.setup.sheets {
            Sheets::Loose => (Sheets::Atlas, ".atlas"),
            Sheets::Atlas => (Sheets::Loose, ".cell-"),
        };
        let claims = planner.ledger.claims_of(&format!("image-{image}"));
        // A kept one is of an earlier image with this id.
        let left = claims.filter(|(name, claim)| name.contains(part) && !claim.kept);
        let left: FxHashSet<&str> = left.map(|(name, _)| name).collect();
        if left.is_empty() {
            return Ok(());
        }
        let naming = Naming::of(recipe, sheets);
        let planner =
            Planner { output: Output { sheets, ..naming.output(&recipe.setup, planner.output.ids) }, ..*planner };
        let mut sites = locate(&planner, &mut Vec::new())?;
        sites.retain(|(asset, site)| {
            left.contains(&*asset.id.to_string()) && site.as_ref().is_ok_and(|site| site.file.is_some())
        });
        if sites.iter().any(|(_, site)| site.as_ref().is_ok_and(|site| site.dropped_frames().next().is_some())) {
            return Ok(());
        }
        for (asset, site) in sites {
            // Without a record it is pruned once nothing refers to it, which is also where an edit to it is reported.
            let plan = Plan { record: None, ..planner.plan(asset, site, &|_| None) };
            if plan.report.diagnostics.is_empty() && plan.rewrites_file() {
                self.carry_out(plan, reason, outcome);
            }
        }
        Ok(())
    }

    pub fn prune<'r>(&self, stale: &[String], prospect: &(dyn Fn(&str) -> Prospect<'r> + Sync)) -> Vec<UnitOutcome> {
        let reason = || if *self.planner.mode == Mode::Clean { "clean" } else { "its source is gone" }.to_owned();
        let carry_out = |mut outcome, plan| {
            self.carry_out(plan, &reason, &mut outcome);
            outcome
        };
        let (files, folders) = prune::plans(&self.planner, stale, prospect);
        let mut outcomes: Vec<_> = files.into_par_iter().fold(UnitOutcome::default, carry_out).collect();
        let changes = outcomes.iter().flat_map(|outcome| &outcome.report.changes);
        let removed: FxHashSet<&str> = changes.map(|change| &*change.path).collect();
        let emptied = prune::folder_plans(&self.planner, folders, &removed);
        outcomes.push(emptied.into_iter().fold(UnitOutcome::default(), carry_out));
        outcomes
    }

    fn carry_out(&self, mut plan: Plan, reason: Reason, outcome: &mut UnitOutcome) {
        let is_news =
            |claim: &&Claim| !plan.actions.is_empty() && !self.planner.ledger.claims_on(&plan.name).contains(claim);
        let announced = plan.claim.as_ref().filter(is_news);
        let mut result = self.store.zip(announced).map_or(Ok(()), |(store, claim)| store.announce(&plan.name, claim));
        let mut touched: Vec<Change> = Vec::new();
        for action in plan.actions {
            if result.is_err() {
                break;
            }
            let change = change_of(&action, &|| plan.reason.map_or_else(reason, String::from));
            match self.store {
                Some(store) => {
                    result = store.apply(action, |path, stamp| {
                        plan.record.iter_mut().for_each(|record| record.note(path, stamp))
                    });
                }
                None => self.planner.index.pretend(action),
            }
            // A file that moves and is then rewritten counts once.
            if let (Ok(()), Some(change)) = (&result, change)
                && touched.iter().all(|earlier| earlier.path != change.path)
            {
                touched.push(change);
            }
        }
        if let Some(record) = plan.record {
            let written = touched.iter().filter(|change| change.path.starts_with(&record.path)).count();
            outcome.report.unchanged += record.file_count().saturating_sub(written);
            outcome.records.push(record);
        }
        outcome.report.changes.append(&mut touched);
        match result {
            Ok(()) => {
                outcome.arrived.extend(plan.arrived);
                outcome.claims.extend(plan.settles.then_some((plan.name, plan.claim)));
            }
            Err(fault) => {
                outcome.unsettled.extend(announced.map(|claim| (plan.name, claim.clone())));
                outcome.report.diagnostics.push(fault);
            }
        }
        outcome.report.absorb(plan.report);
    }
}

/// Finds the object that a lineage of fileIds belongs to. Its table is made on first use.
pub fn object_of(queries: &Queries, ids: &Ids) -> impl Fn(&[String]) -> Option<u32> {
    let by_key = LazyCell::new(move || {
        // From every layer, since a prefab may still hold an object that has left it.
        let outlines = queries.read(|game| Ok(game.outlines())).into_iter().flat_map(|outlines| outlines.values());
        outlines.flat_map(|outline| outline.objects()).map(|id| (object_key(ids, id), id)).collect::<FxHashMap<_, _>>()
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
