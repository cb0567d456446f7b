//! Where the picture is taken from. The camera never rotates.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::prelude::*;

use super::noise;
use crate::director::{Director, Session};
use crate::frame::{Cause, FighterId, Frame, Outcome, Presence, Scene};
use crate::input::{Action, Actions};
use crate::settings::Settings;

/// What a window of the usual shape shows, in units. Other shapes show the same area.
const VIEW: Vec2 = Vec2::new(1920.0, 1080.0);
/// How many times farther out the drop begins.
const DROP_ZOOM: f32 = 5.5;
/// The camera leads the aim by this share of the way to the edge of the screen.
const LEAD: f32 = 0.2;
/// For spectators: from the whole of a large arena to a single fighter.
pub const ZOOM_LIMITS: RangeInclusive<f32> = 0.03..=6.0;
/// How long it stays on a wreck, and at least how long on one fight, in seconds of the match.
const LINGER_SECS: f32 = 1.5;
const FIGHT_SECS: f32 = 5.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Framing {
    /// The player's fighter while they fly, and otherwise the busiest fight.
    #[default]
    Automatic,
    /// One fighter, then whoever is nearest to its story.
    Follow,
    Free,
}

#[derive(Resource)]
pub struct Viewpoint {
    pub framing: Framing,
    /// The fighter that the camera and the HUD are about.
    pub subject: FighterId,
    /// Above 1 is closer. It applies only to spectators.
    pub zoom: f32,
    /// Where the subject is on screen, from the middle, as a share of its size.
    pub off_center: Vec2,
    /// The point looked at.
    pub focus: Vec2,
    /// Of the subject, during the drop.
    pub altitude: f32,
    pub pixels: Vec2,
    pub units_a_pixel: f32,
    /// Whether the last frame changed the picture, even with the match standing still.
    pub is_moving: bool,
    /// From the subject to `focus`. Easing this, not `focus`, keeps the subject steady on screen.
    slack: Vec2,
    shake: f32,
    jolt: Vec2,
    /// Recent damage dealt and taken, by fighter.
    excitement: Vec<f32>,
    killer: Option<FighterId>,
    /// Match seconds on this subject, and since it was destroyed.
    watched_secs: f32,
    dead_secs: f32,
    /// The session and the cut that it last saw.
    seen: (u32, u32),
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self {
            framing: default(),
            subject: 0,
            zoom: 1.0,
            off_center: Vec2::ZERO,
            focus: Vec2::ZERO,
            altitude: 0.0,
            pixels: Vec2::new(1280.0, 720.0),
            units_a_pixel: 1.5,
            is_moving: false,
            slack: Vec2::ZERO,
            shake: 0.0,
            jolt: Vec2::ZERO,
            excitement: Vec::new(),
            killer: None,
            watched_secs: FIGHT_SECS,
            dead_secs: 0.0,
            seen: (0, 0),
        }
    }
}

impl Viewpoint {
    /// What is on screen, in units.
    pub fn area(&self) -> Rect {
        let size = self.pixels * self.units_a_pixel;
        Rect::from_center_size(self.focus + self.jolt - self.off_center * size, size)
    }

    /// From a place in the arena to a share of the screen, 0 to 1 from the top left, and back.
    pub fn to_screen(&self, place: Vec2) -> Vec2 {
        (place - self.area().min) / self.area().size()
    }

    pub fn to_arena(&self, on_screen: Vec2) -> Vec2 {
        self.area().min + on_screen * self.area().size()
    }

    /// From 0 on the ground to 1 where the drop begins, whatever altitude a replay claims.
    pub fn share_of_drop(&self, scene: &Scene) -> f32 {
        (self.altitude / scene.drop_altitude.max(1.0)).clamp(0.0, 1.0)
    }

    /// Starts clean for a new session. Whoever starts one may then choose what to look at.
    pub fn reset_for(&mut self, director: &Director) {
        if self.seen.0 != director.sessions {
            let player = director.session.seat.as_ref().map(|seat| seat.fighter);
            *self = Self {
                subject: player.unwrap_or(0),
                pixels: self.pixels,
                seen: (director.sessions, u32::MAX),
                ..default()
            };
        }
    }

    pub fn follow(&mut self, fighter: FighterId, session: &Session) {
        self.framing = Framing::Follow;
        self.turn_to(fighter, session);
    }

    pub fn toggle_framing(&mut self) {
        self.framing = if self.framing == Framing::Automatic { Framing::Free } else { Framing::Automatic };
    }

    /// The next or the previous living fighter.
    pub fn cycle(&mut self, forward: bool, session: &Session) {
        let fighters = &session.frame().fighters;
        let step = if forward { 1 } else { fighters.len() - 1 };
        if let Some(next) = (1..=fighters.len())
            .map(|turn| (self.subject + turn * step) % fighters.len())
            .find(|&id| fighters[id].is_alive())
        {
            self.follow(next, session);
        }
    }

    /// Glides to a fighter that is near, and cuts to one that is far.
    fn turn_to(&mut self, fighter: FighterId, session: &Session) {
        if fighter != self.subject {
            (self.subject, self.killer, self.watched_secs, self.dead_secs) = (fighter, None, 0.0, 0.0);
        }
        self.slack = Some(self.focus - session.place_of(fighter))
            .filter(|slack| slack.length() < VIEW.x)
            .unwrap_or_default();
    }

    /// Takes in the frames that have just passed.
    pub fn hear(&mut self, session: &Session) {
        self.excitement.resize(session.frame().fighters.len(), 0.0);
        let secs = session.scene().secs(session.passed().len() as u32);
        self.excitement.iter_mut().for_each(|level| *level *= (-secs / 3.0).exp());
        self.watched_secs += secs;
        self.dead_secs =
            if session.frame().fighters[self.subject].is_alive() { 0.0 } else { self.dead_secs + secs };
        let skipped = session.passed().len() - session.freshly_passed().len();
        self.hear_frames(&session.passed()[..skipped]);
        // Nothing that was skipped over shakes the picture.
        self.shake *= f32::from(skipped == 0);
        self.hear_frames(session.freshly_passed());
    }

    fn hear_frames(&mut self, frames: &[Arc<Frame>]) {
        for outcome in frames.iter().flat_map(|frame| &frame.outcomes) {
            match *outcome {
                Outcome::Hit { fighter, attacker, shield, health, cause, .. } => {
                    let damage = (shield + health).clamp(0.0, 100.0);
                    if let (Some(attacker), Cause::Weapon(_)) = (attacker, cause) {
                        self.excitement[attacker] += damage;
                        self.excitement[fighter] += damage / 2.0;
                    }
                    if fighter == self.subject && damage > 1.0 {
                        self.shake += 0.12 + damage / 90.0;
                    }
                }
                Outcome::Destroyed { fighter, killer, position, .. } => {
                    self.killer = if fighter == self.subject { killer } else { self.killer };
                    let involved = fighter == self.subject || killer == Some(self.subject);
                    self.shake += if involved {
                        0.6
                    } else {
                        0.35 * (1.0 - position.distance(self.focus) / VIEW.y).max(0.0)
                    };
                }
                _ => {}
            }
        }
    }

    /// The living fighter with most damage dealt and taken of late.
    pub fn busiest(&self, session: &Session) -> Option<FighterId> {
        let living =
            self.excitement.iter().enumerate().filter(|&(id, _)| session.frame().fighters[id].is_alive());
        living.max_by(|a, b| a.1.total_cmp(b.1).then(b.0.cmp(&a.0))).map(|(id, _)| id)
    }

    /// Who to watch now, if it is time for a change.
    fn next_subject(&self, session: &Session) -> Option<FighterId> {
        let (fighters, scene) = (&session.frame().fighters, session.scene());
        if let Some(seat) = session.flying() {
            return Some(seat.fighter);
        }
        if !fighters[self.subject].is_alive() {
            let teammate = || scene.members(scene.team_of(self.subject)).find(|&id| fighters[id].is_alive());
            let is_time = self.dead_secs > LINGER_SECS || session.is_hurrying();
            return teammate()
                .or(self.killer.filter(|&id| fighters[id].is_alive()))
                .or_else(|| self.busiest(session))
                .filter(|_| is_time);
        }
        let is_restless =
            self.framing == Framing::Automatic && (self.watched_secs > FIGHT_SECS || session.is_hurrying());
        self.busiest(session)
            .filter(|&id| is_restless && self.excitement[id] > 2.5 * self.excitement[self.subject] + 1.0)
    }
}

pub(super) fn move_camera(
    director: NonSend<Director>,
    (settings, actions, time): (Res<Settings>, Res<Actions>, Res<Time<Real>>),
    camera: Single<&Camera>,
    viewpoint: ResMut<Viewpoint>,
) {
    let (session, secs, it) = (&director.session, time.delta_secs().min(0.1), viewpoint.into_inner());
    it.reset_for(&director);
    let before = it.area();
    it.pixels = camera.physical_target_size().map_or(it.pixels, |size| size.as_vec2().max(Vec2::ONE));
    it.hear(session);
    if let Some(next) = it
        .next_subject(session)
        .filter(|&next| next != it.subject && (it.framing != Framing::Free || session.flying().is_some()))
    {
        it.turn_to(next, session);
    }
    let is_cut = std::mem::replace(&mut it.seen.1, session.cuts) != session.cuts || session.is_hurrying();
    let ease = |rate: f32| if is_cut { 1.0 } else { 1.0 - (-rate * secs).exp() };

    let (subject, scene) = (&session.frame().fighters[it.subject], session.scene());
    let is_free = it.framing == Framing::Free && session.flying().is_none();
    let altitude = subject
        .altitude
        .lerp(session.previous_frame().fighters[it.subject].altitude, 1.0 - session.playback.blend());
    it.altitude = it.altitude.lerp(if is_free { 0.0 } else { altitude }, ease(8.0));
    // An arena smaller than the view is shown whole, as large as it fits.
    let usual = (VIEW.element_product() / it.pixels.element_product()).sqrt();
    let fitted = usual.min((scene.half_size * 2.3 / it.pixels).max_element());
    let zoom = if session.flying().is_some() { 1.0 } else { it.zoom };
    it.units_a_pixel = fitted * DROP_ZOOM.powf(it.share_of_drop(scene)) / zoom;

    let half_view = it.pixels * it.units_a_pixel / 2.0;
    if is_free {
        it.focus = (it.focus + actions.direction(Action::MOVES) * half_view.y * 2.2 * secs)
            .clamp(-scene.half_size, scene.half_size);
    } else {
        let is_flying =
            subject.is_player && subject.presence == Presence::Landed && session.flying().is_some();
        let lead = if is_flying { actions.lead(subject.rotation) * half_view * LEAD } else { Vec2::ZERO };
        it.slack = it.slack.lerp(lead, ease(5.0));
        let limit = (scene.half_size - half_view * 0.8).max(Vec2::ZERO);
        it.focus = (session.place_of(it.subject) + it.slack).clamp(-limit, limit);
    }

    let is_steady = !settings.shake
        || is_free
        || is_cut
        || session.playback.speed() > 2.0
        || !session.playback.is_running();
    it.shake = if is_steady { 0.0 } else { (it.shake.min(1.0) - 2.2 * secs).max(0.0) };
    let wobble = |row: f32| noise::smooth(Vec2::new(time.elapsed_secs_wrapped() * 28.0, row)) - 0.5;
    it.jolt = Vec2::new(wobble(0.0), wobble(7.0)) * 44.0 * it.shake * it.shake;
    it.is_moving = it.area().min.distance(before.min) > 0.02 * it.units_a_pixel;
}
