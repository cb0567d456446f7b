//! Pointing from the edge of the screen at what lies beyond it.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Pos2, Rect, Stroke, vec2};

use super::maps::MINIMAP;
use super::pen::Pen;
use crate::config::Pattern;
use crate::ui::chart::arrowhead;
use crate::ui::look::{color, font};
use crate::ui::words::initial;

const BADGE_RADIUS: f32 = 9.0;
const MOST_ALLIES: usize = 6;
const MOST_PRIZES: usize = 3;

pub fn offset(along: Vec2, distance: f32) -> egui::Vec2 {
    vec2(along.x, along.y) * distance
}

/// The half-size of the middle of the screen, which no panel covers.
pub fn clearing(pen: &Pen) -> egui::Vec2 {
    (pen.area.size() / 2.0 - vec2(MINIMAP + 22.0, 104.0)).max(pen.area.size() / 4.0)
}

/// For a place off screen: where on an oval clear of the panels to point at it from, and which way.
/// It keeps off `card`, the hint or prompt above the vitals.
pub fn at_the_edge(pen: &Pen, card: Option<Rect>, place: Vec2) -> Option<(Pos2, Vec2)> {
    let toward = pen.at(place) - pen.area.center();
    let oval = clearing(pen);
    (!pen.area.contains(pen.at(place))).then(|| {
        let mut at = pen.area.center() + toward / (toward / oval).length();
        if let Some(card) = card.map(|card| card.expand(22.0)).filter(|card| card.x_range().contains(at.x)) {
            at.y = at.y.min(card.top());
        }
        (at, Vec2::new(toward.x, toward.y).normalize_or_zero())
    })
}

/// A badge for each ally, and each hazard that will leave loot, such as a supply pod.
pub fn paint_badges(pen: &Pen, card: Option<Rect>) {
    let allies = pen
        .scene
        .members(pen.scene.team_of(pen.subject))
        .filter(|&id| id != pen.subject && pen.frame.fighters[id].is_alive())
        .map(|id| (pen.session.place_of(id), initial(pen.desk, id), pen.tint(id)));
    let prizes = pen.frame.hazards.iter().filter_map(|instance| {
        let hazard = pen.scene.hazards.get(&instance.name)?;
        let is_prize = !hazard.leaves_loot.is_empty() && hazard.pattern != Pattern::Hidden;
        is_prize.then(|| (instance.position, "◆".to_owned(), color(hazard.color)))
    });
    let mut placed: Vec<Pos2> = Vec::new();
    for (place, sign, tint) in allies.take(MOST_ALLIES).chain(prizes.take(MOST_PRIZES)) {
        let Some((edge, along)) = at_the_edge(pen, card, place) else { continue };
        // Those that lie the same way queue up behind the first, which has the pointer.
        let mut at = edge;
        while along != Vec2::ZERO && placed.iter().any(|other| other.distance(at) < 2.0 * BADGE_RADIUS + 2.0)
        {
            at -= offset(along, 2.0);
        }
        placed.push(at);
        if at == edge {
            pen.painter.add(arrowhead(at + offset(along, BADGE_RADIUS + 3.0), along, 6.5, tint));
        }
        pen.painter.circle(at, BADGE_RADIUS, pen.look.panel, Stroke::new(1.2, tint));
        pen.painter.text(at, Align2::CENTER_CENTER, sign, font(11.0), tint);
    }
}
