//! The zone and the arena, on the map.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Color32, RichText, Sense, Ui, vec2};

use crate::config::{Config, Place, Spawn, escapes};
use crate::frame::{Circle, draw_map};
use crate::text::counted;
use crate::ui::chart::Chart;
use crate::ui::look::{Look, color};
use crate::ui::widgets::{aside, tool};
use crate::view::Sides;

pub struct Maps {
    seed: u64,
    stage: u32,
}

/// The arena with its landmarks and obstacles, as large as fits in `size`.
pub fn base_map(ui: &mut Ui, config: &Config, sides: &Sides, size: egui::Vec2) -> (Chart, egui::Response) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let chart = Chart::whole(ui.painter(), rect, config.arena.terrain.half_size(), sides);
    chart.landmarks(&config.arena.landmarks);
    chart.obstacles(config.arena.terrain.solids().iter());
    (chart, response)
}

impl Maps {
    pub fn new(seed: u64) -> Self {
        Self { seed, stage: 3 }
    }

    pub fn show_zone(&mut self, ui: &mut Ui, config: &Config, sides: &Sides) {
        let look = Look::of(ui.ctx());
        if !config.zone.enabled {
            return aside(ui, "The zone is off, so there is no fog.");
        }
        ui.horizontal(|ui| {
            ui.label("Seed");
            ui.add(egui::DragValue::new(&mut self.seed).speed(0.1));
            if tool(ui, "Another", false).clicked() {
                self.seed = self.seed.wrapping_add(1);
            }
            ui.label("Stage");
            ui.spacing_mut().slider_width = ui.available_width() - 56.0;
            ui.add(egui::Slider::new(&mut self.stage, 1..=config.zone.last_stage()));
        });
        let escapes = escapes(config);
        let zone = draw_map(config, self.seed, &[]);
        let (chart, _) = base_map(
            ui,
            config,
            sides,
            ui.available_size() - vec2(0.0, 36.0 + 19.0 * escapes.len().min(8).div_ceil(2) as f32),
        );
        chart.cells(&zone, self.stage, sides);
        for (index, &circle) in zone.circles.iter().enumerate() {
            let is_next = index == zone.target_index(self.stage);
            chart.circle(
                circle,
                if is_next { 2.0 } else { 1.0 },
                Color32::WHITE.gamma_multiply(if is_next { 1.0 } else { 0.35 }),
            );
        }
        chart.names(&config.arena.landmarks);
        aside(ui, "Can each warning be outrun, from the worst place, at top speed?");
        let first = (self.stage as usize).saturating_sub(9).min(escapes.len().saturating_sub(8));
        ui.columns(2, |columns| {
            for (index, escape) in escapes.iter().skip(first).take(8).enumerate() {
                let spare = escape.allowed_secs - escape.needed_secs;
                let (verdict, tint) = if escape.is_possible() {
                    (format!("{spare:.0} s spare"), look.good)
                } else {
                    (format!("{:.0} s short", -spare), look.bad)
                };
                columns[index % 2].spacing_mut().item_spacing.y = 3.0;
                let line = format!("Stage {}: {verdict}, {:.0} units", escape.stage, escape.distance);
                columns[index % 2]
                    .add(egui::Label::new(RichText::new(line).size(12.0).color(tint)).truncate());
            }
        });
    }

    pub fn show_arena(&self, ui: &mut Ui, config: &Config, sides: &Sides) {
        let arena = &config.arena;
        let (chart, response) = base_map(ui, config, sides, ui.available_size() - vec2(0.0, 62.0));
        for spot in arena.loot_spots.iter().take(8_000) {
            chart.dot(spot.position, 0.8 + 0.35 * spot.tier as f32, color(sides.tier(spot.tier)));
        }
        for (name, hazard) in &config.hazards {
            let ring = |spawn: &Spawn| {
                let center = match spawn.at {
                    Place::Point(x, y) => Vec2::new(x, y),
                    Place::Landmark(landmark) => arena.landmark(landmark.name)?.position,
                    _ => return None,
                };
                (!hazard.system_wide)
                    .then_some(Circle { center, radius: hazard.range.max + spawn.offset.max })
            };
            let mut rings: Vec<Circle> = hazard.spawns.iter().filter_map(ring).collect();
            rings.iter().for_each(|&ring| chart.circle(ring, 1.2, color(hazard.color)));
            // Rings with one centre share a name, above the widest.
            rings.sort_by(|a, b| b.radius.total_cmp(&a.radius));
            for (index, Circle { center, radius }) in rings.iter().enumerate() {
                if rings[..index].iter().all(|wider| wider.center != *center) {
                    let at = chart.at(center - Vec2::Y * radius) - vec2(0.0, 7.0);
                    chart.label(at, &name.to_string(), color(hazard.color));
                }
            }
        }
        chart.names(&arena.landmarks);
        let by_tier = [1, 2, 3, 4]
            .map(|tier| arena.loot_spots.iter().filter(|spot| spot.tier == tier).count().to_string());
        let (obstacles, spots) =
            (counted(arena.obstacles.len(), "obstacle"), counted(arena.loot_spots.len(), "loot spot"));
        aside(
            ui,
            format!(
                "{obstacles} and {spots} ({} by tier). Rings are hazards with a fixed origin.",
                by_tier.join(", ")
            ),
        );
        let pointed = response.hover_pos().map(|at| chart.place_at(at));
        aside(
            ui,
            pointed.map_or("Point at the map to read off a position.".to_owned(), |at| {
                format!("({:.0}, {:.0})", at.x, at.y)
            }),
        );
    }
}
