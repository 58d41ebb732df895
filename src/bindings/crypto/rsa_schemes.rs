//! RSA's paddings, for signatures and for encryption.

use getrandom::SysRng;
use rsa::traits::PublicKeyParts;
use rsa::{BoxedUint, Oaep, Pkcs1v15Encrypt, Pkcs1v15Sign, PrivateKey, Pss, PublicKey, hazmat};

use super::digest::Algorithm;
use super::keys::{Key, left_padded};
use super::{Copied, Mode};
use crate::engine::{Bytes, Failure, Result, Scope, Value};

/// Evaluates `$body` with `$Hash` as the algorithm's type. Each is a copy of the padding's code, so there are few.
macro_rules! with_hash {
    ($algorithm:expr, $Hash:ident => $body:expr) => {
        with_hash!($algorithm, $Hash => $body, sha1::Sha1, sha2::Sha224, sha2::Sha256, sha2::Sha384, sha2::Sha512)
    };
    ($algorithm:expr, $Hash:ident => $body:expr, $($candidate:ty),*) => {
        $(if $algorithm.is::<$candidate>() {
            type $Hash = $candidate;
            Ok($body)
        } else)* {
            Err(Failure::unsupported("RSA-PSS or RSA-OAEP with a hash other than SHA-1, SHA-224, SHA-256, SHA-384 or SHA-512"))
        }
    };
}

/// How a signature is padded. JavaScript gives no salt length for PKCS #1 v1.5, and a negative one for "any".
pub type SaltLength = Option<i32>;

pub fn sign(key: &PrivateKey, hash: &Algorithm, salt: SaltLength, digest: &[u8]) -> Result<Vec<u8>> {
    let Some(salt) = salt else {
        let signature = key.sign_with_rng(&mut SysRng, (hash.fixed()?.pkcs1v15)(), digest);
        return signature.map_err(|_| {
            Failure::error(
                "ERR_OSSL_RSA_DIGEST_TOO_BIG_FOR_RSA_KEY",
                "error:02000070:rsa routines::digest too big for rsa key",
            )
        });
    };
    let longest = (key.n().bit_width() as usize - 1).div_ceil(8).saturating_sub(digest.len() + 2);
    let salt = usize::try_from(salt).unwrap_or(longest);
    if salt > longest {
        return Err(data_too_large());
    }
    with_hash!(hash, Hash => key.sign_with_rng(&mut SysRng, Pss::<Hash>::new_with_salt(salt), digest))?
        .map_err(|_| data_too_large())
}

pub fn verify(key: &PublicKey, hash: &Algorithm, salt: SaltLength, digest: &[u8], signature: &[u8]) -> Result<bool> {
    let salt_len = salt.map(|salt| usize::try_from(salt).ok());
    if signature.len() != key.size() || salt_len.flatten() > Some(key.size()) {
        return Ok(false);
    }
    let Some(salt_len) = salt_len else { return Ok(key.verify((hash.fixed()?.pkcs1v15)(), digest, signature).is_ok()) };
    with_hash!(hash, Hash => {
        let mut scheme = Pss::<Hash>::new();
        scheme.salt_len = salt_len;
        key.verify(scheme, digest, signature).is_ok()
    })
}

/// `operation` is one of the names below. Only OAEP heeds `hash` and `label`.
pub fn transform<'s>(
    scope: &mut Scope<'s, '_>,
    mode: Mode,
    key: Key,
    operation: String,
    Copied(data): Copied,
    hash: &'static Algorithm,
    Copied(label): Copied,
) -> Result<Value<'s>> {
    let Key::Rsa(key) = key else { return Err(Failure::invalid_type("an RSA key")) };
    mode.run(scope, "RSACipherJob", move || {
        let too_large = |_| data_too_large();
        let output = match (operation.as_str(), &key.private) {
            ("encryptOaep", _) => {
                with_hash!(hash, Hash => key.public.encrypt(&mut SysRng, Oaep::<Hash>::new_with_label(label), &data))?.map_err(too_large)
            }
            ("decryptOaep", Some(private)) => {
                with_hash!(hash, Hash => private.decrypt_blinded(&mut SysRng, Oaep::<Hash>::new_with_label(label), &data))?
                    .map_err(|_| Failure::error("ERR_OSSL_RSA_OAEP_DECODING_ERROR", "error:02000079:rsa routines::oaep decoding error"))
            }
            ("encryptPkcs1", _) => key.public.encrypt(&mut SysRng, Pkcs1v15Encrypt, &data).map_err(too_large),
            ("signPkcs1", Some(private)) => private.sign_with_rng(&mut SysRng, Pkcs1v15Sign::new_unprefixed(), &data).map_err(too_large),
            ("rawPublic", _) => unpadded(&key.public, &data, |number| hazmat::rsa_encrypt(&key.public, number)),
            ("rawPrivate", Some(private)) => {
                unpadded(&key.public, &data, |number| hazmat::rsa_decrypt_and_check(private, Some(&mut SysRng), number))
            }
            _ => Err(Failure::invalid_type("an operation that this key allows")),
        };
        output.map(Bytes)
    })
}

fn unpadded(key: &PublicKey, data: &[u8], power: impl FnOnce(&BoxedUint) -> rsa::Result<BoxedUint>) -> Result<Vec<u8>> {
    let number = BoxedUint::from_be_slice(data, key.n_bits_precision()).ok().filter(|number| number < key.n().as_ref());
    let output = number.and_then(|number| left_padded(&power(&number).ok()?.to_be_bytes(), key.size()));
    output.ok_or_else(|| {
        Failure::error(
            "ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_MODULUS",
            "error:02000084:rsa routines::data too large for modulus",
        )
    })
}

fn data_too_large() -> Failure {
    Failure::error(
        "ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_KEY_SIZE",
        "error:0200006E:rsa routines::data too large for key size",
    )
}
