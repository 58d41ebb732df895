//! One X.509 certificate, and what the handshake and the trust check ask about it.

use std::sync::LazyLock;

use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::SignatureVerificationAlgorithm;
use x509_cert::certificate::{CertificateInner, Raw, TbsCertificateInner};
use x509_cert::der::oid::AssociatedOid;
use x509_cert::der::{AnyRef, Decode, Encode, Reader, SliceReader};
use x509_cert::ext::pkix::{AuthorityKeyIdentifier, SubjectKeyIdentifier};

use super::distinguished_name::{Folded, fold};
use crate::bindings::crypto::verify_certificate_signature;

#[allow(deprecated, reason = "ring has no post-quantum key exchange, but is far smaller than aws-lc")]
pub static PROVIDER: LazyLock<CryptoProvider> = LazyLock::new(ring::default_provider);

pub struct Certificate {
    pub der: Vec<u8>,
    /// `Raw`, because serial numbers longer than the standard allows are in use.
    parsed: CertificateInner<Raw>,
    subject: Folded,
    issuer: Folded,
}

impl Certificate {
    pub fn parse(der: &[u8]) -> Option<Self> {
        let parsed = CertificateInner::<Raw>::from_der(der).ok()?;
        let fields = parsed.tbs_certificate();
        Some(Self { subject: fold(fields.subject()), issuer: fold(fields.issuer()), parsed, der: der.to_vec() })
    }

    pub fn fields(&self) -> &TbsCertificateInner<Raw> {
        self.parsed.tbs_certificate()
    }

    /// `None` for one that is absent, malformed or repeated.
    pub fn extension<'a, T: Decode<'a> + AssociatedOid>(&'a self) -> Option<T> {
        Some(self.fields().get_extension().ok()??.1)
    }

    /// Whether it names `issuer` as its issuer. That proves nothing without `is_signed_by`.
    pub fn names_issuer(&self, issuer: &Self) -> bool {
        let same_key = || {
            let wanted = self.extension::<AuthorityKeyIdentifier>()?.key_identifier?;
            Some(wanted == issuer.extension::<SubjectKeyIdentifier>()?.0)
        };
        self.issuer == issuer.subject && same_key().unwrap_or(true)
    }

    /// A root has, and so has the certificate with which an authority moves to a new key.
    pub fn has_issuers_name(&self) -> bool {
        self.issuer == self.subject
    }

    pub fn is_self_issued(&self) -> bool {
        self.names_issuer(self)
    }

    pub fn is_signed_by(&self, issuer: &Self) -> bool {
        let check = || {
            // The bytes as they came: encoding the parsed fields again could change them.
            let signed = SliceReader::new(AnyRef::from_der(&self.der).ok()?.value()).ok()?.tlv_bytes().ok()?;
            let (id, signature) = (contents(self.parsed.signature_algorithm())?, self.parsed.signature().as_bytes()?);
            let mut algorithms = PROVIDER.signature_verification_algorithms.all.iter();
            if algorithms.any(|&one| *one.signature_alg_id() == *id && issuer.has_signed(one, signed, signature)) {
                return Some(());
            }
            let key = issuer.fields().subject_public_key_info().to_der().ok()?;
            verify_certificate_signature(&key, self.parsed.signature_algorithm(), signed, signature)
        };
        check().is_some()
    }

    pub fn has_signed(&self, algorithm: &dyn SignatureVerificationAlgorithm, message: &[u8], signature: &[u8]) -> bool {
        let key = self.fields().subject_public_key_info();
        contents(&key.algorithm).is_some_and(|id| *algorithm.public_key_alg_id() == *id)
            && algorithm.verify_signature(key.subject_public_key.raw_bytes(), message, signature).is_ok()
    }
}

/// A value's DER without its tag and length, which is how rustls names an algorithm.
fn contents(value: &impl Encode) -> Option<Vec<u8>> {
    Some(AnyRef::from_der(&value.to_der().ok()?).ok()?.value().to_vec())
}
