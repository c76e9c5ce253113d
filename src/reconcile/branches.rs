//! Merges two git branches' versions of a prefab, a scene or one of our bases.

use super::generated::CONVENTIONS;
use super::mark::{self, Version};
use super::{Dispute, DisputeKind};
use crate::catalog::Catalog;
use crate::cocos::Document;
use crate::disk::ProjectDir;
use crate::hash::Hash;
use crate::merge::{self, Author, Finding, MergeInput, MergePolicy, Merged, Side};
use crate::text::without_cr;

/// One file as git hands it over.
pub struct BranchVersions {
    /// Empty where both branches added the file.
    base: Vec<u8>,
    pub ours: Vec<u8>,
    theirs: Vec<u8>,
    /// Tells this merge of this file from any other.
    pub key: Hash,
}

pub struct BranchMerge {
    pub bytes: Vec<u8>,
    /// Our side's value stands for each of these.
    pub open: Vec<Dispute>,
    pub settled: Vec<(Dispute, Side)>,
}

/// Settles a conflict, or leaves it open.
pub type ChooseSide<'a> = &'a dyn Fn(&Dispute) -> Option<Side>;

pub fn is_base(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).strip_suffix(".base").unwrap_or("");
    name.starts_with("layer-") || matches!(name, "scene" | "boot.scene" | "game")
}

struct BranchPolicy<'a> {
    path: &'a str,
    key: Hash,
    choose: ChooseSide<'a>,
    catalog: &'a Catalog<'a>,
}

impl BranchPolicy<'_> {
    fn dispute(&self, finding: &Finding) -> Dispute {
        let identity = (self.key, &finding.lineage[0], &finding.property);
        Dispute::about_file(DisputeKind::Git, self.path, &identity).about(finding)
    }
}

impl MergePolicy for BranchPolicy<'_> {
    fn choose(&self, finding: &Finding) -> Option<Side> {
        (self.choose)(&self.dispute(finding))
    }

    fn prefab(&self, uuid: &str) -> Option<Document> {
        let file = self.catalog.project.read_through_links(&self.catalog.find(uuid)?.path)?;
        Document::parse_strictly(&file).ok()
    }
}

impl BranchVersions {
    pub fn new(base: Vec<u8>, ours: Vec<u8>, theirs: Vec<u8>) -> BranchVersions {
        BranchVersions { key: Hash::of(&[Hash::of_text(&ours), Hash::of_text(&theirs)]), base, ours, theirs }
    }

    /// `merged_before` is the result of an earlier call, which somebody may have edited since.
    /// The error says why the versions cannot be merged.
    pub fn merge(
        &self,
        path: &str,
        merged_before: Option<&[u8]>,
        project: &ProjectDir,
        choose: ChooseSide,
    ) -> Result<BranchMerge, String> {
        let read = |bytes: &[u8], whose: &str| {
            let mut document =
                Document::parse_strictly(bytes).map_err(|fault| format!("in {whose} version, {fault}"))?;
            let version = mark::take(&mut document);
            Ok::<_, String>((document, version))
        };
        let (base, base_version) = match &self.base[..] {
            [] => (None, None),
            bytes => read(bytes, "the common").map(|(base, version)| (Some(base), version))?,
        };
        let ((ours, our_version), (theirs, their_version)) = (read(&self.ours, "our")?, read(&self.theirs, "their")?);
        if ours.is_scene() != theirs.is_scene() {
            return Err("one is a scene and the other a prefab".into());
        }
        // Where nobody edited either side, only the game's own files disagree. The next build follows those.
        let is_generated = is_base(path)
            || our_version == Some(mark::fingerprint(&ours)) && their_version == Some(mark::fingerprint(&theirs));
        let marked = |version: Option<Version>| version.or(base_version).unwrap_or(Version::Unmarked);
        let mut version = Version::of_merge(marked(None), marked(our_version), marked(their_version));

        let catalog = &Catalog::expecting(project, Default::default());
        let policy =
            BranchPolicy { path, catalog, key: self.key, choose: if is_generated { &|_| None } else { choose } };
        let run = |base, local, policy: &dyn MergePolicy| -> Merged {
            merge::merge(MergeInput { base, incoming: &theirs, local, author: Author::Person }, &CONVENTIONS, policy)
        };
        let mut merged = match merged_before {
            None => run(base, ours, &policy),
            Some(bytes) => {
                // All but the conflicts is in the file already, and is in this base too.
                let base = run(base, ours, &BranchPolicy { choose: &|_| None, ..policy })
                    .base
                    .unwrap_or_else(|| theirs.clone());
                let (file, own_version) = read(bytes, "the merged")?;
                version = own_version.unwrap_or(version);
                run(Some(base), file, &policy)
            }
        };

        let bytes = mark::with(&mut merged.file, version, Document::to_bytes);
        Document::parse_strictly(&bytes).map_err(|fault| format!("in the result, {fault}"))?;
        let (mut open, mut settled) = (Vec::new(), Vec::new());
        if !is_generated {
            for finding in &merged.findings {
                match finding.side {
                    Some(side) => settled.push((policy.dispute(finding), side)),
                    None => open.push(policy.dispute(finding)),
                }
            }
        }
        Ok(BranchMerge { bytes: with_line_ends_of(merged_before.unwrap_or(&self.ours), bytes), open, settled })
    }
}

fn with_line_ends_of(model: &[u8], mut bytes: Vec<u8>) -> Vec<u8> {
    if model.ends_with(b"\n") {
        bytes.push(b'\n');
    }
    if without_cr(model).len() == model.len() {
        return bytes;
    }
    bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
}
