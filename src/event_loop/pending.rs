//! The pending phase: outcomes that are known without asking the kernel. They wait here so
//! that a callback never runs inside the call that started its request.

use std::io;

use super::{Event, EventLoop, Host, Id, Kind, Phase};

pub enum Pending {
    /// A request whose outcome is settled.
    Request(Id, io::Result<()>),
    /// A stream with a shutdown to carry out.
    Flush(Id),
}

impl EventLoop {
    /// Makes a request that completes with `outcome` in the next pending phase.
    pub fn complete_later(&self, kind: Kind, outcome: io::Result<()>) -> Id {
        let request = self.table.borrow_mut().insert_request(kind);
        self.pending.borrow_mut().push_back(Pending::Request(request, outcome));
        request
    }

    /// Runs what is queued now, and says whether there was anything.
    pub(super) fn run_pending(&self, host: &mut impl Host) -> bool {
        if self.pending.borrow().is_empty() {
            return false;
        }
        self.phase.set(Phase::Pending);
        for pending in self.pending.take() {
            match pending {
                Pending::Request(request, outcome) => self.complete(host, request, outcome.into()),
                Pending::Flush(stream) => self.flush_stream(host, stream),
            }
        }
        true
    }

    /// Delivers a request's one event. The entry outlives the callback, as it does in Node.
    pub(super) fn complete(&self, host: &mut impl Host, request: Id, event: Event<'_>) {
        host.deliver(request, event);
        self.table.borrow_mut().remove(request);
    }
}
