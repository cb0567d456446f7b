//! The plain: its patches, contours, grid, undergrowth and edge.

use bevy::math::{Rect, Vec2};

use super::canvas::{Canvas, corners_of};
use super::{Ink, Moment, noise};
use crate::config::Theme;
use crate::frame::Scene;
use crate::settings::Quality;

/// The width of a hill in units, and the contours from its foot to its top.
const HILL: f32 = 1300.0;
const CONTOURS: f32 = 13.0;
/// Undergrowth is placed by cells of this size, in units.
const TUFT_CELL: f32 = 130.0;
/// As a share of the screen's height.
const GLARE_DEPTH: f32 = 0.24;

fn height(at: Vec2) -> f32 {
    noise::rough(at / HILL) * CONTOURS
}

/// Noise is worked out at the corners of a coarse sheet, since in every pixel it would cost too much.
/// So is `glare`, a light along the screen's edges.
pub(super) fn paint(canvas: &mut Canvas, theme: &Theme, scene: Option<&Scene>, quality: Quality, glare: Ink) {
    // A power of two, so that the corners stay put as the camera moves and zooms.
    let step = (canvas.area.height() / quality.ground_rows()).log2().round().exp2();
    let (low, high) = ((canvas.area.min / step).floor(), (canvas.area.max / step).ceil());
    let (columns, rows) = ((high.x - low.x) as usize + 1, (high.y - low.y) as usize + 1);
    let place = |column: usize, row: usize| (low + Vec2::new(column as f32, row as f32)) * step;
    // With a margin of one all round, for the slopes.
    let heights: Vec<f32> = (0..(rows + 2) * (columns + 2))
        .map(|at| height(place(at % (columns + 2), at / (columns + 2)) - step))
        .collect();
    let near: Vec<_> = scene
        .iter()
        .flat_map(|scene| &scene.landmarks)
        .filter(|it| canvas.shows(it.position, it.radius * 1.3))
        .take(32)
        .collect();
    let (dark, light) = (Ink::from(theme.ground.0), Ink::from(theme.ground.1));
    let line_strength = (3.0 / canvas.pixel).clamp(0.35, 1.0);
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let (at, index) = (place(column, row), (row + 1) * (columns + 2) + column + 1);
        let slope = Vec2::new(
            heights[index + 1] - heights[index - 1],
            heights[index + columns + 2] - heights[index - columns - 2],
        ) / (2.0 * step);
        let patch = noise::smooth(at / 420.0 + 40.0) - 0.5;
        let level = (heights[index] / CONTOURS + 0.4 * patch + slope.element_sum() * 14.0).clamp(0.0, 1.0);
        let mut ink = dark.mix(light, level);
        for landmark in &near {
            let nearness = ((1.25 + 0.25 * patch - at.distance(landmark.position) / landmark.radius) / 0.5)
                .clamp(0.0, 1.0);
            ink = ink.mix(
                Ink::from(landmark.color).deepened().shade(0.15 + 0.08 * level).over(dark.shade(0.7)),
                0.85 * nearness,
            );
        }
        // Darker toward the corners of the screen, which draws the eye to the middle for free.
        let ink =
            ink.shade(1.08 - 0.17 * ((at - canvas.area.center()) / canvas.area.half_size()).length_squared());
        let from_edge = (canvas.area.half_size() - (at - canvas.area.center()).abs()).min_element();
        let nearness = (1.0 - from_edge / (GLARE_DEPTH * canvas.area.height())).max(0.0);
        let ink = glare.faded(nearness * nearness).over(ink);
        canvas.vertex(at, [heights[index], 1.0 / slope.length().max(0.002), line_strength], ink);
    }
    canvas.weave(columns as u32, rows as u32);
}

pub(super) fn paint_markings(canvas: &mut Canvas, moment: &Moment) {
    let (scene, lines) = (moment.scene, Ink::from(moment.sides.theme.ground_lines));
    let arena = Rect::from_center_half_size(Vec2::ZERO, scene.half_size);
    let seen = canvas.area.intersect(arena);
    let cell = scene.zone.cell_size;
    if cell / canvas.pixel > 24.0 && !seen.is_empty() {
        let (low, high) = (scene.zone.center_of(scene.zone.cell_at(seen.min)) - cell / 2.0, seen.max);
        let ink = lines.light(0.05);
        for x in (0..)
            .map(|column| low.x + column as f32 * cell)
            .take_while(|x| *x <= high.x)
            .filter(|x| *x > arena.min.x)
        {
            canvas.line(Vec2::new(x, seen.min.y), Vec2::new(x, seen.max.y), 0.5, ink);
        }
        for y in (0..)
            .map(|row| low.y + row as f32 * cell)
            .take_while(|y| *y <= high.y)
            .filter(|y| *y > arena.min.y)
        {
            canvas.line(Vec2::new(seen.min.x, y), Vec2::new(seen.max.x, y), 0.5, ink);
        }
    }
    if canvas.area.height() < 2600.0 {
        paint_undergrowth(canvas, seen, lines, moment.secs);
    }
    for landmark in &scene.landmarks {
        if canvas.shows(landmark.position, landmark.radius) {
            canvas.dashes(
                landmark.position,
                landmark.radius,
                72,
                0.0,
                2.0,
                Ink::from(landmark.color).light(0.16),
            );
        }
    }
    paint_edge(canvas, arena, lines);
}

/// Small still things, which show speed.
fn paint_undergrowth(canvas: &mut Canvas, seen: Rect, ink: Ink, secs: f32) {
    for cell in noise::cells(seen.min, seen.max, TUFT_CELL) {
        let roll = |salt: i32| noise::hash(cell.x * 7 + salt, cell.y * 13 - salt);
        let at = (cell.as_vec2() + Vec2::new(roll(1), roll(2))) * TUFT_CELL;
        let lushness = noise::smooth(at / 700.0 + 9.0);
        if roll(3) < lushness * lushness {
            let sway = (secs * 1.3 + at.x * 0.01).sin() * 1.5;
            for blade in [-1.0_f32, 0.0, 1.0] {
                let tip = at + Vec2::new(blade * 7.0 + sway, -9.0 - 7.0 * roll(4) + 4.0 * blade.abs());
                canvas
                    .tapered((at + Vec2::X * blade * 2.0, 1.5, ink.light(0.06)), (tip, 0.0, ink.light(0.3)));
            }
        } else if roll(3) > 0.86 {
            canvas.glow(at, 9.0, ink.light(0.14));
            canvas.disc(at, 1.0, ink.whitened(0.4).light(0.4 + 0.25 * (secs * 1.7 + roll(5) * 20.0).sin()));
        } else if roll(3) > 0.62 {
            let size = 2.0 + 3.0 * roll(4);
            canvas.disc(at + Vec2::new(1.0, 1.8), size, Ink::NIGHT.faded(0.35));
            canvas.disc(at, size * 0.85, ink.shade(0.36).faded(0.75));
        }
    }
}

fn paint_edge(canvas: &mut Canvas, arena: Rect, ink: Ink) {
    if arena.inflate(-60.0).intersect(canvas.area) == canvas.area {
        return;
    }
    let (inner, outer) = (corners_of(arena), corners_of(arena.union(canvas.area).inflate(1.0)));
    for (side, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
        canvas.quad(
            [inner[side], outer[side], outer[next], inner[next]]
                .map(|corner| (corner, Ink::NIGHT.faded(0.72))),
        );
        canvas.soft_line(inner[side], inner[next], 40.0, ink.light(0.22));
        canvas.line(inner[side], inner[next], 2.5, ink.whitened(0.3));
    }
}
