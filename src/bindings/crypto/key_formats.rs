//! The DER containers that keys are kept in. What does not parse gives `undefined`.

use pkcs8::der::asn1::{AnyRef, BitStringRef, OctetStringRef};
use pkcs8::der::{Decode, Encode};
use pkcs8::pkcs5::pbes2::Parameters;
use pkcs8::spki::{AlgorithmIdentifierRef, SubjectPublicKeyInfoRef};
use pkcs8::{EncryptedPrivateKeyInfoRef, ObjectIdentifier, PrivateKeyInfoRef};
use rsa::pkcs1::{self, EncodeRsaPrivateKey, EncodeRsaPublicKey};
use sec1::{EcParameters, EcPrivateKey};

use super::curves::{CURVES, Curve};
use super::keys::Key;
use super::{fill_from_system, operation_failed};
use crate::engine::{Bytes, Failure, Result, Scope, View};

const RSA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1");
const EC: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.2.1");
/// What OpenSSL uses to encrypt a key.
const PBKDF2_ROUNDS: u32 = 2048;
/// OpenSSL's limit.
const MAX_SCRYPT_MEMORY: u128 = 32 << 20;

/// `container` is the label that the DER has in PEM.
pub fn decode(_: &mut Scope, container: String, der: View) -> Result<Option<Key>> {
    match container.as_str() {
        "PUBLIC KEY" => decode_spki(&der),
        "PRIVATE KEY" => decode_pkcs8(&der),
        "RSA PUBLIC KEY" => Ok(decode_pkcs1_public(&der)),
        "RSA PRIVATE KEY" => Ok(decode_pkcs1_private(&der)),
        "EC PRIVATE KEY" => decode_sec1(&der),
        _ => Ok(None),
    }
}

fn curve_with(oid: ObjectIdentifier) -> Result<&'static Curve> {
    let found = CURVES.iter().find(|curve| curve.oid == oid);
    found.ok_or_else(|| Failure::unsupported(&format!("keys of the algorithm or curve with OID {oid}")))
}

/// RSA has none.
fn curve_of(algorithm: &AlgorithmIdentifierRef) -> Result<Option<&'static Curve>> {
    match algorithm.oid {
        RSA => Ok(None),
        EC => {
            curve_with(algorithm.parameters_oid().map_err(|_| Failure::unsupported("curves without a name"))?).map(Some)
        }
        oid => curve_with(oid).map(Some),
    }
}

pub fn decode_spki(der: &[u8]) -> Result<Option<Key>> {
    let Ok(info) = SubjectPublicKeyInfoRef::from_der(der) else { return Ok(None) };
    let bytes = info.subject_public_key.raw_bytes();
    Ok(curve_of(&info.algorithm)?.map_or_else(|| decode_pkcs1_public(bytes), |curve| Key::curve_public(curve, bytes)))
}

fn decode_pkcs8(der: &[u8]) -> Result<Option<Key>> {
    let Ok(info) = PrivateKeyInfoRef::from_der(der) else { return Ok(None) };
    let inner = info.private_key.as_bytes();
    let Some(curve) = curve_of(&info.algorithm)? else { return Ok(decode_pkcs1_private(inner)) };
    let private = if curve.is_weierstrass {
        EcPrivateKey::from_der(inner).ok().map(|key| key.private_key)
    } else {
        <&OctetStringRef>::from_der(inner).ok().map(OctetStringRef::as_bytes)
    };
    Ok(private.and_then(|private| Key::curve_private(curve, private)))
}

fn decode_sec1(der: &[u8]) -> Result<Option<Key>> {
    let Ok(key) = EcPrivateKey::from_der(der) else { return Ok(None) };
    let Some(oid) = key.parameters.and_then(EcParameters::named_curve) else { return Ok(None) };
    Ok(Key::curve_private(curve_with(oid)?, key.private_key))
}

fn decode_pkcs1_public(der: &[u8]) -> Option<Key> {
    let key = pkcs1::RsaPublicKeyRef::from_der(der).ok()?;
    Key::rsa_public(key.modulus.as_bytes(), key.public_exponent.as_bytes())
}

fn decode_pkcs1_private(der: &[u8]) -> Option<Key> {
    let key = pkcs1::RsaPrivateKeyRef::from_der(der).ok()?;
    let numbers = [&key.modulus, &key.public_exponent, &key.private_exponent, &key.prime1, &key.prime2];
    Key::rsa_private(numbers.map(|number| number.as_bytes()))
}

pub fn encode(_: &mut Scope, container: String, key: Key) -> Result<Bytes> {
    let der = match container.as_str() {
        "PUBLIC KEY" => encode_spki(&key),
        "PRIVATE KEY" => encode_pkcs8(&key),
        "RSA PUBLIC KEY" => bare_public(&key),
        _ => bare_private(&key, true),
    };
    der.map(Bytes).ok_or_else(|| operation_failed("Failed to encode key"))
}

fn identifier(key: &Key) -> AlgorithmIdentifierRef<'static> {
    let (oid, parameters) = match key {
        Key::Rsa(_) => (RSA, Some(AnyRef::NULL)),
        Key::Curve(key) if key.curve.is_weierstrass => (EC, Some(AnyRef::from(&key.curve.oid))),
        Key::Curve(key) => (key.curve.oid, None),
    };
    AlgorithmIdentifierRef { oid, parameters }
}

fn encode_spki(key: &Key) -> Option<Vec<u8>> {
    let inner = bare_public(key)?;
    let subject_public_key = BitStringRef::from_bytes(&inner).ok()?;
    SubjectPublicKeyInfoRef { algorithm: identifier(key), subject_public_key }.to_der().ok()
}

fn encode_pkcs8(key: &Key) -> Option<Vec<u8>> {
    PrivateKeyInfoRef::new(identifier(key), OctetStringRef::new(&bare_private(key, false)?).ok()?).to_der().ok()
}

/// The key in its own algorithm's format.
fn bare_public(key: &Key) -> Option<Vec<u8>> {
    match key {
        Key::Rsa(key) => Some(key.public.to_pkcs1_der().ok()?.into_vec()),
        Key::Curve(key) => Some(key.public.clone()),
    }
}

fn bare_private(key: &Key, name_curve: bool) -> Option<Vec<u8>> {
    match key {
        Key::Rsa(key) => Some(key.private.as_ref()?.to_pkcs1_der().ok()?.as_bytes().to_vec()),
        Key::Curve(key) if key.curve.is_weierstrass => {
            let parameters = name_curve.then_some(EcParameters::NamedCurve(key.curve.oid));
            EcPrivateKey { private_key: key.private.as_ref()?, parameters, public_key: Some(&key.public) }.to_der().ok()
        }
        Key::Curve(key) => OctetStringRef::new(key.private.as_ref()?).ok()?.to_der().ok(),
    }
}

pub fn is_encrypted(_: &mut Scope, der: View) -> Result<bool> {
    Ok(EncryptedPrivateKeyInfoRef::from_der(&der).is_ok())
}

/// A key file names its own scrypt costs, and the crate aborts if it cannot have that much memory.
fn fits_in_memory(info: &EncryptedPrivateKeyInfoRef) -> bool {
    info.encryption_algorithm.pbes2().and_then(|parameters| parameters.kdf.scrypt()).is_none_or(|costs| {
        let blocks = u128::from(costs.cost_parameter) + u128::from(costs.parallelization);
        costs.cost_parameter > 1 && blocks * 128 * u128::from(costs.block_size) <= MAX_SCRYPT_MEMORY
    })
}

/// Gives plain PKCS #8.
pub fn decrypt(_: &mut Scope, der: View, passphrase: View) -> Result<Option<Bytes>> {
    let info = EncryptedPrivateKeyInfoRef::from_der(&der).ok().filter(fits_in_memory);
    let plain = info.and_then(|info| info.decrypt(&*passphrase).ok());
    Ok(plain.map(|document| Bytes(document.as_bytes().to_vec())))
}

/// Encrypts PKCS #8 with AES-CBC, whose key has 16 or else 32 bytes.
pub fn encrypt(_: &mut Scope, der: View, passphrase: View, key_size: usize) -> Result<Bytes> {
    let (mut salt, mut iv) = ([0; 16], [0; 16]);
    fill_from_system(&mut salt)?;
    fill_from_system(&mut iv)?;
    let parameters = match key_size {
        16 => Parameters::generate_pbkdf2_sha256_aes128cbc(PBKDF2_ROUNDS, &salt, iv),
        _ => Parameters::generate_pbkdf2_sha256_aes256cbc(PBKDF2_ROUNDS, &salt, iv),
    };
    let info = PrivateKeyInfoRef::from_der(&der).ok().zip(parameters.ok());
    let sealed = info.and_then(|(info, parameters)| info.encrypt_with_params(parameters, &*passphrase).ok());
    sealed.map(|document| Bytes(document.as_bytes().to_vec())).ok_or_else(|| operation_failed("Failed to encode key"))
}
