//! What a worker's thread shares with the thread that started it: its limits, and how it ends.

use std::ffi::c_void;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, MutexGuard, OnceLock};

use crate::event_loop::{Remote, Time};
use crate::sync::lock;

/// Room below V8's stack limit, for the native frames that its checks do not see.
const NATIVE_STACK: usize = 1024 * 1024;
/// Room for a worker that has run out of heap to unwind in.
const HEAP_TO_UNWIND: usize = 32 * 1024 * 1024;

unsafe extern "C" {
    /// `v8::Isolate::SetStackLimit`, which the crate does not wrap. V8 ignores the limit in `CreateParams`.
    #[link_name = "_ZN2v87Isolate13SetStackLimitEm"]
    fn set_stack_limit(isolate: v8::UnsafeRawIsolatePtr, limit: usize);
}

/// In bytes. `None` leaves V8's default.
#[derive(Clone, Copy)]
pub struct Limits {
    pub young_generation: Option<usize>,
    pub old_generation: Option<usize>,
    pub stack: usize,
}

pub struct WorkerControl {
    limits: Limits,
    exit_code: OnceLock<i32>,
    out_of_memory: AtomicBool,
    running: Mutex<Running>,
}

/// The parts of the worker that exist so far. It can be stopped before either does.
#[derive(Default)]
struct Running {
    event_loop: Option<Remote>,
    isolate: Option<v8::IsolateHandle>,
}

impl WorkerControl {
    pub fn new(limits: Limits) -> Self {
        Self { limits, exit_code: OnceLock::new(), out_of_memory: AtomicBool::new(false), running: Mutex::default() }
    }

    pub fn thread_stack_size(&self) -> usize {
        self.limits.stack + NATIVE_STACK
    }

    /// Ends the worker, from any thread. The first exit code counts.
    pub fn stop(&self, code: i32) {
        self.exit_code.get_or_init(|| code);
        let running = self.running();
        running.event_loop.iter().for_each(Remote::stop);
        running.isolate.as_ref().map(v8::IsolateHandle::terminate_execution);
    }

    /// Present once the worker has been told to stop.
    pub fn exit_code(&self) -> Option<i32> {
        self.exit_code.get().copied()
    }

    pub fn ran_out_of_memory(&self) -> bool {
        self.out_of_memory.load(SeqCst)
    }

    pub fn loop_times(&self) -> Option<(Time, Time)> {
        self.running().event_loop.as_ref().map(Remote::age_and_idle_time)
    }

    pub fn set_event_loop(&self, remote: Remote) {
        self.running().event_loop = Some(remote);
        self.exit_code().inspect(|&code| self.stop(code));
    }

    /// Drops the hold on the worker's loop, and so its last descriptor.
    pub fn finish(&self) {
        *self.running() = Running::default();
    }

    pub(super) fn allow_termination(&self, isolate: &v8::Isolate) {
        self.running().isolate = Some(isolate.thread_safe_handle());
    }

    /// Call it on the worker's thread, near the top of its stack. `self` must outlive the isolate.
    pub(super) fn new_isolate(&self, mut params: v8::CreateParams) -> v8::OwnedIsolate {
        if let Some(size) = self.limits.young_generation {
            params = params.set_max_young_generation_size_in_bytes(size);
        }
        if let Some(size) = self.limits.old_generation {
            params = params.set_max_old_generation_size_in_bytes(size);
        }
        let mut isolate = v8::Isolate::new(params);
        let stack_limit = (&raw const isolate).addr().saturating_sub(self.limits.stack);
        // SAFETY: the isolate is this thread's, and the thread's stack reaches past the limit.
        unsafe { set_stack_limit(isolate.as_raw_isolate_ptr(), stack_limit) };
        isolate.add_near_heap_limit_callback(on_heap_limit, std::ptr::from_ref(self).cast_mut().cast());
        isolate
    }

    fn running(&self) -> MutexGuard<'_, Running> {
        lock(&self.running)
    }
}

/// A full heap would abort the whole process, so the worker is stopped just before.
extern "C" fn on_heap_limit(control: *mut c_void, limit: usize, _initial_limit: usize) -> usize {
    // SAFETY: `new_isolate` registered this pointer, and the runtime keeps it alive past the isolate.
    let control = unsafe { &*control.cast::<WorkerControl>() };
    control.out_of_memory.store(true, SeqCst);
    control.stop(1);
    limit + HEAP_TO_UNWIND
}
