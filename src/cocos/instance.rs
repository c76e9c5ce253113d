//! A node that stands for a whole prefab, which the engine fills in on load.

use rustc_hash::FxHashMap;

use super::{Document, Value, transform};

/// A list of additions in a `cc.PrefabInstance`, and the key of what each entry adds.
const CHILDREN: [&str; 2] = ["mountedChildren", "nodes"];
const COMPONENTS: [&str; 2] = ["mountedComponents", "components"];

pub struct Instance<'a> {
    /// The uuid of the prefab.
    pub prefab: &'a str,
    root_file_id: Option<&'a str>,
    document: &'a Document,
    stub: &'a Value,
    /// Creator 3's `cc.PrefabInstance`. Earlier versions keep their few overrides on the stub.
    settings: &'a Value,
}

impl<'a> Instance<'a> {
    pub fn at(document: &'a Document, node: usize) -> Option<Instance<'a>> {
        let stub = document.at(node);
        let prefab = document.dig(node, &["_prefab", "asset", "__uuid__"])?.text()?;
        let settings = document.dig(node, &["_prefab", "instance"]).unwrap_or(&Value::Null);
        stub.get("_components").is_none().then_some(Instance {
            prefab,
            root_file_id: document.file_id(node),
            document,
            stub,
            settings,
        })
    }

    /// The nodes that were added under it, which belong to the outer document.
    pub fn mounted_children(&self) -> impl Iterator<Item = usize> {
        self.mounted(CHILDREN).map(|(_, child)| child)
    }

    pub fn mounted_components(&self) -> impl Iterator<Item = usize> {
        self.mounted(COMPONENTS).map(|(_, component)| component)
    }

    /// Makes the prefab's own document look as this instance does.
    /// Gives each added child, after the node of the prefab that it hangs under.
    pub fn apply_to(&self, prefab: &mut Document) -> Vec<(usize, usize)> {
        // A nested instance bears the fileId of its own prefab's root, which need not differ from ours.
        let own = (0..prefab.elements.len()).filter(|&index| Instance::at(prefab, index).is_none());
        let by_file_id: FxHashMap<String, usize> =
            own.filter_map(|index| Some((prefab.file_id(index)?.to_owned(), index))).collect();
        let find = |target: Option<&str>| by_file_id.get(target?).copied();
        for (target, path, value) in self.overrides() {
            // A link would lead into the outer document.
            if let (Some(index), [Value::Text(key)], None) = (find(Some(target)), path, value.link()) {
                let element = &mut prefab.elements[index];
                let saved = element.fields().iter().find(|(name, _)| Value::bare_key(name) == Value::bare_key(key));
                let key = saved.map_or(key, |(name, _)| name).clone();
                element.set(key, value.clone());
            }
        }
        for index in self.listed("removedComponents").filter_map(|target| find(file_id_in(target))) {
            prefab.elements[index] = Value::Null;
        }
        for (host, component) in self.mounted(COMPONENTS).filter_map(|(target, added)| Some((find(target)?, added))) {
            let mut component = self.document.at(component).clone();
            component.relink(&mut |_| Value::Null);
            let link = prefab.push(component);
            if let Some(Value::List(components)) = prefab.elements[host].get_mut("_components") {
                components.push(link);
            }
        }
        let root = prefab.root().unwrap_or(0);
        if let Some(root) = prefab.elements.get_mut(root).filter(|_| *self.settings == Value::Null) {
            transform::set_position(root, transform::position(self.stub));
            for key in ["_active", "_eulerAngles", "_rotationX"] {
                self.stub.get(key).into_iter().for_each(|value| root.set(key, value.clone()));
            }
        }
        self.mounted(CHILDREN).map(|(target, child)| (find(target).unwrap_or(root), child)).collect()
    }

    /// An empty node of some size, for a prefab that cannot be had.
    pub fn stand_in(&self) -> Document {
        let root = object! {
            "_prefab": object! { "fileId": self.root_file_id.map(String::from) }, "_lpos": object! {},
            "_contentSize": object! { "width": 100, "height": 100 },
        };
        Document { elements: vec![object! { "data": Value::Link(1) }, root] }
    }

    fn listed(&self, list: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
        let document = self.document;
        self.settings.get(list).map_or(&[][..], Value::items).iter().map(|link| document.follow(link))
    }

    /// Each as the fileId of the node that it was added to, and its own index.
    fn mounted(&self, [list, key]: [&'static str; 2]) -> impl Iterator<Item = (Option<&'a str>, usize)> {
        self.listed(list).flat_map(move |entry| {
            let (host, added) = (self.target_of(entry), entry.get(key).map_or(&[][..], Value::items));
            added.iter().filter_map(move |link| Some((host, link.link()?)))
        })
    }

    fn target_of(&self, entry: &'a Value) -> Option<&'a str> {
        file_id_in(self.document.follow(entry.get("targetInfo")?))
    }

    /// Each as a fileId, a property path and a value. Those that reach into nested instances are left out.
    fn overrides(&self) -> impl Iterator<Item = (&'a str, &'a [Value], &'a Value)> {
        self.listed("propertyOverrides").filter_map(|setting| {
            Some((self.target_of(setting)?, setting.get("propertyPath")?.items(), setting.get("value")?))
        })
    }

    fn root_override(&self, key: &'static str) -> Option<&'a Value> {
        let root = self.root_file_id?;
        self.overrides().find(|&(target, path, _)| target == root && path == [key.into()]).map(|(.., value)| value)
    }
}

/// Of a `cc.TargetInfo`, unless it reaches into a nested instance.
fn file_id_in(target: &Value) -> Option<&str> {
    if let [file_id] = target.get("localID")?.items() { file_id.text() } else { None }
}

impl Document {
    pub fn node_name(&self, node: usize) -> Option<&str> {
        self.node_field(node, "_name")?.text()
    }

    pub fn is_active(&self, node: usize) -> bool {
        self.node_field(node, "_active") != Some(&Value::Flag(false))
    }

    /// An instance of Creator 3 has it among its overrides.
    fn node_field(&self, node: usize, key: &'static str) -> Option<&Value> {
        self.at(node).get(key).or_else(|| Instance::at(self, node)?.root_override(key))
    }

    /// Whether a node only stands for a prefab.
    pub fn is_stub(&self, node: usize) -> bool {
        Instance::at(self, node).is_some()
    }

    /// What tells an instance of Creator 3 from the others of its prefab.
    pub fn instance_id(&self, node: usize) -> Option<&str> {
        self.dig(node, &["_prefab", "instance", "fileId"])?.text()
    }

    /// Of a node, or in Creator 3 of a component.
    pub fn file_id(&self, element: usize) -> Option<&str> {
        ["_prefab", "__prefab"].iter().find_map(|info| self.dig(element, &[info, "fileId"])?.text())
    }
}
