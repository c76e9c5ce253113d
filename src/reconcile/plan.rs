//! Decides what has to happen to one asset's file, meta and base. It changes nothing.

use rustc_hash::FxHashMap;

use super::index::Index;
use super::locate::Site;
use super::{Dispute, DisputeKind, Mode, Report, Subject, content};
use crate::cocos::{Asset, Content, Output, Value, meta};
use crate::convert::Unit;
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::apply::{Action, Replacement};
use crate::disk::cache::AssetRecord;
use crate::disk::ledger::{self, Claim, Ledger};
use crate::disk::{Found, ProjectDir, Stamp};
use crate::merge::Side;

#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub project: &'a ProjectDir,
    pub mode: &'a Mode,
    pub output: Output<'a>,
    /// The game's folder does not exist yet, so there is nothing to look for in it.
    pub unborn: bool,
    pub folders: &'a FxHashMap<String, String>,
    pub ledger: &'a Ledger,
    pub index: &'a Index<'a>,
    /// Objects whose edits are to be fetched from the layers that they left.
    pub arriving: &'a [(u32, Unit)],
    /// Objects whose edits have been written to the layers that they went to.
    pub departed: &'a [u32],
    /// The unit's files as the last build left them, where that is known.
    pub last_seen: &'a [AssetRecord],
    /// The assets whose files have just been set aside.
    pub vacated: &'a [String],
    /// A missing file may be on its way somewhere, and is not to be put back yet.
    pub patient: bool,
}

#[derive(Default)]
pub struct Plan {
    pub name: String,
    pub actions: Vec<Action>,
    /// Once the actions are done, the ledger holds this claim on the asset and no other.
    pub settles: bool,
    pub claim: Option<Claim>,
    pub record: Option<AssetRecord>,
    /// Why it is written, where that needs no look at the sources.
    pub reason: Option<&'static str>,
    /// Those of [`Planner::arriving`] whose edits it writes.
    pub arrived: Vec<(u32, Unit)>,
    pub report: Report,
}

/// Finds the object that a lineage of fileIds belongs to.
pub type ObjectOf<'a> = &'a dyn Fn(&[String]) -> Option<u32>;

impl Plan {
    pub fn new(name: &str) -> Plan {
        Plan { name: name.to_owned(), ..Plan::default() }
    }

    /// It does nothing.
    pub fn failed(fault: Diagnostic) -> Plan {
        Plan { report: Report { diagnostics: vec![fault], ..Report::default() }, ..Plan::default() }
    }

    pub fn rewrites_file(&self) -> bool {
        self.actions.iter().any(|action| matches!(action, Action::Write(file) if !file.path.ends_with(".meta")))
    }

    pub fn back_up(&mut self, found: &Found) {
        self.actions.push(Action::Backup { path: found.path.clone(), bytes: found.bytes.clone() });
    }

    /// Files it as settled or as open.
    pub fn record_dispute(&mut self, dispute: Dispute, cause: &str, side: Option<Side>) {
        if side.is_some() {
            self.report.settled.push(dispute);
        } else {
            self.report.diagnostics.push(dispute.diagnostic(cause, Unit::of_asset(&self.name)));
            self.report.disputes.push(dispute);
        }
    }
}

impl<'a> Planner<'a> {
    pub fn new(
        project: &'a ProjectDir,
        mode: &'a Mode,
        output: Output<'a>,
        folders: &'a FxHashMap<String, String>,
        ledger: &'a Ledger,
        index: &'a Index<'a>,
    ) -> Self {
        let (unborn, arriving, departed, last_seen, vacated, patient) = Default::default();
        Planner {
            project,
            mode,
            output,
            folders,
            ledger,
            index,
            unborn,
            arriving,
            departed,
            last_seen,
            vacated,
            patient,
        }
    }

    pub fn plan(&self, asset: Asset, site: Result<Site>, object_of: ObjectOf) -> Plan {
        let name = asset.id.to_string();
        site.and_then(|site| self.plan_at(&name, asset.content, site, object_of)).unwrap_or_else(Plan::failed)
    }

    fn plan_at(&self, name: &str, content: Content, site: Site, object_of: ObjectOf) -> Result<Plan> {
        let (mut plan, claims) = (Plan::new(name), self.ledger.claims_on(name));
        let (path, meta_path) = (site.path().to_owned(), format!("{}.meta", site.path()));
        let stamp = |found: &Option<Found>| found.as_ref().map_or(Stamp::UNKNOWN, |found| found.stamp);
        plan.record = Some(AssetRecord {
            name: name.into(),
            path: path.clone(),
            file: stamp(&site.file),
            meta: stamp(&site.meta),
            base: None,
            is_edited: true,
            has_fresh_meta: false,
        });
        plan.claim = Some(Claim { path: site.home.clone(), moved_to: site.moved_to.clone(), ..Claim::default() });
        let lacks_base = || content.has_base() && !self.project.has(&ledger::base_path(&self.ledger.mark.folder, name));
        if self.patient && !claims.is_empty() && (site.file.is_none() || site.meta.is_none() || lacks_base()) {
            return Ok(Plan { report: Report { awaits_outputs: true, ..Report::default() }, ..Plan::new(name) });
        }
        if site.moved_to.is_some() && path.ends_with(".ts") {
            let message = format!(
                "the runtime's scripts import each other; move it back to {}, or move its whole folder",
                site.home
            );
            return Err(Diagnostic::new(Code::BadOutput, message).in_file(path));
        }
        if site.file.is_none() || site.meta.is_none() {
            plan.reason = Some(if claims.is_empty() { "it is new" } else { "it was missing" });
        }

        if let Some(copy) = &site.copy {
            let message = format!(
                "it is a copy of {path} with the same uuid, and is left alone. Delete its meta, or move it over the original"
            );
            plan.report.diagnostics.push(Diagnostic::new(Code::Copy, message).in_file(copy));
            plan.report.is_passing = true;
        }

        let is_folder = matches!(content, Content::Folder);
        if site.file.as_ref().is_some_and(|file| (file.stamp == Stamp::FOLDER) != is_folder) {
            let (there, needed) = if is_folder { ("file", "folder") } else { ("folder", "file") };
            return Err(Diagnostic::new(
                Code::NotOurs,
                format!("a {there} stands where a {needed} belongs; move it away"),
            )
            .in_file(path));
        }
        let file_action = match content {
            Content::Folder => {
                plan.actions.extend(
                    site.file
                        .as_ref()
                        .is_none_or(|folder| folder.path != path)
                        .then(|| Action::MakeFolder(path.clone())),
                );
                None
            }
            content => match content::decide(self, &mut plan, content, &site, object_of)? {
                content::Decision::Act(action) => Some(action),
                content::Decision::Nothing => None,
                content::Decision::Refuse => return Ok(Plan { claim: None, ..plan }),
            },
        };

        // A folder stays where it was, with whatever else is in it, until it is found empty.
        let file_moved = !is_folder && self.bring(site.file.as_ref(), &path, &mut plan)?;
        let meta_moved = self.bring(site.meta.as_ref(), &meta_path, &mut plan)?;
        let rewritten = matches!(file_action, Some(Action::Write(_) | Action::Rebase { file: Some(_), .. }));
        let fate = if claims.is_empty() && self.output.ids.adopted.contains_key(name) {
            meta::AssetFate::New
        } else if rewritten || file_moved || meta_moved || claims.len() > 1 {
            meta::AssetFate::Rewritten
        } else {
            meta::AssetFate::Unchanged
        };
        // The meta goes first: Creator gives a new uuid to a file that it finds without one.
        self.plan_meta(site, meta_path, fate, &mut plan);
        plan.actions.extend(file_action);
        plan.settles = true;
        Ok(plan)
    }

    /// Tells whether the file has to move to get there.
    fn bring(&self, found: Option<&Found>, to: &str, plan: &mut Plan) -> Result<bool> {
        let Some(found) = found.filter(|found| found.path != to) else { return Ok(false) };
        // Where case is ignored, a name that only changes case is there already.
        if found.path.to_lowercase() != to.to_lowercase()
            && let Some(stranger) = self.project.read(to)?
        {
            if !self.forces() {
                let message = format!(
                    "it is in the way of {}, which moves here. Move it away, or replace it with `build --force`, which keeps a backup",
                    found.path
                );
                return Err(Diagnostic::new(Code::NotOurs, message).in_file(to));
            }
            plan.back_up(&stranger);
            plan.actions.push(Action::Remove(to.into(), stranger.seen()));
        }
        plan.actions.push(Action::Move { from: found.path.clone(), to: to.into() });
        Ok(true)
    }

    fn plan_meta(&self, site: Site, path: String, fate: meta::AssetFate, plan: &mut Plan) {
        let next = site.existing.as_ref().map(|existing| {
            let mut next = self.with_displaced_settings(existing, &site, plan);
            meta::follow_demand(&mut next, &site.fresh);
            if let Some(former) = &site.former {
                meta::follow_defaults(&mut next, former, &site.fresh);
            }
            meta::reconcile(&next, &site.fresh, fate)
        });
        if let Some(record) = &mut plan.record {
            record.has_fresh_meta = next.as_ref().is_none_or(|next| *next == site.fresh);
        }
        match (&next, &site.meta) {
            (Some(_), _) if next == site.existing => return,
            (None, Some(unreadable)) => plan.back_up(unreadable),
            _ => {}
        }
        let (replaces, bytes) = (site.meta.map(|found| found.seen_at(&path)), next.unwrap_or(site.fresh).to_file());
        plan.actions.push(Action::Write(Replacement { path, bytes: bytes.into(), replaces, precious: false }));
    }

    /// A folder that is there already keeps its uuid. It takes our old folder's settings, unless it has some of its own.
    fn with_displaced_settings(&self, existing: &Value, site: &Site, plan: &mut Plan) -> Value {
        let name = plan.name.clone();
        let has_work = |meta: &Value| meta::carries_work(meta, &name, "", self.output.shipping);
        let old = site.displaced_meta.as_ref().and_then(|found| Some((found, meta::parse(&found.bytes).ok()?)));
        let Some((found, mut old)) = old.filter(|(_, old)| has_work(old)) else { return existing.clone() };
        plan.back_up(found);
        if has_work(existing) {
            return existing.clone();
        }
        old.set("uuid", meta::uuid(existing).map(String::from));
        old
    }

    /// Holds an atlas back while some asset shows a frame that it would lose.
    pub fn frames_in_use(&self, sites: &[(Asset, Result<Site>)]) -> Option<Plan> {
        let (name, site, referrer) = sites.iter().find_map(|(asset, site)| {
            let site = site.as_ref().ok()?;
            let referrer = site.dropped_frames().find_map(|uuid| {
                let mut others = self
                    .index
                    .referrers()
                    .iter()
                    .filter(|referrer| !referrer.path.starts_with(&format!("{}/animations/", self.output.folder)));
                others.find(|referrer| referrer.references.uuids.contains(uuid))
            })?;
            Some((asset.id.to_string(), site, referrer))
        })?;
        let dispute = Dispute {
            property: "frame".into(),
            node: site.file_name().into(),
            ..self.file_dispute(DisputeKind::Kept, &name, site.path())
        };
        let mut plan = Plan::new(&name);
        if self.choice(&dispute, &name, &[]) == Some(Side::Source) {
            return None;
        }
        plan.record_dispute(dispute, &format!("{} shows it; until then the atlas is not updated", referrer.path), None);
        Some(plan)
    }

    pub fn forces(&self) -> bool {
        *self.mode == Mode::Force
    }

    pub fn file_dispute(&self, kind: DisputeKind, name: &str, path: &str) -> Dispute {
        Dispute::about_file(kind, path, &(self.output.folder, name))
    }

    /// The side that the command takes in a dispute about this asset and these nodes.
    pub fn choice(&self, dispute: &Dispute, name: &str, lineage: &[String]) -> Option<Side> {
        let is_meant = |subject: &Subject| match subject {
            Subject::Object(id) => lineage.contains(&content::object_key(self.output.ids, *id)),
            Subject::Other(text) => *text == dispute.id || subject.names_path(&dispute.file),
            _ => subject.unit() == Unit::of_asset(name),
        };
        match self.mode {
            Mode::Force if dispute.kind == DisputeKind::NotOurs => Some(Side::Source),
            Mode::Resolve(side, subjects) if subjects.is_empty() || subjects.iter().any(is_meant) => Some(*side),
            _ => None,
        }
    }
}
