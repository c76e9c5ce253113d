//! A prefab, scene or clip of any Creator version: an array of elements that link to each other.

use serde::{Serialize, Serializer};

use super::Value;
use super::value::{Renumbered, pretty};

#[derive(Clone, Debug, Default)]
pub struct Document {
    pub elements: Vec<Value>,
}

#[derive(Debug)]
pub struct Unreadable {
    pub line: Option<u32>,
    pub cause: String,
}

/// Reads a JSON file of Creator's.
pub(super) fn read_json(bytes: &[u8]) -> Result<Value, Unreadable> {
    let undecodable = |line| Unreadable { line: Some(line), cause: crate::text::Undecodable::CAUSE.into() };
    let text = crate::text::decode(bytes).map_err(|fault| undecodable(fault.line))?;
    serde_json::from_str(&text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or("");
        let cause = match error {
            _ if line.starts_with("<<<<<<<") => "it has git conflict markers".to_owned(),
            _ if error.is_eof() => "it is cut off".to_owned(),
            _ => error.to_string(),
        };
        Unreadable { line: Some(error.line() as u32), cause }
    })
}

impl Document {
    /// Takes dangling links, which lead to null. [`Document::parse`] refuses them.
    pub fn parse_loosely(bytes: &[u8]) -> Result<Document, Unreadable> {
        match read_json(bytes)? {
            Value::List(elements) if elements.first().is_some_and(|first| !first.class().is_empty()) => {
                Ok(Document { elements })
            }
            _ => Err(Unreadable { line: None, cause: "it is not a prefab or a scene".into() }),
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Document, Unreadable> {
        let document = Self::parse_loosely(bytes)?;
        let cause = match document.dangling_links().first() {
            Some((from, to)) => format!("element {from} links to __id__ {to}, which does not exist"),
            None if document.root().is_none() => "it has no root node".into(),
            None => return Ok(document),
        };
        Err(Unreadable { line: None, cause })
    }

    /// Each as the element that holds it and the index that it names.
    pub fn dangling_links(&self) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        for (from, element) in self.elements.iter().enumerate() {
            element.visit(&mut |value| {
                found.extend(value.link().filter(|&to| to >= self.elements.len()).map(|to| (from, to)))
            });
        }
        found
    }

    /// In the editor's order: depth first from element 0. What nothing links to is left out.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut indices = vec![usize::MAX; self.elements.len()];
        let (mut order, mut pending) = (Vec::with_capacity(indices.len()), vec![0]);
        while let Some(index) = pending.pop() {
            if indices.get(index) == Some(&usize::MAX) {
                indices[index] = order.len();
                order.push(&self.elements[index]);
                let mark = pending.len();
                self.elements[index].visit(&mut |value| pending.extend(value.link()));
                pending[mark..].reverse();
            }
        }

        struct InOrder<'a>(&'a [&'a Value], &'a [usize]);
        impl Serialize for InOrder<'_> {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_seq(self.0.iter().map(|element| Renumbered(element, self.1)))
            }
        }
        pretty(&InOrder(&order, &indices), order.len() * 640)
    }

    pub fn push(&mut self, element: Value) -> Value {
        let index = self.reserve();
        self.put(index, element);
        Value::Link(index)
    }

    /// A place for an element that is [`put`](Document::put) there later.
    pub fn reserve(&mut self) -> usize {
        self.elements.push(Value::Null);
        self.elements.len() - 1
    }

    pub fn put(&mut self, index: usize, element: Value) {
        self.elements[index] = element;
    }

    pub fn len(&self) -> usize {
        self.elements.len()
    }

    pub fn unpack(&self, index: usize) -> Value {
        self.at(index).clone()
    }

    pub fn class(&self, index: usize) -> &str {
        self.at(index).class()
    }

    pub fn link_at(&self, index: usize, key: &str) -> Option<usize> {
        self.at(index).get(key)?.link()
    }

    pub fn links(&self, index: usize) -> impl Iterator<Item = usize> {
        let mut links = Vec::new();
        self.at(index).visit(&mut |value| links.extend(value.link()));
        links.into_iter()
    }

    pub fn at(&self, index: usize) -> &Value {
        self.elements.get(index).unwrap_or(&Value::Null)
    }

    /// The element that a link leads to, or the value itself.
    pub fn follow<'a>(&'a self, value: &'a Value) -> &'a Value {
        value.link().map_or(value, |index| self.at(index))
    }

    /// The value at the end of a path of keys, following links all the way.
    pub fn dig(&self, element: usize, keys: &[&str]) -> Option<&Value> {
        keys.iter().try_fold(self.at(element), |value, key| Some(self.follow(value.get(key)?)))
    }

    pub fn is_scene(&self) -> bool {
        self.at(0).get("scene").is_some()
    }

    pub fn root(&self) -> Option<usize> {
        self.at(0).get("data").or(self.at(0).get("scene"))?.link()
    }

    /// The elements that a list such as `_children` links to.
    pub fn members(&self, node: usize, list: &str) -> impl DoubleEndedIterator<Item = usize> + use<'_> {
        self.at(node).get(list).map_or(&[][..], Value::items).iter().filter_map(Value::link)
    }

    pub fn component(&self, node: usize, class: &str) -> Option<&Value> {
        self.members(node, "_components").map(|index| self.at(index)).find(|component| component.class() == class)
    }

    /// The editor keeps these names equal to the file's, where the version saves them.
    pub fn set_stem(&mut self, stem: &str) {
        for index in [Some(0), self.root()].into_iter().flatten() {
            let mut element = self.unpack(index);
            if element.text_at("_name").is_some_and(|name| !name.is_empty()) {
                element.set("_name", stem.to_owned());
                self.put(index, element);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::merge;

    /// Every element, with the class of what it links to in place of each index.
    fn unlinked(document: &Document) -> Vec<String> {
        let describe = |element: &Value| {
            let mut text = String::new();
            element.visit(&mut |value| match value {
                Value::Link(index) => text.push_str(document.at(*index).class()),
                Value::Object(fields) => text.extend(fields.iter().map(|(key, _)| &**key)),
                Value::List(_) => {}
                plain => text.push_str(&format!("{plain:?}")),
            });
            text
        };
        let mut elements: Vec<_> = document.elements.iter().map(describe).collect();
        elements.sort();
        elements
    }

    #[test]
    #[ignore = "needs the reference material"]
    fn every_saved_sample_reads_and_writes_back_equal() {
        let folder = std::env::var_os("GAMEABC2COCOS_REFERENCE").expect("GAMEABC2COCOS_REFERENCE is not set");
        let samples = crate::disk::ProjectDir::new(folder.as_ref());
        let mut paths = samples.files_under("cocos/samples");
        paths.retain(|path| [".prefab", ".scene", ".fire"].iter().any(|ending| path.ends_with(ending)));
        assert!(paths.len() > 20);
        for path in paths {
            let saved = samples.read(&path).unwrap().unwrap().bytes;
            let document = Document::parse(&saved).unwrap();
            let written = Document::parse(&document.to_bytes()).unwrap();
            // One sample has an element out of order, which writing puts right.
            let in_order = !path.ends_with("editbox-events.scene");
            assert!(written.elements == document.elements || !in_order, "{path}");
            assert!(unlinked(&written) == unlinked(&document), "{path}");
            assert_eq!(merge::edits(&document, &written, |_| None), [], "{path}");
        }
    }
}
