//! What is wrong with a prefab or scene: its links, its fileIds and the assets that it needs.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::names::{AssetNames, AssetOrigin, asset_id};
use crate::cocos::{Document, FlawKind};

#[derive(Serialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// The `__id__` of the element at fault.
    pub id: Option<usize>,
    pub message: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(into = "&str")]
pub enum FaultKind {
    Unreadable,
    DanglingId,
    WrongParent,
    WrongLink,
    RepeatedFileId,
    MissingAsset,
}

impl From<FaultKind> for &str {
    fn from(kind: FaultKind) -> &'static str {
        match kind {
            FaultKind::Unreadable => "unreadable",
            FaultKind::DanglingId => "dangling-id",
            FaultKind::WrongParent => "wrong-parent",
            FaultKind::WrongLink => "wrong-link",
            FaultKind::RepeatedFileId => "repeated-file-id",
            FaultKind::MissingAsset => "missing-asset",
        }
    }
}

pub fn faults(document: &Document, names: &AssetNames) -> Vec<Fault> {
    let mut faults = Vec::new();
    for flaw in document.flaws() {
        let kind = match flaw.kind {
            FlawKind::NoRoot => FaultKind::Unreadable,
            FlawKind::Dangling => FaultKind::DanglingId,
            FlawKind::WrongParent => FaultKind::WrongParent,
            FlawKind::WrongLink => FaultKind::WrongLink,
        };
        faults.push(Fault { kind, id: Some(flaw.element), message: flaw.message });
    }
    repeated_file_ids(document, &mut faults);
    missing_assets(document, names, &mut faults);
    faults
}

/// A fileId is unique within one prefab, and a file may hold copies of several.
fn repeated_file_ids(document: &Document, faults: &mut Vec<Fault>) {
    let mut first = FxHashMap::default();
    for element in 0..document.len() {
        let node = document.link_at(element, "node").unwrap_or(element);
        let info = document.link_at(node, "_prefab");
        // Creator leaves stale fileIds on what was taken out of a prefab, where nothing looks them up.
        if info.is_none() && document.is_scene() {
            continue;
        }
        let (prefab, id) = match document.instance_id(element) {
            Some(id) => (None, id),
            None => (info.and_then(|info| document.link_at(info, "root")), document.file_id(element).unwrap_or("")),
        };
        let earlier = *first.entry((prefab, id)).or_insert(element);
        if !id.is_empty() && earlier != element {
            let message =
                format!("{} has the fileId {id}, as {} does", document.called(element), document.called(earlier));
            faults.push(Fault { kind: FaultKind::RepeatedFileId, id: Some(element), message });
        }
    }
}

/// Each is reported where it first occurs.
fn missing_assets(document: &Document, names: &AssetNames, faults: &mut Vec<Fault>) {
    let mut seen = FxHashSet::default();
    for element in 0..document.len() {
        document.unpack(element).visit(&mut |value| {
            let Some(id) = asset_id(value) else { return };
            if seen.insert(id.to_owned()) && names.asset(id).origin == AssetOrigin::Missing {
                let noun = if value.get("__uuid__").is_some() { "asset" } else { "script" };
                let message = format!("{} needs the {noun} {id}, which the project lacks", document.called(element));
                faults.push(Fault { kind: FaultKind::MissingAsset, id: Some(element), message });
            }
        });
    }
}
