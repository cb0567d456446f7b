//! Thrust, turning, boost and collisions.

use std::f64::consts::FRAC_PI_2;

use fogfall::contest::Match;
use fogfall::frame::Intent;

use super::setup::{Probe, Rules, assert_at, bare, thrusting};
use crate::support::{assert_near, step};

/// Speed after one cycle of full throttle from rest: 0.3 × 6 ÷ 6.3.
const FIRST_SPEED: f32 = 2.0 / 7.0;

fn doing(requests: &str) -> Rules {
    bare().script(&format!("function update() {requests} end"))
}

/// After one cycle in which fighter 0 would travel by (x, y).
fn launched(rules: &Rules, x: f32, y: f32) -> Match {
    let mut game = rules.start();
    game.launch(0, x, y);
    game.step();
    game
}

#[test]
fn speed_follows_the_velocity_formula() {
    let contest = bare().with("arena", "width: 40000").contest();
    for (cycles, throttle, from, expected) in [
        (1, 1.0, 0.0, 0.285714),
        (50, 1.0, 0.0, 5.476778),
        (2000, 1.0, 0.0, 6.0),
        (2000, 0.5, 0.0, 3.0),
        (50, 0.0, 6.0, 0.523222),
    ] {
        let mut game = Match::new(&contest, 1);
        game.body_mut(1).velocity.x = from;
        game.fly(1, thrusting(throttle, 0.0));
        step(&mut game, cycles);
        assert_near(game.velocity(1).x, expected, 1e-4);
    }
}

#[test]
fn movement_requests_add_up_as_a_vector_limited_to_1() {
    for (requests, x, y) in [
        ("moveForward(0.25) moveForward(0.25)", 0.5, 0.0),
        ("moveForward() moveBackward()", 0.0, 0.0),
        ("moveForward(3) moveRight(4)", 0.6, 0.8),
        ("moveForward(5) moveBackward(4.5)", 0.5, 0.0),
        ("moveLeft(0.5) move(vec(-0.25, 0))", -0.25, -0.5),
    ] {
        assert_at(doing(requests).after(1).velocity(0) / FIRST_SPEED, x, y);
    }
}

#[test]
fn turning_requests_add_up_as_a_number_limited_to_1() {
    for (requests, degrees) in [
        ("turnRight(0.25) turnRight(0.25)", 4.5),
        ("turnLeft() turnLeft()", -9.0),
        ("turnRight(5) turnLeft(4.5)", 4.5),
        ("turnRight() turnLeft()", 0.0),
    ] {
        assert_near(doing(requests).after(1).body_mut(0).rotation.to_degrees(), degrees, 1e-4);
    }
}

#[test]
fn requests_last_for_one_cycle() {
    let mut game = doing("if game.cycle == 0 then moveForward() turnRight() end").after(2);
    assert_near(game.velocity(0).x, 0.272109, 1e-5);
    assert_near(game.body_mut(0).rotation.to_degrees(), 9.0, 1e-4);
}

#[test]
fn the_turn_comes_after_the_move() {
    let mut game = doing("turnRight() moveForward()").after(1);
    assert_at(game.position(0) / FIRST_SPEED, 1.0, 0.0);
}

#[test]
fn angles_grow_clockwise_and_y_grows_downward() {
    let mut game = doing("if game.cycle < 10 then turnRight() else moveForward() end").after(11);
    assert_near(game.body_mut(0).rotation, FRAC_PI_2, 1e-4);
    assert_at(game.position(0) / FIRST_SPEED, 0.0, 1.0);
}

#[test]
fn a_fighter_slides_along_a_wall() {
    let mut game = launched(&bare().teams_of(1, &[(1985, 0, 0), (0, 0, 0)]), 20.0, 10.0);
    assert_at(game.position(0), 1990.0, 10.0);
    assert_at(game.velocity(0), 0.0, 10.0);
}

#[test]
fn a_slide_is_swept_too_and_ends_in_a_corner() {
    let mut game = launched(&bare().teams_of(1, &[(1980, 960, 0), (0, 0, 0)]), 100.0, 100.0);
    assert_at(game.position(0), 1990.0, 990.0);
    assert_at(game.velocity(0), 0.0, 0.0);
}

#[test]
fn a_fast_fighter_slides_along_a_thin_box() {
    let rules = bare().with("arena", "obstacles: [(shape: Box(2, 400), at: (100, 0))]");
    let mut game = launched(&rules, 1000.0, 50.0);
    assert_at(game.position(0), 89.0, 50.0);
    assert_at(game.velocity(0), 0.0, 50.0);
}

#[test]
fn a_fighter_slides_off_a_circle_and_off_another_fighter() {
    // Each is touched after 60 units, where the way out of it is (-0.8, 0.6).
    let circle = bare().with("arena", "obstacles: [(shape: Circle(40), at: (100, -30))]");
    let fighter = bare().teams_of(1, &[(0, 0, 0), (76, -12, 0)]);
    for rules in [circle, fighter] {
        let mut game = launched(&rules, 100.0, 0.0);
        assert_at(game.velocity(0), 36.0, 48.0);
        assert_at(game.position(0), 74.4, 19.2);
        assert_at(game.velocity(1), 0.0, 0.0);
    }
}

#[test]
fn fighters_that_meet_head_on_stop_where_they_touch() {
    let mut game = bare().start();
    game.launch(0, 1000.0, 0.0);
    game.launch(1, -1000.0, 0.0);
    game.step();
    assert_at(game.position(0), 145.0, 0.0);
    assert_at(game.position(1), 165.0, 0.0);
}

#[test]
fn fighters_are_swept_by_their_relative_velocity() {
    let mut game = bare().start();
    game.launch(0, 1000.0, 0.0);
    game.launch(1, 1000.0, 0.0);
    game.step();
    assert_at(game.position(0), 1000.0, 0.0);
    assert_at(game.position(1), 1310.0, 0.0);
}

#[test]
fn coincident_centres_part_in_a_seeded_direction() {
    let contest = bare().teams_of(1, &[(0, 0, 0), (0, 0, 0)]).contest();
    let apart = |seed: u64| {
        let mut game = Match::new(&contest, seed);
        step(&mut game, 5);
        game.position(1) - game.position(0)
    };
    assert!(apart(1).length() > 19.9);
    assert_eq!(apart(1), apart(1));
    assert_ne!(apart(1), apart(2));
}

#[test]
fn boost_multiplies_thrust_and_spends_energy_until_there_is_none() {
    let mut game = bare().with("fighter", "energy_recharge: 2").start();
    game.fly(0, Intent { boost: true, ..thrusting(0.0, 1.0) });
    game.step();
    assert_at(game.velocity(0) / FIRST_SPEED, 0.0, 2.0);
    assert_eq!(game.pools(0).energy, 190.0);
    step(&mut game, 19);
    assert!(game.body_mut(0).boosting);
    game.step();
    assert!(!game.body_mut(0).boosting);
    assert_eq!(game.pools(0).energy, 0.0);
    game.fly(0, Intent::default());
    step(&mut game, 10);
    assert_eq!(game.pools(0).energy, 20.0);
}
