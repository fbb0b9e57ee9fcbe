//! The CRC-32 that zip files use, which every stored format and link has. Faster ways to work it
//! out need 16 KB of tables, which would be in a browser's first download.

use crc::{CRC_32_ISO_HDLC, Crc};

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

pub fn of(bytes: &[u8]) -> u32 {
    CRC.checksum(bytes)
}

/// The checksum of the bytes that gave `so_far`, with `more` after them.
pub fn extended(so_far: u32, more: &[u8]) -> u32 {
    let mut digest = CRC.digest_with_initial((!so_far).reverse_bits());
    digest.update(more);
    digest.finalize()
}
