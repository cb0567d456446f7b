//! Readying up, and flying while nothing counts.

use fogfall::director::{Chat, Director, Lobby, Purpose};
use fogfall::frame::{Intent, Outcome};

use super::{FRAME, director, run_until};
use crate::support::{choice, config_with};

#[test]
fn a_match_needs_three_ready_teams() {
    let config = config_with(&[("lobby.ron", "(min_teams: 3, proposal_secs: 10, readying_secs: 1000)")]);
    let mut chat = Chat::default();
    let mut outcome = |ready: &[usize]| {
        let mut lobby = Lobby::new(&config, Some(0), &mut chat);
        ready.iter().for_each(|&team| lobby.ready[team] = true);
        assert_eq!(lobby.advance(9.9, &mut chat), None);
        (lobby.advance(0.2, &mut chat), lobby.secs_left > 9.0)
    };
    assert_eq!(outcome(&[4, 9]), (None, true), "a new match is proposed");
    assert_eq!(outcome(&[4, 9, 11]), (Some(vec![4, 9, 11]), false));
}

#[test]
fn with_fewer_teams_than_that_all_must_be_ready_and_with_no_human_they_ready_at_once() {
    let mut lobby = Lobby::new(&config_with(&[("game.ron", "(teams: 2)")]), None, &mut Chat::default());
    assert_eq!(lobby.needed(), 2);
    assert_eq!((0..60).find_map(|_| lobby.advance(0.1, &mut Chat::default())), Some(vec![0, 1]));
}

#[test]
fn scripted_teams_ready_one_by_one_after_the_human_and_the_countdown_then_drops() {
    let mut director = director(choice(&[], &[]));
    director.enter_lobby();
    let ready = |director: &Director| director.lobby.as_ref().unwrap().ready.iter().filter(|&&it| it).count();
    (0..120).for_each(|_| director.advance(FRAME, Intent::default()));
    assert_eq!(ready(&director), 0);
    director.type_line(" /Ready ");
    run_until(&mut director, |it| ready(it) == 5);
    director.type_line("/unready");
    assert_eq!(ready(&director), 0);
    director.type_line("/ready");
    run_until(&mut director, |it| ready(it) == 16);
    assert!(director.lobby.as_ref().unwrap().secs_left <= 3.0);
    run_until(&mut director, |it| it.purpose() == Purpose::Battle);
    assert_eq!((director.session.frame().fighters_alive(), director.session.frame().cycle), (64, 0));
}

#[test]
fn readying_at_the_last_moment_leaves_time_for_every_team() {
    let (config, mut chat) = (config_with(&[]), Chat::default());
    let mut lobby = Lobby::new(&config, Some(0), &mut chat);
    lobby.secs_left = 0.5;
    lobby.set_human_ready(true, &mut chat);
    assert_eq!((0..600).find_map(|_| lobby.advance(FRAME, &mut chat)).unwrap().len(), 16);
}

#[test]
fn in_the_lobby_the_destroyed_come_back_at_once_and_nothing_is_counted() {
    let mut director = director(choice(&[], &[]));
    director.enter_lobby();
    let mut destroyed = 0;
    run_until(&mut director, |it| {
        destroyed += it
            .session
            .passed()
            .iter()
            .flat_map(|frame| &frame.outcomes)
            .filter(|it| matches!(it, Outcome::Destroyed { .. }))
            .count();
        assert_eq!(it.session.frame().fighters_alive(), 64);
        destroyed > 10
    });
    assert!(director.session.frame().fighters.iter().all(|it| it.kills == 0 && it.damage_dealt == 0.0));
}
