//! What a fighter carries, and what it would do with an item.

use std::sync::Arc;

use bevy::prelude::*;

use crate::config::{Category, Config, FighterConfig, Item};
use crate::frame::Carried;

const MOST_MODULES: usize = 8;

#[derive(Component)]
pub struct Loadout {
    weapon: Arc<Item>,
    spare_weapon: Option<Arc<Item>>,
    shield: Option<Arc<Item>>,
    kits: Vec<Arc<Item>>,
    modules: Vec<Arc<Item>>,
    /// The same by name, kept up to date for frames and scripts.
    carried: Arc<Carried>,
}

/// How much a fighter has to gain from an item, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    None,
    /// A weapon that would replace the one in hand, and is of no higher tier.
    Swap,
    /// A weapon that would replace the one in hand, and is of a higher tier.
    BetterSwap,
    /// It costs nothing worth keeping, so is taken by flying over it.
    PlainUpgrade,
}

/// The definition of the same name in `config`, if there still is one of the same category.
pub fn rebound(item: &Item, config: &Config) -> Option<Arc<Item>> {
    config.items.get(&item.name).filter(|new| new.category == item.category).cloned()
}

impl Loadout {
    pub fn new(weapon: Arc<Item>) -> Self {
        let carried = Arc::new(Carried { weapon: weapon.name, ..default() });
        Self { weapon, spare_weapon: None, shield: None, kits: Vec::new(), modules: Vec::new(), carried }
    }

    pub fn weapon(&self) -> &Arc<Item> {
        &self.weapon
    }

    pub fn spare_weapon(&self) -> Option<&Arc<Item>> {
        self.spare_weapon.as_ref()
    }

    pub fn kits(&self) -> &[Arc<Item>] {
        &self.kits
    }

    pub fn modules(&self) -> &[Arc<Item>] {
        &self.modules
    }

    pub fn carried(&self) -> &Arc<Carried> {
        &self.carried
    }

    pub fn shield_capacity(&self, config: &FighterConfig) -> f32 {
        self.shield.as_ref().map_or(config.starting_shield, |shield| shield.capacity).min(config.max_shield)
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<Item>> {
        [&self.weapon]
            .into_iter()
            .chain(&self.spare_weapon)
            .chain(&self.shield)
            .chain(&self.kits)
            .chain(&self.modules)
    }

    pub fn use_for(&self, item: &Item, config: &FighterConfig) -> Use {
        let plain_if = |wanted: bool| if wanted { Use::PlainUpgrade } else { Use::None };
        match item.category {
            Category::Shield => plain_if(item.capacity.min(config.max_shield) > self.shield_capacity(config)),
            Category::Kit => plain_if(self.kits.len() < config.max_kits as usize),
            Category::Module => {
                let fitted = self.modules.iter().find(|module| module.slot == item.slot);
                plain_if(fitted.map_or(self.modules.len() < MOST_MODULES, |fitted| item.tier > fitted.tier))
            }
            Category::Weapon
                if item.name == self.weapon.name || Some(item.name) == self.carried.spare_weapon =>
            {
                Use::None
            }
            Category::Weapon => {
                let has_room =
                    self.weapon.tier == 0 || self.spare_weapon.as_ref().is_none_or(|spare| spare.tier == 0);
                match item.tier {
                    1.. if has_room => Use::PlainUpgrade,
                    tier if tier > self.weapon.tier => Use::BetterSwap,
                    _ => Use::Swap,
                }
            }
        }
    }

    /// Takes an item that it has a use for, and gives back what that replaces.
    pub fn take(&mut self, item: Arc<Item>) -> Option<Arc<Item>> {
        let replaced = match item.category {
            Category::Shield => self.shield.replace(item),
            Category::Kit => {
                self.kits.push(item);
                None
            }
            Category::Module => {
                let fitted = self.modules.iter().position(|module| module.slot == item.slot);
                let replaced = fitted.map(|index| self.modules.remove(index));
                self.modules.push(item);
                replaced
            }
            Category::Weapon
                if self.spare_weapon.as_ref().is_none_or(|spare| spare.tier == 0 && item.tier > 0) =>
            {
                let to_hand = item.tier > self.weapon.tier;
                let spare = if to_hand { std::mem::replace(&mut self.weapon, item) } else { item };
                self.spare_weapon.replace(spare)
            }
            Category::Weapon => Some(std::mem::replace(&mut self.weapon, item)),
        };
        self.list();
        replaced
    }

    /// Says whether there was a weapon to swap to.
    pub fn swap_weapons(&mut self) -> bool {
        let Some(spare) = &mut self.spare_weapon else { return false };
        std::mem::swap(spare, &mut self.weapon);
        self.list();
        true
    }

    /// The smallest kit that heals `missing` health, or else the largest.
    pub fn take_kit(&mut self, missing: f32) -> Option<Arc<Item>> {
        self.kits.sort_by(|a, b| a.heals.total_cmp(&b.heals));
        let enough = self.kits.iter().position(|kit| kit.heals >= missing);
        let kit = self.kits.remove(enough.or(self.kits.len().checked_sub(1))?);
        self.list();
        Some(kit)
    }

    /// What the config no longer has is lost, and an empty hand gets the starting weapon.
    pub fn rebind(&mut self, config: &Config) {
        self.weapon = rebound(&self.weapon, config)
            .unwrap_or_else(|| config.items[&config.fighter.weapon.name].clone());
        for slot in [&mut self.spare_weapon, &mut self.shield] {
            *slot = slot.take().and_then(|item| rebound(&item, config));
        }
        for list in [&mut self.kits, &mut self.modules] {
            *list = list.iter().filter_map(|item| rebound(item, config)).collect();
        }
        self.list();
    }

    fn list(&mut self) {
        let names = |items: &[Arc<Item>]| items.iter().map(|item| item.name).collect();
        self.carried = Arc::new(Carried {
            weapon: self.weapon.name,
            spare_weapon: self.spare_weapon.as_ref().map(|item| item.name),
            shield: self.shield.as_ref().map(|item| item.name),
            kits: names(&self.kits),
            modules: names(&self.modules),
        });
    }
}
