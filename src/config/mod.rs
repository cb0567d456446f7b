//! From files to checked, typed values: layering, names and diagnostics.

mod diagnostic;
mod escape;
mod folder;
pub mod kind;
mod layering;
mod layout;
pub mod lexer;
mod links;
mod lint;
mod load;
mod misnamed;
mod mods;
mod parse_errors;
mod placement;
mod reading;
pub mod record;
pub mod reference;
mod scatter;
mod schema;
mod sense_checks;
mod slips;
mod starts;
mod value;

use std::ops::Deref;
use std::sync::Arc;

use indexmap::IndexMap;

pub use diagnostic::{Diagnostic, Label, Severity, Source};
pub use escape::{Escape, escapes};
pub use folder::{FILES, Folder, Unsaved};
pub use layout::{Landmark, Layout, LootSpot, Obstacle};
pub use load::{Loaded, Request, load};
pub use mods::{find_mod, list_mods};
pub use schema::*;
pub use value::{Color, Ref, Span};

use crate::name::Name;

/// Named things, in the order in which they were first written.
pub type Table<T> = IndexMap<Name, Arc<T>>;

/// Everything that the files say. Every name in it exists.
#[derive(Clone)]
pub struct Config {
    pub game: GameConfig,
    pub lobby: LobbyConfig,
    pub drop: DropConfig,
    pub fighter: FighterConfig,
    pub zone: ZoneConfig,
    pub loot: LootConfig,
    pub arena: Arc<Layout>,
    pub lobby_arena: Arc<Layout>,
    pub weapons: Table<Weapon>,
    /// All that a fighter can carry, the weapons included.
    pub items: Table<Item>,
    pub hazards: Table<Hazard>,
    pub cues: EffectCues,
    pub effects: Table<Effect>,
    pub elements: Table<Element>,
    pub music: Music,
    pub sounds: Table<Sound>,
    pub theme: Arc<Theme>,
    /// The folder whose `scripts/` holds each team script.
    pub scripts: IndexMap<Name, Folder>,
}

#[derive(Debug)]
pub struct Item {
    pub name: Name,
    pub gear: Gear,
    pub weapon: Option<Arc<Weapon>>,
}

impl Item {
    /// Its rules as a weapon. Only weapons are ever held or fired.
    pub fn as_weapon(&self) -> &Weapon {
        self.weapon.as_ref().expect("only a weapon is held or fired")
    }
}

impl Deref for Item {
    type Target = Gear;

    fn deref(&self) -> &Gear {
        &self.gear
    }
}

impl Config {
    /// Whether the two differ in nothing but effects, sounds and theme.
    pub fn plays_like(&self, other: &Self) -> bool {
        let gear = |config: &Self| {
            config.items.values().map(|item| (item.name, item.gear.clone())).collect::<Vec<_>>()
        };
        (&self.game, &self.drop, &self.fighter, &self.zone, &self.loot)
            == (&other.game, &other.drop, &other.fighter, &other.zone, &other.loot)
            && (&self.weapons, &self.hazards) == (&other.weapons, &other.hazards)
            && (self.arena.terrain.half_size(), self.arena.terrain.solids())
                == (other.arena.terrain.half_size(), other.arena.terrain.solids())
            && (&self.arena.loot_spots, &self.arena.starts, &self.arena.landmarks)
                == (&other.arena.loot_spots, &other.arena.starts, &other.arena.landmarks)
            && gear(self) == gear(other)
    }

    /// A hazard, then all that start with it.
    pub fn company(&self, leader: Name) -> Vec<Name> {
        let (mut company, mut next) = (vec![leader], 0);
        while let Some(member) = company.get(next) {
            for companion in &self.hazards[member].with {
                if !company.contains(&companion.name) && company.len() < crate::limits::COMPANY {
                    company.push(companion.name);
                }
            }
            next += 1;
        }
        company
    }

    /// The same fighters in the lobby's own arena, with nothing there but each other.
    pub fn for_lobby(&self) -> Self {
        let mut lobby = self.clone();
        lobby.arena = self.lobby_arena.clone();
        lobby.zone.enabled = false;
        lobby.drop.enabled = false;
        lobby.loot.enabled = false;
        for hazard in lobby.hazards.values_mut() {
            Arc::make_mut(hazard).spawns.clear();
        }
        lobby
    }
}

/// How all our RON is read: no `Some(...)` is needed.
pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}
