//! Finds an asset's file and meta: where we put them, where we will, or where the user moved them.

use super::index::is_document;
use super::plan::Planner;
use crate::cocos::{Asset, Content, Unreadable, Value, meta};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::Found;

/// What is on disk for one asset.
#[derive(Default)]
pub struct Site {
    /// Where we would put it.
    pub home: String,
    pub moved_to: Option<String>,
    /// These two may be at a former path.
    pub file: Option<Found>,
    pub meta: Option<Found>,
    /// `None` beside a meta that cannot be read, where it is to be replaced.
    pub existing: Option<Value>,
    pub fresh: Value,
}

impl Site {
    pub fn path(&self) -> &str {
        self.moved_to.as_ref().unwrap_or(&self.home)
    }

    pub fn file_name(&self) -> &str {
        self.path().rsplit('/').next().unwrap_or("")
    }

    pub fn adoptable(&self, asset: &Asset) -> Vec<(String, String)> {
        self.existing.as_ref().map_or_else(Vec::new, |existing| meta::adoptable(asset, existing, &self.fresh))
    }

    /// The frames that an atlas has and is about to lose.
    pub fn dropped_frames(&self) -> impl Iterator<Item = &str> {
        let existing = self.existing.iter().filter(|_| self.home.ends_with(".plist"));
        let kept: rustc_hash::FxHashSet<_> = existing.clone().flat_map(|_| meta::frame_uuids(&self.fresh)).collect();
        existing.flat_map(meta::frame_uuids).filter(move |uuid| !kept.contains(uuid))
    }
}

pub fn unreadable(path: &str, fault: Unreadable) -> Diagnostic {
    let message = format!(
        "{}, so it is left alone. Mend it, or replace it with `build --force`, which keeps a backup",
        fault.cause
    );
    Diagnostic { line: fault.line, ..Diagnostic::new(Code::BadOutput, message).in_file(path) }
}

impl Planner<'_> {
    /// Folders come before what is in them, and take it along when they are moved.
    pub fn locate_all(&self, assets: Vec<Asset>) -> Vec<(Asset, Result<Site>)> {
        let mut root = None;
        let located = assets.into_iter().map(|asset| {
            let (parent, name) = asset.path.rsplit_once('/').unwrap_or(("", &asset.path));
            let home = match root.as_ref().or(self.folders.get(parent)) {
                _ if asset.path.is_empty() => self.output.folder.to_owned(),
                Some(parent) => format!("{parent}/{name}"),
                None => format!("{}/{}", self.output.folder, asset.path),
            };
            let site =
                self.locate(&asset.id.to_string(), home, matches!(asset.content, Content::Graph(_))).map(|mut site| {
                    site.fresh = meta::fresh(&asset, site.file_name(), self.output);
                    site
                });
            if asset.path.is_empty() {
                root = site.as_ref().ok().map(|site| site.path().to_owned());
            }
            (asset, site)
        });
        located.collect()
    }

    pub fn locate(&self, name: &str, home: String, document: bool) -> Result<Site> {
        let (claims, uuid) = (self.ledger.claims_on(name), self.output.ids.uuid(name));
        let is_ours = |meta: &Option<Found>| {
            meta.iter().filter_map(|meta| meta::parse(&meta.bytes).ok()).any(|meta| meta::uuid(&meta) == Some(&uuid))
        };
        let at =
            |path: &str| -> Result<_> { Ok((self.project.read(path)?, self.project.read(&format!("{path}.meta"))?)) };
        let site = |moved_to: Option<&str>, (file, meta): (Option<Found>, Option<Found>)| {
            let existing =
                meta.as_ref().map(|found| meta::parse(&found.bytes).map_err(|fault| unreadable(&found.path, fault)));
            let existing = existing.filter(|parsed| parsed.is_ok() || !self.forces()).transpose()?;
            Ok(Site {
                home: home.clone(),
                moved_to: moved_to.map(String::from),
                file,
                meta,
                existing,
                fresh: Value::Null,
            })
        };

        if let Some(moved_to) =
            claims.iter().rev().find_map(|claim| claim.moved_to.as_deref()).filter(|path| *path != home)
        {
            let found = at(moved_to)?;
            // A meta that git left in conflict still marks the place.
            let is_torn = found.1.as_ref().is_some_and(|meta| meta::parse(&meta.bytes).is_err());
            if found.0.is_some() && (is_ours(&found.1) || is_torn && !self.forces()) {
                return site(Some(moved_to), found);
            }
        }
        let mut found = if self.is_unborn(&home) { (None, None) } else { at(&home)? };
        for former in claims.iter().rev().map(|claim| &claim.path).filter(|path| **path != home) {
            let old = at(former)?;
            // Outside our folder, only its uuid shows that a file is ours to move.
            if self.is_inside(former) || is_ours(&old.1) {
                // A folder that is there already keeps its own meta.
                let is_folder = name.starts_with("folders.");
                found = (old.0.or(found.0), if is_folder { found.1.or(old.1) } else { old.1.or(found.1) });
            }
        }
        let in_place = site(None, found)?;
        let astray = in_place.file.is_none() || in_place.existing.as_ref().and_then(meta::uuid) != Some(&uuid);
        let elsewhere = (astray && (document || !claims.is_empty()))
            .then(|| self.index.path_of(&uuid, is_document(&home), self.ledger))
            .flatten();
        match elsewhere.filter(|path| *path != home) {
            Some(path) => site(Some(path), at(path)?),
            None => Ok(in_place),
        }
    }

    pub fn is_inside(&self, path: &str) -> bool {
        path.strip_prefix(self.output.folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    fn is_unborn(&self, path: &str) -> bool {
        self.unborn && path != self.output.folder && self.is_inside(path)
    }
}
