//! One layer's share of the page, and the files that it was made from.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::data::{ComponentCard, DrawnLayer, EditCard, LayerCard, LayerDetails, NodeCard};
use super::draw::{self, Inactive};
use super::outputs::read_prefab;
use super::{ReportFile, legacy};
use crate::catalog::Catalog;
use crate::cocos::Ids;
use crate::convert::layer::View;
use crate::convert::scene;
use crate::disk::{ProjectDir, Stamp};
use crate::hash::Fingerprint;
use crate::inspect::{self, AssetNames};
use crate::schedule::object_key;

const PARTS: [&str; 5] = [scene::BACKGROUND, scene::TEXT_LABEL, scene::PLACEHOLDER_LABEL, scene::DIGITS, scene::BAR];

pub struct LayerPage {
    pub card: Arc<LayerCard>,
    pub files: Vec<(String, ReportFile)>,
    /// Of the layer's sources.
    key: Fingerprint,
    /// `None` where something was missing, which may turn up anywhere.
    stamps: Option<BTreeMap<String, Stamp>>,
}

impl LayerPage {
    /// Where the prefab cannot be read, the picture and the edits of the `former` page stay.
    pub fn new(
        view: &View,
        key: Fingerprint,
        edits: Vec<EditCard>,
        ids: &Ids,
        catalog: &Catalog,
        former: Option<&LayerPage>,
    ) -> LayerPage {
        let mut card = LayerCard {
            id: view.layer.id,
            name: view.layer.name.clone(),
            drawn: None,
            fault: None,
            objects: view.placed.iter().map(legacy::summary).collect(),
            edits,
        };
        let (file, document) = match read_prefab(catalog, ids, card.id) {
            Ok(read) => read,
            Err(fault) => {
                card.fault = Some(fault.to_string());
                let mut files = Vec::new();
                if let Some(former) = former {
                    card.drawn.clone_from(&former.card.drawn);
                    card.edits.clone_from(&former.card.edits);
                    files.clone_from(&former.files);
                }
                return LayerPage { card: card.into(), files, key, stamps: None };
            }
        };
        let drawing = draw::draw(&document, view.screen, Inactive::Marked, catalog);
        let image = |texture: &draw::Texture| ReportFile::image(&catalog.project.root, &texture.path, texture.hash);
        let picture = ReportFile::script("pictures", &drawing.to_svg(|texture| image(texture).0));
        let nodes = inspect::nodes(&document, &AssetNames(Some(catalog)));
        let details = ReportFile::script("layers", &details(nodes, &drawing, view, ids));

        card.drawn =
            Some(DrawnLayer { prefab: file.path.clone(), picture: picture.0.clone(), details: details.0.clone() });
        let files = drawing.inputs.textures.iter().map(image).chain([picture, details]).collect();
        let draw::DrawingInputs { mut stamps, missing, .. } = drawing.inputs;
        stamps.insert(file.path, file.stamp);
        LayerPage { card: card.into(), files, key, stamps: missing.is_empty().then_some(stamps) }
    }

    pub fn is_current(&self, key: Fingerprint, project: &ProjectDir) -> bool {
        let Some(stamps) = &self.stamps else { return false };
        self.key == key && stamps.iter().all(|(path, stamp)| project.stamp(path) == *stamp)
    }
}

fn details(nodes: Vec<inspect::ListedNode>, drawing: &draw::Drawing, view: &View, ids: &Ids) -> LayerDetails {
    let objects = || view.placed.iter().map(|placed| &placed.object);
    let by_file_id: FxHashMap<_, _> = objects().map(|object| (object_key(ids, object.id), object.id)).collect();
    let object_at: FxHashMap<_, _> =
        nodes.iter().filter_map(|node| Some((node.id, *by_file_id.get(node.file_id.as_ref()?)?))).collect();
    let mut cards = Vec::with_capacity(nodes.len());
    for node in nodes {
        let components = node.components.into_iter();
        cards.push(NodeCard {
            object: object_at.get(&node.id).copied(),
            is_part: PARTS.contains(&&*node.name) && node.parent.is_some_and(|parent| object_at.contains_key(&parent)),
            corners: drawing.corners.get(&node.id).copied(),
            id: node.id,
            parent: node.parent,
            depth: node.depth,
            name: node.name,
            active: node.active,
            file_id: node.file_id,
            instance_of: node.instance_of,
            fields: node.content.fields,
            components: components.map(|own| ComponentCard { name: own.name, fields: own.content.fields }).collect(),
        });
    }
    LayerDetails { nodes: cards, legacy: objects().map(|object| (object.id, legacy::fields(object))).collect() }
}
