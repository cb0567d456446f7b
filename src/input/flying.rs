//! The player's intent, with the aids that settings turn on.

use bevy::math::Vec2;

use super::{Action, Actions, Device};
use crate::director::Session;
use crate::frame::{FighterId, Intent, PickUp, Presence};
use crate::geometry::intercept;
use crate::settings::Settings;

/// The lead marker is for the enemy nearest the aim, within this many radians of it.
const MARKED: f32 = 0.45;
/// Aim assist takes over within this many radians of the lead.
const ASSISTED: f32 = 0.22;

/// Where to aim to hit the enemy in range and in the open that is nearest to the way `aim` points.
pub fn lead(session: &Session, own: FighterId, aim: Vec2) -> Option<Vec2> {
    let (frame, scene, here) = (session.frame(), session.scene(), session.place_of(own));
    let weapon = scene.weapons.get(&frame.fighters[own].carried.weapon)?;
    let is_enemy = |id: &FighterId| {
        scene.team_of(*id) != scene.team_of(own) && frame.fighters[*id].presence == Presence::Landed
    };
    let leads = (0..frame.fighters.len())
        .filter(is_enemy)
        .map(|id| intercept(here, session.place_of(id), session.velocity_of(id), weapon.shoot_speed));
    let off_aim = |lead: &Vec2| aim.angle_to(*lead - here).abs();
    let is_open = |lead: &Vec2| {
        let near = scene
            .obstacles
            .iter()
            .filter(|(solid, _)| solid.center.distance(here) < weapon.range + solid.reach);
        near.into_iter().all(|(solid, _)| solid.sweep(here, *lead - here, 0.0).is_none())
    };
    let in_reach = leads
        .filter(|lead| lead.distance(here) < weapon.range + scene.fighter_radius && off_aim(lead) < MARKED);
    in_reach.filter(is_open).min_by(|a, b| off_aim(a).total_cmp(&off_aim(b)))
}

/// `cursor` is where the mouse points in the arena.
pub fn intent(actions: &Actions, settings: &Settings, session: &Session, cursor: Option<Vec2>) -> Intent {
    let Some(own) = session.flying().map(|seat| seat.fighter) else { return Intent::default() };
    let (here, nose) = (session.place_of(own), Vec2::from_angle(session.frame().fighters[own].rotation));
    let (movement, aim) = (actions.direction(Action::MOVES), actions.direction(Action::AIMS));
    let mut intent = Intent {
        shoot: actions.held(Action::Fire),
        boost: actions.held(Action::Boost),
        dive: actions.held(Action::Dive),
        swap_weapon: actions.pressed(Action::SwapWeapon),
        repair: actions.pressed(Action::Repair),
        pick_up: actions.pressed(Action::PickUp).then_some(PickUp::Nearest),
        ..Intent::default()
    };
    if settings.thrust_and_turn {
        let pushed = |action: Action, other: Action| actions.level(action).max(actions.level(other));
        intent.thrust =
            nose * (pushed(Action::MoveUp, Action::AimUp) - pushed(Action::MoveDown, Action::AimDown));
        intent.turn = pushed(Action::MoveRight, Action::AimRight) - pushed(Action::MoveLeft, Action::AimLeft);
    } else {
        intent.thrust = movement;
        intent.face = match cursor.filter(|_| actions.device == Device::Mouse) {
            Some(cursor) => cursor - here,
            None if aim != Vec2::ZERO || intent.shoot => aim,
            None => movement,
        };
    }
    // Eight directions of keys can't aim finely enough to hit anything without help.
    let assists = settings.aim_assist || (actions.device == Device::Keyboard && !settings.thrust_and_turn);
    if assists || settings.auto_fire {
        let aim = intent.face.normalize_or(nose);
        let to_lead = lead(session, own, aim).map(|lead| lead - here);
        let reach = if actions.device == Device::Keyboard { MARKED } else { ASSISTED };
        if let Some(to_lead) =
            to_lead.filter(|to_lead| assists && intent.turn == 0.0 && aim.angle_to(*to_lead).abs() < reach)
        {
            intent.face = to_lead;
        }
        intent.shoot |= settings.auto_fire
            && to_lead
                .is_some_and(|to_lead| nose.perp_dot(to_lead).abs() < 2.0 * session.scene().fighter_radius);
    }
    intent
}
