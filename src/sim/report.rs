//! What the match tells the outside: its frames, its running totals, and its result.

use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::bullet::Bullets;
use super::death::Deaths;
use super::fighter::{Body, Fighter, Roster, Stats};
use super::hazard::{Hazards, Instance};
use super::loadout::Loadout;
use super::loot::Loot;
use super::pools::Pools;
use super::verdict::Standings;
use super::zone::Zone;
use super::{Catalog, Clock, Cycle, Mode, Outcomes, Seed, Step};
use crate::config::GameConfig;
use crate::frame::{BulletView, FighterId, FighterView, Frame, MatchResult, Outcome, TeamResult};

/// A fighter that thrusts this long while moving less than its radius is stuck.
const STUCK_SECS: f32 = 2.0;
/// A lesser throttle is holding a position, not trying to leave it.
const STUCK_THROTTLE: f32 = 0.3;
/// Gentler contacts than this (units a cycle) are not worth showing or recording.
const BUMP_SPEED: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DamageDealt>().init_resource::<Totals>();
    app.add_systems(Cycle, record_cycle.in_set(Step::Record));
}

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

    pub fn by_team(&self, team: usize, team_size: usize) -> f32 {
        self.0.iter().skip(team * team_size).take(team_size).sum()
    }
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
    (catalog, zone, bullets, hazards): (Res<Catalog>, Res<Zone>, Res<Bullets>, Res<Hazards>),
    mut clock: ResMut<Clock>,
    totals: ResMut<Totals>,
    mut course: Local<Vec<[u8; 4]>>,
    mut fighters: Query<(&Body, &Pools, &mut Tally)>,
) {
    let totals = totals.into_inner();
    let stuck_after = catalog.game.cycles(STUCK_SECS);
    course.clear();
    for (body, pools, mut tally) in fighters.iter_mut().filter(|(body, ..)| body.is_alive()) {
        course.extend(
            [body.position.x, body.position.y, body.rotation, pools.health, pools.shield]
                .map(f32::to_le_bytes),
        );
        totals.fighter_cycles += 1;
        let stays = body.position.distance_squared(tally.anchor) < catalog.fighter.radius.powi(2);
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

type Shown = (&'static Fighter, &'static Body, &'static Pools, &'static Stats, &'static Loadout);

/// Builds frames. It keeps its query between calls, so belongs to one world.
pub struct FrameBuilder(SystemState<Query<'static, 'static, Shown>>);

impl FrameBuilder {
    pub fn new(world: &mut World) -> Self {
        Self(SystemState::new(world))
    }

    pub fn frame(&mut self, world: &mut World) -> Frame {
        let items = world.resource_mut::<Loot>().views();
        let (config, zone, dealt) =
            (world.resource::<Catalog>(), world.resource::<Zone>(), world.resource::<DamageDealt>());
        let query = self.0.get(world).expect("a query is always valid");
        let view = |(fighter, body, pools, stats, loadout): (&Fighter, &Body, &Pools, &Stats, &Loadout)| {
            FighterView {
                presence: body.presence,
                is_player: fighter.human.is_some(),
                position: body.position,
                rotation: body.rotation,
                altitude: body.altitude,
                throttle: body.throttle,
                health: pools.health,
                max_health: stats.max_health,
                shield: pools.shield,
                max_shield: stats.max_shield,
                energy: pools.energy / config.fighter.max_energy,
                heat: pools.heat / config.fighter.max_heat,
                cooldown: pools.cooldown,
                overheated: pools.overheated,
                boosting: body.boosting,
                repairing: pools.repair.is_some(),
                lasting: pools.lasting.noticeable(),
                kills: 0,
                damage_dealt: dealt.0.get(fighter.id).copied().unwrap_or(0.0),
                carried: loadout.carried().clone(),
            }
        };
        let mut fighters = Vec::with_capacity(world.resource::<Roster>().len());
        fighters.extend(query.iter_many(world.resource::<Roster>().iter()).map(view));
        for killer in world.resource::<Deaths>().iter().filter_map(|death| death.killer) {
            fighters[killer].kills += 1;
        }
        let bullets = world.resource::<Bullets>().flying.iter().map(|bullet| BulletView {
            uid: bullet.uid,
            owner: bullet.owner,
            weapon: bullet.item.name,
            position: bullet.position,
            velocity: bullet.velocity(),
        });
        let is_shown =
            |outcome: &&Outcome| !matches!(outcome, Outcome::Collided { speed, .. } if *speed < BUMP_SPEED);
        Frame {
            cycle: world.resource::<Clock>().0,
            fighters,
            bullets: bullets.collect(),
            hazards: world.resource::<Hazards>().live.iter().map(Instance::view).collect(),
            items,
            stage: zone.stage,
            stage_cycles_left: zone.cycles_left(config),
            outcomes: world.resource::<Outcomes>().now.iter().filter(is_shown).cloned().collect(),
        }
    }
}

/// The result so far. The teams' scripts and errors are for the caller to fill in.
pub fn result(world: &World) -> MatchResult {
    let (standings, dealt, totals) =
        (world.resource::<Standings>(), world.resource::<DamageDealt>(), world.resource::<Totals>());
    let (deaths, team_size) = (world.resource::<Deaths>(), world.resource::<GameConfig>().team_size as usize);
    let team = |(team, place): (usize, u32)| TeamResult {
        place,
        damage_dealt: dealt.by_team(team, team_size),
        ..default()
    };
    let mut teams: Vec<TeamResult> = standings.places(dealt).into_iter().enumerate().map(team).collect();
    for killer in deaths.iter().filter_map(|death| death.killer) {
        teams[killer / team_size].kills += 1;
    }
    MatchResult {
        seed: world.resource::<Seed>().0,
        cycles: world.resource::<Clock>().0,
        fighter_cycles: totals.fighter_cycles,
        stuck_cycles: totals.stuck_cycles,
        verdict: standings.verdict,
        hash: totals.hash,
        teams,
        deaths: deaths.to_vec(),
        changed_in_flight: false,
    }
}
