//! What goes into a match.

use std::sync::Arc;

use bevy::prelude::{Component, Vec2};

use super::FighterId;
use crate::config::Config;
use crate::name::Name;

/// What a fighter asks to do in one cycle. Scripts and humans write the same one.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// On world axes. Its length is limited to 1.
    pub thrust: Vec2,
    /// Clockwise, as a share of turn speed. It is limited to 1 either way.
    pub turn: f32,
    /// A direction to turn toward without overshooting, added to `turn`. Zero for none.
    pub face: Vec2,
    pub shoot: bool,
    pub boost: bool,
    pub dive: bool,
    pub swap_weapon: bool,
    pub repair: bool,
    pub pick_up: Option<PickUp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickUp {
    Nearest,
    /// By `uid`.
    Item(u32),
}

/// Applied between cycles.
#[derive(Clone)]
pub enum Command {
    /// A human flies the fighter with this intent until told otherwise. `None` hands it to its script.
    Fly(FighterId, Option<Intent>),
    SpawnHazard(Name, Vec2),
    Reconfigure(Arc<Config>),
}
