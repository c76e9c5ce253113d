//! A file's size, times and identity in one number: while it holds, the content is the same.
//!
//! It includes the change time, which no program can set back, so restoring the modification
//! time hides nothing.

use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The rest of a stamp tells which file it is.
const STATE_BITS: u32 = 44;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamp(#[serde(with = "postcard::fixint::le")] u64);

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    File,
    Folder,
    Link,
    Other,
}

pub struct Status {
    pub kind: FileKind,
    pub length: u64,
    /// Since 1970.
    changed: Duration,
    rest: [u64; 3],
}

impl Stamp {
    /// Matches no file.
    pub const UNKNOWN: Stamp = Stamp(0);
    /// A folder's times change with what is in it, which is no change to the folder.
    pub const FOLDER: Stamp = Stamp(1);

    /// Whether it is the file that had the other stamp, perhaps moved or changed, rather than a copy.
    pub fn is_same_file(self, other: Stamp) -> bool {
        self.0 >> STATE_BITS == other.0 >> STATE_BITS
    }

    pub fn of(path: &Path) -> Stamp {
        Status::of(path).map_or(Stamp::UNKNOWN, |status| status.stamp())
    }
}

impl Status {
    pub fn stamp(&self) -> Stamp {
        if self.kind == FileKind::Folder {
            return Stamp::FOLDER;
        }
        let changed = [self.length, self.changed.as_secs(), self.changed.subsec_nanos().into()];
        let state =
            xxh3_64([changed, self.rest].map(|numbers| numbers.map(u64::to_le_bytes)).as_flattened().as_flattened());
        Stamp(xxh3_64(&self.identity().to_le_bytes()) << STATE_BITS | state >> (64 - STATE_BITS) | 2)
    }

    /// The inode, or on Windows the time of creation.
    pub fn identity(&self) -> u64 {
        self.rest[2]
    }

    /// A second write within one tick of the file system's clock would leave the stamp as it is.
    pub fn is_settled(&self, now: SystemTime) -> bool {
        let coarse = self.changed.subsec_nanos().is_multiple_of(10_000_000);
        let tick = Duration::from_millis(if coarse { 2_000 } else { 20 });
        SystemTime::UNIX_EPOCH.checked_add(self.changed + tick).is_some_and(|safe| safe < now)
    }
}

pub use platform::Folder;

#[cfg(unix)]
mod platform {
    use rustix::fs::{AtFlags, FileType, Mode, OFlags};

    use super::*;

    /// An open folder, which spares the kernel walking its path for each file.
    pub struct Folder(rustix::fd::OwnedFd);

    impl Folder {
        pub fn open(path: &Path) -> io::Result<Folder> {
            Ok(Folder(rustix::fs::open(path, OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?))
        }

        pub fn status(&self, name: &str) -> io::Result<Status> {
            Ok(convert(rustix::fs::statat(&self.0, name, AtFlags::SYMLINK_NOFOLLOW)?))
        }
    }

    impl Status {
        /// Of a link itself, not of what it leads to.
        pub fn of(path: &Path) -> io::Result<Status> {
            Ok(convert(rustix::fs::lstat(path)?))
        }
    }

    #[allow(clippy::unnecessary_cast, reason = "the fields' types differ between systems")]
    fn convert(stat: rustix::fs::Stat) -> Status {
        Status {
            kind: match FileType::from_raw_mode(stat.st_mode as _) {
                FileType::RegularFile => FileKind::File,
                FileType::Directory => FileKind::Folder,
                FileType::Symlink => FileKind::Link,
                _ => FileKind::Other,
            },
            length: stat.st_size as u64,
            changed: Duration::new((stat.st_ctime as i64).max(0) as u64, stat.st_ctime_nsec as u32),
            rest: [stat.st_mtime as u64, stat.st_mtime_nsec as u64, stat.st_ino as u64],
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::os::windows::fs::OpenOptionsExt;
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Storage::FileSystem as win;

    use super::*;

    pub struct Folder(std::path::PathBuf);

    impl Folder {
        pub fn open(path: &Path) -> io::Result<Folder> {
            Ok(Folder(path.to_owned()))
        }

        pub fn status(&self, name: &str) -> io::Result<Status> {
            Status::of(&self.0.join(name))
        }
    }

    impl Status {
        /// Of a link itself, not of what it leads to.
        pub fn of(path: &Path) -> io::Result<Status> {
            let flags = win::FILE_FLAG_BACKUP_SEMANTICS | win::FILE_FLAG_OPEN_REPARSE_POINT;
            let file =
                std::fs::File::options().access_mode(win::FILE_READ_ATTRIBUTES).custom_flags(flags).open(path)?;
            // The standard library does not give the change time on Windows.
            let mut info = win::FILE_BASIC_INFO::default();
            let (buffer, size) = ((&raw mut info).cast(), size_of::<win::FILE_BASIC_INFO>() as u32);
            // SAFETY: the handle is open, and the buffer is the structure of this class, with its size.
            if unsafe { win::GetFileInformationByHandleEx(file.as_raw_handle(), win::FileBasicInfo, buffer, size) } == 0
            {
                return Err(io::Error::last_os_error());
            }
            const TICKS_FROM_1601_TO_1970: i64 = 116_444_736_000_000_000;
            // FAT has no change time, and gives zero.
            let ticks = (info.ChangeTime.max(info.LastWriteTime) - TICKS_FROM_1601_TO_1970).max(0) as u64;
            let metadata = file.metadata()?;
            Ok(Status {
                kind: match metadata.file_type() {
                    kind if kind.is_symlink() => FileKind::Link,
                    kind if kind.is_dir() => FileKind::Folder,
                    kind if kind.is_file() => FileKind::File,
                    _ => FileKind::Other,
                },
                length: metadata.len(),
                changed: Duration::from_nanos(ticks.saturating_mul(100)),
                rest: [info.ChangeTime as u64, info.LastWriteTime as u64, info.CreationTime as u64],
            })
        }
    }
}
