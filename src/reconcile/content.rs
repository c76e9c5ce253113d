//! Decides what an asset's file becomes: ours, or left as somebody else made it.

use super::DisputeKind;
use super::locate::Site;
use super::plan::{ObjectOf, Plan, Planner};
use crate::cocos::{Content, Ids};
use crate::convert::scene::Node;
use crate::diagnostic::Result;
use crate::disk::apply::{Action, Replacement};
use crate::disk::ledger;
use crate::disk::{Found, Payload, Stamp};
use crate::hash::Hash;
use crate::merge::Side;
use crate::text::without_cr;

pub enum Decision {
    Nothing,
    Act(Action),
    /// The file is somebody else's, so its meta and the ledger stay as they are too.
    Refuse,
}

pub fn object_key(ids: &Ids, object: u32) -> String {
    ids.file_id(&Node::id_of_object(object), "")
}

pub fn same_text(a: &[u8], b: &[u8]) -> bool {
    a == b || without_cr(a) == without_cr(b)
}

pub fn decide(
    planner: &Planner,
    plan: &mut Plan,
    content: Content,
    site: &Site,
    object_of: ObjectOf,
) -> Result<Decision> {
    let has_base = content.has_base();
    let mut decider = Decider { planner, plan, site, base: None, has_base, is_as_generated: false };
    // A document's base may be large, and is read in pieces.
    if let Content::SharedText(_) = content {
        decider.base = planner.project.read(&decider.base_path())?;
        decider.note_base(decider.base.as_ref().map(|base| base.stamp));
    }
    let decision = match content {
        Content::Folder => Decision::Nothing,
        Content::Binary(bytes) => decider.whole_file(std::sync::Arc::unwrap_or_clone(bytes), Hash::of_bytes),
        Content::Text(text) | Content::SharedText(text) => decider.whole_file(text.into_bytes(), Hash::of_text),
        Content::Graph(mut ours) => {
            if site.moved_to.is_some() {
                ours.set_stem(site.file_name().rsplit_once('.').map_or("", |(stem, _)| stem));
            }
            decider.document(ours, object_of)?
        }
    };
    let is_file = |bytes: &[u8]| site.file.as_ref().is_some_and(|file| same_text(&file.bytes, bytes));
    let is_ours = match &decision {
        _ if decider.is_as_generated => true,
        Decision::Act(Action::Rebase { base: Some(Payload::Bytes(base)), file: None, .. }) => is_file(base),
        Decision::Act(Action::Rebase { base: Some(_), .. }) => false,
        Decision::Act(_) => true,
        Decision::Nothing if has_base => decider.base.as_ref().is_some_and(|base| is_file(&base.bytes)),
        Decision::Nothing => decider.plan.claim.as_ref().is_some_and(|claim| !claim.accepted),
        Decision::Refuse => false,
    };
    if let Some(record) = &mut plan.record {
        record.is_edited = !is_ours;
    }
    Ok(decision)
}

pub struct Decider<'a> {
    pub planner: &'a Planner<'a>,
    pub plan: &'a mut Plan,
    pub site: &'a Site,
    /// Of a text.
    base: Option<Found>,
    has_base: bool,
    /// A document's file is what we generate now.
    pub is_as_generated: bool,
}

impl Decider<'_> {
    pub fn base_path(&self) -> String {
        ledger::base_path(&self.planner.ledger.mark.folder, &self.plan.name)
    }

    pub fn note_base(&mut self, stamp: Option<Stamp>) {
        if let Some(record) = &mut self.plan.record {
            record.base = stamp;
        }
    }

    pub fn replacement(&self, bytes: Payload, precious: bool) -> Replacement {
        Replacement {
            path: self.site.path().into(),
            bytes,
            replaces: self.site.file.as_ref().map(|file| file.seen_at(self.site.path())),
            precious,
        }
    }

    pub fn write(&self, ours: Vec<u8>) -> Decision {
        let file = self.replacement(ours.into(), false);
        Decision::Act(match self.has_base {
            true => Action::Rebase { asset: self.plan.name.clone(), base: None, file: Some(file) },
            false => Action::Write(file),
        })
    }

    /// The file stays as it is.
    pub fn rebase(&self, base: Vec<u8>) -> Decision {
        match self.has_base && self.base.as_ref().is_none_or(|old| !same_text(&old.bytes, &base)) {
            true => {
                Decision::Act(Action::Rebase { asset: self.plan.name.clone(), base: Some(base.into()), file: None })
            }
            false => Decision::Nothing,
        }
    }

    pub fn not_ours(&mut self, file: &Found, ours: Vec<u8>, cause: &str) -> Decision {
        let dispute = self.planner.file_dispute(DisputeKind::NotOurs, &self.plan.name, &file.path);
        let side = self.planner.choice(&dispute, &self.plan.name, &[]);
        self.plan.record_dispute(dispute, cause, side);
        match side {
            Some(Side::Source) => {
                self.plan.back_up(file);
                self.write(ours)
            }
            Some(Side::Editor) => self.rebase(ours),
            None => Decision::Refuse,
        }
    }

    fn whole_file(&mut self, ours: Vec<u8>, hash: fn(&[u8]) -> Hash) -> Decision {
        let (claims, our_hash) = (self.planner.ledger.claims_on(&self.plan.name), hash(&ours));
        let base_hash = self.base.as_ref().map(|base| hash(&base.bytes));
        let was_ours = |hash| base_hash == Some(hash) || claims.iter().any(|claim| claim.hash == Some(hash));
        let found_hash =
            self.site.file.as_ref().map(|file| if file.bytes == ours { our_hash } else { hash(&file.bytes) });
        let (decision, accepted) = match self.site.file.as_ref().zip(found_hash) {
            Some((_, found)) if found == our_hash => (self.rebase(ours), false),
            Some((_, found)) if !was_ours(found) && was_ours(our_hash) && claims.iter().any(|claim| claim.accepted) => {
                (Decision::Nothing, true)
            }
            Some((file, found)) if !was_ours(found) => {
                let cause = if claims.is_empty() { "we did not write it" } else { "it was changed since we wrote it" };
                let decision = self.not_ours(file, ours, cause);
                let accepted =
                    !matches!(decision, Decision::Act(Action::Write(_) | Action::Rebase { file: Some(_), .. }));
                (decision, accepted)
            }
            _ => (self.write(ours), false),
        };
        if let Some(claim) = &mut self.plan.claim {
            (claim.hash, claim.accepted) = ((!self.has_base).then_some(our_hash), accepted);
        }
        decision
    }
}
