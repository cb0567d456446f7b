//! The inspector's panel, and the followed script's senses and drawings over the arena.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Id, RichText, Stroke, Ui, vec2};

use super::hud::on_screen;
use super::look::{Look, color, display, font};
use super::words::fighter_name;
use super::{Desk, widgets};
use crate::director::{Inspection, Inspector};
use crate::frame::{Drawing, Intent, LogLine, ScriptFault, Trace};
use crate::text::counted;

const WIDTH: f32 = 310.0;
const LOG_LINES: usize = 12;

/// Down the right of the screen. Gives its width.
pub fn show(ctx: &egui::Context, desk: &Desk, inspector: &Inspector) -> f32 {
    let (look, screen, session, subject) =
        (Look::of(ctx), ctx.viewport_rect(), &desk.director.session, desk.viewpoint.subject);
    let (scene, inspection) = (session.scene(), inspector.inspection(session));
    egui::Area::new(Id::new("inspector"))
        .fixed_pos(screen.right_top() - vec2(WIDTH, 0.0))
        .constrain(false)
        .show(ctx, |ui| {
            look.frame().corner_radius(0).inner_margin(11).show(ui, |ui| {
                ui.set_width(WIDTH - 24.0);
                ui.set_height(screen.height() - 24.0);
                ui.spacing_mut().item_spacing.y = 3.0;
                let name = RichText::new(fighter_name(desk, subject))
                    .font(display(19.0))
                    .color(color(desk.sides().ink(subject)));
                ui.add(egui::Label::new(name).truncate());
                let (team, id) = (scene.team_of(subject), subject % scene.team_size);
                widgets::aside(
                    ui,
                    format!("Fighter {team}.{id} in cycle {}", session.frame().cycle.saturating_sub(1)),
                );
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match &inspection {
                    Inspection::Unavailable(why) => drop(ui.label(*why)),
                    Inspection::CatchingUp(share) => {
                        drop(ui.add(egui::ProgressBar::new(*share).text("Running the match again")))
                    }
                    Inspection::Ready { trace, log, faults } => {
                        let source = format!("{}.", scene.teams[team].split('@').next().unwrap_or(""));
                        let is_ours = |fault: &&ScriptFault| {
                            scene.team_of(fault.fighter) == team || fault.message.contains(&source)
                        };
                        report(ui, *trace, log, faults.iter().filter(is_ours));
                    }
                });
            });
        });
    if let Inspection::Ready { trace: Some(trace), .. } = inspection {
        overlay(ctx, desk, trace);
    }
    WIDTH
}

fn code(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).monospace().size(11.0));
}

fn asked(intent: &Intent) -> String {
    let vector =
        |name: &str, it: Vec2| (it != Vec2::ZERO).then(|| format!("{name} ({:.2}, {:.2})", it.x, it.y));
    let turn = (intent.turn != 0.0).then(|| format!("turn {:+.2}", intent.turn));
    let flags = [
        ("shoot", intent.shoot),
        ("boost", intent.boost),
        ("dive", intent.dive),
        ("swap", intent.swap_weapon),
        ("repair", intent.repair),
    ];
    let flags = flags
        .into_iter()
        .chain([("pick up", intent.pick_up.is_some())])
        .filter(|(_, is_set)| *is_set)
        .map(|(name, _)| name.to_owned());
    let parts: Vec<String> =
        [vector("thrust", intent.thrust), vector("face", intent.face.normalize_or_zero()), turn]
            .into_iter()
            .flatten()
            .chain(flags)
            .collect();
    if parts.is_empty() { "nothing".to_owned() } else { parts.join("\n") }
}

fn report<'a>(
    ui: &mut Ui,
    trace: Option<&Trace>,
    log: &[&LogLine],
    faults: impl Iterator<Item = &'a ScriptFault>,
) {
    let look = Look::of(ui.ctx());
    let is_now = |fault: &ScriptFault| trace.and_then(|trace| trace.error.as_ref()) == Some(&fault.message);
    for fault in faults.take(5) {
        let fate = if fault.stopped { ", and stopped a script" } else { "" };
        ui.label(RichText::new(&fault.message).monospace().size(11.0).color(if is_now(fault) {
            look.bad
        } else {
            look.warning
        }));
        widgets::aside(
            ui,
            format!("{} from cycle {}{fate}", counted(fault.count as usize, "time"), fault.cycle),
        );
    }
    if let Some(trace) = trace {
        widgets::caption(ui, if trace.stopped { "Budget (stopped)" } else { "Budget" });
        let ((steps, most_steps), (bytes, most_bytes)) = (trace.steps, trace.memory);
        ui.add(
            egui::ProgressBar::new(steps as f32 / most_steps as f32)
                .corner_radius(2)
                .text(format!("{steps} of {most_steps} steps")),
        );
        ui.add(egui::ProgressBar::new(bytes as f32 / most_bytes as f32).corner_radius(2).text(format!(
            "{} of {} KB",
            bytes >> 10,
            most_bytes >> 10
        )));
        widgets::caption(ui, "Intent");
        ui.allocate_ui(vec2(ui.available_width(), 44.0), |ui| {
            ui.set_min_height(44.0);
            code(ui, asked(&trace.intent));
        });
    } else {
        widgets::aside(ui, "Its script isn't running in this cycle.");
    }
    let section = |ui: &mut Ui, name: &str, count: usize, is_open: bool, contents: &dyn Fn(&mut Ui)| {
        let header = egui::CollapsingHeader::new(format!("{name} ({count})"))
            .id_salt(name)
            .default_open(is_open)
            .show(ui, contents);
        // Or the key that pauses would open and close it too.
        header.header_response.surrender_focus();
    };
    section(ui, "Log", log.len(), true, &|ui| {
        log[log.len().saturating_sub(LOG_LINES)..]
            .iter()
            .for_each(|line| code(ui, format!("{} {}", line.cycle, line.text)))
    });
    let Some(trace) = trace else { return };
    section(ui, "me", trace.state.len(), false, &|ui| {
        trace.state.iter().for_each(|(name, value)| code(ui, format!("{name:<14}{value}")))
    });
    for (name, found) in &trace.senses {
        let lines = |ui: &mut Ui| {
            found
                .iter()
                .for_each(|(place, text)| code(ui, format!("({:.0}, {:.0}) {text}", place.x, place.y)))
        };
        section(ui, &format!("{name}()"), found.len(), *name == "enemies", &lines);
    }
    section(ui, "Events", trace.events.len(), true, &|ui| {
        trace.events.iter().for_each(|event| code(ui, event))
    });
}

fn overlay(ctx: &egui::Context, desk: &Desk, trace: &Trace) {
    let (look, painter) = (Look::of(ctx), ctx.layer_painter(egui::LayerId::background()));
    let at = |place: Vec2| on_screen(ctx, desk.viewpoint, place);
    let scale = ctx.viewport_rect().width() / desk.viewpoint.area().width();
    let here = desk.director.session.place_of(desk.viewpoint.subject);
    painter.circle_stroke(
        at(here),
        trace.sight_range * scale,
        Stroke::new(1.0, look.accent.gamma_multiply(0.35)),
    );
    painter.arrow(
        at(here),
        egui::Vec2::from((trace.intent.thrust.clamp_length_max(1.0) * 55.0).to_array()),
        Stroke::new(1.5, look.accent),
    );
    for (_, found) in trace.senses.iter().filter(|(name, _)| matches!(*name, "enemies" | "hazards")) {
        for (place, _) in found {
            painter.rect_stroke(
                egui::Rect::from_center_size(at(*place), vec2(48.0, 48.0)),
                4.0,
                Stroke::new(1.0, look.accent.gamma_multiply(0.5)),
                egui::StrokeKind::Middle,
            );
        }
    }
    let pen = Stroke::new(1.5, look.warning);
    for drawing in &trace.drawings {
        match drawing {
            Drawing::Line(from, to) => painter.line_segment([at(*from), at(*to)], pen),
            Drawing::Circle(center, radius) => {
                painter.circle_stroke(at(*center), (radius * scale).min(1e5), pen)
            }
            Drawing::Text(place, text) => {
                painter.text(at(*place), Align2::CENTER_BOTTOM, text, font(12.0), look.warning);
                continue;
            }
        };
    }
}
