//! Rows that start a new process for each run.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Trial, ensure};
use crate::edits::{ObjectEdit, Repaint};
use crate::figures::{Figures, Metric, Run, Tool};
use crate::stopwatch::{Sample, measure};
use crate::{Result, files, peers};

impl Trial<'_> {
    pub fn cold(&self) -> Result<Figures> {
        let built = self.built()?;
        let mut converted = None;
        let converter = self.peers.converter().map(|command| {
            let converted = &mut converted;
            let run = move || measure(&command(&self.case.source, converted.insert(self.fresh())));
            (Tool::Converter, Box::new(run) as Run)
        });
        let copy = self.peers.copy().map(|command| {
            let run = move || measure(&command(built, &self.fresh()));
            (Tool::Copy, Box::new(run) as Run)
        });
        let mut figures = self.race(self.cold_build(), converter.into_iter().chain(copy))?;

        let mut ours = slice_bytes(built)?;
        if let Some(converted) = converted {
            let mut theirs = slice_bytes(&converted)?;
            theirs.retain(|slice, _| ours.contains_key(slice));
            ours.retain(|slice, _| theirs.contains_key(slice));
            figures.record_bytes(Tool::Converter, Metric::SliceBytes, theirs.into_values().reduce(u64::saturating_add));
        }
        figures.record_bytes(Tool::Ours, Metric::SliceBytes, ours.into_values().reduce(u64::saturating_add));
        Ok(figures)
    }

    pub fn noop(&self) -> Result<Figures> {
        let out = self.built()?;
        self.race(Box::new(|| writing_nothing(&self.command("build", out), out)), self.ninja()?)
    }

    pub fn check(&self) -> Result<Figures> {
        let out = self.built()?;
        self.race(Box::new(|| writing_nothing(&self.command("check", out), out)), [])
    }

    pub fn explain(&self) -> Result<Figures> {
        let out = self.built()?;
        let subject = format!("object:{}", ObjectEdit::new(&self.case.source)?.id);
        self.race(Box::new(|| writing_nothing(self.command("explain", out).arg(&subject), out)), [])
    }

    pub fn edit(&self) -> Result<Figures> {
        let out = self.built()?;
        let mut edit = ObjectEdit::new(&self.case.source)?;
        let prefab = edit.prefab(out)?;
        let ours = || {
            let before = fs::read(&prefab)?;
            edit.save_next()?;
            let sample = measure(&self.command("build", out))?;
            ensure(fs::read(&prefab)? != before, "the prefab did not change")?;
            Ok(sample)
        };
        self.race(Box::new(ours), self.ninja()?.into_iter().chain(self.assetpack_noop()?))
    }

    pub fn repaint(&self) -> Result<Figures> {
        let out = self.built()?;
        let mut repaint = Repaint::new(&self.case.source)?;
        let ours = || {
            let before = files::list_outputs(out)?;
            repaint.save_next()?;
            let sample = measure(&self.command("build", out))?;
            let after = files::list_outputs(out)?;
            let slices = files::changed(&before, &after).into_iter().filter_map(|file| files::slice_of(file));
            ensure(slices.eq([repaint.slice()]), "the repainted slice was not the one slice written")?;
            Ok(sample)
        };
        self.race(Box::new(ours), self.ninja()?)
    }

    pub fn touch(&self) -> Result<Figures> {
        let out = self.built()?;
        let ours = || {
            files::touch_tree(&self.case.source)?;
            writing_nothing(&self.command("build", out), out)
        };
        self.race(Box::new(ours), [(Tool::OurColdBuild, self.cold_build())])
    }

    /// Without the cache no file stamp is known, which is all that sets a clone apart.
    pub fn fresh_clone(&self) -> Result<Figures> {
        let out = self.built()?;
        let ours = || {
            fs::remove_dir_all(files::cache(out))?;
            writing_nothing(&self.command("build", out), out)
        };
        self.race(Box::new(ours), [])
    }

    pub fn xml_cold(&self) -> Result<Figures> {
        let ours = || {
            let out = self.fresh();
            writing_prefabs(&self.xml_build(&out)?, &out)
        };
        self.race(Box::new(ours), [])
    }

    pub fn xml_noop(&self) -> Result<Figures> {
        let out = self.fresh();
        let build = self.xml_build(&out)?;
        self.settle(&build, &out)?;
        self.race(Box::new(|| writing_nothing(&build, &out)), [])
    }

    pub fn clean(&self) -> Result<Figures> {
        let built = || -> Result<PathBuf> {
            let out = self.fresh();
            writing_prefabs(&self.command("build", &out), &out)?;
            Ok(out)
        };
        let ours = || {
            let out = built()?;
            let sample = measure(&self.command("clean", &out))?;
            ensure(!out.exists() || files::prefabs(&out)?.next().is_none(), "prefabs were left behind")?;
            Ok(sample)
        };
        let remove = self.peers.remove().map(|command| {
            let run = move || measure(&command(&built()?));
            (Tool::Remove, Box::new(run) as Run)
        });
        self.race(Box::new(ours), remove)
    }

    fn cold_build(&self) -> Run<'_> {
        Box::new(|| {
            let out = self.fresh();
            writing_prefabs(&self.command("build", &out), &out)
        })
    }

    fn xml_build(&self, out: &Path) -> Result<Command> {
        // A JSON string is also a TOML string.
        let (source, out) = (serde_json::to_string(&self.case.source)?, serde_json::to_string(out)?);
        let config = self.fresh().with_extension("toml");
        fs::write(&config, format!("source = {source}\nout = {out}\nprefer = \"xml\"\n"))?;
        let mut command = Command::new(&self.bench.binary);
        command.args(["build", "--config"]).arg(config);
        Ok(command)
    }

    pub(super) fn ninja(&self) -> Result<Option<(Tool, Run<'_>)>> {
        if !self.peers.has_ninja {
            return Ok(None);
        }
        let command = peers::ninja(self.ninja_folder()?);
        Ok(Some((Tool::Ninja, Box::new(move || measure(&command)))))
    }

    fn ninja_folder(&self) -> Result<&PathBuf> {
        if let Some(folder) = self.case.ninja_folder.get() {
            return Ok(folder);
        }
        let (inputs, outputs) = (files::list(&self.case.source)?, files::list(&self.case.out.join("assets"))?);
        let folder = self.fresh();
        peers::prepare_ninja(&folder, inputs.len(), outputs.len())?;
        Ok(self.case.ninja_folder.get_or_init(|| folder))
    }

    fn assetpack_noop(&self) -> Result<Option<(Tool, Run<'_>)>> {
        // Its own copy, which our edits leave alone.
        let (source, out) = (self.fresh(), self.fresh());
        let Some(command) = self.peers.assetpack("run", &source, &out) else { return Ok(None) };
        files::copy_tree(&self.case.source, &source)?;
        measure(&command)?;
        Ok(Some((Tool::AssetPack, Box::new(move || writing_nothing(&command, &out)))))
    }
}

fn writing_prefabs(command: &Command, out: &Path) -> Result<Sample> {
    let sample = measure(command)?;
    ensure(files::prefabs(out)?.next().is_some(), "no prefab was written")?;
    Ok(sample)
}

fn writing_nothing(command: &Command, out: &Path) -> Result<Sample> {
    let before = files::list_outputs(out)?;
    let sample = measure(command)?;
    match files::changed(&before, &files::list_outputs(out)?).first() {
        None => Ok(sample),
        Some(file) => Err(format!("{} was written though nothing had changed", file.display()).into()),
    }
}

fn slice_bytes(out: &Path) -> Result<BTreeMap<(u32, u32), u64>> {
    Ok(files::list(out)?.iter().filter_map(|(file, stamp)| Some((files::slice_of(file)?, stamp.bytes))).collect())
}
