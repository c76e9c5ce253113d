//! The content of a file that is to be written. A large one need never be in memory whole.

use std::io::{self, BufRead, Write};

use crate::text::without_cr;

type WriteContent = dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync;

pub enum Payload {
    Bytes(Vec<u8>),
    Streamed(Box<WriteContent>),
}

impl From<Vec<u8>> for Payload {
    fn from(bytes: Vec<u8>) -> Payload {
        Payload::Bytes(bytes)
    }
}

impl Payload {
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Payload::Bytes(bytes) => out.write_all(bytes),
            Payload::Streamed(write) => write(out),
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        if let Payload::Bytes(bytes) = self {
            return bytes;
        }
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).expect("memory takes any write");
        bytes
    }
}

/// Whether `write` gives the text that the reader has, but for git's conversion of line ends.
/// It stops at the first difference.
pub fn is_same_text(reader: impl BufRead, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> bool {
    let mut matcher = TextMatcher(reader);
    write(&mut matcher).is_ok() && matcher.0.bytes().all(|byte| matches!(byte, Ok(b'\r')))
}

/// Refuses what is not the next in its reader.
struct TextMatcher<R>(R);

impl<R: BufRead> Write for TextMatcher<R> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes = &bytes[..bytes.len().min(1 << 16)];
        let text = without_cr(bytes);
        let mut wanted = &*text;
        while !wanted.is_empty() {
            let found = self.0.fill_buf()?;
            let found = &found[..found.len().min(wanted.len())];
            let line = memchr::memchr(b'\r', found).unwrap_or(found.len());
            if found.is_empty() || found[..line] != wanted[..line] {
                return Err(io::ErrorKind::InvalidData.into());
            }
            let used = found.len().min(line + 1);
            self.0.consume(used);
            wanted = &wanted[line..];
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
