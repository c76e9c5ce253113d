//! Three-way merge of object graphs, for prefabs and scenes of any Creator version.
//!
//! The base is what we last generated, "ours" what we generate now, "theirs" the file on disk.
//! Each change from the base to ours is applied to theirs unless an edit stands in its way. A change
//! that is held back is left out of the next base too, so it comes up again until it is settled.

mod align;
mod decide;
mod describe;
mod diff;
mod order;
mod patch;
mod place;
mod removal;
mod transplant;
mod tree;

pub use describe::{Edit, Finding, FindingKind, edits};
pub use transplant::{Pair, transplant};

use crate::cocos::Document;
use diff::Change;
use patch::Patch;
use tree::Tree;

/// Whose version settles a conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The gameabc project's.
    Source,
    /// The one saved in Cocos Creator.
    Editor,
}

pub struct Context<'a> {
    /// Settles a finding, or leaves it open.
    pub choose: &'a dyn Fn(&Finding) -> Option<Side>,
    /// Whether another asset addresses this fileId.
    pub is_addressed: &'a dyn Fn(&str) -> bool,
}

pub struct Merged {
    /// `None` where the file needs no change.
    pub file: Option<Document>,
    /// `None` where ours is the next base.
    pub base: Option<Document>,
    /// Open or settled.
    pub findings: Vec<Finding>,
}

pub fn merge(base: Document, ours: &Document, theirs: Document, context: &Context) -> Merged {
    let (base, generated, theirs) = (Tree::owning(base), Tree::of(ours), Tree::owning(theirs));
    let aligned = align::aligned(&generated, &base, &theirs);
    let is_aligned = aligned.is_some();
    let ours = aligned.map_or(generated, Tree::owning);
    let base = with_twins(base, &ours, &theirs);
    let (removals, changes): (Vec<_>, Vec<_>) =
        diff::changes(&base, &ours).into_iter().partition(|change| matches!(change, Change::Remove(_)));

    let (edits, apparent) = (diff::edits(&base, &theirs), place::apparent(&base, &theirs));
    let sides = Sides { base: &base, ours: &ours, theirs: &theirs };
    let mut verdicts = decide::verdicts(&changes, &edits, &apparent, sides, context);
    let mut file = Patch::new(theirs.clone(), &base, &ours);
    let marks = place::apply(&mut file, &verdicts.for_file, &verdicts.displaced, &apparent, &base);
    let gone = removal::decide(&removals, &edits, sides, &mut file, context, &mut verdicts.findings);
    file.remove(&gone.from_file);

    let next_base = if verdicts.findings.iter().any(|finding| finding.side.is_none()) {
        let mut next = Patch::new(base.clone(), &base, &ours);
        next.apply(&verdicts.for_base, &Default::default());
        next.remove(&removal::unneeded(&gone.from_base, &next.tree));
        Some(next.tree.document.into_owned())
    } else {
        (is_aligned || !marks.is_empty()).then(|| ours.document.clone().into_owned())
    };
    Merged {
        file: file.changed.then(|| file.tree.document.into_owned()),
        base: next_base.map(|base| place::mark(base, marks)),
        findings: verdicts.findings,
    }
}

#[derive(Clone, Copy)]
struct Sides<'a> {
    base: &'a Tree<'a>,
    ours: &'a Tree<'a>,
    theirs: &'a Tree<'a>,
}

/// Gives a base to what both sides have and the base lacks, such as an object that was kept and
/// then came back. Where they differ there is no telling who changed it, so it is a conflict.
fn with_twins<'a>(base: Tree<'a>, ours: &Tree, theirs: &Tree) -> Tree<'a> {
    let twins: Vec<_> = theirs.keys().filter(|key| ours.has(key) && !base.has(key)).cloned().collect();
    if twins.is_empty() {
        return base;
    }
    let mut grafted = Patch::new(base.clone(), &base, theirs);
    grafted.apply(&twins.iter().cloned().map(Change::Add).collect::<Vec<_>>(), &Default::default());
    for change in diff::changes(&grafted.tree, ours) {
        if let Change::Set(key, path) = change
            && twins.contains(&key)
        {
            grafted.put(&key, &path, describe::UNKNOWN.into());
        }
    }
    Tree::owning(grafted.tree.document.into_owned())
}
