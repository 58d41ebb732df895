//! The standard streams before any stream object exists, and terminals.

mod terminal;

use std::io::IoSlice;
use std::os::fd::BorrowedFd;
use std::sync::OnceLock;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{FileType, fstat};
use rustix::io::{Errno, ReadWriteFlags, pwritev2, write};

use super::net::writes::{encode, with_scratch};
use crate::engine::{Bytes, Failure, Native, Result, Scope, SystemContext, natives};
use crate::sys::borrow;

pub const NATIVES: &[Native] = natives! {
    "writeNow" => write_now,
    "hasParentChannel" => has_parent_channel,
    "isTerminal" => terminal::is_terminal,
    "windowSize" => terminal::window_size,
    "setMode" => terminal::set_mode,
};

/// Asked at every start, where making `process.env` would cost more.
fn has_parent_channel(_: &mut Scope) -> Result<bool> {
    Ok(std::env::var_os("NODE_CHANNEL_FD").is_some_and(|fd| !fd.is_empty()))
}

/// Writes what stdout or stderr takes without waiting for a reader, and returns any rest.
fn write_now<'s>(scope: &mut Scope<'s, '_>, fd: i32, text: v8::Local<'s, v8::String>) -> Result<Option<Bytes>> {
    static HAS_READER: [OnceLock<bool>; 3] = [const { OnceLock::new() }; 3];
    let has_reader = HAS_READER.get(fd as usize).ok_or_else(Failure::out_of_range)?;
    let fd = borrow(fd).syscall("write")?;
    let has_reader = *has_reader.get_or_init(|| {
        fstat(fd).is_ok_and(|stat| matches!(FileType::from_raw_mode(stat.st_mode), FileType::Fifo | FileType::Socket))
    });
    Ok(with_scratch(|bytes| {
        encode(scope, text, false, bytes);
        let sent = if has_reader { write_without_waiting(fd, bytes) } else { write(fd, bytes) }.unwrap_or(0);
        (sent < bytes.len()).then(|| Bytes(bytes[sent..].to_vec()))
    }))
}

/// Leaves O_NONBLOCK alone, because other processes share it.
fn write_without_waiting(fd: BorrowedFd<'_>, bytes: &[u8]) -> Result<usize, Errno> {
    const PRESENT_OFFSET: u64 = u64::MAX;
    match pwritev2(fd, &[IoSlice::new(bytes)], PRESENT_OFFSET, ReadWriteFlags::NOWAIT) {
        // Named pipes and old kernels lack the flag. A pipe that polls as writable has room for PIPE_BUF.
        Err(Errno::OPNOTSUPP | Errno::NOSYS) => {
            match poll(&mut [PollFd::new(&fd, PollFlags::OUT)], Some(&Timespec::default()))? {
                0 => Ok(0),
                _ => write(fd, &bytes[..bytes.len().min(libc::PIPE_BUF)]),
            }
        }
        result => result,
    }
}
