//! Fighters: who they are, their bodies, and their making.

use bevy::prelude::*;

use super::death::Wounds;
use super::loadout::Loadout;
use super::pools::Pools;
use super::report::Tally;
use super::starts::starts;
use super::stats::Stats;
use super::zone::Zone;
use super::{Catalog, Cycle, Rebind, Seed, Start, Step};
use crate::config::{FighterConfig, Starts};
use crate::frame::{FighterId, Intent, Presence};
use crate::geometry::wrap_angle;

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
    /// At rest, at ground level.
    pub fn new(presence: Presence, position: Vec2, rotation: f32) -> Self {
        Self { presence, position, previous: position, rotation, ..default() }
    }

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

fn spawn_fighters(world: &mut World) {
    let config = world.resource::<Catalog>().0.clone();
    let (terrain, radius) = (&config.arena.terrain, config.fighter.radius);
    let altitude = config.drop.starting_altitude();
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
        let body = Body { altitude, ..Body::new(presence, position, wrap_angle(facing)) };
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
