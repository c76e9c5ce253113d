//! Gives our nodes and components the fileIds that they already have in the file, where those differ.
//!
//! A group's container is numbered by its run, so a run that comes or goes renumbers the rest, and
//! edits to a container would pass to other objects. And a built-in component that the user added
//! before the source did is the same one, not a second.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{CHILDREN, COMPONENTS, Key, Tree};
use crate::cocos::Document;

/// `None` where they all agree.
pub fn aligned(ours: &Tree, base: &Tree, theirs: &Tree) -> Option<Document> {
    let mut renamed: FxHashMap<&Key, Key> = matched_containers(ours, base);
    let taken: FxHashSet<Key> = renamed.values().cloned().collect();
    // A container that an open conflict leaves empty finds its earlier spare id again.
    let ousted: Vec<_> = ours.keys().filter(|key| taken.contains(*key) && !renamed.contains_key(key)).collect();
    renamed.extend(
        ousted
            .into_iter()
            .map(|key| (key, spare(key, |spare| taken.contains(spare) || theirs.has(spare) && !base.has(spare)))),
    );

    for component in ours.keys().filter(|key| ours.is_component(key)) {
        let Some(own_node) = ours.owner(component) else { continue };
        let (node, class) = (renamed.get(own_node).unwrap_or(own_node).clone(), ours.element(component).class());
        let on_node =
            |tree: &Tree| tree.members(&node, COMPONENTS).find(|other| tree.element(other).class() == class).cloned();
        let twin = match base.owner(component) {
            Some(owner) if *owner == node => continue,
            _ => on_node(base)
                .or_else(|| on_node(theirs).filter(|twin| class.starts_with("cc.") && !twin.starts_with('#'))),
        };
        let is_another_nodes = base.has(component) || node != *own_node;
        renamed.extend(
            twin.or_else(|| is_another_nodes.then(|| spare(component, |spare| base.has(spare) || theirs.has(spare))))
                .map(|key| (component, key)),
        );
    }

    renamed.retain(|old, new| *old != new);
    (!renamed.is_empty()).then(|| {
        let mut document = ours.document.clone().into_owned();
        for (old, new) in renamed {
            let info = ["_prefab", "__prefab"].iter().find_map(|key| ours.element(old).get(key)?.link());
            info.into_iter().for_each(|info| document.elements[info].set("fileId", new.to_string()));
        }
        document
    })
}

fn spare(key: &Key, is_taken: impl Fn(&Key) -> bool) -> Key {
    (1..)
        .map(|number| Key::from(format!("{key}{number}")))
        .find(|spare| !is_taken(spare))
        .expect("numbers do not run out")
}

/// Each of ours goes with the base's container of its group that it shares most objects with.
fn matched_containers<'t>(ours: &'t Tree, base: &Tree) -> FxHashMap<&'t Key, Key> {
    let mut shared: FxHashMap<(&Key, &Key), usize> = FxHashMap::default();
    for container in ours.members("root", CHILDREN).filter(|key| ours.is_container(key)) {
        let of_same_group = |old: &&Key| {
            base.element(old).get("_name") == ours.element(container).get("_name") && base.is_container(old)
        };
        for old in ours.members(container, CHILDREN).filter_map(|object| base.owner(object)).filter(of_same_group) {
            *shared.entry((container, old)).or_default() += 1;
        }
    }
    let mut pairs: Vec<_> = shared.into_iter().collect();
    pairs.sort_by_key(|&((new, old), count)| (Reverse(count), new != old, new, old));
    let (mut matched, mut taken) = (FxHashMap::default(), FxHashSet::default());
    for ((new, old), _) in pairs {
        if !matched.contains_key(new) && taken.insert(old) {
            matched.insert(new, old.clone());
        }
    }
    matched
}
