//! Hazards share one language: an outline that fills during the warning, then a field that swells
//! and fades with its strength. `patterns` gives each a look of its own within that.

use bevy::math::{Vec2, Vec4};

use super::canvas::Canvas;
use super::patterns::{self, Field};
use super::{Ink, Moment};
use crate::config::{Hazard, Pattern};
use crate::frame::HazardView;

/// Past this many in view, the rest get only their outlines.
const MOST_PATTERNS: usize = 60;
/// However many are everywhere at once, they don't white out the screen's edges.
const MOST_GLARE: f32 = 0.45;

fn shown<'a>(moment: &Moment<'a>) -> impl Iterator<Item = (&'a HazardView, &'a Hazard)> + use<'a> {
    let hazards = &moment.scene.hazards;
    let known =
        moment.frame.hazards.iter().filter_map(|instance| Some((instance, &**hazards.get(&instance.name)?)));
    known.filter(|(_, hazard)| hazard.pattern != Pattern::Hidden)
}

/// The share of its warning that has passed, if it is still in it.
fn filled(instance: &HazardView, moment: &Moment) -> Option<f32> {
    (instance.age < 0)
        .then(|| (1.0 + (instance.age as f32 - moment.lag) / instance.warning.max(1) as f32).max(0.0))
}

fn vigor(instance: &HazardView, hazard: &Hazard) -> f32 {
    if instance.age < 0 {
        0.25
    } else {
        0.3 + 0.7 * hazard.curve_at(instance.age as u32, instance.life).min(1.0)
    }
}

pub(super) fn paint(canvas: &mut Canvas, moment: &Moment) {
    let mut drawn = 0;
    for (instance, hazard) in shown(moment) {
        let before = &moment.session.previous_frame().hazards;
        let was_at = before
            .binary_search_by_key(&instance.uid, |old| old.uid)
            .map_or(instance.position, |index| before[index].position);
        let mut field = Field {
            center: instance.position.lerp(was_at, moment.lag),
            inner: hazard.range.min,
            outer: hazard.range.max,
            ink: hazard.color.into(),
            vigor: vigor(instance, hazard),
            secs: moment.secs,
            seed: instance.uid as i32 & 0xffff,
            flashes: moment.flashes,
        };
        let filled = filled(instance, moment);
        if hazard.system_wide {
            (field.center, field.inner, field.outer) =
                (canvas.area.center(), 0.0, canvas.area.half_size().length());
        } else if !hazard
            .reaches(field.center.distance(canvas.area.center()), canvas.area.half_size().length())
            || !canvas.shows(field.center, field.outer + 40.0)
        {
            continue;
        }
        drawn += 1;
        let in_full = drawn <= MOST_PATTERNS && canvas.may_fill(field.outer * 0.7);
        match filled {
            _ if hazard.system_wide => {}
            Some(filled) => paint_warning(
                canvas,
                &field,
                filled,
                in_full,
                matches!(hazard.pattern, Pattern::Target | Pattern::Beacon),
            ),
            None => paint_field(canvas, &field, in_full),
        }
        // A faint pattern tells what a warning is of. Solid ones would look as if it had begun.
        let is_solid = matches!(hazard.pattern, Pattern::Void | Pattern::Sludge | Pattern::Bubbles);
        if in_full && (filled.is_none() || !is_solid) && field.outer / canvas.pixel > 12.0 {
            patterns::paint(canvas, hazard.pattern, &field);
        }
    }
}

fn edges(field: &Field) -> impl Iterator<Item = f32> + use<> {
    [field.inner, field.outer].into_iter().filter(|&radius| radius > 0.0)
}

/// With `falls`, something is seen coming down on it.
fn paint_warning(canvas: &mut Canvas, field: &Field, filled: f32, in_full: bool, falls: bool) {
    let Field { center, inner, outer, ink, secs, .. } = *field;
    for radius in edges(field) {
        canvas.dashes(
            center,
            radius,
            (radius / 14.0).clamp(8.0, 90.0) as u32,
            secs * 4.0 / radius,
            1.5,
            ink.faded(0.75),
        );
        canvas.arc(center, radius, (-0.25, filled), 4.0, ink.whitened(0.25));
    }
    if in_full && falls {
        let (down, height) =
            (Vec2::new(-0.45, 0.893), 1500.0 * (1.0 - filled * filled).min((1.0 - filled) * 4.0));
        let head = center - down * height;
        canvas.stroke(&[(head - down * 300.0, 10.0, Ink::CLEAR), (head, 26.0, ink.light(0.8))], true);
        canvas.glow(head, 46.0, ink.light(0.9));
        canvas.disc(head, 8.0, ink.whitened(0.8));
    }
    if in_full {
        let front = inner + (outer - inner) * filled;
        canvas.band(
            center,
            (inner.max(front - 260.0), ink.light(if front - 260.0 > inner { 0.0 } else { 0.05 })),
            (front, ink.light(0.17)),
        );
        canvas.ring(center, front, 1.0, ink.light(0.45));
    }
}

fn paint_field(canvas: &mut Canvas, field: &Field, in_full: bool) {
    let Field { center, inner, outer, ink, vigor, .. } = *field;
    if in_full {
        let (depth, bright) = (
            ((outer - inner) / 2.0).min(170.0),
            ink.shade(0.9).faded(0.24 * vigor).with_opacity(0.1 * vigor),
        );
        canvas.band(center, (outer - depth, Ink::CLEAR), (outer, bright));
        if inner > 0.0 {
            canvas.band(center, (inner, bright), (inner + depth, Ink::CLEAR));
        }
    }
    for radius in edges(field) {
        canvas.ring(center, radius, 1.0 + 2.0 * vigor, ink.faded(0.35 + 0.55 * vigor));
    }
}

/// The light that hazards which are everywhere throw on the ground, at the edges of the screen.
pub(super) fn glare(moment: &Moment) -> Ink {
    let throb = if moment.flashes { 0.75 + 0.25 * (moment.secs * 7.0).sin() } else { 0.75 };
    let lights = shown(moment).filter(|(_, hazard)| hazard.system_wide).map(|(instance, hazard)| {
        let brightness =
            filled(instance, moment).map_or(0.26 * vigor(instance, hazard), |filled| 0.3 * filled * throb);
        Ink::from(hazard.color).light(brightness).0
    });
    Ink(lights.sum::<Vec4>().min(Vec4::splat(MOST_GLARE)))
}
