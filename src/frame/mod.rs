//! Plain data that crosses the simulation's boundary: intents and commands in; scenes, frames and
//! outcomes out. Everything shown, heard or recorded comes from these.

mod circles;
mod intent;
mod outcome;
mod result;
mod scene;
mod trace;
mod zone_map;

use std::sync::Arc;

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

pub use circles::draw_map;
pub use intent::{Command, Intent, PickUp};
pub use outcome::{Cause, Outcome, Touched};
pub use result::{Death, MatchResult, TeamResult, Verdict};
pub use scene::{ItemInfo, Scene};
pub use trace::{Drawing, LogLine, ScriptFault, Trace};
pub use zone_map::{CellState, Circle, ZoneMap};

use crate::config::Hazard;
use crate::name::Name;

/// A fighter's place among all fighters: its team × the team size + its id in the team.
pub type FighterId = usize;

/// The match after one cycle.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// Cycles played so far.
    pub cycle: u32,
    /// Every fighter, destroyed or not, by `FighterId`.
    pub fighters: Vec<FighterView>,
    /// Bullets, hazards and items are each in order of `uid`.
    pub bullets: Vec<BulletView>,
    pub hazards: Vec<HazardView>,
    /// Shared between frames until loot changes.
    pub items: Arc<Vec<ItemView>>,
    pub stage: u32,
    /// `None` in a stage that never ends.
    pub stage_cycles_left: Option<u32>,
    /// What happened in this cycle.
    pub outcomes: Vec<Outcome>,
}

impl Frame {
    pub fn fighters_alive(&self) -> usize {
        self.fighters.iter().filter(|fighter| fighter.is_alive()).count()
    }

    pub fn teams_alive(&self, team_size: usize) -> usize {
        self.fighters.chunks(team_size).filter(|team| team.iter().any(FighterView::is_alive)).count()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    Airborne,
    #[default]
    Landed,
    Destroyed,
}

/// The lasting kinds of damage, in the order in which their levels are kept.
pub const LASTING_KINDS: [&str; 7] =
    ["discharge", "corrosion", "ion", "burn", "slowing", "disruption", "scrambling"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FighterView {
    pub presence: Presence,
    pub is_player: bool,
    pub position: Vec2,
    /// In radians, from -pi to pi.
    pub rotation: f32,
    pub altitude: f32,
    /// The thrust asked for, on world axes, of length 0 to 1.
    pub throttle: Vec2,
    pub health: f32,
    pub max_health: f32,
    pub shield: f32,
    pub max_shield: f32,
    /// Energy and heat are shares of their pools.
    pub energy: f32,
    pub heat: f32,
    pub cooldown: u32,
    pub overheated: bool,
    pub boosting: bool,
    pub repairing: bool,
    /// A bit for each of `LASTING_KINDS` that is strong enough to notice.
    pub lasting: u8,
    pub kills: u32,
    pub damage_dealt: f32,
    /// Shared between frames until it changes.
    pub carried: Arc<Carried>,
}

impl FighterView {
    pub fn is_alive(&self) -> bool {
        self.presence != Presence::Destroyed
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    pub weapon: Name,
    pub spare_weapon: Option<Name>,
    pub shield: Option<Name>,
    pub kits: Vec<Name>,
    pub modules: Vec<Name>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BulletView {
    pub uid: u32,
    pub owner: FighterId,
    pub weapon: Name,
    pub position: Vec2,
    pub velocity: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HazardView {
    pub uid: u32,
    pub name: Name,
    pub position: Vec2,
    /// Cycles into its life: negative during the warning.
    pub age: i32,
    pub warning: u32,
    /// In cycles, and `None` for ever.
    pub life: Option<u32>,
    pub peak: f32,
}

impl HazardView {
    /// Its strength now, given its definition: 0 during the warning.
    pub fn strength(&self, hazard: &Hazard) -> f32 {
        u32::try_from(self.age).map_or(0.0, |age| self.peak * hazard.curve_at(age, self.life))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemView {
    pub uid: u32,
    pub position: Vec2,
    pub rotation: f32,
    pub is_container: bool,
    /// Exactly one, unless it is a container.
    pub contents: Vec<Name>,
}
