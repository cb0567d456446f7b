//! How a match came out.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Cause, FighterId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Won {
        team: usize,
    },
    /// The last teams fell together, having dealt the same damage.
    Draw,
    TimeLimit,
}

impl Verdict {
    pub fn winner(self) -> Option<usize> {
        if let Self::Won { team } = self { Some(team) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Death {
    /// The first cycle is 0.
    pub cycle: u32,
    pub fighter: FighterId,
    /// The enemy credited with the kill.
    pub killer: Option<FighterId>,
    pub cause: Cause,
    pub position: Vec2,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TeamResult {
    pub script: String,
    /// From 1. Teams that can't be told apart share a place.
    pub place: u32,
    pub kills: u32,
    pub damage_dealt: f32,
    /// Cycles in which one of its scripts failed.
    pub errors: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MatchResult {
    pub seed: u64,
    pub cycles: u32,
    /// Living fighters, summed over the cycles.
    pub fighter_cycles: u64,
    /// Of those, the ones spent thrusting and getting nowhere.
    pub stuck_cycles: u64,
    /// `None` if it was stopped early.
    pub verdict: Option<Verdict>,
    /// Covers the course of the match.
    pub hash: u64,
    pub teams: Vec<TeamResult>,
    pub deaths: Vec<Death>,
    /// Its config or scripts were changed, or a hazard added, while it ran.
    pub changed_in_flight: bool,
}

impl MatchResult {
    pub fn winner(&self) -> Option<usize> {
        self.verdict?.winner()
    }
}
