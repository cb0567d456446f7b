//! Repeatable randomness by place, so that the picture needs no memory.

use bevy::math::{FloatExt, IVec2, Vec2};

/// From 0 to 1.
pub fn hash(a: i32, b: i32) -> f32 {
    let mixed = (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca77).rotate_left(15);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    let mixed = (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39);
    (mixed >> 8) as i32 as f32 / (1 << 24) as f32
}

/// From 0 to 1, changing smoothly over about one unit.
pub fn smooth(at: Vec2) -> f32 {
    let cell = at.as_ivec2() - IVec2::new((at.x < 0.0).into(), (at.y < 0.0).into());
    let within = at - cell.as_vec2();
    let eased = within * within * (3.0 - 2.0 * within);
    let along = |row: i32| hash(cell.x, row).lerp(hash(cell.x.wrapping_add(1), row), eased.x);
    along(cell.y).lerp(along(cell.y.wrapping_add(1)), eased.y)
}

/// Two sizes of `smooth`, turned against each other so that no grid shows.
pub fn rough(at: Vec2) -> f32 {
    let turn = Vec2::new(0.8, 0.6);
    0.68 * smooth(turn.rotate(at)) + 0.32 * smooth(turn.perp().rotate(turn.rotate(at)) * 2.1 + 17.0)
}

/// Every cell of a grid of that size that touches the area from `low` to `high`.
pub fn cells(low: Vec2, high: Vec2, size: f32) -> impl Iterator<Item = IVec2> {
    let (low, high) = ((low / size).floor().as_ivec2(), (high / size).floor().as_ivec2());
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}
