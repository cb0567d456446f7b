//! Fighters: who they are, where they start, and the stats that their gear gives them.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::death::Wounds;
use super::loadout::Loadout;
use super::pools::Pools;
use super::report::Tally;
use super::zone::Zone;
use super::{Catalog, Cycle, Rebind, Seed, Start, Step};
use crate::config::{Config, FighterConfig, Gear, Starts};
use crate::frame::{FighterId, Intent, Presence};
use crate::geometry::wrap_angle;
use crate::random;

/// Teammates on a ring of starts are this many radii apart.
const RING_SPACING: f32 = 4.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Start, spawn_fighters.in_set(Step::Begin));
    app.add_systems(Cycle, prepare_fighters.in_set(Step::Prepare));
    app.add_systems(Rebind, refit_fighters.in_set(Step::Prepare));
}

/// Each fighter's entity, by `FighterId`. A destroyed fighter keeps its entity.
#[derive(Resource, Deref)]
pub struct Roster(Vec<Entity>);

#[derive(Component)]
pub struct Fighter {
    pub id: FighterId,
    pub team: usize,
    /// What a human is asking for, if one flies it in its script's place.
    pub human: Option<Intent>,
    pub start: Vec2,
}

#[derive(Component, Default)]
pub struct Body {
    pub presence: Presence,
    pub position: Vec2,
    /// Where it was when the cycle began.
    pub previous: Vec2,
    pub velocity: Vec2,
    /// In radians, from -pi to pi.
    pub rotation: f32,
    pub altitude: f32,
    /// This cycle's thrust, of length 0 to 1.
    pub throttle: Vec2,
    pub boosting: bool,
}

impl Body {
    pub fn is_alive(&self) -> bool {
        self.presence != Presence::Destroyed
    }

    pub fn is_landed(&self) -> bool {
        self.presence == Presence::Landed
    }

    /// Adds to velocity. The cap is far above any real speed, and keeps extreme mods' sums finite.
    pub fn push(&mut self, change: Vec2) {
        const FASTEST: Vec2 = Vec2::splat(100_000.0);
        self.velocity = (self.velocity + change).clamp(-FASTEST, FASTEST);
    }
}

/// The fighter config with a fighter's shield and modules applied.
#[derive(Component, Clone, Copy, Debug)]
pub struct Stats {
    pub max_health: f32,
    pub max_shield: f32,
    pub mass: f32,
    pub thrust: f32,
    pub max_speed: f32,
    /// In radians a cycle.
    pub turn_speed: f32,
    pub sight_range: f32,
    pub cooling: f32,
    /// These two multiply the weapon's cooldown, and the recharge of shield and energy.
    pub cooldown_factor: f32,
    pub recharge_factor: f32,
}

impl Stats {
    pub fn new(config: &FighterConfig, loadout: &Loadout) -> Self {
        let factor =
            |stat: fn(&Gear) -> f32| loadout.modules().iter().map(|module| stat(module)).product::<f32>();
        Self {
            max_health: config.max_health * factor(|gear| gear.max_health),
            max_shield: loadout.shield_capacity(config),
            mass: config.mass * factor(|gear| gear.mass),
            thrust: config.thrust * factor(|gear| gear.thrust),
            max_speed: config.max_speed * factor(|gear| gear.max_speed),
            turn_speed: (config.turn_speed.to_radians() * factor(|gear| gear.turn_speed)).min(PI),
            sight_range: config.sight_range * factor(|gear| gear.sight_range),
            cooling: config.cooling * factor(|gear| gear.cooling),
            cooldown_factor: factor(|gear| gear.shoot_cooldown),
            recharge_factor: factor(|gear| gear.recharge),
        }
    }

    /// Takes up a change of gear or config. A pool that grows gains what was added to it.
    pub fn refit(&mut self, config: &FighterConfig, loadout: &Loadout, zone: &Zone, pools: &mut Pools) {
        let new = Self::new(config, loadout);
        let resize = |level: f32, old: f32, new: f32| (level + (new - old).max(0.0)).min(new);
        let may_heal = pools.health > 0.0 && zone.allows_healing();
        pools.health =
            resize(pools.health, if may_heal { self.max_health } else { new.max_health }, new.max_health);
        pools.shield = resize(pools.shield, self.max_shield, new.max_shield);
        pools.energy = pools.energy.min(config.max_energy);
        *self = new;
    }
}

/// Each fighter's position and facing.
fn starts(config: &Config, seed: u64) -> Vec<(Vec2, f32)> {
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

fn spawn_fighters(world: &mut World) {
    let config = world.resource::<Catalog>().0.clone();
    let (terrain, radius) = (&config.arena.terrain, config.fighter.radius);
    let altitude = if config.drop.enabled { config.drop.altitude } else { 0.0 };
    let presence = if altitude > 0.0 { Presence::Airborne } else { Presence::Landed };
    let is_ring = matches!(config.arena.starts, Starts::Ring { .. });
    let mut placed: Vec<Vec2> = Vec::new();
    let mut roster = Vec::new();
    for (id, (wanted, facing)) in starts(&config, world.resource::<Seed>().0).into_iter().enumerate() {
        let taken = |spot: Vec2| is_ring && placed.iter().any(|other| other.distance(spot) < 2.0 * radius);
        let position = terrain.free_spot(wanted, radius, taken);
        placed.push(position);
        let loadout = Loadout::new(config.items[&config.fighter.weapon.name].clone());
        let stats = Stats::new(&config.fighter, &loadout);
        let fighter = Fighter { id, team: id / config.game.team_size as usize, human: None, start: position };
        let body = Body {
            presence,
            position,
            previous: position,
            rotation: wrap_angle(facing),
            altitude,
            ..default()
        };
        let pools = Pools::full(&config.fighter, &stats);
        let records = (Intent::default(), Wounds::default(), Tally::default());
        roster.push(world.spawn((fighter, body, stats, pools, loadout, records)).id());
    }
    world.insert_resource(Roster(roster));
}

fn prepare_fighters(mut fighters: Query<(&Fighter, &mut Intent, &mut Pools)>) {
    for (fighter, mut intent, mut pools) in &mut fighters {
        *intent = fighter.human.unwrap_or_default();
        pools.cooldown = pools.cooldown.saturating_sub(1);
    }
}

fn refit_fighters(
    (catalog, craft): (Res<Catalog>, Res<FighterConfig>),
    zone: Res<Zone>,
    mut fighters: Query<(&mut Body, &mut Loadout, &mut Stats, &mut Pools)>,
) {
    for (mut body, mut loadout, mut stats, mut pools) in &mut fighters {
        loadout.rebind(&catalog);
        stats.refit(&craft, &loadout, &zone, &mut pools);
        if body.is_landed() {
            body.position = catalog.arena.terrain.free_spot(body.position, craft.radius, |_| false);
        }
    }
}
