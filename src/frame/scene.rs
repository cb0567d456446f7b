//! All that stays the same from frame to frame: the arena, the names, and how things look.

use bevy::math::Vec2;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{FighterId, ZoneMap};
use crate::config::{
    Category, Config, Effect, EffectCues, Element, Hazard, Impact, Landmark, Obstacle, Table, Weapon,
};
use crate::geometry::Solid;
use crate::limits;
use crate::name::Name;

/// Sent again after each reload. A replay holds it, so opens without the files that made it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub half_size: Vec2,
    pub cycles_per_second: u32,
    pub team_size: usize,
    /// Each team's script.
    pub teams: Vec<String>,
    pub fighter_radius: f32,
    pub item_radius: f32,
    /// From a fighter's centre to an item's.
    pub pick_up_reach: f32,
    /// 0 with no drop.
    pub drop_altitude: f32,
    pub obstacles: Vec<(Solid, Obstacle)>,
    pub landmarks: Vec<Landmark>,
    pub zone: ZoneMap,
    /// The length of each stage that ends.
    pub stage_secs: Vec<f32>,
    pub fog: Vec<Impact>,
    pub items: IndexMap<Name, ItemInfo>,
    pub weapons: Table<Weapon>,
    pub hazards: Table<Hazard>,
    pub cues: EffectCues,
    pub effects: Table<Effect>,
    pub elements: Table<Element>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ItemInfo {
    pub category: Category,
    pub tier: u32,
    pub about: Name,
}

impl Scene {
    pub fn new(config: &Config, zone: ZoneMap, teams: Vec<String>) -> Self {
        let arena = &config.arena;
        let info = |item: &crate::config::Item| ItemInfo {
            category: item.category,
            tier: item.tier,
            about: item.about,
        };
        Self {
            half_size: arena.terrain.half_size(),
            cycles_per_second: config.game.cycles_per_second,
            team_size: config.game.team_size as usize,
            teams,
            fighter_radius: config.fighter.radius,
            item_radius: config.loot.item_radius,
            pick_up_reach: config.fighter.radius + config.loot.item_radius + config.loot.pick_up_range,
            drop_altitude: config.drop.starting_altitude(),
            obstacles: arena.terrain.solids().iter().copied().zip(arena.obstacles.iter().copied()).collect(),
            landmarks: arena.landmarks.clone(),
            zone,
            stage_secs: (1..config.zone.last_stage()).map(|stage| config.zone.secs_of_stage(stage)).collect(),
            fog: config.zone.fog_per_sec.clone(),
            items: config.items.iter().map(|(&name, item)| (name, info(item))).collect(),
            weapons: config.weapons.clone(),
            hazards: config.hazards.clone(),
            cues: config.cues.clone(),
            effects: config.effects.clone(),
            elements: config.elements.clone(),
        }
    }

    /// Whether it is within the limits that config is held to. One from a replay may not be.
    pub fn is_sound(&self) -> bool {
        let is_length = |length: f32| (0.0..=1e8).contains(&length);
        let is_place = |place: Vec2| place.to_array().into_iter().all(|along| is_length(along.abs()));
        let zone = &self.zone;
        let has_grid = zone.cell_size >= 1.0 && is_length(zone.cell_size) && zone.half_size == self.half_size;
        let fits_the_grid =
            zone.circles.is_empty() || zone.cells().max_element() as f32 <= limits::CELLS_A_SIDE;
        (1..=240).contains(&self.cycles_per_second)
            && (1..=limits::FIGHTERS as usize).contains(&self.teams.len().saturating_mul(self.team_size))
            && self.half_size.to_array().iter().all(|half| (25.0..=100_000.0).contains(half))
            && (1.0..=1000.0).contains(&self.fighter_radius)
            && [self.item_radius, self.pick_up_reach, self.drop_altitude].into_iter().all(is_length)
            && has_grid
            && fits_the_grid
            && (1..=100).contains(&zone.fog_levels)
            && zone.circles.len() <= 100
            && zone.circles.iter().all(|circle| is_place(circle.center) && is_length(circle.radius))
            && self.obstacles.len() <= limits::OBSTACLES
            && self.obstacles.iter().all(|(solid, it)| {
                is_place(solid.center)
                    && is_place(solid.half_extent())
                    && is_length(solid.reach)
                    && is_length(it.height)
            })
            && self.landmarks.len() <= 500
            && self.landmarks.iter().all(|landmark| is_place(landmark.position) && is_length(landmark.radius))
    }

    pub fn team_of(&self, fighter: FighterId) -> usize {
        fighter / self.team_size
    }

    /// Such as "Hunter 3": its script, and its number as commands and logs give it.
    pub fn team_name(&self, team: usize) -> String {
        format!("{} {team}", crate::text::capitalised(&self.teams[team]))
    }

    pub fn members(&self, team: usize) -> std::ops::Range<FighterId> {
        team * self.team_size..(team + 1) * self.team_size
    }

    pub fn secs(&self, cycles: u32) -> f32 {
        cycles as f32 / self.cycles_per_second as f32
    }

    pub fn item(&self, name: Name) -> ItemInfo {
        self.items.get(&name).copied().unwrap_or_default()
    }
}
