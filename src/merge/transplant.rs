//! Takes an edited object from the prefab that it left to the one that it is in now.

use rustc_hash::{FxHashMap, FxHashSet};

use super::diff;
use super::patch::Patch;
use super::removal::referents;
use super::tree::{CHILDREN, INSTANCE_ROOTS, Key, Tree};
use crate::cocos::{Document, Value};

/// A prefab's file with its base.
pub struct Pair {
    pub base: Document,
    pub file: Document,
}

/// The new prefab with the old one's version of the node under its root, in the file and in the
/// base. The next merge then finds the same edits there, and puts the node in its place.
/// `None` where it has no edits, or is tied to other nodes of the old prefab.
pub fn transplant(key: &str, old: &Pair, new: &Pair, is_addressed: impl Fn(&str) -> bool) -> Option<Pair> {
    let [old_base, old_file, new_base, new_file] = [&old.base, &old.file, &new.base, &new.file].map(Tree::of);
    let [in_base, in_file] = [&old_base, &old_file].map(|tree| subtree(tree, key));
    let is_edited = diff::edits(&old_base, &old_file)
        .iter()
        .any(|edit| in_base.contains(edit.key()) || in_file.contains(edit.key()));
    // Each of its parts is still its own or deleted, and it holds no other object.
    let is_whole = old_file
        .keys()
        .filter(|inner| old_base.has(inner))
        .all(|inner| in_base.contains(inner) == in_file.contains(inner));
    let travels = is_edited
        && is_whole
        && old_file.owner(key).is_none_or(|parent| Some(parent) == old_base.owner(key))
        && is_self_contained(&old_file, &in_file)
        && !in_file.iter().any(|inner| is_addressed(inner));
    travels
        .then(|| Some(Pair { base: grafted(key, &old_base, &new_base)?, file: grafted(key, &old_file, &new_file)? }))?
}

fn subtree<'t>(tree: &'t Tree, top: &str) -> FxHashSet<&'t Key> {
    let mut found = FxHashSet::default();
    for key in tree.keys() {
        if **key == *top || tree.owner(key).is_some_and(|owner| found.contains(owner)) {
            found.insert(key);
        }
    }
    found
}

/// Links to the root and to the asset are bookkeeping that every node has.
fn is_self_contained(tree: &Tree, inside: &FxHashSet<&Key>) -> bool {
    tree.keys().all(|key| {
        let crosses = |target: &Key| tree.owner(target).is_some() && inside.contains(target) != inside.contains(key);
        !referents(tree, key).iter().any(crosses)
    })
}

/// What `from` lacks, the result lacks too.
fn grafted(key: &str, from: &Tree, onto: &Tree) -> Option<Document> {
    let index = |tree: &Tree, key: &str| Some(tree.entry(key)?.index);
    let mut without = Patch::new(onto.clone(), onto, onto);
    without.remove(&subtree(onto, key).into_iter().cloned().collect());
    let (mut document, root) = (without.tree.document.into_owned(), index(onto, "root")?);
    let Some(node) = index(from, key) else { return Some(document) };

    let slot = document.elements.len();
    let children = [document.at(root).get(CHILDREN)?.items().to_vec(), vec![document.push(Value::Null)]].concat();
    document.elements[root].set(CHILDREN, Value::List(children));
    let mut indices = FxHashMap::from_iter([(0, 0), (index(from, "root")?, root), (node, slot)]);
    let mut copy = from.document.at(node).clone();
    copy.set("_parent", Value::Link(index(from, "root")?));
    let mut pending = vec![(copy, slot)];
    while let Some((mut element, slot)) = pending.pop() {
        element.relink(&mut |original| {
            Value::Link(*indices.entry(original).or_insert_with(|| {
                pending.push((from.document.at(original).clone(), document.elements.len()));
                document.elements.push(Value::Null);
                document.elements.len() - 1
            }))
        });
        document.elements[slot] = element;
    }

    // The engine expands only the nested instances that the root lists.
    let listed = |tree: &Tree| tree.document.dig(index(tree, "root")?, &["_prefab", INSTANCE_ROOTS]).cloned();
    let (theirs, ours) = (listed(from).unwrap_or_default(), listed(onto).unwrap_or_default());
    let carried: Vec<_> =
        theirs.items().iter().filter_map(|stub| indices.get(&stub.link()?).copied().map(Value::Link)).collect();
    if !carried.is_empty() {
        let info = document.at(root).get("_prefab")?.link()?;
        document.elements[info].set(INSTANCE_ROOTS, Value::List([ours.items(), &carried].concat()));
    }
    Some(document)
}
