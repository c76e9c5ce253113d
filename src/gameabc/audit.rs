//! Cross-checks the layer and group lists with the objects.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::files::Part;
use super::{Group, Layer, Member};
use crate::diagnostic::{Code, Diagnostic};

/// Warns of an object by its id and name. Only the objects at fault are read.
pub type WarnOf<'a> = &'a dyn Fn(u32, Code, String) -> Diagnostic;

pub fn repeated_ids(members: &[Member], part: Part) -> impl Iterator<Item = Diagnostic> {
    let mut seen = FxHashSet::default();
    members.iter().filter(move |member| !seen.insert(member.id)).map(move |Member { id, .. }| {
        let message = format!("id {id} stands more than once; the last record is used");
        Diagnostic::new(Code::RepeatedId, message).in_file(part.path())
    })
}

pub fn layer_lists(layers: &[Arc<Layer>], objects: &[Member], warn_of: WarnOf) -> Vec<Diagnostic> {
    let own_layers: FxHashMap<u32, u32> = objects.iter().map(|object| (object.id, object.layer)).collect();
    let mut listed_in = FxHashMap::with_capacity_and_hasher(objects.len(), Default::default());
    let mut found = Vec::new();
    for (layer, &id) in layers.iter().flat_map(|layer| layer.objects.iter().map(move |id| (layer.id, id))) {
        let fault = match (own_layers.get(&id), listed_in.insert(id, layer)) {
            (None, _) => {
                let message = format!("layer {layer} lists object {id}, which does not exist");
                found.push(Diagnostic::new(Code::LayerList, message).in_layer(layer));
                continue;
            }
            (_, Some(first)) if first == layer => format!("is listed twice in layer {layer}; its last place is used"),
            (_, Some(first)) => format!("is listed in layers {first} and {layer}, and drawn in both"),
            (Some(&own), None) if own != layer && own != 0 => {
                format!("says it is in layer {own}, but layer {layer} lists and draws it")
            }
            (Some(_), None) => continue,
        };
        found.push(warn_of(id, Code::LayerList, fault).in_layer(layer));
    }
    for &id in own_layers.keys().filter(|id| !listed_in.contains_key(id)) {
        found.push(warn_of(id, Code::LayerList, "is in no layer's list, so it is not drawn".into()));
    }
    found.into_iter().map(|warning| warning.in_file(Part::Layer.path())).collect()
}

pub fn group_lists(groups: &[Arc<Group>], objects: &[Member], warn_of: WarnOf) -> Vec<Diagnostic> {
    // Without any group list there is nothing to disagree with.
    if groups.is_empty() {
        return Vec::new();
    }
    let own_groups: BTreeMap<u32, u32> = objects.iter().map(|object| (object.id, object.group)).collect();
    let (mut found, mut agreed) = (Vec::new(), FxHashSet::default());
    for (group, &id) in groups.iter().flat_map(|group| group.objects.iter().map(move |id| (group.id, id))) {
        match own_groups.get(&id) {
            Some(&own) if own == group => _ = agreed.insert(id),
            Some(own) => {
                let message = format!("is listed in group {group}, but its own GroupID {own} is used");
                found.push(warn_of(id, Code::GroupList, message));
            }
            None => {
                let message = format!("group {group} lists object {id}, which does not exist");
                found.push(Diagnostic::new(Code::GroupList, message));
            }
        }
    }
    for (id, own) in own_groups.into_iter().filter(|(id, own)| *own != 0 && !agreed.contains(id)) {
        let message = format!("has GroupID {own}, which is used, but that group does not list it");
        found.push(warn_of(id, Code::GroupList, message));
    }
    found.into_iter().map(|warning| warning.in_file(Part::GroupList.path())).collect()
}
