//! One layer's share of the page, and the files that it was made from.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::draw::{self, Inactive};
use super::outputs::read_prefab;
use super::{Content, data, legacy};
use crate::catalog::Catalog;
use crate::cocos::Ids;
use crate::convert::layer::View;
use crate::convert::scene;
use crate::disk::{ProjectDir, Stamp};
use crate::hash::Hash;
use crate::inspect::{self, Names};
use crate::merge::Edit;
use crate::schedule::object_key;

const PARTS: [&str; 5] = [scene::BACKGROUND, scene::TEXT_LABEL, scene::PLACEHOLDER_LABEL, scene::DIGITS, scene::BAR];

pub struct LayerPage {
    pub card: Arc<data::Layer>,
    pub files: Vec<(String, Content)>,
    /// Of the layer's sources.
    key: Hash,
    /// `None` where something was missing, which may turn up anywhere.
    stamps: Option<BTreeMap<String, Stamp>>,
}

impl LayerPage {
    pub fn new(view: &View, key: Hash, edits: Vec<Edit>, ids: &Ids, catalog: &Catalog) -> LayerPage {
        let mut card = data::Layer {
            id: view.layer.id,
            name: view.layer.name.clone(),
            prefab: None,
            picture: None,
            details: None,
            fault: None,
            objects: view.placed.iter().map(legacy::summary).collect(),
            edits,
        };
        let (file, document) = match read_prefab(catalog, ids, card.id) {
            Ok(read) => read,
            Err(fault) => {
                card.fault = Some(fault.to_string());
                return LayerPage { card: card.into(), files: Vec::new(), key, stamps: None };
            }
        };
        let drawing = draw::draw(&document, view.screen, Inactive::Marked, catalog);
        let image = |texture: &draw::Texture| Content::image(&catalog.project.root, &texture.path, texture.hash);
        let picture = Content::script("pictures", &drawing.to_svg(|texture| image(texture).0));
        let nodes = inspect::nodes(&document, &Names(Some(catalog)));
        let details = Content::script("layers", &details(nodes, &drawing, view, ids));

        (card.picture, card.details) = (Some(picture.0.clone()), Some(details.0.clone()));
        card.prefab = Some(file.path.clone());
        let files = drawing.inputs.textures.iter().map(image).chain([picture, details]).collect();
        let draw::Inputs { mut stamps, missing, .. } = drawing.inputs;
        stamps.insert(file.path, file.stamp);
        LayerPage { card: card.into(), files, key, stamps: missing.is_empty().then_some(stamps) }
    }

    pub fn is_current(&self, key: Hash, project: &ProjectDir) -> bool {
        let stand = |stamps: &BTreeMap<String, Stamp>| stamps.iter().all(|(path, stamp)| project.stamp(path) == *stamp);
        self.key == key && self.stamps.as_ref().is_some_and(stand)
    }
}

fn details(nodes: Vec<inspect::Node>, drawing: &draw::Drawing, view: &View, ids: &Ids) -> data::Details {
    let objects = || view.placed.iter().map(|placed| &placed.object);
    let by_file_id: FxHashMap<_, _> = objects().map(|object| (object_key(ids, object.id), object.id)).collect();
    let object_at: FxHashMap<_, _> =
        nodes.iter().filter_map(|node| Some((node.id, *by_file_id.get(node.file_id.as_ref()?)?))).collect();
    let node = |node: inspect::Node| data::Node {
        object: object_at.get(&node.id).copied(),
        is_part: PARTS.contains(&&*node.name) && node.parent.is_some_and(|parent| object_at.contains_key(&parent)),
        corners: drawing.corners.get(&node.id).copied(),
        node,
    };
    let legacy = objects().map(|object| (object.id, legacy::fields(object))).collect();
    data::Details { nodes: nodes.into_iter().map(node).collect(), legacy }
}
