//! What is gone from the source goes from the file too, unless somebody's work hangs on it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::describe::{self, Finding};
use super::diff::{Change, STRUCTURE};
use super::patch::Patch;
use super::tree::{COMPONENTS, INSTANCE_ROOTS, Key, Tree};
use super::{Context, Side, Sides};
use crate::cocos::Value;

pub struct Gone {
    pub from_file: FxHashSet<Key>,
    pub from_base: FxHashSet<Key>,
}

/// The file has had every other change applied.
pub fn decide(
    removals: &[Change],
    edits: &[Change],
    sides: Sides,
    file: &mut Patch,
    context: &Context,
    findings: &mut Vec<Finding>,
) -> Gone {
    let removed: FxHashSet<Key> = removals.iter().map(|removal| removal.key().clone()).collect();
    let doomed: FxHashSet<Key> = removed.iter().filter(|key| file.tree.has(key)).cloned().collect();
    let mut reasons: FxHashMap<Key, &'static str> = FxHashMap::default();
    if !doomed.is_empty() {
        let tree = &file.tree;
        reasons.extend(
            doomed
                .iter()
                .filter(|key| (context.is_addressed)(key))
                .map(|key| (key.clone(), "another asset refers to it")),
        );
        for survivor in tree.keys().filter(|key| !doomed.contains(*key)) {
            reasons.extend(referents(tree, survivor).into_iter().map(|key| (key, "a component refers to it")));
            reasons.extend(tree.owner(survivor).map(|owner| (owner.clone(), "something was added to it")));
        }
        let edited = edits.iter().filter(|edit| matches!(edit, Change::Set(..) | Change::Move(_)));
        reasons.extend(edited.map(|edit| (edit.key().clone(), "it was edited")));
    }

    // An edit to a part of an object is reported once, for the object.
    let subject_of = |key: &Key| {
        let gone_too = |above: &&Key| {
            doomed.contains(*above)
                && (*above == key
                    || !sides.base.is_container(above)
                    || file.tree.owner(key) == Some(above) && file.tree.is_component(key))
        };
        file.tree.lineage(key).take_while(gone_too).last().cloned()
    };
    let mut verdicts: FxHashMap<Key, Option<Side>> = FxHashMap::default();
    for key in sides.base.keys().filter(|key| doomed.contains(*key)) {
        if let Some((reason, subject)) = reasons.get(key).and_then(|reason| Some((reason, subject_of(key)?))) {
            verdicts.entry(subject.clone()).or_insert_with(|| {
                let mut finding = describe::kept(&subject, reason, sides);
                finding.side = (context.choose)(&finding);
                findings.push(finding);
                findings[findings.len() - 1].side
            });
        }
    }

    let kept_for = |wanted: &[Option<Side>]| {
        let subjects = verdicts.iter().filter(|(_, side)| wanted.contains(side)).map(|(key, _)| key.clone());
        with_dependencies(subjects.collect(), &doomed, &file.tree, sides.base)
    };
    let from_base = &removed - &kept_for(&[None]);
    let mut from_file = &doomed - &kept_for(&[None, Some(Side::Editor)]);
    take_along(&mut from_file, file, sides.ours);
    Gone { from_file, from_base }
}

/// Less the containers that a held-back move leaves something in.
pub fn unneeded(removed: &FxHashSet<Key>, base: &Tree) -> FxHashSet<Key> {
    let owners = base.keys().filter(|key| !removed.contains(*key)).filter_map(|key| base.owner(key));
    removed - &with_dependencies(owners.cloned().collect(), removed, base, base)
}

/// The nodes and components that one links to, other than through the tree.
pub fn referents(tree: &Tree, key: &str) -> Vec<Key> {
    let is_reference = |name: &str| !STRUCTURE.contains(&name) && name != INSTANCE_ROOTS;
    let mut pending: Vec<&Value> = vec![tree.element(key)];
    let (mut found, mut met) = (Vec::new(), FxHashSet::default());
    while let Some(value) = pending.pop() {
        match value {
            _ if let Some(key) = tree.key_of(value) => found.push(key.clone()),
            Value::Link(index) => pending.extend(met.insert(index).then(|| tree.document.at(*index))),
            Value::List(items) => pending.extend(items),
            _ => pending.extend(value.fields().iter().filter(|(name, _)| is_reference(name)).map(|(_, field)| field)),
        }
    }
    found
}

/// What stays needs its parents, its parts and what it links to. A container does not need its objects.
fn with_dependencies(mut pending: Vec<Key>, doomed: &FxHashSet<Key>, file: &Tree, base: &Tree) -> FxHashSet<Key> {
    let mut kept = FxHashSet::default();
    while let Some(key) = pending.pop() {
        if doomed.contains(&key) && kept.insert(key.clone()) {
            pending.extend(file.owner(&key).cloned().into_iter().chain(referents(file, &key)));
            match base.is_container(&key) {
                true => pending.extend(file.members(&key, COMPONENTS).cloned()),
                false => pending.extend(file.owned(&key).cloned()),
            }
        }
    }
    kept
}

/// Where the user settles for the source, what they added goes too. What the source still has moves up.
fn take_along(gone: &mut FxHashSet<Key>, file: &mut Patch, ours: &Tree) {
    let mut pending: Vec<Key> = file.tree.keys().filter(|key| gone.contains(*key)).cloned().collect();
    while let Some(key) = pending.pop() {
        for owned in file.tree.owned(&key).filter(|owned| !gone.contains(*owned)).cloned().collect::<Vec<_>>() {
            let refuge = file.tree.lineage(&key).find(|above| !gone.contains(*above)).cloned();
            match refuge.filter(|_| ours.has(&owned) && !ours.is_component(&owned)) {
                Some(parent) => file.hoist(&owned, &parent),
                None => {
                    gone.insert(owned.clone());
                    pending.push(owned);
                }
            }
        }
    }
}
