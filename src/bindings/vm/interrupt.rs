//! Stops a script from another thread, when its time is up or SIGINT arrives.

use std::os::fd::{AsRawFd, OwnedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use rustix::event::{EventfdFlags, PollFd, PollFlags, Timespec, eventfd, poll};
use rustix::io::Errno;

use crate::engine::{Failure, Result, Scope, SystemContext};

/// What is added to the watching thread's counter. Signals count from 2^32, so no sum is ambiguous.
const FINISHED: u64 = 1;
const INTERRUPTED: u64 = 1 << 32;

/// The counter of the innermost script that SIGINT stops.
static SIGINT_COUNTER: AtomicI32 = AtomicI32::new(-1);

pub struct Interrupter {
    counter: Arc<OwnedFd>,
    watcher: JoinHandle<Option<Failure>>,
    sigint: Option<SigintCapture>,
}

impl Interrupter {
    /// Returns `None` if there is nothing to watch for.
    pub fn start(scope: &Scope, timeout: Option<Duration>, stops_on_sigint: bool) -> Result<Option<Self>> {
        if timeout.is_none() && !stops_on_sigint {
            return Ok(None);
        }
        let counter = Arc::new(eventfd(0, EventfdFlags::CLOEXEC).syscall("eventfd")?);
        let (isolate, watched) = (scope.thread_safe_handle(), counter.clone());
        let watch = move || wait(&watched, timeout).inspect(|_| _ = isolate.terminate_execution());
        let watcher = std::thread::Builder::new().spawn(watch).syscall("pthread_create")?;
        let sigint = stops_on_sigint.then(|| SigintCapture::new(&counter));
        Ok(Some(Self { counter, watcher, sigint }))
    }

    /// Says why the script was stopped, if it was.
    pub fn finish(self) -> Option<Failure> {
        drop(self.sigint);
        // The counter is far from full, so the write cannot fail.
        let _ = rustix::io::write(&self.counter, &FINISHED.to_ne_bytes());
        self.watcher.join().ok().flatten()
    }
}

fn wait(counter: &OwnedFd, timeout: Option<Duration>) -> Option<Failure> {
    let start = Instant::now();
    loop {
        let left = timeout.and_then(|timeout| Timespec::try_from(timeout.saturating_sub(start.elapsed())).ok());
        match poll(&mut [PollFd::new(counter, PollFlags::IN)], left.as_ref()) {
            Err(Errno::INTR) => {}
            Ok(0) => {
                let message = format!("Script execution timed out after {}ms", timeout?.as_millis());
                return Some(Failure::error("ERR_SCRIPT_EXECUTION_TIMEOUT", message));
            }
            _ => break,
        }
    }
    let mut count = [0; 8];
    rustix::io::read(counter, &mut count).ok()?;
    (u64::from_ne_bytes(count) >= INTERRUPTED)
        .then(|| Failure::error("ERR_SCRIPT_EXECUTION_INTERRUPTED", "Script execution was interrupted by `SIGINT`"))
}

/// Takes SIGINT away from the program's listeners for as long as it lives.
struct SigintCapture {
    outer_counter: i32,
    outer_action: libc::sigaction,
}

impl SigintCapture {
    fn new(counter: &OwnedFd) -> Self {
        let outer_counter = SIGINT_COUNTER.swap(counter.as_raw_fd(), Ordering::SeqCst);
        // SAFETY: all zeros is a valid `sigaction`, with an empty mask.
        let mut action: libc::sigaction = unsafe { std::mem::zeroed() };
        action.sa_sigaction = on_sigint as *const () as usize;
        action.sa_flags = libc::SA_RESTART;
        Self { outer_counter, outer_action: swap_sigint_action(action) }
    }
}

impl Drop for SigintCapture {
    fn drop(&mut self) {
        let replaced = swap_sigint_action(self.outer_action);
        if replaced.sa_sigaction != on_sigint as *const () as usize {
            // The script has added or removed a listener, and that stands.
            swap_sigint_action(replaced);
        }
        SIGINT_COUNTER.store(self.outer_counter, Ordering::SeqCst);
    }
}

fn swap_sigint_action(action: libc::sigaction) -> libc::sigaction {
    let mut previous = action;
    // SAFETY: both pointers are to live values, and the handler is ours or one that was installed before.
    unsafe { libc::sigaction(libc::SIGINT, &raw const action, &raw mut previous) };
    previous
}

extern "C" fn on_sigint(_: i32) {
    let bytes = INTERRUPTED.to_ne_bytes();
    // SAFETY: `write` may be called in a signal handler, and the buffer outlives the call.
    unsafe { libc::write(SIGINT_COUNTER.load(Ordering::SeqCst), bytes.as_ptr().cast(), bytes.len()) };
}
