//! Could anything but a timer still happen? A clock may skip a wait only if the answer is no.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::os::fd::AsRawFd;

use rustix::net::{SocketAddrAny, getpeername, getsockname, sockopt};

use super::table::Resource;
use super::{Descriptor, EventLoop, Kind};

/// The kind of the wakeup that announces a worker's end.
pub const WORKER: Kind = "Worker";

impl EventLoop {
    /// Whether a pool job, a child, a worker or a connection to another process could still answer.
    /// A listener does not count: nobody has asked it anything.
    pub(super) fn awaits_outside(&self) -> bool {
        let table = self.table.borrow();
        let mut connections = HashMap::new();
        for (kind, resource, active) in table.iter() {
            let awaits = match (resource, resource.descriptor()) {
                (Resource::Stream(stream), Some(socket)) => {
                    let waits = active || !stream.requests().is_empty();
                    match tcp_ends(socket) {
                        Some(ends) => connections.insert(ends, (socket, waits)).is_some(),
                        None => waits && !peer_is_this_process(socket),
                    }
                }
                (Resource::Child(_) | Resource::Datagram(_), _) => active,
                (Resource::Wakeup, _) => kind == WORKER,
                _ => false,
            };
            if awaits {
                return true;
            }
        }
        self.pool.is_busy()
            || connections.iter().any(|(&(local, remote), &(socket, waits))| match connections.get(&(remote, local)) {
                // The kernel may hold a small write back for a moment, waiting for an acknowledgement.
                Some(&(_, peer_waits)) => peer_waits && has_unsent_bytes(socket),
                None => waits,
            })
    }

    pub(super) fn has_workers(&self) -> bool {
        self.table.borrow().iter().any(|(kind, ..)| kind == WORKER)
    }
}

/// The local and the remote address of a TCP connection.
fn tcp_ends(socket: &Descriptor) -> Option<(SocketAddr, SocketAddr)> {
    // A dual-stack server sees an IPv4 client under an IPv6 address.
    let plain = |address: SocketAddrAny| {
        SocketAddr::try_from(address).ok().map(|address| SocketAddr::new(address.ip().to_canonical(), address.port()))
    };
    Some((plain(getsockname(socket).ok()?)?, plain(getpeername(socket).ok()??)?))
}

fn peer_is_this_process(unix_socket: &Descriptor) -> bool {
    socket2::SockRef::from(unix_socket).domain().is_ok_and(|domain| domain == socket2::Domain::UNIX)
        && sockopt::socket_peercred(unix_socket).is_ok_and(|peer| peer.pid == rustix::process::getpid())
}

fn has_unsent_bytes(socket: &Descriptor) -> bool {
    let mut unsent: libc::c_int = 0;
    // SAFETY: this request writes one `int` through the pointer.
    unsafe { libc::ioctl(socket.as_raw_fd(), libc::SIOCOUTQNSD, &mut unsent) };
    unsent > 0
}
