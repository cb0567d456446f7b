//! The damage that each fighter has dealt, which settles ties in the verdict.

use bevy::prelude::*;

use super::Mode;
use crate::config::GameConfig;
use crate::frame::FighterId;

/// Shield and health taken from enemies, by `FighterId`.
#[derive(Resource)]
pub struct DamageDealt(Vec<f32>);

impl FromWorld for DamageDealt {
    fn from_world(world: &mut World) -> Self {
        let game = world.resource::<GameConfig>();
        let counted = if *world.resource::<Mode>() == Mode::Battle { game.teams * game.team_size } else { 0 };
        Self(vec![0.0; counted as usize])
    }
}

impl DamageDealt {
    pub fn add(&mut self, attacker: Option<FighterId>, damage: f32) {
        if let Some(total) = attacker.and_then(|attacker| self.0.get_mut(attacker)) {
            *total += damage;
        }
    }

    pub fn by_fighter(&self, fighter: FighterId) -> f32 {
        self.0.get(fighter).copied().unwrap_or(0.0)
    }

    pub fn by_team(&self, team: usize, team_size: usize) -> f32 {
        self.0.iter().skip(team * team_size).take(team_size).sum()
    }
}
