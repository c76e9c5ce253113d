//! Remembers stamps, keys and diagnostics between processes. It may vanish at any time.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::sources::Listing;
use super::stamp::Folder;
use super::{ProjectDir, STATE_FOLDER, Stamp};
use crate::convert::Unit;
use crate::diagnostic::Diagnostic;
use crate::hash::Hash;

#[derive(Default, Serialize, Deserialize)]
pub struct Cache {
    pub settings: Hash,
    /// The last build left nothing to retry.
    pub complete: bool,
    pub ledger: LedgerMark,
    pub sources: Listing,
    /// Sorted by unit.
    pub units: Vec<UnitRecord>,
    /// Those that belong to no unit.
    pub diagnostics: Vec<Diagnostic>,
}

/// The ledger that the records go with.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LedgerMark {
    pub folder: String,
    pub stamp: Stamp,
    pub hash: Hash,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct UnitRecord {
    pub unit: Unit,
    /// `None` where it has to run again whatever changes.
    pub key: Option<Hash>,
    pub assets: Vec<AssetRecord>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AssetRecord {
    pub name: String,
    pub path: String,
    pub file: Stamp,
    pub meta: Stamp,
    pub base: Option<Stamp>,
}

pub fn path(game_folder: &str) -> String {
    format!("{STATE_FOLDER}/cache/{}", Hash::of_bytes(game_folder.as_bytes()))
}

/// Changes with the release, and with every build of the program between releases.
fn program() -> Hash {
    let file = std::env::current_exe().and_then(std::fs::metadata).ok();
    Hash::of(&(env!("CARGO_PKG_VERSION"), file.map(|file| (file.len(), file.modified().ok()))))
}

impl Cache {
    /// A damaged cache, or another program's, is an empty one.
    pub fn load(project: &ProjectDir, path: &str) -> Cache {
        let decode = |bytes: &[u8]| {
            let (header, body) = postcard::take_from_bytes::<(Hash, u32)>(bytes).ok()?;
            (header == (program(), crc32fast::hash(body))).then(|| postcard::from_bytes(body).ok())?
        };
        project.read(path).ok().flatten().and_then(|found| decode(&found.bytes)).unwrap_or_default()
    }

    /// Without a cache the next build is slower and no worse, so a failure is not reported.
    pub fn save(&self, project: &ProjectDir, path: &str) {
        let encode = || {
            let body = postcard::to_stdvec(self).ok()?;
            Some([postcard::to_stdvec(&(program(), crc32fast::hash(&body))).ok()?, body].concat())
        };
        if let (Ok(whole), Some(bytes)) = (project.reach(path), encode()) {
            // The checksum exposes a torn write, and a new file is not flushed as a replaced one is.
            let _ = std::fs::remove_file(&whole);
            let _ = super::write_file(&whole, &bytes);
            let _ = super::write_new_file(&whole.with_file_name(".gitignore"), b"*\n");
        }
    }

    /// For each record, whether one of its files is no longer as it was left.
    pub fn disturbed(&self, project: &ProjectDir) -> Vec<bool> {
        let check = |(opened, name): &mut (Option<(String, Folder)>, String),
                     path: &str,
                     ending: &str,
                     stamp: Stamp| {
            let (parent, file) = path.rsplit_once('/').unwrap_or(("", path));
            if opened.as_ref().is_none_or(|(known, _)| known != parent) {
                *opened = Folder::open(&project.root.join(parent)).ok().map(|folder| (parent.to_owned(), folder));
            }
            name.clear();
            name.extend([file, ending]);
            opened.as_ref().is_some_and(|(_, folder)| folder.status(name).is_ok_and(|status| status.stamp() == stamp))
        };
        let records = self.units.par_iter().with_min_len(16).map_init(Default::default, |(beside, apart), record| {
            !record.assets.iter().all(|asset| {
                let base = |stamp| check(apart, &super::ledger::base_path(&self.ledger.folder, &asset.name), "", stamp);
                check(beside, &asset.path, "", asset.file)
                    && check(beside, &asset.path, ".meta", asset.meta)
                    && asset.base.is_none_or(base)
            })
        });
        records.collect()
    }
}

impl AssetRecord {
    /// A file and its meta, or a folder's meta alone.
    pub fn file_count(&self) -> usize {
        if self.name.starts_with("folders.") { 1 } else { 2 }
    }

    /// Takes the stamp of its file, its meta or its base.
    pub fn note(&mut self, path: &str, stamp: Stamp) {
        match path.strip_prefix(&self.path) {
            Some("") => self.file = stamp,
            Some(".meta") => self.meta = stamp,
            _ if path.starts_with(STATE_FOLDER) => self.base = Some(stamp),
            _ => {}
        }
    }
}
