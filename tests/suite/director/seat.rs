//! The player's part in a match: flying, autopilot, taking over a wingmate, and what counts.

use bevy::math::Vec2;
use fogfall::contest::Choice;
use fogfall::frame::Intent;
use fogfall::name::Name;
use fogfall::script::Difficulty;

use super::{FRAME, director, run_until, started, text};
use crate::support::{choice, folder_with};

#[test]
fn the_player_flies_by_intent_and_a_tap_between_cycles_is_not_lost() {
    let mut director = started(&["duel"], &[], true);
    let start = director.session.place_of(0);
    (0..30).for_each(|_| director.advance(FRAME, Intent { thrust: Vec2::NEG_X, ..Intent::default() }));
    assert!(director.session.place_of(0).x < start.x - 20.0);
    director.advance(0.0, Intent { shoot: true, ..Intent::default() });
    director.advance(0.03, Intent::default());
    assert!(director.session.frame().bullets.iter().any(|bullet| bullet.owner == 0));
}

#[test]
fn autopilot_hands_the_fighter_to_its_script_and_back() {
    let mut director = started(&["duel"], &[], true);
    for autopilot in [false, true, false] {
        director.session.seat.as_mut().unwrap().autopilot = autopilot;
        (0..20).for_each(|_| director.advance(FRAME, Intent::default()));
        let own = &director.session.frame().fighters[0];
        assert_eq!((own.is_player, own.throttle != Vec2::ZERO), (!autopilot, autopilot));
    }
}

#[test]
fn a_wingmate_that_is_taken_over_flies_itself_until_the_player_moves_or_time_is_up() {
    let hazard = "(hazards: {\"doom\": (range: 5, impact: (damage: 1000))})";
    let folder = folder_with(&[("hazards.ron", hazard), ("scripts/idle.luau", "")]);
    for (thrust, expected) in [(Vec2::ZERO, 2.5), (Vec2::X, 0.0)] {
        let mut director = started(&["duel", text(folder.path())], &["idle", "idle"], true);
        director.session.spawn_hazard(Name::new("doom"), director.session.place_of(0));
        run_until(&mut director, |it| it.session.seat.as_ref().unwrap().fighter == 1);
        let taken_at = director.session.secs();
        while !director.session.frame().fighters[1].is_player {
            director.advance(FRAME, Intent { thrust, ..Intent::default() });
        }
        crate::support::assert_near(director.session.secs() - taken_at, expected, 0.07);
    }
}

#[test]
fn on_death_the_player_takes_the_nearest_wingmate_until_none_is_left() {
    let hazard = "(hazards: {\"doom\": (range: 5, impact: (damage: 1000))})";
    let folder =
        folder_with(&[("hazards.ron", hazard), ("scripts/idle.luau", ""), ("game.ron", "(teams: 2)")]);
    let mut director = started(&["duel", text(folder.path())], &["idle", "idle"], true);
    for fighter in 0..4 {
        run_until(&mut director, |it| {
            it.session.seat.as_ref().unwrap().fighter == fighter
                && it.session.frame().fighters[fighter].is_player
        });
        director.session.spawn_hazard(Name::new("doom"), director.session.place_of(fighter));
    }
    run_until(&mut director, |it| it.session.result.is_some());
    let seat = director.session.seat.as_ref().unwrap();
    assert!(seat.is_out && seat.deaths.len() == 4 && seat.deaths[0].cause.name() == "doom");
    assert!(director.session.result.as_ref().unwrap().changed_in_flight);
}

#[test]
fn only_the_stock_game_on_normal_or_hard_counts_and_wingmates_ignore_difficulty() {
    for difficulty in Difficulty::ALL {
        let mut director = director(Choice { difficulty, ..choice(&[], &["rusher"]) });
        director.start_match(true);
        let crews = &director.contest().crews;
        assert_eq!((crews[0].difficulty, crews[1].difficulty), (Difficulty::Normal, difficulty));
        assert_eq!(director.began_as_stock(), difficulty != Difficulty::Easy);
    }
    assert!(!started(&["duel"], &[], true).began_as_stock());
    // Opening the workshop adds its folder as a mod.
    let looks = crate::support::folder_with(&[("theme.ron", "(accent: \"#ff0000\")")]);
    assert!(started(&[text(looks.path())], &[], true).began_as_stock());
    let mut fewer = choice(&[], &[]);
    fewer.config.teams = Some(4);
    let mut fewer = director(fewer);
    fewer.start_match(true);
    assert!(!fewer.began_as_stock());
}
