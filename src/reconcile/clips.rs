//! Finds the nodes that hand-made clips animate. A clip names each by its path from the node that plays it.

use rustc_hash::FxHashMap;

use super::surroundings::Surroundings;
use crate::catalog;
use crate::cocos::{self, Document};
use crate::disk::ProjectDir;
use crate::inspect::follow;

pub struct ClipWithPaths {
    file: String,
    uuid: String,
    node_paths: Vec<String>,
}

/// Ours animate only the node that plays them, and so are never among these.
pub fn read_all(project: &ProjectDir, files: &[String]) -> Vec<ClipWithPaths> {
    let read = |file: &String| {
        let node_paths = cocos::animated_paths(&project.read_through_links(file)?);
        if node_paths.is_empty() {
            return None;
        }
        Some(ClipWithPaths {
            file: file.clone(),
            uuid: catalog::uuid_of(project, file).unwrap_or_default(),
            node_paths,
        })
    };
    files.iter().filter(|file| file.ends_with(".anim")).filter_map(read).collect()
}

/// Every node on a path that leads somewhere, with the clip's file.
pub fn animated_nodes(document: &Document, surroundings: &Surroundings) -> Vec<(usize, String)> {
    let clips = surroundings.planner.index.clips();
    let Some(root) = document.root().filter(|_| !clips.is_empty()) else { return Vec::new() };
    let own_uuid = surroundings.planner.output.ids.uuid(surroundings.asset);
    let players = players(document);
    let mut nodes = Vec::new();
    for clip in clips {
        let mut starts = players.get(&clip.uuid).cloned().unwrap_or_default();
        let users: Vec<_> = surroundings.others().filter(|other| other.references.uuids.contains(&clip.uuid)).collect();
        let is_played_from_outside = users.iter().any(|user| user.references.uuids.contains(&own_uuid));
        // One that nothing refers to is loaded by a script, most likely for the root.
        if is_played_from_outside || starts.is_empty() && users.is_empty() {
            starts.push(root);
        }
        for path in &clip.node_paths {
            let steps: Vec<&str> = path.split('/').filter(|step| !step.is_empty()).collect();
            let mut found: Vec<usize> = starts.iter().flat_map(|&start| follow(document, start, &steps)).collect();
            for (place, instance) in steps.iter().enumerate() {
                // Somebody may have renamed the instance, but hardly to the name of another layer.
                let may_be_this = is_played_from_outside && !instance.starts_with("Layer");
                if may_be_this || document.node_name(root) == Some(instance) {
                    found.extend(follow(document, root, &steps[place + 1..]));
                }
            }
            nodes.extend(found.into_iter().map(|node| (node, clip.file.clone())));
        }
    }
    nodes
}

/// By a clip's uuid, the nodes whose components may play it.
fn players(document: &Document) -> FxHashMap<String, Vec<usize>> {
    let mut players: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for component in 0..document.len() {
        let class = document.class(component);
        if class.starts_with("cc.") && !class.contains("Animation") {
            continue;
        }
        let Some(node) = document.link_at(component, "node") else { continue };
        document.unpack(component).visit(&mut |value| {
            if let Some(uuid) = value.text_at("__uuid__") {
                players.entry(uuid.to_owned()).or_default().push(node);
            }
        });
    }
    players
}
