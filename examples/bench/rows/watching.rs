//! Rows that edit the sources under a running watcher.

use std::fs;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use super::{Trial, ensure};
use crate::edits::{self, HAND_EDITED_SCALE, OBJECT_LIST, ObjectEdit};
use crate::figures::{Figures, Metric, Run, Tool};
use crate::stopwatch::{flush_disks, measure};
use crate::watcher::Watcher;
use crate::{Result, files};

/// The edit counts at which the watcher's memory is read.
pub const SOAK_CHECKPOINTS: [u32; 6] = [0, 100, 500, 1_000, 1_500, 2_000];
/// Lets a watcher go idle, as it would between a person's saves.
const PAUSE_BETWEEN_SAVES: Duration = Duration::from_millis(250);
/// A tick of the file clock, so that each new prefab has a new stamp.
const PAUSE_IN_SOAK: Duration = Duration::from_millis(16);

impl Trial<'_> {
    pub fn watch(&self) -> Result<Figures> {
        let out = self.built()?;
        let edit = ObjectEdit::new(&self.case.source)?;
        let prefab = edit.prefab(out)?;
        let watcher = Watcher::start(self.command("watch", out))?;
        self.race(saving(watcher, edit, prefab), self.watch_peers()?)
    }

    pub fn watch_edited(&self) -> Result<Figures> {
        // ninja's project is as large as the shared output.
        self.built()?;
        let out = self.fresh();
        measure(&self.command("build", &out))?;
        let edit = ObjectEdit::new(&self.case.source)?;
        let prefab = edit.prefab(&out)?;
        edits::edit_by_hand(&prefab)?;
        let watcher = Watcher::start(self.command("watch", &out))?;
        let figures = self.race(saving(watcher, edit, prefab.clone()), self.watch_peers()?)?;
        ensure(fs::read_to_string(prefab)?.contains(&HAND_EDITED_SCALE.to_string()), "the hand edit was lost")?;
        Ok(figures)
    }

    pub fn soak(&self) -> Result<Figures> {
        let out = self.built()?;
        let mut edit = ObjectEdit::new(&self.case.source)?;
        let prefab = edit.prefab(out)?;
        let mut watcher = Watcher::start(self.command("watch", out))?;
        let (mut figures, mut done) = (Figures::default(), 0);
        for edits in SOAK_CHECKPOINTS {
            for _ in done..edits {
                watcher.latency(&mut edit, &prefab)?;
                thread::sleep(PAUSE_IN_SOAK);
            }
            done = edits;
            figures.record_bytes(Tool::Ours, Metric::ResidentAfter { edits }, watcher.resident_bytes());
        }
        Ok(figures)
    }

    fn watch_peers(&self) -> Result<impl Iterator<Item = (Tool, Run<'_>)>> {
        Ok(self.ninja()?.into_iter().chain(self.assetpack_watch()?))
    }

    fn assetpack_watch(&self) -> Result<Option<(Tool, Run<'_>)>> {
        // Its own copy, so that neither watcher wakes for the other's saves.
        let (source, out) = (self.fresh(), self.fresh());
        let Some(command) = self.peers.assetpack("watch", &source, &out) else { return Ok(None) };
        files::copy_tree(&self.case.source, &source)?;
        let run = saving(Watcher::start(command)?, ObjectEdit::new(&source)?, out.join(OBJECT_LIST));
        Ok(Some((Tool::AssetPackWatch, run)))
    }
}

fn saving<'a>(mut watcher: Watcher, mut edit: ObjectEdit, output: PathBuf) -> Run<'a> {
    Box::new(move || {
        flush_disks();
        thread::sleep(PAUSE_BETWEEN_SAVES);
        watcher.latency(&mut edit, &output)
    })
}
