//! The files that hold the networks' weights.
//!
//! Each has four letters, a version byte, the CRC-32 of the rest, and a body. They are compiled in,
//! except that a browser fetches each of those for classic when a board first needs it.

use std::sync::OnceLock;

use crate::{
    Error,
    network::Network,
    survival::{Survival, block::Block, late::Late, small::Small},
};

/// None if the file was damaged.
type Unpacked<T> = OnceLock<Option<T>>;

/// Each row is a function that gives a network, with its type, where it is kept, and its file.
macro_rules! fetched {
    ($($name:ident: $type:ty = $kept:ident, $file:literal;)*) => {
        $(static $kept: Unpacked<$type> = OnceLock::new();

        pub(crate) fn $name() -> Result<&'static $type, Error> {
            #[cfg(not(target_family = "wasm"))]
            $kept.get_or_init(|| <$type>::unpack(include_bytes!(concat!("../", $file))));
            $kept.get().ok_or(Error::NoWeights($file))?.as_ref().ok_or(Error::BadWeights)
        })*

        /// Takes the file that [`Error::NoWeights`] named. Only the first of each name counts.
        pub fn provide(name: &str, file: &[u8]) {
            $(if name == $file {
                $kept.get_or_init(|| <$type>::unpack(file));
            })*
        }
    };
}

fetched! {
    classic: Network = CLASSIC, "weights.bin";
    late: Survival<Late> = LATE, "late.bin";
    block_256: Survival<Block<8>> = BLOCK_256, "block-256.bin";
    block_512: Survival<Block<9>> = BLOCK_512, "block-512.bin";
}

pub(crate) fn small() -> Result<&'static Survival<Small>, Error> {
    static SMALL: Unpacked<Survival<Small>> = OnceLock::new();
    let small = SMALL.get_or_init(|| Survival::unpack(include_bytes!("../small.bin")));
    small.as_ref().ok_or(Error::BadWeights)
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
