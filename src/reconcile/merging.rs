//! Decides what a prefab or scene becomes, merging where it was edited by hand.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::content::{Decider, Decision, object_key, same_text};
use super::locate::unreadable;
use super::plan::ObjectOf;
use super::{Dispute, DisputeKind, moves};
use crate::cocos::{self, Document};
use crate::convert::Unit;
use crate::diagnostic::Result;
use crate::disk::apply::Action;
use crate::merge::{self, Finding, FindingKind, Pair, Side};

impl Decider<'_> {
    pub fn document(&mut self, ours: Document, object_of: ObjectOf) -> Result<Decision> {
        let bytes = ours.to_bytes();
        let Some(file) = &self.site.file else {
            // A new layer may be made of objects that were edited in another.
            let new = || Pair { base: ours.clone(), file: ours.clone() };
            let pair = (!self.planner.arriving.is_empty()).then(|| self.with_arrivals(new()));
            return Ok(match pair.filter(|_| !self.plan.arrived.is_empty()) {
                Some(pair) => self.merge(pair, &ours, bytes, object_of),
                None => self.write(bytes),
            });
        };
        let is_base = |text: &[u8]| self.base.as_ref().is_some_and(|base| same_text(&base.bytes, text));
        if same_text(&file.bytes, &bytes) {
            return Ok(self.rebase(bytes));
        }
        let is_unedited = self.planner.arriving.is_empty() && is_base(&file.bytes);
        if is_unedited && !displaced_ids(&file.bytes, &bytes).into_iter().any(|file_id| self.is_addressed(file_id)) {
            return Ok(self.write(bytes));
        }

        let source_is_unchanged = is_base(&bytes);
        let base = self.base.as_ref().filter(|_| !source_is_unchanged).map(|base| Document::parse(&base.bytes));
        match (Document::parse(&file.bytes), base) {
            (Err(_), _) if self.planner.forces() => Ok(self.not_ours(file, bytes, "it cannot be read")),
            (Err(fault), _) => Err(unreadable(&file.path, fault)),
            (Ok(_), _) if source_is_unchanged => Ok(Decision::Nothing),
            (Ok(theirs), Some(Ok(base))) => {
                let pair = self.with_arrivals(Pair { base, file: theirs });
                Ok(self.merge(pair, &ours, bytes, object_of))
            }
            (Ok(theirs), _) if merge::edits(&ours, &theirs, |_| None).is_empty() => Ok(self.rebase(bytes)),
            _ if self.planner.ledger.claims_on(&self.plan.name).is_empty() => {
                Ok(self.not_ours(file, bytes, "we did not write it"))
            }
            _ => Ok(self.not_ours(
                file,
                bytes,
                "its base for merging is lost, and your edits cannot be told from the source's",
            )),
        }
    }

    fn with_arrivals(&mut self, mut pair: Pair) -> Pair {
        for &(object, from) in self.planner.arriving {
            if let Some(with_edits) = self.fetch_edits(object, from, &pair) {
                pair = with_edits;
                self.plan.arrived.push((object, from));
            }
        }
        pair
    }

    fn merge(&mut self, pair: Pair, ours: &Document, our_bytes: Vec<u8>, object_of: ObjectOf) -> Decision {
        let with_arrivals = (!self.plan.arrived.is_empty()).then(|| pair.file.clone());
        let has_departed = |finding: &Finding| {
            object_of(&finding.lineage).is_some_and(|object| self.planner.departed.contains(&object))
        };
        let disputes = RefCell::new(FxHashMap::default());
        let identity = |finding: &Finding| (finding.lineage[0].clone(), finding.property.clone());
        let choose = |finding: &Finding| {
            if has_departed(finding) {
                return Some(Side::Source);
            }
            let mut disputes = disputes.borrow_mut();
            let dispute = disputes.entry(identity(finding)).or_insert_with(|| self.dispute(finding, object_of));
            self.planner.choice(dispute, &self.plan.name, &finding.lineage)
        };
        let context = merge::Context { choose: &choose, is_addressed: &|file_id| self.is_addressed(file_id) };
        let mut merged = merge::merge(pair.base, ours, pair.file, &context);
        merged.findings.retain(|finding| !has_departed(finding));
        if merged.findings.iter().any(|finding| finding.side == Some(Side::Source)) {
            self.site.file.iter().for_each(|file| self.plan.back_up(file));
        }
        let mut disputes = disputes.into_inner();
        for finding in merged.findings {
            let cause = if let FindingKind::Kept(reason) = finding.kind { reason } else { "" };
            disputes
                .remove(&identity(&finding))
                .into_iter()
                .for_each(|dispute| self.plan.record_dispute(dispute, cause, finding.side));
        }

        let base = merged.base.map_or(our_bytes, |base| base.to_bytes());
        let Some(merged) = merged.file.or(with_arrivals) else { return self.rebase(base) };
        let file = Some(self.replacement(merged.to_bytes(), true));
        Decision::Act(Action::Rebase { asset: self.plan.name.clone(), base: Some(base), file })
    }

    fn is_addressed(&self, file_id: &str) -> bool {
        let mut others = self.planner.index.referrers().iter().filter(|referrer| referrer.path != self.site.path());
        others.any(|referrer| referrer.references.addressed.contains(file_id))
    }

    /// An object that another asset addresses in its old prefab has to stay there.
    fn fetch_edits(&self, object: u32, from: Unit, onto: &Pair) -> Option<Pair> {
        let key = object_key(self.planner.output.ids, object);
        // Edits are fetched once, as the object arrives.
        let base_has_it = self
            .site
            .file
            .as_ref()
            .and(self.base.as_ref())
            .is_some_and(|base| cocos::file_ids(&base.bytes).any(|id| id == key));
        let [base, file] = moves::base_and_file(self.planner, from)
            .filter(|_| !base_has_it)?
            .map(|bytes| Document::parse(&bytes).ok());
        merge::transplant(&key, &Pair { base: base?, file: file? }, onto, |file_id| self.is_addressed(file_id))
    }

    fn dispute(&self, finding: &Finding, object_of: ObjectOf) -> Dispute {
        let kind = if finding.kind == FindingKind::Conflict { DisputeKind::Conflict } else { DisputeKind::Kept };
        let identity = (self.planner.output.folder, &self.plan.name, &finding.lineage[0], &finding.property);
        let [base, source, editor] = finding.values.clone();
        let in_the_game = object_of(&finding.lineage);
        let has_moved =
            kind == DisputeKind::Kept && finding.property == "node" && object_of(&finding.lineage[..1]).is_some();
        let source = if has_moved { "in another layer now".into() } else { source };
        Dispute {
            object: in_the_game.or(finding.object),
            node: finding.node.clone(),
            property: finding.property.clone(),
            base,
            source,
            editor,
            ..Dispute::about_file(kind, self.site.path(), &identity)
        }
    }
}

/// The fileIds of the old text that may be gone from the new one, or stand for something else there.
fn displaced_ids<'a>(old: &'a [u8], new: &[u8]) -> Vec<&'a str> {
    let (mut old, new): (Vec<_>, Vec<_>) = (cocos::file_ids(old).collect(), cocos::file_ids(new).collect());
    let same_start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let same_end =
        old[same_start..].iter().rev().zip(new[same_start..].iter().rev()).take_while(|(old, new)| old == new).count();
    old.truncate(old.len() - same_end);
    old.split_off(same_start)
}
