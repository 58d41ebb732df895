//! The poll phase: wait for the outside world, then give each ready handle a bounded turn.

use super::poller::{Readiness, Sleep};
use super::table::Resource;
use super::{EventLoop, Host, Id, Phase, signals, system_time};

impl EventLoop {
    pub(super) fn run_poll(&self, host: &mut impl Host, sleep: Sleep) {
        self.phase.set(Phase::Poll);
        if sleep == Sleep::No {
            self.collect_readiness(Sleep::No);
        } else {
            let asleep_since = system_time();
            self.sleep(sleep);
            self.idle_time.set(self.idle_time.get() + (system_time() - asleep_since));
        }

        // The batch is fixed here. What its callbacks make ready waits for the next turn.
        let mut batch = self.ready.take();
        self.serve_inbox(host);
        for &id in &batch {
            self.serve_handle(host, id);
        }
        if batch.contains(&signals::PIPE) {
            self.serve_signals(host);
        }
        for &id in &batch {
            self.serve_child(host, id);
        }

        let mut ready = self.ready.borrow_mut();
        if ready.is_empty() {
            batch.clear();
            *ready = batch;
        }
    }

    /// Returns when there is something to serve, or when the time is up.
    fn sleep(&self, sleep: Sleep) {
        let sleep = match sleep {
            Sleep::Until(deadline) => Sleep::Until(self.schedule.wake_time(deadline)),
            other => other,
        };
        let time_is_up = || matches!(sleep, Sleep::Until(time) if system_time() >= time);
        if time_is_up() || self.pool.finishes_promptly() {
            return self.collect_readiness(Sleep::No);
        }
        loop {
            self.inbox.while_asleep(|has_mail| self.collect_readiness(if has_mail { Sleep::No } else { sleep }));
            if !self.ready.borrow().is_empty() || self.inbox.has_mail() || time_is_up() {
                break;
            }
        }
    }

    fn collect_readiness(&self, sleep: Sleep) {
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
