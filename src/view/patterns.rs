//! What is drawn inside each kind of hazard.

use std::f32::consts::{PI, TAU};

use bevy::math::Vec2;

use super::canvas::Canvas;
use super::{Ink, icons, noise};
use crate::config::Pattern;

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub center: Vec2,
    pub inner: f32,
    pub outer: f32,
    pub ink: Ink,
    /// From about a third at its weakest, to 1 at its peak.
    pub vigor: f32,
    pub secs: f32,
    pub seed: i32,
    pub flashes: bool,
}

impl Field {
    /// The point `turns` round, and `share` of the way from the inner edge to the outer.
    fn point(&self, turns: f32, share: f32) -> Vec2 {
        self.center + Vec2::from_angle(turns * TAU) * self.radius(share)
    }

    fn radius(&self, share: f32) -> f32 {
        self.inner + (self.outer - self.inner) * share
    }

    /// Things that appear at random places, one for each `spacing` units square, and last `secs`.
    /// Each comes with its place, the share of its life that it has lived, and a random number.
    fn motes(self, spacing: f32, secs: f32) -> impl Iterator<Item = (Vec2, f32, f32)> {
        let count =
            (PI * (self.outer.powi(2) - self.inner.powi(2)) / (spacing * spacing)).clamp(3.0, 90.0) as i32;
        (0..count).map(move |mote| {
            let lives = self.secs / secs + noise::hash(self.seed, mote);
            let roll = |salt: i32| noise::hash(mote * 31 + salt + self.seed, lives as i32);
            let share = if self.inner > 0.0 { 0.12 + 0.76 * roll(2) } else { 0.86 * roll(2).sqrt() };
            (self.point(roll(1), share), lives.fract(), roll(3))
        })
    }

    /// Arms that wind `twist` turns from the middle to the edge, and turn `speed` times a second.
    fn arms(&self, canvas: &mut Canvas, count: i32, twist: f32, speed: f32) {
        for arm in 0..count {
            let (start, reach) =
                (0.06 + 0.2 * noise::hash(arm, self.seed), 0.7 + 0.28 * noise::hash(self.seed, arm));
            let points = |width: f32, brightness: f32| -> Vec<(Vec2, f32, Ink)> {
                let point = |step: u32| {
                    let (along, swell) = (step as f32 / 24.0, (step as f32 / 24.0 * PI).sin());
                    let share = start + (reach - start) * along * along;
                    let turns = arm as f32 / count as f32 + self.secs * speed - twist * along;
                    (self.point(turns, share), width * swell, self.ink.light(brightness * self.vigor * swell))
                };
                (0..=24).map(point).collect()
            };
            canvas.stroke(&points((self.outer * 0.08).min(42.0), 0.24), true);
            canvas.stroke(&points(2.0, 0.55), false);
        }
    }
}

pub(super) fn paint(canvas: &mut Canvas, pattern: Pattern, field: &Field) {
    let Field { center, outer, ink, vigor, secs, seed, .. } = *field;
    match pattern {
        Pattern::Hidden | Pattern::Plain => {}
        Pattern::Ripples => {
            for share in (0..4).map(|ripple| (secs * 0.35 + ripple as f32 / 4.0).fract()) {
                canvas.ring(
                    center,
                    field.radius(share),
                    1.0 + 3.0 * (1.0 - share),
                    ink.light(0.5 * vigor * (share * PI).sin()),
                );
            }
        }
        Pattern::Swirl => field.arms(canvas, 6, 0.8, (110.0 / outer).min(0.6)),
        Pattern::Void => {
            let core = (outer * 0.8).min(85.0);
            canvas.glow(center, core * 3.0, ink.light(0.85 * vigor));
            canvas.disc(center, core, Ink::NIGHT.shade(0.3));
            canvas.ring(center, core, 3.0, ink.whitened(0.75));
            for (orbit, speed) in [(1.18, 0.9), (1.4, 0.55)] {
                canvas.dashes(center, core * orbit, 3, secs * speed, 2.0, ink.whitened(0.3).light(0.7));
            }
        }
        Pattern::Lightning => {
            let lasts = if field.flashes { 0.45 } else { 1.6 };
            for (at, lived, roll) in field.motes(260.0 + outer * 0.3, lasts) {
                let along = (at - center).normalize_or(Vec2::X).perp()
                    * ((outer - field.inner) * 0.12).clamp(8.0, 26.0);
                let jag = |step: i32| {
                    at + along * (step - 4) as f32
                        + along.perp() * 1.6 * (noise::hash(step, (roll * 9999.0) as i32) - 0.5)
                };
                let bolt = |width: f32, ink: Ink| {
                    (0..=8)
                        .map(|step| (jag(step), width * (1.0 - (step - 4).abs() as f32 / 4.5), ink))
                        .collect::<Vec<_>>()
                };
                let brightness = vigor * (1.0 - lived).powi(2);
                canvas.stroke(&bolt(20.0, ink.light(0.5 * brightness)), true);
                canvas.stroke(&bolt(2.0, ink.whitened(0.6).light(brightness)), false);
            }
        }
        Pattern::Bubbles => {
            canvas.band(
                center,
                (field.inner, ink.shade(0.5).faded(0.2 * vigor)),
                (outer, ink.shade(0.5).faded(0.2 * vigor)),
            );
            for (at, lived, roll) in field.motes(95.0, 2.2) {
                canvas.ring(
                    at,
                    (6.0 + 16.0 * roll) * lived.sqrt(),
                    1.2,
                    ink.light(0.75 * vigor * (1.0 - lived * lived)),
                );
            }
        }
        Pattern::Target => {
            for spoke in (0..4).map(|spoke| spoke as f32 / 4.0 + 0.125) {
                canvas.line(field.point(spoke, 0.45), field.point(spoke, 0.85), 3.0, ink.faded(0.85));
            }
            canvas.ring(center, field.radius(0.22), 2.0, ink);
            canvas.glow(center, field.radius(0.3), ink.light(0.6));
        }
        Pattern::Rays => {
            for ray in 0..28 {
                let reach =
                    0.45 + 0.5 * noise::smooth(Vec2::new(ray as f32 * 3.1, secs * 1.4 + seed as f32)) * vigor;
                let turns = ray as f32 / 28.0 + secs * 0.02;
                let [root, left, right] = [(0.0, reach), (-0.03, 0.08), (0.03, 0.08)]
                    .map(|(aside, share)| field.point(turns + aside, share));
                canvas.triangle([
                    (root, ink.light(0.05)),
                    (left, ink.light(0.3 * vigor)),
                    (right, ink.light(0.3 * vigor)),
                ]);
            }
            canvas.glow(center, field.radius(0.45), ink.whitened(0.3).light(0.75 * vigor));
            canvas.glow(center, field.radius(0.2), ink.whitened(0.8).light(vigor));
        }
        Pattern::Sludge => {
            let shore = |step: u32| {
                let turns = step as f32 / 48.0;
                field.point(
                    turns,
                    0.99 - 0.13
                        * noise::smooth(Vec2::from_angle(turns * 2.0 * PI) * 2.2 + seed as f32 + secs * 0.12),
                )
            };
            if field.inner == 0.0 {
                let shore: Vec<Vec2> = (0..48).map(shore).collect();
                canvas.fan((center, ink.shade(0.06).faded(0.9)), &shore, ink.shade(0.2).faded(0.8));
                canvas.outline(&shore, 1.5, ink.faded(0.45));
            }
            for (at, lived, roll) in field.motes(120.0, 4.5) {
                let radius = (10.0 + 22.0 * roll) * lived.sqrt();
                canvas.ring(at, radius, 1.0, ink.light(0.3 * (1.0 - lived)));
                canvas.arc(at, radius * 0.7, (0.55, 0.2), 2.0, ink.whitened(0.4).light(0.55 * (1.0 - lived)));
            }
        }
        Pattern::Crosses => {
            canvas.glow(center, outer.min(500.0), ink.light(0.3 * vigor));
            for (at, lived, roll) in field.motes(105.0, 2.6) {
                for [from, to] in icons::segments(icons::KIT, at - Vec2::Y * 26.0 * lived, 7.0 + 7.0 * roll) {
                    canvas.line(from, to, 3.0, ink.light(0.6 * vigor * (lived * PI).sin()));
                }
            }
        }
        Pattern::Beacon => {
            let column = |width: f32, ink: Ink| {
                [(center, width, ink), (center - Vec2::Y * 520.0, width * 0.6, Ink::CLEAR)]
            };
            canvas.stroke(&column(34.0, ink.light(0.5)), true);
            canvas.stroke(&column(2.5, ink.whitened(0.6).light(0.9)), false);
            canvas.glow(center, 60.0, ink.light(0.7));
            canvas.outline(
                &[0, 1, 2, 3].map(|corner| center + Vec2::from_angle(secs + corner as f32 * PI / 2.0) * 26.0),
                2.0,
                ink.whitened(0.3),
            );
        }
    }
}
