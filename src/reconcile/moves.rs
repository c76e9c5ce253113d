//! Finds the objects that have left a hand-edited prefab for another layer.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::content::{object_key, same_text};
use super::plan::Planner;
use crate::cocos;
use crate::convert::{AssetId, Unit};
use crate::disk::ledger;

/// By the layer that they are in now, each with the one that it left. `changing` has the objects of each layer
/// that is to be written or removed.
pub fn arrivals(planner: &Planner, changing: &BTreeMap<Unit, Vec<u32>>) -> BTreeMap<Unit, Vec<(u32, Unit)>> {
    let mut arrivals: BTreeMap<Unit, Vec<(u32, Unit)>> = BTreeMap::new();
    // A move changes two layers, so the usual edit reads nothing here.
    let edited = changing.par_iter().filter(|_| changing.len() > 1).filter_map(|(&unit, _)| {
        let [base, _] = base_and_file(planner, unit).filter(|[base, file]| !same_text(base, file))?;
        Some((unit, cocos::file_ids(&base).map(String::from).collect()))
    });
    let edited: Vec<(Unit, FxHashSet<String>)> = edited.collect();
    for (&to, objects) in changing.iter().filter(|_| !edited.is_empty()) {
        for &object in objects {
            let key = object_key(planner.output.ids, object);
            let has_left = |from: Unit| !changing[&from].contains(&object);
            if let Some(&(from, _)) =
                edited.iter().find(|(from, had)| *from != to && had.contains(&key) && has_left(*from))
            {
                arrivals.entry(to).or_default().push((object, from));
            }
        }
    }
    arrivals
}

/// Of a layer's prefab, wherever the user has put it.
pub fn base_and_file(planner: &Planner, layer: Unit) -> Option<[Vec<u8>; 2]> {
    let name = AssetId::Layer(layer.layer()?).to_string();
    let home = planner.ledger.claims_on(&name).last()?.path.clone();
    let base = planner.project.read(&ledger::base_path(&planner.ledger.mark.folder, &name)).ok()??;
    Some([base.bytes, planner.locate(&name, home, true).ok()?.file?.bytes])
}
