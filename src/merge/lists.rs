//! Merges a list of things, such as click events, overrides or assets, item by item.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{INSTANCE_ROOTS, IdentTree, PathStep};
use super::{Side, Trio};
use crate::cocos::{MOUNTED_CHILDREN, MOUNTED_COMPONENTS, Value};

/// An item of a merged list.
#[derive(Clone, Debug, PartialEq)]
pub enum Pick {
    Local(Value),
    Incoming(Value),
    /// A local entry of an instance's additions, with this list under this key.
    Mount(Value, &'static str, Vec<Pick>),
}

pub struct BlendedList {
    pub picks: Vec<Pick>,
    /// Both sides changed one item, and the preferred side's version was picked.
    pub has_clash: bool,
}

/// The lists through which nodes and components belong to the document.
/// Those stay in them whatever the incoming side says, since it is their removal that decides on them.
pub fn holds_members(path: &[PathStep]) -> bool {
    let lists = [INSTANCE_ROOTS, MOUNTED_CHILDREN[0], MOUNTED_COMPONENTS[0]];
    path.last().is_some_and(|step| lists.iter().any(|list| step.is(list)))
}

/// `None` for other values, and where the incoming side reordered the items.
pub fn blend(lists: [&Value; 3], keeps_members: bool, preferred: Side, trio: Trio) -> Option<BlendedList> {
    let is_of_things = |list: &&Value| match list {
        Value::List(items) => items.iter().all(|item| matches!(item, Value::Link(_) | Value::Object(_))),
        other => **other == Value::Null,
    };
    if !lists.iter().all(is_of_things) {
        return None;
    }
    let [base, incoming, local] = [(lists[0], trio.base), (lists[1], trio.incoming), (lists[2], trio.local)]
        .map(|(list, tree)| ItemList::of(list, tree));
    let shared = |one: &'_ ItemList, other: &ItemList| -> Vec<String> {
        one.items.iter().filter(|item| other.find(item).is_some()).map(|item| item.name.clone()).collect()
    };
    let is_in_any_order = keeps_members || base.items.iter().all(|item| item.has_target);
    if !is_in_any_order && shared(&base, &incoming) != shared(&incoming, &base) {
        return None;
    }
    // An item with no target of its own can only be replaced, and two replacements are not two additions.
    let adds = |side: &ItemList| side.items.iter().any(|item| base.find(item).is_none() && !item.has_target);
    let is_gone_twice =
        |item: &ListItem| !item.has_target && incoming.find(item).is_none() && local.find(item).is_none();
    if !keeps_members && base.items.iter().any(is_gone_twice) && adds(&incoming) && adds(&local) {
        return None;
    }

    let mut blended = BlendedList { picks: Vec::new(), has_clash: false };
    // Each item that only the incoming side has goes before the next one that the local list has too.
    let mut before: FxHashMap<Option<&str>, Vec<Pick>> = FxHashMap::default();
    let mut waiting = Vec::new();
    for new in &incoming.items {
        if local.find(new).is_some() {
            before.insert(Some(&new.name), std::mem::take(&mut waiting));
        } else {
            waiting.extend(blended.choose([base.find(new), Some(new), None], keeps_members, preferred, trio));
        }
    }
    for own in &local.items {
        blended.picks.extend(before.remove(&Some(&*own.name)).unwrap_or_default());
        let pick = blended.choose([base.find(own), incoming.find(own), Some(own)], keeps_members, preferred, trio);
        blended.picks.extend(pick);
    }
    blended.picks.extend(waiting);
    Some(blended)
}

impl BlendedList {
    fn choose(&mut self, item: [Option<&ListItem>; 3], keeps_members: bool, side: Side, trio: Trio) -> Option<Pick> {
        let [_, incoming, local] = item;
        if let Some(local) = local
            && keeps_members
        {
            let entry = local.element;
            let Some(key) =
                [MOUNTED_CHILDREN[1], MOUNTED_COMPONENTS[1]].into_iter().find(|key| entry.get(key).is_some())
            else {
                return Some(Pick::Local(local.value.clone()));
            };
            let members = item.map(|item| item.and_then(|item| item.element.get(key)).unwrap_or(&Value::Null));
            let picks = blend(members, false, side, trio).map(|blended| blended.picks);
            let mut picks = picks.unwrap_or_else(|| members[2].items().iter().cloned().map(Pick::Local).collect());
            for member in members[2].items() {
                let is_up_for_removal = trio.local.ident_of(member).is_some_and(|ident| !trio.incoming.has(ident));
                if is_up_for_removal && !picks.contains(&Pick::Local(member.clone())) {
                    picks.push(Pick::Local(member.clone()));
                }
            }
            return Some(Pick::Mount(entry.clone(), key, picks));
        }
        let [old, new, own] = item.map(|item| item.map(|item| &item.content));
        let is_clash = old != new && old != own && new != own;
        self.has_clash |= is_clash;
        if old != new && old == own || is_clash && side == Side::Source {
            Some(Pick::Incoming(incoming?.value.clone()))
        } else {
            Some(Pick::Local(local?.value.clone()))
        }
    }
}

struct ListItem<'a> {
    value: &'a Value,
    element: &'a Value,
    /// What it is known by in each version: its target if it has one, or else its content.
    name: String,
    has_target: bool,
    content: String,
}

struct ItemList<'a> {
    items: Vec<ListItem<'a>>,
    by_name: FxHashMap<String, usize>,
}

impl<'a> ItemList<'a> {
    fn of(list: &'a Value, tree: &'a IdentTree) -> Self {
        let mut made = ItemList { items: Vec::new(), by_name: FxHashMap::default() };
        let mut seen: FxHashMap<String, usize> = FxHashMap::default();
        for value in list.items() {
            let (element, content) = (tree.open(value), spelt(value, tree));
            let target: &[&str] = match element.class() {
                "CCPropertyOverrideInfo" | "cc.MountedChildrenInfo" | "cc.MountedComponentsInfo" => {
                    &["targetInfo", "propertyPath"]
                }
                "cc.TargetOverrideInfo" => &["source", "sourceInfo", "propertyPath"],
                _ => &[],
            };
            let mut name: String = target.iter().filter_map(|key| Some(spelt(element.get(key)?, tree))).collect();
            if target.is_empty() {
                name.clone_from(&content);
            }
            let repeats = seen.entry(name.clone()).or_default();
            *repeats += 1;
            let name = format!("{name}#{repeats}");
            made.by_name.insert(name.clone(), made.items.len());
            made.items.push(ListItem { value, element, name, has_target: !target.is_empty(), content });
        }
        made
    }

    fn find(&self, item: &ListItem) -> Option<&ListItem<'a>> {
        Some(&self.items[*self.by_name.get(&item.name)?])
    }
}

/// A value in words that do not depend on the order of elements or keys, or on the editor's rounding.
pub fn spelt(value: &Value, tree: &IdentTree) -> String {
    enum Spelling<'a> {
        Value(&'a Value),
        Text(&'a str),
    }
    let (mut text, mut met, mut pending) = (String::new(), FxHashSet::default(), vec![Spelling::Value(value)]);
    while let Some(next) = pending.pop() {
        let _ = match next {
            Spelling::Text(key) => write!(text, "{key:?}"),
            Spelling::Value(value) if let Some(ident) = tree.ident_of(value) => write!(text, "{ident:?}"),
            Spelling::Value(Value::Link(index)) => {
                pending.extend(met.insert(index).then(|| Spelling::Value(tree.document.at(*index))));
                Ok(())
            }
            Spelling::Value(Value::Number(number)) => write!(text, "{:.4};", number + 0.0),
            Spelling::Value(Value::List(items)) => {
                pending.extend(items.iter().map(Spelling::Value));
                write!(text, "[{}]", items.len())
            }
            Spelling::Value(Value::Object(fields)) => {
                let mut fields: Vec<_> = fields.iter().filter(|(key, _)| key != "__expectedType__").collect();
                fields.sort_by_key(|(key, _)| key);
                pending.extend(fields.iter().flat_map(|(key, field)| [Spelling::Value(field), Spelling::Text(key)]));
                write!(text, "{{{}}}", fields.len())
            }
            Spelling::Value(plain) => write!(text, "{plain:?}"),
        };
    }
    text
}
