//! Finds the asset behind a uuid or a script's class id, by the metas of a Cocos project.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::cocos::{self, Ids, Value, meta, project};
use crate::disk::{self, ProjectDir, Stamp};

/// Extensions bring assets of their own.
const FOLDERS: [&str; 3] = ["assets", "extensions", "packages"];

/// Paths by uuid and by class id.
pub type Places = FxHashMap<String, String>;

pub struct Catalog<'a> {
    pub project: &'a ProjectDir,
    /// Where assets should be, which spares reading thousands of metas.
    expected: Places,
    scanned: OnceLock<Places>,
    entries: Mutex<FxHashMap<String, Arc<Entry>>>,
}

/// An asset, or a part of one such as a frame.
pub struct Entry {
    pub path: String,
    /// Tells a frame from the others of its atlas.
    pub part: Option<String>,
    pub settings: Value,
    pub meta_stamp: Stamp,
}

impl<'a> Catalog<'a> {
    /// Searches the project only for what is not where it is expected.
    pub fn expecting(project: &'a ProjectDir, expected: Places) -> Self {
        Catalog { project, expected, scanned: OnceLock::new(), entries: Mutex::default() }
    }

    pub fn scanning(project: &'a ProjectDir) -> Self {
        let places: Vec<_> = metas(project).par_iter().flat_map_iter(|meta| places_in(project, meta)).collect();
        Catalog { scanned: Places::from_iter(places).into(), ..Self::expecting(project, Places::default()) }
    }

    pub fn find(&self, id: &str) -> Option<Arc<Entry>> {
        let known = || self.entries.lock().expect("no holder panics").get(id).cloned();
        let among = |places: &Places| {
            self.learn(places.get(id.split('@').next()?)?);
            known()
        };
        // On one thread, since rayon could hand this one another search while it waits.
        let scan = || metas(self.project).iter().flat_map(|meta| places_in(self.project, meta)).collect();
        known().or_else(|| among(&self.expected)).or_else(|| {
            let may_be_here = self.scanned.get().is_some() || cocos::builtin_name(id).is_none();
            may_be_here.then(|| among(self.scanned.get_or_init(scan)))?
        })
    }

    fn learn(&self, path: &str) -> Option<()> {
        if !self.project.has(path) {
            return None;
        }
        let meta_path = format!("{path}.meta");
        let meta_stamp = self.project.stamp(&meta_path);
        let meta = meta::parse(&self.project.read_through_links(&meta_path)?).ok()?;
        let entry = |meta: &Value, part: Option<&str>| {
            let settings = meta.get("userData").unwrap_or(meta).clone();
            Arc::new(Entry { path: path.into(), part: part.map(String::from), settings, meta_stamp })
        };
        let whole = entry(&meta, None);
        let mut found: Vec<_> = ids_of(path, meta::uuid(&meta)?).map(|id| (id, whole.clone())).collect();
        let is_picture = [".png", ".jpg", ".jpeg", ".webp"].iter().any(|ending| path.ends_with(ending));
        for (key, sub) in meta.get("subMetas").map_or(&[][..], Value::fields) {
            let part = (!is_picture).then(|| sub.text_at("name").unwrap_or(key));
            found.extend(sub.text_at("uuid").map(|uuid| (uuid.to_owned(), entry(sub, part))));
        }
        self.entries.lock().expect("no holder panics").extend(found);
        Some(())
    }
}

/// The Cocos project whose assets include this file.
pub fn project_of(file: &Path) -> Option<PathBuf> {
    let is_project = |folder: &&Path| {
        folder.join("assets").is_dir() && project::MARKERS.iter().any(|name| folder.join(name).is_file())
    };
    // The outermost, since an extension inside a project looks like one too.
    let whole = disk::real_path(file);
    let holds_it = |folder: &&Path| FOLDERS.iter().any(|inner| whole.starts_with(folder.join(inner)));
    whole.ancestors().filter(holds_it).filter(is_project).last().map(Path::to_owned)
}

/// What a prefab may call the asset: its uuid, and for a script its class id.
pub fn ids_of(path: &str, uuid: &str) -> impl Iterator<Item = String> + use<> {
    [uuid.to_owned()].into_iter().chain(is_script(path).then(|| Ids::class_id(uuid)))
}

pub fn is_script(path: &str) -> bool {
    [".ts", ".js", ".coffee"].iter().any(|ending| path.ends_with(ending))
}

/// As the asset's meta gives it.
pub fn uuid_of(project: &ProjectDir, path: &str) -> Option<String> {
    let meta = meta::parse(&project.read_through_links(&format!("{path}.meta"))?).ok()?;
    meta::uuid(&meta).map(String::from)
}

fn metas(project: &ProjectDir) -> Vec<String> {
    FOLDERS.iter().flat_map(|folder| project.files_under(folder)).filter(|path| path.ends_with(".meta")).collect()
}

fn places_in(project: &ProjectDir, meta: &str) -> Vec<(String, String)> {
    let (Some(bytes), Some(path)) = (project.read_through_links(meta), meta.strip_suffix(".meta")) else {
        return Vec::new();
    };
    let uuids = cocos::declared_uuids(&bytes).filter(|uuid| !uuid.contains('@'));
    uuids.flat_map(|uuid| ids_of(path, uuid)).map(|id| (id, path.to_owned())).collect()
}
