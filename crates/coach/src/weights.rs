//! The files that hold the networks' weights.
//!
//! Each has four letters, a version byte, the CRC-32 of the rest, and a body. They are compiled in,
//! except that a browser fetches the two for classic when they are first wanted.

use std::sync::OnceLock;

use crate::{
    Error,
    network::Network,
    survival::{Survival, late::Late, small::Small},
};

/// None if the file was damaged.
type Unpacked<T> = OnceLock<Option<T>>;

static CLASSIC: Unpacked<Network> = OnceLock::new();
static LATE: Unpacked<Survival<Late>> = OnceLock::new();
static SMALL: Unpacked<Survival<Small>> = OnceLock::new();

/// Takes `weights.bin` and `late.bin`. Only the first call counts.
pub fn provide(classic: &[u8], late: &[u8]) {
    CLASSIC.get_or_init(|| Network::unpack(classic));
    LATE.get_or_init(|| Survival::unpack(late));
}

fn ready<T>(network: &'static Unpacked<T>) -> Result<&'static T, Error> {
    network.get().ok_or(Error::NoWeights)?.as_ref().ok_or(Error::BadWeights)
}

pub(crate) fn classic() -> Result<&'static Network, Error> {
    #[cfg(not(target_family = "wasm"))]
    CLASSIC.get_or_init(|| Network::unpack(include_bytes!("../weights.bin")));
    ready(&CLASSIC)
}

pub(crate) fn late() -> Result<&'static Survival<Late>, Error> {
    #[cfg(not(target_family = "wasm"))]
    LATE.get_or_init(|| Survival::unpack(include_bytes!("../late.bin")));
    ready(&LATE)
}

pub(crate) fn small() -> Result<&'static Survival<Small>, Error> {
    SMALL.get_or_init(|| Survival::unpack(include_bytes!("../small.bin")));
    ready(&SMALL)
}

pub(crate) fn seal(head: &[u8], body: &[u8]) -> Vec<u8> {
    [head, &crc32fast::hash(body).to_le_bytes(), body].concat()
}

/// The body, unless the file is damaged or has another head.
pub(crate) fn unseal<'a>(head: &[u8], file: &'a [u8]) -> Option<&'a [u8]> {
    let (checksum, body) = file.strip_prefix(head)?.split_first_chunk()?;
    (crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then_some(body)
}

/// As zigzag varints, in which the many small numbers take one byte each.
pub(crate) fn write_numbers(body: &mut Vec<u8>, numbers: impl IntoIterator<Item = i16>) {
    for number in numbers {
        let mut zigzag = (number << 1 ^ number >> 15) as u16;
        while zigzag >= 0x80 {
            body.push(zigzag as u8 | 0x80);
            zigzag >>= 7;
        }
        body.push(zigzag as u8);
    }
}

pub(crate) fn read_numbers(varints: &[u8]) -> impl Iterator<Item = i16> {
    varints.split_inclusive(|byte| byte & 0x80 == 0).map(|varint| {
        let zigzag = varint.iter().rev().fold(0u16, |sum, byte| sum << 7 | u16::from(byte & 0x7f));
        (zigzag >> 1) as i16 ^ -((zigzag & 1) as i16)
    })
}
