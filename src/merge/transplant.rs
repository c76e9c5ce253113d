//! Takes edited nodes from the prefab that they left to the one that they are in now.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::patch::{copy_linked, unlink};
use super::recognise::descendant;
use super::removal::referents;
use super::tree::{CHILDREN, INSTANCE_ROOTS, Ident, IdentTree, Roster};
use super::{Conventions, MergePolicy, diff, nested};
use crate::cocos::{Document, Value};

/// A file with the base that it descends from.
pub struct FileAndBase {
    pub file: Document,
    pub base: Document,
}

/// Puts the old prefab's version of these nodes under the new one's root, in the file and in the base.
/// The next merge then finds the same edits there, and puts each node in its place.
/// Tells for each whether it went: not one without edits, nor one that is tied to other nodes of the old prefab.
pub fn transplant(
    ids: &[String],
    old: &FileAndBase,
    new: &mut FileAndBase,
    conventions: &Conventions,
    policy: &dyn MergePolicy,
) -> Vec<bool> {
    let roster = Roster::new();
    let tops: Vec<Ident> = ids.iter().map(|id| roster.ident(id)).collect();
    let base = IdentTree::of(&old.base, &roster);
    let (file, unfolded) = nested::unfold(Cow::Borrowed(&old.file), &base, conventions, policy);
    let [in_base, in_file] = [&base, &file].map(|tree| subtrees(tree, &tops));

    let mut going: FxHashSet<Ident> = FxHashSet::default();
    for edit in diff::edits(&base, &file) {
        going.extend(in_base.get(&edit.ident()).or(in_file.get(&edit.ident())));
    }
    for ident in file.idents() {
        let top = in_file.get(&ident).copied();
        let mut tie = |other: Option<Ident>| {
            if other != top {
                for end in [top, other].into_iter().flatten() {
                    going.remove(&end);
                }
            }
        };
        // Each part has to be still its own or deleted, and it may hold no other node of the base.
        if base.has(ident) {
            tie(in_base.get(&ident).copied());
        }
        // Links to the root and to the asset are bookkeeping that every node has.
        for target in referents(&file, ident).into_iter().filter(|&target| file.owner(target).is_some()) {
            tie(in_file.get(&target).copied());
        }
        let is_dragged = top == Some(ident) && file.owner(ident) != base.owner(ident);
        let is_fixed = top == Some(ident) && unfolded.iter().any(|instance| instance.fixes(file.index(ident)));
        if top.is_some() && (is_dragged || is_fixed || policy.is_addressed(&roster.id(ident))) {
            tie(None);
        }
    }

    if !going.is_empty() {
        for (node, _) in policy.nodes_on_paths(&file.document) {
            if let Some(top) = file.ident_at(node).filter(|node| in_file.get(node) == Some(node)) {
                going.remove(&top);
            }
        }
    }

    let goes: Vec<bool> = tops.iter().map(|top| going.contains(top)).collect();
    let going: Vec<Ident> = tops.into_iter().filter(|top| going.contains(top)).collect();
    if !going.is_empty() {
        let new_base = IdentTree::of(&new.base, &roster);
        let new_file = descendant(Cow::Borrowed(&new.file), &new_base, conventions);
        // An unfolded instance has the index of its stub, which is what goes.
        *new = FileAndBase {
            file: grafted(&going, &file, &old.file, &new_file),
            base: grafted(&going, &base, &old.base, &new_base),
        };
    }
    goes
}

/// For all in or under one of the tops, which one.
fn subtrees(tree: &IdentTree, tops: &[Ident]) -> FxHashMap<Ident, Ident> {
    let mut found: FxHashMap<Ident, Ident> = tops.iter().filter(|&&top| tree.has(top)).map(|&top| (top, top)).collect();
    for ident in tree.idents() {
        if let Some(&top) = tree.owner(ident).and_then(|owner| found.get(&owner)) {
            found.entry(ident).or_insert(top);
        }
    }
    found
}

/// What `from` lacks, the result lacks too.
fn grafted(tops: &[Ident], from: &IdentTree, saved: &Document, onto: &IdentTree) -> Document {
    let mut document = onto.document.clone().into_owned();
    unlink(&mut document, &subtrees(onto, tops).keys().map(|&ident| onto.index(ident)).collect());
    let (old_root, root) = (from.index(Ident::ROOT), onto.index(Ident::ROOT));
    let mut indices = FxHashMap::from_iter([(0, 0), (old_root, root)]);
    let mut links = Vec::new();
    for &top in tops.iter().filter(|&&top| from.has(top)) {
        let slot = document.reserve();
        indices.insert(from.index(top), slot);
        let mut node = saved.unpack(from.index(top));
        node.set("_parent", Value::Link(old_root));
        copy_linked(saved, node, slot, &mut document, &mut indices);
        links.push(Value::Link(slot));
    }
    document.edit(root, |root| root.append(CHILDREN, links));

    let listed = saved.prefab_info(old_root).into_iter().flat_map(|info| saved.members(info, INSTANCE_ROOTS));
    let carried: Vec<Value> = listed.filter_map(|stub| indices.get(&stub).copied().map(Value::Link)).collect();
    if let Some(info) = document.prefab_info(root)
        && !carried.is_empty()
    {
        document.edit(info, |info| info.append(INSTANCE_ROOTS, carried));
    }
    document
}
