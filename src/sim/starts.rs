//! Where fighters start.

use std::f32::consts::{PI, TAU};

use bevy::math::Vec2;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::config::{Config, Starts};
use crate::frame::FighterId;
use crate::random;

/// Teammates on a ring of starts are this many radii apart.
const RING_SPACING: f32 = 4.5;

/// Each fighter's position and facing, in radians.
pub fn starts(config: &Config, seed: u64) -> Vec<(Vec2, f32)> {
    let (teams, team_size) = (config.game.teams as usize, config.game.team_size as usize);
    match &config.arena.starts {
        Starts::At(places) => places
            .iter()
            .take(teams * team_size)
            .map(|&(x, y, facing)| (Vec2::new(x, y), facing.to_radians()))
            .collect(),
        Starts::Ring { radius } => {
            // Shuffled and turned by the seed, so that no team gains from its place in the list.
            let mut random = random::stream(seed, "starts");
            let mut slots: Vec<usize> = (0..teams).collect();
            slots.shuffle(&mut random);
            let turn = random.random::<f32>();
            let start = |id: FighterId| {
                let angle = TAU * (turn + slots[id / team_size] as f32 / teams as f32);
                let sideways = ((id % team_size) as f32 - (team_size - 1) as f32 / 2.0)
                    * RING_SPACING
                    * config.fighter.radius;
                (Vec2::from_angle(angle).rotate(Vec2::new(*radius, sideways)), angle + PI)
            };
            (0..teams * team_size).map(start).collect()
        }
    }
}
