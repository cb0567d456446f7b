//! What a hazard does, over its life and with distance.

use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::plots::{band, plot};
use crate::config::Config;
use crate::name::Name;
use crate::ui::Desk;
use crate::ui::look::{Look, color, display};
use crate::ui::widgets::{aside, tool};
use crate::workshop::Exposure;

const POINTS: u32 = 60;
/// A permanent hazard is plotted over this long.
const PERMANENT_SECS: f32 = 10.0;

fn fate(exposure: &Exposure, max_health: f32) -> String {
    match exposure.time_to_kill() {
        Ok(secs) => format!("At its worst spot it kills a fighter with no shield in {secs:.1} s."),
        Err(lost) if lost > 0.0 => format!(
            "It doesn't kill by itself: a whole life at its worst spot takes {lost:.0} of {max_health} health."
        ),
        Err(lost) if lost < 0.0 => format!("It heals: {:.0} health over a whole life.", -lost),
        Err(_) => "It takes no health.".to_owned(),
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk, config: &Config, name: Name) {
    let (look, hazard) = (Look::of(ui.ctx()), &config.hazards[&name]);
    let tint = color(hazard.color).to_opaque();
    ui.horizontal(|ui| {
        ui.label(RichText::new(name.to_string()).font(display(18.0)).color(tint));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if !desk.director.session.is_live() {
                ui.add_enabled(false, egui::Button::new("Spawn it here"));
                aside(ui, "Not in a replay, a finished match or the past");
            } else if desk.director.session.scene().hazards.get(&name).is_none_or(|running| running != hazard)
            {
                aside(ui, "Save to spawn this version");
            } else if tool(ui, "Spawn it here", true)
                .on_hover_text("In the match below, where the camera is")
                .clicked()
            {
                desk.director.session.spawn_hazard(name, desk.viewpoint.focus);
            }
        });
    });
    let exposure = Exposure::new(config, name);
    ui.label(fate(&exposure, config.fighter.max_health));

    let cycles = exposure.life.unwrap_or(config.game.cycles(PERMANENT_SECS)) as f32;
    // Each takes a share of the x axis, and `y` also a share of the span of strengths.
    let points = |x: &dyn Fn(f32) -> f32, y: &dyn Fn(f32, f32) -> f32| -> Vec<[f64; 4]> {
        let shares = (0..=POINTS).map(|step| step as f32 / POINTS as f32);
        shares.map(|share| [x(share), y(share, 0.0), y(share, 0.5), y(share, 1.0)].map(f64::from)).collect()
    };
    let (secs, age) = (|share: f32| config.game.secs(share * cycles), |share: f32| (share * cycles) as u32);
    let distance = |share: f32| share * exposure.reach() * 1.15;
    let strength = |share, span| hazard.strength.at(span) * hazard.curve_at(age(share), exposure.life);
    let over_life = |share, span| exposure.health_per_sec(Some(age(share)), exposure.worst_distance, span);
    let over_distance = |share, span| exposure.health_per_sec(None, distance(share), span);
    let plots = [
        ("Strength by time (s)", points(&secs, &strength), tint),
        ("Damage/s by time (s)", points(&secs, &over_life), look.bad),
        ("Damage/s by distance", points(&distance, &over_distance), look.warning),
    ];
    let size = vec2((ui.available_width() - 16.0) / 3.0, ui.available_height() - 22.0);
    ui.horizontal(|ui| {
        for (title, points, tint) in plots {
            plot(ui, title, size, |plot| plot, |plot| band(plot, "", &points, tint));
        }
    });
    aside(ui, "Mean health lost, with companions and corrosion. Bands span its strengths.");
}
