//! Finds the scripts that a page runs.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use serde::{Deserialize, Serialize};

use super::script::{self, Script};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::limits;
use crate::text::{Encoding, UTF_8, is_misread, line_at};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Page {
    /// In running order, less the old engine and its data.
    pub scripts: Vec<ScriptTag>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ScriptTag {
    /// `path` is in the game, spelt as in the page. `line` is the tag's, and `charset` is for [`super::file_script`].
    File {
        path: String,
        line: u32,
        charset: String,
    },
    Inline(Script),
}

/// `path` is the page's in the game, and `unlabelled` the encoding of a page that declares none.
pub fn page(path: &str, bytes: &[u8], unlabelled: &'static Encoding) -> Result<Page> {
    // As in a browser, bytes that cannot be decoded do not stop the page.
    let (text, encoding, _) = declared_encoding(bytes).unwrap_or(unlabelled).decode(bytes);
    let is_misread = is_misread(bytes, encoding);
    let (mut scripts, mut deferred, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    let (mut tokens, mut count) = (tokens(text.as_bytes()), 0);
    while let Some(token) = tokens.next() {
        let Token::StartTag(tag) = token else { continue };
        if *tag.name != *b"script" {
            continue;
        }
        let end = tokens.find_map(|token| if let Token::EndTag(tag) = token { Some(tag.span.start) } else { None });
        let line = line_at(&text, tag.span.start);
        let at_tag =
            |code, message: String| Diagnostic::new(code, message).in_file(path).at_offset(&text, tag.span.start);
        count += 1;
        limits::within(count, limits::SCRIPTS_PER_PAGE, "scripts in a page")
            .map_err(|cause| at_tag(Code::Limit, cause))?;
        let kind = attribute(&tag, "type").unwrap_or_default().to_lowercase();
        if kind == "module" {
            return Err(at_tag(
                Code::BadSource,
                "a module cannot run among the old scripts; import it in Cocos".into(),
            ));
        }
        if !(kind.is_empty() || kind.contains("javascript") || kind.contains("ecmascript") || kind == "text/jscript") {
            continue;
        }
        let Some(address) = attribute(&tag, "src") else {
            let body = text.get(tag.span.end..end.unwrap_or(text.len())).unwrap_or_default();
            scripts.push(ScriptTag::Inline(script::analyse(path, line_at(&text, tag.span.end), body, is_misread)?));
            continue;
        };
        match locate(path, &address) {
            Location::Replaced => {}
            Location::Remote => {
                let message =
                    format!("the script {address} is not in the game and will not run; copy it into the game");
                warnings.push(Diagnostic::new(Code::RemoteScript, message).in_file(path).at_line(line));
            }
            Location::Outside => {
                return Err(at_tag(Code::UnsafePath, format!("the script {address} lies outside the game")));
            }
            Location::File(path) => {
                let own = attribute(&tag, "charset").and_then(|label| Encoding::for_label(label.as_bytes()));
                let list = if attribute(&tag, "defer").is_some() { &mut deferred } else { &mut scripts };
                list.push(ScriptTag::File { path, line, charset: own.unwrap_or(encoding).name().into() });
            }
        }
    }
    scripts.append(&mut deferred);
    Ok(Page { scripts, warnings })
}

fn tokens(html: &[u8]) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

fn attribute(tag: &StartTag<usize>, name: &str) -> Option<String> {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(&value.value).trim().to_owned())
}

fn declared_encoding(html: &[u8]) -> Option<&'static Encoding> {
    for token in tokens(html) {
        let Token::StartTag(tag) = token else { continue };
        if *tag.name != *b"meta" {
            continue;
        }
        let content = attribute(&tag, "content").unwrap_or_default().to_lowercase();
        let label = attribute(&tag, "charset").or_else(|| Some(content.split_once("charset=")?.1.to_owned()));
        let label = label.unwrap_or_default();
        if let Some(encoding) = Encoding::for_label(label.trim_matches(['"', '\'', ';', ' ']).as_bytes()) {
            // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
            return Some(if encoding.is_ascii_compatible() { encoding } else { UTF_8 });
        }
    }
    None
}

enum Location {
    File(String),
    /// The old engine or its data, for which the runtime and the prefabs stand.
    Replaced,
    Remote,
    Outside,
}

fn locate(page: &str, address: &str) -> Location {
    let path = percent_decoded(address.split(['?', '#']).next().unwrap_or_default()).replace('\\', "/");
    let lower = path.to_lowercase();
    let name = lower.rsplit('/').next().unwrap_or_default();
    if name.is_empty() || name.starts_with("gameabc.") || name.starts_with("gameabc_data.") {
        return Location::Replaced;
    }
    if ["//", "http:", "https:"].iter().any(|start| lower.starts_with(start)) {
        return Location::Remote;
    }
    if path.contains(':') || path.starts_with('/') {
        return Location::Outside;
    }
    let mut steps: Vec<&str> = page.split('/').collect();
    steps.pop();
    for step in path.split('/') {
        match step {
            "" | "." => {}
            ".." if steps.is_empty() => return Location::Outside,
            ".." => steps.truncate(steps.len() - 1),
            _ => steps.push(step),
        }
    }
    Location::File(steps.join("/"))
}

fn percent_decoded(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(piece[2..].bytes())),
            None => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
