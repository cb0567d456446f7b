//! When and where hazards start.

use std::sync::Arc;

use bevy::prelude::*;
use rand::seq::IteratorRandom;

use super::crowd::Crowd;
use super::hazard::Hazards;
use super::zone::Zone;
use super::{Catalog, Cycle, Outcomes, Rebind, Seed, Start, Step};
use crate::config::{Config, Hazard, Place, Spawn};
use crate::frame::FighterId;
use crate::name::Name;
use crate::random::{self, Random};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Spawners>().init_resource::<Orders>();
    app.add_systems(Start, set_up_spawners.in_set(Step::Spawns));
    app.add_systems(Cycle, start_hazards.in_set(Step::Spawns));
    app.add_systems(Rebind, set_up_spawners.in_set(Step::Spawns));
}

/// A hazard to start at a given place, for a weapon or the workshop.
pub struct Order {
    pub hazard: Name,
    pub position: Vec2,
    pub owner: Option<FighterId>,
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Orders(Vec<Order>);

#[derive(Resource, Default)]
struct Spawners(Vec<Spawner>);

/// The spawns of one hazard. Each has its own random numbers, so adding one moves no other.
struct Spawner {
    name: Name,
    hazard: Arc<Hazard>,
    random: Random,
    /// For each spawn, the cycles to its next start, or `None` once it has no more.
    waits: Vec<Option<u32>>,
}

pub(super) fn spawn_now(world: &mut World, hazard: Name, position: Vec2) {
    world.resource_mut::<Orders>().push(Order { hazard, position, owner: None });
}

/// After a reload, a hazard whose spawns changed starts over at once, so that the change is seen.
fn set_up_spawners(
    catalog: Res<Catalog>,
    seed: Res<Seed>,
    clock: Res<super::Clock>,
    mut spawners: ResMut<Spawners>,
    mut hazards: ResMut<Hazards>,
) {
    let mut old = std::mem::take(&mut spawners.0);
    for (&name, hazard) in &catalog.hazards {
        let starts_alike = |old: &Hazard| {
            (&old.spawns, &old.with, old.permanent) == (&hazard.spawns, &hazard.with, hazard.permanent)
        };
        let known = old.iter().position(|old| old.name == name).map(|index| old.swap_remove(index));
        if let Some(known) = known.filter(|known| starts_alike(&known.hazard)) {
            spawners.0.push(Spawner { hazard: hazard.clone(), ..known });
            continue;
        }
        hazards.live.retain(|instance| instance.leader != name || instance.life.is_some());
        let mut random = random::stream(seed.0, &format!("hazard {}", name.as_str()));
        let mut first_wait = |spawn: &Spawn| {
            Some(spawn.every.filter(|_| clock.0 == 0).map_or(1, |every| every.draw(&mut random)))
        };
        let waits = hazard.spawns.iter().map(&mut first_wait).collect();
        spawners.0.push(Spawner { name, hazard: hazard.clone(), random, waits });
    }
}

/// `None` if there is no such place just now.
fn origin(spawn: &Spawn, config: &Config, zone: &Zone, crowd: &Crowd, random: &mut Random) -> Option<Vec2> {
    /// Draws before settling for a place that is pulled in from outside the arena.
    const TRIES: usize = 20;
    let terrain = &config.arena.terrain;
    let place = match spawn.at {
        Place::Point(x, y) => Vec2::new(x, y),
        Place::Landmark(name) => config.arena.landmark(name.name)?.position,
        Place::Anywhere => random::in_box(random, terrain.half_size()),
        Place::InSafeZone => {
            let circle = zone.map.target(zone.stage);
            let mut draws = (0..TRIES).map(|_| circle.center + random::in_ring(random, 0.0, circle.radius));
            draws.find(|&place| terrain.keep_inside(place, 0.0) == place).unwrap_or(circle.center)
        }
        Place::AtFighter => crowd.landed().choose(random)?.1.position,
    };
    Some(place + random::direction(random) * spawn.offset.draw(random))
}

fn start_hazards(
    (catalog, zone, crowd): (Res<Catalog>, Res<Zone>, Res<Crowd>),
    (mut spawners, mut orders): (ResMut<Spawners>, ResMut<Orders>),
    mut hazards: ResMut<Hazards>,
    mut outcomes: ResMut<Outcomes>,
) {
    for Spawner { name, hazard, random, waits } in &mut spawners.0 {
        for (spawn, wait) in hazard.spawns.iter().zip(waits) {
            let Some(cycles) =
                wait.as_mut().filter(|_| (spawn.stages.min..=spawn.stages.max).contains(&zone.stage))
            else {
                continue;
            };
            *cycles -= 1;
            if *cycles > 0 {
                continue;
            }
            // A single start at a fighter waits for one to land, or the drop would swallow it.
            if spawn.every.is_none() && spawn.at == Place::AtFighter && crowd.landed().next().is_none() {
                *cycles = 1;
                continue;
            }
            *wait = spawn.every.map(|every| every.draw(random));
            for _ in 0..spawn.count.draw(random).min(hazards.room()) {
                let Some(position) = origin(spawn, &catalog, &zone, &crowd, random) else { break };
                let order = Order { hazard: *name, position, owner: None };
                if !hazards.start(&catalog, order, random, &mut outcomes.now) {
                    break;
                }
            }
        }
    }
    for order in orders.drain(..) {
        if let Some(spawner) = spawners.0.iter_mut().find(|spawner| spawner.name == order.hazard) {
            hazards.start(&catalog, order, &mut spawner.random, &mut outcomes.now);
        }
    }
}
