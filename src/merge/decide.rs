//! Which of the source's changes arrive, and which meet an edit and become conflicts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::describe::{self, Finding};
use super::diff::{self, Change, Comparison};
use super::place::Apparent;
use super::tree::{Key, Step, Tree};
use super::{Context, Side, Sides, order, patch};

#[derive(Default)]
pub struct Verdicts {
    pub for_file: Vec<Change>,
    pub for_base: Vec<Change>,
    pub findings: Vec<Finding>,
    /// What the user reordered, and is therefore no landmark for placing others.
    pub displaced: FxHashSet<Key>,
}

enum Outcome {
    Arrives,
    /// The file takes this in its place, which has the user's change in it too.
    Combined(Change),
    /// The file has it already, or it has no bearing on the file.
    Moot,
    Conflict(Finding),
    /// It concerns something that the user deleted, named by the topmost deleted key.
    Deleted(Key),
}

pub fn verdicts(
    changes: &[Change],
    edits: &[Change],
    apparent: &Apparent,
    sides: Sides,
    context: &Context,
) -> Verdicts {
    let mut judge = Judge {
        sides,
        apparent,
        verdicts: Verdicts::default(),
        revived: FxHashSet::default(),
        owners: FxHashMap::default(),
    };
    for edit in edits {
        if let Change::Reorder(key, list, new) = edit {
            judge.verdicts.displaced.extend(order::displaced(sides.base.members(key, list), new.iter()));
        }
    }
    let mut reported = FxHashSet::default();
    for change in changes {
        let (mut finding, deleted) = match judge.outcome(change) {
            Outcome::Conflict(finding) => (finding, None),
            Outcome::Deleted(top) => (describe::deleted(&top, sides), Some(top)),
            agreed => {
                judge.verdicts.for_base.push(change.clone());
                match agreed {
                    Outcome::Arrives => judge.accept(change),
                    Outcome::Combined(combined) => judge.accept(&combined),
                    _ => {}
                }
                continue;
            }
        };
        finding.side = (context.choose)(&finding);
        judge.verdicts.for_base.extend(finding.side.map(|_| change.clone()));
        match deleted {
            _ if finding.side != Some(Side::Source) => {}
            Some(top) => judge.revive_whole(&top),
            None if judge.would_loop(change) => {}
            None => judge.accept(change),
        }
        // Creator 2 saves some properties twice.
        if reported.insert((finding.lineage[0].clone(), finding.property.clone())) {
            judge.verdicts.findings.push(finding);
        }
    }
    judge.verdicts
}

struct Judge<'a> {
    sides: Sides<'a>,
    apparent: &'a Apparent,
    verdicts: Verdicts,
    /// What the user deleted and the file gets back.
    revived: FxHashSet<Key>,
    /// The owners that accepted changes give.
    owners: FxHashMap<Key, Key>,
}

impl Judge<'_> {
    fn outcome(&self, change: &Change) -> Outcome {
        let Sides { base, ours, theirs } = self.sides;
        let key = change.key();
        let parent_name = |tree: &Tree| tree.owner(key).and_then(|parent| tree.element(parent).get("_name")).cloned();
        match change {
            _ if self.revived.contains(key) => Outcome::Moot,
            Change::Add(_) | Change::Set(..) if let Some(top) = self.deleted_top(key) => Outcome::Deleted(top),
            Change::Add(_) => Outcome::Arrives,
            _ if !theirs.has(key) => Outcome::Moot,
            Change::Set(_, path) => self.property(key, path),
            Change::Move(_) if theirs.owner(key) == ours.owner(key) => Outcome::Moot,
            // Another run of the same group is no news for a node that the user took out of it.
            Change::Move(_) if theirs.owner(key) != base.owner(key) && parent_name(base) == parent_name(ours) => {
                Outcome::Moot
            }
            Change::Move(_) if theirs.owner(key) != base.owner(key) || self.would_loop(change) => {
                Outcome::Conflict(describe::parent(key, self.sides))
            }
            Change::Reorder(_, list, _) => self.order(key, list),
            _ => Outcome::Arrives,
        }
    }

    fn property(&self, key: &Key, path: &[Step]) -> Outcome {
        let Sides { base, ours, theirs } = self.sides;
        let (Some(old), Some(new), Some(found)) =
            (base.value(key, path), ours.value(key, path), theirs.value(key, path))
        else {
            // New to the base, so whatever the file holds there is the user's.
            return if theirs.value(key, path).is_none() { Outcome::Arrives } else { Outcome::Moot };
        };
        let apparent =
            self.apparent.get(key).zip(describe::position_axis(path)).map(|(place, axis)| place[axis].into());
        let found = apparent.as_ref().unwrap_or(found);
        if Comparison::loose(base, theirs).same(old, found) {
            Outcome::Arrives
        } else if Comparison::loose(ours, theirs).same(new, found) {
            Outcome::Moot
        } else if diff::is_incidental(key, path, base, theirs) || patch::lists_merge([old, new, found], self.sides) {
            Outcome::Arrives
        } else {
            Outcome::Conflict(describe::property(key, path, [old, new, found], self.sides))
        }
    }

    /// A deleted container does not count: it comes back for what the source puts into it.
    fn deleted_top(&self, key: &Key) -> Option<Key> {
        let Sides { base, ours, theirs } = self.sides;
        let missing = ours.lineage(key).take_while(|key| !theirs.has(key) && !self.revived.contains(*key));
        let in_own_right = |above: &&Key| {
            !ours.is_container(above) || *above == key || ours.is_component(key) && ours.owner(key) == Some(above)
        };
        missing.filter(|above| base.has(above)).filter(in_own_right).last().cloned()
    }

    /// The user may have put the new parent under the very node that moves.
    fn would_loop(&self, change: &Change) -> bool {
        let Sides { ours, theirs, .. } = self.sides;
        let Change::Move(key) = change else { return false };
        let owner = |key: &&Key| self.owners.get(*key).or(theirs.owner(key)).or(ours.owner(key));
        std::iter::successors(ours.owner(key), owner).any(|above| above == key)
    }

    fn order(&self, owner: &Key, list: &'static str) -> Outcome {
        let trees = [self.sides.base, self.sides.ours, self.sides.theirs];
        let everywhere = |member: &&Key| trees.iter().all(|tree| tree.owner(member) == Some(owner));
        let orders = trees.map(|tree| tree.members(owner, list).filter(everywhere).cloned().collect());
        match order::merged(&orders) {
            Some(merged) if merged == orders[2] => Outcome::Moot,
            Some(merged) => Outcome::Combined(Change::Reorder(owner.clone(), list, merged)),
            None => Outcome::Conflict(describe::order(owner, &orders, self.sides)),
        }
    }

    fn accept(&mut self, change: &Change) {
        let ours = self.sides.ours;
        if let (Change::Add(key) | Change::Move(key), Some(owner)) = (change, ours.owner(change.key())) {
            self.revive_frame(owner);
            self.owners.insert(key.clone(), owner.clone());
        }
        self.verdicts.for_file.push(change.clone());
    }

    /// Brings back a node and its components, without its children.
    fn revive_frame(&mut self, key: &Key) {
        let ours = self.sides.ours;
        if self.revive(key) {
            ours.members(key, super::tree::COMPONENTS).for_each(|component| _ = self.revive(component));
        }
    }

    fn revive_whole(&mut self, key: &Key) {
        let ours = self.sides.ours;
        if self.revive(key) {
            ours.owned(key).for_each(|owned| self.revive_whole(owned));
        }
    }

    fn revive(&mut self, key: &Key) -> bool {
        let missing = !self.sides.theirs.has(key) && !self.owners.contains_key(key) && self.revived.insert(key.clone());
        if missing {
            self.accept(&Change::Add(key.clone()));
        }
        missing
    }
}
