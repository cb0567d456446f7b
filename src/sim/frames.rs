//! The match as plain data, for the window and for replays.

use bevy::ecs::system::SystemState;
use bevy::prelude::*;

use super::bullet::Bullets;
use super::fighter::{Body, Fighter, Roster};
use super::hazard::{Hazards, Instance};
use super::ledger::Ledger;
use super::loadout::Loadout;
use super::loot::Loot;
use super::pools::Pools;
use super::stats::Stats;
use super::zone::Zone;
use super::{Catalog, Clock, Outcomes};
use crate::frame::{BulletView, FighterView, Frame, Outcome};

/// Gentler contacts than this (units a cycle) are not worth showing or recording.
const BUMP_SPEED: f32 = 2.5;

type Shown = (&'static Fighter, &'static Body, &'static Pools, &'static Stats, &'static Loadout);

/// Builds frames. It keeps its query between calls, so belongs to one world.
pub struct FrameBuilder(SystemState<Query<'static, 'static, Shown>>);

impl FrameBuilder {
    pub fn new(world: &mut World) -> Self {
        Self(SystemState::new(world))
    }

    pub fn frame(&mut self, world: &mut World) -> Frame {
        let items = world.resource_mut::<Loot>().views();
        let (config, zone, ledger) =
            (world.resource::<Catalog>(), world.resource::<Zone>(), world.resource::<Ledger>());
        let query = self.0.get(world).expect("a query is always valid");
        let view = |(fighter, body, pools, stats, loadout): (&Fighter, &Body, &Pools, &Stats, &Loadout)| {
            let score = ledger.of_fighter(fighter.id);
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
                kills: score.kills,
                damage_dealt: score.damage_dealt,
                carried: loadout.carried().clone(),
            }
        };
        let mut fighters = Vec::with_capacity(world.resource::<Roster>().len());
        fighters.extend(query.iter_many(world.resource::<Roster>().iter()).map(view));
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
