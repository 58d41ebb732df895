//! The signatures on certificates, for the algorithms that TLS's own provider lacks.

use rsa::traits::PublicKeyParts;
use sha2::{Sha224, Sha256, Sha384, Sha512};
use x509_cert::der::asn1::AnyRef;
use x509_cert::der::oid::db::rfc5912 as oid;
use x509_cert::der::{Decode, SliceReader};
use x509_cert::spki::{AlgorithmIdentifierOwned, AlgorithmIdentifierRef};

use super::digest::{ALGORITHMS, Algorithm};
use super::key_formats::decode_spki;
use super::keys::Key;
use super::rsa_schemes;

/// The least that Node's default security level accepts. It refuses SHA-1 too.
const LEAST_RSA_BYTES: usize = 2048 / 8;
const ANY_SALT: i32 = -1;

enum Scheme {
    Ecdsa,
    Pkcs1,
    Pss,
}

/// `Some` if `signature` is that of `signed` by the key whose SubjectPublicKeyInfo is given.
pub fn verify(key_info: &[u8], algorithm: &AlgorithmIdentifierOwned, signed: &[u8], signature: &[u8]) -> Option<()> {
    let (scheme, hash) = match algorithm.oid {
        oid::ECDSA_WITH_SHA_224 => (Scheme::Ecdsa, find::<Sha224>()?),
        oid::ECDSA_WITH_SHA_256 => (Scheme::Ecdsa, find::<Sha256>()?),
        oid::ECDSA_WITH_SHA_384 => (Scheme::Ecdsa, find::<Sha384>()?),
        oid::ECDSA_WITH_SHA_512 => (Scheme::Ecdsa, find::<Sha512>()?),
        oid::SHA_224_WITH_RSA_ENCRYPTION => (Scheme::Pkcs1, find::<Sha224>()?),
        oid::ID_RSASSA_PSS => (Scheme::Pss, hash_of_pss(algorithm.parameters.as_ref()?.value())?),
        _ => return None,
    };
    let digest = hash.digest(signed).ok()?;
    match (decode_spki(key_info).ok()??, scheme) {
        (Key::Curve(key), Scheme::Ecdsa) if key.curve.is_weierstrass => {
            (key.curve.signer?.1)(&key.public, &digest, signature, true)
        }
        (Key::Rsa(key), scheme @ (Scheme::Pkcs1 | Scheme::Pss)) if key.public.size() >= LEAST_RSA_BYTES => {
            let salt = matches!(scheme, Scheme::Pss).then_some(ANY_SALT);
            rsa_schemes::verify(&key.public, hash, salt, &digest, signature).ok()?.then_some(())
        }
        _ => None,
    }
}

fn find<Hash: 'static>() -> Option<&'static Algorithm> {
    ALGORITHMS.iter().find(|algorithm| algorithm.is::<Hash>())
}

/// It is the first of the parameters, unless it is SHA-1.
fn hash_of_pss(parameters: &[u8]) -> Option<&'static Algorithm> {
    let first = AnyRef::decode(&mut SliceReader::new(parameters).ok()?).ok()?;
    match AlgorithmIdentifierRef::from_der(first.value()).ok()?.oid {
        oid::ID_SHA_224 => find::<Sha224>(),
        oid::ID_SHA_256 => find::<Sha256>(),
        oid::ID_SHA_384 => find::<Sha384>(),
        oid::ID_SHA_512 => find::<Sha512>(),
        _ => None,
    }
}
