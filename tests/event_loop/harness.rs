//! A host that records each event and lets a test react to it, as a script would.

use std::cell::Cell;
use std::io::IoSlice;
use std::net::SocketAddr;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::rc::Rc;

use tinynode::event_loop::{Event, EventLoop, Host, Id, Phase, Schedule, ScriptWork, StreamKind, Time};

/// A loop that delivers this much is stuck, and the test should fail rather than hang.
const MAX_EVENTS: usize = 1_000_000;

/// An owned [`Event`], or the turn of the immediates.
#[derive(Clone, Debug, PartialEq)]
pub enum Seen {
    Timer(Time),
    Data(Vec<u8>),
    End,
    Connection(Id),
    Datagram(Vec<u8>, SocketAddr),
    Exited(Option<i32>),
    Readable,
    Signal,
    Woken,
    Finished(usize),
    Completed,
    Failed(i32),
    Closed,
    Immediates,
}

impl From<Event<'_>> for Seen {
    fn from(event: Event<'_>) -> Self {
        match event {
            Event::Timer(now) => Self::Timer(now),
            Event::Data(bytes) => Self::Data(bytes.into_owned()),
            Event::End => Self::End,
            Event::Connection(id) => Self::Connection(id),
            Event::Datagram(bytes, sender) => Self::Datagram(bytes.to_vec(), sender),
            Event::Exited(status) => Self::Exited(status.code()),
            Event::Readable => Self::Readable,
            Event::Signal => Self::Signal,
            Event::Woken => Self::Woken,
            Event::Finished(payload) => Self::Finished(*payload.downcast().unwrap()),
            Event::Completed => Self::Completed,
            Event::Failed(error) => Self::Failed(error.raw_os_error().unwrap()),
            Event::Closed => Self::Closed,
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Step {
    pub turn: u64,
    pub phase: Phase,
    pub id: Id,
    pub seen: Seen,
}

/// Stands for the id of the immediates, which have none.
pub const NO_ID: Id = Id(0);

/// Time that stands still, except that it jumps to whatever deadline the loop would wait for.
#[derive(Clone, Default)]
pub struct FakeClock(pub Rc<Cell<Time>>);

impl Schedule for FakeClock {
    fn now(&self) -> Time {
        self.0.get()
    }

    fn wake_time(&self, deadline: Time) -> Time {
        self.0.set(self.0.get().max(deadline));
        0
    }
}

pub struct Rig {
    pub event_loop: EventLoop,
    pub clock: FakeClock,
    /// What the script's own queues hold. Running the immediates empties theirs.
    pub work: Cell<ScriptWork>,
}

impl Rig {
    pub fn new() -> Self {
        let clock = FakeClock::default();
        Self { event_loop: EventLoop::new(Box::new(clock.clone())).unwrap(), clock, work: Cell::default() }
    }

    pub fn run(&self) -> Vec<Step> {
        self.run_with(|_| {})
    }

    pub fn run_with(&self, react: impl FnMut(&Step)) -> Vec<Step> {
        let mut host = Recorder { rig: self, react, steps: Vec::new() };
        self.event_loop.run(&mut host);
        host.steps
    }

    pub fn queue_immediate(&self) {
        self.work.set(ScriptWork { referenced_immediate: true, any_immediate: true, ..self.work.get() });
    }

    pub fn timer_at(&self, deadline: Time) -> Id {
        let timer = self.event_loop.open_timer();
        self.event_loop.set_timer(timer, Some(deadline));
        timer
    }

    pub fn adopt(&self, kind: StreamKind, descriptor: impl Into<OwnedFd>) -> Id {
        let descriptor = descriptor.into();
        rustix::io::ioctl_fionbio(&descriptor, true).unwrap();
        self.event_loop.open_stream(kind, descriptor.into())
    }

    /// A stream of the loop, and its other end, which blocks.
    pub fn socket_pair(&self) -> (Id, UnixStream) {
        let (ours, theirs) = UnixStream::pair().unwrap();
        (self.adopt(StreamKind::Pipe, ours), theirs)
    }

    pub fn read(&self, stream: Id) {
        self.event_loop.set_reading(stream, true).unwrap();
    }

    /// Writes as a socket does. Returns the request, if the kernel did not take everything.
    pub fn write(&self, stream: Id, bytes: &[u8]) -> Option<Id> {
        let sent = self.event_loop.try_write(stream, &[IoSlice::new(bytes)]).unwrap();
        (sent < bytes.len()).then(|| self.event_loop.queue_write(stream, vec![Box::new(bytes.to_vec())], sent).unwrap())
    }
}

struct Recorder<'a, F> {
    rig: &'a Rig,
    react: F,
    steps: Vec<Step>,
}

impl<F: FnMut(&Step)> Recorder<'_, F> {
    fn record(&mut self, id: Id, seen: Seen) {
        assert!(self.steps.len() < MAX_EVENTS, "the loop does not end");
        let step = Step { turn: self.rig.event_loop.turn(), phase: self.rig.event_loop.phase(), id, seen };
        (self.react)(&step);
        self.steps.push(step);
    }
}

impl<F: FnMut(&Step)> Host for Recorder<'_, F> {
    fn script_work(&self) -> ScriptWork {
        self.rig.work.get()
    }

    fn deliver(&mut self, id: Id, event: Event<'_>) {
        self.record(id, event.into());
    }

    fn run_immediates(&mut self) {
        self.rig.work.set(ScriptWork { referenced_immediate: false, any_immediate: false, ..self.rig.work.get() });
        self.record(NO_ID, Seen::Immediates);
    }
}

pub fn phases(steps: &[Step]) -> Vec<(u64, Phase)> {
    steps.iter().map(|step| (step.turn, step.phase)).collect()
}

pub fn events(steps: &[Step]) -> Vec<(Id, Seen)> {
    steps.iter().map(|step| (step.id, step.seen.clone())).collect()
}

/// Everything that one stream has read.
pub fn received(steps: &[Step], stream: Id) -> Vec<u8> {
    let mut all = Vec::new();
    for step in steps.iter().filter(|step| step.id == stream) {
        if let Seen::Data(bytes) = &step.seen {
            all.extend_from_slice(bytes);
        }
    }
    all
}

/// Bytes in which a lost or repeated block would show.
pub fn pattern(length: usize) -> Vec<u8> {
    (0..length).map(|index| (index % 251) as u8).collect()
}
