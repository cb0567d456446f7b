//! What a script's calls can reach in one cycle: the world to read, and its own requests.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use bevy::math::Vec2;

use super::Script;
use super::luau::Value;
use crate::config::Config;
use crate::frame::{Drawing, FighterId, Intent};
use crate::geometry::Strip;
use crate::name::Name;
use crate::sim::bullet::Bullets;
use crate::sim::crowd::Crowd;
use crate::sim::fighter::{Body, Fighter};
use crate::sim::hazard::Hazards;
use crate::sim::loadout::Loadout;
use crate::sim::loot::Loot;
use crate::sim::pools::Pools;
use crate::sim::stats::Stats;
use crate::sim::zone::Zone;

#[derive(Clone, Copy, bevy::ecs::query::QueryData)]
#[query_data(derive(Clone, Copy))]
pub struct Craft {
    pub fighter: &'static Fighter,
    pub body: &'static Body,
    pub stats: &'static Stats,
    pub pools: &'static Pools,
    pub loadout: &'static Loadout,
}

/// The world as it was when the cycle began. Scripts only write intents, so it needs no copying.
pub struct World<'a> {
    pub config: &'a Config,
    pub cycle: u32,
    pub zone: &'a Zone,
    pub crowd: &'a Crowd,
    pub bullets: &'a Bullets,
    pub hazards: &'a Hazards,
    pub loot: &'a Loot,
    pub craft: &'a dyn Fn(FighterId) -> CraftItem<'a, 'a>,
    pub scratch: &'a Scratch,
}

/// Lists that every script reuses.
#[derive(Default)]
pub struct Scratch {
    /// A sense's finds, as (squared distance, index).
    pub found: RefCell<Vec<(f32, usize)>>,
    /// Made when a script first asks in a cycle, and marked with that cycle.
    pub bullet_index: RefCell<(Option<u32>, Strip)>,
    pub spoken: RefCell<Spoken>,
}

/// What the running script has sent, said, printed and drawn in this cycle.
#[derive(Default)]
pub struct Spoken {
    pub messages: Vec<Rc<Value>>,
    pub said: Option<String>,
    pub log: Vec<String>,
    pub lines_printed: usize,
    pub drawings: Vec<Drawing>,
}

pub struct Host<'a> {
    pub world: &'a World<'a>,
    pub me: CraftItem<'a, 'a>,
    pub script: &'a Script,
    pub difficulty: Name,
    /// Whether anyone reads its log, and whether anyone sees its drawings.
    pub is_logged: bool,
    pub is_watched: bool,
    pub may_say: bool,
    pub intent: RefCell<Intent>,
    /// Whether `Scratch::spoken` has anything in it.
    pub has_spoken: Cell<bool>,
    pub nose: Cell<Option<Vec2>>,
}

impl Host<'_> {
    pub fn position(&self) -> Vec2 {
        self.me.body.position
    }

    /// The unit vector along which it faces.
    pub fn nose(&self) -> Vec2 {
        let nose = self.nose.get().unwrap_or_else(|| Vec2::from_angle(self.me.body.rotation));
        self.nose.set(Some(nose));
        nose
    }

    pub fn ask(&self, change: impl FnOnce(&mut Intent)) {
        change(&mut self.intent.borrow_mut());
    }

    pub fn speak<R>(&self, change: impl FnOnce(&mut Spoken) -> R) -> R {
        self.has_spoken.set(true);
        change(&mut self.world.scratch.spoken.borrow_mut())
    }
}
