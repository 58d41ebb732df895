//! Comparing names as RFC 5280, section 7.1 asks: string type, ASCII case and extra spaces do not count.

use x509_cert::der::Tagged;
use x509_cert::der::asn1::Any;
use x509_cert::der::oid::ObjectIdentifier;
use x509_cert::name::Name;

/// Each part of a name is a set of attributes.
pub type Folded = Vec<Vec<(ObjectIdentifier, Vec<u8>)>>;

pub fn fold(name: &Name) -> Folded {
    let parts = name.iter_rdn().map(|part| {
        let mut set: Vec<_> = part.iter().map(|attribute| (attribute.oid, fold_text(&attribute.value))).collect();
        set.sort();
        set
    });
    parts.collect()
}

fn fold_text(value: &Any) -> Vec<u8> {
    let text = utf8_of(value);
    let words: Vec<_> =
        text.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).filter(|word| !word.is_empty()).collect();
    words.join(&b' ').to_ascii_lowercase()
}

fn utf8_of(value: &Any) -> Vec<u8> {
    const TELETEX_STRING: u32 = 20;
    const UNIVERSAL_STRING: u32 = 28;
    const BMP_STRING: u32 = 30;
    let width = match value.tag().number().value() {
        TELETEX_STRING => 1,
        BMP_STRING => 2,
        UNIVERSAL_STRING => 4,
        _ => return value.value().to_vec(),
    };
    let points = value.value().chunks(width).map(|unit| unit.iter().fold(0, |sum, &byte| sum << 8 | u32::from(byte)));
    points.map(|point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER)).collect::<String>().into_bytes()
}
