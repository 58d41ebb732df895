//! Catching and sending signals.

use std::sync::Mutex;

use crate::engine::{Native, Result, Runtime, Scope, Status, natives};
use crate::event_loop::Id;
use crate::sync::lock;
use crate::sys::check;

pub const NATIVES: &[Native] = natives! { "open" => open, "kill" => kill };

/// The usual ways to end a program from outside.
const INTERRUPTIONS: [i32; 2] = [libc::SIGINT, libc::SIGTERM];

static UNDO: Mutex<Vec<fn()>> = Mutex::new(Vec::new());

/// Puts back something that other processes share, at exit and before SIGINT or SIGTERM kills the
/// program. `undo` must be async-signal-safe.
pub fn undo_at_the_end(scope: &Scope, undo: fn()) {
    let runtime = Runtime::of(scope);
    runtime.at_exit(undo);
    lock(&UNDO).push(undo);
    for number in INTERRUPTIONS {
        runtime.event_loop.set_fallback_handler(number, undo_and_die);
    }
}

extern "C" fn undo_and_die(number: i32) {
    if let Ok(list) = UNDO.try_lock() {
        list.iter().for_each(|undo| undo());
    }
    // SAFETY: both calls are async-signal-safe. The signal arrives again when this handler returns.
    unsafe {
        libc::signal(number, libc::SIG_DFL);
        libc::raise(number);
    }
}

fn open(scope: &mut Scope, number: i32) -> Result<Status<Id>> {
    Ok(Status(Runtime::of(scope).event_loop.open_signal(number)))
}

fn kill(_: &mut Scope, pid: i32, number: i32) -> Result<Status<()>> {
    // SAFETY: `kill` takes no pointer, and the kernel checks both numbers.
    let sent = check(unsafe { libc::kill(pid, number) }).map(drop);
    crate::insight::wait_if_dying();
    Ok(Status(sent))
}
