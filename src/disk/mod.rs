//! Scanning, the cache, the ledger, and applying a plan. Knows nothing of what the bytes mean.
#![expect(clippy::disallowed_methods, reason = "this is the edge that file access is held to")]

pub mod apply;
pub mod cache;
pub mod depfile;
pub mod git;
pub mod ledger;
pub mod locate;
mod project;
mod publish;
pub mod sources;
mod stamp;
pub mod versions;

use std::io::{self, Read};
use std::path::Path;

pub use project::{Found, ProjectDir, STATE_FOLDER, Seen, is_asset_path};
pub use publish::publish;
pub use stamp::Stamp;

/// Reads a regular file, unless it is larger than the limit.
pub fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait forever.
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    read_sized(path, metadata.len(), limit)
}

fn read_sized(path: &Path, length: u64, limit: u64) -> io::Result<Vec<u8>> {
    if length > limit {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("it has {length} bytes; the limit is {limit}"),
        ));
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    std::fs::File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// For files that are asked for by name on the command line. Makes the folders above it.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    std::fs::write(path, bytes)
}

/// Tells whether the file was new. One that exists is left as it is.
pub fn write_new_file(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    match std::fs::File::create_new(path) {
        Ok(mut file) => io::Write::write_all(&mut file, bytes).map(|()| true),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}

/// What is not there is no error.
fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
        other => other.map(Some),
    }
}

/// The path as the system reports it in events, whether or not it exists yet.
pub fn real_path(path: &Path) -> std::path::PathBuf {
    let whole = std::path::absolute(if path.as_os_str().is_empty() { Path::new(".") } else { path })
        .unwrap_or_else(|_| path.to_owned());
    let real = whole.ancestors().find_map(|above| {
        Some(
            dunce::canonicalize(above).ok()?.components().chain(whole.strip_prefix(above).ok()?.components()).collect(),
        )
    });
    real.unwrap_or(whole)
}

/// Tells a folder from one that was made again under its name.
#[derive(Clone, Copy, PartialEq)]
pub struct FolderIdentity(Option<std::time::SystemTime>, u64);

impl FolderIdentity {
    pub fn of(path: &Path) -> Option<FolderIdentity> {
        let metadata = std::fs::metadata(path).ok().filter(std::fs::Metadata::is_dir)?;
        Some(FolderIdentity(metadata.created().ok(), stamp::Status::of(path).ok()?.identity()))
    }
}

/// The file that git holds while it changes the work tree that this path lies in.
pub fn git_lock(path: &Path) -> Option<std::path::PathBuf> {
    let marker = real_path(path).ancestors().map(|above| above.join(".git")).find(|marker| marker.exists())?;
    // In a linked work tree or a submodule, it is a file that names the folder.
    let named = std::fs::read_to_string(&marker)
        .ok()
        .and_then(|text| Some(marker.with_file_name(text.strip_prefix("gitdir:")?.trim())));
    Some(named.unwrap_or(marker).join("index.lock"))
}

pub fn is_younger_than(path: &Path, age: std::time::Duration) -> bool {
    std::fs::metadata(path)
        .and_then(|metadata| metadata.modified())
        .is_ok_and(|modified| modified.elapsed().unwrap_or_default() < age)
}
