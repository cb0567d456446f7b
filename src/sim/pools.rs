//! A fighter's four pools, and what changes them each cycle: lasting damage, recharge and repair.

use bevy::prelude::*;

use super::death::Wounds;
use super::fighter::{Body, Fighter};
use super::ledger::Ledger;
use super::stats::Stats;
use super::zone::Zone;
use super::{Cycle, Outcomes, Step};
use crate::config::FighterConfig;
use crate::frame::{Intent, Outcome};

/// A shield under this is empty.
pub const EMPTY_SHIELD: f32 = 0.001;
/// A lasting level under this is gone, which spares the processor slow subnormal numbers.
const FADED: f32 = 1e-7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Cycle, tend_pools.in_set(Step::Lasting));
}

#[derive(Component, Clone, Debug, Default)]
pub struct Pools {
    pub health: f32,
    pub shield: f32,
    pub energy: f32,
    pub heat: f32,
    pub lasting: Lasting,
    /// Cycles until it can shoot.
    pub cooldown: u32,
    pub overheated: bool,
    /// Cycles until the shield starts to recharge.
    pub shield_wait: u32,
    pub repair: Option<Repair>,
}

#[derive(Clone, Copy, Debug)]
pub struct Repair {
    pub per_cycle: f32,
    pub cycles_left: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lasting {
    pub discharge: f32,
    pub corrosion: f32,
    pub ion: f32,
    pub burn: f32,
    pub slowing: f32,
    pub disruption: f32,
    pub scrambling: f32,
}

impl Lasting {
    /// Multiplies acceleration and turning.
    pub fn agility(&self) -> f32 {
        1.0 / (1.0 + 0.05 * self.slowing)
    }

    pub fn jam_chance(&self) -> f32 {
        1.0 - (-self.scrambling / 70.0).exp2()
    }

    /// A bit for each of `LASTING_KINDS` that a player would feel.
    pub fn noticeable(&self) -> u8 {
        let drains = [self.discharge, self.corrosion, self.ion, self.burn].map(|level| level > 0.01);
        let hindrances = [self.slowing > 1.0, self.disruption > 5.0, self.scrambling > 3.0];
        drains.iter().chain(&hindrances).rev().fold(0, |bits, &felt| bits << 1 | u8::from(felt))
    }

    fn shrink(&mut self, share: f32) {
        let Self { discharge, corrosion, ion, burn, slowing, disruption, scrambling } = self;
        for level in [discharge, corrosion, ion, burn, slowing, disruption, scrambling] {
            *level = if *level < FADED { 0.0 } else { *level * (1.0 - share) };
        }
    }
}

impl Pools {
    pub fn full(config: &FighterConfig, stats: &Stats) -> Self {
        Self { health: stats.max_health, shield: stats.max_shield, energy: config.max_energy, ..default() }
    }

    pub fn can_shoot(&self) -> bool {
        self.cooldown == 0 && !self.overheated
    }

    /// Lowers the shield, or with a negative amount raises it, and gives what was lost.
    pub fn drain_shield(&mut self, amount: f32, capacity: f32) -> f32 {
        let before = self.shield;
        self.shield = (before - amount).clamp(0.0, capacity);
        if amount > 0.0 && self.shield < EMPTY_SHIELD {
            self.shield = 0.0;
        }
        before - self.shield
    }

    /// The same for health.
    pub fn drain_health(&mut self, amount: f32, max_health: f32) -> f32 {
        let before = self.health;
        self.health = (before - amount).clamp(0.0, max_health);
        before - self.health
    }
}

type Tended<'a> = (&'a Fighter, &'a Body, &'a Stats, &'a Intent, &'a mut Pools, &'a mut Wounds);

fn tend_pools(
    config: Res<FighterConfig>,
    zone: Res<Zone>,
    mut ledger: ResMut<Ledger>,
    mut outcomes: ResMut<Outcomes>,
    mut fighters: Query<Tended>,
) {
    for (fighter, body, stats, intent, pools, mut wounds) in &mut fighters {
        let pools = pools.into_inner();
        if pools.health <= 0.0 {
            continue;
        }
        if pools.lasting != Lasting::default() {
            let lasting = pools.lasting;
            pools.drain_shield(lasting.discharge, stats.max_shield);
            let corroded = pools.drain_health(lasting.corrosion, stats.max_health);
            if corroded > 0.0 {
                wounds.last = wounds.corroded_by;
                ledger.add_damage(wounds.last.and_then(|blow| blow.enemy), corroded);
            }
            pools.energy = (pools.energy - lasting.ion).max(0.0);
            pools.heat += lasting.burn;
            pools.lasting.shrink(config.lasting_decay);
        }

        if pools.shield_wait > 0 {
            pools.shield_wait -= 1;
        } else {
            pools.drain_shield(-config.shield_recharge * stats.recharge_factor, stats.max_shield);
        }
        // Not while boost is held either, or an empty pool would give a stutter of free boosts.
        if !intent.boost && !body.boosting {
            pools.energy =
                (pools.energy + config.energy_recharge * stats.recharge_factor).min(config.max_energy);
        }

        if pools.heat >= config.max_heat && !pools.overheated {
            pools.overheated = true;
            outcomes.now.push(Outcome::Overheated { fighter: fighter.id });
        }
        pools.heat = (pools.heat.min(config.max_heat) - stats.cooling).max(0.0);
        if pools.heat < config.max_heat * config.unlock_heat || pools.heat == 0.0 {
            pools.overheated = false;
        }

        if let Some(repair) = pools.repair.take().filter(|_| zone.allows_healing() && pools.health > 0.0) {
            pools.drain_health(-repair.per_cycle, stats.max_health);
            pools.repair =
                (repair.cycles_left > 1).then_some(Repair { cycles_left: repair.cycles_left - 1, ..repair });
        }
    }
}
