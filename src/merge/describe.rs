//! Puts conflicts and hand edits into words.

use serde::Serialize;

use super::diff::{self, Change};
use super::tree::{Key, Step, Tree};
use super::{Side, Sides};
use crate::cocos::{Document, Value};

/// The base of a property that never had one.
pub(super) const UNKNOWN: &str = "(unknown)";

/// Something that a merge cannot decide.
#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: FindingKind,
    /// The fileIds of what it concerns and of the nodes above.
    pub lineage: Vec<String>,
    /// As the runtime's component gives it, for an object that the source no longer has.
    pub object: Option<u32>,
    pub node: String,
    pub property: String,
    /// Base, source, editor.
    pub values: [String; 3],
    pub side: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FindingKind {
    Conflict,
    /// Gone from the source, and kept for this reason.
    Kept(&'static str),
}

/// Something that was done to a prefab or scene in Cocos Creator.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Edit {
    /// The name of the node.
    pub node: String,
    /// What was done to it.
    pub what: String,
    /// The legacy id of the object that the node is, or is part of.
    pub object: Option<u32>,
}

/// `object_of` names the object that a lineage of fileIds belongs to.
pub fn edits(base: &Document, theirs: &Document, object_of: impl Fn(&[String]) -> Option<u32>) -> Vec<Edit> {
    let (base, theirs) = (&Tree::of(base), &Tree::of(theirs));
    let describe = |edit: &Change| {
        let key = edit.key();
        let (tree, other) = if matches!(edit, Change::Remove(_)) { (base, theirs) } else { (theirs, base) };
        let subject =
            if tree.is_component(key) { format!("component {}", tree.element(key).class()) } else { "node".into() };
        let what = match edit {
            // One line stands for a whole subtree.
            Change::Add(_) | Change::Remove(_) if !other.has(tree.owner(key)?) => return None,
            Change::Add(_) => format!("{subject} added"),
            Change::Remove(_) => format!("{subject} deleted"),
            Change::Move(_) => format!("{subject} moved under {}", name(tree.owner(key), tree)),
            Change::Reorder(_, list, new) => {
                format!("reordered: {}", moved_names(base.members(key, list), new, theirs))
            }
            Change::Set(_, path) => {
                let [old, new] = [base, theirs].map(|tree| show(tree.value(key, path).unwrap_or(&Value::Null), tree));
                format!("{}: {old} -> {new}", property_name(key, path, tree))
            }
        };
        Some(Edit { node: node_name(key, tree), what, object: object_of(&lineage(key, tree)) })
    };
    let mut edits: Vec<_> = diff::edits(base, theirs).iter().filter_map(describe).collect();
    edits.dedup();
    edits
}

fn lineage(key: &Key, tree: &Tree) -> Vec<String> {
    tree.lineage(key).map(|key| key.to_string()).collect()
}

fn finding(key: &Key, tree: &Tree, property: String, values: [String; 3]) -> Finding {
    let mut components = tree.lineage(key).flat_map(|node| tree.members(node, super::tree::COMPONENTS));
    let object = components.find_map(|component| tree.element(component).get("objectId")?.number()).map(|id| id as u32);
    Finding {
        kind: FindingKind::Conflict,
        lineage: lineage(key, tree),
        object,
        node: node_name(key, tree),
        property,
        values,
        side: None,
    }
}

pub(super) fn property(key: &Key, path: &[Step], values: [&Value; 3], sides: Sides) -> Finding {
    let values = [show(values[0], sides.base), show(values[1], sides.ours), show(values[2], sides.theirs)];
    finding(key, sides.ours, property_name(key, path, sides.ours), values)
}

pub(super) fn parent(key: &Key, Sides { base, ours, theirs }: Sides) -> Finding {
    finding(key, ours, "parent".into(), [base, ours, theirs].map(|tree| name(tree.owner(key), tree)))
}

pub(super) fn order(owner: &Key, [base, ours, theirs]: &[Vec<Key>; 3], sides: Sides) -> Finding {
    let moves = |side: &[Key]| format!("{} moved", moved_names(base.iter(), side, sides.ours));
    finding(owner, sides.ours, "order".into(), ["as generated".into(), moves(ours), moves(theirs)])
}

fn moved_names<'a>(old: impl Iterator<Item = &'a Key>, new: &'a [Key], tree: &Tree) -> String {
    let label = |key: &Key| if tree.is_component(key) { class_name(key, tree) } else { name(Some(key), tree) };
    crate::text::some_of(super::order::displaced(old, new.iter()).iter().map(label))
}

pub(super) fn deleted(key: &Key, sides: Sides) -> Finding {
    finding(key, sides.ours, presence(key, sides.ours), ["present", "changed", "deleted"].map(String::from))
}

pub(super) fn kept(key: &Key, reason: &'static str, sides: Sides) -> Finding {
    let values = ["present", "gone from the source", "in use"].map(String::from);
    Finding { kind: FindingKind::Kept(reason), ..finding(key, sides.base, presence(key, sides.base), values) }
}

fn presence(key: &Key, tree: &Tree) -> String {
    if tree.is_component(key) { class_name(key, tree) } else { "node".into() }
}

fn class_name(key: &Key, tree: &Tree) -> String {
    tree.element(key).class().strip_prefix("cc.").unwrap_or("script").to_owned()
}

fn node_name(key: &Key, tree: &Tree) -> String {
    let node = tree.lineage(key).find(|key| !tree.is_component(key)).map_or(&Value::Null, |key| tree.element(key));
    // The stub of an instance has its name in an override.
    let overridden = || {
        let instance = tree.open(tree.open(node.get("_prefab")?).get("instance")?);
        let mut overrides = instance.get("propertyOverrides")?.items().iter().map(|link| tree.open(link));
        overrides.find(|setting| setting.get("propertyPath") == Some(&["_name"].into()))?.text_at("value")
    };
    node.text_at("_name").or_else(overridden).unwrap_or("").to_owned()
}

fn name(key: Option<&Key>, tree: &Tree) -> String {
    key.map_or("nothing".into(), |key| format!("\"{}\"", node_name(key, tree)))
}

pub(super) fn position_axis(path: &[Step]) -> Option<usize> {
    match path {
        [Step::Field(vector), Step::Field(axis)] if vector == "_lpos" || vector == "_position" => {
            ["x", "y"].iter().position(|name| name == axis)
        }
        [Step::Field(trs), _, Step::Slot(slot @ 0..2)] if trs == "_trs" => Some(*slot),
        _ => None,
    }
}

fn property_name(key: &Key, path: &[Step], tree: &Tree) -> String {
    if let Some(axis) = position_axis(path) {
        return ["x", "y"][axis].into();
    }
    let steps = path.iter().map(|step| match step {
        Step::Field(name) => Value::bare_key(name).to_owned(),
        Step::Slot(slot) => slot.to_string(),
    });
    tree.is_component(key).then(|| class_name(key, tree)).into_iter().chain(steps).collect::<Vec<_>>().join(".")
}

fn show(value: &Value, tree: &Tree) -> String {
    let plain = |value: &Value| serde_json::to_string(value).unwrap_or_default();
    match value {
        _ if let Some(key) = tree.key_of(value) => name(Some(key), tree),
        _ if let Some(uuid) = value.text_at("__uuid__") => uuid.into(),
        _ if let Some(rgba) = value.rgba() => crate::text::hex_color(&rgba),
        Value::Text(text) if text == UNKNOWN => UNKNOWN.into(),
        Value::Link(_) => tree.open(value).class().into(),
        Value::List(items) => {
            let brief = |item: &Value| {
                let inner = tree.open(item);
                inner.get("handler").or(inner.get("value")).map_or_else(|| show(item, tree), plain)
            };
            format!("[{}]", crate::text::some_of(items.iter().map(brief)))
        }
        _ => plain(value),
    }
}
