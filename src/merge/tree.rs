//! A document whose nodes and components are found by identity, never by position.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::cocos::{Affine, Document, Value};

/// A fileId, an `_id`, or what stands in for one.
pub type Key = Rc<str>;

pub const CHILDREN: &str = "_children";
pub const COMPONENTS: &str = "_components";
/// Lists that a save rebuilds from the tree itself.
pub const INSTANCE_ROOTS: &str = "nestedPrefabInstanceRoots";

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Field(String),
    Slot(usize),
}

#[derive(Clone)]
pub struct Tree<'a> {
    pub document: Cow<'a, Document>,
    entries: FxHashMap<Key, Entry>,
    key_at: Vec<Option<Key>>,
    /// Owners before what they own, siblings in order.
    order: Vec<Key>,
}

#[derive(Clone)]
pub struct Entry {
    pub index: usize,
    pub owner: Option<Key>,
    /// The owner's list that it stands in.
    pub list: &'static str,
}

impl<'a> Tree<'a> {
    pub fn of(document: &'a Document) -> Self {
        Self::index(Cow::Borrowed(document))
    }

    pub fn owning(document: Document) -> Self {
        Self::index(Cow::Owned(document))
    }

    fn index(document: Cow<'a, Document>) -> Self {
        let key_at = vec![None; document.elements.len()];
        let mut tree = Tree { document, entries: FxHashMap::default(), key_at, order: Vec::new() };
        tree.register("asset".into(), Entry { index: 0, owner: None, list: "" });
        let mut pending: Vec<(usize, Option<Key>)> =
            tree.document.root().map(|root| (root, None)).into_iter().collect();
        while let Some((node, owner)) = pending.pop() {
            let name = if owner.is_none() { Some("root".into()) } else { tree.node_identity(node) };
            let Some(key) = tree.register_unique(name, Entry { index: node, owner, list: CHILDREN }) else { continue };
            for component in tree.document.members(node, COMPONENTS).collect::<Vec<_>>() {
                let name = tree.component_identity(component, &key);
                tree.register_unique(
                    Some(name),
                    Entry { index: component, owner: Some(key.clone()), list: COMPONENTS },
                );
            }
            pending.extend(tree.document.members(node, CHILDREN).rev().map(|child| (child, Some(key.clone()))));
        }
        tree
    }

    fn text(&self, element: usize, keys: &[&str]) -> Option<Key> {
        self.document.dig(element, keys)?.text().filter(|text| !text.is_empty()).map(Key::from)
    }

    fn node_identity(&self, node: usize) -> Option<Key> {
        self.text(node, &["_prefab", "instance", "fileId"]).or_else(|| match self.document.is_scene() {
            true => self.text(node, &["_id"]),
            false => {
                // Before Creator 3, the nodes of a nested prefab carry the fileIds of that prefab.
                let root = self.document.dig(node, &["_prefab"])?.get("root").and_then(Value::link);
                self.text(node, &["_prefab", "fileId"]).filter(|_| root.is_none() || root == self.document.root())
            }
        })
    }

    /// Before Creator 3, a prefab's components have no id, and go by their node and class.
    fn component_identity(&self, component: usize, node: &str) -> Key {
        let id = self.text(component, if self.document.is_scene() { &["_id"] } else { &["__prefab", "fileId"] });
        id.unwrap_or_else(|| format!("{node}/{}", self.document.at(component).class()).into())
    }

    /// What has no identity, or a second-hand one, is the user's own and gets a key that matches nothing.
    fn register_unique(&mut self, key: Option<Key>, entry: Entry) -> Option<Key> {
        if self.key_at.get(entry.index)?.is_some() {
            return None;
        }
        let key = key.filter(|key| !self.has(key)).unwrap_or_else(|| format!("#{}", entry.index).into());
        self.register(key.clone(), entry);
        Some(key)
    }

    pub fn register(&mut self, key: Key, entry: Entry) {
        self.key_at.resize(self.key_at.len().max(entry.index + 1), None);
        self.key_at[entry.index] = Some(key.clone());
        self.entries.insert(key.clone(), entry);
        self.order.push(key);
    }

    pub fn set_owner(&mut self, key: &str, owner: Key) {
        if let Some(entry) = self.entries.get_mut(key) {
            entry.owner = Some(owner);
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.order.iter()
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.get(key)
    }

    pub fn element(&self, key: &str) -> &Value {
        self.entry(key).map_or(&Value::Null, |entry| self.document.at(entry.index))
    }

    pub fn owner(&self, key: &str) -> Option<&Key> {
        self.entry(key)?.owner.as_ref()
    }

    /// The key itself, then its owners up to the root.
    pub fn lineage<'t>(&'t self, key: &'t Key) -> impl Iterator<Item = &'t Key> {
        std::iter::successors(Some(key), |key| self.owner(key))
    }

    pub fn is_component(&self, key: &str) -> bool {
        self.entry(key).is_some_and(|entry| entry.list == COMPONENTS)
    }

    /// A node that only groups others.
    pub fn is_container(&self, key: &str) -> bool {
        let is_layout = |component: &Key| matches!(self.element(component).class(), "cc.UITransform" | "cc.Widget");
        self.element(key).text_at("_name").is_some_and(|name| name.starts_with("group-"))
            && self.members(key, COMPONENTS).all(is_layout)
    }

    pub fn members<'t>(&'t self, key: &str, list: &str) -> impl Iterator<Item = &'t Key> + use<'t, 'a> {
        self.element(key).get(list).map_or(&[][..], Value::items).iter().filter_map(|item| self.key_of(item))
    }

    /// Components, then children.
    pub fn owned<'t>(&'t self, key: &str) -> impl Iterator<Item = &'t Key> + use<'t, 'a> {
        self.members(key, COMPONENTS).chain(self.members(key, CHILDREN))
    }

    pub fn key_of(&self, link: &Value) -> Option<&Key> {
        self.key_at.get(link.link()?)?.as_ref()
    }

    /// Elements without identity, such as a click event, count as part of what links to them.
    pub fn open<'t>(&'t self, value: &'t Value) -> &'t Value {
        if self.key_of(value).is_some() { value } else { self.document.follow(value) }
    }

    pub fn value(&self, key: &str, path: &[Step]) -> Option<&Value> {
        path.iter().try_fold(self.element(key), |value, step| match step {
            Step::Field(name) => self.open(value).get(name),
            Step::Slot(slot) => value.items().get(*slot),
        })
    }

    /// From the space that a node's position counts in to the root's.
    pub fn parent_space(&self, key: &Key) -> Affine {
        let between = self.lineage(key).skip(1).filter(|key| self.owner(key).is_some());
        between.fold(Affine::IDENTITY, |inner, key| Affine::of(self.element(key)).around(inner))
    }
}
