//! Lays the editor's saves over the export: they win for each field and object that they have.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scalar::Record;
use super::xml::{SavedImage, SavedLayer, SavedObject};
use super::{Image, Layer, Object, ObjectType, Table};

pub type Saves<'a> = [(u32, &'a SavedLayer)];

pub fn objects(export: &Table<Object>, saves: &Saves) -> Table<Object> {
    let is_text = |object: &&Arc<Object>| object.kind == ObjectType::Text;
    let later_export = export.values().find(is_text).map(|text| text.line_space.is_some());
    let mut table = export.clone();
    for &(layer, saved_layer) in saves {
        for saved in &saved_layer.objects {
            let mut object = export.get(saved.id).map_or_else(
                || Object {
                    events: [saved.id.into(); 4],
                    line_space: later_export.unwrap_or(saved_layer.later_editor).then_some(0.0),
                    ..Object::default()
                },
                |exported| Object::clone(exported),
            );
            apply(saved, &mut object, export.get(saved.id).map(|exported| exported.kind));
            if object.kind != ObjectType::Text {
                object.line_space = None;
            }
            table.records.insert(saved.id, Arc::new(Object { layer, index: saved.index, ..object }));
        }
    }
    table.sorted()
}

fn apply(saved: &SavedObject, object: &mut Object, exported: Option<ObjectType>) {
    for (field, value) in &saved.fields.0 {
        if speaks_for(field, object, exported) {
            let _ = object.set(field, value);
        }
    }
}

/// Whether a saved field has a say. Every editor saves `LineSpace` but the 2017 one drops it on
/// export, and how it saves types other than images and texts is unknown.
pub(super) fn speaks_for(field: &str, object: &Object, exported: Option<ObjectType>) -> bool {
    match field {
        "LineSpace" => object.line_space.is_some(),
        "ObjectType" => matches!(exported, None | Some(ObjectType::Image | ObjectType::Text)),
        _ => true,
    }
}

pub fn layers(export: &Table<Layer>, saves: &Saves) -> Table<Layer> {
    let saved_ids = |layer: &SavedLayer| layer.objects.iter().map(|o| o.id).collect::<Vec<_>>();
    let placed: FxHashSet<u32> = saves.iter().flat_map(|(_, layer)| saved_ids(layer)).collect();
    let mut table = export.clone();
    for layer in table.records.values_mut() {
        Arc::make_mut(layer).objects.retain(|id| !placed.contains(id));
    }
    for &(id, saved) in saves {
        let exported = export.get(id).map(|layer| Layer::clone(layer)).unwrap_or_default();
        let order = saved_ids(saved);
        // An object that only the export has stays right above the one it was drawn after.
        let here: FxHashSet<u32> = order.iter().copied().collect();
        let mut followers: FxHashMap<Option<u32>, Vec<u32>> = FxHashMap::default();
        let mut below = None;
        for object in exported.objects {
            if here.contains(&object) {
                below = Some(object);
            } else if !placed.contains(&object) {
                followers.entry(below).or_default().push(object);
            }
        }
        let mut objects = followers.remove(&None).unwrap_or_default();
        for object in order {
            objects.push(object);
            objects.extend(followers.remove(&Some(object)).unwrap_or_default());
        }
        let name = saved.name.clone().unwrap_or(exported.name);
        table.records.insert(id, Arc::new(Layer { id, name, objects }));
    }
    table.sorted()
}

pub fn images(export: &Table<Image>, saved: &BTreeMap<u32, SavedImage>) -> Table<Image> {
    let mut table = export.clone();
    for (&id, saved) in saved {
        saved.fields.apply_to(Arc::make_mut(table.records.entry(id).or_default()));
    }
    table.sorted()
}
