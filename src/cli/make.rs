//! `init --make`: keeps the stamp and the depfile of the Make fragment out of git.

use std::io::ErrorKind;
use std::path::Path;

use super::print::{GOOD, Printer};
use crate::diagnostic::{Diagnostic, Result};
use crate::{disk, limits};

const IGNORE_FILE: &str = ".gitignore";
const PATTERN: &str = "/.cocos.stamp*";

pub fn ignore_stamps(printer: &Printer) -> Result<()> {
    let path = Path::new(IGNORE_FILE);
    let mut bytes = match disk::read_limited(path, limits::SETTINGS_BYTES) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(Diagnostic::io("read it", IGNORE_FILE, &error)),
    };
    if bytes.split(|&byte| byte == b'\n').any(|line| line.trim_ascii_end() == PATTERN.as_bytes()) {
        return Ok(());
    }
    if !bytes.is_empty() && !bytes.ends_with(b"\n") {
        bytes.push(b'\n');
    }
    bytes.extend(format!("{PATTERN}\n").bytes());
    disk::write_file(path, &bytes).map_err(|error| Diagnostic::io("write it", IGNORE_FILE, &error))?;
    printer.json("init", &serde_json::json!({ "path": IGNORE_FILE, "written": true }));
    printer.line(GOOD, "added", format!("{PATTERN} to {IGNORE_FILE}"));
    Ok(())
}
