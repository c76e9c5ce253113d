//! Lays the editor's saves over the export: they win for each field and object that they have.

use rustc_hash::{FxHashMap, FxHashSet};

use super::scalar::Record;
use super::xml::{SavedLayer, SavedObject};
use super::{Layer, Object, ObjectType};

/// `has_line_space` tells whether the export would give a new text that field.
pub fn object(exported: Option<&Object>, saved: &SavedObject, layer: u32, has_line_space: impl Fn() -> bool) -> Object {
    let mut object = exported.cloned().unwrap_or_else(|| Object {
        events: [saved.id.into(); 4],
        line_space: has_line_space().then_some(0.0),
        ..Object::default()
    });
    for (field, value) in &saved.fields.0 {
        if speaks_for(field, &object, exported.map(|exported| exported.kind)) {
            let _ = object.set(field, value);
        }
    }
    if object.kind != ObjectType::Text {
        object.line_space = None;
    }
    Object { layer, index: saved.index, ..object }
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

/// `is_saved` tells whether the save of any layer has an object.
pub fn layer(exported: Layer, saved: Option<&SavedLayer>, is_saved: impl Fn(u32) -> bool) -> Layer {
    let order: Vec<u32> = saved.iter().flat_map(|saved| &saved.objects).map(|object| object.id).collect();
    let name = saved.and_then(|saved| saved.name.clone()).unwrap_or(exported.name);
    Layer { id: exported.id, name, objects: drawing_order(&exported.objects, &order, is_saved) }
}

pub fn drawing_order(exported: &[u32], saved: &[u32], is_saved: impl Fn(u32) -> bool) -> Vec<u32> {
    let here: FxHashSet<u32> = saved.iter().copied().collect();
    // An object that only the export has stays right above the one it was drawn after.
    let mut followers: FxHashMap<Option<u32>, Vec<u32>> = FxHashMap::default();
    let mut below = None;
    for &object in exported {
        if here.contains(&object) {
            below = Some(object);
        } else if !is_saved(object) {
            followers.entry(below).or_default().push(object);
        }
    }
    let mut objects = followers.remove(&None).unwrap_or_default();
    for &object in saved {
        objects.push(object);
        objects.extend(followers.remove(&Some(object)).unwrap_or_default());
    }
    objects
}
