//! `resolve`.

use std::path::Path;

use clap::Args;

use super::args::Destination;
use super::print::{GOOD, ODD, Printer, STRONG};
use super::{Exit, builder, wrong_call};
use crate::diagnostic::Result;
use crate::settings::Overrides;
use crate::{Dispute, Mode, Side, Subject};

#[derive(Args)]
pub struct Resolve {
    /// A conflict's id, object:145, layer:8, image:12, a file, or "all" [default: all]
    pub what: Vec<Subject>,
    /// Alone, take the source's version, keeping a backup. With a folder, as for other commands
    #[arg(long, value_name = "DIR", num_args = 0..=1, action = clap::ArgAction::Append, default_missing_value = NO_FOLDER)]
    pub source: Vec<String>,
    /// Keep the editor's version
    #[arg(long)]
    pub editor: bool,
    /// Settle everything, which is also what naming nothing does
    #[arg(long, conflicts_with = "what")]
    pub all: bool,
    #[command(flatten)]
    pub destination: Destination,
}

/// Stands for a `--source` that names a side rather than a folder. No path holds this character.
pub const NO_FOLDER: &str = "\0";

/// The flags that name the same project again, each after a space and quoted for a shell.
pub fn project_flags(overrides: &Overrides) -> String {
    let mut flags = String::new();
    for (flag, path) in [("config", &overrides.file), ("source", &overrides.source), ("out", &overrides.out)] {
        if let Some(path) = path {
            flags += &format!(" --{flag}={}", shell_word(&path.display().to_string()));
        }
    }
    if let Some(target) = overrides.target {
        flags += &format!(" --target={target}");
    }
    flags
}

fn shell_word(text: &str) -> String {
    if text.chars().all(|c| c.is_alphanumeric() || "_-./:".contains(c)) {
        text.to_owned()
    } else if cfg!(windows) {
        // Double quotes are all that cmd and PowerShell share, and a last backslash would escape the closing one.
        format!("\"{}\"", text.replace('\\', "/"))
    } else {
        sh_quoted(text)
    }
}

pub fn sh_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

pub fn resolve(mut args: Resolve, printer: &Printer) -> Result<Exit> {
    // `--source` is a side here and a folder elsewhere. What follows it is a folder only if it is one.
    let (folders, words): (Vec<_>, Vec<_>) = args.source.iter().partition(|word| Path::new(word).is_dir());
    let side = match (words.is_empty(), args.editor) {
        (false, true) => return Err(wrong_call("take --source or --editor, not both")),
        (false, false) => Some(Side::Source),
        (true, editor) => editor.then_some(Side::Editor),
    };
    for word in words.into_iter().filter(|word| *word != NO_FOLDER) {
        args.what.push(word.parse().map_err(wrong_call)?);
    }
    if args.what.contains(&Subject::Other("all".into())) {
        args.what.clear();
    }
    let builder = builder(&args.destination.with_source(folders.last().map(Into::into)))?;
    let report = builder.build(&side.map_or(Mode::Check, |side| Mode::Resolve(side, args.what.clone())));

    let is_listed =
        |diagnostic: &crate::Diagnostic| report.disputes.iter().any(|dispute| diagnostic.message.contains(&dispute.id));
    let others: Vec<_> = report
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.is_error() && !is_listed(diagnostic))
        .cloned()
        .collect();
    printer.diagnostics(&others);
    if side.is_some() {
        printer.changes(&report.changes, None);
    }
    for dispute in &report.settled {
        printer.json("settled", dispute);
        let winner = if side == Some(Side::Source) { "source" } else { "editor" };
        printer.line(GOOD, "settled", format!("{}: {}, for the {winner}", dispute.file, dispute.place()));
    }
    report.disputes.iter().for_each(|dispute| list(dispute, printer));
    if side.is_some() && report.settled.is_empty() && !args.what.is_empty() && others.is_empty() {
        let named: Vec<_> = args.what.iter().map(Subject::to_string).collect();
        return Err(wrong_call(format!("nothing is open for {}", named.join(", "))));
    }
    let hint = if report.disputes.is_empty() { "" } else { "; settle with `resolve [ID] --source` or `--editor`" };
    printer.line(STRONG, "resolve:", format!("{} settled, {} open{hint}", report.settled.len(), report.disputes.len()));
    Ok(Exit::of(&others))
}

fn list(dispute: &Dispute, printer: &Printer) {
    printer.json("conflict", dispute);
    printer.line(ODD, &dispute.id, format!("{}: {}", dispute.file, dispute.place()));
    printer.line(
        STRONG,
        "        ",
        format!("base {}, source {}, editor {}", dispute.base, dispute.source, dispute.editor),
    );
}
