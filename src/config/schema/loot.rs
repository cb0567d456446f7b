//! `loot.ron`.

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::config::kind::{Amount, Positive, SomeCycles, Whole, plain_kind};
use crate::config::record::record;
use crate::name::Name;

record! {
    #[derive(Resource)]
    pub struct LootConfig as "loot" {
        /// Without loot nothing is placed, and the destroyed leave nothing.
        enabled: bool,
        /// Whether unique items may appear.
        uniques: bool,
        /// An item's size, in units.
        item_radius: Positive<1000>,
        /// A fighter takes a plain upgrade whose edge is this near its own, in units.
        auto_range: Amount,
        /// A fighter can ask for an item whose edge is this near its own, in units.
        pick_up_range: Amount,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Category {
    #[default]
    Weapon,
    Shield,
    Kit,
    Module,
}

plain_kind!(Category, "`Weapon`, `Shield`, `Kit` or `Module`");

impl Category {
    pub const ALL: [Self; 4] = [Self::Weapon, Self::Shield, Self::Kit, Self::Module];

    pub fn word(self) -> &'static str {
        ["weapon", "shield", "kit", "module"][self as usize]
    }
}

record! {
    pub struct Gear as "an item" {
        /// A few words for the pick-up prompt.
        about: Name = "\"\"",
        /// `Shield`, `Kit` or `Module`. A weapon becomes loot by its `tier` in `weapons.ron`.
        category: Category,
        /// 1 (common) to 4 (best).
        tier: Whole<1, 4> = "1",
        /// Appears at most once in a match, and only if `uniques` is on.
        unique: bool = "false",
        /// Its chance of being drawn, against the others of its category and tier.
        weight: Amount = "1",
        /// A shield's capacity.
        capacity: Amount = "0",
        /// Health that a kit restores.
        heals: Amount = "0",
        /// Cycles over which a kit restores it.
        heal_cycles: SomeCycles = "100",
        /// A fighter carries one module for each slot name, and a higher tier replaces a lower.
        slot: Name = "\"module\"",
        /// A module multiplies thrust by this.
        thrust: Positive<10> = "1",
        /// A module multiplies top speed by this.
        max_speed: Positive<10> = "1",
        /// A module multiplies turn speed by this.
        turn_speed: Positive<10> = "1",
        /// A module multiplies maximum health by this.
        max_health: Positive<10> = "1",
        /// A module multiplies mass by this.
        mass: Positive<10> = "1",
        /// A module multiplies sight range by this.
        sight_range: Positive<10> = "1",
        /// A module multiplies the wait between shots by this.
        shoot_cooldown: Positive<10> = "1",
        /// A module multiplies cooling by this.
        cooling: Positive<10> = "1",
        /// A module multiplies shield and energy recharge by this.
        recharge: Positive<10> = "1",
    }
}

record! {
    pub struct Prize as "a prize" {
        /// The item's category.
        category: Category,
        /// The item's tier, or the next one down that has any.
        tier: Whole<1, 4>,
    }
}
