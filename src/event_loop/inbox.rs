//! How other threads reach the loop: finished pool jobs and wakeups, behind mio's one waker.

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
        Self { finished: Mutex::default(), has_mail, asleep, stopped, waker, idle: IdleMeter::new() }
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
    triggered: Arc<AtomicBool>,
    inbox: Arc<Inbox>,
}

impl Wakeup {
    pub fn id(&self) -> Id {
        self.id
    }

    pub fn wake(&self) {
        self.triggered.store(true, SeqCst);
        self.inbox.ring();
    }
}

impl EventLoop {
    pub fn open_wakeup(&self, kind: Kind) -> Wakeup {
        let id = self.table.borrow_mut().insert(kind, Resource::Wakeup, true);
        let wakeup = Wakeup { id, kind, triggered: Arc::default(), inbox: self.inbox.clone() };
        self.wakeups.borrow_mut().push(wakeup.clone());
        wakeup
    }

    pub(super) fn has_program_mail(&self) -> bool {
        self.wakeups.borrow().iter().any(|wakeup| wakeup.kind != ENGINE_TASKS && wakeup.triggered.load(SeqCst))
    }

    /// Delivers pool jobs in the order they finished, then wakeups in the order they were opened.
    /// Says whether the program got anything.
    pub(super) fn serve_inbox(&self, host: &mut impl Host) -> bool {
        if !self.inbox.has_mail() {
            return false;
        }
        self.inbox.has_mail.store(false, SeqCst);
        let wakeups = self.wakeups.borrow().clone();
        let finished = std::mem::take(&mut *self.inbox.finished());
        let mut served = !finished.is_empty();
        for (request, payload) in finished {
            self.pool.note_delivery();
            self.complete(host, request, Event::Finished(payload));
        }
        for wakeup in wakeups {
            if wakeup.triggered.swap(false, SeqCst)
                && matches!(self.table.borrow_mut().get(wakeup.id), Some(Resource::Wakeup))
            {
                served |= wakeup.kind != ENGINE_TASKS;
                host.deliver(wakeup.id, Event::Woken);
            }
        }
        served
    }
}
