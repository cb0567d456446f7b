//! Moving through a match in time: pause, step, speed and a scrub bar.

use bevy_egui::egui::{self, Align2, Id, Rect, RichText, Sense, Stroke, pos2, vec2};

use super::Desk;
use super::look::{Look, color, font};
use super::widgets::tool;
use crate::input::Action;
use crate::replay::Mark;
use crate::text::clock;
use crate::view::camera::Framing;

const HEIGHT: f32 = 44.0;
/// A replay of the player's death starts this long before it.
const RUN_UP_SECS: u32 = 5;

/// Goes back to just before the player's last death, and follows that fighter.
pub fn replay_death(desk: &mut Desk) {
    let session = &mut desk.director.session;
    if let Some(death) = session.seat.as_ref().and_then(|seat| seat.deaths.last().copied()) {
        session.seek(death.cycle.saturating_sub(RUN_UP_SECS * session.scene().cycles_per_second));
        session.playback = Default::default();
        desk.viewpoint.follow(death.fighter, session);
    }
}

/// Along the bottom of `area`. Gives its height.
pub fn show(ctx: &egui::Context, desk: &mut Desk, area: Rect) -> f32 {
    let look = Look::of(ctx);
    egui::Area::new(Id::new("timeline"))
        .fixed_pos(area.left_bottom() - vec2(0.0, HEIGHT))
        .constrain(false)
        .show(ctx, |ui| {
            egui::Frame::new()
                .fill(look.panel.to_opaque())
                .inner_margin(egui::Margin::symmetric(10, 0))
                .show(ui, |ui| {
                    ui.allocate_ui_with_layout(
                        vec2(area.width() - 20.0, HEIGHT),
                        egui::Layout::left_to_right(egui::Align::Center),
                        |ui| {
                            ui.set_min_size(ui.available_size());
                            ui.spacing_mut().item_spacing.x = 4.0;
                            time_controls(ui, desk);
                            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                                camera_controls(ui, desk);
                                scrub_bar(ui, desk);
                            });
                        },
                    );
                });
        });
    HEIGHT
}

fn control(ui: &mut egui::Ui, desk: &Desk, text: &str, action: Action, is_on: bool) -> bool {
    tool(ui, text, is_on).on_hover_text(format!("{} ({})", action.label(), desk.key(action))).clicked()
}

fn time_controls(ui: &mut egui::Ui, desk: &mut Desk) {
    let is_paused = desk.director.session.playback.paused;
    if control(ui, desk, "|◀", Action::StepBack, false) {
        desk.director.session.step(false);
    }
    if control(ui, desk, if is_paused { " ▶ " } else { "❚❚" }, Action::Pause, is_paused) {
        desk.director.session.playback.paused = !is_paused;
    }
    if control(ui, desk, "▶|", Action::StepForward, false) {
        desk.director.session.step(true);
    }
    ui.add_space(6.0);
    let slower = control(ui, desk, "−", Action::Slower, false);
    let speed = desk.director.session.playback.speed();
    ui.add_sized(
        [38.0, 20.0],
        egui::Label::new(if speed.is_finite() { format!("{speed}×") } else { "max".to_owned() }),
    );
    let faster = control(ui, desk, "+", Action::Faster, false);
    let session = &mut desk.director.session;
    session.playback.change_speed(isize::from(faster) - isize::from(slower));
    let secs = session.scene().secs(session.frame().cycle);
    let hundredths = (secs.fract() * 100.0).round().min(99.0);
    let time = if is_paused { format!("{}.{hundredths:02}", clock(secs)) } else { clock(secs) };
    ui.add_sized([62.0, 20.0], egui::Label::new(RichText::new(time).color(Look::of(ui.ctx()).dim)))
        .on_hover_text(format!("Cycle {} has just been played", session.frame().cycle.saturating_sub(1)));
}

/// Laid out from the right.
fn camera_controls(ui: &mut egui::Ui, desk: &mut Desk) {
    if desk.director.session.seat.as_ref().is_some_and(|seat| !seat.deaths.is_empty())
        && tool(ui, "My death", false).clicked()
    {
        replay_death(desk);
    }
    let framing = desk.viewpoint.framing;
    let next = control(ui, desk, "›", Action::Next, false);
    let name = match framing {
        Framing::Automatic => "Auto",
        Framing::Follow => "Follow",
        Framing::Free => "Free",
    };
    if control(ui, desk, name, Action::Camera, false) {
        desk.viewpoint.toggle_framing();
    }
    if control(ui, desk, "‹", Action::Previous, false) || next {
        desk.viewpoint.cycle(next, &desk.director.session);
    }
    ui.add_space(10.0);
}

fn scrub_bar(ui: &mut egui::Ui, desk: &mut Desk) {
    let (look, sides, session) = (Look::of(ui.ctx()), desk.sides(), &desk.director.session);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(20.0), 34.0), Sense::CLICK | Sense::DRAG);
    // A match still being played shows the time that its stages will take, so that the bar holds still.
    let scene = session.scene();
    let expected = if session.is_decided() {
        0.0
    } else {
        let whole_minutes = (scene.secs(session.last_cycle() + 1) / 60.0).ceil() * 60.0;
        Some(scene.stage_secs.iter().sum::<f32>())
            .filter(|staged| *staged > scene.secs(session.last_cycle()))
            .unwrap_or(whole_minutes)
            * scene.cycles_per_second as f32
    };
    let length = (session.last_cycle() as f32).max(expected).max(1.0);
    let x = |cycle: u32| rect.left() + rect.width() * cycle as f32 / length;
    let (painter, middle) = (ui.painter(), rect.center().y + 2.0);
    let track = |to: f32| Rect::from_min_max(pos2(rect.left(), middle - 2.0), pos2(to, middle + 2.0));
    painter.rect_filled(track(rect.right()), 2.0, look.well);
    painter.rect_filled(track(x(session.last_cycle())), 2.0, look.edge);
    painter.rect_filled(track(x(session.frame().cycle)), 2.0, look.accent);
    for &(cycle, mark) in session.recording().iter().flat_map(|recording| &recording.marks).take(2_000) {
        match mark {
            Mark::Death(fighter) => drop(painter.vline(
                x(cycle),
                middle + 5.0..=middle + 12.0,
                Stroke::new(1.5, color(sides.ink(fighter))),
            )),
            Mark::Stage(stage) => {
                painter.vline(x(cycle), middle - 14.0..=middle - 3.0, Stroke::new(1.0, look.warning));
                painter.text(
                    pos2(x(cycle) + 3.0, middle - 4.0),
                    Align2::LEFT_BOTTOM,
                    stage,
                    font(9.0),
                    look.warning,
                );
            }
        }
    }
    painter.circle_filled(pos2(x(session.frame().cycle), middle), 6.0, look.text);
    if let Some(pointer) = response.interact_pointer_pos() {
        let cycle = (((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0) * length) as u32;
        if cycle != session.frame().cycle {
            desk.director.session.skip_to(cycle);
        }
    }
}
