//! The fall to the ground.

use fogfall::contest::Match;
use fogfall::frame::{Intent, Outcome, Presence};

use super::setup::{Probe, Rules, assert_at, bare, healths, shooting, shots, thrusting};
use crate::support::{assert_near, step};

/// From 200 units at 2 a cycle, or 8 in a dive. The fast phase is 50 cycles, and slow-fall 125.
fn dropping() -> Rules {
    bare().with("drop", "enabled: true")
}

fn diving() -> Intent {
    Intent { dive: true, ..Intent::default() }
}

/// Each fighter that lands, with the cycles that its fall took.
fn landings(game: &mut Match) -> Vec<(usize, u32)> {
    let mut landings = game.watch(200, |cycle, outcome| match outcome {
        Outcome::Landed { fighter } => Some((fighter, cycle + 1)),
        _ => None,
    });
    landings.sort_by_key(|&(fighter, cycles)| (cycles, fighter));
    landings
}

#[test]
fn a_fighter_falls_at_fall_speed_and_may_dive_to_land_early() {
    let mut game = dropping().start();
    game.fly(1, diving());
    step(&mut game, 10);
    assert_eq!([0, 1].map(|id| game.body_mut(id).altitude), [180.0, 120.0]);
    assert_eq!(landings(&mut game), [(1, 25), (0, 100)]);
}

#[test]
fn once_slow_fall_is_over_a_fighter_dives_unhurt() {
    // 60 cycles of slow-fall leave 80 units.
    let mut game = dropping().with("drop", "glide_secs: 0.2").start();
    assert_eq!(landings(&mut game), [(0, 70), (1, 70)]);
    assert_eq!(healths(&mut game), [1000.0; 2]);
}

#[test]
fn the_first_phase_is_fast_and_the_second_at_normal_speed() {
    let mut game = dropping().with("fighter", "thrust: 6").start();
    game.fly(0, thrusting(-1.0, 0.0));
    step(&mut game, 50);
    assert_near(game.velocity(0).x, -18.0, 1e-3);
    step(&mut game, 30);
    assert_near(game.velocity(0).x, -6.0, 1e-3);
    assert_eq!(game.body_mut(0).presence, Presence::Airborne);
}

#[test]
fn nothing_in_the_air_collides_but_with_the_arenas_edge() {
    let mut game = dropping().with("arena", "obstacles: [(shape: Circle(50), at: (150, 0))]").start();
    game.launch(0, 500.0, 0.0);
    game.step();
    assert_at(game.position(0), 500.0, 0.0);
    step(&mut game, 10);
    assert_at(game.position(0), 1990.0, 0.0);
}

#[test]
fn nothing_in_the_air_shoots_or_is_hurt() {
    let mut game = dropping().hazard("permanent: true, system_wide: true, impact: (damage: 1)").start();
    game.fly(0, Intent { dive: true, ..shooting() });
    game.fly(1, shooting());
    assert_eq!(game.watch(50, shots), [25, 35, 45]);
    assert_eq!(healths(&mut game), [974.0, 1000.0]);
}

#[test]
fn an_enemy_in_the_air_isnt_sensed_and_a_landing_is_heard() {
    let script = "function update() if me.team == 0 then dive() end end
        function onLand() print(`{me.altitude} {#enemies()}`) end";
    assert_eq!(dropping().script(script).after(110).printed(), ["25 0 0 0", "100 1 0 1"]);
}

#[test]
fn one_that_comes_down_on_an_obstacle_is_set_on_the_nearest_free_spot() {
    let mut game = dropping().with("arena", "obstacles: [(shape: Box(100, 900), at: (150, 0))]").start();
    game.body_mut(0).position.x = 120.0;
    step(&mut game, 100);
    let spot = game.position(0);
    assert!((80.0..=90.0).contains(&spot.x) && spot.y.abs() < 25.0, "it landed at {spot}");
}

#[test]
fn one_that_comes_down_on_a_fighter_is_set_beside_it() {
    let mut game = dropping().teams_of(1, &[(0, 0, 0), (1, 0, 0)]).start();
    game.fly(1, diving());
    step(&mut game, 100);
    assert_at(game.position(1), 1.0, 0.0);
    assert_near(game.position(0).distance(game.position(1)), 25.0, 5.01);
}

#[test]
fn a_spot_that_two_dive_for_goes_to_either() {
    let contest = dropping().teams_of(1, &[(0, 0, 0), (1, 0, 0)]).contest();
    let first_gets_it = |seed: &u64| {
        let mut game = Match::new(&contest, *seed);
        step(&mut game, 100);
        game.position(0).length() < 0.5
    };
    assert!((10..=30).contains(&(0..40).filter(first_gets_it).count()));
}
