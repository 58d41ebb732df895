//! A script's options as rustls configurations.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{ResolvesClientCert, Resumption};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::server::{ClientHello, NoServerSessionStorage, ResolvesServerCert};
use rustls::sign::{CertifiedKey, Signer, SigningKey};
use rustls::{
    ALL_VERSIONS, CertificateError, ClientConfig, ConfigBuilder, ConfigSide, DigitallySignedStruct, DistinguishedName,
    Error, ServerConfig, SignatureAlgorithm, SignatureScheme, WantsVerifier, WantsVersions,
};

use super::certificate::{Certificate, PROVIDER};
use super::credentials::Identities;
use crate::engine::{FromJs, Result, Scope, Value, View, Wrapped};

pub struct Settings {
    provider: Arc<CryptoProvider>,
    identities: Arc<FirstThatFits>,
    protocols: Vec<Vec<u8>>,
}

impl<'s> FromJs<'s> for Settings {
    fn from_js(scope: &mut Scope<'s, '_>, value: Value<'s>) -> Result<Self> {
        let (identities, suites, groups, protocols): (Wrapped<Identities>, Vec<u16>, Vec<u16>, Vec<View>) =
            FromJs::from_js(scope, value)?;
        let provider = CryptoProvider {
            cipher_suites: pick(&suites, &PROVIDER.cipher_suites, |suite| suite.suite().into()),
            kx_groups: pick(&groups, &PROVIDER.kx_groups, |group| group.name().into()),
            ..PROVIDER.clone()
        };
        Ok(Self {
            provider: Arc::new(provider),
            identities: Arc::new(FirstThatFits(identities.to_vec())),
            protocols: protocols
                .iter()
                .filter(|name| matches!(name.len(), 1..=255))
                .map(|name| name.to_vec())
                .collect(),
        })
    }
}

fn pick<T: Copy>(ids: &[u16], available: &[T], id_of: impl Fn(&T) -> u16) -> Vec<T> {
    ids.iter().filter_map(|&id| available.iter().find(|one| id_of(one) == id).copied()).collect()
}

impl Settings {
    /// A version is on offer if one of its cipher suites is.
    fn begin<Side: ConfigSide>(
        &self,
        builder: fn(Arc<CryptoProvider>) -> ConfigBuilder<Side, WantsVersions>,
    ) -> Result<ConfigBuilder<Side, WantsVerifier>, Error> {
        let mut versions = ALL_VERSIONS.to_vec();
        versions.retain(|&version| self.provider.cipher_suites.iter().any(|suite| suite.version() == version));
        builder(self.provider.clone()).with_protocol_versions(&versions)
    }

    pub fn for_client(self) -> Result<ClientConfig, Error> {
        let mut config = self
            .begin(ClientConfig::builder_with_provider)?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(ProofOfKey { is_asked: true, is_required: true }))
            .with_client_cert_resolver(self.identities);
        config.alpn_protocols = self.protocols;
        config.resumption = Resumption::disabled();
        Ok(config)
    }

    pub fn for_server(self, client_proof: ProofOfKey, own_order: bool) -> Result<ServerConfig, Error> {
        let mut config = self
            .begin(ServerConfig::builder_with_provider)?
            .with_client_cert_verifier(Arc::new(client_proof))
            .with_cert_resolver(self.identities);
        config.alpn_protocols = self.protocols;
        config.ignore_client_order = own_order;
        config.session_storage = Arc::new(NoServerSessionStorage {});
        config.send_tls13_tickets = 0;
        Ok(config)
    }
}

#[derive(Debug)]
struct FirstThatFits(Identities);

impl FirstThatFits {
    fn choose(&self, schemes: &[SignatureScheme]) -> Option<Arc<CertifiedKey>> {
        self.0.iter().find(|identity| identity.key.choose_scheme(schemes).is_some()).cloned()
    }
}

impl ResolvesServerCert for FirstThatFits {
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        self.choose(hello.signature_schemes())
            .or_else(|| Some(Arc::new(CertifiedKey::new(Vec::new(), Arc::new(NoKey)))))
    }
}

/// Without an identity rustls answers "access denied". With this one it goes on to find what the
/// two sides do not share, a cipher or a signature scheme, and answers "handshake failure".
#[derive(Debug)]
struct NoKey;

impl SigningKey for NoKey {
    fn choose_scheme(&self, _: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        None
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::Anonymous
    }
}

impl ResolvesClientCert for FirstThatFits {
    fn resolve(&self, _: &[&[u8]], schemes: &[SignatureScheme]) -> Option<Arc<CertifiedKey>> {
        self.choose(schemes)
    }

    fn has_certs(&self) -> bool {
        !self.0.is_empty()
    }
}

/// The handshake proves only that the peer holds the key of the certificate it shows. A script
/// may accept an untrusted peer, so `trust.rs` judges the certificate afterwards, and the socket
/// passes no data either way until then.
#[derive(Debug)]
pub struct ProofOfKey {
    pub is_asked: bool,
    pub is_required: bool,
}

type Verdict = Result<HandshakeSignatureValid, Error>;

/// rustls has functions for this, but they refuse version 1 certificates.
fn check_proof(message: &[u8], der: &[u8], proof: &DigitallySignedStruct, is_tls13: bool) -> Verdict {
    use SignatureScheme::{RSA_PKCS1_SHA256, RSA_PKCS1_SHA384, RSA_PKCS1_SHA512};
    let certificate = Certificate::parse(der).ok_or(CertificateError::BadEncoding)?;
    let mapping = PROVIDER.signature_verification_algorithms.mapping;
    let algorithms = mapping.iter().filter(|(scheme, _)| *scheme == proof.scheme).flat_map(|(_, all)| all.iter());
    // TLS 1.3 drops PKCS#1 padding, and ties each scheme to one curve, which comes first.
    let allowed = match proof.scheme {
        RSA_PKCS1_SHA256 | RSA_PKCS1_SHA384 | RSA_PKCS1_SHA512 if is_tls13 => 0,
        _ if is_tls13 => 1,
        _ => usize::MAX,
    };
    let holds = algorithms.take(allowed).any(|&one| certificate.has_signed(one, message, proof.signature()));
    holds.then(HandshakeSignatureValid::assertion).ok_or(CertificateError::BadSignature.into())
}

/// rustls asks the same of both sides, through two traits.
macro_rules! checks_of_proof {
    () => {
        fn verify_tls12_signature(
            &self,
            message: &[u8],
            der: &CertificateDer,
            proof: &DigitallySignedStruct,
        ) -> Verdict {
            check_proof(message, der, proof, false)
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            der: &CertificateDer,
            proof: &DigitallySignedStruct,
        ) -> Verdict {
            check_proof(message, der, proof, true)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            PROVIDER.signature_verification_algorithms.supported_schemes()
        }
    };
}

impl ServerCertVerifier for ProofOfKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    checks_of_proof!();
}

impl ClientCertVerifier for ProofOfKey {
    fn offer_client_auth(&self) -> bool {
        self.is_asked
    }

    fn client_auth_mandatory(&self) -> bool {
        self.is_asked && self.is_required
    }

    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        Ok(ClientCertVerified::assertion())
    }

    checks_of_proof!();
}
