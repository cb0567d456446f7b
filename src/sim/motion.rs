//! Thrust, turning and travel.

use bevy::prelude::*;

use super::air_drop::speed_factor;
use super::collision::Collisions;
use super::crowd::Crowd;
use super::fighter::{Body, Fighter};
use super::pools::Pools;
use super::stats::Stats;
use super::{Catalog, Clock, Cycle, Dice, Outcomes, Step};
use crate::config::{DropConfig, FighterConfig, GameConfig};
use crate::frame::{Intent, Presence};
use crate::geometry::wrap_angle;

/// Slower than this (units a cycle) is at rest, which spares the processor slow subnormal numbers.
const AT_REST: f32 = 1e-9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Cycle, (accelerate.in_set(Step::Physics), travel_and_turn.in_set(Step::Move)));
}

fn accelerate(
    (config, drop, game): (Res<FighterConfig>, Res<DropConfig>, Res<GameConfig>),
    clock: Res<Clock>,
    mut fighters: Query<(&mut Body, &mut Pools, &Stats, &Intent)>,
) {
    let in_the_air = speed_factor(&drop, &game, clock.0);
    for (body, mut pools, stats, intent) in fighters.iter_mut().filter(|(body, ..)| body.is_alive()) {
        let body = body.into_inner();
        body.throttle = intent.thrust.clamp_length_max(1.0);
        body.boosting = intent.boost
            && body.is_landed()
            && body.throttle != Vec2::ZERO
            && pools.energy >= config.boost_cost;
        let factor = if body.boosting {
            pools.energy -= config.boost_cost;
            config.boost_factor
        } else if body.is_landed() {
            1.0
        } else {
            in_the_air
        };
        // The factor scales thrust and top speed alike, so it cancels out of the drag.
        body.push(body.throttle * (stats.thrust * factor * pools.lasting.agility()));
        body.velocity *= stats.max_speed / (stats.max_speed + stats.thrust);
        if body.velocity.abs().max_element() < AT_REST {
            body.velocity = Vec2::ZERO;
        }
    }
}

fn travel_and_turn(
    (catalog, craft): (Res<Catalog>, Res<FighterConfig>),
    crowd: Res<Crowd>,
    mut outcomes: ResMut<Outcomes>,
    mut collisions: Local<Collisions>,
    mut dice: Local<Dice<'m'>>,
    mut fighters: Query<(&Fighter, &mut Body, &Stats, &Pools, &Intent)>,
) {
    let (terrain, radius) = (&catalog.arena.terrain, craft.radius);
    let landed = fighters.iter().filter(|(_, body, ..)| body.is_landed());
    collisions.begin(&crowd, landed.map(|(fighter, body, ..)| (fighter.id, body.position, body.velocity)));
    collisions.settle(terrain, &crowd, radius, &mut dice.0, &mut outcomes.now);
    for (fighter, body, stats, pools, intent) in fighters.iter_mut().filter(|(_, body, ..)| body.is_alive()) {
        let body = body.into_inner();
        body.previous = body.position;
        if body.presence == Presence::Airborne {
            let wanted = body.position + body.velocity;
            body.position = terrain.keep_inside(wanted, radius);
            body.velocity = Vec2::select(body.position.cmpeq(wanted), body.velocity, Vec2::ZERO);
        } else {
            (body.position, body.velocity) = collisions.end_of(fighter.id, terrain, radius);
        }
        let most = stats.turn_speed * pools.lasting.agility();
        let to_face =
            if intent.face == Vec2::ZERO { 0.0 } else { wrap_angle(intent.face.to_angle() - body.rotation) };
        let turn = intent.turn * most + to_face.clamp(-most, most);
        body.rotation = wrap_angle(body.rotation + turn.clamp(-most, most));
    }
}
