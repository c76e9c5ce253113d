//! Where a build has to look, and what it may do yet.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::disk::{self, Stamp};

#[derive(Clone, Debug, PartialEq)]
pub struct Scope {
    pub sources: Touched,
    pub outputs: Touched,
    /// False while Creator or git may be half way through moving a file, when no missing one is put back.
    pub outputs_quiet: bool,
    /// False while an export may still be under way, when nothing is deleted.
    pub settled: bool,
    /// Whether to give way to a git that holds its lock. A build from one of git's hooks must not.
    pub yields_to_git: bool,
    /// As it was before the settings were read. A build gives way once it differs, as after a checkout.
    pub settings_file: Option<(PathBuf, Stamp)>,
}

/// What may have changed since this builder's last build.
#[derive(Clone, Debug, PartialEq)]
pub enum Touched {
    Everything,
    /// Absolute, and through no link.
    Paths(BTreeSet<PathBuf>),
}

impl Scope {
    pub const EVERYTHING: Scope = Scope {
        sources: Touched::Everything,
        outputs: Touched::Everything,
        outputs_quiet: true,
        settled: true,
        yields_to_git: false,
        settings_file: None,
    };

    pub(super) fn has_stale_settings(&self) -> bool {
        self.settings_file.as_ref().is_some_and(|(path, stamp)| Stamp::of(path) != *stamp)
    }
}

impl Default for Touched {
    fn default() -> Touched {
        Touched::Paths(BTreeSet::new())
    }
}

impl Touched {
    pub fn add(&mut self, path: PathBuf) {
        /// Past this, looking at everything is the cheaper way.
        const MOST_PATHS: usize = 50_000;
        match self {
            Touched::Paths(paths) if paths.len() < MOST_PATHS => _ = paths.insert(path),
            _ => *self = Touched::Everything,
        }
    }

    /// Those in a folder, by their paths in it. `None` stands for everything.
    pub(super) fn inside(&self, folder: &Path) -> Option<BTreeSet<String>> {
        let Touched::Paths(paths) = self else { return None };
        if paths.is_empty() {
            return Some(BTreeSet::new());
        }
        let real = disk::real_path(folder);
        let inner = paths.iter().filter_map(|path| path.strip_prefix(&real).ok()?.to_str());
        Some(inner.map(|path| path.replace(std::path::MAIN_SEPARATOR, "/")).collect())
    }

    /// The assets and the state in a Cocos project. A meta stands for its asset.
    pub(super) fn outputs_in(&self, project: &Path) -> Option<BTreeSet<String>> {
        let mut paths = BTreeSet::new();
        // `assets` may be a link.
        for top in ["assets", disk::STATE_FOLDER] {
            let inner = self.inside(&project.join(top))?;
            paths.extend(inner.iter().map(|path| format!("{top}/{}", path.trim_end_matches(".meta"))));
        }
        Some(paths)
    }
}
