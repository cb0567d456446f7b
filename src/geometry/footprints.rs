//! Tells at a glance that there is nothing near a place.

use bevy::math::{UVec2, Vec2};

const SMALLEST_CELL: f32 = 64.0;
/// As many as a `u8` counts, so that converting to one also clamps.
const CELLS_A_SIDE: u32 = 256;
/// Past this many cells along a side, a box is quicker searched than glanced at.
const WIDEST_GLANCE: u32 = 4;

/// A bit for each cell that anything has ever touched. Most fighters are in open ground, and this
/// stays in the processor's cache where the lists of what is where do not.
#[derive(Debug, Default)]
pub struct Footprints {
    half_size: Vec2,
    cells_a_unit: f32,
    rows: Vec<[u64; CELLS_A_SIDE as usize / 64]>,
}

impl Footprints {
    /// Places outside `half_size` count as on its edge.
    pub fn new(half_size: Vec2) -> Self {
        let cell_size = (2.0 * half_size.max_element() / CELLS_A_SIDE as f32).max(SMALLEST_CELL);
        Self {
            half_size,
            cells_a_unit: cell_size.recip(),
            rows: vec![Default::default(); CELLS_A_SIDE as usize],
        }
    }

    fn cell_of(&self, point: Vec2) -> UVec2 {
        let cell = (point + self.half_size) * self.cells_a_unit;
        UVec2::new((cell.x as u8).into(), (cell.y as u8).into())
    }

    pub fn mark(&mut self, low: Vec2, high: Vec2) {
        let (low, high) = (self.cell_of(low), self.cell_of(high));
        for row in &mut self.rows[low.y as usize..=high.y as usize] {
            (low.x..=high.x).for_each(|x| row[x as usize / 64] |= 1 << (x % 64));
        }
    }

    /// True only if nothing marked touches the box from `low` to `high`. False promises nothing.
    #[inline]
    pub fn are_clear_of(&self, low: Vec2, high: Vec2) -> bool {
        let (low, high) = (self.cell_of(low), self.cell_of(high));
        let is_marked = |x: u32, y: u32| self.rows[y as usize][x as usize / 64] >> (x % 64) & 1 == 1;
        high.saturating_sub(low).max_element() < WIDEST_GLANCE
            && (low.y..high.y + 1).all(|y| (low.x..high.x + 1).all(|x| !is_marked(x, y)))
    }
}
