//! What the rest of the Cocos project means for one prefab or scene.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::clips;
use super::index::Referrer;
use super::plan::Planner;
use crate::catalog;
use crate::cocos::{self, Document};
use crate::merge::{Finding, MergePolicy, Side};

pub struct Surroundings<'a> {
    pub planner: &'a Planner<'a>,
    pub asset: &'a str,
    /// Where the file is and where it goes, which differ while it moves.
    own_paths: Vec<&'a str>,
    pub choose: &'a dyn Fn(&Finding) -> Option<Side>,
    /// File names by class id.
    scripts: OnceCell<FxHashMap<String, String>>,
}

impl<'a> Surroundings<'a> {
    pub fn new(planner: &'a Planner<'a>, asset: &'a str, own_paths: &[&'a str]) -> Self {
        Surroundings { planner, asset, own_paths: own_paths.to_vec(), choose: &|_| None, scripts: OnceCell::new() }
    }

    pub fn others(&self) -> impl Iterator<Item = &Referrer> {
        self.planner.index.referrers().iter().filter(|referrer| !self.own_paths.contains(&&*referrer.path))
    }

    /// Whether something may depend on what differs between an unedited file and its replacement.
    pub fn may_need(&self, old: &[u8], new: &[u8], is_scene: bool) -> bool {
        let (ids, names) = rayon::join(
            || displaced(cocos::file_ids(old), cocos::file_ids(new)),
            || displaced(cocos::node_names(old), cocos::node_names(new)),
        );
        if ids.iter().any(|file_id| self.is_addressed(file_id)) {
            return true;
        }
        // A scene has its instances' names among their overrides.
        let paths_change = is_scene || !ids.is_empty() || !names.is_empty();
        paths_change
            && !self.planner.index.clips().is_empty()
            && Document::parse(old).is_ok_and(|document| !self.nodes_on_paths(&document).is_empty())
    }
}

impl MergePolicy for Surroundings<'_> {
    fn choose(&self, finding: &Finding) -> Option<Side> {
        (self.choose)(finding)
    }

    fn is_addressed(&self, file_id: &str) -> bool {
        self.others().any(|referrer| referrer.references.addressed.contains(file_id))
    }

    fn nodes_on_paths(&self, document: &Document) -> Vec<(usize, String)> {
        clips::animated_nodes(document, self)
    }

    fn prefab(&self, uuid: &str) -> Option<Document> {
        let path = self.planner.index.paths_of(uuid, true, self.planner.ledger).first().map(String::as_str)?;
        Document::parse_strictly(&self.planner.project.read_through_links(path)?).ok()
    }

    fn script_name(&self, class: &str) -> Option<String> {
        if class.starts_with("cc.") {
            return None;
        }
        let scripts = self.scripts.get_or_init(|| {
            let mut scripts = FxHashMap::default();
            for path in self.planner.index.files().iter().filter(|path| catalog::is_script(path)) {
                if let Some(uuid) = catalog::uuid_of(self.planner.project, path) {
                    scripts.insert(cocos::Ids::class_id(&uuid), path.rsplit('/').next().unwrap_or(path).to_owned());
                }
            }
            scripts
        });
        scripts.get(class).cloned()
    }
}

/// The old items that may be gone from the new ones, or stand for something else there.
fn displaced<T: PartialEq>(old: impl Iterator<Item = T>, new: impl Iterator<Item = T>) -> Vec<T> {
    let (mut old, new): (Vec<_>, Vec<_>) = (old.collect(), new.collect());
    let same_start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let same_end =
        old[same_start..].iter().rev().zip(new[same_start..].iter().rev()).take_while(|(old, new)| old == new).count();
    old.truncate(old.len() - same_end);
    old.split_off(same_start)
}
