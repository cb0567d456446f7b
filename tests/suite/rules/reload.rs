//! Changing the rules of a match that is under way.

use bevy::math::Vec2;
use fogfall::contest::Match;
use fogfall::frame::Command;
use fogfall::name::Name;

use super::setup::{ONE_SHOT, Probe, Rules, assert_at, bare, hits_on_first, thrusting};
use crate::support::{assert_near, step};

const ACID: &str = "permanent: true, impact: (damage: 1)";

/// Plays `cycles` under the old rules, and takes up new ones that need no restart.
fn reloaded(old: &Rules, cycles: u32, new: &Rules) -> Match {
    let mut game = old.after(cycles);
    assert_eq!(game.reload(&new.contest()), [""; 0]);
    game
}

#[test]
fn reloading_the_same_files_changes_nothing() {
    let rules = bare()
        .with("zone", "enabled: true")
        .hazard(
            "spawns: [(at: Anywhere, every: (5, 30))], duration: (20, 90), period: 3, impact: (damage: 1)",
        )
        .script("function update() turnRight(math.random()) moveForward() shoot() end");
    let mut game = reloaded(&rules, 120, &rules);
    step(&mut game, 180);
    assert_eq!(game.result(), rules.after(300).result());
}

#[test]
fn reloading_an_effect_leaves_drifting_hazards_on_their_course() {
    let rules = bare().hazard("spawns: [(at: Anywhere, count: 200)], permanent: true, speed: (100, 900)");
    let mut game = reloaded(&rules, 5, &rules.clone().entry("effects", "copy", r#"like: "spark""#));
    step(&mut game, 20);
    assert_eq!(game.frame().hazards, rules.after(25).frame().hazards);
}

#[test]
fn a_live_hazard_takes_up_its_new_definition() {
    let stronger = bare().hazard("permanent: true, strength: 3, impact: (damage: 2)");
    let mut game = reloaded(&bare().hazard(ACID), 10, &stronger);
    assert_eq!(game.watch(2, hits_on_first), [(10, 6.0), (11, 6.0)]);
}

#[test]
fn a_new_hazard_starts_at_once_and_a_removed_one_is_gone() {
    assert_eq!(reloaded(&bare(), 10, &bare().hazard(ACID)).watch(1, hits_on_first), [(10, 1.0)]);
    assert!(reloaded(&bare().hazard(ACID), 10, &bare()).watch(5, hits_on_first).is_empty());
}

#[test]
fn a_permanent_hazard_whose_spawn_moved_isnt_doubled() {
    let moved = bare().hazard(&format!("{ACID}, spawns: [(at: Point(70, 0))]"));
    let mut game = reloaded(&bare().hazard(ACID), 10, &moved);
    game.step();
    let origins: Vec<Vec2> = game.frame().hazards.iter().map(|hazard| hazard.position).collect();
    assert_eq!(origins, [Vec2::new(70.0, 0.0)]);
}

#[test]
fn fighters_take_up_new_stats_where_they_are() {
    let mut game = reloaded(&bare(), 10, &bare().with("fighter", "max_health: 400, thrust: 6"));
    assert_eq!((game.cycles(), game.health(0)), (10, 400.0));
    game.fly(0, thrusting(1.0, 0.0));
    game.step();
    assert_at(game.position(0), 3.0, 0.0);
}

#[test]
fn a_bullet_in_flight_takes_up_its_weapons_new_impact() {
    let old = bare().script(ONE_SHOT);
    let mut game = reloaded(&old, 3, &old.clone().gun("impact: (damage: 70)"));
    step(&mut game, 10);
    assert_eq!(game.health(1), 930.0);
}

#[test]
fn a_bullet_that_grows_in_flight_is_sensed_by_its_new_edge() {
    let script = "function update()
        if me.team + game.cycle == 0 then shoot() end
        if me.team == 1 and game.cycle == 3 then print(#bullets()) end
    end";
    let old = bare().with("fighter", "sight_range: 100").gun("shoot_speed: 1").script(script);
    let mut game = reloaded(&old, 3, &old.clone().gun("radius: 250"));
    game.step();
    assert_eq!(game.printed(), ["3 1 1"]);
}

#[test]
fn a_fighter_is_moved_out_of_a_new_obstacle() {
    let rock = bare().with("arena", "obstacles: [(shape: Circle(50), at: (0, 300))]");
    let mut game = bare().start();
    game.launch(0, 0.0, 300.0);
    game.step();
    game.reload(&rock.contest());
    assert_near(game.position(0).distance(Vec2::new(0.0, 300.0)), 65.0, 5.01);
}

#[test]
fn only_circles_not_yet_reached_are_redrawn() {
    let old = bare().with("zone", "enabled: true");
    let before = old.start().scene().zone.circles;
    // In stage 3 there is fog outside the first circle only.
    let after = reloaded(&old, 110, &old.clone().with("zone", "diameters: [18, 6, 4]")).scene().zone.circles;
    assert_eq!(after[0], before[0]);
    assert_eq!([after[1].radius, after[2].radius], [300.0, 200.0]);
    for pair in after.windows(2) {
        assert!(pair[0].center.distance(pair[1].center) + pair[1].radius <= pair[0].radius + 0.01);
    }
}

#[test]
fn a_zone_may_shrink_to_fewer_stages_or_be_turned_off_late_in_a_match() {
    let old = bare().with("zone", "enabled: true");
    for (fields, lost) in [("diameters: [4], fog_per_sec: [(damage: 50)]", 50.0), ("enabled: false", 0.0)] {
        let mut game = reloaded(&old, 400, &old.clone().with("zone", fields));
        let before = game.health(0);
        step(&mut game, 50);
        assert_near(before - game.health(0), lost, 0.01);
    }
}

#[test]
fn a_changed_script_starts_over() {
    let mut game = reloaded(&bare(), 10, &bare().script("print(\"new\") function update() end"));
    step(&mut game, 3);
    assert_eq!(game.printed(), ["10 0 new", "10 1 new"]);
    assert!(game.result().changed_in_flight);
}

#[test]
fn what_must_wait_for_a_restart_is_named_and_left_as_it_was() {
    let three = [(0, 0, 0), (310, 0, 180), (0, 500, 0)];
    let shape = |game: &Match| {
        let scene = game.scene();
        (scene.half_size, scene.cycles_per_second, scene.team_size, scene.teams)
    };
    for (new, waiting) in [
        (bare().with("arena", "width: 3000"), "the arena's size"),
        (bare().teams_of(1, &three), "the number of teams"),
        (bare().with("game", "cycles_per_second: 25"), "cycles per second"),
        (bare().with("drop", "enabled: true"), "the start of the drop"),
    ] {
        let mut game = bare().after(10);
        let before = shape(&game);
        assert!(game.reload(&new.contest()).contains(&waiting), "{waiting} isn't named");
        step(&mut game, 10);
        assert_eq!(shape(&game), before);
        assert_eq!(game.result().hash, bare().after(20).result().hash);
    }
}

#[test]
fn a_result_says_whether_the_rules_were_changed_in_flight() {
    let changed = |new: &Rules| reloaded(&bare(), 10, new).result().changed_in_flight;
    assert!(changed(&bare().gun("range: 999")));
    assert!(changed(&bare().hazard(ACID)));
    assert!(!changed(&bare().entry("effects", "copy", r#"like: "spark""#)));

    let mut game = bare().entry("hazards", "acid", ACID).after(10);
    game.apply(Command::SpawnHazard(Name::new("acid"), Vec2::ZERO));
    assert_eq!(game.watch(1, hits_on_first), [(10, 1.0)]);
    assert!(game.result().changed_in_flight);
}
