//! Where the copies of a plan go, and whether a scattered one has room.

use std::collections::HashMap;
use std::f32::consts::TAU;

use bevy::math::Vec2;

use super::{ObstaclePlan, Repeat, Shape, Structure, Table};
use crate::geometry::{Solid, Terrain};
use crate::name::Name;

#[derive(Clone, Copy, Default)]
pub struct Pose {
    pub position: Vec2,
    /// In radians.
    pub angle: f32,
}

impl Pose {
    pub fn to_world(self, local: Vec2) -> Vec2 {
        self.position + Vec2::from_angle(self.angle).rotate(local)
    }

    /// The copies that have a fixed place, of a plan placed from this pose.
    pub fn copies(self, at: Vec2, degrees: f32, repeat: Repeat) -> impl Iterator<Item = Self> {
        let count = match repeat {
            Repeat::Once => 1,
            Repeat::Ring { count, .. } | Repeat::Row { count, .. } => count,
            Repeat::Scatter { .. } => 0,
        };
        (0..count).map(move |copy| {
            let (offset, turn) = match repeat {
                Repeat::Ring { radius, start, .. } => {
                    let turn = start.to_radians() + TAU * copy as f32 / count as f32;
                    (Vec2::from_angle(turn) * radius, turn)
                }
                Repeat::Row { step, .. } => (step * (copy as f32 - (count - 1) as f32 / 2.0), 0.0),
                Repeat::Once | Repeat::Scatter { .. } => (Vec2::ZERO, 0.0),
            };
            Self { position: self.to_world(at + offset), angle: self.angle + degrees.to_radians() + turn }
        })
    }
}

/// What scatter must keep clear of, beside obstacles: loot spots and starts.
pub struct Room {
    reserved: Terrain,
    item_radius: f32,
    structure_reach: HashMap<Name, f32>,
}

impl Room {
    pub fn new(size: Vec2, item_radius: f32) -> Self {
        Self { reserved: Terrain::new(size), item_radius, structure_reach: HashMap::new() }
    }

    pub fn reserve(&mut self, position: Vec2, radius: f32) {
        self.reserved.add(Solid::circle(position, radius));
    }

    pub fn reserve_spot(&mut self, position: Vec2) {
        self.reserve(position, self.item_radius);
    }

    pub fn is_clear(&self, terrain: &Terrain, position: Vec2, radius: f32) -> bool {
        terrain.is_free(position, radius) && self.reserved.is_free(position, radius)
    }

    /// The radius that holds one copy of the plan, looking at most `depth` structures deep.
    pub fn reach(&mut self, structures: &Table<Structure>, plan: &ObstaclePlan, depth: usize) -> f32 {
        let name = match plan.shape {
            Shape::Circle(radius) => return radius * plan.scale.max,
            Shape::Box(width, height) => return width.hypot(height) / 2.0 * plan.scale.max,
            Shape::Structure(name) => name.name,
        };
        if let Some(&known) = self.structure_reach.get(&name) {
            return known;
        }
        let Some(structure) = structures.get(&name).filter(|_| depth > 0) else { return 0.0 };
        let farthest = |at: Vec2, repeat: Repeat| match repeat {
            Repeat::Once => at.length(),
            Repeat::Ring { radius, .. } => at.length() + radius,
            Repeat::Row { count, step } => at.length() + step.length() * count.saturating_sub(1) as f32 / 2.0,
            Repeat::Scatter { radius, .. } => at.length() + radius.unwrap_or(0.0),
        };
        let mut reach = structure
            .loot_spots
            .iter()
            .map(|spot| farthest(spot.at, spot.repeat) + self.item_radius)
            .fold(0.0, f32::max);
        for inner in &structure.obstacles {
            reach = reach.max(farthest(inner.at, inner.repeat) + self.reach(structures, inner, depth - 1));
        }
        self.structure_reach.insert(name, reach);
        reach
    }
}
