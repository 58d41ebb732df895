//! Elliptic curves. Each is a row of functions on encoded keys, so that the rest is compiled once.

use curve25519_dalek::MontgomeryPoint;
use ed25519_dalek::Signer;
use getrandom::SysRng;
use p256::ecdsa::signature::hazmat::{PrehashVerifier, RandomizedPrehashSigner};
use p256::elliptic_curve::sec1::ToSec1Point;
use pkcs8::ObjectIdentifier;

type Sign = fn(private: &[u8], message: &[u8], der: bool) -> Option<Vec<u8>>;
type Verify = fn(public: &[u8], message: &[u8], signature: &[u8], der: bool) -> Option<()>;
type Agree = fn(private: &[u8], public: &[u8]) -> Option<Vec<u8>>;

pub struct Curve {
    /// OpenSSL's name.
    pub name: &'static str,
    pub oid: ObjectIdentifier,
    /// The bytes in a private key.
    pub size: usize,
    /// Such a curve's keys are of type `ec`, and it signs a digest instead of the message.
    pub is_weierstrass: bool,
    /// Fails for a private key that is out of range.
    pub public_of: fn(private: &[u8]) -> Option<Vec<u8>>,
    /// Checks a public key, and gives its uncompressed form.
    pub expand: fn(public: &[u8]) -> Option<Vec<u8>>,
    pub signer: Option<(Sign, Verify)>,
    pub agree: Option<Agree>,
}

macro_rules! weierstrass {
    ($curve:ident, $name:literal, $oid:literal, $size:literal) => {{
        use $curve::ecdsa::{Signature, SigningKey, VerifyingKey};
        use $curve::{PublicKey, SecretKey};

        fn uncompressed(key: PublicKey) -> Vec<u8> {
            key.to_sec1_point(false).as_bytes().to_vec()
        }
        fn sign(private: &[u8], digest: &[u8], der: bool) -> Option<Vec<u8>> {
            let key = SigningKey::from_slice(private).ok()?;
            let signature: Signature = key.sign_prehash_with_rng(&mut SysRng, digest).ok()?;
            Some(if der { signature.to_der().as_bytes().to_vec() } else { signature.to_vec() })
        }
        fn verify(public: &[u8], digest: &[u8], bytes: &[u8], der: bool) -> Option<()> {
            let signature = if der { Signature::from_der(bytes) } else { Signature::from_slice(bytes) }.ok()?;
            // secp256k1's crate accepts only the lower of the two valid values of s, and OpenSSL makes both.
            VerifyingKey::from_sec1_bytes(public).ok()?.verify_prehash(digest, &signature.normalize_s()).ok()
        }
        fn agree(private: &[u8], public: &[u8]) -> Option<Vec<u8>> {
            let shared = SecretKey::from_slice(private).ok()?.diffie_hellman(&PublicKey::from_sec1_bytes(public).ok()?);
            Some(shared.raw_secret_bytes().to_vec())
        }
        Curve {
            name: $name,
            oid: ObjectIdentifier::new_unwrap($oid),
            size: $size,
            is_weierstrass: true,
            public_of: |private| Some(uncompressed(SecretKey::from_slice(private).ok()?.public_key())),
            expand: |public| PublicKey::from_sec1_bytes(public).ok().map(uncompressed),
            signer: Some((sign, verify)),
            agree: Some(agree),
        }
    }};
}

pub static CURVES: [Curve; 6] = [
    weierstrass!(p256, "prime256v1", "1.2.840.10045.3.1.7", 32),
    weierstrass!(p384, "secp384r1", "1.3.132.0.34", 48),
    weierstrass!(p521, "secp521r1", "1.3.132.0.35", 66),
    weierstrass!(k256, "secp256k1", "1.3.132.0.10", 32),
    Curve {
        name: "ed25519",
        oid: ObjectIdentifier::new_unwrap("1.3.101.112"),
        size: 32,
        is_weierstrass: false,
        public_of: |private| Some(ed25519_key(private)?.verifying_key().to_bytes().to_vec()),
        expand: |public| (public.len() == 32).then(|| public.to_vec()),
        signer: Some((
            |private, message, _| Some(ed25519_key(private)?.sign(message).to_bytes().to_vec()),
            ed25519_verify,
        )),
        agree: None,
    },
    Curve {
        name: "x25519",
        oid: ObjectIdentifier::new_unwrap("1.3.101.110"),
        size: 32,
        is_weierstrass: false,
        public_of: |private| Some(MontgomeryPoint::mul_base_clamped(private.try_into().ok()?).0.to_vec()),
        expand: |public| (public.len() == 32).then(|| public.to_vec()),
        signer: None,
        agree: Some(x25519_agree),
    },
];

fn ed25519_key(private: &[u8]) -> Option<ed25519_dalek::SigningKey> {
    private.try_into().ok().map(ed25519_dalek::SigningKey::from_bytes)
}

fn ed25519_verify(public: &[u8], message: &[u8], signature: &[u8], _: bool) -> Option<()> {
    let key = ed25519_dalek::VerifyingKey::try_from(public).ok()?;
    key.verify_strict(message, &ed25519_dalek::Signature::from_slice(signature).ok()?).ok()
}

fn x25519_agree(private: &[u8], public: &[u8]) -> Option<Vec<u8>> {
    let shared = MontgomeryPoint(public.try_into().ok()?).mul_clamped(private.try_into().ok()?);
    // A peer's point of small order gives zero, whatever the private key.
    (shared != MontgomeryPoint([0; 32])).then(|| shared.0.to_vec())
}
