//! A file's names: renaming, linking, and following links.

use std::ffi::CString;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::FileTypeExt;
use std::path::{Component, Path, PathBuf};

use super::values::{PathContext, TextOrBytes, as_path};
use crate::engine::Result;

/// The kernel's limit on the links in one path.
const MAX_LINKS: usize = 40;

fn text(path: PathBuf, as_utf8: bool) -> TextOrBytes {
    TextOrBytes { bytes: path.into_os_string().into_vec(), as_utf8 }
}

pub fn rename(from: CString, to: CString) -> Result<()> {
    rustix::fs::rename(&from, &to).between("rename", &from, &to)
}

pub fn link(from: CString, to: CString) -> Result<()> {
    rustix::fs::link(&from, &to).between("link", &from, &to)
}

pub fn symlink(target: CString, path: CString) -> Result<()> {
    rustix::fs::symlink(&target, &path).between("symlink", &target, &path)
}

pub fn unlink(path: CString) -> Result<()> {
    rustix::fs::unlink(&path).on("unlink", &path)
}

pub fn readlink(path: CString, as_utf8: bool) -> Result<TextOrBytes> {
    Ok(text(as_path(&path).read_link().on("readlink", &path)?, as_utf8))
}

pub fn realpath(path: CString, as_utf8: bool) -> Result<TextOrBytes> {
    Ok(text(as_path(&path).canonicalize().on("realpath", &path)?, as_utf8))
}

/// `fs.realpath`. Unlike the system's, it applies `..` before links, its errors name the part
/// that is missing, and it accepts a link to a pipe.
pub fn resolve_links(path: CString, as_utf8: bool) -> Result<TextOrBytes> {
    let base =
        if as_path(&path).is_absolute() { PathBuf::new() } else { std::env::current_dir().on("uv_cwd", &path)? };
    let mut resolved = normalize(&base.join(as_path(&path)));
    for _ in 0..=MAX_LINKS {
        let Some((link, rest)) = split_at_link(&resolved)? else { return Ok(text(resolved, as_utf8)) };
        let kind = link.metadata().at("stat", &link)?.file_type();
        resolved = normalize(&link.with_file_name(link.read_link().at("readlink", &link)?).join(rest));
        if (kind.is_fifo() || kind.is_socket()) && resolved.symlink_metadata().is_err() {
            return Ok(text(resolved, as_utf8));
        }
    }
    Err(rustix::io::Errno::LOOP).on("stat", &path)
}

/// The path up to its first link, and the rest.
fn split_at_link(path: &Path) -> Result<Option<(PathBuf, PathBuf)>> {
    let (mut start, mut rest) = (PathBuf::new(), path.components());
    while let Some(component) = rest.next() {
        start.push(component);
        if component != Component::RootDir && start.symlink_metadata().at("lstat", &start)?.is_symlink() {
            return Ok(Some((start, rest.collect())));
        }
    }
    Ok(None)
}

fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = normal.pop(),
            _ => normal.push(component),
        }
    }
    normal
}
