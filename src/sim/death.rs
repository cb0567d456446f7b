//! Deaths: their cause, who gets the kill, and what is left behind.

use bevy::prelude::*;

use super::crowd::Crowd;
use super::fighter::{Body, Fighter};
use super::ledger::Ledger;
use super::loadout::Loadout;
use super::loot::{Loot, Pile};
use super::pools::Pools;
use super::stats::Stats;
use super::{Catalog, Clock, Cycle, Mode, Outcomes, Step};
use crate::config::{FighterConfig, GameConfig, LootConfig};
use crate::frame::{Cause, Death, FighterId, Outcome, Presence};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Deaths>().add_systems(Cycle, destroy_fighters.in_set(Step::Deaths));
}

#[derive(Clone, Copy)]
pub struct Blow {
    pub cause: Cause,
    pub enemy: Option<FighterId>,
}

/// What has hurt a fighter lately.
#[derive(Component, Default)]
pub struct Wounds {
    /// What last took health.
    pub last: Option<Blow>,
    pub corroded_by: Option<Blow>,
    /// The last enemy to hit it, and the cycle.
    pub last_enemy: Option<(FighterId, u32)>,
}

/// Oldest first.
#[derive(Resource, Default, Deref)]
pub struct Deaths(Vec<Death>);

type Mortal<'a> = (&'a Fighter, &'a Stats, &'a Loadout, &'a mut Body, &'a mut Pools, &'a mut Wounds);

fn destroy_fighters(
    (game, craft, loot_config): (Res<GameConfig>, Res<FighterConfig>, Res<LootConfig>),
    (catalog, clock, mode): (Res<Catalog>, Res<Clock>, Res<Mode>),
    (mut deaths, mut ledger, mut outcomes): (ResMut<Deaths>, ResMut<Ledger>, ResMut<Outcomes>),
    mut crowd: ResMut<Crowd>,
    mut loot: ResMut<Loot>,
    mut fighters: Query<Mortal>,
) {
    for (fighter, stats, loadout, mut body, mut pools, mut wounds) in &mut fighters {
        if pools.health > 0.0 || !body.is_alive() {
            continue;
        }
        let Blow { cause, enemy } = wounds.last.unwrap_or(Blow { cause: Cause::Fog, enemy: None });
        let is_recent =
            |&(_, cycle): &(FighterId, u32)| clock.0 - cycle <= game.cycles(game.kill_credit_secs);
        let killer = enemy.or(wounds.last_enemy.filter(is_recent).map(|(enemy, _)| enemy));
        let position = body.position;
        outcomes.now.push(Outcome::Destroyed { fighter: fighter.id, killer, cause, position });
        if *mode == Mode::Lobby {
            let radius = craft.radius;
            let taken = |spot| crowd.landed_within(spot, 2.0 * radius).next().is_some();
            let start = catalog.arena.terrain.free_spot(fighter.start, radius, taken);
            *body = Body::new(Presence::Landed, start, body.rotation);
            (*pools, *wounds) = (Pools::full(&craft, stats), Wounds::default());
        } else {
            *body = Body::new(Presence::Destroyed, position, body.rotation);
            *pools = Pools::default();
            deaths.0.push(Death { cycle: clock.0, fighter: fighter.id, killer, cause, position });
            ledger.add_kill(killer);
            if loot_config.enabled {
                let contents = loadout.all().cloned().collect();
                loot.put(&catalog, Pile { position, rotation: body.rotation, is_container: true, contents });
            }
        }
        crowd.note(fighter, &body);
        crowd.reindex();
    }
}
