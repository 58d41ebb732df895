//! The poll phase when a [`Chooser`] decides what finishes when, in place of threads and the kernel.
//!
//! Pool jobs are held back and run here, one at a time. Together with the handles that are ready,
//! they are offered to the chooser until it takes no more.

use super::poller::Sleep;
use super::pool::Job;
use super::table::Resource;
use super::{Event, EventLoop, Host, Id, Time, signals};

/// Stands for the messages of other threads among the completions.
const MAIL: Id = Id(1 << 61);

/// Makes the choices that Node leaves to chance.
pub trait Chooser {
    /// The first turn would wait for `deadline`.
    fn before_first_turn(&self, deadline: Time);

    /// A chance to move the clock, just before the timers phase reads it.
    fn before_timers(&self, host: &mut dyn Host);

    /// Picks the completion to deliver now. `None` leaves the rest for a later turn.
    fn next_completion(&self, offer: &Offer<'_>, host: &mut dyn Host) -> Option<Id>;

    /// The program depends on another process or thread, which no choice controls.
    fn note_outside(&self);
}

pub struct Offer<'a> {
    /// In the order in which they would usually complete.
    pub ready: &'a [Id],
    /// Completions that have come up during this phase, and so belong to the next.
    pub newer: &'a [Id],
    /// Immediates, pending callbacks, closing handles or messages can run without any of these.
    pub has_other_work: bool,
    pub next_timer: Option<Time>,
}

/// Something that could complete.
pub struct Completion {
    id: Id,
    /// A pool job has not started yet.
    job: Option<Job>,
    /// It was there when this poll phase began.
    offered: bool,
}

impl EventLoop {
    pub(super) fn run_chosen_poll(&self, host: &mut impl Host, sleep: Sleep, chooser: &dyn Chooser) {
        if self.awaits_outside() {
            chooser.note_outside();
            if self.held.borrow().is_empty() && sleep != Sleep::No {
                self.sleep(sleep);
            }
        }
        self.gather_completions();
        self.held.borrow_mut().iter_mut().for_each(|completion| completion.offered = true);

        let mut served_any = false;
        while let Some(id) = self.offer_completions(host, chooser) {
            self.serve_completion(host, id);
            self.gather_completions();
            served_any = true;
        }
        // Messages within one thread have no freedom: Node delivers them in the next poll phase.
        if !self.has_workers() {
            served_any |= self.serve_inbox(host);
        }

        // If only the passing of time can lead anywhere, this phase is the one that sleeps.
        let (deferred, newer) = (self.held_ids(true), self.held_ids(false));
        let is_idle = !deferred.is_empty() || (!served_any && sleep != Sleep::No);
        if is_idle && newer.is_empty() && !self.has_local_mail() {
            match self.allowed_sleep(host) {
                Sleep::Until(deadline) => self.schedule.jump_to(deadline),
                Sleep::Forever if deferred.is_empty() => self.sleep(Sleep::Forever),
                _ => {}
            }
        }
    }

    pub(super) fn hold(&self, id: Id, job: Option<Job>) {
        let mut held = self.held.borrow_mut();
        if !held.iter().any(|completion| completion.id == id) {
            held.push(Completion { id, job, offered: false });
        }
    }

    /// Adds what the kernel and other threads report, and drops what has been closed.
    fn gather_completions(&self) {
        self.collect_readiness(Sleep::No);
        self.ready.take().into_iter().for_each(|id| self.hold(id, None));
        if self.inbox.has_mail() && self.has_workers() {
            self.hold(MAIL, None);
        }
        let is_open = |id| !matches!(self.table.borrow_mut().get(id), None | Some(Resource::Closing(_)));
        self.held.borrow_mut().retain(|&Completion { id, .. }| id == MAIL || id == signals::PIPE || is_open(id));
    }

    fn offer_completions(&self, host: &mut impl Host, chooser: &dyn Chooser) -> Option<Id> {
        let has_other_work = self.allowed_sleep(host) == Sleep::No || self.has_local_mail();
        let next_timer = self.timers.borrow().next_deadline();
        let (ready, newer) = (self.held_ids(true), self.held_ids(false));
        chooser.next_completion(&Offer { ready: &ready, newer: &newer, has_other_work, next_timer }, host)
    }

    fn serve_completion(&self, host: &mut impl Host, id: Id) {
        let completion = self.held.borrow_mut().extract_if(.., |completion| completion.id == id).next();
        match completion.and_then(|completion| completion.job) {
            Some(job) => self.complete(host, id, Event::Finished(job())),
            None if id == MAIL => drop(self.serve_inbox(host)),
            None => self.serve_batch(host, &[id]),
        }
    }

    fn held_ids(&self, offered: bool) -> Vec<Id> {
        let held = self.held.borrow();
        held.iter().filter(|completion| completion.offered == offered).map(|completion| completion.id).collect()
    }

    fn has_local_mail(&self) -> bool {
        self.has_program_mail() && !self.has_workers()
    }
}
