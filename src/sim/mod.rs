//! The rules, as Bevy systems in a `World` of their own. Nothing here reads time, input or files.

mod air_drop;
pub mod bullet;
mod collision;
pub mod crowd;
mod death;
pub mod fighter;
pub mod frames;
pub mod hazard;
mod impact;
mod ledger;
pub mod loadout;
pub mod loot;
mod motion;
pub mod pick_up;
pub mod pools;
pub mod report;
mod spawner;
mod starts;
pub mod stats;
pub mod verdict;
pub mod weapon;
pub mod zone;

use std::sync::Arc;

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use crate::config::Config;
use crate::frame::{Command, Outcome};
use crate::random::{self, Random};

/// Runs once, as the match is made.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Start;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cycle;

/// Runs between cycles after the rules change, so that live things take up their new definitions.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rebind;

/// The steps of a cycle, in order. `Start` and `Rebind` order their systems by the same sets.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Last cycle's outcomes become this cycle's events.
    Begin,
    /// Intents are cleared and cooldowns tick.
    Prepare,
    Script,
    /// Shots, swaps and repairs that were asked for.
    Act,
    /// Velocities change.
    Physics,
    /// Contacts are found by sweeping, and fighters move up to them and slide on. Then they turn.
    Move,
    Land,
    /// The index of who is where catches up.
    Locate,
    Bullets,
    Spawns,
    Hazards,
    Fog,
    /// All impacts apply, in a shuffled order.
    Impacts,
    Lasting,
    PickUps,
    Deaths,
    StageTimer,
    Verdict,
    /// The cycle is counted and hashed.
    Record,
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Battle,
    /// The destroyed come back at once, nothing is counted, and there is no verdict.
    Lobby,
}

/// The whole config, for the arena and the tables of named things. Systems read each file's own
/// fields from that file's resource, such as `ZoneConfig`.
#[derive(Resource, Deref)]
pub struct Catalog(pub Arc<Config>);

#[derive(Resource, Clone, Copy)]
pub struct Seed(pub u64);

/// Cycles finished, which is also the number of the one being played.
#[derive(Resource, Clone, Copy, Default)]
pub struct Clock(pub u32);

#[derive(Resource, Default)]
pub struct Outcomes {
    pub now: Vec<Outcome>,
    pub last_cycle: Vec<Outcome>,
}

/// A system's own stream of random numbers. Each system has its own letter.
pub struct Dice<const PURPOSE: char>(pub Random);

impl<const PURPOSE: char> FromWorld for Dice<PURPOSE> {
    fn from_world(world: &mut World) -> Self {
        Self(random::stream(world.resource::<Seed>().0, &PURPOSE.to_string()))
    }
}

/// Makes a match, ready for its first cycle. `pilots` adds whatever flies the fighters.
pub fn build(config: Arc<Config>, seed: u64, mode: Mode, pilots: impl FnOnce(&mut App)) -> World {
    let mut app = App::empty();
    for label in [Start.intern(), Cycle.intern(), Rebind.intern()] {
        app.add_schedule(ordered_schedule(label));
    }
    insert_config(app.world_mut(), config);
    app.insert_resource(Seed(seed))
        .insert_resource(mode)
        .init_resource::<Clock>()
        .init_resource::<Outcomes>();
    app.add_systems(Cycle, pass_on_outcomes.in_set(Step::Begin));
    app.add_plugins((fighter::plugin, weapon::plugin, motion::plugin, air_drop::plugin, crowd::plugin));
    app.add_plugins((
        bullet::plugin,
        zone::plugin,
        spawner::plugin,
        hazard::plugin,
        impact::plugin,
        pools::plugin,
    ));
    app.add_plugins((
        loot::plugin,
        pick_up::plugin,
        death::plugin,
        ledger::plugin,
        verdict::plugin,
        report::plugin,
    ));
    pilots(&mut app);
    let mut world = std::mem::take(app.world_mut());
    world.run_schedule(Start);
    world
}

fn ordered_schedule(label: impl ScheduleLabel) -> Schedule {
    use Step::*;
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    let fighters = (Begin, Prepare, Script, Act, Physics, Move, Land, Locate).chain();
    let world =
        (Bullets, Spawns, Hazards, Fog, Impacts, Lasting, PickUps, Deaths, StageTimer, Verdict, Record)
            .chain();
    schedule.configure_sets((fighters, world).chain());
    schedule
}

fn insert_config(world: &mut World, config: Arc<Config>) {
    world.insert_resource(config.game.clone());
    world.insert_resource(config.fighter.clone());
    world.insert_resource(config.zone.clone());
    world.insert_resource(config.drop.clone());
    world.insert_resource(config.loot.clone());
    world.insert_resource(Catalog(config));
}

pub fn apply(world: &mut World, command: Command) {
    match command {
        Command::Fly(id, intent) => {
            let entity = world.resource::<fighter::Roster>()[id];
            if let Some(mut fighter) = world.get_mut::<fighter::Fighter>(entity) {
                fighter.human = intent;
            }
        }
        Command::SpawnHazard(name, at) => spawner::spawn_now(world, name, at),
        Command::Reconfigure(config) => {
            // Rebinding works out velocities and free spots afresh, and rounding would move the match.
            let has_new_rules = !config.plays_like(world.resource::<Catalog>());
            insert_config(world, config);
            if has_new_rules {
                world.run_schedule(Rebind);
            }
        }
    }
}

fn pass_on_outcomes(mut outcomes: ResMut<Outcomes>) {
    let Outcomes { now, last_cycle } = &mut *outcomes;
    std::mem::swap(now, last_cycle);
    now.clear();
}
