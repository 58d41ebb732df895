//! Stops a script from another thread, when its time is up or SIGINT arrives.

use std::os::fd::{AsRawFd, OwnedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use rustix::event::{EventfdFlags, PollFd, PollFlags, Timespec, eventfd, poll};
use rustix::io::Errno;

use crate::engine::{Failure, Result, Runtime, Scope, SystemContext};
use crate::sys::write_from_handler;

/// What is added to the watching thread's counter. Signals count from 2^32, so no sum is ambiguous.
const FINISHED: u64 = 1;
const INTERRUPTED: u64 = 1 << 32;

/// The counter of the innermost script that SIGINT stops.
static SIGINT_COUNTER: AtomicI32 = AtomicI32::new(-1);

/// How many of an isolate's scripts have been told to stop, and have not returned yet.
#[derive(Clone, Default)]
struct Stopping(Arc<AtomicUsize>);

/// Each cause is noted before V8 is told to stop, so asking after a cancellation misses none.
pub fn is_stop_wanted(scope: &Scope) -> bool {
    let runtime = Runtime::of(scope);
    runtime.state::<Stopping>().0.load(Ordering::SeqCst) > 0
        || runtime.worker.as_ref().is_some_and(|worker| worker.exit_code().is_some())
}

pub struct Interrupter {
    stopping: Stopping,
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
        let stopping = Stopping::clone(&Runtime::of(scope).state::<Stopping>());
        let Stopping(count) = stopping.clone();
        let watch = move || {
            let failure = wait(&watched, timeout)?;
            count.fetch_add(1, Ordering::SeqCst);
            isolate.terminate_execution();
            Some(failure)
        };
        let watcher = std::thread::Builder::new().spawn(watch).syscall("pthread_create")?;
        let sigint = stops_on_sigint.then(|| SigintCapture::new(&counter));
        Ok(Some(Self { stopping, counter, watcher, sigint }))
    }

    /// Says why the script was stopped, if it was.
    pub fn finish(self) -> Option<Failure> {
        drop(self.sigint);
        // The counter is far from full, so the write cannot fail.
        let _ = rustix::io::write(&self.counter, &FINISHED.to_ne_bytes());
        self.watcher.join().ok().flatten().inspect(|_| _ = self.stopping.0.fetch_sub(1, Ordering::SeqCst))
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
    write_from_handler(SIGINT_COUNTER.load(Ordering::SeqCst), &INTERRUPTED.to_ne_bytes());
}
