//! The zone's circles on its grid, and the state of any cell at any stage.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy::math::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Circle {
    pub center: Vec2,
    pub radius: f32,
}

impl Circle {
    pub fn contains(&self, point: Vec2) -> bool {
        self.center.distance_squared(point) <= self.radius * self.radius
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CellState {
    Safe,
    Warning,
    /// With its damage level, from 1.
    Fog(u32),
}

impl CellState {
    pub fn fog_level(self) -> u32 {
        if let Self::Fog(level) = self { level } else { 0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ZoneMap {
    pub half_size: Vec2,
    pub cell_size: f32,
    /// Largest first, each within the one before. With no zone there are none.
    pub circles: Vec<Circle>,
    pub fog_levels: u32,
}

impl ZoneMap {
    /// Columns and rows. The grid is centred, so it may overhang the arena by part of a cell.
    pub fn cells(&self) -> IVec2 {
        (self.half_size * 2.0 / self.cell_size).ceil().as_ivec2().max(IVec2::ONE)
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let cells = self.cells();
        (point / self.cell_size + cells.as_vec2() / 2.0).as_ivec2().clamp(IVec2::ZERO, cells - 1)
    }

    pub fn center_of(&self, cell: IVec2) -> Vec2 {
        (cell.as_vec2() + 0.5 - self.cells().as_vec2() / 2.0) * self.cell_size
    }

    pub fn state_of(&self, cell: IVec2, stage: u32) -> CellState {
        if self.circles.is_empty() {
            return CellState::Safe;
        }
        let center = self.center_of(cell);
        let zone = self.circles.iter().take_while(|circle| circle.contains(center)).count() as u32;
        match stage.saturating_sub(zone + 1) {
            0 => CellState::Safe,
            1 => CellState::Warning,
            beyond => CellState::Fog((beyond - 1).min(self.fog_levels)),
        }
    }

    /// 0 where there is no fog.
    pub fn fog_level_at(&self, point: Vec2, stage: u32) -> u32 {
        // Most fighters are well inside the fog's edge, which saves finding their cell.
        let edge = stage.checked_sub(3).map(|index| self.circles.get(index as usize));
        let is_clear =
            edge.is_none_or(|circle| circle.is_some_and(|circle| self.less_margin(*circle).contains(point)));
        if is_clear { 0 } else { self.state_of(self.cell_at(point), stage).fog_level() }
    }

    /// Whether any cell is still free of fog.
    pub fn has_safe_cells(&self, stage: u32) -> bool {
        self.circles.is_empty() || stage < self.circles.len() as u32 + 3
    }

    /// The index of the circle to be in: the one just inside the warning zone.
    pub fn target_index(&self, stage: u32) -> usize {
        (stage.saturating_sub(2) as usize).min(self.circles.len().saturating_sub(1))
    }

    /// The circle to be in, shrunk so that every point of it is in one of its cells.
    /// With no zone it holds the whole arena.
    pub fn target(&self, stage: u32) -> Circle {
        let arena = Circle { center: Vec2::ZERO, radius: self.half_size.length() };
        self.circles.get(self.target_index(stage)).map_or(arena, |circle| self.less_margin(*circle))
    }

    fn less_margin(&self, circle: Circle) -> Circle {
        Circle { radius: circle.radius - self.cell_size * FRAC_1_SQRT_2 * 1.001, ..circle }
    }
}
