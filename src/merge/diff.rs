//! The differences between two trees.

use rustc_hash::FxHashSet;

use super::describe::position_axis;
use super::place::is_as_marked;
use super::tree::{CHILDREN, COMPONENTS, Key, Step, Tree};
use crate::cocos::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Add(Key),
    Remove(Key),
    /// To another owner.
    Move(Key),
    /// Puts these members of one of its lists in this order.
    Reorder(Key, &'static str, Vec<Key>),
    Set(Key, Vec<Step>),
}

impl Change {
    pub fn key(&self) -> &Key {
        let (Change::Add(key)
        | Change::Remove(key)
        | Change::Move(key)
        | Change::Reorder(key, ..)
        | Change::Set(key, _)) = self;
        key
    }
}

/// Fields that the tree itself accounts for.
pub const STRUCTURE: [&str; 4] = ["_parent", CHILDREN, COMPONENTS, "node"];
/// The editor rounds to three decimals, and computes positions in floating point.
pub const ROUNDING: f64 = 1e-3;
/// Elements without identity may link in a circle, or fan out without end.
const MAX_DEPTH: usize = 12;

/// From the base to ours, owners before what they own.
pub fn changes(base: &Tree, ours: &Tree) -> Vec<Change> {
    Comparison { from: base, to: ours, tolerance: 0.0 }.changes()
}

/// From the base to theirs, less all that a plain re-save by the editor brings about.
pub fn edits(base: &Tree, theirs: &Tree) -> Vec<Change> {
    let mut edits = Comparison::loose(base, theirs).changes();
    edits.retain(|edit| !matches!(edit, Change::Set(key, path) if is_incidental(key, path, base, theirs)));
    edits
}

pub fn is_incidental(key: &Key, path: &[Step], base: &Tree, theirs: &Tree) -> bool {
    let has = |name: &str| path.iter().any(|step| matches!(step, Step::Field(field) if field == name));
    let sized_by_label = || {
        let node = if theirs.is_component(key) { theirs.owner(key).unwrap_or(key) } else { key };
        let mut components = theirs.members(node, COMPONENTS).map(|component| theirs.element(component));
        components.any(|label| {
            label.class() == "cc.Label" && label.property("overflow").and_then(Value::number).unwrap_or(0.0) == 0.0
        })
    };
    let bookkeeping =
        ["_actualFontSize", "_useOriginalSize", "_objFlags", "__editorExtras__", "__expectedType__", "_id", "__prefab"];
    base.value(key, path).is_none()
        || bookkeeping.into_iter().any(has)
        || position_axis(path).is_some_and(|axis| is_as_marked(key, axis, base, theirs))
        || has("_prefab") && !has("instance") && !has("targetOverrides")
        || has("_contentSize") && sized_by_label()
}

#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub from: &'a Tree<'a>,
    pub to: &'a Tree<'a>,
    pub tolerance: f64,
}

impl<'a> Comparison<'a> {
    pub fn loose(from: &'a Tree<'a>, to: &'a Tree<'a>) -> Self {
        Comparison { from, to, tolerance: ROUNDING }
    }

    fn changes(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for key in self.to.keys() {
            if !self.from.has(key) {
                changes.push(Change::Add(key.clone()));
                continue;
            }
            if self.from.owner(key) != self.to.owner(key) {
                changes.push(Change::Move(key.clone()));
            }
            for list in [CHILDREN, COMPONENTS] {
                let staying = |tree: &'a Tree| {
                    tree.members(key, list).filter(|member| self.from.owner(member) == self.to.owner(member))
                };
                if !staying(self.from).eq(staying(self.to)) {
                    changes.push(Change::Reorder(key.clone(), list, staying(self.to).cloned().collect()));
                }
            }
            let mut report = |path: &[Step]| changes.push(Change::Set(key.clone(), path.to_vec()));
            for (name, value) in self.to.element(key).fields().iter().filter(|(name, _)| !STRUCTURE.contains(&&**name))
            {
                let old = self.from.element(key).get(name);
                if !old.is_some_and(|old| self.same(old, value)) {
                    self.descend(old, value, &mut vec![Step::Field(name.to_string())], &mut report);
                }
            }
        }
        changes.extend(self.from.keys().filter(|key| !self.to.has(key)).cloned().map(Change::Remove));
        changes
    }

    /// Narrows a difference down to the parts that can change on their own, such as x and y.
    fn descend(&self, old: Option<&Value>, new: &Value, path: &mut Vec<Step>, report: &mut impl FnMut(&[Step])) {
        let (old, new) = (old.map_or(&Value::Null, |old| self.from.open(old)), self.to.open(new));
        let in_typed_array = path.last() == Some(&Step::Field("array".into()));
        let parts: Vec<(Step, Option<&Value>, &Value)> = match (old, new) {
            (Value::Object(_), Value::Object(fields))
                if old.class() == new.class()
                    && !matches!(new.class(), "" | "cc.Color" | "cc.Quat")
                    && path.len() < MAX_DEPTH =>
            {
                fields.iter().map(|(name, part)| (Step::Field(name.to_string()), old.get(name), part)).collect()
            }
            (Value::List(before), Value::List(slots)) if in_typed_array && before.len() == slots.len() => {
                slots.iter().enumerate().map(|(slot, part)| (Step::Slot(slot), before.get(slot), part)).collect()
            }
            _ => return report(path),
        };
        for (step, old, new) in parts.into_iter().filter(|(_, old, new)| !old.is_some_and(|old| self.same(old, new))) {
            path.push(step);
            self.descend(old, new, path, report);
            path.pop();
        }
    }

    /// A key that only one side has is a default that an editor added or dropped.
    pub fn same(&self, old: &Value, new: &Value) -> bool {
        self.same_within(old, new, &mut FxHashSet::default(), 0)
    }

    fn same_within(&self, old: &Value, new: &Value, met: &mut FxHashSet<(usize, usize)>, depth: usize) -> bool {
        if let (Some(_), _) | (_, Some(_)) = (self.from.key_of(old), self.to.key_of(new)) {
            return self.from.key_of(old) == self.to.key_of(new);
        }
        if depth > 4 * MAX_DEPTH || old.link().zip(new.link()).is_some_and(|pair| !met.insert(pair)) {
            return true;
        }
        match (self.from.document.follow(old), self.to.document.follow(new)) {
            (Value::Number(old), Value::Number(new)) => (old - new).abs() <= self.tolerance,
            (Value::List(old), Value::List(new)) => {
                old.len() == new.len()
                    && old.iter().zip(new).all(|(old, new)| self.same_within(old, new, met, depth + 1))
            }
            (old @ Value::Object(_), Value::Object(fields)) => fields.iter().all(|(name, new)| match old.get(name) {
                _ if name == "__expectedType__" => true,
                Some(old) => self.same_within(old, new, met, depth + 1),
                None => self.tolerance > 0.0 && name != "__type__" && name != "__uuid__",
            }),
            (old, new) => old == new,
        }
    }
}
