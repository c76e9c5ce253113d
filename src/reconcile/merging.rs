//! Decides what a prefab or scene becomes, merging where it was edited by hand.

use std::collections::BTreeMap;
use std::io::BufRead;

use rustc_hash::FxHashSet;

use super::ancestry::Descent;
use super::content::{Decider, Decision, object_key, same_text};
use super::generated::CONVENTIONS;
use super::locate::unreadable;
use super::mark::{self, Version};
use super::plan::ObjectOf;
use super::surroundings::Surroundings;
use super::upgrade::Upgrade;
use super::{Dispute, DisputeKind, Mode, moves};
use crate::cocos::Document;
use crate::convert::Unit;
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::apply::Action;
use crate::disk::{Found, Payload, is_same_text, versions};
use crate::merge::{self, Author, FileAndBase, Finding, MergeInput, Merged, Side};

/// What the source gives now.
struct Generated<'a> {
    /// Without its mark.
    document: Document,
    version: Version,
    object_of: ObjectOf<'a>,
}

impl Generated<'_> {
    fn bytes(&mut self) -> Vec<u8> {
        mark::with(&mut self.document, self.version, Document::to_bytes)
    }

    fn is_text_of(&mut self, reader: impl BufRead) -> bool {
        mark::with(&mut self.document, self.version, |marked| is_same_text(reader, |out| marked.write_to(out)))
    }

    /// For a file that holds the generated version and at most some edits.
    fn as_base_of(&self, mut file: Document) -> Descent {
        let marked = mark::take(&mut file);
        Descent {
            documents: FileAndBase { file, base: self.document.clone() },
            marked,
            version: self.version,
            is_old_copy: false,
        }
    }
}

impl Decider<'_> {
    pub fn document(&mut self, document: Document, object_of: ObjectOf) -> Result<Decision> {
        let ours = &mut Generated { version: mark::fingerprint(&document), document, object_of };
        let (base, stamp) = self.planner.project.open(&self.base_path())?.unzip();
        self.note_base(stamp);
        let decision = match &self.site.file {
            Some(file) => self.existing(file, base, ours)?,
            // A new layer may be made of objects that were edited in another.
            None if !self.planner.arriving.is_empty() => self.merge(ours.as_base_of(ours.document.clone()), ours)?,
            None => self.write(ours.bytes()),
        };
        // A copy that is open in Creator descends from the base that goes.
        if stamp.is_some() && *self.planner.mode != Mode::Check && matches!(decision, Decision::Act(_)) {
            versions::keep(self.planner.project, &self.base_path());
        }
        Ok(decision)
    }

    fn existing(&mut self, file: &Found, base: Option<impl BufRead>, ours: &mut Generated) -> Result<Decision> {
        let is_unedited = base.is_some_and(|base| is_same_text(base, |out| out.write_all(&file.bytes)));
        if is_unedited {
            let bytes = ours.bytes();
            if same_text(&file.bytes, &bytes) {
                self.is_as_generated = true;
                return Ok(Decision::Nothing);
            }
            if self.planner.arriving.is_empty() && !self.is_needed(&file.bytes, &bytes, ours) {
                return Ok(self.write(bytes));
            }
        }
        let mut is_up_to_date = false;
        if !is_unedited && ours.version.may_be_in(&file.bytes) {
            if ours.is_text_of(&file.bytes[..]) {
                self.is_as_generated = true;
                return Ok(self.rebase(ours.bytes()));
            }
            is_up_to_date = self.open_base()?.is_some_and(|base| ours.is_text_of(base));
        }

        let base = if is_up_to_date { None } else { self.open_base()? };
        let (parsed, base) =
            rayon::join(|| Document::parse_strictly(&file.bytes), || Document::read_own(base?, file.bytes.len()));
        let parsed = match parsed {
            Ok(parsed) => parsed,
            Err(_) if self.planner.forces() => return Ok(self.not_ours(file, ours.bytes(), "it cannot be read")),
            Err(fault) => return Err(unreadable(&file.path, fault)),
        };
        if is_up_to_date && mark::version(&parsed).is_none_or(|version| version == ours.version) {
            self.check_tables(&parsed);
            return Ok(Decision::Nothing);
        }
        let base =
            if is_up_to_date { Some(mark::with(&mut ours.document, ours.version, Document::clone)) } else { base };
        if let Some(base) = base {
            let descent = Descent::trace(parsed, base, Some(&ours.document), &self.surroundings());
            return self.merge(descent, ours);
        }

        let descent = ours.as_base_of(parsed);
        if !merge::edits(&ours.document, &descent.documents.file, &CONVENTIONS, &(), &|_| None).is_empty() {
            let cause = match self.planner.ledger.claims_on(&self.plan.name) {
                [] => "we did not write it",
                _ => "its base for merging is lost, and your edits cannot be told from the source's",
            };
            match self.not_ours(file, ours.bytes(), cause) {
                // It is settled for the editor, so every difference is an edit from here on.
                Decision::Act(Action::Rebase { file: None, .. }) => {}
                decision => return Ok(decision),
            }
        }
        self.merge(descent, ours)
    }

    fn merge(&mut self, mut descent: Descent, ours: &mut Generated) -> Result<Decision> {
        self.plan.arrived = self.fetch_edits(&mut descent.documents)?;
        if descent.is_old_copy {
            self.fetch_edits_again(&mut descent.documents, &ours.document);
        }
        let (FileAndBase { file, base }, object_of) = (descent.documents, ours.object_of);
        let upgrade =
            (descent.version == Version::Unmarked).then(|| Upgrade::between(&base, &ours.document, object_of));
        let departed: FxHashSet<u32> = self.planner.departed.iter().copied().collect();
        // These need nobody's decision.
        let settled_side = |finding: &Finding| {
            if !departed.is_empty() && object_of(&finding.lineage).is_some_and(|object| departed.contains(&object)) {
                Some(Side::Source)
            } else {
                upgrade.as_ref()?.explains(finding, object_of).then_some(Side::Editor)
            }
        };
        let choose = |finding: &Finding| {
            let asked = || self.planner.choice(&self.dispute(finding, object_of), &self.plan.name, &finding.lineage);
            settled_side(finding).or_else(asked)
        };
        let mut surroundings = self.surroundings();
        surroundings.choose = &choose;
        let input = MergeInput { base: Some(base), incoming: &ours.document, local: file, author: Author::Generator };
        let mut merged = merge::merge(input, &CONVENTIONS, &surroundings);

        merged.findings.retain(|finding| settled_side(finding).is_none());
        if let Some(file) = &self.site.file
            && merged.findings.iter().any(|finding| finding.side == Some(Side::Source))
        {
            self.plan.back_up(file);
        }
        for finding in &merged.findings {
            let dispute = self.dispute(finding, object_of);
            self.plan.record_dispute(dispute, finding.kept_because.as_deref().unwrap_or(""), finding.side);
        }
        if merged.findings.iter().all(|finding| finding.side.is_some()) {
            self.check_tables(&merged.file);
        }

        self.write_merged(merged, descent.marked, ours)
    }

    /// With one item too few, every later id would show the wrong picture.
    fn check_tables(&mut self, file: &Document) {
        if Unit::of_asset(&self.plan.name).is_some_and(|unit| unit.layer().is_some()) {
            return;
        }
        for table in CONVENTIONS.tables.iter().filter(|table| table.are_out_of_step(file)) {
            let message = format!(
                "the lists beside `{}` are out of step with it. Undo that edit, or delete the file and build",
                table.key
            );
            self.plan.report.diagnostics.push(Diagnostic::new(Code::BadOutput, message).in_file(self.site.path()));
        }
    }

    /// `marked` is the mark that the file has.
    fn write_merged(&self, merged: Merged, marked: Option<Version>, ours: &mut Generated) -> Result<Decision> {
        let is_open = merged.findings.iter().any(|finding| finding.side.is_none());
        let is_changed = merged.is_changed || !self.plan.arrived.is_empty() || self.site.file.is_none();
        let (mut file, mut version) = (merged.file, ours.version);
        match &merged.base {
            Some(base) if is_open => version = mark::fingerprint(base),
            // Ids that were kept for the sake of edits go with the last edit, or the next build would find work to do.
            Some(base) if is_changed && file.saves_as(base) => {
                let clean = ours.bytes();
                if !self.is_needed(&file.to_bytes(), &clean, ours) {
                    return Ok(self.write(clean));
                }
            }
            _ => {}
        }
        let mut base = merged.base.unwrap_or_else(|| std::mem::take(&mut ours.document));
        mark::set(&mut base, version);
        mark::set(&mut file, version);
        let streamed = |document: Document| Payload::Streamed(Box::new(move |out| document.write_to(out)));
        let file = (is_changed || marked.is_some_and(|marked| marked != version))
            .then(|| self.replacement(streamed(file), true));
        if file.is_none() && self.open_base()?.is_some_and(|old| is_same_text(old, |out| base.write_to(out))) {
            return Ok(Decision::Nothing);
        }
        Ok(Decision::Act(Action::Rebase { asset: self.plan.name.clone(), base: Some(streamed(base)), file }))
    }

    fn open_base(&self) -> Result<Option<impl BufRead + Send + use<>>> {
        Ok(self.planner.project.open(&self.base_path())?.map(|(reader, _)| reader))
    }

    fn surroundings(&self) -> Surroundings<'_> {
        let former = self.site.file.as_ref().map_or("", |file| &file.path);
        Surroundings::new(self.planner, &self.plan.name, &[self.site.path(), former])
    }

    fn is_needed(&self, old: &[u8], new: &[u8], ours: &Generated) -> bool {
        self.surroundings().may_need(old, new, ours.document.is_scene())
    }

    /// Brings in the edits of the objects that arrive, and gives those that had any.
    fn fetch_edits(&mut self, onto: &mut FileAndBase) -> Result<Vec<(u32, Unit)>> {
        if self.planner.arriving.is_empty() {
            return Ok(Vec::new());
        }
        // Edits are fetched once, as the object arrives.
        let here = if self.site.file.is_some() { onto.base.by_file_id() } else { Default::default() };
        let mut by_origin: BTreeMap<Unit, (Vec<u32>, Vec<String>)> = BTreeMap::new();
        for &(object, from) in self.planner.arriving {
            let id = object_key(self.planner.output.ids, object);
            if !here.contains_key(&id) {
                let (objects, ids) = by_origin.entry(from).or_default();
                objects.push(object);
                ids.push(id);
            }
        }
        let mut arrived = Vec::new();
        for (from, (objects, ids)) in by_origin {
            let Some(moves::LayerFiles { asset, file, base }) = moves::LayerFiles::read(self.planner, from) else {
                continue;
            };
            let surroundings = Surroundings::new(self.planner, &asset, &[&file.path]);
            let [Ok(parsed), Ok(base)] = [&file, &base].map(|found| Document::parse_strictly(&found.bytes)) else {
                if self.planner.forces() {
                    continue;
                }
                let message = format!(
                    "object {} comes here from {}, whose edits cannot be read, so this stays as it is until they can",
                    objects[0], file.path
                );
                return Err(Diagnostic::new(Code::BadOutput, message).in_file(self.site.path()));
            };
            let old = Descent::trace(parsed, base, None, &surroundings).documents;
            let went = merge::transplant(&ids, &old, onto, &CONVENTIONS, &surroundings);
            let mut carried = moves::Carried { ids: Vec::new(), from: old };
            for ((object, id), went) in objects.into_iter().zip(ids).zip(went) {
                if went {
                    arrived.push((object, from));
                    carried.ids.push(id);
                }
            }
            // The edits will be in this file alone, and Creator may save an old copy over it.
            if !carried.ids.is_empty() {
                self.plan.back_up(&file);
                if *self.planner.mode != Mode::Check {
                    carried.keep(self.planner.project, &self.base_path());
                }
            }
        }
        Ok(arrived)
    }

    /// An old copy lacks the objects that have arrived since, and the edits that came with them.
    fn fetch_edits_again(&self, onto: &mut FileAndBase, generated: &Document) {
        let mut missed = generated.by_file_id();
        for id in onto.base.by_file_id().keys() {
            missed.remove(id);
        }
        if missed.is_empty() {
            return;
        }
        for mut carried in moves::Carried::newest_first(self.planner.project, &self.base_path()) {
            carried.ids.retain(|id| missed.remove(id).is_some());
            merge::transplant(&carried.ids, &carried.from, onto, &CONVENTIONS, &self.surroundings());
        }
    }

    fn dispute(&self, finding: &Finding, object_of: ObjectOf) -> Dispute {
        let identity = (self.planner.output.folder, &self.plan.name, &finding.lineage[0], &finding.property);
        let (kind, source) = match finding.kept_because {
            None => (DisputeKind::Conflict, &*finding.incoming),
            Some(_) if finding.property == "node" && object_of(&finding.lineage[..1]).is_some() => {
                (DisputeKind::Kept, "in another layer now")
            }
            Some(_) => (DisputeKind::Kept, "gone from the source"),
        };
        let dispute = Dispute::about_file(kind, self.site.path(), &identity).about(finding);
        Dispute { object: object_of(&finding.lineage).or(finding.serial), source: source.into(), ..dispute }
    }
}

impl Dispute {
    pub(super) fn about(self, finding: &Finding) -> Dispute {
        let Finding { serial, node, property, base, incoming, local, .. } = finding.clone();
        Dispute { object: serial, node, property, base, source: incoming, editor: local, ..self }
    }
}
