//! Hashes and checks passwords with Argon2id, in bounded memory.

use argon2::{
    Algorithm, Argon2, Block, Params, PasswordHash, Version,
    password_hash::{self, Output, Salt, SaltString},
};
use dobbar_sync::Reason;
use parking_lot::Mutex;
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::{blocking, error::Result, secrets};

const ALGORITHM: Algorithm = Algorithm::Argon2id;
const VERSION: Version = Version::V0x13;

/// Each hash takes 19 MB and a core, so a flood of sign-ins must queue.
static HASHING: Semaphore = Semaphore::const_new(2);

/// At most one buffer for each permit, used again and again. `Argon2::hash_password` would
/// allocate one each time, and glibc keeps hundreds of megabytes of those after they are freed.
static BUFFERS: Mutex<Vec<Vec<Block>>> = Mutex::new(Vec::new());

/// Gives a PHC string.
pub async fn hash(password: &str) -> Result<String> {
    if !(8..=128).contains(&password.chars().count()) {
        return Err(Reason::BadPassword.into());
    }
    let (password, salt) =
        (password.to_owned(), SaltString::encode_b64(&secrets::random::<16>()?)?);
    blocking::run(&HASHING, move || {
        let hash = PasswordHash {
            algorithm: ALGORITHM.ident(),
            version: Some(VERSION.into()),
            params: Params::DEFAULT.try_into()?,
            salt: Some(salt.as_salt()),
            hash: Some(derive(&password, salt.as_salt(), Params::DEFAULT)?),
        };
        Ok(hash.to_string())
    })
    .await
}

pub async fn check(password: &str, hash: &str) -> Result<()> {
    let (password, hash) = (password.to_owned(), hash.to_owned());
    blocking::run(&HASHING, move || {
        let stored = PasswordHash::new(&hash)?;
        let salt = stored.salt.ok_or(password_hash::Error::PhcStringField)?;
        // Outputs are compared in constant time.
        let is_right = Some(derive(&password, salt, Params::try_from(&stored)?)?) == stored.hash;
        if is_right { Ok(()) } else { Err(Reason::WrongPassword.into()) }
    })
    .await
}

fn derive(password: &str, salt: Salt<'_>, params: Params) -> password_hash::Result<Output> {
    // Two keyboards may spell the same letters differently.
    let password: String = password.nfkc().collect();
    let mut salt_bytes = [0; Salt::MAX_LENGTH];
    let salt = salt.decode_b64(&mut salt_bytes)?;
    let mut buffer = BUFFERS.lock().pop().unwrap_or_default();
    buffer.resize(params.block_count(), Block::default());
    let argon2 = Argon2::new(ALGORITHM, VERSION, params);
    let output = Output::init_with(Params::DEFAULT_OUTPUT_LEN, |output| {
        Ok(argon2.hash_password_into_with_memory(password.as_bytes(), salt, output, &mut buffer)?)
    });
    BUFFERS.lock().push(buffer);
    output
}

#[tokio::test]
async fn many_hashes_share_two_buffers_and_are_standard_argon2id() {
    use argon2::PasswordVerifier;

    let hashing = Vec::from_iter((0..6).map(|_| tokio::spawn(hash("a long password"))));
    for task in hashing {
        let hash = task.await.unwrap().unwrap();
        let hash = PasswordHash::new(&hash).unwrap();
        assert!(Argon2::default().verify_password(b"a long password", &hash).is_ok());
    }
    assert!((1..=2).contains(&BUFFERS.lock().len()));
}
