//! What a hazard does, over its life and with distance.

use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::plots::{band, plot};
use crate::config::{Config, Hazard};
use crate::name::Name;
use crate::ui::Desk;
use crate::ui::look::{Look, color, display};
use crate::ui::widgets::{aside, tool};

const POINTS: u32 = 60;
/// A permanent hazard is plotted over this long.
const PERMANENT_SECS: f32 = 10.0;

fn fate(hazard: &Hazard, config: &Config, life: Option<u32>) -> String {
    let max_health = config.fighter.max_health;
    match hazard.exposure(config, life) {
        (Some(secs), _) => format!("At its worst spot it kills a fighter with no shield in {secs:.1} s."),
        (None, lost) if lost > 0.0 => format!(
            "It never kills by itself: a whole life at its worst spot takes {lost:.0} of {max_health} health."
        ),
        (None, lost) if lost < 0.0 => format!("It heals: {:.0} health over a whole life.", -lost),
        (None, _) => "It takes no health.".to_owned(),
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk, config: &Config, name: Name) {
    let (look, hazard) = (Look::of(ui.ctx()), &config.hazards[&name]);
    let tint = color(hazard.color).to_opaque();
    ui.horizontal(|ui| {
        ui.label(RichText::new(name.to_string()).font(display(18.0)).color(tint));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if desk.director.session.scene().hazards.get(&name).is_none_or(|running| running != hazard) {
                aside(ui, "Save to spawn this version");
            } else if tool(ui, "Spawn it here", true)
                .on_hover_text("In the match below, where the camera is")
                .clicked()
            {
                desk.director.session.spawn_hazard(name, desk.viewpoint.focus);
            }
        });
    });
    // A companion has its leader's life.
    let leads = |other: &&std::sync::Arc<Hazard>| {
        hazard.spawns.is_empty() && other.with.iter().any(|companion| companion.name == name)
    };
    let leader = config.hazards.values().find(leads).unwrap_or(hazard);
    let life = (!leader.permanent).then_some(leader.duration.middle() as u32);
    ui.label(fate(hazard, config, life));

    let cycles = life.unwrap_or(config.game.cycles(PERMANENT_SECS));
    let peaks = [hazard.strength.min, hazard.strength.middle(), hazard.strength.max];
    let points = |x: &dyn Fn(f32) -> f32, y: &dyn Fn(f32, f32) -> f32| -> Vec<[f64; 4]> {
        let shares = (0..=POINTS).map(|step| step as f32 / POINTS as f32);
        shares
            .map(|share| {
                [x(share), y(share, peaks[0]), y(share, peaks[1]), y(share, peaks[2])].map(f64::from)
            })
            .collect()
    };
    let secs = |share: f32| config.game.secs(share * cycles as f32);
    let strength = |share: f32, peak: f32| peak * hazard.curve_at((share * cycles as f32) as u32, life);
    let distance = |share: f32| share * hazard.range.max * 1.15;
    let at_distance = |share: f32, peak: f32| {
        if hazard.reaches(distance(share), 0.0) {
            hazard.health_per_sec(config, peak, distance(share))
        } else {
            0.0
        }
    };
    let plots = [
        ("Strength, by seconds", points(&secs, &strength), tint),
        (
            "Health lost a second, by seconds",
            points(&secs, &|share, peak| {
                hazard.health_per_sec(config, strength(share, peak), hazard.worst_distance())
            }),
            look.bad,
        ),
        ("The same at its peak, by distance", points(&distance, &at_distance), look.warning),
    ];
    let size = vec2((ui.available_width() - 16.0) / 3.0, ui.available_height() - 22.0);
    ui.horizontal(|ui| {
        for (title, points, tint) in plots {
            plot(ui, title, size, |plot| plot, |plot| band(plot, "", &points, tint));
        }
    });
    aside(ui, "Means, with corrosion counted in full. Bands span the least and greatest strength.");
}
