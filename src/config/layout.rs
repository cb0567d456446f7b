//! An arena as it is played: its terrain, landmarks, loot spots and starts.

use std::sync::OnceLock;

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Category, Color, ObstacleLook, Starts};
use crate::geometry::{Routes, Terrain};
use crate::name::Name;

#[derive(Default)]
pub struct Layout {
    pub terrain: Terrain,
    /// In the order of the terrain's solids.
    pub obstacles: Vec<Obstacle>,
    pub landmarks: Vec<Landmark>,
    pub loot_spots: Vec<LootSpot>,
    pub starts: Starts,
    craft_radius: f32,
    routes: OnceLock<Routes>,
}

impl Layout {
    pub(super) fn empty(size: Vec2, craft_radius: f32) -> Self {
        Self { terrain: Terrain::new(size), craft_radius, ..Self::default() }
    }

    pub fn routes(&self) -> &Routes {
        self.routes.get_or_init(|| Routes::new(&self.terrain, self.craft_radius))
    }

    pub fn landmark(&self, name: Name) -> Option<&Landmark> {
        self.landmarks.iter().find(|landmark| landmark.name == name)
    }

    /// Why a circle can't be placed there, as a phrase for a diagnostic.
    pub(super) fn problem_at(&self, position: Vec2, radius: f32) -> Option<&'static str> {
        let is_inside = self.terrain.keep_inside(position, radius) == position;
        let problem = if is_inside { "inside an obstacle" } else { "outside the arena" };
        (!self.terrain.is_free(position, radius)).then_some(problem)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Obstacle {
    pub height: f32,
    pub look: ObstacleLook,
    pub tint: Option<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    pub name: Name,
    pub position: Vec2,
    pub radius: f32,
    pub color: Color,
    /// Of its best loot, or 0 with none.
    pub tier: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LootSpot {
    pub position: Vec2,
    /// In radians.
    pub rotation: f32,
    pub category: Category,
    pub tier: u32,
}
