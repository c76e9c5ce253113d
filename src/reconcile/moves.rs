//! Finds the objects that have left a hand-edited prefab for another layer.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::content::{object_key, same_text};
use super::plan::Planner;
use crate::cocos;
use crate::convert::{AssetId, Unit};
use crate::disk::{Found, ledger};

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

/// The fileIds in the base of an edited layer, but for those of the objects that it has now.
fn leavers(planner: &Planner, layer: Unit, objects: &[u32]) -> Vec<(String, Unit)> {
    let Some(LayerFiles { file, base, .. }) = LayerFiles::read(planner, layer) else { return Vec::new() };
    if same_text(&base.bytes, &file.bytes) {
        return Vec::new();
    }
    let staying: FxHashSet<String> = objects.iter().map(|&object| object_key(planner.output.ids, object)).collect();
    cocos::file_ids(&base.bytes).filter(|id| !staying.contains(*id)).map(|id| (id.to_owned(), layer)).collect()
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
