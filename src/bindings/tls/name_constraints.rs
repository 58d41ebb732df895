//! An authority may be limited to certain names (RFC 5280, section 4.2.1.10).

use std::mem::discriminant;

use x509_cert::der::asn1::Ia5String;
use x509_cert::der::oid::ObjectIdentifier;
use x509_cert::der::oid::db::rfc3280::EMAIL_ADDRESS;
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::ext::pkix::name::GeneralName::{
    self, DirectoryName, DnsName, IpAddress, OtherName, Rfc822Name, UniformResourceIdentifier,
};
use x509_cert::ext::pkix::{NameConstraints, SubjectAltName};

use super::certificate::Certificate;
use super::distinguished_name::fold;
use super::trust::{Check, require};

/// Bounds the work for one authority and one certificate below it.
const MOST_COMPARISONS: usize = 1 << 20;

const SMTP_UTF8_MAILBOX: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.5.5.7.8.9");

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
            if text.is_ascii() && text.contains(&b'.') && !text.contains(&b' ') {
                names.push(DnsName(Ia5String::new(&text).ok()?));
            }
        }
    }
    for name in &mut names {
        if let OtherName(other) = name
            && other.type_id == SMTP_UTF8_MAILBOX
        {
            *name = mailbox(other.value.value())?;
        }
    }
    for attribute in subject.iter().filter(|attribute| attribute.oid == EMAIL_ADDRESS) {
        names.push(mailbox(attribute.value.value())?);
    }
    if !subject.is_empty() {
        names.push(DirectoryName(subject.clone()));
    }
    Some(names)
}

/// An address that is not ASCII becomes an empty one, which cannot be compared.
fn mailbox(address: &[u8]) -> Option<GeneralName> {
    Ia5String::new(if address.is_ascii() { address } else { b"" }).ok().map(Rfc822Name)
}

/// Only subtrees of the name's own kind apply. One that cannot be compared rules the name out.
fn is_allowed(name: &GeneralName, permitted: &[GeneralName], excluded: &[GeneralName]) -> bool {
    let applies = |base: &&GeneralName| discriminant(*base) == discriminant(name);
    let mut permitted = permitted.iter().filter(applies).peekable();
    (permitted.peek().is_none() || permitted.any(|base| is_within(name, base) == Some(true)))
        && excluded
            .iter()
            .filter(applies)
            .all(|base| is_within(name, base) == Some(false) && !may_stand_for(name, base))
}

/// A wildcard is not within the subtree of one host, but it would match that host.
fn may_stand_for(name: &GeneralName, base: &GeneralName) -> bool {
    let (DnsName(name), DnsName(base)) = (name, base) else { return false };
    let (Some((pattern, domain)), Some((label, base_domain))) =
        (name.as_str().split_once('.'), base.as_str().split_once('.'))
    else {
        return false;
    };
    let (pattern, label) = (pattern.to_ascii_lowercase(), label.to_ascii_lowercase());
    is_same_host(domain, base_domain)
        && pattern.split_once('*').is_some_and(|(start, end)| label.starts_with(start) && label.ends_with(end))
}

fn is_within(name: &GeneralName, base: &GeneralName) -> Option<bool> {
    Some(match (name, base) {
        (DnsName(name), DnsName(base)) => is_in_domain(name.as_str(), base.as_str()),
        (Rfc822Name(name), Rfc822Name(base)) => {
            let (user, host) = name.as_str().rsplit_once('@')?;
            match base.as_str().rsplit_once('@') {
                Some((base_user, base_host)) => {
                    (base_user.is_empty() || user == base_user) && is_same_host(host, base_host)
                }
                None => is_host_within(host, base.as_str()),
            }
        }
        (UniformResourceIdentifier(uri), UniformResourceIdentifier(base)) => {
            is_host_within(host_of(uri.as_str())?, base.as_str())
        }
        (IpAddress(address), IpAddress(base)) => {
            let (address, base) = (address.as_bytes(), base.as_bytes());
            let (network, mask) = base.split_at(base.len() / 2);
            base.len() == address.len() * 2 && (0..address.len()).all(|at| (address[at] ^ network[at]) & mask[at] == 0)
        }
        (DirectoryName(name), DirectoryName(base)) => fold(name).starts_with(&fold(base)),
        _ => return None,
    })
}

fn host_of(uri: &str) -> Option<&str> {
    let authority = uri.split_once(':')?.1.strip_prefix("//")?.split(['/', '?', '#']).next()?;
    let host = authority.rsplit('@').next()?.split(':').next()?;
    (!host.is_empty() && !host.contains(['%', '[']) && !authority.contains('\\')).then_some(host)
}

/// For mailboxes and URIs, a base is one host, unless it begins with a dot.
fn is_host_within(host: &str, base: &str) -> bool {
    if base.starts_with('.') { is_in_domain(host, base) } else { is_same_host(host, base) }
}

fn is_same_host(first: &str, second: &str) -> bool {
    first.trim_end_matches('.').eq_ignore_ascii_case(second.trim_end_matches('.'))
}

fn is_in_domain(name: &str, domain: &str) -> bool {
    let [name, domain] = [name, domain].map(|text| text.trim_end_matches('.').to_ascii_lowercase());
    let is_whole_label = |rest: &str| rest.is_empty() || rest.ends_with('.') || domain.starts_with('.');
    domain.is_empty() || name.strip_suffix(&domain).is_some_and(is_whole_label)
}
