//! The heads-up display. It is about whichever fighter the camera is on.

mod banners;
mod chat;
mod edge;
mod hints;
mod maps;
mod markers;
mod panels;
mod pen;
mod prompt;
mod vitals;

use bevy::math::Vec2;
use bevy_egui::egui::{self, Pos2, Rect};

use super::Desk;
use crate::frame::{Cause, Outcome};
use crate::input::Action;
use crate::view::Viewpoint;
use pen::Pen;

/// From the edge of the screen, in points.
const MARGIN: f32 = 12.0;
/// How long the outcomes that the HUD shows are remembered, in seconds of the match.
const MEMORY_SECS: f32 = 7.0;
const MOST_REMEMBERED: usize = 256;

#[derive(Default)]
pub struct Hud {
    pub shows_map: bool,
    /// Something changes here although the match stands still.
    pub is_moving: bool,
    /// Recent outcomes, oldest first, each with its time in the match.
    recent: Vec<(f32, Outcome)>,
    cuts: u32,
    chat: chat::ChatBox,
    hints: hints::Hints,
}

pub fn on_screen(ctx: &egui::Context, viewpoint: &Viewpoint, place: Vec2) -> Pos2 {
    ctx.viewport_rect().lerp_inside(egui::Vec2::from(viewpoint.to_screen(place).to_array()))
}

impl Hud {
    pub fn command(&mut self, desk: &Desk) {
        self.shows_map ^= desk.actions.pressed(Action::Map);
        self.chat.command(desk);
    }

    pub fn notice(&mut self, desk: &mut Desk, secs: f32) {
        let (session, subject) = (&desk.director.session, desk.viewpoint.subject);
        if std::mem::replace(&mut self.cuts, session.cuts) != session.cuts {
            self.recent.clear();
        }
        let is_shown = |outcome: &&Outcome| match **outcome {
            Outcome::Hit { fighter, attacker, shield, health, cause, .. } => {
                (fighter == subject || attacker == Some(subject))
                    && shield + health > if matches!(cause, Cause::Weapon(_)) { 0.0 } else { 1.0 }
            }
            Outcome::Shot { fighter, .. } => {
                let offset = session.place_of(fighter) - session.place_of(subject);
                offset.length() < 1200.0
                    && Vec2::from_angle(session.frame().fighters[fighter].rotation)
                        .dot(offset.normalize_or_zero())
                        < -0.9
            }
            Outcome::PickedUp { fighter, .. } => fighter == subject,
            Outcome::Destroyed { .. } | Outcome::StageBegan { .. } | Outcome::HazardAppeared { .. } => true,
            _ => false,
        };
        for frame in session.passed() {
            self.recent.extend(
                frame
                    .outcomes
                    .iter()
                    .filter(is_shown)
                    .map(|outcome| (session.scene().secs(frame.cycle), outcome.clone())),
            );
        }
        self.recent.retain(|(at, _)| session.secs() - at < MEMORY_SECS);
        self.recent.drain(..self.recent.len().saturating_sub(MOST_REMEMBERED));
        self.is_moving = desk.viewpoint.is_moving;
        self.hints.notice(desk, secs);
    }

    /// Newest first, each with its age in seconds.
    fn recent(&self, now: f32) -> impl Iterator<Item = (f32, &Outcome)> {
        self.recent.iter().rev().map(move |(at, outcome)| ((now - at).max(0.0), outcome))
    }

    pub fn show(&mut self, ctx: &egui::Context, desk: &mut Desk, area: Rect, is_posed: bool) {
        let pen = Pen::new(ctx, desk, area.shrink(MARGIN));
        if !self.shows_map {
            let card = prompt::paint(&pen).or_else(|| if is_posed { None } else { self.hints.paint(&pen) });
            markers::paint(&pen, self, card);
            banners::paint(&pen, self);
        }
        vitals::paint(&pen);
        panels::paint(&pen, self);
        maps::paint(&pen, self.shows_map);
        let typed = self.chat.show(&pen);
        if let Some(line) = typed {
            desk.director.type_line(&line);
        }
    }
}
