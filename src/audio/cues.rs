//! Which sounds each frame calls for, and how loud the loops are.

use bevy::prelude::*;

use super::Speaker;
use crate::director::{Director, Purpose, Session};
use crate::frame::{Cause, FighterId, Frame, Outcome, Presence};
use crate::name::Name;
use crate::view::{Afterglow, Viewpoint};

/// Faster than this, sounds would be a blur.
const FASTEST_HEARD: f32 = 2.0;
/// Hazards give warning to those this near their edge, in units.
const WARNED_WITHIN: f32 = 250.0;
/// Of each frame. They are its last, since deaths and the verdict follow the shots and hits.
const MOST_OUTCOMES_HEARD: usize = 200;

/// The sound for an outcome, and where it comes from unless it has no place.
fn cue(
    outcome: &Outcome,
    frame: &Frame,
    session: &Session,
    subject: FighterId,
) -> Option<(Name, Option<Vec2>)> {
    let scene = session.scene();
    let at = |name: &str, id: FighterId| Some((Name::new(name), Some(frame.fighters[id].position)));
    let own = |name: &str, id: FighterId| (id == subject).then(|| (Name::new(name), None));
    match *outcome {
        Outcome::Shot { fighter, weapon } => {
            at(scene.weapons.get(&weapon)?.sound.map_or("shot", |sound| sound.name.as_str()), fighter)
        }
        Outcome::Hit { fighter, cause, shield, health, .. }
            if matches!(cause, Cause::Weapon(_)) || shield + health > 1.0 =>
        {
            at(if health > shield { "hull hit" } else { "shield hit" }, fighter)
        }
        Outcome::Destroyed { fighter, position, .. } => {
            own("death", fighter).or(Some((Name::new("big explosion"), Some(position))))
        }
        Outcome::Collided { fighter, .. } => own("bump", fighter),
        Outcome::Landed { fighter } => at("landing", fighter),
        Outcome::Jammed { fighter } => own("jam", fighter),
        Outcome::Overheated { fighter } => own("overheat", fighter),
        Outcome::PickedUp { fighter, .. } => own("pick up", fighter),
        Outcome::Swapped { fighter } => own("swap", fighter),
        Outcome::BeganRepair { fighter, .. } => at("repair", fighter),
        Outcome::HazardAppeared { name, position } => {
            let hazard =
                scene.hazards.get(&name).filter(|hazard| hazard.warning > 0 && hazard.impact.is_harmful())?;
            hazard
                .reaches(position.distance(frame.fighters[subject].position), WARNED_WITHIN)
                .then(|| (Name::new("hazard warning"), None))
        }
        Outcome::StageBegan { stage: 2.. } => Some((Name::new("stage warning"), None)),
        Outcome::Said { fighter, .. } if scene.team_of(fighter) == scene.team_of(subject) => {
            Some((Name::new("chat"), None))
        }
        Outcome::Ended(verdict) => {
            let cheered = session.seat.as_ref().map_or(verdict.winner().is_some(), |seat| {
                verdict.winner() == Some(scene.team_of(seat.fighter))
            });
            Some((Name::new(if cheered { "victory" } else { "defeat" }), None))
        }
        _ => None,
    }
}

/// What tells the one who fired that it counted.
fn reward(outcome: &Outcome, subject: FighterId) -> Option<&'static str> {
    match *outcome {
        Outcome::Hit { attacker, cause: Cause::Weapon(_), .. } if attacker == Some(subject) => {
            Some("hit marker")
        }
        Outcome::Destroyed { killer, .. } if killer == Some(subject) => Some("kill"),
        _ => None,
    }
}

pub(super) fn play_cues(
    director: NonSend<Director>,
    viewpoint: Res<Viewpoint>,
    speaker: Res<Speaker>,
    mut afterglow: ResMut<Afterglow>,
    mut countdown: Local<u32>,
) {
    let (session, subject, mut mixer) = (&director.session, viewpoint.subject, speaker.mixer());
    let (frame, scene) = (session.frame(), session.scene());
    let is_heard = director.purpose() != Purpose::Backdrop
        && session.playback.speed() <= FASTEST_HEARD
        && !session.is_hurrying();
    let from_effects =
        afterglow.spectacle.as_mut().map(|spectacle| std::mem::take(&mut spectacle.particles.sounds));
    for (name, place) in from_effects.into_iter().flatten().filter(|_| is_heard) {
        mixer.play(name, place - viewpoint.focus);
    }
    for frame in session.freshly_passed().iter().filter(|_| is_heard) {
        for outcome in frame.outcomes.iter().rev().take(MOST_OUTCOMES_HEARD) {
            if let Some((name, place)) = cue(outcome, frame, session, subject) {
                mixer.play(name, place.map_or(Vec2::ZERO, |place| place - viewpoint.focus));
            }
            if let Some(name) = reward(outcome, subject) {
                mixer.play(Name::new(name), Vec2::ZERO);
            }
        }
    }
    let secs_left = director
        .lobby
        .as_ref()
        .filter(|lobby| lobby.is_human_ready())
        .map_or(0, |lobby| lobby.secs_left.ceil() as u32);
    if std::mem::replace(&mut *countdown, secs_left) != secs_left && (1..=3).contains(&secs_left) {
        mixer.play(Name::new("countdown"), Vec2::ZERO);
    }

    let fighter = &frame.fighters[subject];
    let level =
        f32::from(is_heard && session.playback.is_running() && !session.is_at_end() && fighter.is_alive());
    let (throttle, fog) =
        (fighter.throttle.length(), scene.zone.fog_level_at(fighter.position, frame.stage) as f32);
    mixer.set_loop(Name::new("engine"), level * (0.3 + 0.7 * throttle), 0.85 + 0.3 * throttle);
    mixer.set_loop(Name::new("boost"), level * f32::from(fighter.boosting), 1.0);
    mixer.set_loop(Name::new("wind"), level * f32::from(fighter.presence == Presence::Airborne), 1.0);
    mixer.set_loop(Name::new("fog"), level * fog.min(1.0), 0.9 + 0.3 * fog / scene.zone.fog_levels as f32);
    let tension = (frame.stage - 1) as f32 / (scene.zone.circles.len() + 1) as f32;
    mixer.set_tension(if director.purpose() == Purpose::Backdrop { 0.0 } else { tension });
}
