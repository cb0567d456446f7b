//! The zone: the warning, the fog, and the wall of light between fog and safety.

use bevy::math::{IVec2, Rect, Vec2};

use super::canvas::{Canvas, corners_of};
use super::{Ink, Moment, noise};
use crate::frame::{CellState, ZoneMap};

/// How high the wall is drawn, in units.
const WALL: f32 = 70.0;
/// Cells smaller than this on screen are drawn in blocks.
const LEAST_PIXELS: f32 = 18.0;

/// The cells in view, or blocks of them: each with its area and state, and a way to look beside it.
fn blocks<'a>(
    canvas: &Canvas,
    zone: &'a ZoneMap,
    stage: u32,
) -> impl Iterator<Item = (Rect, CellState, [Option<CellState>; 4])> + use<'a> {
    let stride = (LEAST_PIXELS * canvas.pixel / zone.cell_size).ceil().max(1.0) as i32;
    let (low, high) = (zone.cell_at(canvas.area.min) / stride, zone.cell_at(canvas.area.max + WALL) / stride);
    let (arena, cells) = (Rect::from_center_half_size(Vec2::ZERO, zone.half_size), zone.cells());
    let state = move |block: IVec2| {
        let cell = block * stride;
        (cell.cmpge(IVec2::ZERO).all() && cell.cmplt(cells).all()).then(|| zone.state_of(cell, stage))
    };
    let rows = (low.y..=high.y).filter(move |_| !zone.circles.is_empty() && stage > 1);
    rows.flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y))).filter_map(move |block| {
        let corner = zone.center_of(block * stride) - zone.cell_size / 2.0;
        let area = Rect::from_corners(corner, corner + zone.cell_size * stride as f32).intersect(arena);
        Some((
            area,
            state(block)?,
            [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X].map(|side| state(block + side)),
        ))
    })
}

/// The warning zone and the circle to be in, which lie on the ground.
pub(super) fn paint_ground(canvas: &mut Canvas, moment: &Moment) {
    let (zone, stage) = (&moment.scene.zone, moment.frame.stage);
    let amber = Ink::from(moment.sides.palette.warning);
    let pulse = 0.5 + 0.5 * (moment.secs * 3.0).sin() * if moment.flashes { 1.0 } else { 0.3 };
    for (area, _, beside) in blocks(canvas, zone, stage).filter(|(_, state, _)| *state == CellState::Warning)
    {
        let corners = corners_of(area);
        // Stripes say "warning" without tinting every pixel, which is slow and muddies the ground.
        let stripes = (area.width() / canvas.pixel / 60.0).clamp(1.0, 3.0) as u32;
        for share in (0..stripes).map(|stripe| (stripe as f32 + 0.5) / stripes as f32) {
            for (corner, a, b) in [(0, 1, 3), (2, 3, 1)] {
                let ends = [a, b].map(|end| corners[corner].lerp(corners[end], share));
                canvas.line(ends[0], ends[1], 5.0, amber.light(0.05 + 0.07 * pulse));
            }
        }
        for side in (0..4).filter(|&side| beside[side] == Some(CellState::Safe)) {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            canvas.soft_line(from, to, 30.0, amber.light(0.16 + 0.14 * pulse));
            canvas.line(from, to, 2.0, amber.faded(0.6 + 0.3 * pulse));
        }
    }
    if let Some(circle) = zone.circles.first().filter(|_| stage == 1) {
        canvas.dashes(circle.center, circle.radius, 240, 0.0, 2.0, Ink::WHITE.light(0.3));
    }
}

pub(super) fn paint(canvas: &mut Canvas, moment: &Moment) {
    let (zone, secs) = (&moment.scene.zone, moment.secs);
    let foggy: Vec<_> =
        blocks(canvas, zone, moment.frame.stage).filter(|(_, state, _)| state.fog_level() > 0).collect();
    for (area, state, _) in &foggy {
        let ink = moment.sides.fog(state.fog_level(), zone.fog_levels);
        let thickness = 0.42 + 0.22 * state.fog_level() as f32 / zone.fog_levels as f32;
        let parts = (area.width() * moment.quality.ground_rows() / canvas.area.height() * 0.8)
            .clamp(1.0, 64.0) as u32;
        for index in 0..(parts + 1) * (parts + 1) {
            let at = area.min
                + area.size() * Vec2::new((index % (parts + 1)) as f32, (index / (parts + 1)) as f32)
                    / parts as f32;
            let roll = noise::smooth(at / 610.0 - Vec2::new(0.07, 0.11) * secs);
            let billow = noise::rough(at / 330.0 + Vec2::new(0.13, -0.05) * secs + roll * 1.4);
            canvas.flat_vertex(
                at,
                ink.shade(0.28 + 1.05 * billow * billow).faded(thickness * (0.6 + 0.9 * billow)),
            );
        }
        canvas.weave(parts + 1, parts + 1);
    }
    let light = Ink::from(moment.sides.palette.border);
    for (area, _, beside) in &foggy {
        let corners = corners_of(*area);
        for side in (0..4).filter(|&side| beside[side].is_some_and(|other| other.fog_level() == 0)) {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            let shimmer = |at: Vec2| light.light(0.2 + 0.22 * noise::smooth(at / 180.0 + secs * 0.9));
            canvas.quad([
                (from, shimmer(from)),
                (to, shimmer(to)),
                (to - Vec2::Y * WALL, Ink::CLEAR),
                (from - Vec2::Y * WALL, Ink::CLEAR),
            ]);
            // An ellipse that overlaps its neighbours' ends, so that corners have no notch.
            let reach = 40.0_f32.max(6.0 * canvas.pixel);
            canvas.blob(
                from.midpoint(to),
                (to - from) * 0.5 + (to - from).normalize_or_zero() * reach * 2.2,
                reach,
                1.0,
                light.light(0.5),
            );
            canvas.line(from, to, 3.0, light.whitened(0.5));
        }
    }
}
