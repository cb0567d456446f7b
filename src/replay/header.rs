//! What a replay says of where it came from.

use serde::{Deserialize, Serialize};

use crate::contest::Choice;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    pub seed: u64,
    /// With the fingerprint of its files, enough to play a scripted match again.
    pub choice: Choice,
    pub fingerprint: u64,
    pub game_version: String,
}

impl Header {
    pub fn new(seed: u64, choice: &Choice, fingerprint: u64) -> Self {
        Self { seed, choice: choice.clone(), fingerprint, game_version: env!("CARGO_PKG_VERSION").to_owned() }
    }
}
