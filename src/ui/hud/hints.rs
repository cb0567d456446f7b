//! Teaches each control once, when it first matters.

use bevy_egui::egui::{Align2, Rect, vec2};

use super::pen::Pen;
use super::vitals;
use crate::director::Purpose;
use crate::frame::{CellState, Presence};
use crate::input::{Action, Device};
use crate::ui::Desk;
use crate::ui::look::font;

/// A hint goes after the first of these once it has been followed, and after the second anyway.
const SHOWN_SECS: (f32, f32) = (1.5, 6.0);

struct Hint {
    /// As kept in the user's records.
    name: &'static str,
    actions: &'static [Action],
    text: &'static str,
    matters: fn(&Desk) -> bool,
}

fn own<'a>(desk: &'a Desk) -> Option<&'a crate::frame::FighterView> {
    let session = &desk.director.session;
    session
        .flying()
        .filter(|seat| !seat.autopilot)
        .map(|seat| &session.frame().fighters[seat.fighter])
        .filter(|fighter| fighter.is_alive())
}

fn is_landed(desk: &Desk) -> bool {
    own(desk).is_some_and(|own| own.presence == Presence::Landed)
}

fn is_outside(desk: &Desk) -> bool {
    let (zone, stage) = (&desk.director.session.scene().zone, desk.director.session.frame().stage);
    own(desk).is_some_and(|own| zone.state_of(zone.cell_at(own.position), stage) != CellState::Safe)
}

fn is_past(desk: &Desk, secs: f32) -> bool {
    desk.director.purpose() == Purpose::Battle && desk.director.session.secs() > secs && is_landed(desk)
}

fn is_watching(desk: &Desk) -> bool {
    desk.director.session.has_timeline()
}

const fn hint(
    name: &'static str,
    actions: &'static [Action],
    text: &'static str,
    matters: fn(&Desk) -> bool,
) -> Hint {
    Hint { name, actions, text, matters }
}

/// Most urgent first.
const HINTS: [Hint; 15] = [
    hint("move", &[Action::MoveUp, Action::MoveLeft, Action::MoveDown, Action::MoveRight], "Move", |desk| {
        own(desk).is_some()
    }),
    hint("dive", &[Action::Dive], "Steer to a landmark, then hold to dive", |desk| {
        own(desk).is_some_and(|own| own.presence == Presence::Airborne)
    }),
    hint("fire", &[Action::Fire], "Fire. Aim with the mouse, the arrows or the right stick", is_landed),
    hint("repair", &[Action::Repair], "Use a repair kit", |desk| {
        own(desk).is_some_and(|own| !own.carried.kits.is_empty() && own.health < 0.6 * own.max_health)
    }),
    hint("boost", &[Action::Boost], "Hold to boost", |desk| is_outside(desk) || is_past(desk, 20.0)),
    hint("swap", &[Action::SwapWeapon], "Swap weapons", |desk| {
        own(desk).is_some_and(|own| own.carried.spare_weapon.is_some())
    }),
    hint("map", &[Action::Map], "See the map and the next circle", |desk| is_past(desk, 38.0)),
    hint("chat", &[Action::Chat], "Chat, and /help", |desk| desk.director.purpose() == Purpose::Lobby),
    hint("autopilot", &[Action::Autopilot], "Hand your fighter to its script, and take it back", |desk| {
        is_past(desk, 100.0)
    }),
    hint("follow", &[Action::Previous, Action::Next], "Follow another fighter, or click one", is_watching),
    hint("speed", &[Action::Slower, Action::Faster], "Slow down or fast-forward", is_watching),
    hint("scrub", &[Action::ScrubBack, Action::ScrubForward], "Hold to go back or forward", is_watching),
    hint("zoom", &[Action::ZoomOut, Action::ZoomIn], "Zoom out or in", is_watching),
    hint("inspect", &[Action::Inspector], "See what this fighter's script sees", is_watching),
    hint("workshop", &[Action::Workshop], "Edit the rules while the match runs", is_watching),
];

#[derive(Default)]
pub struct Hints {
    /// The hint on show, how long it has been, and whether it has been followed.
    showing: Option<(usize, f32, bool)>,
    /// Since the last `notice`. A hint that is hidden must not run out unseen.
    was_painted: bool,
}

impl Hints {
    pub fn notice(&mut self, desk: &mut Desk, secs: f32) {
        let secs = if std::mem::take(&mut self.was_painted) { secs } else { 0.0 };
        let is_due = |hint: &Hint| !desk.records.hints_seen.contains(hint.name) && (hint.matters)(desk);
        let showing = self.showing.filter(|(index, ..)| is_due(&HINTS[*index]));
        self.showing = showing.or_else(|| Some((HINTS.iter().position(is_due)?, 0.0, false)));
        if let Some((index, shown_secs, followed)) = &mut self.showing {
            *shown_secs += secs;
            *followed |= HINTS[*index].actions.iter().any(|&action| desk.actions.held(action));
            if *shown_secs > if *followed { SHOWN_SECS.0 } else { SHOWN_SECS.1 } {
                desk.records.hints_seen.insert(HINTS[*index].name.to_owned());
            }
        }
    }

    /// Gives the place that it took.
    pub fn paint(&mut self, pen: &Pen) -> Option<Rect> {
        let hint = &HINTS[self.showing?.0];
        self.was_painted = true;
        let is_stick = pen.desk.actions.device == Device::Gamepad && hint.actions.len() == 4;
        let keys: Vec<String> = if is_stick {
            vec!["Left stick".to_owned()]
        } else {
            hint.actions.iter().map(|&action| pen.desk.key(action)).collect()
        };
        let width = keys.iter().map(|key| pen.keycap_width(key) + 4.0).sum::<f32>()
            + pen.width_of(hint.text, 13.0)
            + 30.0;
        let rect = Align2::CENTER_BOTTOM
            .anchor_size(pen.area.center_bottom() - vec2(0.0, vitals::SIZE.y + 34.0), vec2(width, 32.0));
        pen.plate(rect, pen.look.accent.gamma_multiply(0.6));
        let mut at = rect.left_center() + vec2(11.0, 0.0);
        for key in &keys {
            at.x = pen.keycap(at, key, pen.look.accent) + 4.0;
        }
        pen.painter.text(at + vec2(6.0, 0.0), Align2::LEFT_CENTER, hint.text, font(13.0), pen.look.text);
        Some(rect)
    }
}
