//! What else the Cocos project holds. It is read only when something is missing or about to go.

use std::sync::{Mutex, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::clips::{self, ClipWithPaths};
use crate::cocos::{self, meta};
use crate::disk::ProjectDir;
use crate::disk::apply::Action;
use crate::disk::ledger::Ledger;

pub struct Index<'a> {
    project: &'a ProjectDir,
    files: OnceLock<Vec<String>>,
    /// Paths by uuid: of prefabs and scenes, and of the rest.
    by_uuid: [OnceLock<FxHashMap<String, Vec<String>>>; 2],
    referrers: OnceLock<Vec<Referrer>>,
    clips: OnceLock<Vec<ClipWithPaths>>,
    /// What a dry run would have written, or with `None` moved away.
    pretended: Mutex<FxHashMap<String, Option<Vec<u8>>>>,
}

pub struct Referrer {
    pub path: String,
    pub references: cocos::References,
}

pub fn is_document(path: &str) -> bool {
    [".prefab", ".scene", ".fire"].iter().any(|ending| path.ends_with(ending))
}

fn refers(path: &str) -> bool {
    let endings = [".anim", ".mtl", ".animgraph", ".fnt.meta", ".plist.meta", ".labelatlas.meta"];
    is_document(path) || endings.iter().any(|ending| path.ends_with(ending))
}

impl<'a> Index<'a> {
    pub fn new(project: &'a ProjectDir) -> Self {
        let (files, by_uuid, referrers, pretended) = Default::default();
        Index { project, clips: OnceLock::new(), files, by_uuid, referrers, pretended }
    }

    /// Those that name nodes, which only hand-made ones do.
    pub(super) fn clips(&self) -> &[ClipWithPaths] {
        self.clips.get_or_init(|| clips::read_all(self.project, self.files()))
    }

    pub fn files(&self) -> &[String] {
        self.files.get_or_init(|| self.project.files_under("assets"))
    }

    /// Where the user has put the asset with this uuid, or copies of it.
    pub fn paths_of(&self, uuid: &str, document: bool, ledger: &Ledger) -> &[String] {
        let paths = self.by_uuid[usize::from(document)].get_or_init(|| {
            // Thousands of pictures are where we put them, and need not be read to be ruled out.
            let in_place: FxHashSet<&str> =
                ledger.claims.values().flatten().filter(|_| !document).map(|claim| &*claim.path).collect();
            let assets = self.files().iter().filter_map(|path| Some((path, path.strip_suffix(".meta")?)));
            let wanted = assets.filter(|(_, asset)| {
                is_document(asset) == document && !in_place.contains(asset) && self.project.has(asset)
            });
            let mut paths: FxHashMap<String, Vec<String>> = FxHashMap::default();
            for (path, asset) in wanted.filter(|(_, asset)| crate::disk::is_asset_path(asset)) {
                let meta = self.project.read_through_links(path).and_then(|bytes| meta::parse(&bytes).ok());
                if let Some(uuid) = meta.as_ref().and_then(meta::uuid) {
                    paths.entry(uuid.into()).or_default().push(asset.into());
                }
            }
            paths
        });
        paths.get(uuid).map_or(&[], Vec::as_slice)
    }

    /// Whether a dry run would have put another file of ours there.
    pub fn would_replace(&self, path: &str) -> bool {
        self.pretended.lock().expect("no holder panics").get(path).is_some_and(Option::is_some)
    }

    /// A meta as the build has left it, or in a dry run would have.
    pub fn meta(&self, asset: &str) -> Option<cocos::Value> {
        let path = format!("{asset}.meta");
        let pretended = self.pretended.lock().expect("no holder panics").get(&path).cloned();
        meta::parse(&pretended.unwrap_or_else(|| self.project.read_through_links(&path))?).ok()
    }

    pub fn referrers(&self) -> &[Referrer] {
        self.referrers.get_or_init(|| {
            let pretended = self.pretended.lock().expect("no holder panics");
            let on_disk = self.files().iter().filter(|path| refers(path) && !pretended.contains_key(*path));
            let on_disk = on_disk
                .filter_map(|path| Some((path, cocos::References::in_file(&self.project.read_through_links(path)?))));
            let planned = pretended
                .iter()
                .filter(|(path, _)| refers(path))
                .filter_map(|(path, bytes)| Some((path, cocos::References::in_file(bytes.as_ref()?))));
            on_disk
                .chain(planned)
                .map(|(path, references)| Referrer { path: path.trim_end_matches(".meta").to_owned(), references })
                .collect()
        })
    }

    /// Prefabs have been written since they were read.
    pub fn forget_references(&mut self) {
        self.files.take();
        self.referrers.take();
    }

    pub fn pretend(&self, action: Action) {
        let mut pretended = self.pretended.lock().expect("no holder panics");
        match action {
            Action::Write(file) | Action::Rebase { file: Some(file), .. } => {
                let is_read_again = refers(&file.path) || file.path.ends_with(".meta");
                pretended.insert(file.path, Some(if is_read_again { file.bytes.into_bytes() } else { Vec::new() }));
            }
            Action::Move { from, to } => {
                if refers(&to) || to.ends_with(".meta") {
                    pretended.insert(to, self.project.read_through_links(&from));
                }
                pretended.insert(from, None);
            }
            _ => {}
        }
    }
}
