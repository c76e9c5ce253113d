//! Three versions of any Creator prefab or scene into one. `docs/merging.md` explains it and defines its words.
//! Knows nothing of gameabc or the disk.
//!
//! Each delta from the base to the incoming version is applied to the local one, unless an edit stands in its
//! way. A delta that is held back is left out of the next base too, so it comes up again until it is settled.

mod align;
mod describe;
mod diff;
mod doubt;
mod judge;
mod lists;
mod nested;
mod order;
mod patch;
mod place;
mod recognise;
mod removal;
mod table;
mod transplant;
mod tree;
mod trio;

use std::borrow::Cow;
use std::cell::OnceCell;

pub use describe::{Edit, Finding, UNKNOWN, differences, edits};
use diff::Delta;
pub use doubt::{doubts, guess_base};
use patch::Patch;
use rustc_hash::FxHashSet;
pub use table::ParallelLists;
pub use transplant::{FileAndBase, transplant};
use tree::{CHILDREN, COMPONENTS, Ident, IdentTree, Roster};
use trio::Trio;

use crate::cocos::{Document, Value};

/// Whose version settles a conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The one that comes in: the gameabc project's, or in a git merge the other branch's.
    Source,
    /// The one in the file, as Cocos Creator saved it.
    Editor,
}

/// Who made the incoming version.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    /// A program, which counts every position from the root and links nothing across its nodes.
    Generator,
    /// Somebody in the editor, whose changes weigh as much as the local ones.
    Person,
}

/// What a generator's documents mean beyond their structure. The functions are given a node's element.
pub struct Conventions {
    /// For a container, which only groups its children, the family whose numbered containers it is one of.
    pub family: fn(&Document, usize) -> Option<&str>,
    /// A number that tells what a node stands for, even under another id.
    pub serial: fn(&Document, usize) -> Option<u32>,
    pub tables: &'static [ParallelLists],
}

/// What a merge asks its caller. Most is asked only when something is about to go or to move.
pub trait MergePolicy {
    /// Settles a finding, or leaves it open.
    fn choose(&self, _: &Finding) -> Option<Side> {
        None
    }

    /// Whether another asset addresses this fileId.
    fn is_addressed(&self, _file_id: &str) -> bool {
        false
    }

    /// The nodes that something finds by their names and parents, each with the name of that something.
    fn nodes_on_paths(&self, _: &Document) -> Vec<(usize, String)> {
        Vec::new()
    }

    fn prefab(&self, _uuid: &str) -> Option<Document> {
        None
    }

    fn script_name(&self, _class: &str) -> Option<String> {
        None
    }
}

/// It settles nothing, and knows of no other asset.
impl MergePolicy for () {}

pub struct MergeInput<'a> {
    /// `None` where both sides made the file anew.
    pub base: Option<Document>,
    pub incoming: &'a Document,
    pub local: Document,
    pub author: Author,
}

pub struct Merged {
    pub file: Document,
    /// Whether the file differs from the local version.
    pub is_changed: bool,
    /// `None` where the incoming version is the next base.
    pub base: Option<Document>,
    /// Open or settled.
    pub findings: Vec<Finding>,
}

pub fn merge(input: MergeInput, conventions: &Conventions, policy: &dyn MergePolicy) -> Merged {
    let (roster, author, has_base) = (&Roster::new(), input.author, input.base.is_some());
    let base = IdentTree::owning(input.base.unwrap_or_else(|| emptied(&input.local)), roster);
    let (mut local, unfolded) = nested::unfold(Cow::Owned(input.local), &base, conventions, policy);
    let descendant = |document| recognise::descendant(document, &base, conventions);
    let mut is_changed = false;
    if author == Author::Person
        && let Some(aligned) = align::aligned(&local, &base, &base, conventions, author)
    {
        (local, is_changed) = (descendant(Cow::Owned(aligned)), true);
    }
    let mut incoming = descendant(Cow::Borrowed(input.incoming));
    if let Some(aligned) = align::aligned(&incoming, &base, &local, conventions, author) {
        incoming = descendant(Cow::Owned(aligned));
    }
    let base = with_twins(base, has_base, &incoming, &local);

    let in_doubt = doubt::listed(&base, &incoming);
    let (path_users, unfolded) = (&OnceCell::new(), &unfolded[..]);
    let (base, incoming, local) = (&base, &incoming, &local);
    let trio = Trio { base, incoming, local, author, conventions, policy, in_doubt: &in_doubt, unfolded, path_users };
    let mut merged = merge_trees(trio);
    merged.is_changed |= is_changed;
    for instance in unfolded {
        instance.fold(&local.document, &mut merged.file);
    }
    merged
}

fn merge_trees(trio: Trio) -> Merged {
    let Trio { base, incoming, local, author, .. } = trio;
    let (mut deltas, mut removed) = (Vec::new(), FxHashSet::default());
    for delta in diff::deltas(base, incoming) {
        match delta {
            Delta::Remove(ident) => _ = removed.insert(ident),
            // What a base notes for itself, no generator has.
            Delta::Set(_, path)
                if author == Author::Generator && (path[0].is(place::PLACED_AT) || path[0].is(doubt::IN_DOUBT)) => {}
            delta => deltas.push(delta),
        }
    }
    let edits = diff::edits(base, local);
    let mut displaced = FxHashSet::default();
    for edit in &edits {
        if let Delta::Reorder(owner, list, new) = edit {
            displaced.extend(order::displaced(base.members(*owner, list), new.iter().copied()));
        }
    }

    let apparent = if author == Author::Generator { place::apparent(base, local) } else { Default::default() };
    let judge::Verdicts { for_file, for_base, mut findings } = judge::verdicts(&deltas, &apparent, trio);
    let (mut file, mut notes) = (Patch::new(local.clone(), incoming), Vec::new());
    match author {
        Author::Generator => notes = place::apply(&mut file, &for_file, &displaced, &apparent, base),
        Author::Person => file.apply(&for_file, &displaced),
    }
    let gone = removal::decide(&removed, &edits, trio, &mut file, &mut findings);
    file.remove(&gone.from_file);

    let open = || findings.iter().filter(|finding| finding.side.is_none());
    let mut next_base = None;
    if open().next().is_some() {
        let next = next_base.insert(Patch::new(base.clone(), incoming));
        next.apply(&for_base, &FxHashSet::default());
        next.remove(&removal::unneeded(&gone.from_base, &next.tree, trio));
        if !open().any(|finding| finding.is_from_doubt) {
            next.edit(Ident::ASSET, |asset| asset.unset(doubt::IN_DOUBT));
        }
    } else if matches!(incoming.document, Cow::Owned(_)) || notes.iter().any(|(_, note)| *note != Value::Null) {
        next_base = Some(Patch::new(incoming.clone(), incoming));
    }
    if let Some(next) = &mut next_base {
        place::note(next, notes);
    }
    Merged { is_changed: file.changed, file: file.finish(), base: next_base.map(Patch::finish), findings }
}

/// A document's root with nothing under it.
fn emptied(document: &Document) -> Document {
    let mut empty = document.clone();
    let Some(root) = document.root() else { return empty };
    let members = document.members(root, CHILDREN).chain(document.members(root, COMPONENTS));
    patch::unlink(&mut empty, &members.collect());
    if let Some(info) = empty.prefab_info(root) {
        empty.edit(info, |info| info.unset(tree::INSTANCE_ROOTS));
    }
    empty
}

/// Gives a base to what both sides have and the base lacks, such as a node that was kept and then came back.
/// Where they differ there is no telling who changed it, so it is a conflict.
fn with_twins<'a>(mut base: IdentTree<'a>, has_base: bool, incoming: &IdentTree, local: &IdentTree) -> IdentTree<'a> {
    // A scene gets this element with its first instance, which both sides may add.
    let root = base.index(Ident::ROOT);
    let has_info = |tree: &IdentTree| tree.document.prefab_info(tree.index(Ident::ROOT)).is_some();
    if !has_info(&base) && has_info(incoming) && has_info(local) {
        let info = base.document.to_mut().push(object! { "__type__": "cc.PrefabInfo" });
        base.document.to_mut().edit(root, |root| root.set("_prefab", info));
    }
    let added: Vec<Delta> =
        local.idents().filter(|&ident| incoming.has(ident) && !base.has(ident)).map(Delta::Add).collect();
    if added.is_empty() && has_base {
        return base;
    }
    let mut grafted = Patch::new(base.clone(), local);
    grafted.apply(&added, &FxHashSet::default());
    for delta in diff::deltas(&grafted.tree, incoming) {
        if let Delta::Set(ident, path) = delta
            && (!has_base || !base.has(ident))
        {
            let is_list = matches!(local.value(ident, &path), Some(Value::List(items)) if items.iter().all(|item| item.link().is_some()));
            if local.value(ident, &path).is_some() {
                grafted.put(ident, &path, Some(if is_list { Value::NONE } else { UNKNOWN.into() }));
            }
        }
    }
    IdentTree::owning(grafted.finish(), base.roster)
}
