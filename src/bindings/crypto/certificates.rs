//! The fields of an X.509 certificate. JavaScript words them as OpenSSL does.

use x509_cert::certificate::{CertificateInner, Raw};
use x509_cert::der::asn1::{Any, BmpString};
use x509_cert::der::{Decode, Encode, SliceReader, Tag, Tagged};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{AuthorityInfoAccessSyntax, BasicConstraints, ExtendedKeyUsage, KeyUsage, SubjectAltName};
use x509_cert::name::Name;

use crate::engine::{Bytes, Result, Scope, ToJs, Value, View, object};

type Certificate = CertificateInner<Raw>;

/// Gives `undefined` for anything but a certificate. Bytes after it are ignored.
pub fn parse<'s>(scope: &mut Scope<'s, '_>, der: View) -> Result<Option<Value<'s>>> {
    let certificate = SliceReader::new(&der).and_then(|mut reader| Certificate::decode(&mut reader));
    certificate.ok().map(|certificate| describe(scope, &certificate)).transpose()
}

fn describe<'s>(scope: &mut Scope<'s, '_>, certificate: &Certificate) -> Result<Value<'s>> {
    let tbs = certificate.tbs_certificate();
    macro_rules! extension {
        ($kind:ty) => {
            tbs.get_extension::<$kind>().ok().flatten().map(|(_critical, value)| value)
        };
    }
    let alt_names = extension!(SubjectAltName).map(|names| names.0.iter().map(general_name).collect::<Vec<_>>());
    let access = extension!(AuthorityInfoAccessSyntax).map(|list| {
        list.0
            .iter()
            .map(|entry| (entry.access_method.to_string(), general_name(&entry.access_location)))
            .collect::<Vec<_>>()
    });
    let purposes = extension!(ExtendedKeyUsage).map(|list| list.0.iter().map(ToString::to_string).collect::<Vec<_>>());
    let properties = [
        ("length", (der_of(certificate).0.len()).to_js(scope)?),
        ("subject", attributes(tbs.subject()).to_js(scope)?),
        ("issuer", attributes(tbs.issuer()).to_js(scope)?),
        ("notBefore", tbs.validity().not_before.to_unix_duration().as_secs().to_js(scope)?),
        ("notAfter", tbs.validity().not_after.to_unix_duration().as_secs().to_js(scope)?),
        ("serialNumber", Bytes(tbs.serial_number().as_bytes().to_vec()).to_js(scope)?),
        ("publicKey", der_of(tbs.subject_public_key_info()).to_js(scope)?),
        ("altNames", alt_names.to_js(scope)?),
        ("infoAccess", access.to_js(scope)?),
        ("purposes", purposes.to_js(scope)?),
        ("isAuthority", extension!(BasicConstraints).is_some_and(|constraints| constraints.ca).to_js(scope)?),
        ("maySignCertificates", extension!(KeyUsage).is_none_or(|usage| usage.key_cert_sign()).to_js(scope)?),
        ("signed", der_of(tbs).to_js(scope)?),
        ("signatureAlgorithm", certificate.signature_algorithm().oid.to_string().to_js(scope)?),
        ("signature", Bytes(certificate.signature().raw_bytes().to_vec()).to_js(scope)?),
    ];
    object(scope, &properties)
}

/// What was decoded can be encoded.
fn der_of(value: &impl Encode) -> Bytes {
    Bytes(value.to_der().unwrap_or_default())
}

/// Each part of a name is a set of OIDs with their values.
fn attributes(name: &Name) -> Vec<Vec<(String, String)>> {
    let parts = name.iter_rdn();
    parts
        .map(|part| part.iter().map(|attribute| (attribute.oid.to_string(), text(&attribute.value))).collect())
        .collect()
}

fn text(value: &Any) -> String {
    match value.tag() {
        Tag::BmpString => BmpString::from_ucs2(value.value()).map(|text| text.to_string()).unwrap_or_default(),
        Tag::TeletexString => value.value().iter().copied().map(char::from).collect(),
        _ => String::from_utf8_lossy(value.value()).into_owned(),
    }
}

/// OpenSSL's word for the kind, and the value.
fn general_name(name: &GeneralName) -> (&'static str, String) {
    match name {
        GeneralName::DnsName(name) => ("DNS", name.to_string()),
        GeneralName::Rfc822Name(address) => ("email", address.to_string()),
        GeneralName::UniformResourceIdentifier(uri) => ("URI", uri.to_string()),
        GeneralName::IpAddress(address) => ("IP Address", ip_address(address.as_bytes())),
        GeneralName::DirectoryName(name) => ("DirName", name.to_string()),
        GeneralName::RegisteredId(oid) => ("Registered ID", oid.to_string()),
        GeneralName::OtherName(_) => ("othername", "<unsupported>".into()),
        GeneralName::EdiPartyName(_) => ("EdiPartyName", "<unsupported>".into()),
    }
}

fn ip_address(bytes: &[u8]) -> String {
    match bytes.len() {
        4 => bytes.iter().map(u8::to_string).collect::<Vec<_>>().join("."),
        16 => bytes
            .as_chunks()
            .0
            .iter()
            .map(|pair| format!("{:X}", u16::from_be_bytes(*pair)))
            .collect::<Vec<_>>()
            .join(":"),
        length => format!("<invalid length={length}>"),
    }
}
