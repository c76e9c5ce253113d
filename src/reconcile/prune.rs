//! Decides what happens to outputs that no source gives any more.

use std::fmt;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::ancestry::is_resave;
use super::content::same_text;
use super::index::is_document;
use super::locate::Site;
use super::plan::{Plan, Planner};
use super::{DisputeKind, Mode};
use crate::cocos::meta;
use crate::convert::Unit;
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::apply::Action;
use crate::disk::cache::AssetRecord;
use crate::disk::ledger::{self, Claim};
use crate::disk::{Found, Seen, attributes};
use crate::hash::Hash;
use crate::merge::Side;

/// What the sources say of an asset that is about to go.
#[derive(Clone, Copy)]
pub enum Prospect<'a> {
    /// Its source is gone.
    Gone,
    /// Its source is there, and no longer needs it.
    Unneeded,
    /// It is cleaned, and the next build brings it back under the same uuid. With a record, its files are as that says.
    Returns(Option<&'a AssetRecord>),
    /// It is cleaned, but its source is missing or broken.
    Irreplaceable,
}

/// Why an asset has to stay.
#[derive(PartialEq)]
enum Attachment {
    Moved,
    Edited,
    ImportSettings,
    Irreplaceable,
    ReferredToBy(String),
}

/// It holds no bytes, since `clean` makes every output stale at once.
struct Stale<'a> {
    name: &'a str,
    path: String,
    /// Its file and its meta, as far as they are there.
    files: Vec<(String, Seen)>,
    /// Those that other assets would miss it by.
    uuids: Vec<String>,
    has_base: bool,
    is_gone: bool,
    attachment: Option<Attachment>,
}

impl fmt::Display for Attachment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Attachment::Moved => "it was moved",
            Attachment::Edited => "it was edited",
            Attachment::ImportSettings => "its import settings were changed",
            Attachment::Irreplaceable => "no build could bring it back as its sources are now",
            Attachment::ReferredToBy(path) => return write!(f, "{path} refers to it"),
        })
    }
}

/// The plans for files, and the names of the folders, which wait until those are gone.
pub fn plans<'a, 'r>(
    planner: &Planner,
    stale: &'a [String],
    prospect: &(dyn Fn(&str) -> Prospect<'r> + Sync),
) -> (Vec<Plan>, Vec<&'a str>) {
    let (folders, files): (Vec<&str>, Vec<&str>) =
        stale.iter().map(String::as_str).partition(|name| ledger::is_folder(name));
    let (mut stale, mut plans): (Vec<Stale>, Vec<Plan>) =
        files.into_par_iter().partition_map(|name| match examine(planner, name, prospect(name)) {
            Ok(stale) => rayon::iter::Either::Left(stale),
            Err(fault) => rayon::iter::Either::Right(Plan::failed(fault)),
        });
    if stale.iter().any(|stale| !stale.uuids.is_empty()) {
        forget_inherited_uuids(planner, &mut stale);
        keep_what_is_referred_to(planner, &mut stale);
        keep_scripts_of_boot_scene(planner, &mut stale);
    }
    plans.extend(stale.into_iter().map(|stale| plan(planner, stale).unwrap_or_else(Plan::failed)));
    (plans, folders)
}

fn examine<'a>(planner: &Planner, name: &'a str, prospect: Prospect) -> Result<Stale<'a>> {
    let claims = planner.ledger.claims_on(name);
    let home = claims.last().map_or("", |claim| &claim.path);
    if let Prospect::Returns(Some(record)) = prospect
        && !record.is_edited
        && record.has_fresh_meta
        && record.path == home
    {
        let files = vec![(home.into(), Seen::by(record.file)), (format!("{home}.meta"), Seen::by(record.meta))];
        return Ok(Stale {
            name,
            path: home.into(),
            files,
            uuids: Vec::new(),
            has_base: record.base.is_some(),
            is_gone: false,
            attachment: None,
        });
    }

    let mut site = planner.locate(name, home.to_owned(), is_document(home))?;
    let uuid = planner.output.ids.uuid(name);
    let has_our_uuid = site.existing.as_ref().and_then(meta::uuid) == Some(&uuid);
    if !planner.is_inside(site.path()) && !has_our_uuid {
        site = Site::default();
    }
    let base = planner.project.read(&ledger::base_path(&planner.ledger.mark.folder, name))?;
    let is_unedited = |file: &Found| match &base {
        Some(base) => same_text(&base.bytes, &file.bytes) || is_resave(&base.bytes, &file.bytes),
        None => [Hash::of_bytes, Hash::of_text]
            .iter()
            .any(|hash| claims.iter().any(|claim| claim.hash == Some(hash(&file.bytes)))),
    };
    let has_work = |meta| meta::carries_work(meta, name, site.path(), planner.output.shipping);
    let attachment = match &site.file {
        None => None,
        Some(_) if site.moved_to.is_some() => Some(Attachment::Moved),
        Some(file) if !is_unedited(file) && !planner.index.would_replace(&file.path) => Some(Attachment::Edited),
        Some(_) if site.existing.as_ref().is_some_and(has_work) => Some(Attachment::ImportSettings),
        Some(_) => matches!(prospect, Prospect::Irreplaceable).then_some(Attachment::Irreplaceable),
    };
    let mut uuids = Vec::new();
    if site.file.is_some() && !matches!(prospect, Prospect::Returns(_)) {
        let in_meta = site.existing.iter().flat_map(|meta| meta::uuid(meta).into_iter().chain(meta::frame_uuids(meta)));
        uuids.extend(in_meta.map(String::from).chain([uuid]));
    }
    let path = site.path().to_owned();
    let files = site.file.into_iter().chain(site.meta).map(|found| (found.path.clone(), found.seen())).collect();
    Ok(Stale {
        name,
        path,
        files,
        uuids,
        has_base: base.is_some(),
        is_gone: matches!(prospect, Prospect::Gone),
        attachment,
    })
}

/// In Creator 2 a frame keeps its uuid between a file of its own and an atlas, and lives on in the other.
fn forget_inherited_uuids(planner: &Planner, stale: &mut [Stale]) {
    let names: FxHashSet<&str> = stale.iter().map(|stale| stale.name).collect();
    let units: FxHashSet<_> = names.iter().filter_map(|name| Unit::of_asset(name)).collect();
    let heirs = planner.ledger.claims.iter().filter(|(name, _)| {
        !names.contains(name.as_str()) && units.contains(&Unit::of_asset(name).unwrap_or(Unit::Folders))
    });
    let metas = heirs.filter_map(|(_, claims)| planner.index.meta(claims.last()?.place()));
    let inherited: FxHashSet<String> =
        metas.flat_map(|meta| meta::frame_uuids(&meta).map(String::from).collect::<Vec<_>>()).collect();
    stale.iter_mut().for_each(|stale| stale.uuids.retain(|uuid| !inherited.contains(uuid)));
}

/// What stays may in turn refer to more, as a font does to its page.
fn keep_what_is_referred_to(planner: &Planner, stale: &mut [Stale]) {
    let mut going: FxHashSet<String> = stale
        .iter()
        .filter(|stale| side(planner, stale) == Some(Side::Source) || stale.attachment.is_none())
        .map(|stale| stale.path.clone())
        .collect();
    let mut grew = true;
    while std::mem::take(&mut grew) {
        for stale in stale.iter_mut().filter(|stale| stale.attachment.is_none() && !stale.uuids.is_empty()) {
            let mut staying = planner.index.referrers().iter().filter(|referrer| !going.contains(&referrer.path));
            if let Some(referrer) =
                staying.find(|referrer| stale.uuids.iter().any(|uuid| referrer.references.uuids.contains(uuid)))
            {
                stale.attachment = Some(Attachment::ReferredToBy(referrer.path.clone()));
                grew |= side(planner, stale) != Some(Side::Source) && going.remove(&stale.path);
            }
        }
    }
}

/// A boot scene that stays would otherwise lose its component.
fn keep_scripts_of_boot_scene(planner: &Planner, stale: &mut [Stale]) {
    let is_boot = |stale: &Stale| Unit::of_asset(stale.name) == Some(Unit::Boot);
    let stays = |stale: &Stale| stale.attachment.is_some() && side(planner, stale) != Some(Side::Source);
    let Some(scene) = stale.iter().find(|stale| is_boot(stale) && is_document(&stale.path) && stays(stale)) else {
        return;
    };
    let path = scene.path.clone();
    for script in stale.iter_mut().filter(|stale| is_boot(stale) && stale.attachment.is_none()) {
        script.attachment = Some(Attachment::ReferredToBy(path.clone()));
    }
}

fn side(planner: &Planner, stale: &Stale) -> Option<Side> {
    let path = &stale.path;
    // `--force` is for files in the way. It spares prefabs, whose edits are ordinary work.
    let forced = planner.forces() && !is_document(path) && stale.attachment == Some(Attachment::Edited);
    forced.then_some(Side::Source).or(planner.choice(
        &planner.file_dispute(DisputeKind::Kept, stale.name, path),
        stale.name,
        &[],
    ))
}

fn plan(planner: &Planner, stale: Stale) -> Result<Plan> {
    let mut plan = Plan::new(stale.name);
    let mut removes = true;
    if let Some(cause) = stale.attachment.as_ref().map(Attachment::to_string) {
        if *planner.mode == Mode::Clean {
            plan.report
                .diagnostics
                .push(Diagnostic::new(Code::Kept, format!("it stays because {cause}")).in_file(&stale.path));
            return Ok(keeping(planner, &stale, plan));
        }
        let side = side(planner, &stale);
        plan.record_dispute(planner.file_dispute(DisputeKind::Kept, stale.name, &stale.path), &cause, side);
        match side {
            Some(Side::Source) => {
                for (path, _) in &stale.files {
                    planner.project.read(path)?.iter().for_each(|found| plan.back_up(found));
                }
            }
            Some(Side::Editor) => removes = false,
            None => return Ok(keeping(planner, &stale, plan)),
        }
    }
    if removes {
        plan.actions.extend(stale.files.into_iter().map(|(path, seen)| Action::Remove(path, seen)));
    }
    plan.actions.extend(stale.has_base.then(|| Action::RemoveBase(stale.name.into())));
    Ok(Plan { settles: true, ..plan })
}

/// The mark tells a later build that whatever comes under this name may be something else.
fn keeping(planner: &Planner, stale: &Stale, plan: Plan) -> Plan {
    let claim = planner.ledger.claims_on(stale.name).last().filter(|_| stale.is_gone);
    Plan { settles: claim.is_some(), claim: claim.map(|claim| Claim { kept: true, ..claim.clone() }), ..plan }
}

/// A folder goes once nothing but `removed` was in it. Inner ones come first.
pub fn folder_plans(planner: &Planner, names: Vec<&str>, removed: &FxHashSet<&str>) -> Vec<Plan> {
    let mut gone: Vec<String> = Vec::new();
    let plans = names.into_iter().rev().filter_map(|name| {
        let site = planner.locate(name, planner.ledger.claims_on(name).last()?.path.clone(), false).ok()?;
        let stays = |path: &String| {
            !removed.contains(&**path) && !gone.contains(path) && !attributes::is_ours(planner.project, path)
        };
        let is_in_use = site.moved_to.is_some()
            || site
                .existing
                .as_ref()
                .is_some_and(|meta| meta::carries_work(meta, name, site.path(), planner.output.shipping));
        if is_in_use || planner.project.names_in(&site.home).iter().any(stays) {
            return None;
        }
        gone.extend([site.home.clone(), format!("{}.meta", site.home)]);
        let is_ours = planner.is_inside(&site.home)
            || site.existing.as_ref().and_then(meta::uuid) == Some(&planner.output.ids.uuid(name));
        let actions =
            is_ours.then_some(Action::RemoveFolder { path: site.home, meta: site.meta.map(|found| found.seen()) });
        Some(Plan { actions: actions.into_iter().collect(), settles: true, ..Plan::new(name) })
    });
    plans.collect()
}
