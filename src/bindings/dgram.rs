//! UDP sockets. These return a negative errno in place of throwing.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::os::fd::{AsRawFd, OwnedFd};

use socket2::{Domain, Socket, Type};

use super::net::descriptors::adopt;
use super::net::with_socket;
use crate::engine::{Native, Result, Runtime, Scope, Status, View, natives, socket_address};
use crate::event_loop::Id;
use crate::sys::check;

pub const NATIVES: &[Native] = natives! {
    "open" => open,
    "openDescriptor" => open_descriptor,
    "bind" => bind,
    "connect" => connect,
    "disconnect" => disconnect,
    "startReceiving" => start_receiving,
    "send" => send,
    "setOption" => set_option,
    "bufferSize" => buffer_size,
    "setMulticastInterface" => set_multicast_interface,
    "setMembership" => set_membership,
};

fn open(scope: &mut Scope, ipv6: bool) -> Result<Status<Id>> {
    let socket = Socket::new(if ipv6 { Domain::IPV6 } else { Domain::IPV4 }, Type::DGRAM.nonblocking(), None);
    Ok(Status(socket.map(|socket| Runtime::of(scope).event_loop.open_datagram(OwnedFd::from(socket).into()))))
}

fn open_descriptor(scope: &mut Scope, fd: i32) -> Result<Status<Id>> {
    Ok(Status(adopt(scope, fd).map(|descriptor| Runtime::of(scope).event_loop.open_datagram(descriptor))))
}

fn bind(scope: &mut Scope, id: Id, ip: String, port: u16, options: (bool, bool, bool)) -> Result<Status<()>> {
    let (reuse_address, reuse_port, ipv6_only) = options;
    with_socket(scope, id, |socket| {
        socket.set_reuse_address(reuse_address)?;
        socket.set_reuse_port(reuse_port)?;
        if ipv6_only {
            socket.set_only_v6(true)?;
        }
        socket.bind(&socket_address(&ip, port)?.into())
    })
}

fn connect(scope: &mut Scope, id: Id, ip: String, port: u16) -> Result<Status<()>> {
    with_socket(scope, id, |socket| socket.connect(&socket_address(&ip, port)?.into()))
}

fn disconnect(scope: &mut Scope, id: Id) -> Result<Status<()>> {
    with_socket(scope, id, |socket| Ok(rustix::net::connect_unspec(&*socket)?))
}

fn start_receiving(scope: &mut Scope, id: Id) -> Result<Status<()>> {
    Ok(Status(Runtime::of(scope).event_loop.start_receiving(id)))
}

/// Gives 0 if the datagram has gone, and a request if it waits.
fn send(scope: &mut Scope, id: Id, bytes: View, ip: Option<String>, port: u16) -> Result<Status<Option<Id>>> {
    let target = ip.map(|ip| socket_address(&ip, port)).transpose();
    Ok(Status(target.and_then(|target| Runtime::of(scope).event_loop.send_datagram(id, &bytes, target))))
}

fn set_option(scope: &mut Scope, id: Id, name: String, value: u32) -> Result<Status<()>> {
    with_socket(scope, id, |socket| match (name.as_str(), socket.domain()? == Domain::IPV6) {
        ("broadcast", _) => socket.set_broadcast(value != 0),
        ("ttl", false) => socket.set_ttl_v4(value),
        ("ttl", true) => socket.set_unicast_hops_v6(value),
        ("multicastTtl", false) => socket.set_multicast_ttl_v4(value),
        ("multicastTtl", true) => socket.set_multicast_hops_v6(value),
        ("multicastLoopback", false) => socket.set_multicast_loop_v4(value != 0),
        ("multicastLoopback", true) => socket.set_multicast_loop_v6(value != 0),
        _ => Err(invalid()),
    })
}

/// Sets the size if given one, and returns the present one.
fn buffer_size(scope: &mut Scope, id: Id, receiving: bool, size: Option<usize>) -> Result<Status<usize>> {
    with_socket(scope, id, |socket| {
        if receiving {
            size.map(|size| socket.set_recv_buffer_size(size)).transpose()?;
            socket.recv_buffer_size()
        } else {
            size.map(|size| socket.set_send_buffer_size(size)).transpose()?;
            socket.send_buffer_size()
        }
    })
}

fn set_multicast_interface(scope: &mut Scope, id: Id, interface: String) -> Result<Status<()>> {
    with_socket(scope, id, |socket| match socket_address(&interface, 0)? {
        SocketAddr::V4(address) => socket.set_multicast_if_v4(address.ip()),
        SocketAddr::V6(address) => socket.set_multicast_if_v6(address.scope_id()),
    })
}

/// Joins or leaves a multicast group. With a `source`, it is for that sender's datagrams only.
fn set_membership(
    scope: &mut Scope,
    id: Id,
    join: bool,
    group: String,
    interface: Option<String>,
    source: Option<String>,
) -> Result<Status<()>> {
    with_socket(scope, id, |socket| {
        let parse = |ip: Option<String>| ip.map(|ip| socket_address(&ip, 0)).transpose();
        let (interface, source) = (parse(interface)?, parse(source)?);
        match socket_address(&group, 0)? {
            SocketAddr::V4(group) => {
                let (group, interface) = (group.ip(), &interface.map_or(Ok(Ipv4Addr::UNSPECIFIED), ipv4)?);
                match (source.map(ipv4).transpose()?, join) {
                    (None, true) => socket.join_multicast_v4(group, interface),
                    (None, false) => socket.leave_multicast_v4(group, interface),
                    (Some(source), true) => socket.join_ssm_v4(&source, group, interface),
                    (Some(source), false) => socket.leave_ssm_v4(&source, group, interface),
                }
            }
            SocketAddr::V6(address) => {
                let interface = interface.map_or(Ok(0), interface_index)?;
                match (source, join) {
                    (None, true) => socket.join_multicast_v6(address.ip(), interface),
                    (None, false) => socket.leave_multicast_v6(address.ip(), interface),
                    (Some(source), _) => set_source_membership_v6(&socket, join, address.into(), interface, source),
                }
            }
        }
    })
}

/// socket2 has this for IPv4 only.
fn set_source_membership_v6(
    socket: &Socket,
    join: bool,
    group: SocketAddr,
    interface: u32,
    source: SocketAddr,
) -> io::Result<()> {
    let storage = |address| socket2::SockAddr::from(address).as_storage();
    /// The kernel's `group_source_req`.
    #[repr(C)]
    struct Request(u32, socket2::SockAddrStorage, socket2::SockAddrStorage);
    let request = Request(interface, storage(group), storage(source));
    let option = if join { libc::MCAST_JOIN_SOURCE_GROUP } else { libc::MCAST_LEAVE_SOURCE_GROUP };
    let (value, size) = ((&raw const request).cast(), size_of::<Request>() as libc::socklen_t);
    // SAFETY: the pointer and the size describe `request`, which outlives the call.
    check(unsafe { libc::setsockopt(socket.as_raw_fd(), libc::IPPROTO_IPV6, option, value, size) }).map(drop)
}

fn ipv4(address: SocketAddr) -> io::Result<Ipv4Addr> {
    if let SocketAddr::V4(address) = address { Ok(*address.ip()) } else { Err(invalid()) }
}

fn interface_index(address: SocketAddr) -> io::Result<u32> {
    if let SocketAddr::V6(address) = address { Ok(address.scope_id()) } else { Err(invalid()) }
}

fn invalid() -> io::Error {
    io::ErrorKind::InvalidInput.into()
}
