//! Passwords, tokens and recovery codes. Only their hashes are stored.

use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier, password_hash::SaltString};
use dobbar_sync::Reason;
use sha2::{Digest as _, Sha256};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::refusal::{Outcome, Refused};

pub type Digest = [u8; 32];

/// Each Argon2id hash takes 19 MB and a core, so a flood of sign-ins must queue.
static HASHING: Semaphore = Semaphore::const_new(2);

/// Runs heavy work off the async threads. The place is held until the work really ends, even if
/// its request is given up.
pub async fn bounded<T: Send + 'static>(
    places: &'static Semaphore,
    work: impl FnOnce() -> Outcome<T> + Send + 'static,
) -> Outcome<T> {
    let place = places.acquire().await.map_err(Refused::internal)?;
    let work = move || {
        let _place = place;
        work()
    };
    tokio::task::spawn_blocking(work).await.map_err(Refused::internal)?
}

fn random<const N: usize>() -> Outcome<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(Refused::internal)?;
    Ok(bytes)
}

/// Two keyboards may spell the same letters differently.
fn normal(password: &str) -> String {
    password.nfkc().collect()
}

pub async fn hash_password(password: &str) -> Outcome<String> {
    if !(8..=128).contains(&password.chars().count()) {
        return Err(Reason::BadPassword.into());
    }
    let password = normal(password);
    let salt = SaltString::encode_b64(&random::<16>()?).map_err(Refused::internal)?;
    bounded(&HASHING, move || {
        let hash = Argon2::default().hash_password(password.as_bytes(), &salt);
        Ok(hash.map_err(Refused::internal)?.to_string())
    })
    .await
}

pub async fn check_password(password: &str, hash: &str) -> Outcome<()> {
    let (password, hash) = (normal(password), hash.to_owned());
    bounded(&HASHING, move || {
        let hash = PasswordHash::new(&hash).map_err(Refused::internal)?;
        Argon2::default()
            .verify_password(password.as_bytes(), &hash)
            .map_err(|_| Reason::WrongPassword.into())
    })
    .await
}

/// Tokens and codes are long and random, so a fast hash is enough.
pub fn digest(secret: &str) -> Digest {
    Sha256::digest(secret).into()
}

pub fn new_token() -> Outcome<String> {
    Ok(random::<32>()?.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// 100 bits in Crockford's base 32, which has no letters that look alike.
pub fn new_recovery_code() -> Outcome<String> {
    let letters =
        random::<20>()?.map(|byte| b"0123456789ABCDEFGHJKMNPQRSTVWXYZ"[usize::from(byte % 32)]);
    Ok(letters.chunks(5).map(String::from_utf8_lossy).collect::<Vec<_>>().join("-"))
}

/// Forgives case, spacing, and a 0 or 1 copied down as a letter.
pub fn code_digest(code: &str) -> Digest {
    let tidy = dobbar_engine::text::tidy(code);
    digest(&tidy.replace([' ', '-'], "").replace('o', "0").replace(['i', 'l'], "1"))
}
