//! The craft, their wakes, and the gauges over them.

use std::collections::VecDeque;

use bevy::math::{Rect, Vec2};

use super::canvas::Canvas;
use super::obstacles::TO_LIGHT;
use super::{Ink, Moment, Side, noise};
use crate::frame::{Cause, FighterId, FighterView, Frame, Outcome, Presence};
use crate::geometry::wrap_angle;

const WAKE_CYCLES: usize = 20;
/// Cycles for which a hit shows on the hull, and on the shield.
const FLASH_CYCLES: f32 = 6.0;
const SHIELD_FLASH_CYCLES: f32 = 14.0;
/// A craft is drawn a little larger than it collides, and in the air never smaller than this in pixels.
const SIZE: f32 = 1.12;
const LEAST_PIXELS: f32 = 9.0;
/// Units from an airborne craft to its shadow, for each unit of altitude.
const SHADOW_SPREAD: f32 = 0.55;

#[derive(Clone, Default)]
struct Wake {
    /// Newest first.
    places: VecDeque<Vec2>,
    /// The cycle of the last hit on the hull, and on the shield with the angle that it came from.
    hull_hit: Option<u32>,
    shield_hit: Option<(u32, f32)>,
}

/// By `FighterId`.
#[derive(Default)]
pub(super) struct Wakes(Vec<Wake>);

impl Wakes {
    pub fn follow(&mut self, frame: &Frame) {
        self.0.resize(frame.fighters.len(), Wake::default());
        for outcome in &frame.outcomes {
            match *outcome {
                Outcome::Hit { fighter, shield, health, from, cause, .. }
                    if matches!(cause, Cause::Weapon(_)) || shield + health > 1.0 =>
                {
                    let wake = &mut self.0[fighter];
                    wake.hull_hit = (health > 0.0).then_some(frame.cycle).or(wake.hull_hit);
                    wake.shield_hit = (shield > 0.0).then_some((frame.cycle, from)).or(wake.shield_hit);
                }
                Outcome::Destroyed { fighter, .. } | Outcome::Landed { fighter } => {
                    self.0[fighter] = Wake::default()
                }
                _ => {}
            }
        }
        for (wake, fighter) in self.0.iter_mut().zip(&frame.fighters) {
            wake.places.push_front(fighter.position);
            wake.places.truncate(WAKE_CYCLES);
        }
    }
}

struct Craft<'a> {
    id: FighterId,
    view: &'a FighterView,
    center: Vec2,
    nose: Vec2,
    radius: f32,
    ink: Ink,
    /// Its whole outline, clockwise from the nose.
    hull: Vec<Vec2>,
}

impl<'a> Craft<'a> {
    fn new(moment: &Moment<'a>, id: FighterId, pixel: f32) -> Self {
        let (view, theme) = (&moment.frame.fighters[id], moment.sides.theme);
        let turned = wrap_angle(view.rotation - moment.session.previous_frame().fighters[id].rotation);
        let (center, nose) =
            (moment.session.place_of(id), Vec2::from_angle(view.rotation - turned * moment.lag));
        let least = if view.presence == Presence::Airborne { LEAST_PIXELS } else { LEAST_PIXELS / 2.0 };
        let radius = (moment.scene.fighter_radius * SIZE).max(least * pixel);
        let team = moment.scene.team_of(id);
        let side = match moment.sides.side(id) {
            Side::Me => &theme.my_silhouette,
            Side::Ally => &theme.ally_silhouette,
            Side::Enemy | Side::Neutral => &theme.enemy_silhouettes[team % theme.enemy_silhouettes.len()],
        };
        let mirrored = side.iter().rev().filter(|point| point.1 > 0.0).map(|&(x, y)| (x, -y));
        let hull = side
            .iter()
            .copied()
            .chain(mirrored)
            .map(|point| center + nose.rotate(Vec2::from(point) * radius))
            .collect();
        Self { id, view, center, nose, radius, ink: moment.sides.ink(id), hull }
    }
}

/// Draws either the craft in the air, or those on the ground with every craft's shadow.
pub(super) fn paint(canvas: &mut Canvas, moment: &Moment, wakes: &Wakes, airborne: bool) {
    canvas.make_room();
    let reach = 12.0 * moment.scene.fighter_radius + moment.scene.drop_altitude * SHADOW_SPREAD;
    let is_seen = |id: &FighterId| {
        moment.frame.fighters[*id].is_alive() && canvas.shows(moment.frame.fighters[*id].position, reach)
    };
    let crafts: Vec<Craft> = (0..moment.frame.fighters.len())
        .filter(is_seen)
        .map(|id| Craft::new(moment, id, canvas.pixel))
        .collect();
    for craft in crafts.iter().filter(|_| !airborne) {
        let offset = -TO_LIGHT * (moment.scene.fighter_radius * 0.55 + craft.view.altitude * SHADOW_SPREAD);
        let shadow: Vec<Vec2> = craft.hull.iter().map(|&point| point + offset).collect();
        canvas.fan((craft.center + offset, Ink::NIGHT.faded(0.7)), &shadow, Ink::NIGHT.faded(0.4));
    }
    for craft in crafts.iter().filter(|craft| (craft.view.presence == Presence::Airborne) == airborne) {
        if canvas.may_fill(craft.radius * 3.0) {
            let wake = wakes.0.get(craft.id);
            paint_engine(canvas, moment, craft, wake);
            paint_hull(canvas, moment, craft, wake);
        }
    }
}

fn paint_engine(canvas: &mut Canvas, moment: &Moment, craft: &Craft, wake: Option<&Wake>) {
    let Craft { center, radius, view, .. } = *craft;
    let glow = if moment.sides.side(craft.id) == Side::Me {
        Ink::from(moment.sides.palette.ally)
    } else {
        craft.ink
    };
    canvas.glow(center, radius * 2.8, glow.light(0.26));
    let behind = wake.iter().flat_map(|wake| wake.places.iter().skip(2).step_by(2).copied());
    let trail = [center].into_iter().chain(behind).enumerate().map(|(age, place)| {
        let left = 1.0 - 2.0 * age as f32 / WAKE_CYCLES as f32;
        (
            place,
            radius * (0.2 + 0.45 * left),
            glow.light(if view.boosting { 0.75 } else { 0.4 } * left * left),
        )
    });
    canvas.stroke(&trail.collect::<Vec<_>>(), true);

    let throttle = view.throttle.length();
    if throttle > 0.05 {
        let flicker = 0.85 + 0.3 * noise::hash(moment.frame.cycle as i32, craft.id as i32);
        let (back, length) =
            (-view.throttle / throttle, radius * throttle * flicker * if view.boosting { 2.6 } else { 1.2 });
        let root = center + back * radius * 0.55;
        canvas.blob(root + back * length * 0.5, back * length, radius * 0.62, 1.0, glow.light(0.95));
        canvas.tapered(
            (root, radius * 0.34, glow.whitened(0.8).light(1.0)),
            (root + back * length, 0.0, glow.light(0.3)),
        );
    }
}

fn paint_hull(canvas: &mut Canvas, moment: &Moment, craft: &Craft, wake: Option<&Wake>) {
    let Craft { center, nose, radius, ink, view, ref hull, .. } = *craft;
    let fading = |cycle: u32, cycles: f32| {
        (1.0 - (moment.frame.cycle.saturating_sub(cycle) as f32 - moment.lag) / cycles).clamp(0.0, 1.0)
    };
    let flash = wake.and_then(|wake| wake.hull_hit).map_or(0.0, |cycle| fading(cycle, FLASH_CYCLES))
        * if moment.flashes { 1.0 } else { 0.25 };
    // The player's craft is the brightest thing on the ground, so that the eye finds it again at once.
    let (body, darkest) = if moment.sides.side(craft.id) == Side::Me {
        (ink.mix(moment.sides.palette.ally.into(), 0.3), 0.46)
    } else {
        (ink, 0.16)
    };
    for (index, &from) in hull.iter().enumerate() {
        let to = hull[(index + 1) % hull.len()];
        let light = 0.5 + 0.5 * (from.midpoint(to) - center).normalize_or_zero().dot(TO_LIGHT);
        let facet = body.shade(darkest + 0.4 * light + 0.08 * (index % 2) as f32).whitened(flash);
        canvas.triangle([(center, facet.shade(1.35)), (from, facet), (to, facet)]);
    }
    canvas.outline(hull, radius * 0.06, ink.whitened(0.15 + 0.85 * flash));
    canvas.blob(center + nose * radius * 0.22, nose * radius * 0.5, radius * 0.24, 3.5, Ink::NIGHT);
    canvas.blob(center + nose * radius * 0.26, nose * radius * 0.36, radius * 0.16, 2.5, body.whitened(0.7));

    let shield = Ink::from(moment.sides.palette.shield);
    if view.shield > 0.0 && view.presence == Presence::Landed {
        canvas.ring(
            center,
            radius * 1.6,
            0.6,
            shield.light(0.06 + 0.24 * (view.shield / view.max_health).min(1.0)),
        );
    }
    if let Some((strength, from)) =
        wake.and_then(|wake| wake.shield_hit).map(|(cycle, from)| (fading(cycle, SHIELD_FLASH_CYCLES), from))
    {
        canvas.band(center, (radius * 0.9, Ink::CLEAR), (radius * 1.6, shield.light(0.4 * strength)));
        canvas.arc(
            center,
            radius * 1.6,
            (from / std::f32::consts::TAU - 0.14, 0.28),
            3.0,
            shield.whitened(0.5).light(strength),
        );
    }
}

/// Health and shield over every craft but the player's own, whose are in the HUD.
pub(super) fn paint_gauges(canvas: &mut Canvas, moment: &Moment) {
    let (radius, palette) = (moment.scene.fighter_radius, moment.sides.palette);
    if radius / canvas.pixel < 6.0 {
        return;
    }
    for (id, fighter) in
        moment.frame.fighters.iter().enumerate().filter(|(_, fighter)| fighter.presence == Presence::Landed)
    {
        let is_hurt = fighter.health < fighter.max_health || fighter.shield < fighter.max_shield;
        let center = moment.session.place_of(id);
        if !is_hurt || moment.sides.side(id) == Side::Me || !canvas.shows(center, 3.0 * radius) {
            continue;
        }
        let (corner, size) = (center + Vec2::new(-1.3, -2.3) * radius, Vec2::new(2.6, 0.2) * radius);
        let bar = |top: f32, share: f32| {
            Rect::from_corners(
                corner + Vec2::Y * top,
                corner + Vec2::new(size.x * share.clamp(0.0, 1.0), top + size.y),
            )
        };
        canvas.rect(bar(0.0, 1.0).inflate(canvas.pixel), Ink::NIGHT.faded(0.75));
        canvas.rect(bar(0.0, fighter.health / fighter.max_health), moment.sides.ink(id));
        canvas.rect(bar(-size.y - canvas.pixel, fighter.shield / fighter.max_health), palette.shield.into());
    }
}
