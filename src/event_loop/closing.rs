//! The close phase. Closing a handle releases it at once, but tells the host later, when no
//! callback that uses the handle can still be on the stack.

use std::io;

use super::table::Resource;
use super::{Event, EventLoop, Host, Id, Phase};

impl EventLoop {
    /// Stops a handle's events and releases its descriptor. [`Event::Closed`] follows.
    pub fn close(&self, id: Id) {
        self.set_timer(id, None);
        let mut table = self.table.borrow_mut();
        let Some(resource) = table.get(id) else { return };
        let cancelled = match resource {
            Resource::Request | Resource::Closing(_) => return,
            Resource::Stream(stream) => stream.requests(),
            Resource::Datagram(socket) => socket.requests(),
            Resource::Signal(number) => {
                self.signals.borrow_mut().forget(*number, id);
                Vec::new()
            }
            _ => Vec::new(),
        };
        if let Some(descriptor) = resource.descriptor() {
            self.poller.borrow_mut().unwatch(descriptor);
        }
        *resource = Resource::Closing(cancelled);
        table.set_active(id, false);
        self.closing.borrow_mut().push(id);
    }

    /// The last handle to be closed is the first to be told, as in libuv.
    pub(super) fn run_closing(&self, host: &mut impl Host) {
        if self.closing.borrow().is_empty() {
            return;
        }
        self.phase.set(Phase::Close);
        for id in self.closing.take().into_iter().rev() {
            let cancelled = match self.table.borrow_mut().get(id) {
                Some(Resource::Closing(requests)) => std::mem::take(requests),
                _ => continue,
            };
            for request in cancelled {
                self.complete(host, request, Event::Failed(io::Error::from_raw_os_error(libc::ECANCELED)));
            }
            self.table.borrow_mut().remove(id);
            host.deliver(id, Event::Closed);
        }
    }
}
