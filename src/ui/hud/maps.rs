//! The minimap and the full map.

use bevy::math::{Rect as Area, Vec2};
use bevy_egui::egui::{Align2, Color32, Rect, Shape, Stroke, StrokeKind, vec2};

use super::pen::Pen;
use crate::config::Pattern;
use crate::frame::Presence;
use crate::ui::chart::Chart;
use crate::ui::look::{color, font};
use crate::view::Side;

/// Its side, in points.
pub const MINIMAP: f32 = 164.0;
/// How far it reaches from the subject, in units. During the drop it shows the whole arena.
const MINIMAP_REACH: f32 = 2400.0;

pub fn paint(pen: &Pen, shows_full_map: bool) {
    let half_size = pen.scene.half_size;
    let rect = Align2::RIGHT_TOP.anchor_size(pen.area.right_top(), vec2(MINIMAP, MINIMAP));
    pen.plate(rect, pen.look.edge);
    let is_whole =
        pen.fighter.presence == Presence::Airborne || half_size.max_element() < MINIMAP_REACH * 1.1;
    let near = Area::from_center_half_size(pen.desk.viewpoint.focus, Vec2::splat(MINIMAP_REACH));
    let area = if is_whole { Area::from_center_half_size(Vec2::ZERO, half_size) } else { near };
    contents(pen, &Chart::new(&pen.painter, rect.shrink(2.0), area, half_size, &pen.sides), false);
    if shows_full_map {
        let side = (pen.area.height() - 175.0).min(pen.area.width() - 2.0 * MINIMAP - 40.0);
        let rect = Align2::CENTER_TOP.anchor_size(pen.area.center_top() + vec2(0.0, 60.0), vec2(side, side));
        let plate = rect.expand(6.0).with_max_y(rect.bottom() + 24.0);
        pen.painter.rect(
            plate,
            4.0,
            pen.look.panel.to_opaque(),
            Stroke::new(1.0, pen.look.edge),
            StrokeKind::Inside,
        );
        contents(pen, &Chart::whole(&pen.painter, rect, half_size, &pen.sides), true);
        legend(pen, rect);
    }
}

fn contents(pen: &Pen, chart: &Chart, is_full: bool) {
    let (scene, stage) = (pen.scene, pen.frame.stage);
    chart.cells(&scene.zone, stage, &pen.sides);
    chart.landmarks(&scene.landmarks);
    if is_full || chart.scale > 0.02 {
        chart.obstacles(scene.obstacles.iter().map(|(solid, _)| solid));
    }
    for instance in pen.frame.hazards.iter().take(200) {
        let Some(hazard) =
            scene.hazards.get(&instance.name).filter(|it| !it.system_wide && it.pattern != Pattern::Hidden)
        else {
            continue;
        };
        let (at, tint) = (chart.at(instance.position), color(hazard.color));
        chart.painter.circle_stroke(
            at,
            (hazard.range.max * chart.scale).max(1.5),
            Stroke::new(1.0, tint.gamma_multiply(0.7)),
        );
        if !hazard.leaves_loot.is_empty() {
            chart.painter.add(Shape::convex_polygon(
                [(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)].map(|(x, y)| at + vec2(x, y)).to_vec(),
                tint,
                Stroke::NONE,
            ));
        }
    }
    if let Some(&circle) =
        scene.zone.circles.get(scene.zone.target_index(stage)).filter(|_| scene.zone.has_safe_cells(stage))
    {
        chart.circle(circle, 1.5, Color32::WHITE);
    }
    if is_full {
        chart.names(&scene.landmarks);
    }
    let on_screen = pen.desk.viewpoint.area();
    for (id, fighter) in pen.frame.fighters.iter().enumerate().filter(|(_, fighter)| fighter.is_alive()) {
        // A player learns nothing from the map about enemies that the screen doesn't show.
        if id != pen.subject && (pen.sides.side(id) != Side::Enemy || on_screen.contains(fighter.position)) {
            chart.dot(fighter.position, 2.4, pen.tint(id));
        }
    }
    if is_full {
        let ring = Stroke::new(1.5, pen.look.accent);
        chart.painter.circle(chart.at(pen.fighter.position), 11.0, pen.look.panel.gamma_multiply(0.6), ring);
    }
    chart.craft(pen.fighter.position, pen.fighter.rotation, 6.5, Color32::WHITE);
}

fn legend(pen: &Pen, map: Rect) {
    let levels = pen.scene.zone.fog_levels;
    let fog = (1..=levels.min(3)).map(|level| (format!("Fog {level}"), color(pen.sides.fog(level, levels))));
    let mut at = map.left_bottom() + vec2(4.0, 12.0);
    for (name, tint) in [("Next circle".to_owned(), Color32::WHITE), ("Warning".to_owned(), pen.look.warning)]
        .into_iter()
        .chain(fog)
    {
        pen.painter.rect_filled(Align2::LEFT_CENTER.anchor_size(at, vec2(8.0, 8.0)), 1.0, tint);
        at.x = pen
            .painter
            .text(at + vec2(12.0, 0.0), Align2::LEFT_CENTER, name, font(10.5), pen.look.dim)
            .right()
            + 12.0;
    }
}
