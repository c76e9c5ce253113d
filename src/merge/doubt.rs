//! Makes up a base for a file that descends from some other version than the base at hand.
//!
//! Any difference between the two may be an edit, or a change that the file never received. The made-up
//! base takes the file's side and lists those places as in doubt, so that a change to one is a conflict.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::describe::{self, Edit};
use super::diff::{self, Delta};
use super::patch::Patch;
use super::tree::{Ident, IdentTree, Roster};
use super::{Conventions, MergePolicy, nested};
use crate::cocos::{Document, Value};

/// Stored with users' projects, so it never changes.
pub const IN_DOUBT: &str = "__inDoubt__";

pub struct GuessedBase {
    pub document: Document,
    in_doubt: Vec<Value>,
}

impl GuessedBase {
    /// For a guess that cannot be confirmed.
    pub fn with_doubts(mut self) -> Document {
        self.document.edit(0, |asset| asset.append(IN_DOUBT, self.in_doubt));
        self.document
    }
}

/// `may_be_generated` tells the elements of `local` that another version may have had from those that people added.
pub fn guess_base(
    base: &Document,
    local: &Document,
    conventions: &Conventions,
    policy: &dyn MergePolicy,
    may_be_generated: &dyn Fn(&Document, usize) -> bool,
) -> GuessedBase {
    let roster = Roster::new();
    let base = IdentTree::of(base, &roster);
    let (local, _) = nested::unfold(Cow::Borrowed(local), &base, conventions, policy);
    let mut added = FxHashSet::default();
    let mut doubtful = diff::edits(&base, &local);
    doubtful.retain(|edit| {
        let ident = edit.ident();
        let has_known_owner = local.owner(ident).is_some_and(|owner| base.has(owner) || added.contains(&owner));
        match edit {
            Delta::Add(_) => {
                has_known_owner && may_be_generated(&local.document, local.index(ident)) && added.insert(ident)
            }
            Delta::Move(_) => has_known_owner,
            // Events, overrides and nested prefabs are people's work.
            Delta::Set(_, path) => {
                let items = local.value(ident, path).map_or(&[][..], Value::items);
                !path[0].is("_prefab") && !items.iter().any(|item| item.link().is_some())
            }
            _ => true,
        }
    });
    let removed = doubtful.iter().filter(|edit| matches!(edit, Delta::Remove(_))).map(Delta::ident).collect();
    let mut guess = Patch::new(base.clone(), &local);
    guess.apply(&doubtful, &FxHashSet::default());
    guess.remove(&removed);
    GuessedBase {
        document: guess.finish(),
        in_doubt: doubtful.iter().map(|edit| roster.id(edit.ident()).into()).collect(),
    }
}

/// Those that a base lists, among the idents of these trees.
pub fn listed(base: &IdentTree, incoming: &IdentTree) -> FxHashSet<Ident> {
    let ids = base.element(Ident::ASSET).get(IN_DOUBT).map_or(&[][..], Value::items);
    let ids: FxHashSet<&str> = ids.iter().filter_map(Value::text).collect();
    if ids.is_empty() {
        return FxHashSet::default();
    }
    base.idents().chain(incoming.idents()).filter(|&ident| ids.contains(&*base.roster.id(ident))).collect()
}

/// The nodes of a guessed base that hold what may be an edit, and so show none against it.
pub fn doubts(base: &Document, number_of: &dyn Fn(&[String]) -> Option<u32>) -> Vec<Edit> {
    if base.at(0).get(IN_DOUBT).is_none_or(|ids| ids.items().is_empty()) {
        return Vec::new();
    }
    let roster = Roster::new();
    let base = IdentTree::of(base, &roster);
    let mut nodes: FxHashSet<Ident> = listed(&base, &base).into_iter().map(|ident| base.node_of(ident)).collect();
    // What the file lacks, the guess lacks too.
    if nodes.is_empty() {
        nodes.insert(Ident::ROOT);
    }
    let doubt = |node| Edit {
        node: base.name(node).into(),
        what: "in doubt: an edit, or left from another version; see `resolve`".into(),
        object: number_of(&describe::lineage(node, &base)),
    };
    base.idents().filter(|ident| nodes.contains(ident)).map(doubt).collect()
}
