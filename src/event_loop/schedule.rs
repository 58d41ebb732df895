//! The seam through which time reaches the loop, so that tests and tools can supply their own.

use super::Chooser;

/// Nanoseconds on a monotonic clock, or a span of them.
pub type Time = u64;

pub trait Schedule {
    fn now(&self) -> Time;

    /// The loop is about to wait for `deadline`. Returns the [`system_time`] at which to wake.
    /// A clock that is not the system's may jump ahead instead, and return a time in the past.
    fn wake_time(&self, deadline: Time) -> Time;

    /// [`now`](Self::now), when it is the program that asks.
    fn read(&self) -> Time {
        self.now()
    }

    /// Whether this is the [`system_time`], so that reading it needs no loop.
    fn is_system_time(&self) -> bool {
        false
    }

    /// Whether the loop should [`jump_to`](Self::jump_to) a timer when nothing else could happen first.
    fn skips_waits(&self) -> bool {
        false
    }

    fn jump_to(&self, _time: Time) {}

    /// Who decides the order of completions, if not the system.
    fn chooser(&self) -> Option<&dyn Chooser> {
        None
    }
}

/// Real time.
pub struct SystemSchedule;

impl Schedule for SystemSchedule {
    fn now(&self) -> Time {
        system_time()
    }

    fn wake_time(&self, deadline: Time) -> Time {
        deadline
    }

    fn is_system_time(&self) -> bool {
        true
    }
}

/// The kernel's monotonic clock.
pub fn system_time() -> Time {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call writes one `timespec` through the pointer.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut now) };
    now.tv_sec as Time * 1_000_000_000 + now.tv_nsec as Time
}
