//! Finds the version that a prefab or scene really descends from.
//!
//! That is its base, unless Creator saved a copy that had been open since before a build, or git took the file
//! from one branch and the base from another.

use super::generated::{CONVENTIONS, may_be_generated};
use super::locate::unreadable;
use super::mark::{self, Version};
use super::plan::{ObjectOf, Planner};
use super::surroundings::Surroundings;
use crate::cocos::Document;
use crate::diagnostic::Result;
use crate::disk::git::Git;
use crate::disk::{Found, ledger, versions};
use crate::merge::{self, Edit, FileAndBase};

/// A file and its ancestor, with their marks taken out.
pub struct Descent {
    pub documents: FileAndBase,
    /// The mark that the file had.
    pub marked: Option<Version>,
    /// The ancestor's.
    pub version: Version,
    /// The ancestor is not the base.
    pub is_old_copy: bool,
}

impl Descent {
    /// `current` is what the source gives now, where that is at hand.
    pub fn trace(
        mut file: Document,
        mut base: Document,
        current: Option<&Document>,
        surroundings: &Surroundings,
    ) -> Descent {
        let (marked, of_base) = (mark::take(&mut file), mark::take(&mut base).unwrap_or(Version::Unmarked));
        let version = marked.unwrap_or(of_base);
        if version != of_base {
            // The mark is a fingerprint, so it tells an unedited file too.
            let at_hand =
                || [Some(&file), current].into_iter().flatten().find(|one| mark::fingerprint(one) == version).cloned();
            let known = recorded(version, surroundings.asset, surroundings.planner).or_else(at_hand);
            base = known.unwrap_or_else(|| guessed(version, &file, &base, surroundings));
        }
        Descent { documents: FileAndBase { file, base }, marked, version, is_old_copy: version != of_base }
    }
}

/// The cache has the bases that builds here replaced, and git those that a checkout did.
fn recorded(version: Version, asset: &str, planner: &Planner) -> Option<Document> {
    let (project, path) = (planner.project, ledger::base_path(&planner.ledger.mark.folder, asset));
    let if_wanted = |bytes: Vec<u8>| {
        if !version.may_be_in(&bytes) {
            return None;
        }
        let mut document = Document::parse_strictly(&bytes).ok()?;
        (mark::take(&mut document) == Some(version)).then_some(document)
    };
    let in_git = || Git::at(&project.root).versions_around(&path, &version.needle()).find_map(if_wanted);
    versions::newest_first(project, &path).find_map(if_wanted).or_else(in_git)
}

/// Certain only if the mark confirms it.
fn guessed(version: Version, file: &Document, base: &Document, surroundings: &Surroundings) -> Document {
    let may_be_generated = may_be_generated(surroundings.planner.output.ids);
    let guess = merge::guess_base(base, file, &CONVENTIONS, surroundings, &may_be_generated);
    if mark::fingerprint(&guess.document) == version { guess.document } else { guess.with_doubts() }
}

impl Planner<'_> {
    /// What was done by hand to the file of this asset.
    pub fn hand_edits(&self, asset: &str, file: &Found, base: &Found, object_of: ObjectOf) -> Result<Vec<Edit>> {
        let read =
            |found: &Found| Document::parse_strictly(&found.bytes).map_err(|fault| unreadable(&found.path, fault));
        let surroundings = Surroundings::new(self, asset, &[&file.path]);
        let FileAndBase { file, base } = Descent::trace(read(file)?, read(base)?, None, &surroundings).documents;
        let mut edits = merge::edits(&base, &file, &CONVENTIONS, &surroundings, object_of);
        edits.extend(merge::doubts(&base, object_of));
        Ok(edits)
    }
}

/// Whether Creator only saved the file again.
pub fn is_resave(base: &[u8], file: &[u8]) -> bool {
    let (Ok(mut base), Ok(mut file)) = (Document::parse(base), Document::parse_strictly(file)) else { return false };
    mark::take(&mut base);
    mark::take(&mut file);
    merge::edits(&base, &file, &CONVENTIONS, &(), &|_| None).is_empty()
}
