//! Follows the paths by which a clip names the nodes that it animates.

use std::collections::BTreeMap;

use crate::catalog::Catalog;
use crate::cocos::{self, Document};

/// In words, each path of a clip that leads nowhere from any of the nodes that play it.
pub fn broken_paths(document: &Document, catalog: &Catalog) -> Vec<String> {
    let mut players: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    // A script that holds a clip may play it on any node.
    for component in (0..document.len()).filter(|&element| document.class(element) == "cc.Animation") {
        let Some(node) = document.link_at(component, "node") else { continue };
        document.unpack(component).visit(&mut |value| {
            if let Some(uuid) = value.text_at("__uuid__") {
                players.entry(uuid.to_owned()).or_default().push(node);
            }
        });
    }
    let mut broken = Vec::new();
    for (uuid, nodes) in players {
        let Some(clip) = catalog.find(&uuid) else { continue };
        for path in cocos::animated_paths(&catalog.project.read_through_links(&clip.path).unwrap_or_default()) {
            let steps: Vec<&str> = path.split('/').filter(|step| !step.is_empty()).collect();
            if !steps.is_empty() && nodes.iter().all(|&node| follow(document, node, &steps).is_empty()) {
                let player = document.title(nodes[0]);
                broken.push(format!(
                    "\"{player}\" plays {}, which animates \"{path}\", and no node has that path. Mend the clip, or the node's name or place",
                    clip.path
                ));
            }
        }
    }
    broken
}

/// As the engine does, by the first child of each name. It stops at an instance, and is empty if it leads nowhere.
pub fn follow(document: &Document, start: usize, steps: &[&str]) -> Vec<usize> {
    let (mut nodes, mut node) = (Vec::new(), start);
    for step in steps {
        if document.is_stub(node) {
            break;
        }
        match document.members(node, "_children").find(|&child| document.node_name(child) == Some(step)) {
            Some(child) => node = child,
            None => return Vec::new(),
        }
        nodes.push(node);
    }
    nodes
}
