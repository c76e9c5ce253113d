//! Puts a staged file or folder into its place in one step.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

/// On Windows, virus scanners and Creator itself hold a new file open for a moment.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let is_busy = |error: &io::Error| cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32));
    let mut pauses = (0..10).map(|attempt| Duration::from_millis(2 << attempt));
    loop {
        match (fs::rename(from, to), pauses.next()) {
            (Err(error), Some(pause)) if is_busy(&error) => std::thread::sleep(pause),
            (Err(error), _) if error.kind() == io::ErrorKind::CrossesDevices => return across_volumes(from, to),
            (result, _) => return result,
        }
    }
}

/// `assets/` may lie on another volume. The copy waits beside its place, under a name that Creator ignores.
fn across_volumes(from: &Path, to: &Path) -> io::Result<()> {
    let beside = to.with_file_name(format!(".{}.staged", to.file_name().unwrap_or_default().display()));
    let discard = |path: &Path| if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    super::if_present(discard(&beside))?;
    let copy = || {
        if from.is_file() {
            fs::copy(from, &beside)?;
            return fs::File::options().append(true).open(&beside).and_then(|file| file.sync_data()).or(Ok(()));
        }
        for entry in walkdir::WalkDir::new(from) {
            let entry = entry?;
            let copied = beside.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
            if entry.file_type().is_dir() { fs::create_dir(copied)? } else { _ = fs::copy(entry.path(), copied)? }
        }
        Ok(())
    };
    copy().and_then(|()| rename(&beside, to)).inspect_err(|_: &io::Error| _ = discard(&beside))?;
    discard(from)
}
