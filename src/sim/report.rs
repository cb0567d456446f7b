//! A match's running totals, its hash, and its result.

use bevy::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::bullet::Bullets;
use super::death::Deaths;
use super::fighter::Body;
use super::hazard::Hazards;
use super::ledger::{Ledger, Score};
use super::pools::Pools;
use super::verdict::Standings;
use super::zone::Zone;
use super::{Clock, Cycle, Seed, Step};
use crate::config::{FighterConfig, GameConfig};
use crate::frame::{MatchResult, TeamResult};

/// A fighter that thrusts this long while moving less than its radius is stuck.
const STUCK_SECS: f32 = 2.0;
/// A lesser throttle is holding a position, not trying to leave it.
const STUCK_THROTTLE: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Totals>();
    app.add_systems(Cycle, record_cycle.in_set(Step::Record));
}

/// How long a fighter has thrust without leaving `anchor`.
#[derive(Component, Default)]
pub struct Tally {
    anchor: Vec2,
    straining: u32,
}

#[derive(Resource, Default)]
struct Totals {
    hash: u64,
    fighter_cycles: u64,
    stuck_cycles: u64,
}

fn record_cycle(
    (game, craft): (Res<GameConfig>, Res<FighterConfig>),
    (zone, bullets, hazards): (Res<Zone>, Res<Bullets>, Res<Hazards>),
    mut clock: ResMut<Clock>,
    totals: ResMut<Totals>,
    mut course: Local<Vec<[u8; 4]>>,
    mut fighters: Query<(&Body, &Pools, &mut Tally)>,
) {
    let totals = totals.into_inner();
    let stuck_after = game.cycles(STUCK_SECS);
    course.clear();
    for (body, pools, mut tally) in fighters.iter_mut().filter(|(body, ..)| body.is_alive()) {
        course.extend(
            [body.position.x, body.position.y, body.rotation, pools.health, pools.shield]
                .map(f32::to_le_bytes),
        );
        totals.fighter_cycles += 1;
        let stays = body.position.distance_squared(tally.anchor) < craft.radius.powi(2);
        if stays && body.is_landed() && body.throttle.length_squared() > STUCK_THROTTLE * STUCK_THROTTLE {
            tally.straining += 1;
            // The spell counts whole once it has lasted long enough.
            let newly_stuck = if tally.straining == stuck_after {
                stuck_after
            } else {
                u32::from(tally.straining > stuck_after)
            };
            totals.stuck_cycles += u64::from(newly_stuck);
        } else {
            *tally = Tally { anchor: body.position, straining: 0 };
        }
    }
    let drift: Vec2 = hazards.live.iter().map(|instance| instance.position).sum();
    let target = zone.map.target(zone.stage).center;
    course.extend([bullets.flying.len() as f32, drift.x, drift.y, target.x, target.y].map(f32::to_le_bytes));
    totals.hash = xxh3_64_with_seed(course.as_flattened(), totals.hash);
    clock.0 += 1;
}

/// The result so far. The teams' scripts and errors are for the caller to fill in.
pub fn result(world: &World) -> MatchResult {
    let (standings, ledger, totals) =
        (world.resource::<Standings>(), world.resource::<Ledger>(), world.resource::<Totals>());
    let team = |(team, place): (usize, u32)| {
        let Score { kills, damage_dealt } = ledger.of_team(team);
        TeamResult { place, kills, damage_dealt, ..default() }
    };
    MatchResult {
        seed: world.resource::<Seed>().0,
        cycles: world.resource::<Clock>().0,
        fighter_cycles: totals.fighter_cycles,
        stuck_cycles: totals.stuck_cycles,
        verdict: standings.verdict,
        hash: totals.hash,
        teams: standings.places(ledger).into_iter().enumerate().map(team).collect(),
        deaths: world.resource::<Deaths>().to_vec(),
        changed_in_flight: false,
    }
}
