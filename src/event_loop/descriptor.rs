//! A file descriptor that a handle owns.

use std::cell::Cell;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, IntoRawFd, OwnedFd, RawFd};

/// Closed on drop, unless it is a standard stream: the next `open` would otherwise become stdout.
#[derive(Debug)]
pub struct Descriptor {
    fd: RawFd,
    pub(super) watched: Cell<bool>,
}

impl From<OwnedFd> for Descriptor {
    fn from(fd: OwnedFd) -> Self {
        // SAFETY: the `OwnedFd` has just given the descriptor up.
        unsafe { Self::from_raw_fd(fd.into_raw_fd()) }
    }
}

impl FromRawFd for Descriptor {
    unsafe fn from_raw_fd(fd: RawFd) -> Self {
        Self { fd, watched: Cell::new(false) }
    }
}

impl AsRawFd for Descriptor {
    fn as_raw_fd(&self) -> RawFd {
        self.fd
    }
}

impl AsFd for Descriptor {
    fn as_fd(&self) -> BorrowedFd<'_> {
        // SAFETY: the descriptor stays open until `self` is dropped.
        unsafe { BorrowedFd::borrow_raw(self.fd) }
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        if self.fd > libc::STDERR_FILENO {
            // SAFETY: the descriptor is ours. Unlike `OwnedFd`, this does not abort if a script
            // has already closed it by number.
            unsafe { libc::close(self.fd) };
        }
    }
}
