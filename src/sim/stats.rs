//! The fighter config with one fighter's shield and modules applied.

use std::f32::consts::PI;

use bevy::prelude::Component;

use super::loadout::Loadout;
use super::pools::Pools;
use super::zone::Zone;
use crate::config::{FighterConfig, Gear};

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
