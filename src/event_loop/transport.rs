//! The system calls under a stream, and what each one reveals about its readiness.

use std::collections::VecDeque;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, recv,
    recvmsg, send, sendmsg,
};

use super::poller::Readiness;
use super::{Descriptor, Kind};
use crate::sys::MAX_SLICES;

const ONE_DESCRIPTOR: usize = rustix::cmsg_space!(ScmRights(1));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreamKind {
    Tcp,
    /// A pipe or a Unix socket.
    Pipe,
    /// A Unix socket that also carries descriptors.
    Channel,
    Terminal,
}

impl StreamKind {
    pub(super) fn name(self) -> Kind {
        match self {
            Self::Tcp => "TCPSocketWrap",
            Self::Pipe | Self::Channel => "PipeWrap",
            Self::Terminal => "TTYWrap",
        }
    }
}

pub struct Transport {
    pub descriptor: Descriptor,
    kind: StreamKind,
    pub readiness: Readiness,
    /// Descriptors that came with a channel's bytes.
    pub received: VecDeque<OwnedFd>,
}

impl Transport {
    pub fn new(kind: StreamKind, descriptor: Descriptor) -> Self {
        Self { descriptor, kind, readiness: Readiness::default(), received: VecDeque::new() }
    }

    /// Reads into an empty buffer, up to its capacity. Returns `None` when there is nothing to read for now.
    pub fn read(&mut self, buffer: &mut Vec<u8>) -> Option<io::Result<usize>> {
        if !self.readiness.readable {
            return None;
        }
        let result = retry_on_intr(|| match self.kind {
            // The socket calls skip the checks that `read` and `write` make for files.
            StreamKind::Tcp => {
                recv(&self.descriptor, spare_capacity(buffer), RecvFlags::empty()).map(|(count, _)| count)
            }
            StreamKind::Channel => self.read_with_descriptors(buffer),
            StreamKind::Pipe | StreamKind::Terminal => rustix::io::read(&self.descriptor, spare_capacity(buffer)),
        });
        if result == Err(Errno::AGAIN) || result.is_ok_and(|count| self.is_emptied(count < buffer.capacity())) {
            self.readiness.readable = false;
        }
        (result != Err(Errno::AGAIN)).then(|| result.map_err(io::Error::from))
    }

    /// A short TCP read has emptied the socket, unless the end shares the data's edge or an urgent
    /// byte cut it short. Other kinds are asked, not read again: a process that shares the
    /// descriptor may have made it blocking.
    fn is_emptied(&self, read_was_short: bool) -> bool {
        match self.kind {
            _ if self.readiness.hung_up => false,
            StreamKind::Tcp => read_was_short && !self.readiness.has_urgent_mark,
            _ => poll(&mut [PollFd::new(&self.descriptor, PollFlags::IN)], Some(&Timespec::default())) == Ok(0),
        }
    }

    /// Returns how many bytes the kernel took: none if it would block. `attachment` goes with them.
    pub fn write(&mut self, slices: &[IoSlice<'_>], attachment: &mut Option<OwnedFd>) -> io::Result<usize> {
        let slices = &slices[..slices.len().min(MAX_SLICES)];
        let written = retry_on_intr(|| match (slices, &*attachment) {
            (_, Some(attachment)) => self.write_with_descriptor(slices, attachment),
            ([only], None) if self.kind == StreamKind::Tcp => send(&self.descriptor, only, SendFlags::NOSIGNAL),
            ([only], None) => rustix::io::write(&self.descriptor, only),
            (_, None) => rustix::io::writev(&self.descriptor, slices),
        });
        if written == Err(Errno::AGAIN) {
            self.readiness.writable = false;
            return Ok(0);
        }
        *attachment = None;
        Ok(written?)
    }

    fn read_with_descriptors(&mut self, buffer: &mut Vec<u8>) -> Result<usize, Errno> {
        // `recvmsg` takes initialized memory only.
        buffer.resize(buffer.capacity(), 0);
        let mut space = [MaybeUninit::uninit(); ONE_DESCRIPTOR];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let read = recvmsg(&self.descriptor, &mut [IoSliceMut::new(buffer)], &mut control, RecvFlags::CMSG_CLOEXEC)?;
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(descriptors) = message {
                self.received.extend(descriptors);
            }
        }
        buffer.truncate(read.bytes);
        Ok(read.bytes)
    }

    fn write_with_descriptor(&self, slices: &[IoSlice<'_>], attachment: &OwnedFd) -> Result<usize, Errno> {
        let descriptors = [attachment.as_fd()];
        let mut space = [MaybeUninit::uninit(); ONE_DESCRIPTOR];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(&descriptors));
        sendmsg(&self.descriptor, slices, &mut control, SendFlags::NOSIGNAL)
    }
}
