//! The files that a worker has opened by number. It can be ended at any moment, so they are closed for it.

use std::collections::HashSet;
use std::os::fd::{AsRawFd, FromRawFd, IntoRawFd, OwnedFd, RawFd};
use std::sync::{Arc, Mutex};

use super::values::Fd;
use crate::engine::{FromJs, Result, Runtime, Scope, ToJs, Value};
use crate::event_loop::Descriptor;
use crate::sync::lock;

/// Each pool job holds a copy, so that no number is reused while a job may still write to it.
#[derive(Clone, Default)]
pub struct Leftovers(Arc<Files>);

#[derive(Default)]
struct Files(Mutex<HashSet<RawFd>>);

impl Drop for Files {
    fn drop(&mut self) {
        // SAFETY: the worker opened each of these, and has neither closed it nor handed it on.
        lock(&self.0).drain().for_each(|fd| drop(unsafe { Descriptor::from_raw_fd(fd) }));
    }
}

impl Leftovers {
    /// The main thread has none: its files end with the process.
    pub fn of(scope: &Scope) -> Option<Self> {
        let runtime = Runtime::of(scope);
        runtime.worker.is_some().then(|| Self::clone(&runtime.state()))
    }
}

/// Says whether a descriptor is this thread's to close, for one that changes hands.
pub fn set_owned(scope: &Scope, fd: RawFd, owned: bool) {
    if let Some(Leftovers(files)) = Leftovers::of(scope) {
        if owned {
            lock(&files.0).insert(fd)
        } else {
            lock(&files.0).remove(&fd)
        };
    }
}

/// A new descriptor, which is closed again if its number never reaches the script.
pub struct Opened {
    pub fd: OwnedFd,
    pub outlives_worker: bool,
}

impl<'s> ToJs<'s> for Opened {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        set_owned(scope, self.fd.as_raw_fd(), !self.outlives_worker);
        self.fd.into_raw_fd().to_js(scope)
    }
}

/// A descriptor that the script gives up.
pub struct Released(pub Fd);

impl<'s> FromJs<'s> for Released {
    fn from_js(scope: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
        Fd::from_js(scope, value).inspect(|fd| set_owned(scope, fd.0, false)).map(Self)
    }
}
