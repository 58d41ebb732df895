//! Whether a peer's certificate leads to a trusted one. The verdicts are OpenSSL's, because rustls's
//! own verifier refuses what developers make every day: a self-signed authority that is also
//! the server, or a version 1 certificate.

use std::cell::RefCell;
use std::time::SystemTime;

use rustls::Connection;
use x509_cert::Version;
use x509_cert::der::oid::db::rfc5280::{ID_CE_CRL_DISTRIBUTION_POINTS, ID_KP_CLIENT_AUTH, ID_KP_SERVER_AUTH};
use x509_cert::der::oid::{AssociatedOid, ObjectIdentifier};
use x509_cert::ext::Extension;
use x509_cert::ext::pkix::{
    BasicConstraints, CertificatePolicies, ExtendedKeyUsage, InhibitAnyPolicy, KeyUsage, NameConstraints,
    PolicyConstraints, PolicyMappings, SubjectAltName,
};

use super::certificate::Certificate;
use super::credentials::read_certificates;
use super::name_constraints;
use super::session::Stage;
use crate::engine::{Bytes, Result, Scope, View, Wrapped};

/// Bounds the signatures that a peer can make us check. Real chains have three or four.
const LONGEST_CHAIN: usize = 12;

type Chain<'a> = [&'a Certificate];
/// Node's code for what is wrong.
pub type Check = Result<(), &'static str>;

pub fn trust_store(_: &mut Scope, pems: Vec<View>) -> Result<Wrapped<Vec<Certificate>>> {
    let certificates = pems.iter().flat_map(|pem| read_certificates(pem)).filter_map(|der| Certificate::parse(&der));
    Ok(Wrapped::new(certificates.collect()))
}

/// The peer's chain as far as it can be followed, and its fault.
pub fn verify(
    _: &mut Scope,
    session: Wrapped<RefCell<Stage>>,
    trusted: Wrapped<Vec<Certificate>>,
    allows_partial: bool,
) -> Result<(Vec<Bytes>, Option<&'static str>)> {
    let mut stage = session.borrow_mut();
    let connection = stage.connection()?;
    let purpose = if matches!(connection, Connection::Client(_)) { ID_KP_SERVER_AUTH } else { ID_KP_CLIENT_AUTH };
    let sent = connection.peer_certificates().unwrap_or_default().iter().take(LONGEST_CHAIN);
    let sent: Vec<_> = sent.map_while(|der| Certificate::parse(der)).collect();
    let Some(leaf) = sent.first() else { return Ok((Vec::new(), Some("UNABLE_TO_GET_ISSUER_CERT"))) };

    let chain = follow_issuers(leaf, &sent, &trusted);
    let is_trusted = |certificate: &&Certificate| trusted.iter().any(|one| one.der == certificate.der);
    // What lies above the anchor of a partial chain does not count.
    let anchor = chain.iter().position(|certificate| allows_partial && is_trusted(certificate));
    let judged = anchor.map_or(&chain[..], |depth| &chain[..=depth]);
    // Of several faults, Node reports the one that OpenSSL finds last.
    let verdict = (judged.iter().try_for_each(|certificate| check_dates(certificate)))
        .and_then(|()| check_signatures(judged))
        .and_then(|()| name_constraints::check(judged))
        .and_then(|()| (0..judged.len()).rev().try_for_each(|depth| check_role(judged, depth, purpose)))
        .and_then(|()| if anchor.is_some() { Ok(()) } else { check_root(judged, is_trusted) });
    Ok((chain.iter().map(|certificate| Bytes(certificate.der.clone())).collect(), verdict.err()))
}

/// A trusted issuer goes before one that the peer sent, and a current one before a lapsed one.
fn follow_issuers<'a>(
    leaf: &'a Certificate,
    sent: &'a [Certificate],
    trusted: &'a [Certificate],
) -> Vec<&'a Certificate> {
    let (mut chain, mut last) = (vec![leaf], leaf);
    while chain.len() < LONGEST_CHAIN && !last.is_self_issued() {
        let is_candidate = |one: &&Certificate| last.names_issuer(one) && chain.iter().all(|used| used.der != one.der);
        let mut candidates: Vec<_> = trusted.iter().chain(sent).filter(is_candidate).collect();
        candidates.sort_by_cached_key(|one| (!last.is_signed_by(one), check_dates(one).is_err()));
        let Some(&issuer) = candidates.first() else { break };
        chain.push(issuer);
        last = issuer;
    }
    chain
}

pub fn require(holds: bool, code: &'static str) -> Check {
    holds.then_some(()).ok_or(code)
}

fn check_dates(certificate: &Certificate) -> Check {
    let (validity, now) = (certificate.fields().validity(), SystemTime::now());
    require(now >= validity.not_before.to_system_time(), "CERT_NOT_YET_VALID")?;
    require(now <= validity.not_after.to_system_time(), "CERT_HAS_EXPIRED")
}

fn check_signatures(chain: &Chain) -> Check {
    require(chain.windows(2).all(|pair| pair[0].is_signed_by(pair[1])), "CERT_SIGNATURE_FAILURE")
}

fn check_root(chain: &Chain, is_trusted: impl Fn(&&Certificate) -> bool) -> Check {
    let top = chain[chain.len() - 1];
    match (top.is_self_issued(), is_trusted(&top), chain.len()) {
        (true, true, _) => Ok(()),
        (true, false, 1) => Err("DEPTH_ZERO_SELF_SIGNED_CERT"),
        (true, false, _) => Err("SELF_SIGNED_CERT_IN_CHAIN"),
        (false, _, 1) => Err("UNABLE_TO_VERIFY_LEAF_SIGNATURE"),
        (false, true, _) => Err("UNABLE_TO_GET_ISSUER_CERT"),
        (false, false, _) => Err("UNABLE_TO_GET_ISSUER_CERT_LOCALLY"),
    }
}

/// Whether the certificate at `depth` may do what its place in the chain asks of it.
fn check_role(chain: &Chain, depth: usize, purpose: ObjectIdentifier) -> Check {
    let certificate = chain[depth];
    let mut extensions = certificate.fields().extensions().into_iter().flatten();
    require(extensions.all(|extension| is_understood(certificate, extension)), "UNSPECIFIED")?;
    let serves_purpose = certificate.extension::<ExtendedKeyUsage>().is_none_or(|usages| usages.0.contains(&purpose));
    require(serves_purpose, "INVALID_PURPOSE")?;

    let usage = certificate.extension::<KeyUsage>();
    if depth == 0 {
        let suits_tls =
            |usage: KeyUsage| usage.digital_signature() || usage.key_encipherment() || usage.key_agreement();
        return require(usage.is_none_or(suits_tls), "INVALID_PURPOSE");
    }
    let constraints = certificate.extension::<BasicConstraints>();
    let is_old_root =
        certificate.is_self_issued() && (certificate.fields().version() == Version::V1 || usage.is_some());
    let is_authority = constraints.as_ref().map_or(is_old_root, |constraints| constraints.ca);
    require(is_authority && usage.is_none_or(|usage| usage.key_cert_sign()), "INVALID_PURPOSE")?;
    let authorities_below = chain[1..depth].iter().filter(|one| !one.has_issuers_name()).count();
    let limit = constraints.and_then(|constraints| constraints.path_len_constraint);
    require(limit.is_none_or(|limit| authorities_below <= limit.into()), "PATH_LENGTH_EXCEEDED")
}

/// A restriction that cannot be read must not pass for an absent one.
fn is_understood(certificate: &Certificate, extension: &Extension) -> bool {
    match extension.extn_id {
        BasicConstraints::OID => certificate.extension::<BasicConstraints>().is_some(),
        KeyUsage::OID => certificate.extension::<KeyUsage>().is_some(),
        ExtendedKeyUsage::OID => certificate.extension::<ExtendedKeyUsage>().is_some(),
        NameConstraints::OID => certificate.extension::<NameConstraints>().is_some(),
        SubjectAltName::OID => certificate.extension::<SubjectAltName>().is_some(),
        // Node asks for no policy, so these rule nothing out.
        CertificatePolicies::OID | PolicyConstraints::OID | PolicyMappings::OID | InhibitAnyPolicy::OID => true,
        // Revocation lists are not consulted.
        ID_CE_CRL_DISTRIBUTION_POINTS => true,
        _ => !extension.critical,
    }
}
