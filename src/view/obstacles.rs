//! Rocks, ruins, crystals, fungi and machines, lit from the upper left.

use std::f32::consts::TAU;

use bevy::math::Vec2;

use super::canvas::Canvas;
use super::{Ink, Moment, noise};
use crate::config::{Obstacle, ObstacleLook};
use crate::geometry::{Outline, Solid};

pub(super) const TO_LIGHT: Vec2 = Vec2::new(-0.55, -0.835);

/// In units. It grows ever more slowly with height, so that a tower doesn't darken a whole screen.
fn shadow_offset(height: f32) -> Vec2 {
    -TO_LIGHT * height.sqrt() * 2.6
}

/// The corners of the foot, clockwise. A round one is as near its true circle as facets allow.
fn foot(solid: &Solid, look: ObstacleLook, seed: i32) -> Vec<Vec2> {
    if let Some(corners) = solid.corners() {
        return corners.to_vec();
    }
    let (sides, roughness) = match look {
        ObstacleLook::Rock => ((solid.reach / 12.0).clamp(8.0, 22.0), 1.0),
        ObstacleLook::Crystal => ((solid.reach / 16.0).clamp(7.0, 14.0), 0.5),
        ObstacleLook::Ruin => ((solid.reach / 9.0).clamp(8.0, 24.0), 0.0),
        ObstacleLook::Fungus | ObstacleLook::Machine => ((solid.reach / 3.5).clamp(18.0, 48.0), 0.0),
    };
    let sides = sides as i32;
    let corner = |side: i32| {
        let turn =
            noise::hash(seed, 99) + (side as f32 + 0.45 * roughness * noise::hash(seed, side)) / sides as f32;
        solid.center
            + Vec2::from_angle(TAU * turn) * (solid.reach + 1.0 + 3.0 * roughness * noise::hash(side, seed))
    };
    (0..sides).map(corner).collect()
}

fn edges(points: &[Vec2]) -> impl Iterator<Item = (usize, usize)> + use<> {
    let count = points.len();
    (0..count).map(move |index| (index, (index + 1) % count))
}

/// From 0 for a side that faces away from the light, to 1 for one that faces it.
fn lit(from: Vec2, to: Vec2) -> f32 {
    0.5 - 0.5 * (to - from).normalize_or_zero().perp().dot(TO_LIGHT)
}

pub(super) fn paint(canvas: &mut Canvas, moment: &Moment) {
    let is_seen = |(_, (solid, it)): &(i32, &(Solid, Obstacle))| {
        canvas.shows(solid.center, solid.reach * 1.6 + shadow_offset(it.height).length())
    };
    let seen: Vec<_> = (0..)
        .zip(&moment.scene.obstacles)
        .filter(is_seen)
        .map(|(seed, (solid, it))| (seed, solid, it, foot(solid, it.look, seed)))
        .collect();
    for (_, solid, obstacle, foot) in &seen {
        let offset = shadow_offset(obstacle.height);
        if canvas.has_room() && canvas.may_fill(solid.reach.min(offset.length() * 2.0)) {
            for (a, b) in edges(foot).filter(|&(a, b)| lit(foot[a], foot[b]) < 0.5) {
                let (near, far) = (Ink::NIGHT.faded(0.62), Ink::NIGHT.faded(0.2));
                canvas.quad([
                    (foot[a], near),
                    (foot[b], near),
                    (foot[b] + offset, far),
                    (foot[a] + offset, far),
                ]);
            }
        }
    }
    for (seed, solid, obstacle, foot) in &seen {
        if canvas.shows(solid.center, solid.reach * 1.6) {
            let tint = Ink::from(obstacle.tint.unwrap_or(moment.sides.theme.rock));
            let stone = Ink::from(moment.sides.theme.rock).mix(tint.deepened(), 0.85);
            paint_one(
                canvas,
                &Block { solid, look: obstacle.look, foot, tint, stone, seed: *seed },
                moment.secs,
            );
        }
    }
}

struct Block<'a> {
    solid: &'a Solid,
    look: ObstacleLook,
    foot: &'a [Vec2],
    /// The colour of its lights, and of its body.
    tint: Ink,
    stone: Ink,
    seed: i32,
}

impl Block<'_> {
    /// The corners of its top, drawn in from the foot and toward the light.
    fn top(&self) -> Vec<Vec2> {
        let center = self.solid.center;
        let (share, lean) = match self.look {
            ObstacleLook::Rock => (0.42, 0.14),
            ObstacleLook::Crystal => (0.72, 0.2),
            ObstacleLook::Fungus => (0.3, 0.1),
            ObstacleLook::Ruin | ObstacleLook::Machine => (0.22, 0.04),
        };
        let corner = |(index, &corner): (i32, &Vec2)| match self.solid.outline {
            Outline::Circle { radius } => {
                let uneven = if self.look == ObstacleLook::Rock {
                    0.22 * (noise::hash(self.seed + 5, index) - 0.5)
                } else {
                    0.0
                };
                corner.lerp(center, share + uneven) + TO_LIGHT * radius * lean
            }
            Outline::Box { half_size, axis } => {
                let (offset, bevel) =
                    (corner - center, (half_size.min_element() * (share + 0.15)).min(60.0 * share));
                corner
                    - (axis * offset.dot(axis).signum() + axis.perp() * offset.dot(axis.perp()).signum())
                        * bevel
                    + TO_LIGHT * bevel * 0.3
            }
        };
        (0..).zip(self.foot).map(corner).collect()
    }
}

fn paint_one(canvas: &mut Canvas, block: &Block, secs: f32) {
    let Block { solid, look, foot, tint, stone, seed } = *block;
    let (center, top) = (solid.center, block.top());
    let pulse = 0.75 + 0.25 * (secs * 1.6 + seed as f32).sin();
    let (body, darkest, lightest, rim) = match look {
        ObstacleLook::Rock => (stone, 0.13, 0.56, tint.whitened(0.25)),
        ObstacleLook::Ruin => (stone.whitened(0.08), 0.14, 0.58, tint.whitened(0.3)),
        ObstacleLook::Crystal => (tint, 0.16, 0.8, tint.whitened(0.45)),
        ObstacleLook::Fungus => (tint, 0.16, 0.42, tint),
        ObstacleLook::Machine => (stone, 0.12, 0.4, tint.whitened(0.1)),
    };
    if matches!(look, ObstacleLook::Crystal | ObstacleLook::Fungus)
        && solid.corners().is_none()
        && canvas.may_fill(solid.reach * 1.9)
    {
        canvas.glow(center, solid.reach * 1.9, tint.light(0.42 * pulse));
    }
    let is_faceted = matches!(look, ObstacleLook::Rock | ObstacleLook::Crystal);
    for (a, b) in edges(foot) {
        let uneven = if is_faceted { 0.2 * (noise::hash(seed, a as i32 + 40) - 0.5) } else { 0.0 };
        let ink =
            body.shade(darkest + (lightest - darkest) * (lit(foot[a], foot[b]) + uneven).clamp(0.0, 1.0));
        canvas.quad([(foot[a], ink.shade(0.75)), (foot[b], ink.shade(0.75)), (top[b], ink), (top[a], ink)]);
    }
    let summit = top.iter().sum::<Vec2>() / top.len() as f32;
    let face = body.shade(if look == ObstacleLook::Machine { 0.2 } else { lightest * 0.72 });
    canvas.fan((summit, face.shade(1.15)), &top, face.shade(0.95));
    let is_close = solid.reach / canvas.pixel > 9.0;
    for (a, b) in edges(foot) {
        let light = lit(foot[a], foot[b]);
        canvas.line(foot[a], foot[b], 0.8 + 1.6 * light, rim.shade(0.4 + 0.6 * light * light));
        if is_close {
            canvas.line(top[a], top[b], 0.8, rim.shade(0.45 + 0.5 * light).faded(0.8));
        }
        if is_close && (is_faceted || foot.len() == 4) {
            canvas.line(foot[a], top[a], 0.0, rim.faded(0.12 + 0.3 * light));
        }
    }
    if is_close {
        decorate(canvas, block, summit, pulse, secs);
    }
}

fn decorate(canvas: &mut Canvas, block: &Block, summit: Vec2, pulse: f32, secs: f32) {
    let (tint, seed) = (block.tint, block.seed);
    match (block.look, block.solid.outline) {
        (ObstacleLook::Crystal, outline) => {
            let size = if let Outline::Box { half_size, .. } = outline {
                half_size.min_element()
            } else {
                block.solid.reach * 0.6
            };
            canvas.glow(summit, size, tint.whitened(0.5).light(0.6 * pulse));
        }
        (ObstacleLook::Fungus, Outline::Circle { radius }) => {
            for spot in 0..6 {
                let at = summit
                    + Vec2::from_angle(spot as f32 * 2.4 + seed as f32)
                        * radius
                        * 0.23
                        * (spot as f32).sqrt();
                canvas.disc(
                    at,
                    radius * (0.05 + 0.06 * noise::hash(seed, spot)),
                    tint.whitened(0.3).faded(0.75 * pulse),
                );
            }
        }
        (ObstacleLook::Machine, Outline::Circle { radius }) => {
            canvas.dashes(
                summit,
                radius * 0.55,
                4,
                secs * 0.06 + seed as f32 * 0.3,
                radius * 0.06,
                tint.faded(0.75),
            );
            canvas.glow(summit, radius * 0.55, tint.light(0.6 * pulse));
            canvas.disc(summit, radius * 0.15, tint.whitened(0.5));
        }
        (ObstacleLook::Ruin, Outline::Circle { radius }) => {
            canvas.ring(summit, radius * 0.42, 1.0, tint.faded(0.45))
        }
        (
            look @ (ObstacleLook::Ruin | ObstacleLook::Machine | ObstacleLook::Fungus),
            Outline::Box { half_size, axis },
        ) => {
            let along = if half_size.x > half_size.y { axis } else { axis.perp() };
            let (length, width) =
                (half_size.max_element() - half_size.min_element() * 0.6, half_size.min_element() * 0.55);
            let blocks = (length / 32.0).clamp(1.0, 40.0) as i32;
            for index in 0..blocks {
                let at = |share: f32| {
                    summit + along * length * (2.0 * (index as f32 + share) / blocks as f32 - 1.0)
                };
                if index > 0 {
                    canvas.line(
                        at(0.0) - along.perp() * width,
                        at(0.0) + along.perp() * width,
                        0.5,
                        Ink::NIGHT.faded(0.5),
                    );
                }
                if look == ObstacleLook::Machine {
                    let glow = 0.55 + 0.45 * (secs * 2.5 - index as f32 * 0.9).sin();
                    canvas.line(at(0.2), at(0.8), (width * 0.3).min(5.0), tint.faded(glow));
                } else if noise::hash(seed, index) < 0.4 {
                    canvas.line(at(0.35), at(0.65), 2.0, tint.faded(0.7 * pulse));
                }
            }
        }
        _ => {}
    }
}
