//! An authority may be limited to certain names (RFC 5280, section 4.2.1.10).

use std::mem::discriminant;

use x509_cert::der::asn1::Ia5String;
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::ext::pkix::name::GeneralName::{self, DirectoryName, DnsName, IpAddress, Rfc822Name};
use x509_cert::ext::pkix::{NameConstraints, SubjectAltName};

use super::certificate::Certificate;
use super::trust::{Check, require};

/// Bounds the work for one authority and one certificate below it.
const MOST_COMPARISONS: usize = 1 << 20;

pub fn check(chain: &[&Certificate]) -> Check {
    for (depth, authority) in chain.iter().enumerate().skip(1) {
        let Some(constraints) = authority.extension::<NameConstraints>() else { continue };
        let [permitted, excluded] = [constraints.permitted_subtrees, constraints.excluded_subtrees]
            .map(|subtrees| subtrees.into_iter().flatten().map(|subtree| subtree.base).collect::<Vec<_>>());
        for (below, certificate) in chain[..depth].iter().enumerate() {
            let names = names_of(certificate, below == 0).ok_or("UNSPECIFIED")?;
            let is_small = names.len() * (permitted.len() + excluded.len()) <= MOST_COMPARISONS;
            require(is_small && names.iter().all(|name| is_allowed(name, &permitted, &excluded)), "UNSPECIFIED")?;
        }
    }
    Ok(())
}

fn names_of(certificate: &Certificate, is_leaf: bool) -> Option<Vec<GeneralName>> {
    let subject = certificate.fields().subject();
    let mut names = certificate.extension::<SubjectAltName>().map_or_else(Vec::new, |names| names.0);
    // Without a DNS name, a common name that reads as a host's stands for one.
    if is_leaf && !names.iter().any(|name| matches!(name, DnsName(_))) {
        for attribute in subject.iter().filter(|attribute| attribute.oid == COMMON_NAME) {
            // Without its zeros, an ASCII name reads the same in the wide string types.
            let text: Vec<u8> = attribute.value.value().iter().copied().filter(|&byte| byte != 0).collect();
            if text.contains(&b'.') && !text.contains(&b' ') {
                names.push(DnsName(Ia5String::new(&text).ok()?));
            }
        }
    }
    if !subject.is_empty() {
        names.push(DirectoryName(subject.clone()));
    }
    Some(names)
}

/// Only subtrees of the name's own kind apply. One that cannot be compared rules the name out.
fn is_allowed(name: &GeneralName, permitted: &[GeneralName], excluded: &[GeneralName]) -> bool {
    let applies = |base: &&GeneralName| discriminant(*base) == discriminant(name);
    let mut permitted = permitted.iter().filter(applies).peekable();
    (permitted.peek().is_none() || permitted.any(|base| is_within(name, base) == Some(true)))
        && excluded.iter().filter(applies).all(|base| is_within(name, base) == Some(false))
}

fn is_within(name: &GeneralName, base: &GeneralName) -> Option<bool> {
    Some(match (name, base) {
        (DnsName(name), DnsName(base)) => is_in_domain(name.as_str(), base.as_str()),
        (Rfc822Name(name), Rfc822Name(base)) => {
            let (name, base) = (name.as_str(), base.as_str());
            let host = name.rsplit_once('@')?.1;
            name == base || host.eq_ignore_ascii_case(base) || (base.starts_with('.') && is_in_domain(host, base))
        }
        (IpAddress(address), IpAddress(base)) => {
            let (address, base) = (address.as_bytes(), base.as_bytes());
            let (network, mask) = base.split_at(base.len() / 2);
            base.len() == address.len() * 2 && (0..address.len()).all(|at| (address[at] ^ network[at]) & mask[at] == 0)
        }
        (DirectoryName(name), DirectoryName(base)) => name.iter_rdn().take(base.len()).eq(base.iter_rdn()),
        _ => return None,
    })
}

fn is_in_domain(name: &str, domain: &str) -> bool {
    let (name, domain) = (name.trim_end_matches('.').to_ascii_lowercase(), domain.to_ascii_lowercase());
    let is_whole_label = |rest: &str| rest.is_empty() || rest.ends_with('.') || domain.starts_with('.');
    domain.is_empty() || name.strip_suffix(&domain).is_some_and(is_whole_label)
}
