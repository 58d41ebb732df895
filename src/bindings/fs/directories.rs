//! Making, listing and removing directories.

use std::collections::VecDeque;
use std::ffi::{CStr, CString, OsStr};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, IntoRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::fs::{AtFlags, FileType, Mode, OFlags, RawDir};
use rustix::io::Errno;

use super::values::{Fd, PathContext, TextOrBytes, as_path};
use crate::engine::{Result, SystemContext};

/// What glibc asks the kernel for at a time.
const LISTING_BUFFER_SIZE: usize = 32 * 1024;

/// With `recursive`, returns the first directory that it has made.
pub fn mkdir(path: CString, mode: u32, recursive: bool) -> Result<Option<String>> {
    let mode = Mode::from_raw_mode(mode);
    if !recursive {
        return rustix::fs::mkdir(&path, mode).on("mkdir", &path).map(|()| None);
    }
    let first = make_with_parents(as_path(&path), mode).on("mkdir", &path)?;
    Ok(first.map(|first| first.to_string_lossy().into()))
}

fn make_with_parents(path: &Path, mode: Mode) -> rustix::io::Result<Option<&Path>> {
    let make = || match rustix::fs::mkdir(path, mode) {
        Ok(()) => Ok(Some(path)),
        Err(_) if path.is_dir() => Ok(None),
        // A link to nothing is in the way.
        Err(Errno::EXIST) => rustix::fs::stat(path).and(Err(Errno::EXIST)),
        Err(error) => Err(error),
    };
    match (make(), path.parent()) {
        (Err(Errno::NOENT), Some(parent)) => Ok(make_with_parents(parent, mode)?.or(make()?)),
        (outcome, _) => outcome,
    }
}

pub fn mkdtemp(prefix: CString, as_utf8: bool) -> Result<TextOrBytes> {
    let template = [prefix.as_bytes(), b"XXXXXX"].concat();
    let mut bytes = [&template[..], b"\0"].concat();
    // SAFETY: `bytes` is a C string that may be written to.
    if unsafe { libc::mkdtemp(bytes.as_mut_ptr().cast()) }.is_null() {
        return Err(io::Error::last_os_error()).at("mkdtemp", OsStr::from_bytes(&template));
    }
    bytes.pop();
    Ok(TextOrBytes { bytes, as_utf8 })
}

pub fn rmdir(path: CString) -> Result<()> {
    rustix::fs::rmdir(&path).on("rmdir", &path)
}

/// Returns false, and does nothing, for a directory without `recursive`.
pub fn remove(path: CString, recursive: bool, force: bool, retries: u32, retry_millis: u64) -> Result<bool> {
    let is_directory = match rustix::fs::lstat(&path) {
        Err(Errno::NOENT) if force => return Ok(true),
        stat => FileType::from_raw_mode(stat.on("lstat", &path)?.st_mode).is_dir(),
    };
    if is_directory && !recursive {
        return Ok(false);
    }
    let mut attempt = 0;
    loop {
        let outcome =
            if is_directory { std::fs::remove_dir_all(as_path(&path)) } else { std::fs::remove_file(as_path(&path)) };
        match outcome.as_ref().err().and_then(Errno::from_io_error) {
            Some(Errno::NOENT) => return Ok(true),
            Some(Errno::BUSY | Errno::MFILE | Errno::NFILE | Errno::NOTEMPTY | Errno::PERM) if attempt < retries => {
                attempt += 1;
                std::thread::sleep(Duration::from_millis(retry_millis * u64::from(attempt)));
            }
            _ => return outcome.on(if is_directory { "rmdir" } else { "unlink" }, &path).map(|()| true),
        }
    }
}

/// By their `UV_DIRENT_` number.
const TYPES: [FileType; 8] = {
    use FileType::{BlockDevice, CharacterDevice, Directory, Fifo, RegularFile, Socket, Symlink, Unknown};
    [Unknown, RegularFile, Directory, Symlink, Fifo, Socket, CharacterDevice, BlockDevice]
};

/// A name, and its type's number.
type Entry = (Vec<u8>, u8);

/// The names, and their types.
type Listing = (Vec<TextOrBytes>, Vec<u8>);

fn listing(entries: Vec<Entry>, as_utf8: bool) -> Listing {
    entries.into_iter().map(|(bytes, kind)| (TextOrBytes { bytes, as_utf8 }, kind)).unzip()
}

fn open_directory(path: &Path) -> rustix::io::Result<OwnedFd> {
    rustix::fs::open(path, OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())
}

fn entry_type(directory: BorrowedFd<'_>, name: &CStr, listed: FileType) -> u8 {
    // Some file systems do not list types.
    let stat = || rustix::fs::statat(directory, name, AtFlags::SYMLINK_NOFOLLOW);
    let kind = if listed == FileType::Unknown {
        stat().map_or(listed, |stat| FileType::from_raw_mode(stat.st_mode))
    } else {
        listed
    };
    TYPES.iter().position(|&candidate| candidate == kind).unwrap_or(0) as u8
}

/// Appends what one system call gives. Returns false at the end of the directory.
fn read_batch(directory: BorrowedFd<'_>, entries: &mut Vec<Entry>) -> rustix::io::Result<bool> {
    let mut buffer = [MaybeUninit::uninit(); LISTING_BUFFER_SIZE];
    let mut reader = RawDir::new(directory, &mut buffer);
    while let Some(entry) = reader.next() {
        let entry = match entry {
            // The directory has been removed.
            Err(Errno::NOENT) => break,
            entry => entry?,
        };
        let name = entry.file_name();
        if name != c"." && name != c".." {
            entries.push((name.to_bytes().into(), entry_type(directory, name, entry.file_type())));
        }
        if reader.is_buffer_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn sorted_entries(path: &Path) -> Result<Vec<Entry>> {
    let (directory, mut entries) = (open_directory(path).at("scandir", path)?, Vec::new());
    while read_batch(directory.as_fd(), &mut entries).at("scandir", path)? {}
    entries.sort_unstable();
    Ok(entries)
}

pub fn list(path: CString, as_utf8: bool) -> Result<Listing> {
    Ok(listing(sorted_entries(as_path(&path))?, as_utf8))
}

/// Each directory's path from `root`, and its listing, breadth first and through links.
pub fn list_tree(root: CString, as_utf8: bool, names_from_root: bool) -> Result<Vec<(String, Listing)>> {
    let (root, mut queue, mut listings) = (as_path(&root), VecDeque::from([PathBuf::new()]), Vec::new());
    while let Some(directory) = queue.pop_front() {
        let mut entries =
            if listings.is_empty() { sorted_entries(root) } else { sorted_entries(&root.join(&directory)) }?;
        for (name, kind) in &mut entries {
            let path = directory.join(OsStr::from_bytes(name));
            if names_from_root {
                *name = path.as_os_str().as_bytes().into();
            }
            match TYPES[usize::from(*kind)] {
                FileType::Directory => queue.push_back(path),
                FileType::Symlink if root.join(&path).is_dir() => queue.push_back(path),
                _ => {}
            }
        }
        listings.push((directory.to_string_lossy().into(), listing(entries, as_utf8)));
    }
    Ok(listings)
}

pub fn open(path: CString) -> Result<i32> {
    Ok(open_directory(as_path(&path)).on("opendir", &path)?.into_raw_fd())
}

/// The next entries in the kernel's order, or none at the end.
pub fn next_batch(directory: Fd, as_utf8: bool) -> Result<Listing> {
    let mut entries = Vec::new();
    while read_batch(directory.as_fd(), &mut entries).syscall("readdir")? && entries.is_empty() {}
    Ok(listing(entries, as_utf8))
}
