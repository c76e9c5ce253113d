//! Puts conflicts and hand edits into words.

use std::borrow::Cow;

use serde::Serialize;

use super::diff::{self, Delta};
use super::tree::{Ident, IdentTree, PathStep, Roster};
use super::{Author, Conventions, MergePolicy, ParallelLists, Side, Trio, align, nested, order};
use crate::cocos::{Document, Value};
use crate::text::{hex_color, some_of};

/// What stands for a base that nobody knows.
pub const UNKNOWN: &str = "(unknown)";

/// Something that a merge cannot decide.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Why it stays, for what the incoming side removed. Otherwise it is a conflict.
    pub kept_because: Option<String>,
    /// The ids of what it concerns and of the nodes above.
    pub lineage: Vec<String>,
    /// The serial number of the nearest of those that has one.
    pub serial: Option<u32>,
    pub node: String,
    pub property: String,
    pub base: String,
    pub incoming: String,
    pub local: String,
    /// It is open only because the version that the file came from is unknown.
    pub is_from_doubt: bool,
    pub side: Option<Side>,
}

impl Finding {
    fn about(
        ident: Ident,
        tree: &IdentTree,
        conventions: &Conventions,
        property: String,
        values: [String; 3],
    ) -> Finding {
        let [base, incoming, local] = values;
        Finding {
            kept_because: None,
            lineage: lineage(ident, tree),
            serial: tree.lineage(ident).find_map(|above| (conventions.serial)(&tree.document, tree.index(above))),
            node: tree.name(tree.node_of(ident)).into(),
            property,
            base,
            incoming,
            local,
            is_from_doubt: false,
            side: None,
        }
    }

    pub(super) fn in_doubt(self) -> Finding {
        let base = "(unknown, as the file comes from another version)".into();
        Finding { kept_because: None, base, is_from_doubt: true, ..self }
    }

    pub(super) fn needed_by(self, user: &str) -> Finding {
        Finding { local: format!("{} (as {user} needs)", self.local), ..self }
    }
}

/// Something that was done to a prefab or scene in Cocos Creator.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Edit {
    /// The name of the node.
    pub node: String,
    /// What was done to it.
    pub what: String,
    /// The number that the caller gives to the node, or to one above it.
    pub object: Option<u32>,
}

/// What was done to `local` since `base`. `number_of` is given the ids of each thing and of the nodes above it.
pub fn edits(
    base: &Document,
    local: &Document,
    conventions: &Conventions,
    policy: &dyn MergePolicy,
    number_of: &dyn Fn(&[String]) -> Option<u32>,
) -> Vec<Edit> {
    let roster = Roster::new();
    let base = &IdentTree::of(base, &roster);
    let (local, _) = &nested::unfold(Cow::Borrowed(local), base, conventions, policy);
    let mut edits = Vec::new();
    for delta in diff::edits(base, local) {
        let ident = delta.ident();
        let (tree, other) = if matches!(delta, Delta::Remove(_)) { (base, local) } else { (local, base) };
        let subject = if tree.is_component(ident) {
            let class = tree.class(ident);
            format!("component {}", policy.script_name(class).as_deref().unwrap_or(class))
        } else {
            "node".into()
        };
        let what = match &delta {
            // One line stands for a whole subtree.
            Delta::Add(_) | Delta::Remove(_) if !tree.owner(ident).is_some_and(|owner| other.has(owner)) => continue,
            Delta::Add(_) => format!("{subject} added"),
            Delta::Remove(_) => format!("{subject} deleted"),
            Delta::Move(_) => format!("{subject} moved under {}", owner_name(ident, tree)),
            Delta::Reorder(_, list, new) => {
                format!("reordered: {}", moved_names(base.members(ident, list), new, local))
            }
            Delta::Set(_, path) if path[0].is("_prefab") && local.is_nested(ident) => {
                if local.owner(ident).is_some_and(|owner| local.is_nested(owner)) {
                    continue;
                }
                "node made into a prefab".into()
            }
            Delta::Set(_, path) | Delta::Blend(_, path, _) => {
                let [old, new] = [base, local].map(|tree| show(tree.value(ident, path).unwrap_or(&Value::Null), tree));
                let mut name = property_name(ident, path, tree);
                if let Some(property) = name.strip_prefix("script.")
                    && let Some(script) = policy.script_name(tree.class(ident))
                {
                    name = format!("{script} {property}");
                }
                format!("{name}: {old} -> {new}")
            }
        };
        edits.push(Edit {
            node: tree.name(tree.node_of(ident)).into(),
            what,
            object: number_of(&lineage(ident, tree)),
        });
    }
    edits.dedup();
    edits
}

/// Every property that has another value in `new`, and all that only one of the two has. `local` is left empty.
pub fn differences(old: &Document, new: &Document, conventions: &Conventions) -> Vec<Finding> {
    let roster = Roster::new();
    let (old, new) = (IdentTree::of(old, &roster), IdentTree::of(new, &roster));
    let new = align::aligned(&new, &old, &old, conventions, Author::Generator)
        .map_or(new, |aligned| IdentTree::owning(aligned, &roster));
    let mut differences = Vec::new();
    for delta in diff::deltas(&old, &new) {
        let ident = delta.ident();
        let (tree, property, [before, after]) = match &delta {
            Delta::Add(_) => (&new, presence(ident, &new), ["absent", "present"].map(String::from)),
            Delta::Remove(_) => (&old, presence(ident, &old), ["present", "absent"].map(String::from)),
            Delta::Set(_, path) => {
                let (Some(before), Some(after)) = (old.value(ident, path), new.value(ident, path)) else { continue };
                (&new, property_name(ident, path, &new), [show(before, &old), show(after, &new)])
            }
            _ => continue,
        };
        differences.push(Finding::about(ident, tree, conventions, property, [before, after, String::new()]));
    }
    differences
}

pub(super) fn lineage(ident: Ident, tree: &IdentTree) -> Vec<String> {
    tree.lineage(ident).map(|above| tree.roster.id(above)).collect()
}

pub(super) fn property(ident: Ident, path: &[PathStep], values: [&Value; 3], trio: Trio) -> Finding {
    let values = [show(values[0], trio.base), show(values[1], trio.incoming), show(values[2], trio.local)];
    Finding::about(ident, trio.incoming, trio.conventions, property_name(ident, path, trio.incoming), values)
}

pub(super) fn table(component: Ident, table: &ParallelLists, clashes: &[Value], trio: Trio) -> Finding {
    let rows = match clashes {
        [] => "other rows".into(),
        keys => format!("a change to {}", some_of(keys.iter().map(|key| show(key, trio.local)))),
    };
    let (property, values) = (format!("table by {}", table.key), ["as generated".into(), rows.clone(), rows]);
    let finding = Finding::about(component, trio.incoming, trio.conventions, property, values);
    if trio.is_in_doubt(component) { finding.in_doubt() } else { finding }
}

pub(super) fn parent(ident: Ident, trio: Trio) -> Finding {
    let values = [trio.base, trio.incoming, trio.local].map(|tree| owner_name(ident, tree));
    Finding::about(ident, trio.incoming, trio.conventions, "parent".into(), values)
}

pub(super) fn order(owner: Ident, [base, incoming, local]: &[Vec<Ident>; 3], trio: Trio) -> Finding {
    let moves = |side: &Vec<Ident>| {
        if side == base {
            "no move".into()
        } else {
            format!("{} moved", moved_names(base.iter().copied(), side, trio.incoming))
        }
    };
    Finding::about(
        owner,
        trio.incoming,
        trio.conventions,
        "order".into(),
        ["as before".into(), moves(incoming), moves(local)],
    )
}

pub(super) fn deleted(ident: Ident, trio: Trio) -> Finding {
    let about = |values: [&str; 3]| {
        Finding::about(ident, trio.incoming, trio.conventions, presence(ident, trio.incoming), values.map(String::from))
    };
    if trio.base.has(ident) { about(["present", "changed", "deleted"]) } else { about(["", "it", "none"]).in_doubt() }
}

pub(super) fn kept(ident: Ident, reason: &str, trio: Trio) -> Finding {
    let values = ["present", "deleted", "in use"].map(String::from);
    let finding = Finding::about(ident, trio.base, trio.conventions, presence(ident, trio.base), values);
    Finding { kept_because: Some(reason.into()), ..finding }
}

fn moved_names(old: impl Iterator<Item = Ident>, new: &[Ident], tree: &IdentTree) -> String {
    let label = |ident| if tree.is_component(ident) { class_name(ident, tree) } else { quoted_name(ident, tree) };
    some_of(order::displaced(old, new.iter().copied()).into_iter().map(label))
}

fn presence(ident: Ident, tree: &IdentTree) -> String {
    if tree.is_component(ident) { class_name(ident, tree) } else { "node".into() }
}

fn class_name(component: Ident, tree: &IdentTree) -> String {
    tree.class(component).strip_prefix("cc.").unwrap_or("script").to_owned()
}

fn quoted_name(ident: Ident, tree: &IdentTree) -> String {
    format!("\"{}\"", tree.name(tree.node_of(ident)))
}

fn owner_name(ident: Ident, tree: &IdentTree) -> String {
    tree.owner(ident).map_or("nothing".into(), |owner| quoted_name(owner, tree))
}

pub(super) fn position_axis(path: &[PathStep]) -> Option<usize> {
    match path {
        [vector, axis] if vector.is("_lpos") || vector.is("_position") => {
            ["x", "y"].iter().position(|name| axis.is(name))
        }
        [trs, _, PathStep::Slot(slot @ 0..2)] if trs.is("_trs") => Some(*slot),
        _ => None,
    }
}

fn property_name(ident: Ident, path: &[PathStep], tree: &IdentTree) -> String {
    if let Some(axis) = position_axis(path) {
        return ["x", "y"][axis].into();
    }
    // It is saved both as angles and as a quaternion, which are settled together.
    if matches!(path, [trs, _, PathStep::Slot(3..7)] if trs.is("_trs"))
        || ["_lrot", "_euler", "_eulerAngles"].iter().any(|name| path[0].is(name))
    {
        return "rotation".into();
    }
    let mut steps = Vec::from_iter(tree.is_component(ident).then(|| class_name(ident, tree)));
    steps.extend(path.iter().map(|step| match step {
        PathStep::Field(name) => Value::bare_key(name).to_owned(),
        PathStep::Slot(slot) => slot.to_string(),
    }));
    steps.join(".")
}

fn show(value: &Value, tree: &IdentTree) -> String {
    let plain = |value: &Value| serde_json::to_string(value).unwrap_or_default();
    match value {
        _ if let Some(ident) = tree.ident_of(value) => quoted_name(ident, tree),
        _ if let Some(uuid) = value.text_at("__uuid__") => uuid.into(),
        _ if let Some(rgba) = value.rgba() => hex_color(&rgba),
        Value::Text(text) if text == UNKNOWN => UNKNOWN.into(),
        Value::Link(_) => tree.open(value).class().into(),
        Value::List(items) => {
            let brief = |item: &Value| {
                let inner = tree.open(item);
                inner.get("handler").or(inner.get("value")).map_or_else(|| show(item, tree), plain)
            };
            format!("[{}]", some_of(items.iter().map(brief)))
        }
        _ => plain(value),
    }
}
