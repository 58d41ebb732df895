//! TLS without I/O: JavaScript moves the bytes between a session and its socket.

#[cfg(feature = "tls")]
mod certificate;
#[cfg(feature = "tls")]
mod config;
#[cfg(feature = "tls")]
mod credentials;
#[cfg(feature = "tls")]
mod distinguished_name;
#[cfg(feature = "tls")]
mod name_constraints;
#[cfg(feature = "tls")]
mod session;
#[cfg(feature = "tls")]
mod trust;

use crate::engine::{Native, natives};

#[cfg(feature = "tls")]
pub const NATIVES: &[Native] = natives! {
    "certificatesIn" => credentials::certificates_in,
    "systemRoots" => credentials::system_roots,
    "loadIdentities" => credentials::load_identities,
    "trustStore" => trust::trust_store,
    "verify" => trust::verify,
    "openClient" => session::open_client,
    "openServer" => session::open_server,
    "accept" => session::accept,
    "receive" => session::receive,
    "send" => session::send,
    "sendClose" => session::send_close,
    "hello" => session::hello,
    "agreement" => session::agreement,
    "keyingMaterial" => session::keying_material,
    "close" => session::close,
};

/// Every other function needs a value that one of these makes.
#[cfg(not(feature = "tls"))]
pub const NATIVES: &[Native] = natives! {
    "certificatesIn" => absent,
    "systemRoots" => absent,
    "loadIdentities" => absent,
    "trustStore" => absent,
};

#[cfg(not(feature = "tls"))]
fn absent(_: &mut crate::engine::Scope) -> crate::engine::Result<()> {
    Err(crate::engine::Failure::unsupported("TLS in this build"))
}
