//! The fall from the start of the match to the ground.

use bevy::prelude::*;
use rand::seq::SliceRandom;

use super::fighter::{Body, Fighter};
use super::{Catalog, Clock, Cycle, Dice, Outcomes, Step};
use crate::config::{DropConfig, FighterConfig, GameConfig};
use crate::frame::{Intent, Outcome, Presence};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Cycle, fall.in_set(Step::Land));
}

/// Multiplies an airborne fighter's speed and thrust.
pub fn speed_factor(drop: &DropConfig, game: &GameConfig, cycle: u32) -> f32 {
    if cycle < game.cycles(drop.fast_secs) { drop.fast_factor } else { 1.0 }
}

fn fall(
    (drop, game, craft): (Res<DropConfig>, Res<GameConfig>, Res<FighterConfig>),
    (catalog, clock): (Res<Catalog>, Res<Clock>),
    mut outcomes: ResMut<Outcomes>,
    mut all_down: Local<bool>,
    mut dice: Local<Dice<'l'>>,
    mut fighters: Query<(&Fighter, &mut Body, &Intent)>,
) {
    if *all_down {
        return;
    }
    let radius = craft.radius;
    let slow_fall = clock.0 < game.cycles(drop.fast_secs + drop.glide_secs);
    let mut on_the_ground: Vec<Vec2> =
        fighters.iter().filter(|(_, body, _)| body.is_landed()).map(|(_, body, _)| body.position).collect();
    *all_down = true;
    let mut landing = Vec::new();
    for (fighter, mut body, intent) in
        fighters.iter_mut().filter(|(_, body, _)| body.presence == Presence::Airborne)
    {
        body.altitude -= if slow_fall && !intent.dive { drop.fall_speed } else { drop.dive_speed };
        if body.altitude > 0.0 {
            *all_down = false;
        } else {
            landing.push((fighter, body));
        }
    }
    // Shuffled, or the lower team would get every spot that two fighters dive for.
    landing.shuffle(&mut dice.0);
    for (fighter, mut body) in landing {
        let taken = |spot: Vec2| {
            on_the_ground.iter().any(|other| other.distance_squared(spot) < 4.0 * radius * radius)
        };
        let spot = catalog.arena.terrain.free_spot(body.position, radius, taken);
        on_the_ground.push(spot);
        (body.presence, body.altitude, body.position, body.previous) = (Presence::Landed, 0.0, spot, spot);
        outcomes.now.push(Outcome::Landed { fighter: fighter.id });
    }
}
