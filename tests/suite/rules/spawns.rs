//! Each field of a spawn: where and when hazards start.

use std::collections::BTreeSet;

use bevy::math::Vec2;
use fogfall::contest::Match;
use fogfall::frame::Outcome;

use super::setup::{Probe, Rules, assert_spans, bare};

/// The cycle and origin of each instance that starts.
fn starts_in(game: &mut Match, cycles: u32) -> Vec<(u32, Vec2)> {
    game.watch(cycles, |cycle, outcome| match outcome {
        Outcome::HazardAppeared { name, position } if name.as_str() == "test" => Some((cycle, position)),
        _ => None,
    })
}

fn spawning(rules: Rules, spawn: &str) -> Match {
    rules.hazard(&format!("spawns: [({spawn})]")).start()
}

fn origins(rules: Rules, spawn: &str) -> Vec<Vec2> {
    starts_in(&mut spawning(rules, spawn), 150).into_iter().map(|(_, origin)| origin).collect()
}

/// With a zone whose stages last 50 cycles each.
fn cycles(spawn: &str) -> Vec<u32> {
    let mut game = spawning(bare().with("zone", "enabled: true"), spawn);
    starts_in(&mut game, 400).into_iter().map(|(cycle, _)| cycle).collect()
}

#[test]
fn a_hazard_starts_at_a_point_or_a_landmark() {
    assert_eq!(origins(bare(), "at: Point(70, -30)"), [Vec2::new(70.0, -30.0)]);
    let rules = bare().with("arena", r#"landmarks: [(name: "well", at: (-900, 400))]"#);
    assert_eq!(origins(rules, r#"at: Landmark("well")"#), [Vec2::new(-900.0, 400.0)]);
}

#[test]
fn anywhere_covers_the_arena_and_each_of_a_count_is_placed_separately() {
    let origins = origins(bare(), "at: Anywhere, count: 500");
    assert_eq!(origins.len(), 500);
    assert_spans(origins.iter().map(|origin| origin.x), -2000.0, 2000.0);
    assert_spans(origins.iter().map(|origin| origin.y), -1000.0, 1000.0);
}

#[test]
fn in_safe_zone_keeps_out_of_the_fog() {
    let mut game = spawning(bare().with("zone", "enabled: true"), "at: InSafeZone, count: 200, stages: 4");
    let (map, starts) = (game.scene().zone, starts_in(&mut game, 200));
    assert_eq!(starts.len(), 200);
    assert!(starts.iter().all(|&(_, origin)| map.fog_level_at(origin, 4) == 0));
}

#[test]
fn at_fighter_picks_among_those_that_have_landed() {
    let origins = origins(bare(), "at: AtFighter, count: 50");
    assert_eq!(
        origins.iter().map(|origin| origin.x as i32).collect::<BTreeSet<_>>(),
        BTreeSet::from([0, 310])
    );
    // The drop takes cycles 0 to 99.
    let mut game = spawning(bare().with("drop", "enabled: true"), "at: AtFighter, every: 1");
    assert_eq!(starts_in(&mut game, 150)[0].0, 99);
}

#[test]
fn an_offset_is_a_further_distance_in_any_direction() {
    let origins = origins(bare(), "at: Point(500, 0), offset: (100, 200), count: 500");
    let offsets = || origins.iter().map(|&origin| origin - Vec2::new(500.0, 0.0));
    assert_spans(offsets().map(Vec2::length), 100.0, 200.0);
    assert_spans(offsets().map(|offset| offset.to_angle().to_degrees()), -180.0, 180.0);
}

#[test]
fn every_is_the_gap_between_starts_and_is_drawn_anew_each_time() {
    for (every, expected) in [("7", BTreeSet::from([7])), ("(2, 4)", BTreeSet::from([2, 3, 4]))] {
        let cycles = cycles(&format!("at: Anywhere, every: {every}"));
        assert_eq!(cycles.windows(2).map(|pair| pair[1] - pair[0]).collect::<BTreeSet<_>>(), expected);
    }
}

#[test]
fn without_every_there_is_one_start_as_the_first_stage_begins() {
    assert_eq!(cycles("at: Anywhere"), [0]);
    assert_eq!(cycles("at: Anywhere, stages: (3, 5)"), [100]);
}

#[test]
fn starts_keep_to_their_stages() {
    assert_eq!(cycles("at: Anywhere, every: 1, stages: (2, 3)"), (50..150).collect::<Vec<u32>>());
}

#[test]
fn overlapping_instances_add_up() {
    let spawns = "spawns: [(at: Point(0, 0), count: 3), (at: Point(5, 0))], impact: (damage: 10)";
    assert_eq!(bare().hazard(spawns).after(1).health(0), 960.0);
}

#[test]
fn adding_a_hazard_moves_no_other() {
    let crowded = bare().entry("hazards", "other", "spawns: [(at: Anywhere, every: (1, 9))]");
    let spawn = "at: Anywhere, every: (5, 20)";
    assert_eq!(origins(crowded, spawn), origins(bare(), spawn));
}
