//! What the keys do, apart from flying.

use bevy::prelude::GamepadButton;

use super::{Desk, Interface, Menu};
use crate::director::{Inspector, Purpose};
use crate::input::{Action, Binding};
use crate::view::camera::{Framing, ZOOM_LIMITS};

/// One click of the wheel zooms by this factor.
const ZOOM_STEP: f32 = 1.2;
/// A zoom key held for a second is worth this many clicks.
const ZOOM_CLICKS_A_SEC: f32 = 7.0;
/// Scrubbing goes at this multiple of real time.
const SCRUB_SPEED: f32 = 20.0;

impl Interface {
    /// Acts on this frame's presses. It is apart from `show`, which egui may run twice in a frame.
    /// `secs` is real time.
    pub fn command(&mut self, desk: &mut Desk, secs: f32) {
        self.is_scrubbing = false;
        self.keep_up(desk);
        let (actions, purpose) = (desk.actions, desk.director.purpose());
        let pressed = |action| actions.pressed(action);
        if self.menus.is_rebinding() {
            return self.menus.rebind(desk);
        }
        let is_flying = desk.director.session.flying().is_some();
        let goes_back = pressed(Action::Menu)
            || (self.menu().is_some() && actions.newest == Some(Binding::Pad(GamepadButton::East)));
        match self.menu() {
            Some(Menu::Workshop) if pressed(Action::Workshop) => self.menus.back(),
            _ if pressed(Action::Workshop) => self.menus.open(Menu::Workshop),
            Some(_) if goes_back => self.menus.back(),
            None if goes_back && self.hud.shows_map => self.hud.shows_map = false,
            None if goes_back
                && desk.director.session.is_at_end()
                && desk.director.session.result.is_some() =>
            {
                self.menus.open(Menu::Results)
            }
            None if goes_back || (actions.lost_control && is_flying) => self.menus.open(Menu::Pause),
            _ => {}
        }
        if pressed(Action::Restart) {
            desk.director.restart(true);
            if purpose == Purpose::Replay {
                // It only goes back to its start, so no new session closes the menus.
                self.menus.reset_for(purpose);
            }
        } else if pressed(Action::Ready) && matches!(self.menu(), None | Some(Menu::Out | Menu::Results)) {
            let is_over = desk.director.session.result.is_some()
                || desk.director.session.seat.as_ref().is_some_and(|seat| seat.is_out);
            match &desk.director.lobby {
                Some(lobby) => {
                    desk.director.type_line(if lobby.is_human_ready() { "/unready" } else { "/ready" })
                }
                None if is_over && purpose != Purpose::Replay => desk.director.restart(false),
                None => {}
            }
        }
        if self.menu().is_none() && purpose != Purpose::Backdrop {
            self.hud.command(desk);
            if pressed(Action::Inspector) {
                self.inspector = self.inspector.is_none().then(|| Inspector::new(&desk.director.session));
            }
            if is_flying {
                fly(desk);
            } else {
                spectate(desk);
                self.scrub_and_zoom(desk, secs);
            }
        }
        self.keep_up(desk);
    }

    fn scrub_and_zoom(&mut self, desk: &mut Desk, secs: f32) {
        let Desk { director, viewpoint, actions, .. } = desk;
        // A gamepad's triggers and right stick also fire and aim, and a fight that has just ended leaves them held.
        if self.aftermath_secs > 0.0 && director.session.seat.is_some() {
            return;
        }
        let scrub = actions.axis(Action::ScrubBack, Action::ScrubForward);
        self.is_scrubbing = scrub != 0.0;
        if self.is_scrubbing {
            director.session.skip_by(scrub * SCRUB_SPEED * secs);
        }
        let clicks =
            actions.scroll + actions.axis(Action::ZoomOut, Action::ZoomIn) * ZOOM_CLICKS_A_SEC * secs;
        if clicks != 0.0 {
            viewpoint.zoom =
                (viewpoint.zoom * ZOOM_STEP.powf(clicks)).clamp(*ZOOM_LIMITS.start(), *ZOOM_LIMITS.end());
        }
    }
}

fn fly(desk: &mut Desk) {
    let session = &mut desk.director.session;
    if let Some(seat) = session.seat.as_mut().filter(|_| desk.actions.pressed(Action::Autopilot)) {
        seat.autopilot = !seat.autopilot;
    }
}

fn spectate(desk: &mut Desk) {
    let Desk { director, viewpoint, actions, .. } = desk;
    let session = &mut director.session;
    for action in Action::ALL.into_iter().filter(|&action| actions.pressed(action)) {
        match action {
            Action::Pause => session.playback.paused = !session.playback.paused,
            Action::StepBack | Action::StepForward => session.step(action == Action::StepForward),
            Action::Slower => session.playback.change_speed(-1),
            Action::Faster => session.playback.change_speed(1),
            Action::Previous | Action::Next => viewpoint.cycle(action == Action::Next, session),
            Action::Camera => viewpoint.toggle_framing(),
            _ if Action::MOVES.contains(&action) => viewpoint.framing = Framing::Free,
            _ => {}
        }
    }
    // A click on a fighter follows it.
    if let Some(cursor) = actions
        .cursor
        .filter(|_| actions.pressed(Action::Fire) && matches!(actions.newest, Some(Binding::Mouse(_))))
    {
        let (place, reach) =
            (viewpoint.to_arena(cursor), 30.0 * viewpoint.units_a_pixel + session.scene().fighter_radius);
        let fighters = session
            .frame()
            .fighters
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_alive() && it.position.distance(place) < reach);
        if let Some((id, _)) = fighters
            .min_by(|(_, a), (_, b)| a.position.distance(place).total_cmp(&b.position.distance(place)))
        {
            viewpoint.follow(id, session);
        }
    }
}
