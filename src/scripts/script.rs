//! Parses one script into all that the build needs of it.

use std::collections::BTreeSet;

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;
use serde::{Deserialize, Serialize};

use super::mentions::IdUses;
use super::{extent, rewrite};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::limits::SCRIPT_BYTES;
use crate::text::{Encoding, UTF_8, is_misread};

/// The parser recurses, and the threads of a build have small stacks. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    /// Its path in the game; for an inline script, the page's.
    pub path: String,
    pub warnings: Vec<Diagnostic>,
    /// Where it starts in that file, from 1.
    pub(super) first_line: u32,
    /// A function expression that runs the script in a scope, with every line where it was.
    pub(super) function: String,
    /// The globals that it declares or assigns.
    pub(super) defines: BTreeSet<String>,
    /// The globals that it reads without defining them, each with a line.
    pub(super) reads: BTreeSet<(u32, String)>,
    pub(super) ids: IdUses,
}

/// `charset` is that of its [`super::ScriptTag`]; a byte order mark wins over it.
pub fn file_script(path: &str, bytes: &[u8], charset: &str) -> Result<Script> {
    let (text, encoding, _) = Encoding::for_label(charset.as_bytes()).unwrap_or(UTF_8).decode(bytes);
    analyse(path, 1, &text, is_misread(bytes, encoding))
}

/// `is_misread` says that the text is UTF-8 that was read as something else.
pub(super) fn analyse(path: &str, first_line: u32, text: &str, is_misread: bool) -> Result<Script> {
    let lines = Lines::of(text, first_line);
    if text.len() > SCRIPT_BYTES {
        let message = format!("the limit is {} MB for a script", SCRIPT_BYTES >> 20);
        return Err(Diagnostic::new(Code::Limit, message).in_file(path));
    }
    if let Err(excess) = extent::measure(text) {
        return Err(lines.point_at(excess.offset as u32, Diagnostic::new(Code::Limit, excess.cause).in_file(path)));
    }
    std::thread::scope(|scope| {
        let parser = std::thread::Builder::new().stack_size(STACK_BYTES);
        let running = parser.spawn_scoped(scope, || parse(path, text, &lines, is_misread));
        let running = running.map_err(|error| Diagnostic::io("start the parser", path, &error))?;
        running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn parse(path: &str, text: &str, lines: &Lines, is_misread: bool) -> Result<Script> {
    let allocator = Allocator::default();
    let options = ParseOptions { preserve_parens: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, text, SourceType::script()).with_options(options).parse();
    let bound = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
    if let Some(fault) = parsed.diagnostics.first().or(bound.diagnostics.first()) {
        // An earlier label only points at what the fault clashes with.
        let offset = fault.labels.iter().map(|label| label.offset()).max().unwrap_or(0);
        let message = format!("syntax error: {}", fault.message);
        return Err(lines.point_at(offset, Diagnostic::new(Code::BadSource, message).in_file(path)));
    }
    let mut warnings = Vec::new();
    // Comments in another encoding are common, and harm nothing.
    let comments = &parsed.program.comments;
    let is_in_comment = |offset: u32| {
        let next = comments.partition_point(|comment| comment.span.end <= offset);
        comments.get(next).is_some_and(|comment| comment.span.start <= offset)
    };
    let is_garbled = |c: char| if is_misread { !c.is_ascii() } else { c == '\u{FFFD}' };
    let mut undecoded = text.match_indices(is_garbled).map(|(offset, _)| offset as u32);
    if let Some(offset) = undecoded.find(|&offset| !is_in_comment(offset)) {
        let message = "text here is not in the page's encoding, and is garbled as in a browser; \
                       give the script's tag a `charset`, or a page that declares none the `encoding` setting";
        warnings.push(Diagnostic::new(Code::Garbled, message).in_file(path).at_line(lines.at(offset)));
    }
    let rewritten = rewrite::rewrite(&parsed.program, bound.semantic.scoping());
    let foreign = rewritten.reads.iter().filter(|(_, name)| !rewritten.defines.contains(*name));
    Ok(Script {
        path: path.to_owned(),
        warnings,
        first_line: lines.first,
        reads: foreign.map(|&(offset, name)| (lines.at(offset), name.to_owned())).collect(),
        defines: rewritten.defines.iter().map(|&name| name.to_owned()).collect(),
        function: rewritten.function,
        ids: IdUses::of(&parsed.program, lines),
    })
}

/// Turns offsets in a script into lines of its file.
pub(super) struct Lines<'a> {
    text: &'a str,
    first: u32,
    breaks: Vec<usize>,
}

impl<'a> Lines<'a> {
    fn of(text: &'a str, first: u32) -> Lines<'a> {
        Lines { text, first, breaks: memchr::memchr_iter(b'\n', text.as_bytes()).collect() }
    }

    pub(super) fn at(&self, offset: u32) -> u32 {
        self.first + self.breaks.partition_point(|&at| at < offset as usize) as u32
    }

    fn point_at(&self, offset: u32, fault: Diagnostic) -> Diagnostic {
        fault.at_offset(self.text, offset as usize).at_line(self.at(offset))
    }

    /// What stands on the line around an offset, cut short where the script is minified.
    pub(super) fn excerpt(&self, offset: u32) -> String {
        const REACH: usize = 60;
        let (before, after) = self.text.split_at(offset as usize);
        let mut left: Vec<char> = before.chars().rev().take_while(|&c| c != '\n').take(REACH).collect();
        left.reverse();
        let right = after.chars().take_while(|&c| c != '\n').take(REACH);
        left.into_iter().chain(right).collect::<String>().trim().to_owned()
    }
}
