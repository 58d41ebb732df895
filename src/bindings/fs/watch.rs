//! Change notifications from inotify. One instance serves all of an isolate's watchers.

use std::ffi::CString;
use std::mem::MaybeUninit;

use rustix::fs::inotify::{self, CreateFlags, WatchFlags};

use super::values::PathContext;
use crate::engine::{Bytes, Result, Runtime, Scope, SystemContext};
use crate::event_loop::Id;

/// Holds at least fifteen events with the longest name.
const EVENT_BUFFER_SIZE: usize = 4096;

pub fn open(scope: &mut Scope) -> Result<Id> {
    let instance = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).syscall("watch")?;
    Runtime::of(scope).event_loop.open_watcher("FSEventWrap", instance.into()).syscall("watch")
}

/// Returns the watch's number, which is the same for all names of one file.
pub fn add(scope: &mut Scope, instance: Id, path: CString) -> Result<i32> {
    let changes = WatchFlags::ATTRIB
        | WatchFlags::MODIFY
        | WatchFlags::CREATE
        | WatchFlags::DELETE
        | WatchFlags::DELETE_SELF
        | WatchFlags::MOVE
        | WatchFlags::MOVE_SELF;
    Runtime::of(scope)
        .event_loop
        .with_descriptor(instance, |fd| Ok(inotify::add_watch(fd, &path, changes)?))
        .on("watch", &path)
}

pub fn remove(scope: &mut Scope, instance: Id, watch: i32) -> Result<()> {
    // The kernel has dropped the watch already if its file is gone.
    let _ = Runtime::of(scope).event_loop.with_descriptor(instance, |fd| Ok(inotify::remove_watch(fd, watch)?));
    Ok(())
}

/// Each change's watch, its inotify flags, and the name inside a watched directory.
pub fn read_changes(scope: &mut Scope, instance: Id) -> Result<Vec<(i32, u32, Option<Bytes>)>> {
    let read_all = |fd: std::os::fd::BorrowedFd<'_>| {
        let (mut buffer, mut changes) = ([MaybeUninit::uninit(); EVENT_BUFFER_SIZE], Vec::new());
        let mut reader = inotify::Reader::new(fd, &mut buffer);
        while let Ok(change) = reader.next() {
            changes.push((
                change.wd(),
                change.events().bits(),
                change.file_name().map(|name| Bytes(name.to_bytes().into())),
            ));
        }
        Ok(changes)
    };
    Runtime::of(scope).event_loop.with_descriptor(instance, read_all).syscall("watch")
}
