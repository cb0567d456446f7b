//! What happened in a cycle, in the past tense. Scripts hear these as events; the window turns them
//! into effects, sounds and feed lines.
//!
//! Replays store these by position: add variants at the end, and never change or reorder one.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{FighterId, Verdict};
use crate::name::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Cause {
    Weapon(Name),
    Hazard(Name),
    Fog,
}

impl Cause {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Weapon(_) => "weapon",
            Self::Hazard(_) => "hazard",
            Self::Fog => "fog",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Weapon(name) | Self::Hazard(name) => name.as_str(),
            Self::Fog => "fog",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Touched {
    Wall,
    Obstacle(usize),
    Fighter(FighterId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Shot {
        fighter: FighterId,
        weapon: Name,
    },
    Jammed {
        fighter: FighterId,
    },
    Overheated {
        fighter: FighterId,
    },
    /// `heading` is in radians.
    BulletEnded {
        weapon: Name,
        position: Vec2,
        heading: f32,
    },
    /// `shield` and `health` are what was lost, and `from` is the angle toward the impact's origin.
    Hit {
        fighter: FighterId,
        attacker: Option<FighterId>,
        cause: Cause,
        shield: f32,
        health: f32,
        from: f32,
        scale: f32,
    },
    Destroyed {
        fighter: FighterId,
        killer: Option<FighterId>,
        cause: Cause,
        position: Vec2,
    },
    /// `speed` is what the fighter lost, in units a cycle.
    Collided {
        fighter: FighterId,
        with: Touched,
        speed: f32,
    },
    Landed {
        fighter: FighterId,
    },
    PickedUp {
        fighter: FighterId,
        item: Name,
    },
    Swapped {
        fighter: FighterId,
    },
    BeganRepair {
        fighter: FighterId,
        kit: Name,
    },
    HazardAppeared {
        name: Name,
        position: Vec2,
    },
    HazardBegan {
        name: Name,
        position: Vec2,
    },
    HazardEnded {
        name: Name,
        position: Vec2,
    },
    StageBegan {
        stage: u32,
    },
    Said {
        fighter: FighterId,
        text: String,
    },
    Ended(Verdict),
}
