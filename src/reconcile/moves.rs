//! Finds the objects that have left a hand-edited prefab for another layer.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::content::{object_key, same_text};
use super::generated::CONVENTIONS;
use super::plan::Planner;
use crate::cocos::{self, Document};
use crate::convert::{AssetId, Unit};
use crate::disk::{Found, ProjectDir, ledger, versions};
use crate::merge::FileAndBase;

/// By the layer that they are in now, each with the one that it left. `changing` has the objects of each layer
/// that is to be written or removed.
pub fn arrivals(planner: &Planner, changing: &BTreeMap<Unit, Vec<u32>>) -> BTreeMap<Unit, Vec<(u32, Unit)>> {
    let mut arrivals: BTreeMap<Unit, Vec<(u32, Unit)>> = BTreeMap::new();
    // A move changes two layers, so the usual edit reads nothing here.
    if changing.len() < 2 {
        return arrivals;
    }
    let leavers: Vec<_> =
        changing.par_iter().flat_map_iter(|(&from, objects)| leavers(planner, from, objects)).collect();
    let origins: FxHashMap<String, Unit> = leavers.into_iter().rev().collect();
    if origins.is_empty() {
        return arrivals;
    }
    for (&to, objects) in changing {
        for &object in objects {
            if let Some(&from) = origins.get(&object_key(planner.output.ids, object)) {
                arrivals.entry(to).or_default().push((object, from));
            }
        }
    }
    arrivals
}

/// A layer comes after those that fetch edits from it, unless they exchange objects.
pub fn take_next(arrivals: &mut BTreeMap<Unit, Vec<(u32, Unit)>>) -> Option<(Unit, Vec<(u32, Unit)>)> {
    let origins: FxHashSet<Unit> = arrivals.values().flatten().map(|&(_, from)| from).collect();
    match arrivals.keys().copied().find(|layer| !origins.contains(layer)) {
        Some(layer) => arrivals.remove_entry(&layer),
        None => arrivals.pop_first(),
    }
}

/// The fileIds in the base of an edited layer, but for those of the objects that it has now.
fn leavers(planner: &Planner, layer: Unit, objects: &[u32]) -> Vec<(String, Unit)> {
    let Some(LayerFiles { file, base, .. }) = LayerFiles::read(planner, layer) else { return Vec::new() };
    if same_text(&base.bytes, &file.bytes) {
        return Vec::new();
    }
    let staying: FxHashSet<String> = objects.iter().map(|&object| object_key(planner.output.ids, object)).collect();
    cocos::file_ids(&base.bytes).filter(|id| !staying.contains(*id)).map(|id| (id.to_owned(), layer)).collect()
}

/// Whether a layer with deletions made by hand loses an object that no changing layer has. Its next base would
/// forget them, and the object may be about to turn up in another layer's save.
pub fn may_forget_deletion(planner: &Planner, layer: Unit, changing: &BTreeMap<Unit, Vec<u32>>) -> bool {
    let Some(LayerFiles { file, base, .. }) = LayerFiles::read(planner, layer) else { return false };
    let in_file: FxHashSet<&str> = cocos::file_ids(&file.bytes).collect();
    if cocos::file_ids(&base.bytes).all(|id| in_file.contains(id)) {
        return false;
    }
    let Ok(base) = Document::parse_strictly(&base.bytes) else { return false };
    let known: FxHashSet<String> =
        changing.values().flatten().map(|&object| object_key(planner.output.ids, object)).collect();
    let mut holders = Vec::from_iter(base.root());
    while let Some(holder) = holders.pop() {
        for node in base.members(holder, "_children") {
            if (CONVENTIONS.family)(&base, node).is_some() {
                holders.push(node);
            } else if base.file_id(node).is_some_and(|id| !known.contains(id)) {
                return true;
            }
        }
    }
    false
}

/// Edited objects that went to another layer, with the prefab that they left as it was then.
pub(super) struct Carried {
    pub ids: Vec<String>,
    pub from: FileAndBase,
}

impl Carried {
    /// `base_path` is that of the layer that they went to.
    pub fn keep(&self, project: &ProjectDir, base_path: &str) {
        let parts = [self.ids.join(" ").into_bytes(), self.from.file.to_bytes(), self.from.base.to_bytes()];
        versions::keep_bytes(project, &format!("{base_path}.carried"), &parts.join(&0));
    }

    pub fn newest_first<'a>(project: &'a ProjectDir, base_path: &str) -> impl Iterator<Item = Carried> + use<'a> {
        versions::newest_first(project, &format!("{base_path}.carried")).filter_map(|bytes| {
            let mut parts = bytes.split(|&byte| byte == 0);
            let ids = str::from_utf8(parts.next()?).ok()?.split(' ').map(String::from).collect();
            let mut document = || Document::parse_strictly(parts.next()?).ok();
            Some(Carried { ids, from: FileAndBase { file: document()?, base: document()? } })
        })
    }
}

/// A layer's prefab, wherever the user has put it, and its base.
pub struct LayerFiles {
    pub asset: String,
    pub file: Found,
    pub base: Found,
}

impl LayerFiles {
    pub fn read(planner: &Planner, layer: Unit) -> Option<LayerFiles> {
        let asset = AssetId::Layer(layer.layer()?).to_string();
        let home = planner.ledger.claims_on(&asset).last()?.path.clone();
        let base = planner.project.read(&ledger::base_path(&planner.ledger.mark.folder, &asset)).ok()??;
        let file = planner.locate(&asset, home, true).ok()?.file?;
        Some(LayerFiles { asset, file, base })
    }
}
