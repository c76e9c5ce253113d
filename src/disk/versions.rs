//! The bases that builds replaced, kept in the cache as hard links, which cost no copy.
//! As with all of the cache, nothing fails for want of one.

use std::path::PathBuf;
use std::time::SystemTime;
use std::{fs, io};

use super::{ProjectDir, STATE_FOLDER};
use crate::hash::Hash;

/// For one base. A large one keeps fewer, but never less than two.
const MOST_VERSIONS: u64 = 64;
const MOST_BYTES: u64 = 64 << 20;

fn game_folder(base_folder: &str) -> String {
    format!("{STATE_FOLDER}/cache/versions/{:.12}", Hash::of_bytes(base_folder.as_bytes()).to_string())
}

fn folder(base_path: &str) -> String {
    let (base_folder, name) = base_path.rsplit_once('/').unwrap_or_default();
    format!("{}/{name}", game_folder(base_folder))
}

/// Their names are times, so they sort by age.
fn oldest_first(project: &ProjectDir, base_path: &str) -> Vec<String> {
    let mut paths = project.names_in(&folder(base_path));
    paths.sort_unstable();
    paths
}

/// For a base that is about to be replaced.
pub fn keep(project: &ProjectDir, base_path: &str) {
    let Ok(base) = project.reach(base_path) else { return };
    let length = fs::metadata(&base).map_or(0, |metadata| metadata.len());
    add(project, base_path, length, |to| fs::hard_link(&base, to));
}

fn add(project: &ProjectDir, base_path: &str, length: u64, make: impl FnOnce(PathBuf) -> io::Result<()>) {
    let Ok(folder) = project.reach_into(&folder(base_path)) else { return };
    let earlier = oldest_first(project, base_path);
    if earlier.is_empty() {
        let _ = fs::create_dir_all(&folder);
    }
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
    let _ = make(folder.join(format!("{now:020}")));
    let room = (MOST_BYTES / length.max(1)).clamp(2, MOST_VERSIONS) as usize;
    for old in &earlier[..(earlier.len() + 1).saturating_sub(room)] {
        let _ = fs::remove_file(project.root.join(old));
    }
}

pub fn newest_first<'a>(project: &'a ProjectDir, base_path: &str) -> impl Iterator<Item = Vec<u8>> + use<'a> {
    oldest_first(project, base_path).into_iter().rev().filter_map(|path| Some(project.read(&path).ok()??.bytes))
}

/// For a game that has no bases left.
pub fn forget(project: &ProjectDir, base_folder: &str) {
    if let Ok(folder) = project.reach(&game_folder(base_folder)) {
        let _ = fs::remove_dir_all(folder);
    }
}

/// For what has no file to link to. It is found again by `newest_first`, as if it were a base of this path.
pub fn keep_bytes(project: &ProjectDir, base_path: &str, bytes: &[u8]) {
    add(project, base_path, bytes.len() as u64, |to| fs::write(to, bytes));
}
