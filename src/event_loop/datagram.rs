//! A UDP socket. A datagram is sent whole or not at all, so a queued one has no progress to keep.

use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;

use rustix::io::Errno;
use rustix::net::{RecvFlags, SendFlags, recvfrom, send, sendto};

use super::poller::Readiness;
use super::stream::{CALLS_PER_TURN, READ_SIZE};
use super::table::{Resource, bad_handle};
use super::{Descriptor, Event, EventLoop, Host, Id};

struct Outgoing {
    request: Id,
    bytes: Vec<u8>,
    target: Option<SocketAddr>,
}

pub struct Datagram {
    pub descriptor: Descriptor,
    readiness: Readiness,
    /// It is in the loop's ready list.
    queued: bool,
    receiving: bool,
    outgoing: VecDeque<Outgoing>,
}

impl Datagram {
    pub fn remember(&mut self, readiness: Readiness) -> bool {
        self.readiness.add(readiness);
        self.claim_turn()
    }

    pub fn requests(&self) -> Vec<Id> {
        self.outgoing.iter().map(|outgoing| outgoing.request).collect()
    }

    fn claim_turn(&mut self) -> bool {
        let has_work =
            (self.receiving && self.readiness.readable) || (!self.outgoing.is_empty() && self.readiness.writable);
        has_work && !std::mem::replace(&mut self.queued, true)
    }

    fn receive<'a>(&mut self, buffer: &'a mut [u8]) -> Option<Event<'a>> {
        if !self.receiving || !self.readiness.readable {
            return None;
        }
        match recvfrom(&self.descriptor, &mut *buffer, RecvFlags::DONTWAIT) {
            Ok((count, _, sender)) => Some(Event::Datagram(&buffer[..count], sender?.try_into().ok()?)),
            Err(Errno::AGAIN) => {
                self.readiness.readable = false;
                None
            }
            Err(error) => Some(Event::Failed(error.into())),
        }
    }

    /// Returns `None` if the kernel has no room.
    fn send(&mut self, bytes: &[u8], target: Option<SocketAddr>) -> Option<io::Result<()>> {
        let sent = match target {
            Some(target) => sendto(&self.descriptor, bytes, SendFlags::DONTWAIT, &target),
            None => send(&self.descriptor, bytes, SendFlags::DONTWAIT),
        };
        if sent == Err(Errno::AGAIN) {
            self.readiness.writable = false;
            return None;
        }
        Some(sent.map(drop).map_err(io::Error::from))
    }

    fn send_oldest(&mut self) -> Option<(Id, io::Result<()>)> {
        let oldest = self.outgoing.pop_front()?;
        let completion = self.send(&oldest.bytes, oldest.target).map(|outcome| (oldest.request, outcome));
        if completion.is_none() {
            self.outgoing.push_front(oldest);
        }
        completion
    }
}

impl EventLoop {
    pub fn open_datagram(&self, descriptor: Descriptor) -> Id {
        let readiness = Readiness::default();
        let socket = Datagram { descriptor, readiness, queued: false, receiving: false, outgoing: VecDeque::new() };
        self.table.borrow_mut().insert("UDPWrap", Resource::Datagram(Box::new(socket)), false)
    }

    /// Starts [`Event::Datagram`]. From now on the socket keeps the loop alive.
    pub fn start_receiving(&self, id: Id) -> io::Result<()> {
        self.watch(id)?;
        self.with_datagram(id, |socket| socket.receiving = true)?;
        self.table.borrow_mut().set_active(id, true);
        self.queue_datagram_if_ready(id);
        Ok(())
    }

    /// Sends now if the kernel has room and nothing waits. Otherwise it returns a request.
    pub fn send_datagram(&self, id: Id, bytes: &[u8], target: Option<SocketAddr>) -> io::Result<Option<Id>> {
        let send_now = |socket: &mut Datagram| socket.outgoing.is_empty().then(|| socket.send(bytes, target))?;
        if let Some(outcome) = self.with_datagram(id, send_now)? {
            return outcome.map(|()| None);
        }
        self.watch(id)?;
        let request = self.table.borrow_mut().insert_request("SendWrap");
        self.with_datagram(id, |socket| socket.outgoing.push_back(Outgoing { request, bytes: bytes.into(), target }))?;
        Ok(Some(request))
    }

    pub(super) fn serve_datagram(&self, host: &mut impl Host, id: Id) {
        let mut buffer = self.read_buffer.take();
        buffer.resize(READ_SIZE, 0);
        for _ in 0..CALLS_PER_TURN {
            let Ok(Some(event)) = self.with_datagram(id, |socket| socket.receive(&mut buffer)) else { break };
            host.deliver(id, event);
        }
        self.read_buffer.set(buffer);
        for _ in 0..CALLS_PER_TURN {
            let Ok(Some((request, outcome))) = self.with_datagram(id, Datagram::send_oldest) else { break };
            self.complete(host, request, outcome.into());
        }
        if self.with_datagram(id, |socket| socket.queued = false).is_ok() {
            self.queue_datagram_if_ready(id);
        }
    }

    fn queue_datagram_if_ready(&self, id: Id) {
        if self.with_datagram(id, Datagram::claim_turn).unwrap_or(false) {
            self.ready.borrow_mut().push(id);
        }
    }

    fn with_datagram<T>(&self, id: Id, action: impl FnOnce(&mut Datagram) -> T) -> io::Result<T> {
        match self.table.borrow_mut().get(id) {
            Some(Resource::Datagram(socket)) => Ok(action(socket)),
            _ => Err(bad_handle()),
        }
    }
}
