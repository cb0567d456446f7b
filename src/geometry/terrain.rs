//! The arena's walls and obstacles, in a grid for quick searches.

use std::f32::consts::TAU;

use bevy::math::{UVec2, Vec2};

use super::{Contact, Footprints, Solid};

const SMALLEST_CELL: f32 = 200.0;
const MOST_CELLS_A_SIDE: f32 = 256.0;
/// A shape that covers more cells than this goes in none, and every search looks at it.
const MOST_CELLS_A_SHAPE: u32 = 256;

/// What stopped a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocker {
    Wall,
    Obstacle(usize),
}

#[derive(Debug, Default)]
pub struct Terrain {
    half_size: Vec2,
    solids: Vec<Solid>,
    cell_size: f32,
    cells_a_side: UVec2,
    cells: Vec<Vec<u32>>,
    huge: Vec<u32>,
    /// Of the shapes that are in cells.
    footprints: Footprints,
}

impl Terrain {
    pub fn new(size: Vec2) -> Self {
        let cell_size = (size.max_element() / MOST_CELLS_A_SIDE).max(SMALLEST_CELL);
        let cells_a_side = (size / cell_size).ceil().as_uvec2().max(UVec2::ONE);
        let cells = vec![Vec::new(); cells_a_side.element_product() as usize];
        let footprints = Footprints::new(size / 2.0);
        Self { half_size: size / 2.0, cell_size, cells_a_side, cells, footprints, ..Self::default() }
    }

    pub fn add(&mut self, solid: Solid) {
        let index = self.solids.len() as u32;
        let extent = solid.half_extent();
        let (low, high) = (self.cell_of(solid.center - extent), self.cell_of(solid.center + extent));
        if (high - low + 1).element_product() > MOST_CELLS_A_SHAPE {
            self.huge.push(index);
        } else {
            self.footprints.mark(solid.center - extent, solid.center + extent);
            for y in low.y..=high.y {
                for x in low.x..=high.x {
                    self.cells[(y * self.cells_a_side.x + x) as usize].push(index);
                }
            }
        }
        self.solids.push(solid);
    }

    pub fn half_size(&self) -> Vec2 {
        self.half_size
    }

    pub fn solids(&self) -> &[Solid] {
        &self.solids
    }

    fn cell_of(&self, point: Vec2) -> UVec2 {
        ((point + self.half_size) / self.cell_size).as_uvec2().min(self.cells_a_side - 1)
    }

    /// Visits every obstacle that may overlap the box from `low` to `high`, some more than once.
    #[inline]
    fn visit_box(&self, low: Vec2, high: Vec2, mut visit: impl FnMut(usize, &Solid)) {
        if self.solids.is_empty() {
            return;
        }
        let (low, high) = (self.cell_of(low), self.cell_of(high));
        let mut visit_all = |indices: &[u32]| {
            for &index in indices {
                visit(index as usize, &self.solids[index as usize]);
            }
        };
        visit_all(&self.huge);
        for y in low.y..high.y + 1 {
            let row = (y * self.cells_a_side.x) as usize;
            for cell in &self.cells[row + low.x as usize..row + high.x as usize + 1] {
                visit_all(cell);
            }
        }
    }

    /// Fills `found` with each obstacle whose edge is within `range`, as (distance, index), by index.
    pub fn within(&self, center: Vec2, range: f32, found: &mut Vec<(f32, usize)>) {
        found.clear();
        self.visit_box(center - range, center + range, |index, solid| {
            let distance = solid.distance(center).0;
            if distance <= range {
                found.push((distance, index));
            }
        });
        found.sort_unstable_by_key(|(_, index)| *index);
        found.dedup_by_key(|(_, index)| *index);
    }

    /// The obstacle that a circle is deepest inside: its index, the depth, and the way out.
    pub fn deepest_overlap(&self, center: Vec2, radius: f32) -> Option<(usize, f32, Vec2)> {
        let mut deepest = None;
        self.visit_box(center - radius, center + radius, |index, solid| {
            if solid.center.distance_squared(center) < (solid.reach + radius).powi(2) {
                let (distance, outward) = solid.distance(center);
                if radius - distance > deepest.map_or(0.0, |(_, depth, _)| depth) {
                    deepest = Some((index, radius - distance, outward));
                }
            }
        });
        deepest
    }

    /// The nearest place at which a circle lies wholly in the arena.
    pub fn keep_inside(&self, center: Vec2, radius: f32) -> Vec2 {
        let limit = (self.half_size - radius).max(Vec2::ZERO);
        center.clamp(-limit, limit)
    }

    pub fn is_free(&self, center: Vec2, radius: f32) -> bool {
        self.keep_inside(center, radius) == center && self.deepest_overlap(center, radius).is_none()
    }

    /// The one search for room, used for all that is placed: starts, landings, loot and pods.
    /// `taken` says whether something that moves is in the way. With no room at all it gives up
    /// and settles for a spot clear of obstacles, or failing that the one asked for.
    pub fn free_spot(&self, wanted: Vec2, radius: f32, taken: impl Fn(Vec2) -> bool) -> Vec2 {
        let wanted = self.keep_inside(wanted, radius);
        let mut crowded = None;
        let mut distance = 0.0;
        while distance <= 2.0 * self.half_size.length() {
            let step = (radius / 2.0).max(distance / 12.0);
            let tries = (TAU * distance / step).ceil().max(1.0);
            for turn in 0..tries as u32 {
                let spot = wanted + Vec2::from_angle(TAU * turn as f32 / tries) * distance;
                let spot = self.keep_inside(spot, radius);
                if self.is_free(spot, radius) {
                    if !taken(spot) {
                        return spot;
                    }
                    crowded.get_or_insert(spot);
                }
            }
            distance += step;
        }
        crowded.unwrap_or(wanted)
    }

    /// The first obstacle touched by a circle moving from `from` by `travel`.
    #[inline]
    pub fn sweep_obstacles(&self, from: Vec2, travel: Vec2, radius: f32) -> Option<(Contact, usize)> {
        let (low, high) = (from.min(from + travel) - radius, from.max(from + travel) + radius);
        let is_open =
            self.solids.is_empty() || (self.huge.is_empty() && self.footprints.are_clear_of(low, high));
        if is_open { None } else { self.sweep_by_pieces(from, travel, radius) }
    }

    /// Piece by piece, so that a long travel visits only the cells along it, and stops early.
    fn sweep_by_pieces(&self, from: Vec2, travel: Vec2, radius: f32) -> Option<(Contact, usize)> {
        let pieces = (travel.abs().max_element() / (2.0 * self.cell_size)) as u32 + 1;
        let (piece, length) = (travel / pieces as f32, travel.length());
        let mut first: Option<(Contact, usize)> = None;
        for done in 0..pieces {
            let (start, end) = (from + piece * done as f32, from + piece * (done + 1) as f32);
            self.visit_box(start.min(end) - radius, start.max(end) + radius, |index, solid| {
                // Most lie well to one side of the line, which is quicker to see than a contact.
                if (solid.center - from).perp_dot(travel).abs() <= (solid.reach + radius + 1.0) * length
                    && let Some(contact) = solid.sweep(from, travel, radius)
                    && first.is_none_or(|(best, _)| contact.time < best.time)
                {
                    first = Some((contact, index));
                }
            });
            let settled = first.is_some_and(|(best, _)| best.time * pieces as f32 <= (done + 1) as f32);
            if settled || (end.abs() - self.half_size).max_element() > radius {
                break;
            }
        }
        first
    }

    /// The first wall or obstacle touched by a circle moving from `from` by `travel`.
    pub fn sweep(&self, from: Vec2, travel: Vec2, radius: f32) -> Option<(Contact, Blocker)> {
        let obstacle = self.sweep_obstacles(from, travel, radius);
        let mut first = obstacle.map(|(contact, index)| (contact, Blocker::Obstacle(index)));
        let limit = self.half_size - radius;
        for axis in 0..2 {
            let side = travel[axis].signum();
            if travel[axis] != 0.0 && (from[axis] + travel[axis]) * side > limit[axis] {
                let time = ((side * limit[axis] - from[axis]) / travel[axis]).clamp(0.0, 1.0);
                if first.is_none_or(|(best, _)| time < best.time) {
                    first = Some((Contact { time, normal: Vec2::AXES[axis] * -side }, Blocker::Wall));
                }
            }
        }
        first
    }

    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        self.sweep_obstacles(from, to - from, radius).is_none()
    }
}
