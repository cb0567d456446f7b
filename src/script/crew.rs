//! What flies a team: a script, and how hard it is asked to play.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Script;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn word(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

#[derive(Clone)]
pub struct Crew {
    pub script: Arc<Script>,
    pub difficulty: Difficulty,
}
