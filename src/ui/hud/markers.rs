//! What the HUD draws over the arena: names, arrows, damage, and the aim.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Color32, Rect, Shape, Stroke, vec2};

use super::Hud;
use super::edge::{at_the_edge, clearing, offset, paint_badges};
use super::pen::{Pen, fading};
use crate::frame::{Cause, Outcome, Presence};
use crate::input::{Device, flying};
use crate::text::capitalised;
use crate::ui::chart::arrowhead;
use crate::ui::look::{color, display, font};

/// Arrows keep off `card`, the hint or prompt above the vitals.
pub fn paint(pen: &Pen, hud: &Hud, card: Option<Rect>) {
    paint_landmark_names(pen);
    if !pen.fighter.is_alive() || !pen.area.contains(pen.at(pen.fighter.position)) {
        return;
    }
    paint_safety_arrow(pen);
    paint_badges(pen, card);
    paint_blows(pen, hud, card);
    if pen.is_flying {
        paint_aim(pen, hud);
    }
}

/// From the air and from far out. On the ground, a banner names the place on the way in.
fn paint_landmark_names(pen: &Pen) {
    let opacity = ((pen.desk.viewpoint.area().height() - 1700.0) / 900.0).clamp(0.0, 1.0);
    let names = pen.scene.landmarks.iter().map(|landmark| {
        let at = pen.at(landmark.position + Vec2::Y * landmark.radius * 0.7);
        // It fades out before it would slide under a panel.
        let room = (clearing(pen) - (at - pen.area.center()).abs() - vec2(40.0, 0.0)).min_elem();
        (landmark, at, opacity * (room / 16.0).clamp(0.0, 1.0))
    });
    for (landmark, at, opacity) in names.filter(|name| name.2 > 0.0).take(40) {
        let tint = color(landmark.color).lerp_to_gamma(Color32::WHITE, 0.5).gamma_multiply(opacity);
        pen.text(at, Align2::CENTER_CENTER, landmark.name.to_string().to_uppercase(), display(15.0), tint);
        let tier = landmark.tier.min(4);
        for pip in 0..tier {
            let place = at + vec2(9.0 * (pip as f32 - (tier - 1) as f32 / 2.0), 15.0);
            pen.painter.circle_filled(place, 2.6, color(pen.sides.tier(tier)).gamma_multiply(opacity));
        }
    }
}

fn paint_safety_arrow(pen: &Pen) {
    let (zone, stage, here) = (&pen.scene.zone, pen.frame.stage, pen.session.place_of(pen.subject));
    let Some(circle) = zone.circles.get(zone.target_index(stage)).filter(|_| zone.has_safe_cells(stage))
    else {
        return;
    };
    if circle.contains(zone.center_of(zone.cell_at(here))) {
        return;
    }
    let tint = match zone.fog_level_at(here, stage) {
        0 if stage == 1 => pen.look.text,
        0 => pen.look.warning,
        _ => pen.look.bad,
    };
    let (along, from) = ((circle.center - here).normalize_or_zero(), pen.at(here));
    for (distance, opacity) in [(74.0, 0.45), (86.0, 1.0)] {
        let tip = from + offset(along, distance);
        let wing = |side: f32| tip - offset(along, 9.0) + offset(along.perp(), 10.0 * side);
        pen.painter.add(Shape::line(
            vec![wing(-1.0), tip, wing(1.0)],
            Stroke::new(3.0, tint.gamma_multiply(opacity)),
        ));
    }
    let to_go = (here.distance(circle.center) - zone.target(stage).radius).max(0.0);
    pen.text(
        from + offset(along, 110.0),
        Align2::CENTER_CENTER,
        format!("{:.0}", (to_go / 10.0).round() * 10.0),
        font(11.0),
        tint,
    );
}

fn paint_blows(pen: &Pen, hud: &Hud, card: Option<Rect>) {
    let here = pen.at(pen.session.place_of(pen.subject));
    let (mut numbered, mut pickups) = (Vec::new(), 0.0);
    for (age, outcome) in hud.recent(pen.session.secs()).take_while(|(age, _)| *age < 1.8) {
        match *outcome {
            Outcome::Hit { fighter, from, cause, .. }
                if fighter == pen.subject && cause != Cause::Fog && age < 0.9 =>
            {
                let arc = (-4..=4).map(|step| {
                    here + offset(Vec2::from_angle(from + step as f32 * 0.09), 52.0 + 10.0 * age)
                });
                pen.painter.add(Shape::line(
                    arc.collect(),
                    Stroke::new(4.0, pen.look.bad.gamma_multiply(0.8 * fading(age, 0.9, 0.7))),
                ));
            }
            // One running total for each target, so that a cone of pellets reads as one blow.
            Outcome::Hit { fighter, attacker, health, .. }
                if attacker == Some(pen.subject) && age < 0.7 && !numbered.contains(&fighter) =>
            {
                numbered.push(fighter);
                let dealt = hud.recent(pen.session.secs()).take_while(|(older, _)| *older < age + 1.2).map(
                    |(_, outcome)| match *outcome {
                        Outcome::Hit { fighter: other, shield, health, .. } if other == fighter => {
                            shield + health
                        }
                        _ => 0.0,
                    },
                );
                let tint = if health > 0.0 { Color32::WHITE } else { color(pen.sides.palette.shield) };
                let at = pen.at(pen.session.place_of(fighter)) + vec2(24.0, -26.0 - 22.0 * age);
                pen.text(
                    at,
                    Align2::LEFT_BOTTOM,
                    format!("{:.0}", dealt.sum::<f32>()),
                    display(16.0),
                    tint.gamma_multiply(fading(age, 0.7, 0.3)),
                );
            }
            Outcome::Shot { fighter, .. }
                if pen.scene.team_of(fighter) != pen.scene.team_of(pen.subject) && age < 0.8 =>
            {
                if let Some((at, along)) = at_the_edge(pen, card, pen.session.place_of(fighter)) {
                    pen.painter.add(arrowhead(
                        at,
                        along,
                        11.0,
                        pen.look.bad.gamma_multiply(fading(age, 0.8, 0.5)),
                    ));
                }
            }
            Outcome::PickedUp { fighter, item } if fighter == pen.subject => {
                let tint =
                    color(pen.sides.tier(pen.scene.item(item).tier)).gamma_multiply(fading(age, 1.8, 0.5));
                pen.text(
                    here + vec2(0.0, 40.0 + pickups),
                    Align2::CENTER_TOP,
                    format!("+ {}", capitalised(&item)),
                    font(12.5),
                    tint,
                );
                pickups += 16.0;
            }
            _ => {}
        }
    }
}

fn paint_aim(pen: &Pen, hud: &Hud) {
    let (here, nose, actions) =
        (pen.session.place_of(pen.subject), Vec2::from_angle(pen.fighter.rotation), pen.desk.actions);
    if let Some(lead) =
        flying::lead(pen.session, pen.subject, nose).filter(|_| pen.fighter.presence == Presence::Landed)
    {
        let corners =
            [(0.0, -7.0), (7.0, 0.0), (0.0, 7.0), (-7.0, 0.0)].map(|(x, y)| pen.at(lead) + vec2(x, y));
        pen.painter.add(Shape::closed_line(corners.to_vec(), Stroke::new(1.5, pen.look.warning)));
    }
    let ctx = pen.painter.ctx();
    let pointed =
        actions.cursor.filter(|_| actions.device == Device::Mouse && !pen.desk.settings.thrust_and_turn);
    let at = pointed.map_or_else(
        || pen.at(here + nose * 260.0),
        |cursor| ctx.viewport_rect().lerp_inside(vec2(cursor.x, cursor.y)),
    );
    if !ctx.is_pointer_over_egui() {
        ctx.set_cursor_icon(egui::CursorIcon::None);
    }
    let range = pen.scene.weapons.get(&pen.fighter.carried.weapon).map_or(0.0, |weapon| weapon.range);
    let is_in_range = at.distance(pen.at(here)) <= pen.at(here + Vec2::X * range).distance(pen.at(here));
    let tint = if pen.fighter.overheated {
        pen.look.bad
    } else {
        Color32::WHITE.gamma_multiply(if is_in_range { 0.95 } else { 0.45 })
    };
    let is_hit = |(age, outcome): (f32, &Outcome)| {
        age < 0.15 && matches!(*outcome, Outcome::Hit { attacker, .. } if attacker == Some(pen.subject))
    };
    let just_hit = hud.recent(pen.session.secs()).any(is_hit);
    pen.painter.circle_filled(at, 1.6, tint);
    for spoke in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
        pen.painter.line_segment([at + offset(spoke, 6.0), at + offset(spoke, 11.0)], Stroke::new(1.6, tint));
        if just_hit {
            pen.painter.line_segment(
                [6.0, 11.0].map(|distance| at + offset(spoke + spoke.perp(), distance)),
                Stroke::new(2.2, pen.look.bad),
            );
        }
    }
}
