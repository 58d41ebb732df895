//! The timers phase. These are native timers: all of a script's timers share just one.

use std::collections::BTreeSet;
use std::time::Duration;

use super::table::Resource;
use super::{Event, EventLoop, Host, Id, Phase, Time, system_time};

#[derive(Default)]
pub struct Timers {
    /// Equal deadlines fire in the order in which their timers were made.
    by_deadline: BTreeSet<(Time, Id)>,
}

impl Timers {
    pub fn next_deadline(&self) -> Option<Time> {
        self.by_deadline.first().map(|&(deadline, _)| deadline)
    }
}

impl EventLoop {
    /// Makes a timer that is not set yet.
    pub fn open_timer(&self) -> Id {
        self.table.borrow_mut().insert("Timeout", Resource::Timer(None), false)
    }

    /// Sets the timer to fire once at `deadline`, or with `None` stops it.
    pub fn set_timer(&self, id: Id, deadline: Option<Time>) {
        let mut table = self.table.borrow_mut();
        let Some(Resource::Timer(current)) = table.get(id) else { return };
        let by_deadline = &mut self.timers.borrow_mut().by_deadline;
        if let Some(previous) = std::mem::replace(current, deadline) {
            by_deadline.remove(&(previous, id));
        }
        by_deadline.extend(deadline.map(|deadline| (deadline, id)));
        table.set_active(id, deadline.is_some());
    }

    /// Blocks the thread until `deadline`, without running anything.
    pub fn pause_until(&self, deadline: Time) {
        if let Some(chooser) = self.schedule.chooser() {
            return chooser.before_first_turn(deadline);
        }
        std::thread::sleep(Duration::from_nanos(self.schedule.wake_time(deadline).saturating_sub(system_time())));
    }

    /// The clock is read once, and the due timers are listed before any runs. So a timer that a
    /// callback sets waits for the next phase, however short it is.
    pub(super) fn run_timers(&self, host: &mut impl Host) {
        if let Some(chooser) = self.schedule.chooser() {
            chooser.before_timers(host);
        }
        let Some(earliest) = self.timers.borrow().next_deadline() else { return };
        let now = self.now();
        if earliest > now {
            return;
        }
        self.phase.set(Phase::Timers);
        let due: Vec<_> = self.timers.borrow().by_deadline.range(..=(now, Id(u64::MAX))).copied().collect();
        for timer @ (_, id) in due {
            let still_set = self.timers.borrow().by_deadline.contains(&timer);
            if still_set {
                self.set_timer(id, None);
                host.deliver(id, Event::Timer(now));
            }
        }
    }
}
