//! Tokens and recovery codes. Only their hashes are stored.

use sha2::{Digest as _, Sha256};

use crate::error::{Error, Result};

pub type Digest = [u8; 32];

pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(bytes)
}

/// Tokens and codes are long and random, so a fast hash is enough.
pub fn digest(secret: &str) -> Digest {
    Sha256::digest(secret).into()
}

pub fn new_token() -> Result<String> {
    Ok(random::<32>()?.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// 100 bits in Crockford's base 32, which has no letters that look alike.
pub fn new_recovery_code() -> Result<String> {
    let letters =
        random::<20>()?.map(|byte| b"0123456789ABCDEFGHJKMNPQRSTVWXYZ"[usize::from(byte % 32)]);
    Ok(letters.chunks(5).map(String::from_utf8_lossy).collect::<Vec<_>>().join("-"))
}

/// Forgives case, spacing, and a 0 or 1 copied down as a letter.
pub fn code_digest(code: &str) -> Digest {
    let tidy = dobbar_engine::text::tidy(code);
    digest(&tidy.replace([' ', '-'], "").replace('o', "0").replace(['i', 'l'], "1"))
}
