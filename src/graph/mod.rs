//! The salsa inputs, and thin queries over `gameabc`, `convert`, `cocos` and `image`.
//! Knows nothing of the disk: a file is a path and a hash, and its bytes come from a [`Reader`].

mod explain;
mod model;
mod render;
#[cfg(test)]
mod tests;
mod unit;
mod views;

use std::sync::Arc;

pub use crate::convert::Unit;
pub use explain::ObjectFacts;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use salsa::Setter;
use serde::{Deserialize, Serialize};
pub use unit::Survey;

use crate::cocos::{Sheets, Target};
use crate::convert::Options;
use crate::diagnostic::Result;
use crate::hash::Hash;

pub trait Reader: Send + Sync + std::panic::RefUnwindSafe {
    /// Fails if the file no longer has this hash.
    fn read(&self, path: &str, hash: Hash) -> Result<Vec<u8>>;
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Config {
    pub prefer: Prefer,
    pub target: Target,
    pub sheets: Sheets,
    pub options: Options,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Prefer {
    #[default]
    #[serde(alias = "export")]
    Json,
    Xml,
}

/// One for each path ever seen. Being there is a field of its own, so a repaint wakes no layer.
#[salsa::input]
struct File {
    #[returns(deref)]
    path: String,
    #[returns(copy)]
    present: bool,
    #[returns(copy)]
    hash: Hash,
}

#[salsa::input]
struct Inputs {
    /// By path in lower case.
    files: Arc<FxHashMap<String, File>>,
    config: Config,
}

#[salsa::db]
trait Db: salsa::Database {
    fn reader(&self) -> &dyn Reader;
}

#[salsa::db]
#[derive(Clone)]
struct Database {
    storage: salsa::Storage<Self>,
    reader: Arc<dyn Reader>,
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl Db for Database {
    fn reader(&self) -> &dyn Reader {
        &*self.reader
    }
}

/// One game's query graph. Each worker thread takes a clone, and drops it before the next update.
#[derive(Clone)]
pub struct Graph {
    db: Database,
    inputs: Inputs,
}

impl Graph {
    pub fn new(reader: Arc<dyn Reader>, config: Config) -> Graph {
        Self::with_storage(salsa::Storage::new(None), reader, config)
    }

    fn with_storage(storage: salsa::Storage<Database>, reader: Arc<dyn Reader>, config: Config) -> Graph {
        let db = Database { storage, reader };
        Graph { inputs: Inputs::new(&db, Arc::default(), config), db }
    }

    /// Setters do not compare, so only what differs is set.
    pub fn update<'a>(&mut self, files: impl Iterator<Item = (&'a str, Hash)>, config: &Config) {
        let (db, inputs) = (&mut self.db, self.inputs);
        if inputs.config(db) != config {
            inputs.set_config(db).to(config.clone());
        }
        let mut known = inputs.files(db).clone();
        let mut seen = FxHashSet::with_capacity_and_hasher(known.len(), Default::default());
        for (path, hash) in files {
            let lower = path.to_lowercase();
            let file = known.get(&lower).copied().unwrap_or_else(|| {
                let file = File::new(db, path.to_owned(), true, hash);
                Arc::make_mut(&mut known).insert(lower, file);
                file
            });
            seen.insert(file);
            if file.path(db) != path {
                file.set_path(db).to(path.to_owned());
            }
            if file.hash(db) != hash {
                file.set_hash(db).to(hash);
            }
        }
        for file in known.values() {
            if file.present(db) != seen.contains(file) {
                file.set_present(db).to(seen.contains(file));
            }
        }
        if !Arc::ptr_eq(&known, inputs.files(db)) {
            inputs.set_files(db).to(known);
        }
    }

    /// What there is to build. Fails where the game as a whole cannot be read.
    pub fn survey(&self) -> Result<Survey> {
        // rayon must stay outside queries, so the saves are parsed side by side before one needs them all.
        if model::prefers_saves(&self.db, self.inputs) {
            let saves = model::saved_layer_files(&self.db, self.inputs);
            saves.par_iter().for_each_with(self.db.clone(), |db, (_, &file)| _ = model::saved_layer(db, file));
        }
        unit::survey(&self.db, self.inputs)
    }
}

impl Inputs {
    fn file(self, db: &dyn Db, path: &str) -> Option<File> {
        self.files(db).get(&path.to_lowercase()).copied().filter(|file| file.present(db))
    }
}

impl File {
    /// An error from `parse` is given the file's name.
    fn parse<T>(self, db: &dyn Db, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        parse(&self.bytes(db)?).map_err(|fault| fault.in_file(self.path(db)))
    }

    fn bytes(self, db: &dyn Db) -> Result<Vec<u8>> {
        db.reader().read(self.path(db), self.hash(db))
    }
}

/// Passes a memo's error on.
fn ok<T>(memo: &Result<T>) -> Result<&T> {
    memo.as_ref().map_err(Clone::clone)
}
