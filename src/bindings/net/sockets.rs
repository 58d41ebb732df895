//! Making TCP and Unix sockets, and getting them to connect or to listen.

use std::ffi::{CString, OsStr};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;

use socket2::{Domain, SockAddr, SockRef, Socket, Type};

use super::descriptors::adopt;
use super::with_socket;
use crate::engine::{Result, Runtime, Scope, Status, socket_address};
use crate::event_loop::{Descriptor, Id, StreamKind};
use crate::sys::{borrow, check};

/// `family` is 4, 6, or 0 for a Unix socket.
pub fn open_socket(scope: &mut Scope, family: u8) -> Result<Status<Id>> {
    let (domain, kind) = match family {
        4 => (Domain::IPV4, StreamKind::Tcp),
        6 => (Domain::IPV6, StreamKind::Tcp),
        _ => (Domain::UNIX, StreamKind::Pipe),
    };
    let open = |socket| Runtime::of(scope).event_loop.open_stream(kind, OwnedFd::from(socket).into());
    Ok(Status(new_socket(domain).map(open)))
}

/// Puts a new socket under the descriptor of a TCP stream that has not been used yet.
pub fn change_family(scope: &mut Scope, id: Id, family: u8) -> Result<Status<()>> {
    with_socket(scope, id, |unused| {
        let socket = new_socket(if family == 6 { Domain::IPV6 } else { Domain::IPV4 })?;
        // SAFETY: both descriptors are open, and the handle goes on owning its number.
        check(unsafe { libc::dup3(socket.as_raw_fd(), unused.as_raw_fd(), libc::O_CLOEXEC) }).map(drop)
    })
}

pub fn bind(scope: &mut Scope, id: Id, ip: String, port: u16, options: Option<(bool, bool)>) -> Result<Status<()>> {
    with_socket(scope, id, |socket| bind_tcp(&socket, &ip, port, options.unwrap_or_default()))
}

pub fn bind_path(scope: &mut Scope, id: Id, path: String) -> Result<Status<()>> {
    with_socket(scope, id, |socket| socket.bind(&SockAddr::unix(path)?))
}

pub fn connect(scope: &mut Scope, id: Id, ip: String, port: u16) -> Result<Status<Id>> {
    let event_loop = &Runtime::of(scope).event_loop;
    let started = event_loop.with_descriptor(id, |fd| SockRef::from(&fd).connect(&socket_address(&ip, port)?.into()));
    Ok(Status(match started {
        Err(error) if error.raw_os_error() != Some(libc::EINPROGRESS) => Err(error),
        _ => event_loop.await_connect(id),
    }))
}

/// A Unix socket connects or fails at once, but the outcome still waits for the loop.
pub fn connect_path(scope: &mut Scope, id: Id, path: String) -> Result<Status<Id>> {
    let event_loop = &Runtime::of(scope).event_loop;
    Ok(Status(match event_loop.with_descriptor(id, |fd| SockRef::from(&fd).connect(&SockAddr::unix(&path)?)) {
        Ok(()) => event_loop.await_connect(id),
        failure => Ok(event_loop.complete_later("ConnectWrap", failure)),
    }))
}

pub fn listen(scope: &mut Scope, ip: String, port: u16, backlog: i32, options: (bool, bool)) -> Result<Status<Id>> {
    let open = || {
        let socket = new_socket(Domain::for_address(socket_address(&ip, port)?))?;
        bind_tcp(&socket, &ip, port, options)?;
        start_listening(scope, OwnedFd::from(socket).into(), backlog)
    };
    Ok(Status(open()))
}

/// `permissions` are added to those of the socket's file.
pub fn listen_path(scope: &mut Scope, path: String, backlog: i32, permissions: u32) -> Result<Status<Id>> {
    let open = || {
        let socket = new_socket(Domain::UNIX)?;
        // Node reports a missing folder as EACCES, on every system.
        socket.bind(&SockAddr::unix(&path)?).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::from_raw_os_error(libc::EACCES),
            _ => error,
        })?;
        if permissions != 0 {
            let mode = std::fs::metadata(&path)?.permissions().mode();
            std::fs::set_permissions(&path, PermissionsExt::from_mode(mode | permissions))?;
        }
        start_listening(scope, OwnedFd::from(socket).into(), backlog)
    };
    Ok(Status(open()))
}

pub fn listen_descriptor(scope: &mut Scope, fd: i32, backlog: i32) -> Result<Status<Id>> {
    // The first `listen` checks the descriptor, which stays the script's if that fails.
    let listening = borrow(fd).and_then(|fd| SockRef::from(&fd).listen(backlog));
    Ok(Status(listening.and_then(|()| start_listening(scope, adopt(scope, fd)?, backlog))))
}

/// Removes the file of a Unix socket. It may be gone already.
pub fn unlink(_: &mut Scope, path: CString) -> Result<()> {
    let _ = std::fs::remove_file(OsStr::from_bytes(path.as_bytes()));
    Ok(())
}

fn new_socket(domain: Domain) -> io::Result<Socket> {
    Socket::new(domain, Type::STREAM.nonblocking(), None)
}

fn bind_tcp(socket: &Socket, ip: &str, port: u16, (ipv6_only, reuse_port): (bool, bool)) -> io::Result<()> {
    let address = socket_address(ip, port)?;
    // Without this, a restarted server would wait a minute for its old connections to expire.
    socket.set_reuse_address(true)?;
    if reuse_port {
        socket.set_reuse_port(true)?;
    }
    if address.is_ipv6() {
        socket.set_only_v6(ipv6_only)?;
    }
    socket.bind(&address.into())
}

fn start_listening(scope: &Scope, descriptor: Descriptor, backlog: i32) -> io::Result<Id> {
    let socket = SockRef::from(&descriptor);
    socket.listen(backlog)?;
    let (name, accepts) = match socket.domain()? {
        Domain::UNIX => ("PipeWrap", StreamKind::Pipe),
        _ => ("TCPServerWrap", StreamKind::Tcp),
    };
    Runtime::of(scope).event_loop.open_listener(name, descriptor, accepts)
}
