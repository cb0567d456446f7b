//! The four pools, lasting effects, weapons and kits, along the bottom.

use bevy_egui::egui::{Align2, Rect, pos2, vec2};

use super::pen::Pen;
use crate::frame::Presence;
use crate::input::Action;
use crate::name::Name;
use crate::text::capitalised;
use crate::ui::look::{color, display, font};
use crate::ui::words::{AILMENTS, fighter_name};
use crate::view::icons;

pub const SIZE: bevy_egui::egui::Vec2 = vec2(470.0, 62.0);
const POOLS_WIDTH: f32 = 236.0;
const SLOT_WIDTH: f32 = 88.0;

pub fn paint(pen: &Pen) {
    if !pen.fighter.is_alive() {
        return;
    }
    let whole = Align2::CENTER_BOTTOM.anchor_size(pen.area.center_bottom(), SIZE);
    let pools = whole.with_max_x(whole.left() + POOLS_WIDTH);
    paint_pools(pen, pools);
    let slot = |index: f32| {
        Rect::from_min_size(
            pools.right_top() + vec2(4.0 + index * (SLOT_WIDTH + 4.0), 0.0),
            vec2(SLOT_WIDTH, SIZE.y),
        )
    };
    paint_weapon(pen, slot(0.0), Some(pen.fighter.carried.weapon), true);
    paint_weapon(pen, slot(1.0), pen.fighter.carried.spare_weapon, false);
    paint_kits(pen, slot(2.0).with_max_x(whole.right()));
    paint_states(pen, whole);
}

fn paint_pools(pen: &Pen, rect: Rect) {
    let (fighter, palette, look) = (pen.fighter, pen.sides.palette, pen.look);
    let share = fighter.health / fighter.max_health;
    let health = if share < 0.3 { look.bad } else { color(palette.health) };
    pen.plate(rect, if share < 0.3 { look.bad } else { look.edge });
    let inner = rect.shrink2(vec2(10.0, 8.0));
    let bars = inner.with_min_x(inner.left() + 46.0);
    let strip =
        |top: f32, height: f32| Rect::from_min_size(bars.min + vec2(0.0, top), vec2(bars.width(), height));
    let figure = |y: f32, value: f32, size: f32, tint| {
        pen.text_within(
            pos2(bars.left() - 7.0, y),
            Align2::RIGHT_CENTER,
            value.ceil(),
            display(size),
            tint,
            48.0,
        )
    };

    let shield = strip(0.0, 7.0);
    pen.bar(shield, 0.0, look.well);
    if fighter.max_shield > 0.0 {
        let capacity = shield.with_max_x(
            shield.left() + shield.width() * (fighter.max_shield / fighter.max_health).clamp(0.05, 1.0),
        );
        pen.bar(capacity, fighter.shield / fighter.max_shield, color(palette.shield));
        figure(shield.center().y, fighter.shield, 12.0, color(palette.shield));
    }
    pen.bar(strip(11.0, 16.0), share, health);
    figure(bars.top() + 21.0, fighter.health, if fighter.health < 1000.0 { 21.0 } else { 12.0 }, health);

    let (energy, heat) = strip(33.0, 4.0).split_left_right_at_fraction(0.5);
    let heat_tint = if fighter.overheated { look.bad } else { color(palette.heat) };
    for (bar, name, level, tint) in [
        (energy.with_max_x(energy.right() - 3.0), "BOOST", fighter.energy, color(palette.energy)),
        (heat.with_min_x(heat.left() + 3.0), "HEAT", fighter.heat, heat_tint),
    ] {
        pen.bar(bar, level, tint);
        pen.painter.text(bar.left_bottom() + vec2(0.0, 1.5), Align2::LEFT_TOP, name, font(8.5), look.dim);
    }
}

fn paint_weapon(pen: &Pen, rect: Rect, weapon: Option<Name>, in_hand: bool) {
    let Some(name) = weapon else {
        pen.plate(rect, pen.look.well);
        pen.painter.text(rect.center(), Align2::CENTER_CENTER, "empty", font(11.0), pen.look.edge);
        return;
    };
    let tier = pen.scene.item(name).tier.min(4);
    let tint = color(pen.sides.tier(tier)).gamma_multiply(if in_hand { 1.0 } else { 0.65 });
    pen.plate(rect, if in_hand { tint } else { pen.look.well });
    pen.icon(
        icons::of_item(pen.scene, name),
        rect.center() - vec2(0.0, 9.0),
        13.0,
        tint.lerp_to_gamma(pen.look.text, 0.3),
    );
    let label = if in_hand { pen.look.text } else { pen.look.dim };
    pen.text_within(
        rect.center() + vec2(0.0, 15.0),
        Align2::CENTER_CENTER,
        capitalised(&name),
        font(12.0),
        label,
        rect.width() - 8.0,
    );
    for pip in 0..tier {
        pen.painter.circle_filled(rect.right_top() + vec2(-9.0, 9.0 + 6.0 * pip as f32), 2.0, tint);
    }
    let wait = pen.scene.weapons.get(&name).map_or(1, |weapon| weapon.shoot_cooldown);
    if in_hand && wait > 15 {
        let bar = Rect::from_min_size(rect.left_bottom() + vec2(6.0, -6.0), vec2(rect.width() - 12.0, 2.0));
        pen.bar(bar, 1.0 - pen.fighter.cooldown as f32 / wait as f32, tint);
    } else if !in_hand && pen.is_flying {
        pen.keycap(rect.left_top() + vec2(4.0, 13.0), &pen.desk.key(Action::SwapWeapon), pen.look.dim);
    }
}

fn paint_kits(pen: &Pen, rect: Rect) {
    let kits = pen.fighter.carried.kits.len();
    let tint = if kits > 0 || pen.fighter.repairing { pen.look.good } else { pen.look.edge };
    pen.plate(rect, if pen.fighter.repairing { tint } else { pen.look.well });
    pen.icon(icons::KIT, rect.center_top() + vec2(-8.0, 20.0), 8.0, tint);
    pen.painter.text(rect.center_top() + vec2(9.0, 20.0), Align2::CENTER_CENTER, kits, display(16.0), tint);
    if pen.is_flying && kits > 0 {
        let key = pen.desk.key(Action::Repair);
        pen.keycap(rect.center_bottom() - vec2(pen.keycap_width(&key) / 2.0, 16.0), &key, pen.look.dim);
    }
}

/// A row of tags above the rest: who this is, and whatever is wrong with it.
fn paint_states(pen: &Pen, below: Rect) {
    let (fighter, look) = (pen.fighter, pen.look);
    let autopilot = pen.session.flying().is_some_and(|seat| seat.autopilot);
    let height = (fighter.presence == Presence::Airborne)
        .then(|| (format!("Altitude {:.0}", fighter.altitude), look.text));
    let tags = [
        pen.session.flying().is_none().then(|| (fighter_name(pen.desk, pen.subject), pen.tint(pen.subject))),
        autopilot
            .then(|| (format!("Autopilot · {} takes over", pen.desk.key(Action::Autopilot)), look.accent)),
        height,
        fighter.overheated.then(|| ("Overheated".to_owned(), look.bad)),
    ];
    let lasting = AILMENTS
        .iter()
        .enumerate()
        .filter(|(bit, _)| fighter.lasting >> bit & 1 == 1)
        .map(|(_, kind)| ((*kind).to_owned(), look.warning));
    let modules = fighter.carried.modules.iter().map(|&name| {
        (capitalised(&name), color(pen.sides.tier(pen.scene.item(name).tier)).gamma_multiply(0.8))
    });
    let mut left = below.left();
    for (text, tint) in tags.into_iter().flatten().chain(lasting).chain(modules) {
        let tag =
            Rect::from_min_size(pos2(left, below.top() - 23.0), vec2(pen.width_of(&text, 10.5) + 14.0, 19.0));
        if tag.right() <= below.right() {
            pen.plate(tag, tint.gamma_multiply(0.5));
            pen.painter.text(tag.center(), Align2::CENTER_CENTER, text, font(10.5), tint);
            left = tag.right() + 4.0;
        }
    }
}
