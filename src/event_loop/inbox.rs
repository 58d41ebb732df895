//! How other threads reach the loop: finished pool jobs and wakeups, behind mio's one waker.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, MutexGuard};

use super::idle::IdleMeter;
use super::table::Resource;
use super::{Event, EventLoop, Host, Id, Kind, Payload, Time};
use crate::sync::lock;

/// The kind of the wakeup for the engine's own housekeeping, whose timing no schedule controls.
pub const ENGINE_TASKS: Kind = "EngineTasks";

pub struct Inbox {
    finished: Mutex<Vec<(Id, Payload)>>,
    /// The wakeups that wait to be served, by rank. Idle ones cost nothing.
    triggered: Mutex<BTreeMap<u64, (Id, Kind)>>,
    has_mail: AtomicBool,
    /// A loop that is awake will see `has_mail` by itself, which saves the sender a system call.
    asleep: AtomicBool,
    stopped: AtomicBool,
    waker: mio::Waker,
    pub(super) idle: IdleMeter,
}

impl Inbox {
    pub fn new(waker: mio::Waker) -> Self {
        let [has_mail, asleep, stopped] = Default::default();
        Self {
            finished: Mutex::default(),
            triggered: Mutex::default(),
            has_mail,
            asleep,
            stopped,
            waker,
            idle: IdleMeter::new(),
        }
    }

    pub fn post(&self, request: Id, payload: Payload) {
        self.finished().push((request, payload));
        self.ring();
    }

    pub fn has_mail(&self) -> bool {
        self.has_mail.load(SeqCst)
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(SeqCst)
    }

    /// Each side sets its flag and then reads the other's, so no wake is lost between them.
    pub fn while_asleep(&self, sleep: impl FnOnce(bool)) {
        self.asleep.store(true, SeqCst);
        sleep(self.has_mail());
        self.asleep.store(false, SeqCst);
    }

    fn ring(&self) {
        if !self.has_mail.swap(true, SeqCst) && self.asleep.load(SeqCst) {
            // An eventfd write cannot fail while the waker is alive.
            let _ = self.waker.wake();
        }
    }

    fn take_first_triggered(&self, ranks: Range<u64>) -> Option<(u64, (Id, Kind))> {
        lock(&self.triggered).extract_if(ranks, |_, _| true).next()
    }

    fn finished(&self) -> MutexGuard<'_, Vec<(Id, Payload)>> {
        lock(&self.finished)
    }
}

/// The loop as another thread sees it.
#[derive(Clone)]
pub struct Remote(pub(super) Arc<Inbox>);

impl Remote {
    pub fn is_asleep(&self) -> bool {
        self.0.asleep.load(SeqCst)
    }

    pub fn age_and_idle_time(&self) -> (Time, Time) {
        let idle = self.0.idle.total();
        (self.0.idle.age(), idle)
    }

    /// Ends [`EventLoop::run`] after the current turn, for good.
    pub fn stop(&self) {
        self.0.stopped.store(true, SeqCst);
        self.0.ring();
    }
}

/// Lets any thread cause an [`Event::Woken`] in the poll phase. Wakes merge.
#[derive(Clone)]
pub struct Wakeup {
    id: Id,
    kind: Kind,
    /// Its place in the order of opening.
    rank: u64,
    inbox: Arc<Inbox>,
}

impl Wakeup {
    pub fn id(&self) -> Id {
        self.id
    }

    pub fn wake(&self) {
        lock(&self.inbox.triggered).insert(self.rank, (self.id, self.kind));
        self.inbox.ring();
    }
}

impl EventLoop {
    pub fn open_wakeup(&self, kind: Kind) -> Wakeup {
        let id = self.table.borrow_mut().insert(kind, Resource::Wakeup, true);
        let rank = self.wakeups_opened.replace(self.wakeups_opened.get() + 1);
        Wakeup { id, kind, rank, inbox: self.inbox.clone() }
    }

    fn is_open_wakeup(&self, id: Id) -> bool {
        matches!(self.table.borrow_mut().get(id), Some(Resource::Wakeup))
    }

    pub(super) fn has_program_mail(&self) -> bool {
        lock(&self.inbox.triggered).values().any(|&(id, kind)| kind != ENGINE_TASKS && self.is_open_wakeup(id))
    }

    /// Delivers pool jobs in the order they finished, then wakeups in the order they were opened.
    /// Says whether the program got anything.
    pub(super) fn serve_inbox(&self, host: &mut impl Host) -> bool {
        if !self.inbox.has_mail() {
            return false;
        }
        self.inbox.has_mail.store(false, SeqCst);
        let mut ranks = 0..self.wakeups_opened.get();
        let finished = std::mem::take(&mut *self.inbox.finished());
        let mut served = !finished.is_empty();
        for (request, payload) in finished {
            self.pool.note_delivery();
            self.complete(host, request, Event::Finished(payload));
        }
        // One that a callback triggers is served in this pass, unless its place has gone by.
        while let Some((rank, (id, kind))) = self.inbox.take_first_triggered(ranks.clone()) {
            ranks.start = rank + 1;
            if self.is_open_wakeup(id) {
                served |= kind != ENGINE_TASKS;
                host.deliver(id, Event::Woken);
            }
        }
        served
    }
}
