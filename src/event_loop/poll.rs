//! The poll phase: wait for the outside world, then give each ready handle a bounded turn.

use super::poller::{Readiness, Sleep};
use super::table::Resource;
use super::{EventLoop, Host, Id, Phase, Time, signals, system_time};

/// A core that has idled for long takes at least this to wake, so the alarm is set that much early.
/// If the core is quicker, the loop polls through the rest.
const WAKE_AHEAD: Time = 60_000;
const LONG_SLEEP: Time = 2_000_000;

impl EventLoop {
    pub(super) fn run_poll(&self, host: &mut impl Host, sleep: Sleep) {
        self.phase.set(Phase::Poll);
        if let Some(chooser) = self.schedule.chooser() {
            return self.run_chosen_poll(host, sleep, chooser);
        }
        match sleep {
            Sleep::No => self.collect_readiness(Sleep::No),
            Sleep::Until(deadline) if self.schedule.skips_waits() && !self.awaits_outside() => self.skip_to(deadline),
            _ => self.sleep(sleep),
        }

        // The batch is fixed here. What its callbacks make ready waits for the next turn.
        let mut batch = self.ready.take();
        self.serve_inbox(host);
        self.serve_batch(host, &batch);

        // The list's memory is kept for the next turn.
        let mut ready = self.ready.borrow_mut();
        if ready.is_empty() {
            batch.clear();
            *ready = batch;
        }
    }

    pub(super) fn serve_batch(&self, host: &mut impl Host, batch: &[Id]) {
        for &id in batch {
            self.serve_handle(host, id);
        }
        if batch.contains(&signals::PIPE) {
            self.serve_signals(host);
        }
        for &id in batch {
            self.serve_child(host, id);
        }
    }

    fn skip_to(&self, deadline: Time) {
        self.collect_readiness(Sleep::No);
        if !self.has_something_to_serve() {
            self.inbox.idle.add(deadline.saturating_sub(self.now()));
            self.schedule.jump_to(deadline);
        }
    }

    fn has_something_to_serve(&self) -> bool {
        !self.ready.borrow().is_empty() || self.inbox.has_mail()
    }

    /// Returns when there is something to serve, or when the time is up.
    pub(super) fn sleep(&self, sleep: Sleep) {
        self.inbox.idle.fall_asleep();
        let sleep = match sleep {
            Sleep::Until(deadline) => Sleep::Until(self.schedule.wake_time(deadline)),
            other => other,
        };
        let alarm = match sleep {
            Sleep::Until(time) if time > system_time() + LONG_SLEEP => Sleep::Until(time - WAKE_AHEAD),
            other => other,
        };
        let has_passed = |sleep| matches!(sleep, Sleep::Until(time) if system_time() >= time);
        if has_passed(sleep) || self.pool.finishes_promptly() {
            self.collect_readiness(Sleep::No);
        } else {
            loop {
                let alarm = if has_passed(alarm) { Sleep::No } else { alarm };
                self.inbox.while_asleep(|has_mail| self.collect_readiness(if has_mail { Sleep::No } else { alarm }));
                if self.has_something_to_serve() || has_passed(sleep) {
                    break;
                }
            }
        }
        self.inbox.idle.wake_up();
    }

    pub(super) fn collect_readiness(&self, sleep: Sleep) {
        for (id, readiness) in self.poller.borrow_mut().wait(sleep) {
            if self.remember(id, readiness) {
                self.ready.borrow_mut().push(id);
            }
        }
    }

    /// Notes readiness on its handle. Says whether that gives the handle work that it did not have.
    fn remember(&self, id: Id, readiness: Readiness) -> bool {
        match self.table.borrow_mut().get(id) {
            Some(Resource::Stream(stream)) => stream.remember(readiness),
            Some(Resource::Listener(listener)) => listener.remember(readiness),
            Some(Resource::Datagram(socket)) => socket.remember(readiness),
            Some(Resource::Watcher(_) | Resource::Child(_)) => readiness.readable,
            _ => id == signals::PIPE,
        }
    }

    fn serve_handle(&self, host: &mut impl Host, id: Id) {
        let serve = match self.table.borrow_mut().get(id) {
            Some(Resource::Stream(_)) => Self::serve_stream,
            Some(Resource::Listener(_)) => Self::serve_listener,
            Some(Resource::Datagram(_)) => Self::serve_datagram,
            Some(Resource::Watcher(_)) => Self::serve_watcher,
            // It is served last, or an earlier callback of this batch has closed it.
            _ => return,
        };
        serve(self, host, id);
    }
}
