//! Reading certificates and private keys from PEM.

use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SigningKey};
use x509_cert::der::Encode;

use super::certificate::{Certificate, PROVIDER};
use crate::engine::{Bytes, Failure, Result, Scope, View, Wrapped};

/// Chains with their keys. A server may have one for RSA and another for ECDSA.
pub type Identities = Vec<Arc<CertifiedKey>>;

pub fn read_certificates(pem: &[u8]) -> impl Iterator<Item = CertificateDer<'static>> {
    CertificateDer::pem_slice_iter(pem).map_while(Result::ok)
}

pub fn certificates_in(_: &mut Scope, pem: View) -> Result<Vec<Bytes>> {
    Ok(read_certificates(&pem).map(|der| Bytes(der.to_vec())).collect())
}

pub fn system_roots(_: &mut Scope) -> Result<Vec<Bytes>> {
    Ok(rustls_native_certs::load_native_certs().certs.iter().map(|der| Bytes(der.to_vec())).collect())
}

pub fn load_identities(_: &mut Scope, chains: Vec<View>, keys: Vec<View>) -> Result<Wrapped<Identities>> {
    let chains = chains.iter().map(|pem| read_chain(pem)).collect::<Result<Vec<_>>>()?;
    let mut identities = Vec::new();
    for pem in keys {
        let key = read_key(&pem)?;
        match chains.iter().find(|(public, _)| key.public_key().is_some_and(|own| *own == **public)) {
            Some((_, chain)) => identities.push(Arc::new(CertifiedKey::new(chain.clone(), key))),
            None if chains.is_empty() => {}
            None => return Err(Failure::error("ERR_OSSL_X509_KEY_VALUES_MISMATCH", "key values mismatch")),
        }
    }
    Ok(Wrapped::new(identities))
}

/// The public key of a chain's first certificate, and the chain.
fn read_chain(pem: &[u8]) -> Result<(Vec<u8>, Vec<CertificateDer<'static>>)> {
    let chain: Vec<_> = read_certificates(pem).collect();
    let first = chain.first().ok_or_else(|| Failure::error("ERR_OSSL_PEM_NO_START_LINE", "no start line"))?;
    let public = Certificate::parse(first).and_then(|leaf| leaf.fields().subject_public_key_info().to_der().ok());
    Ok((public.ok_or_else(|| Failure::error("ERR_OSSL_PEM_ASN1_LIB", "malformed certificate"))?, chain))
}

fn read_key(pem: &[u8]) -> Result<Arc<dyn SigningKey>> {
    let der = PrivateKeyDer::from_pem_slice(pem)
        .map_err(|_| Failure::error("ERR_OSSL_UNSUPPORTED", "unsupported: found no private key"))?;
    let key = PROVIDER.key_provider.load_private_key(der);
    key.map_err(|_| Failure::unsupported("TLS keys other than RSA of 2048 to 4096 bits, P-256, P-384 and Ed25519"))
}
