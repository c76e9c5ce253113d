//! The other programs in the race. Each method gives `None` for a peer that is missing.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Result, files};

/// With its cache on and no pipes, AssetPack only hashes and copies: its fastest setting.
const ASSETPACK_DRIVER: &str = "
import { AssetPack } from '@assetpack/core';
const [verb, entry, output] = process.argv.slice(1);
const pack = new AssetPack({ entry, output, cache: true, cacheLocation: output + '.cache', logLevel: 'error', pipes: [] });
await (verb === 'watch' ? pack.watch(() => console.log('built')) : pack.run());";

#[derive(Default)]
pub struct Peers {
    converter: Vec<String>,
    assetpack: Option<PathBuf>,
    has_cp_and_rm: bool,
    pub has_ninja: bool,
}

impl Peers {
    pub fn find(converter: Option<&str>, assetpack: Option<&Path>) -> Self {
        let has_assetpack = |folder: &&Path| is_on_path("node") && folder.join("node_modules/@assetpack/core").is_dir();
        Self {
            converter: converter.unwrap_or_default().split_whitespace().map(String::from).collect(),
            assetpack: assetpack.filter(has_assetpack).map(PathBuf::from),
            has_cp_and_rm: is_on_path("cp") && is_on_path("rm"),
            has_ninja: is_on_path("ninja") && is_on_path("touch"),
        }
    }

    pub fn converter(&self) -> Option<impl Fn(&Path, &Path) -> Command> {
        let (program, arguments) = self.converter.split_first()?;
        Some(move |source: &Path, out: &Path| {
            let mut command = Command::new(program);
            command.args(arguments).args([source, out]);
            command
        })
    }

    pub fn copy(&self) -> Option<impl Fn(&Path, &Path) -> Command> {
        self.has_cp_and_rm.then_some(|from: &Path, to: &Path| {
            let mut command = Command::new("cp");
            command.arg("-r").args([from, to]);
            command
        })
    }

    pub fn remove(&self) -> Option<impl Fn(&Path) -> Command> {
        self.has_cp_and_rm.then_some(|folder: &Path| {
            let mut command = Command::new("rm");
            command.arg("-r").arg(folder);
            command
        })
    }

    pub fn assetpack(&self, verb: &str, source: &Path, out: &Path) -> Option<Command> {
        let mut command = Command::new("node");
        command.current_dir(self.assetpack.as_ref()?);
        command.args(["--input-type=module", "--eval", ASSETPACK_DRIVER, verb]).args([source, out]);
        Some(command)
    }
}

pub fn ninja(folder: &Path) -> Command {
    let mut command = Command::new("ninja");
    command.current_dir(folder);
    command
}

/// Leaves an up-to-date ninja build in `folder`, with an edge per output.
pub fn prepare_ninja(folder: &Path, inputs: usize, outputs: usize) -> Result {
    let input = |index: usize| format!("in/{:05}.png", index % inputs);
    (0..inputs).try_for_each(|index| files::write(&folder.join(input(index)), ""))?;
    let mut manifest = String::from("rule touch\n  command = touch $out\n");
    manifest.extend((0..outputs).map(|index| format!("build out/{index:05}.png: touch {}\n", input(index))));
    files::write(&folder.join("build.ninja"), manifest)?;
    ninja(folder).output()?;
    if !String::from_utf8_lossy(&ninja(folder).output()?.stdout).contains("no work to do") {
        return Err("ninja still has work to do after a full build".into());
    }
    Ok(())
}

fn is_on_path(program: &str) -> bool {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(&file).is_file())
}
