//! Asymmetric keys: making them, and taking them apart into the numbers of a JWK.

use std::sync::Arc;

use getrandom::SysRng;
use rsa::traits::{PrivateKeyParts, PublicKeyParts};
use rsa::{BoxedUint, PrivateKey, PublicKey};

use super::curves::{CURVES, Curve};
use super::{Copied, Mode, fill_from_system, operation_failed};
use crate::engine::{Bytes, Failure, FromJs, Result, Scope, ToJs, Value, Wrapped};

/// OpenSSL's limits.
const RSA_BITS: std::ops::RangeInclusive<usize> = 512..=16384;

/// Shared, so that a pool job can use it.
#[derive(Clone)]
pub enum Key {
    Rsa(Arc<RsaKey>),
    Curve(Arc<CurveKey>),
}

pub struct RsaKey {
    pub public: PublicKey,
    pub private: Option<PrivateKey>,
}

pub struct CurveKey {
    pub curve: &'static Curve,
    pub public: Vec<u8>,
    pub private: Option<Vec<u8>>,
}

impl Key {
    pub fn rsa_public(n: &[u8], e: &[u8]) -> Option<Self> {
        let public = PublicKey::new_with_size_limits(integer(n)?, integer(e)?, RSA_BITS).ok()?;
        Some(Self::Rsa(Arc::new(RsaKey { public, private: None })))
    }

    pub fn rsa_private([n, e, d, p, q]: [&[u8]; 5]) -> Option<Self> {
        Self::rsa_public(n, e)?;
        let primes = vec![integer(p)?, integer(q)?];
        PrivateKey::from_components(integer(n)?, integer(e)?, integer(d)?, primes).ok().map(Self::from)
    }

    pub fn curve_public(curve: &'static Curve, public: &[u8]) -> Option<Self> {
        Some(Self::Curve(Arc::new(CurveKey { curve, public: (curve.expand)(public)?, private: None })))
    }

    pub fn curve_private(curve: &'static Curve, bytes: &[u8]) -> Option<Self> {
        let private = if curve.is_weierstrass { left_padded(bytes, curve.size)? } else { bytes.to_vec() };
        Some(Self::Curve(Arc::new(CurveKey { curve, public: (curve.public_of)(&private)?, private: Some(private) })))
    }
}

impl From<PrivateKey> for Key {
    fn from(private: PrivateKey) -> Self {
        Self::Rsa(Arc::new(RsaKey { public: private.to_public_key(), private: Some(private) }))
    }
}

impl<'s> ToJs<'s> for Key {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        Wrapped::new(self).to_js(scope)
    }
}

impl<'s> FromJs<'s> for Key {
    fn from_js(scope: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
        Wrapped::<Self>::from_js(scope, value).map(|key| Self::clone(&key))
    }
}

fn without_leading_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|byte| **byte == 0).count()..]
}

/// The same big-endian number in exactly `size` bytes, if it fits.
pub fn left_padded(bytes: &[u8], size: usize) -> Option<Vec<u8>> {
    let digits = without_leading_zeros(bytes);
    Some([&vec![0; size.checked_sub(digits.len())?], digits].concat())
}

fn integer(bytes: &[u8]) -> Option<BoxedUint> {
    let digits = without_leading_zeros(bytes);
    (1..=RSA_BITS.end() / 8).contains(&digits.len()).then(|| BoxedUint::from_be_slice_vartime(digits))
}

fn curve_named(name: &str) -> Result<&'static Curve> {
    CURVES.iter().find(|curve| curve.name == name).ok_or_else(|| Failure::unsupported(&format!("{name} keys")))
}

/// From n and e, or n, e, d, p and q. For a curve, from either the public or the private key.
pub fn make(_: &mut Scope, algorithm: String, is_private: bool, parts: Vec<Copied>) -> Result<Option<Key>> {
    let parts: Vec<&[u8]> = parts.iter().map(|part| part.0.as_slice()).collect();
    Ok(match (algorithm.as_str(), parts.as_slice()) {
        ("rsa", [n, e]) => Key::rsa_public(n, e),
        ("rsa", &[n, e, d, p, q]) => Key::rsa_private([n, e, d, p, q]),
        (name, [private]) if is_private => Key::curve_private(curve_named(name)?, private),
        (name, [public]) => Key::curve_public(curve_named(name)?, public),
        _ => None,
    })
}

pub fn algorithm(_: &mut Scope, key: Key) -> Result<&'static str> {
    Ok(match key {
        Key::Rsa(_) => "rsa",
        Key::Curve(key) => key.curve.name,
    })
}

/// n and e, then d, p, q, dp, dq and qi. For a curve, the public key, then the private one.
pub fn parts(_: &mut Scope, key: Key, with_private: bool) -> Result<Vec<Bytes>> {
    let key = match key {
        Key::Rsa(key) => key,
        Key::Curve(key) => {
            let private = key.private.clone().filter(|_| with_private);
            return Ok([key.public.clone()].into_iter().chain(private).map(Bytes).collect());
        }
    };
    let mut numbers = vec![key.public.n().as_ref().clone(), key.public.e().clone()];
    if let Some(private) = key.private.as_ref().filter(|_| with_private) {
        numbers.push(private.d().clone());
        numbers.extend(private.primes().iter().map(|prime| prime.as_ref().clone()));
        numbers.extend([private.dp().cloned(), private.dq().cloned(), private.crt_coefficient()].into_iter().flatten());
    }
    Ok(numbers.iter().map(|number| Bytes(without_leading_zeros(&number.to_be_bytes()).to_vec())).collect())
}

/// Only RSA heeds `bits` and `exponent`.
pub fn generate<'s>(
    scope: &mut Scope<'s, '_>,
    mode: Mode,
    algorithm: String,
    bits: usize,
    exponent: u32,
) -> Result<Value<'s>> {
    let curve = (algorithm != "rsa").then(|| curve_named(&algorithm)).transpose()?;
    mode.run(scope, "KeyPairGenJob", move || curve.map_or_else(|| generate_rsa(bits, exponent), generate_on_curve))
}

fn generate_rsa(bits: usize, exponent: u32) -> Result<Key> {
    if bits < *RSA_BITS.start() {
        return Err(Failure::error(
            "ERR_OSSL_KEY_SIZE_TOO_SMALL",
            "error:1C8000AB:Provider routines::key size too small",
        ));
    }
    if bits > *RSA_BITS.end() {
        return Err(Failure::unsupported("RSA keys of more than 16384 bits"));
    }
    if exponent < 3 || exponent.is_multiple_of(2) {
        return Err(Failure::error(
            "ERR_OSSL_RSA_PUB_EXPONENT_OUT_OF_RANGE",
            "error:020000B2:rsa routines::pub exponent out of range",
        ));
    }
    let key = PrivateKey::new_with_exp_unchecked(&mut SysRng, bits, u64::from(exponent).into());
    key.map(Key::from).map_err(|_| operation_failed("Key generation failed"))
}

fn generate_on_curve(curve: &'static Curve) -> Result<Key> {
    let mut private = vec![0; curve.size];
    // A draw that is out of range is thrown away. For P-521 most are, but refusing one costs little.
    loop {
        fill_from_system(&mut private)?;
        if let Some(key) = Key::curve_private(curve, &private) {
            return Ok(key);
        }
    }
}

/// Diffie-Hellman.
pub fn agree<'s>(scope: &mut Scope<'s, '_>, mode: Mode, own: Key, peer: Key) -> Result<Value<'s>> {
    let shared = move || match (own, peer) {
        (Key::Curve(own), Key::Curve(peer)) if own.curve.name == peer.curve.name => {
            own.curve.agree?(own.private.as_ref()?, &peer.public)
        }
        _ => None,
    };
    let message = "error:1C8000A4:Provider routines::failed during derivation";
    mode.run(scope, "DHBitsJob", move || {
        shared().map(Bytes).ok_or_else(|| Failure::error("ERR_OSSL_FAILED_DURING_DERIVATION", message))
    })
}
