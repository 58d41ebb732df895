//! A descriptor that its owner reads by itself, such as inotify's.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use super::table::{Resource, bad_handle};
use super::{Descriptor, Event, EventLoop, Host, Id, Kind};

pub struct Watcher {
    pub descriptor: Descriptor,
}

impl EventLoop {
    /// Reports [`Event::Readable`] when input arrives. The owner must then read until it would block.
    pub fn open_watcher(&self, kind: Kind, descriptor: Descriptor) -> io::Result<Id> {
        let id = self.table.borrow_mut().insert(kind, Resource::Watcher(Watcher { descriptor }), true);
        self.watch(id).inspect_err(|_| self.table.borrow_mut().remove(id))?;
        Ok(id)
    }

    /// Lends any handle's descriptor, to set an option or to read. `use_fd` must not call the loop.
    pub fn with_descriptor<T>(&self, id: Id, use_fd: impl FnOnce(BorrowedFd<'_>) -> io::Result<T>) -> io::Result<T> {
        let mut table = self.table.borrow_mut();
        use_fd(table.get(id).and_then(|resource| resource.descriptor()).ok_or_else(bad_handle)?.as_fd())
    }

    /// Asks the kernel for any handle's readiness from now on.
    pub(super) fn watch(&self, id: Id) -> io::Result<()> {
        let mut table = self.table.borrow_mut();
        let descriptor = table.get(id).and_then(|resource| resource.descriptor()).ok_or_else(bad_handle)?;
        self.poller.borrow_mut().watch(descriptor, id)
    }

    pub(super) fn serve_watcher(&self, host: &mut impl Host, id: Id) {
        host.deliver(id, Event::Readable);
    }
}
