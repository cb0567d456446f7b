//! The pick-up prompt, which compares a weapon on the ground with the one in hand.

use bevy_egui::egui::{Align2, Rect, pos2, vec2};

use super::pen::Pen;
use super::vitals;
use crate::config::{Category, Weapon};
use crate::frame::Presence;
use crate::input::Action;
use crate::name::Name;
use crate::text::capitalised;
use crate::ui::look::{color, font};
use crate::view::icons;

const SIZE: bevy_egui::egui::Vec2 = vec2(330.0, 88.0);

/// The weapon that the pick-up key would take: the best new one in the nearest pile that has any.
fn offered(pen: &Pen) -> Option<Name> {
    let (carried, here) = (&pen.fighter.carried, pen.fighter.position);
    let is_new = |name: &&Name| {
        pen.scene.item(**name).category == Category::Weapon
            && **name != carried.weapon
            && Some(**name) != carried.spare_weapon
    };
    let near = pen.frame.items.iter().filter(|item| item.position.distance(here) <= pen.scene.pick_up_reach);
    let best = near.filter_map(|item| {
        Some((
            item.position.distance(here),
            *item.contents.iter().filter(is_new).max_by_key(|name| pen.scene.item(**name).tier)?,
        ))
    });
    let (_, name) = best.min_by(|a, b| a.0.total_cmp(&b.0))?;
    // Nobody wants to be offered the starting weapon back.
    (pen.is_flying && pen.fighter.presence == Presence::Landed && pen.scene.item(name).tier > 0)
        .then_some(name)
}

/// Gives the place that it took.
pub fn paint(pen: &Pen) -> Option<Rect> {
    let name = offered(pen)?;
    let (new, held) = (pen.scene.weapons.get(&name)?, pen.scene.weapons.get(&pen.fighter.carried.weapon)?);
    let (look, tint) = (pen.look, color(pen.sides.tier(new.tier)));
    let rect: Rect =
        Align2::CENTER_BOTTOM.anchor_size(pen.area.center_bottom() - vec2(0.0, vitals::SIZE.y + 30.0), SIZE);
    pen.plate(rect, tint);
    let after_key = pen.keycap(rect.min + vec2(10.0, 18.0), &pen.desk.key(Action::PickUp), look.text);
    let swap = format!("Swap {} for", capitalised(&pen.fighter.carried.weapon));
    let on_heading = |x: f32| pos2(x, rect.top() + 18.0);
    let swap =
        pen.text_within(on_heading(after_key + 8.0), Align2::LEFT_CENTER, swap, font(13.0), look.text, 150.0);
    pen.icon(icons::of_item(pen.scene, name), on_heading(swap.right() + 16.0), 9.0, tint);
    let (at, width) = (on_heading(swap.right() + 31.0), rect.right() - swap.right() - 74.0);
    let bright = tint.lerp_to_gamma(look.text, 0.3);
    let heading = pen.text_within(at, Align2::LEFT_CENTER, capitalised(&name), font(15.0), bright, width);
    for pip in 0..new.tier.min(4) {
        pen.painter.circle_filled(on_heading(heading.right() + 9.0 + 7.0 * pip as f32), 2.3, tint);
    }
    pen.text_within(
        rect.min + vec2(12.0, 31.0),
        Align2::LEFT_TOP,
        new.about,
        font(10.5),
        look.dim,
        SIZE.x - 24.0,
    );

    let a_shot = |weapon: &Weapon| weapon.bullet_damage() * weapon.bullets as f32;
    let a_second =
        |weapon: &Weapon| a_shot(weapon) * pen.scene.cycles_per_second as f32 / weapon.shoot_cooldown as f32;
    let [new, held] = [new, held].map(|weapon| [a_shot(weapon), a_second(weapon), weapon.range]);
    for (column, label) in ["DAMAGE A SHOT", "DAMAGE A SECOND", "RANGE"].into_iter().enumerate() {
        let (corner, change) =
            (rect.min + vec2(12.0 + 108.0 * column as f32, 50.0), (new[column] - held[column]).round());
        pen.painter.text(corner, Align2::LEFT_TOP, label, font(8.5), look.dim);
        let value = pen.painter.text(
            corner + vec2(0.0, 12.0),
            Align2::LEFT_TOP,
            format!("{:.0}", new[column]),
            font(15.0),
            look.text,
        );
        if change != 0.0 {
            let (arrow, tint) = if change > 0.0 { ("▲", look.good) } else { ("▼", look.bad) };
            pen.painter.text(
                value.right_center() + vec2(6.0, 0.0),
                Align2::LEFT_CENTER,
                format!("{arrow} {}", change.abs()),
                font(11.0),
                tint,
            );
        }
    }
    Some(rect)
}
