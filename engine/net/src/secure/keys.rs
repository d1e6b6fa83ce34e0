//! The two secrets that a player can hold.

use super::random_bytes;
use crate::limits::MAX_PASSWORD_CHARS;
use serde::{Deserialize, Serialize};
use snow::params::DHChoice;
use snow::resolvers::{CryptoResolver, DefaultResolver};
use std::env::{self, VarError};
use unicode_normalization::UnicodeNormalization;

const PASSWORD_VARIABLE: &str = "PANZER_PASSWORD";

/// A private X25519 key. It never travels, so no server learns how to pose as its owner.
#[derive(Clone, Serialize, Deserialize)]
pub struct PlayerKey(#[serde(with = "hex")] pub(super) [u8; 32]);

/// The public half of a [`PlayerKey`]. Seats and bans refer to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerId(#[serde(with = "hex")] pub [u8; 32]);

impl PlayerKey {
    pub fn generate() -> Self {
        Self(random_bytes())
    }

    pub fn id(&self) -> PlayerId {
        let mut pair = DefaultResolver.resolve_dh(&DHChoice::Curve25519).expect("it is built in");
        pair.set(&self.0);
        PlayerId(pair.pubkey().try_into().expect("an X25519 key has 32 bytes"))
    }
}

/// Empty for none.
#[derive(Clone, Default)]
pub struct Password(pub(super) String);

impl Password {
    /// Accents match whether a system types them as one character or as two.
    pub fn new(text: &str) -> Self {
        Self(text.nfc().collect())
    }

    /// From `--password`, or else the environment. It must be one that the menu can take, and an
    /// error does not repeat it.
    pub fn from_option_or_environment(option: Option<&str>) -> Result<Self, String> {
        let (source, password) = match (option, env::var(PASSWORD_VARIABLE)) {
            (Some(text), _) => ("--password", Self::new(text)),
            (_, Ok(text)) => (PASSWORD_VARIABLE, Self::new(&text)),
            (_, Err(VarError::NotPresent)) => return Ok(Self::default()),
            (_, Err(_)) => return Err(format!("{PASSWORD_VARIABLE} is not UTF-8 text")),
        };
        if password.0.chars().count() > MAX_PASSWORD_CHARS || password.0.contains(char::is_control)
        {
            return Err(format!(
                "{source} takes up to {MAX_PASSWORD_CHARS} printable characters, and no line break"
            ));
        }
        Ok(password)
    }

    pub fn is_set(&self) -> bool {
        !self.0.is_empty()
    }
}
