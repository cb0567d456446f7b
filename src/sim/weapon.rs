//! What a fighter does with its gear: shooting, swapping weapons and repairing.

use bevy::prelude::*;
use rand::RngExt;

use super::bullet::Bullets;
use super::fighter::{Body, Fighter};
use super::loadout::Loadout;
use super::pools::{Pools, Repair};
use super::stats::Stats;
use super::zone::Zone;
use super::{Cycle, Dice, Outcomes, Step};
use crate::config::{GameConfig, Weapon};
use crate::frame::{Intent, Outcome};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Cycle, act.in_set(Step::Act));
}

/// Cycles from one shot to the next, with modules.
pub fn shoot_cooldown(weapon: &Weapon, stats: &Stats) -> u32 {
    ((weapon.shoot_cooldown as f32 * stats.cooldown_factor + 0.5) as u32).max(1)
}

pub fn can_shoot(body: &Body, pools: &Pools) -> bool {
    body.is_landed() && pools.can_shoot()
}

pub fn can_repair(pools: &Pools, stats: &Stats, loadout: &Loadout, zone: &Zone) -> bool {
    pools.repair.is_none()
        && pools.health < stats.max_health
        && !loadout.kits().is_empty()
        && zone.allows_healing()
}

type Actor<'a> = (&'a Fighter, &'a Intent, &'a Stats, &'a mut Body, &'a mut Pools, &'a mut Loadout);

fn act(
    game: Res<GameConfig>,
    zone: Res<Zone>,
    mut bullets: ResMut<Bullets>,
    mut outcomes: ResMut<Outcomes>,
    mut dice: Local<Dice<'w'>>,
    mut fighters: Query<Actor>,
) {
    for (fighter, intent, stats, mut body, mut pools, mut loadout) in &mut fighters {
        if !(intent.shoot || intent.swap_weapon || intent.repair) || !body.is_alive() {
            continue;
        }
        if intent.shoot && can_shoot(&body, &pools) {
            let (item, weapon) = (loadout.weapon(), loadout.weapon().as_weapon());
            pools.cooldown = shoot_cooldown(weapon, stats);
            if pools.lasting.scrambling > 0.0 && dice.0.random::<f32>() < pools.lasting.jam_chance() {
                outcomes.now.push(Outcome::Jammed { fighter: fighter.id });
            } else {
                for bullet in 0..weapon.bullets {
                    // Each bullet has its own slice of the cone, so that a fan has no big gaps.
                    let across = (bullet as f32 + dice.0.random::<f32>()) / weapon.bullets as f32 - 0.5;
                    bullets.fire(
                        fighter,
                        item,
                        body.position,
                        body.rotation + across * weapon.spread.to_radians(),
                    );
                }
                pools.heat += weapon.heat;
                let recoil = Vec2::from_angle(body.rotation) * -weapon.recoil / stats.mass;
                body.push(recoil);
                outcomes.now.push(Outcome::Shot { fighter: fighter.id, weapon: item.name });
            }
        }
        if intent.swap_weapon && loadout.swap_weapons() {
            outcomes.now.push(Outcome::Swapped { fighter: fighter.id });
        }
        if intent.repair
            && can_repair(&pools, stats, &loadout, &zone)
            && let Some(kit) = loadout.take_kit(stats.max_health - pools.health)
        {
            pools.repair =
                Some(Repair { per_cycle: kit.heals / kit.heal_cycles as f32, cycles_left: kit.heal_cycles });
            outcomes.now.push(Outcome::BeganRepair { fighter: fighter.id, kit: kit.name });
        }
    }
    bullets.thin_out(game.teams as usize);
}
