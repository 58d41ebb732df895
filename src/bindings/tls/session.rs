//! One connection's state: records in, plain text out, and the reverse.

use std::cell::RefCell;
use std::io::{self, IoSlice, Read, Write};
use std::mem;
use std::net::Ipv4Addr;
use std::sync::Arc;

use rustls::pki_types::ServerName;
use rustls::server::{Accepted, AcceptedAlert, Acceptor};
use rustls::{
    CertificateError, ClientConnection, Connection, Error, InvalidMessage, PeerIncompatible, ProtocolVersion,
};

use super::config::{ProofOfKey, Settings};
use crate::engine::{Bytes, Failure, Result, Scope, View, Wrapped};

pub enum Stage {
    AwaitingHello(Acceptor),
    /// The script is choosing a certificate and a protocol. What arrives meanwhile waits here.
    Choosing(Box<Accepted>, Vec<u8>),
    Running(Connection),
    Closed,
}

type Session = Wrapped<RefCell<Stage>>;

/// What one step gives: plain text, records for the peer, the name of the stage reached, and a fault.
type Progress = (Option<Bytes>, Option<Bytes>, &'static str, Option<Fault>);

/// OpenSSL's words for it, from which Node makes its codes, and the number of the peer's alert.
type Fault = (String, Option<u8>);

#[derive(Default)]
struct Output {
    plain: Vec<u8>,
    records: Vec<u8>,
    has_ended: bool,
}

impl Output {
    fn refuse(&mut self, (error, mut alert): (Error, AcceptedAlert)) -> Error {
        // Writing to a vector cannot fail.
        let _ = alert.write_all(&mut self.records);
        error
    }
}

impl Stage {
    fn feed(&mut self, mut input: &[u8], output: &mut Output) -> Result<(), Error> {
        while !input.is_empty() {
            match self {
                Self::AwaitingHello(acceptor) => {
                    acceptor.read_tls(&mut input).map_err(overflow)?;
                    if let Some(accepted) = acceptor.accept().map_err(|refusal| output.refuse(refusal))? {
                        *self = Self::Choosing(Box::new(accepted), Vec::new());
                    }
                }
                Self::Choosing(_, waiting) => waiting.extend_from_slice(mem::take(&mut input)),
                Self::Running(connection) => {
                    // Nothing is read after the peer's close_notify.
                    if connection.read_tls(&mut input).map_err(overflow)? == 0 {
                        break;
                    }
                    let outcome = connection.process_new_packets();
                    if let Ok(state) = &outcome {
                        output.plain.reserve(state.plaintext_bytes_to_read() + input.len());
                        output.has_ended = state.peer_has_closed();
                    }
                    // It fails with `WouldBlock` once it has taken all there is.
                    let _ = connection.reader().read_to_end(&mut output.plain);
                    outcome?;
                }
                Self::Closed => break,
            }
        }
        Ok(())
    }

    fn report(&mut self, mut output: Output, outcome: Result<(), Error>) -> Progress {
        if let Self::Running(connection) = self {
            take_records(connection, &mut output.records);
        }
        let stage = match self {
            Self::Choosing(..) => "hello",
            Self::Running(connection) if connection.is_handshaking() => "handshake",
            Self::Running(_) if output.has_ended => "ended",
            Self::Running(_) => "open",
            Self::AwaitingHello(_) | Self::Closed => "handshake",
        };
        let unless_empty = |bytes: Vec<u8>| (!bytes.is_empty()).then_some(Bytes(bytes));
        (unless_empty(output.plain), unless_empty(output.records), stage, outcome.err().map(describe))
    }

    pub fn connection(&mut self) -> Result<&mut Connection> {
        match self {
            Self::Running(connection) => Ok(connection),
            _ => Err(not_established()),
        }
    }
}

fn not_established() -> Failure {
    Failure::error("ERR_TLS_INVALID_STATE", "TLS socket connection must be securely established")
}

fn overflow(_: io::Error) -> Error {
    InvalidMessage::MessageTooLarge.into()
}

fn take_records(connection: &mut Connection, records: &mut Vec<u8>) {
    while connection.wants_write() && connection.write_tls(records).is_ok() {}
}

fn describe(error: Error) -> Fault {
    use PeerIncompatible::*;
    let reason = match &error {
        Error::AlertReceived(alert) => return ("alert".to_owned(), Some((*alert).into())),
        Error::InvalidMessage(InvalidMessage::InvalidContentType | InvalidMessage::UnknownProtocolVersion) => {
            "wrong version number"
        }
        Error::InvalidMessage(InvalidMessage::MessageTooLarge) => "packet length too long",
        Error::InvalidMessage(_) => "bad packet",
        Error::InappropriateMessage { .. } | Error::InappropriateHandshakeMessage { .. } => "unexpected message",
        Error::NoCertificatesPresented => "peer did not return a certificate",
        Error::NoApplicationProtocol => "no application protocol",
        Error::DecryptError => "decryption failed or bad record mac",
        Error::InvalidCertificate(CertificateError::BadEncoding) => "malformed or unsupported certificate",
        Error::InvalidCertificate(_) => "bad signature",
        Error::PeerIncompatible(NoCipherSuitesInCommon) => "no shared cipher",
        Error::PeerIncompatible(NoKxGroupsInCommon) => "no suitable key share",
        Error::PeerIncompatible(NoSignatureSchemesInCommon) => "no suitable signature algorithm",
        Error::PeerIncompatible(_) => "unsupported protocol",
        _ => return (format!("protocol error: {error}"), None),
    };
    (reason.to_owned(), None)
}

fn no_protocols(_: Error) -> Failure {
    Failure::error("ERR_SSL_NO_PROTOCOLS_AVAILABLE", "no protocols available")
}

pub fn open_client(_: &mut Scope, settings: Settings, name: String) -> Result<Session> {
    // The name is only for SNI, and rustls sends none for an address.
    let name = ServerName::try_from(name).unwrap_or(Ipv4Addr::UNSPECIFIED.into());
    let connection = settings.for_client().and_then(|config| ClientConnection::new(Arc::new(config), name));
    let mut connection = connection.map_err(no_protocols)?;
    connection.set_buffer_limit(None);
    Ok(Wrapped::new(RefCell::new(Stage::Running(connection.into()))))
}

pub fn open_server(_: &mut Scope) -> Result<Session> {
    Ok(Wrapped::new(RefCell::new(Stage::AwaitingHello(Acceptor::default()))))
}

/// The name and the protocols that the client asks for.
pub fn hello(_: &mut Scope, session: Session) -> Result<(Option<String>, Option<Vec<Bytes>>)> {
    let Stage::Choosing(accepted, _) = &*session.borrow() else { return Err(not_established()) };
    let hello = accepted.client_hello();
    let protocols = hello.alpn().map(|names| names.map(|name| Bytes(name.to_vec())).collect());
    Ok((hello.server_name().map(str::to_owned), protocols))
}

pub fn accept(
    _: &mut Scope,
    session: Session,
    settings: Settings,
    (is_asked, is_required): (bool, bool),
    own_order: bool,
) -> Result<Progress> {
    let config = settings.for_server(ProofOfKey { is_asked, is_required }, own_order).map_err(no_protocols)?;
    let Stage::Choosing(accepted, waiting) = session.replace(Stage::Closed) else { return Err(not_established()) };
    let (mut stage, mut output) = (session.borrow_mut(), Output::default());
    let outcome = match accepted.into_connection(Arc::new(config)) {
        Ok(mut connection) => {
            connection.set_buffer_limit(None);
            *stage = Stage::Running(connection.into());
            stage.feed(&waiting, &mut output)
        }
        Err(refusal) => Err(output.refuse(refusal)),
    };
    Ok(stage.report(output, outcome))
}

pub fn receive(_: &mut Scope, session: Session, input: View) -> Result<Progress> {
    let (mut stage, mut output) = (session.borrow_mut(), Output::default());
    let outcome = stage.feed(&input, &mut output);
    Ok(stage.report(output, outcome))
}

fn records_after(session: &Session, step: impl FnOnce(&mut Connection)) -> Result<Bytes> {
    let (mut stage, mut records) = (session.borrow_mut(), Vec::new());
    let connection = stage.connection()?;
    step(connection);
    take_records(connection, &mut records);
    Ok(Bytes(records))
}

/// Small chunks share a record.
pub fn send(_: &mut Scope, session: Session, chunks: Vec<View>) -> Result<Bytes> {
    let slices: Vec<_> = chunks.iter().map(|chunk| IoSlice::new(chunk)).collect();
    // Without a buffer limit, the writer takes everything.
    records_after(&session, |connection| drop(connection.writer().write_vectored(&slices)))
}

pub fn send_close(_: &mut Scope, session: Session) -> Result<Bytes> {
    records_after(&session, |connection| connection.send_close_notify())
}

/// The cipher suite, the key exchange group and the application protocol.
pub fn agreement(_: &mut Scope, session: Session) -> Result<(Option<u16>, Option<u16>, Option<Bytes>)> {
    let mut stage = session.borrow_mut();
    let connection = stage.connection()?;
    Ok((
        connection.negotiated_cipher_suite().map(|suite| suite.suite().into()),
        connection.negotiated_key_exchange_group().map(|group| group.name().into()),
        connection.alpn_protocol().map(|name| Bytes(name.to_vec())),
    ))
}

pub fn keying_material(
    _: &mut Scope,
    session: Session,
    length: u16,
    label: View,
    context: Option<View>,
) -> Result<Bytes> {
    let mut stage = session.borrow_mut();
    let connection = stage.connection()?;
    // TLS 1.2 gives the context's length two bytes, and rustls panics on more.
    if connection.protocol_version() == Some(ProtocolVersion::TLSv1_2)
        && context.is_some_and(|context| context.len() > u16::MAX.into())
    {
        return Err(Failure::error("ERR_SSL_PASSED_INVALID_ARGUMENT", "passed invalid argument"));
    }
    let material = connection.export_keying_material(vec![0; length.into()], &label, context.as_deref());
    material.map(Bytes).map_err(|error| Failure::error("ERR_CRYPTO_OPERATION_FAILED", error.to_string()))
}

/// Frees the buffers and keys without waiting for the collector.
pub fn close(_: &mut Scope, session: Session) -> Result<()> {
    session.replace(Stage::Closed);
    Ok(())
}
