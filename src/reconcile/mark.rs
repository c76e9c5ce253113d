//! The mark that tells which generated version a prefab or scene descends from.
//!
//! Creator drops the fields that it does not know, so the mark sits in one that it saves and never uses: the name
//! of a component, or in a prefab of Creator 1, whose root has none, the root's tag.

use memchr::memmem;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::cocos::Document;

/// Stored with users' projects, so it never changes.
const PREFIX: &str = "gameabc2cocos:";
/// Marks run from here to twice this, which fits a tag and is far from any that somebody sets.
const FIRST: u32 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Version {
    Marked(u32),
    /// Written before there were marks.
    Unmarked,
}

impl Version {
    fn of_sum(sum: u32) -> Version {
        Version::Marked(FIRST + sum % FIRST)
    }

    /// What the text of a file of this version holds, or for want of a mark what the next version's does.
    pub fn needle(self) -> String {
        match self {
            Version::Marked(number) => number.to_string(),
            Version::Unmarked => PREFIX.into(),
        }
    }

    /// False only if the file is not of this version.
    pub fn may_be_in(self, text: &[u8]) -> bool {
        self == Version::Unmarked || memmem::find(text, self.needle().as_bytes()).is_some()
    }

    /// Of a merge of two versions. It is the merged content's own fingerprint if they changed different nodes.
    pub fn of_merge(base: Version, one: Version, other: Version) -> Version {
        let number = |version| if let Version::Marked(number) = version { number } else { 0 };
        if one == base || one == other {
            other
        } else if other == base {
            one
        } else {
            Version::of_sum(number(one).wrapping_add(number(other)).wrapping_sub(number(base)))
        }
    }
}

enum Carrier {
    Tag(usize),
    Name(usize),
}

fn carrier(document: &Document) -> Option<Carrier> {
    let root = document.root()?;
    let mut components: Vec<usize> = if document.is_scene() {
        (0..document.len()).filter(|&element| document.class(element) == "cc.Canvas").collect()
    } else if document.packed(root).get("_tag").is_some() {
        return Some(Carrier::Tag(root));
    } else {
        let is_ours = |&part: &usize| {
            document.class(part) == "cc.UITransform" || document.packed(part).get("screenWidth").is_some()
        };
        document.members(root, "_components").filter(is_ours).collect()
    };
    components.sort_by_key(|&component| !document.text_at(component, "_name").unwrap_or("").starts_with(PREFIX));
    components.first().copied().map(Carrier::Name)
}

/// `None` where somebody deleted the mark's place, or uses it.
pub fn version(document: &Document) -> Option<Version> {
    match carrier(document)? {
        Carrier::Tag(root) => match document.packed(root).get("_tag")?.number()? {
            -1.0 => Some(Version::Unmarked),
            tag => (tag >= f64::from(FIRST)).then_some(Version::Marked(tag as u32)),
        },
        Carrier::Name(component) => match document.text_at(component, "_name").unwrap_or("") {
            "" => Some(Version::Unmarked),
            name => name.strip_prefix(PREFIX)?.parse().ok().map(Version::Marked),
        },
    }
}

pub fn set(document: &mut Document, new: Version) {
    let (Some(carrier), Some(old)) = (carrier(document), version(document)) else { return };
    match (carrier, new) {
        _ if old == new => {}
        (Carrier::Tag(root), Version::Marked(number)) => document.edit(root, |root| root.set("_tag", number)),
        (Carrier::Tag(root), Version::Unmarked) => document.edit(root, |root| root.set("_tag", -1)),
        (Carrier::Name(component), Version::Marked(number)) => {
            document.edit(component, |component| component.set("_name", format!("{PREFIX}{number}")));
        }
        (Carrier::Name(component), Version::Unmarked) => {
            document.edit(component, |component| component.set("_name", ""))
        }
    }
}

/// Takes the mark out, so that it is no difference between versions.
pub fn take(document: &mut Document) -> Option<Version> {
    let version = version(document);
    set(document, Version::Unmarked);
    version
}

/// Shows a document that has no mark with this one.
pub fn with<T>(document: &mut Document, version: Version, look: impl FnOnce(&Document) -> T) -> T {
    set(document, version);
    let seen = look(document);
    set(document, Version::Unmarked);
    seen
}

/// The mark for a document that has none: the sum of a hash for each node, whatever the order of the elements.
pub fn fingerprint(document: &Document) -> Version {
    // For each element that is a node, its place among the nodes.
    let mut places = vec![u32::MAX; document.len()];
    let (mut nodes, mut ids) = (Vec::new(), Vec::new());
    let mut pending = Vec::from_iter(document.root());
    while let Some(node) = pending.pop() {
        if places[node] == u32::MAX {
            places[node] = nodes.len() as u32;
            nodes.push(node);
            ids.push(document.file_id(node).or_else(|| document.text_at(node, "_id")).unwrap_or(""));
            pending.extend(document.members(node, "_children"));
        }
    }
    let hash_nodes = |nodes: &[usize]| {
        let (mut sum, mut text, mut pending, mut met) = (0u32, Vec::new(), Vec::new(), FxHashSet::default());
        for &node in nodes {
            text.clear();
            met.clear();
            pending.push(node);
            while let Some(element) = pending.pop() {
                text.extend_from_slice(document.packed(element).bytes);
                for to in document.links(element).filter(|&to| to != 0) {
                    match ids.get(places[to] as usize) {
                        Some(id) => text.extend_from_slice(id.as_bytes()),
                        None if met.insert(to) => pending.push(to),
                        None => {}
                    }
                }
            }
            let hash = blake3::hash(&text);
            sum = sum.wrapping_add(u32::from_le_bytes(*hash.as_bytes().first_chunk().expect("it has 32 bytes")));
        }
        sum
    };
    Version::of_sum(nodes.par_chunks(1024).map(hash_nodes).reduce(|| 0, u32::wrapping_add))
}
