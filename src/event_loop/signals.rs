//! Signals. The handler only writes the signal's number into a pipe that the loop polls, so a
//! listener never interrupts JavaScript. Handlers belong to the process: one loop may use them.

use std::io;
use std::os::fd::IntoRawFd;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use rustix::pipe::{PipeFlags, pipe_with};

use super::table::Resource;
use super::{Descriptor, Event, EventLoop, Host, Id};
use crate::sys::{check, write_from_handler};

/// The pipe's token. It has no table entry, and is above every real id.
pub const PIPE: Id = Id(1 << 60);

static PIPE_WRITER: AtomicI32 = AtomicI32::new(-1);

#[derive(Default)]
pub struct Signals {
    pipe: Option<Descriptor>,
    handles: Vec<(i32, Id)>,
    /// What each caught signal did before, to be restored when its last handle closes.
    displaced: Vec<(i32, libc::sigaction)>,
}

impl Signals {
    fn catch(&mut self, number: i32) -> io::Result<()> {
        if self.displaced.iter().any(|&(caught, _)| caught == number) {
            return Ok(());
        }
        // SAFETY: all zeroes is a valid `sigaction`, and the handler is async-signal-safe.
        let previous = unsafe {
            let (mut action, mut previous): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
            action.sa_sigaction = write_to_pipe as extern "C" fn(i32) as usize;
            action.sa_flags = libc::SA_RESTART;
            check(libc::sigaction(number, &action, &mut previous))?;
            previous
        };
        self.displaced.push((number, previous));
        Ok(())
    }

    pub fn forget(&mut self, number: i32, id: Id) {
        self.handles.retain(|&(_, handle)| handle != id);
        if self.handles.iter().all(|&(caught, _)| caught != number) {
            for (_, previous) in self.displaced.extract_if(.., |(caught, _)| *caught == number) {
                // SAFETY: this is the action that the kernel gave us for this signal.
                unsafe { libc::sigaction(number, &previous, std::ptr::null_mut()) };
            }
        }
    }
}

extern "C" fn write_to_pipe(number: i32) {
    write_from_handler(PIPE_WRITER.load(Relaxed), &[number as u8]);
}

impl EventLoop {
    /// Catches a signal in place of its present action, until the handle is closed.
    pub fn open_signal(&self, number: i32) -> io::Result<Id> {
        let mut signals = self.signals.borrow_mut();
        if signals.pipe.is_none() {
            let (reader, writer) = pipe_with(PipeFlags::CLOEXEC | PipeFlags::NONBLOCK)?;
            let reader = Descriptor::from(reader);
            self.poller.borrow_mut().watch(&reader, PIPE)?;
            // Never closed: a handler on another thread may be about to use it.
            PIPE_WRITER.store(writer.into_raw_fd(), Relaxed);
            signals.pipe = Some(reader);
        }
        signals.catch(number)?;
        let id = self.table.borrow_mut().insert("SignalWrap", Resource::Signal(number), true);
        signals.handles.push((number, id));
        Ok(id)
    }

    /// Chooses what a signal does while no handle catches it.
    pub fn set_fallback_handler(&self, number: i32, handler: extern "C" fn(i32)) {
        match self.signals.borrow_mut().displaced.iter_mut().find(|(caught, _)| *caught == number) {
            Some((_, previous)) => previous.sa_sigaction = handler as usize,
            // SAFETY: each handler has the signature that the kernel expects.
            None => unsafe {
                let present = libc::signal(number, handler as usize);
                // Another thread's loop may be catching it.
                if present != libc::SIG_DFL {
                    libc::signal(number, present);
                }
            },
        }
    }

    /// Delivers one event per caught signal. Those caught meanwhile make a new edge.
    pub(super) fn serve_signals(&self, host: &mut impl Host) {
        let mut caught = Vec::new();
        if let Some(pipe) = &self.signals.borrow().pipe {
            let mut bytes = [0; 256];
            while let Ok(count @ 1..) = rustix::io::read(pipe, &mut bytes) {
                caught.extend(bytes[..count].iter().map(|&byte| i32::from(byte)));
            }
        }
        for number in caught {
            let handles = self.signals.borrow().handles.clone();
            for handle @ (_, id) in handles.into_iter().filter(|&(wanted, _)| wanted == number) {
                let still_open = self.signals.borrow().handles.contains(&handle);
                if still_open {
                    host.deliver(id, Event::Signal);
                }
            }
        }
    }
}
