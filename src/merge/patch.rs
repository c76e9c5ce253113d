//! Applies changes to a tree, taking what is new from another.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Sides;
use super::diff::{Change, Comparison};
use super::tree::{CHILDREN, COMPONENTS, Entry, INSTANCE_ROOTS, Key, Step, Tree};
use crate::cocos::{Value, transform};

pub struct Patch<'a> {
    pub tree: Tree<'a>,
    pub changed: bool,
    base: &'a Tree<'a>,
    from: &'a Tree<'a>,
    /// The copies of elements without identity, so that what was shared stays shared.
    copies: FxHashMap<usize, usize>,
}

/// Lists of links or assets merge item by item, unless the source replaces one that the user touched.
pub fn lists_merge([old, new, found]: [&Value; 3], Sides { base, ours, theirs }: Sides) -> bool {
    let of_things = |list: &Value| matches!(list, Value::List(items) if items.iter().all(|item| matches!(item, Value::Link(_) | Value::Object(_))));
    let stays = |item: &Value, tree, list: &Value| {
        list.items().iter().any(|other| Comparison::loose(base, tree).same(item, other))
    };
    [old, new, found].into_iter().all(of_things)
        && old
            .items()
            .iter()
            .all(|item| base.key_of(item).is_some() || stays(item, ours, new) || stays(item, theirs, found))
}

impl<'a> Patch<'a> {
    pub fn new(tree: Tree<'a>, base: &'a Tree<'a>, from: &'a Tree<'a>) -> Self {
        Patch { tree, changed: false, base, from, copies: FxHashMap::default() }
    }

    pub fn apply(&mut self, changes: &[Change], displaced: &FxHashSet<Key>) {
        self.changed |= !changes.is_empty();
        let from = self.from;
        // Every new element gets its index first, since they link to each other in any order.
        for change in changes {
            if let (Change::Add(key), Some(entry)) = (change, from.entry(change.key())) {
                let elements = &mut self.tree.document.to_mut().elements;
                elements.push(Value::Null);
                let index = elements.len() - 1;
                self.tree.register(key.clone(), Entry { index, owner: None, list: entry.list });
            }
        }
        let mut unplaced = FxHashSet::default();
        for change in changes {
            match change {
                Change::Add(key) => {
                    let mut element = self.import(from.element(key));
                    for list in [CHILDREN, COMPONENTS] {
                        element.get_mut(list).into_iter().for_each(|members| *members = Value::NONE);
                    }
                    self.element_mut(key).into_iter().for_each(|slot| *slot = std::mem::take(&mut element));
                }
                Change::Move(key) => self.detach(key),
                Change::Reorder(owner, list, order) => {
                    let moved = super::order::displaced(self.tree.members(owner, list), order.iter());
                    moved.iter().for_each(|key| self.detach(key));
                    self.place(owner, list, order.iter(), &moved.iter().collect(), &FxHashSet::default());
                    continue;
                }
                Change::Set(key, path) => {
                    self.set(key, path);
                    continue;
                }
                Change::Remove(_) => continue,
            }
            unplaced.insert(change.key());
        }
        let mut seen = FxHashSet::default();
        let lists = from
            .keys()
            .filter(|key| unplaced.contains(key))
            .filter_map(|key| Some((from.owner(key)?, from.entry(key)?.list)));
        for (owner, list) in lists.filter(|place| seen.insert(*place)) {
            self.place(owner, list, from.members(owner, list), &unplaced, displaced);
        }
    }

    /// Puts each of the unplaced right after the nearest sibling that comes before it in `order`.
    fn place<'k>(
        &mut self,
        owner: &Key,
        list: &'static str,
        order: impl Iterator<Item = &'k Key>,
        unplaced: &FxHashSet<&Key>,
        displaced: &FxHashSet<Key>,
    ) {
        let home: Key = if self.tree.has(owner) { owner.clone() } else { "root".into() };
        let mut followers: FxHashMap<Option<Key>, Vec<&Key>> = FxHashMap::default();
        let mut landmark: Option<&Key> = None;
        for key in order {
            if unplaced.contains(key) {
                followers.entry(landmark.cloned()).or_default().push(key);
            } else if self.tree.owner(key) == Some(&home) && !displaced.contains(key) {
                landmark = Some(key);
            }
        }
        let links_after = |landmark: Option<&Key>| -> Vec<Value> {
            followers.get(&landmark.cloned()).into_iter().flatten().map(|key| self.link_to(key)).collect()
        };
        let mut members = links_after(None);
        for member in self.tree.element(&home).get(list).map_or(&[][..], Value::items) {
            members.push(member.clone());
            members.extend(self.tree.key_of(member).into_iter().flat_map(|key| links_after(Some(key))));
        }
        self.element_mut(&home).into_iter().for_each(|node| node.set(list, Value::List(std::mem::take(&mut members))));
        for key in followers.into_values().flatten() {
            self.set_owner(key, &home, list);
        }
    }

    fn set_owner(&mut self, key: &Key, owner: &Key, list: &str) {
        let link = self.link_to(owner);
        if let Some(element) = self.element_mut(key) {
            element.set(if list == CHILDREN { "_parent" } else { "node" }, link);
        }
        self.tree.set_owner(key, owner.clone());
    }

    /// Hands a node to another parent, as its last child, at the same place on screen.
    pub fn hoist(&mut self, key: &Key, parent: &Key) {
        let on_screen = self.tree.parent_space(key).apply(transform::position(self.tree.element(key)));
        self.detach(key);
        let link = self.link_to(key);
        if let Some(Value::List(children)) = self.element_mut(parent).and_then(|node| node.get_mut(CHILDREN)) {
            children.push(link);
        }
        self.set_owner(key, parent, CHILDREN);
        if let Some((place, node)) = self.tree.parent_space(key).unapply(on_screen).zip(self.element_mut(key)) {
            transform::set_position(node, place);
        }
    }

    fn detach(&mut self, key: &Key) {
        let Some(Entry { index, owner: Some(owner), list }) = self.tree.entry(key).cloned() else { return };
        if let Some(Value::List(members)) = self.element_mut(&owner).and_then(|node| node.get_mut(list)) {
            members.retain(|member| member.link() != Some(index));
        }
    }

    /// Drops every link to these, which leaves them out of the saved file.
    pub fn remove(&mut self, keys: &FxHashSet<Key>) {
        fn scrub(value: &mut Value, gone: &FxHashSet<usize>) {
            let is_gone = |value: &Value| value.link().is_some_and(|index| gone.contains(&index));
            match value {
                _ if is_gone(value) => *value = Value::Null,
                Value::List(items) => {
                    items.retain(|item| !is_gone(item));
                    items.iter_mut().for_each(|item| scrub(item, gone));
                }
                Value::Object(fields) => fields.iter_mut().for_each(|(_, field)| scrub(field, gone)),
                _ => {}
            }
        }
        let gone: FxHashSet<usize> = keys.iter().filter_map(|key| Some(self.tree.entry(key)?.index)).collect();
        if !gone.is_empty() {
            self.changed = true;
            self.tree.document.to_mut().elements.iter_mut().for_each(|element| scrub(element, &gone));
        }
    }

    fn set(&mut self, key: &Key, path: &[Step]) {
        let Some(new) = self.from.value(key, path) else { return };
        let value = match (self.base.value(key, path), self.tree.value(key, path).cloned()) {
            (Some(old @ Value::List(_)), Some(found @ Value::List(_))) if self.merges_by_item(old, &found, path) => {
                self.merged_list(old.items(), new.items(), found.items())
            }
            _ => self.import(new),
        };
        self.put(key, path, value);
    }

    fn merges_by_item(&self, old: &Value, found: &Value, path: &[Step]) -> bool {
        let has_things =
            old.items().iter().chain(found.items()).any(|item| matches!(item, Value::Link(_) | Value::Object(_)));
        path.last() == Some(&Step::Field(INSTANCE_ROOTS.into()))
            || has_things && !Comparison::loose(self.base, &self.tree).same(old, found)
    }

    /// Links to nodes stay, since it is their removal that decides on them.
    fn merged_list(&mut self, old: &[Value], new: &[Value], found: &[Value]) -> Value {
        let (base, from) = (self.base, self.from);
        let among = |item: &Value, side, items: &[Value], other| {
            items.iter().any(|known| Comparison::loose(side, other).same(item, known))
        };
        let dropped: Vec<Value> =
            old.iter().filter(|item| base.key_of(item).is_none() && !among(item, base, new, from)).cloned().collect();
        let mut merged: Vec<Value> =
            found.iter().filter(|item| !among(item, &self.tree, &dropped, base)).cloned().collect();
        let added: Vec<_> =
            new.iter().filter(|item| !among(item, from, old, base) && !among(item, from, found, &self.tree)).collect();
        merged.extend(added.into_iter().map(|item| self.import(item)).filter(|item| *item != Value::Null));
        Value::List(merged)
    }

    pub fn put(&mut self, key: &str, path: &[Step], value: Value) {
        let (Some(entry), Some((last, lead))) = (self.tree.entry(key), path.split_last()) else { return };
        // The path may cross into an element that the key's own links to.
        let crossing =
            (1..=lead.len()).rev().find_map(|length| Some((self.tree.value(key, &path[..length])?.link()?, length)));
        let (index, skipped) = crossing.unwrap_or((entry.index, 0));
        let holder = lead[skipped..].iter().try_fold(
            &mut self.tree.document.to_mut().elements[index],
            |value, step| match step {
                Step::Field(name) => value.get_mut(name),
                Step::Slot(_) => None,
            },
        );
        match (holder, last) {
            (Some(holder), Step::Field(name)) => holder.set(name.clone(), value),
            (Some(Value::List(slots)), &Step::Slot(slot)) if slot < slots.len() => slots[slot] = value,
            _ => {}
        }
    }

    /// Links to what the tree lacks become null. Elements without identity are copied along.
    fn import(&mut self, value: &Value) -> Value {
        let (mut copy, mut pending) = (value.clone(), Vec::new());
        self.relink(&mut copy, &mut pending);
        while let Some((original, index)) = pending.pop() {
            let mut element = self.from.document.at(original).clone();
            self.relink(&mut element, &mut pending);
            self.tree.document.to_mut().elements[index] = element;
        }
        copy
    }

    fn relink(&mut self, value: &mut Value, pending: &mut Vec<(usize, usize)>) {
        value.relink(&mut |original| match self.from.key_of(&Value::Link(original)) {
            Some(key) => self.link_to(key),
            None => Value::Link(*self.copies.entry(original).or_insert_with(|| {
                let elements = &mut self.tree.document.to_mut().elements;
                pending.push((original, elements.len()));
                elements.push(Value::Null);
                elements.len() - 1
            })),
        });
    }

    fn link_to(&self, key: &str) -> Value {
        self.tree.entry(key).map(|entry| Value::Link(entry.index)).into()
    }

    pub fn element_mut(&mut self, key: &str) -> Option<&mut Value> {
        let index = self.tree.entry(key)?.index;
        self.tree.document.to_mut().elements.get_mut(index)
    }
}
