//! Socket addresses crossing between JavaScript and Rust. An IPv6 address may end in `%interface`.

use std::ffi::{CStr, CString};
use std::io;
use std::net::{SocketAddr, SocketAddrV6};

use super::{Result, Scope, ToJs, Value};

/// Text that is not an IP address gives EINVAL.
pub fn socket_address(ip: &str, port: u16) -> io::Result<SocketAddr> {
    let parsed = match ip.split_once('%') {
        Some((ip, zone)) => ip.parse().map(|ip| SocketAddrV6::new(ip, port, 0, interface_index(zone)).into()),
        None => ip.parse().map(|ip| SocketAddr::new(ip, port)),
    };
    parsed.map_err(|_| io::ErrorKind::InvalidInput.into())
}

/// `[ip, port]`
impl<'s> ToJs<'s> for SocketAddr {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        let ip = match self {
            Self::V6(v6) if v6.scope_id() != 0 => format!("{}%{}", v6.ip(), interface_name(v6.scope_id())),
            _ => self.ip().to_string(),
        };
        (ip, self.port()).to_js(scope)
    }
}

/// An unknown name gives 0, which lets the kernel choose.
fn interface_index(name: &str) -> u32 {
    // SAFETY: the name is a C string that outlives the call.
    CString::new(name).map_or(0, |name| unsafe { libc::if_nametoindex(name.as_ptr()) })
}

fn interface_name(index: u32) -> String {
    let mut name = [0u8; libc::IF_NAMESIZE];
    // SAFETY: the buffer has the size that the function asks for.
    unsafe { libc::if_indextoname(index, name.as_mut_ptr().cast()) };
    CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy().into_owned()
}
