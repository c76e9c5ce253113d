//! `merge-driver`, `init --git`, and the part of `resolve` that settles what a git merge left open.

use std::path::{Path, PathBuf};

use super::print::{BAD, GOOD, Printer};
use super::resolve::{program, sh_quoted};
use super::{Exit, wrong_call};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::disk::git::{self, Git, Unmerged};
use crate::disk::{self, ProjectDir, STATE_FOLDER};
use crate::reconcile::branches::{self, BranchVersions, ChooseSide};
use crate::reconcile::index::is_document;
use crate::{Dispute, DisputeKind, Settings, Side, catalog, limits};

const DRIVER: &str = "gameabc2cocos";
const DOCUMENTS: [&str; 3] = ["*.prefab", "*.scene", "*.fire"];
const BASES: [&str; 4] = ["layer-*.base", "scene.base", "boot.scene.base", "game.base"];

#[derive(clap::Args)]
pub struct DriverArgs {
    /// The common version, which is empty if there is none
    base: PathBuf,
    /// Our version, which the result replaces
    ours: PathBuf,
    /// Their version
    theirs: PathBuf,
    /// The file's path in the repository [default: OURS]
    path: Option<String>,
}

pub fn merge_driver(args: &DriverArgs, printer: &Printer) -> Result<Exit> {
    let path = args.path.clone().unwrap_or_else(|| args.ours.display().to_string());
    let read = |file: &Path| {
        disk::read_limited(file, limits::OUTPUT_BYTES)
            .map_err(|error| Diagnostic::io("read it", file.display(), &error))
    };
    let versions = BranchVersions::new(read(&args.base)?, read(&args.ours)?, read(&args.theirs)?);
    let project = ProjectDir::new(&catalog::project_of(Path::new(&path)).unwrap_or_default());
    let merged = versions.merge(&path, None, &project, &|_| None).map_err(|cause| unmergeable(&path, &cause))?;
    disk::write_file(&args.ours, &merged.bytes).map_err(|error| Diagnostic::io("write it", &path, &error))?;
    if merged.open.is_empty() {
        return Ok(Exit::Success);
    }
    // Outside a repository there is nothing for `resolve` to find.
    if let Ok(note) = Git::at(Path::new(".")).merge_note(versions.key) {
        disk::write_file(&note, b"").map_err(|error| Diagnostic::io("write it", note.display(), &error))?;
    }
    for dispute in &merged.open {
        super::resolve::list(dispute, printer);
    }
    printer.line(BAD, "conflict:", format!("ours stays for now; `{} resolve` settles it", program()));
    Ok(Exit::Failure)
}

fn unmergeable(path: &str, cause: &str) -> Diagnostic {
    let message = format!("it cannot be merged: {cause}. Ours stays; mend it or take one side with git");
    Diagnostic::new(Code::BadOutput, message).in_file(path)
}

pub fn set_up(settings: &Settings, printer: &Printer) -> Result<()> {
    // The project may not have been built yet.
    let project = disk::real_path(&settings.out);
    let existing = project.ancestors().find(|folder| folder.is_dir()).unwrap_or(&project);
    let git = Git::at(existing);
    let mut prefix = git.prefix().map_err(|error| {
        wrong_call(format!("--git needs git, and the Cocos project in a repository: {error}"))
            .in_file(settings.out.display())
    })?;
    for step in project.strip_prefix(existing).unwrap_or(Path::new("")) {
        prefix += &format!("{}/", step.display());
    }

    let failed = |error| Diagnostic::io("set up git for it", settings.out.display(), &error);
    // git gives the command to sh, on Windows too, and no package manager has put us on its PATH.
    let binary = disk::real_path(&std::env::current_exe().map_err(failed)?).display().to_string();
    let binary = sh_quoted(&binary.replace(std::path::MAIN_SEPARATOR, "/")).replace('%', "%%");
    let command = format!("{binary} merge-driver -- %O %A %B %P");
    // A conflict between two common ancestors has no markers to show it, so those are not merged.
    for (key, value) in [("name", "Cocos Creator prefabs and scenes"), ("driver", &command), ("recursive", "binary")] {
        git.configure(&format!("merge.{DRIVER}.{key}"), value).map_err(failed)?;
    }

    // git merges as text what names a driver that it lacks. So the committed file names none,
    // and the clone's own, which overrules it, names ours.
    let committed = DOCUMENTS.map(|name| format!("{name} merge=binary"));
    let line = |rest: String, driver: &str| format!("{} merge={driver}", pattern(&prefix, &rest));
    let base = |name: &str| format!("{STATE_FOLDER}/games/*/bases/{name}");
    let mut own = DOCUMENTS.map(|name| line(format!("**/{name}"), DRIVER)).to_vec();
    own.extend(BASES.map(|name| line(base(name), DRIVER)));
    // It has a line for each object, so neighbours would conflict. The next build sorts it out.
    own.extend([base("ids.base"), "**/runtime/ids.ts".into()].map(|rest| line(rest, "union")));
    let files = [
        (
            settings.out.join(".gitattributes"),
            "Never merged as text. `gameabc2cocos init --git` has them merged by meaning.",
            &committed[..],
        ),
        (git.own_file("info/attributes").map_err(failed)?, "Added by `gameabc2cocos init --git`.", &own[..]),
    ];
    for (path, comment, lines) in files {
        let written = git::add_lines(&path, comment, lines)
            .map_err(|error| Diagnostic::io("write it", path.display(), &error))?;
        printer.json("init", &serde_json::json!({ "path": path.display().to_string(), "written": written }));
    }
    printer.line(
        GOOD,
        "set up",
        "git to merge prefabs and scenes in this clone; each other clone needs `init --git` too",
    );
    Ok(())
}

/// For an attributes file, where a folder's name has to be kept from counting as wildcards or as several words.
fn pattern(folder: &str, rest: &str) -> String {
    let mut quoted = String::from("\"/");
    for c in folder.chars() {
        match c {
            '*' | '?' | '[' => quoted.push_str("\\\\"),
            '\\' => quoted.push_str("\\\\\\"),
            '"' => quoted.push('\\'),
            _ => {}
        }
        if c == '\n' { quoted.push_str("\\n") } else { quoted.push(c) }
    }
    format!("{quoted}{rest}\"")
}

/// What became of the files that git has left unmerged.
#[derive(Default)]
pub struct GitSettlement {
    pub open: Vec<Dispute>,
    pub settled: Vec<Dispute>,
    pub faults: Vec<Diagnostic>,
}

/// Settles what `choose` gives a side for. A file in which that leaves nothing open is marked as resolved.
pub fn settle(root: &Path, choose: ChooseSide) -> GitSettlement {
    let (git, project) = (Git::at(root), ProjectDir::new(root));
    let mut settlement = GitSettlement::default();
    for file in git.unmerged().iter().filter(|file| is_document(&file.path) || branches::is_base(&file.path)) {
        if let Err(fault) = settle_file(file, &git, &project, choose, &mut settlement) {
            settlement.faults.push(fault);
        }
    }
    settlement
}

fn settle_file(
    file: &Unmerged,
    git: &Git,
    project: &ProjectDir,
    choose: ChooseSide,
    settlement: &mut GitSettlement,
) -> Result<()> {
    let path = &*file.path;
    let failed = |error| Diagnostic::io("settle it", path, &error);
    let Some(found) = project.read(path)? else { return Ok(()) };
    let blob = |id: &String| git.blob(id).map_err(failed);
    let base = file.base.as_ref().map(blob).transpose()?.unwrap_or_default();
    let mut versions = BranchVersions::new(base, blob(&file.ours)?, blob(&file.theirs)?);
    let note_path = git.merge_note(versions.key).map_err(failed)?;
    let note = git::read_text(&note_path).map_err(failed)?;

    // With no note, git had no driver. The file is then our side, perhaps edited since, unless it has git's markers.
    let has_markers = memchr::memmem::find(&found.bytes, b"\n<<<<<<< ").is_some();
    if note.is_none() && !has_markers {
        versions.ours.clone_from(&found.bytes);
    }
    let was_settled = |dispute: &Dispute| note.iter().flat_map(|note| note.lines()).any(|id| id == dispute.id);
    let choose_once = |dispute: &Dispute| if was_settled(dispute) { Some(Side::Editor) } else { choose(dispute) };
    let merged = versions.merge(path, note.as_ref().map(|_| &found.bytes[..]), project, &choose_once);
    let mut merged = merged.map_err(|cause| unmergeable(path, &cause))?;
    merged.settled.retain(|(dispute, _)| !was_settled(dispute));

    if merged.open.is_empty() && merged.settled.is_empty() {
        let whole = Dispute::about_file(DisputeKind::Git, path, &versions.key);
        match choose(&whole) {
            Some(side) => merged.settled.push((whole, side)),
            None => merged.open.push(whole),
        }
    }
    if !merged.settled.is_empty() {
        if project.has(STATE_FOLDER) && merged.settled.iter().any(|(_, side)| *side == Side::Source) {
            let backup = project.reach(&disk::apply::backup_path(path, &found.bytes))?;
            disk::write_file(&backup, &found.bytes).map_err(failed)?;
        }
        git::replace(&project.reach(path)?, &merged.bytes).map_err(failed)?;
        if merged.open.is_empty() {
            git.mark_resolved(path).and_then(|()| git::remove(&note_path)).map_err(failed)?;
        } else {
            let mut note = note.unwrap_or_default();
            for (dispute, _) in merged.settled.iter().filter(|(_, side)| *side == Side::Editor) {
                note += &format!("{}\n", dispute.id);
            }
            disk::write_file(&note_path, note.as_bytes()).map_err(failed)?;
        }
    }
    settlement.open.extend(merged.open);
    settlement.settled.extend(merged.settled.into_iter().map(|(dispute, _)| dispute));
    Ok(())
}
