//! Signing and verifying, with any kind of key.

use super::digest::Algorithm;
use super::keys::Key;
use super::rsa_schemes::{self, SaltLength};
use super::{Copied, Mode, operation_failed};
use crate::engine::{Bytes, Result, Scope, Value};

/// The hash, whether the data is its digest already, RSA's padding, and whether ECDSA's numbers are in DER.
type Scheme = (Option<&'static Algorithm>, bool, SaltLength, bool);

/// What the algorithm itself is given. Ed25519 has no separate hash.
fn message((hash, is_digest, ..): Scheme, data: Copied) -> Result<Vec<u8>> {
    match hash {
        Some(hash) if !is_digest => hash.digest(&data.0),
        _ => Ok(data.0),
    }
}

pub fn sign<'s>(scope: &mut Scope<'s, '_>, mode: Mode, key: Key, scheme: Scheme, data: Copied) -> Result<Value<'s>> {
    mode.run(scope, "SignJob", move || {
        let ((hash, _, salt, der), message) = (scheme, message(scheme, data)?);
        let signature = match key {
            Key::Rsa(key) => {
                let signer = key.private.as_ref().zip(hash);
                signer.map(|(private, hash)| rsa_schemes::sign(private, hash, salt, &message)).transpose()?
            }
            Key::Curve(key) => {
                key.curve.signer.zip(key.private.as_ref()).and_then(|((sign, _), private)| sign(private, &message, der))
            }
        };
        signature.map(Bytes).ok_or_else(|| operation_failed("Signing failed"))
    })
}

pub fn verify<'s>(
    scope: &mut Scope<'s, '_>,
    mode: Mode,
    key: Key,
    scheme: Scheme,
    data: Copied,
    signature: Copied,
) -> Result<Value<'s>> {
    mode.run(scope, "SignJob", move || {
        let ((hash, _, salt, der), message) = (scheme, message(scheme, data)?);
        match key {
            Key::Rsa(key) => {
                hash.map_or(Ok(false), |hash| rsa_schemes::verify(&key.public, hash, salt, &message, &signature.0))
            }
            Key::Curve(key) => {
                Ok(key.curve.signer.and_then(|(_, verify)| verify(&key.public, &message, &signature.0, der)).is_some())
            }
        }
    })
}
