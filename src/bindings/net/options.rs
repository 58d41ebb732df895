//! The addresses and options of an open socket.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use socket2::{Domain, SockAddr, TcpKeepalive};

use super::with_socket;
use crate::engine::{Result, Scope, Status};
use crate::event_loop::Id;

pub fn local_address(scope: &mut Scope, id: Id) -> Result<Status<SocketAddr>> {
    with_socket(scope, id, |socket| ip_address(&socket.local_addr()?))
}

pub fn peer_address(scope: &mut Scope, id: Id) -> Result<Status<SocketAddr>> {
    with_socket(scope, id, |socket| ip_address(&socket.peer_addr()?))
}

fn ip_address(address: &SockAddr) -> io::Result<SocketAddr> {
    address.as_socket().ok_or(io::ErrorKind::InvalidInput.into())
}

pub fn set_no_delay(scope: &mut Scope, id: Id, enable: bool) -> Result<Status<()>> {
    with_socket(scope, id, |socket| socket.set_tcp_nodelay(enable))
}

/// Times are in seconds. A delay of 0 keeps the system's timing.
pub fn set_keep_alive(
    scope: &mut Scope,
    id: Id,
    on: bool,
    delay: u64,
    interval: u64,
    count: u32,
) -> Result<Status<()>> {
    let probes = TcpKeepalive::new()
        .with_time(Duration::from_secs(delay))
        .with_interval(Duration::from_secs(interval))
        .with_retries(count);
    with_socket(
        scope,
        id,
        |socket| if on && delay > 0 { socket.set_tcp_keepalive(&probes) } else { socket.set_keepalive(on) },
    )
}

/// Makes closing send RST in place of FIN.
pub fn reset_on_close(scope: &mut Scope, id: Id) -> Result<Status<()>> {
    with_socket(scope, id, |socket| socket.set_linger(Some(Duration::ZERO)))
}

/// Sets the IP header's traffic class if given one, and returns the present one.
pub fn type_of_service(scope: &mut Scope, id: Id, value: Option<u32>) -> Result<Status<u32>> {
    with_socket(scope, id, |socket| {
        if socket.domain()? == Domain::IPV6 {
            value.map(|value| socket.set_tclass_v6(value)).transpose()?;
            socket.tclass_v6()
        } else {
            value.map(|value| socket.set_tos_v4(value)).transpose()?;
            socket.tos_v4()
        }
    })
}
