//! Keeps nodes where they are on screen when their parent is not the one that the source counts from.
//!
//! Dragging a node to another parent rewrites its position, and so does our moving it out of a
//! container that the user shifted. Neither is a nudge. The base notes such a position under
//! [`MARK`], since the parent may move later and hide where it came from.

use rustc_hash::{FxHashMap, FxHashSet};

use super::describe::position_axis;
use super::diff::{Change, ROUNDING};
use super::patch::Patch;
use super::tree::{Key, Tree};
use crate::cocos::transform::{position, set_position};
use crate::cocos::{Affine, Document, Value};

/// Stored with users' projects, so it never changes.
const MARK: &str = "__placedAt__";

type Point = [f64; 2];

/// The positions of such nodes as the source would count them. An axis that nobody nudged has the base's.
pub type Apparent = FxHashMap<Key, Point>;

fn near(a: f64, b: f64) -> bool {
    (a - b).abs() <= ROUNDING
}

pub fn is_as_marked(key: &str, axis: usize, base: &Tree, theirs: &Tree) -> bool {
    let mark = base.element(key).get(MARK).and_then(|mark| mark.items().get(axis)?.number());
    mark.is_some_and(|mark| near(mark, position(theirs.element(key))[axis]))
}

pub fn apparent(base: &Tree, theirs: &Tree) -> Apparent {
    let is_dragged = |key: &Key| theirs.owner(key) != base.owner(key);
    let nodes = base.keys().filter(|key| theirs.has(key) && !base.is_component(key));
    let apparent = nodes.filter(|key| is_dragged(key) || base.element(key).get(MARK).is_some()).map(|key| {
        let (old, local) = (position(base.element(key)), position(theirs.element(key)));
        let shown = if is_dragged(key) { theirs.parent_space(key).apply(local) } else { local };
        let is_unmoved = |axis| {
            is_as_marked(key, axis, base, theirs) || near(local[axis], old[axis]) || near(shown[axis], old[axis])
        };
        (key.clone(), [0, 1].map(|axis| if is_unmoved(axis) { old[axis] } else { shown[axis] }))
    });
    apparent.collect()
}

/// Applies the changes to the file. Gives the marks for the next base.
pub fn apply(
    file: &mut Patch,
    changes: &[Change],
    displaced: &FxHashSet<Key>,
    apparent: &Apparent,
    base: &Tree,
) -> Vec<(Key, Value)> {
    struct Before {
        space: Affine,
        local: Point,
        set_by_source: [bool; 2],
    }
    let moved: FxHashSet<&Key> =
        changes.iter().filter(|change| matches!(change, Change::Move(_))).map(Change::key).collect();
    let mut affected: FxHashMap<&Key, Before> =
        (apparent.keys().chain(moved.iter().copied()).filter(|key| !base.is_component(key)))
            .map(|key| {
                (
                    key,
                    Before {
                        space: file.tree.parent_space(key),
                        local: position(file.tree.element(key)),
                        set_by_source: [false; 2],
                    },
                )
            })
            .collect();
    for change in changes {
        if let Change::Set(key, path) = change
            && let Some((before, axis)) = affected.get_mut(key).zip(position_axis(path))
        {
            before.set_by_source[axis] = true;
        }
    }
    file.apply(changes, displaced);

    let marks = affected.into_iter().map(|(key, Before { space, local, set_by_source })| {
        let (set, was) = (position(file.tree.element(key)), apparent.get(key).copied().unwrap_or(local));
        let step = [0, 1].map(|axis| if set_by_source[axis] { set[axis] - was[axis] } else { 0.0 });
        let new_space = if moved.contains(key) { file.tree.parent_space(key) } else { space };
        let [x, y] = space.apply(local);
        let place = match (step == [0.0; 2], new_space == space) {
            (true, true) => local,
            (false, true) if space == Affine::IDENTITY && was == local => set,
            _ => new_space.unapply([x + step[0], y + step[1]]).unwrap_or(local),
        };
        file.element_mut(key).into_iter().for_each(|node| set_position(node, place));
        let old = position(base.element(key));
        let mark = [0, 1].map(|axis| {
            let generated = if set_by_source[axis] { set[axis] } else { old[axis] };
            ((set_by_source[axis] || near(was[axis], old[axis])) && !near(place[axis], generated))
                .then_some(place[axis])
        });
        (key.clone(), if mark == [None; 2] { Value::Null } else { mark.into() })
    });
    marks.collect()
}

pub fn mark(base: Document, marks: Vec<(Key, Value)>) -> Document {
    let tree = Tree::owning(base);
    let marks: Vec<_> = marks.into_iter().filter_map(|(key, mark)| Some((tree.entry(&key)?.index, mark))).collect();
    let mut base = tree.document.into_owned();
    for (index, mark) in marks {
        if mark != Value::Null || base.at(index).get(MARK).is_some() {
            base.elements[index].set(MARK, mark);
        }
    }
    base
}
