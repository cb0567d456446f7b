//! The zone's circles, stages and fog.

use bevy::math::{IVec2, Vec2};
use fogfall::contest::Match;
use fogfall::frame::{Cause, CellState, Intent, Outcome, PickUp, ZoneMap, draw_map};

use super::setup::{Probe, Rules, assert_at, assert_spans, bare};
use crate::support::{assert_near, step};

/// Three circles, of radius 800, 400 and 100, and stages of 50 cycles.
fn zoned() -> Rules {
    bare().with("zone", "enabled: true")
}

/// Fighter 0 is inside the last circle, and fighter 1 outside the first.
fn inside_and_outside() -> Rules {
    zoned().with("zone", "closes_on: Point(0, 0)").teams_of(1, &[(0, 0, 0), (1900, 900, 0)])
}

fn maps(rules: &Rules, seeds: u64) -> Vec<ZoneMap> {
    let config = rules.contest().config;
    (0..seeds).map(|seed| draw_map(&config, seed, &[])).collect()
}

/// The health that a fighter loses in each of the next stages.
fn assert_loses_by_stage(game: &mut Match, id: usize, expected: &[f64]) {
    for &lost in expected {
        let before = game.health(id);
        step(game, 50);
        assert_near(before - game.health(id), lost, 0.01);
    }
}

#[test]
fn each_stage_warns_one_zone_and_thickens_the_fog_in_those_outside_it() {
    use CellState::{Fog, Safe, Warning};
    let states_by_stage = [
        [Safe, Safe, Safe, Safe],
        [Warning, Safe, Safe, Safe],
        [Fog(1), Warning, Safe, Safe],
        [Fog(2), Fog(1), Warning, Safe],
        [Fog(3), Fog(2), Fog(1), Warning],
        [Fog(3), Fog(3), Fog(2), Fog(1)],
        [Fog(3), Fog(3), Fog(3), Fog(2)],
        [Fog(3), Fog(3), Fog(3), Fog(3)],
    ];
    for map in maps(&zoned(), 5) {
        assert_eq!(map.circles.iter().map(|circle| circle.radius).collect::<Vec<_>>(), [800.0, 400.0, 100.0]);
        for cell in (0..800).map(|index| IVec2::new(index % 40, index / 40)) {
            let center = cell.as_vec2() * 100.0 - Vec2::new(1950.0, 950.0);
            let zone = map.circles.iter().filter(|it| it.center.distance(center) <= it.radius).count();
            for (states, stage) in states_by_stage.iter().zip(1..) {
                assert_eq!(map.state_of(cell, stage), states[zone]);
                for corner in [Vec2::splat(49.0), Vec2::new(49.0, -49.0), Vec2::splat(-49.0)] {
                    assert_eq!(map.fog_level_at(center + corner, stage), states[zone].fog_level());
                }
            }
        }
    }
}

#[test]
fn the_first_circle_is_anywhere_on_the_arena_and_the_next_uniform_within_it() {
    let maps = maps(&zoned().with("arena", "width: 20000, height: 20000"), 2000);
    assert_spans(maps.iter().map(|map| map.circles[0].center.x), -9200.0, 9200.0);
    let shifts = || maps.iter().map(|map| map.circles[1].center.distance(map.circles[0].center));
    assert!(shifts().all(|shift| shift <= 400.01));
    // The inner half of a disc's radius holds a quarter of its area.
    assert_near(shifts().filter(|&shift| shift < 200.0).count() as f32 / 2000.0, 0.25, 0.04);
}

#[test]
fn centres_are_clamped_so_that_no_circle_misses_a_narrow_arena() {
    for map in maps(&zoned().with("arena", "height: 300"), 100) {
        assert_eq!([map.circles[0].center.y, map.circles[1].center.y], [0.0, 0.0]);
        assert!(map.circles[2].center.y.abs() <= 50.0);
    }
}

#[test]
fn the_last_circle_is_centred_on_closes_on() {
    let rules = zoned().with("arena", r#"landmarks: [(name: "well", at: (-900, 400))]"#);
    for place in ["Point(-900, 400)", r#"Landmark("well")"#] {
        let maps = maps(&rules.clone().with("zone", &format!("closes_on: {place}")), 20);
        for map in &maps {
            assert_at(map.circles[2].center, -900.0, 400.0);
        }
        assert_ne!(maps[0].circles[0], maps[1].circles[0]);
    }
}

#[test]
fn the_last_duration_repeats_and_stages_end_when_all_is_at_the_last_level() {
    let mut game = zoned().with("zone", "stage_secs: [2, 0.2, 1]").start();
    let began = game.watch(1000, |cycle, outcome| match outcome {
        Outcome::StageBegan { stage } => Some((stage, cycle)),
        _ => None,
    });
    assert_eq!(began, [(1, 0), (2, 99), (3, 109), (4, 159), (5, 209), (6, 259), (7, 309), (8, 359)]);
    assert_eq!(game.frame().stage_cycles_left, None);
}

#[test]
fn with_no_zone_stage_1_never_ends() {
    let mut game = bare().after(1000);
    let frame = game.frame();
    assert_eq!((frame.stage, frame.stage_cycles_left, game.health(1)), (1, None, 1000.0));
}

#[test]
fn fog_deals_its_level_each_second_through_shields_and_levels_dont_stack() {
    let rules = inside_and_outside().with("fighter", "starting_shield: 50");
    assert_loses_by_stage(&mut rules.start(), 0, &[0.0, 0.0, 0.0, 0.0, 0.0, 2.0, 6.0, 15.0, 15.0]);
    assert_loses_by_stage(&mut rules.start(), 1, &[0.0, 0.0, 2.0, 6.0, 15.0, 15.0]);
}

#[test]
fn a_mod_may_list_any_number_of_levels_each_a_whole_impact() {
    let levels = "fog_per_sec: [(damage: 1), (damage: 2), (damage: 3), (relative_hull_damage: 0.1, ion: 5)]";
    let mut game = inside_and_outside().with("zone", levels).start();
    assert_loses_by_stage(&mut game, 1, &[0.0, 0.0, 1.0, 2.0, 3.0, 100.0, 100.0]);
    assert!(game.pools(1).energy < 200.0);
}

#[test]
fn a_death_in_the_fog_is_the_fogs() {
    let death = inside_and_outside().with("fighter", "max_health: 1").after(150).result().deaths[0];
    assert_eq!((death.fighter, death.cause, death.killer), (1, Cause::Fog, None));
}

/// Fighter 0's health 20 cycles into a stage that it began with 500, in fog that does nothing.
fn health_after_healing(rules: &Rules, stage: u32, intent: Intent) -> f32 {
    let mut game = rules.clone().with("zone", "enabled: true, fog_per_sec: [()]").after((stage - 1) * 50);
    game.pools_mut(0).health = 500.0;
    game.fly(0, intent);
    step(&mut game, 20);
    game.health(0)
}

#[test]
fn once_no_cell_is_safe_negative_damage_heals_nothing() {
    let spring = bare().hazard("permanent: true, impact: (damage: -1)");
    assert_eq!([5, 6].map(|stage| health_after_healing(&spring, stage, Intent::default())), [520.0, 500.0]);
}

#[test]
fn once_no_cell_is_safe_a_kit_heals_nothing() {
    let rules = bare().with("arena", "loot_spots: [(category: Kit)]");
    let rules =
        rules.with("loot", r#"enabled: true, items: {"kit": (category: Kit, heals: 30, heal_cycles: 10)}"#);
    let repair = Intent { repair: true, ..Intent::default() };
    assert_eq!([5, 6].map(|stage| health_after_healing(&rules, stage, repair)), [530.0, 500.0]);
}

#[test]
fn once_no_cell_is_safe_a_module_raises_maximum_health_but_not_health() {
    let rules = bare().with("arena", "loot_spots: [(at: (60, 0), category: Module)]");
    let rules = rules.with("loot", r#"enabled: true, items: {"plating": (category: Module, max_health: 2)}"#);
    let take = Intent { pick_up: Some(PickUp::Nearest), ..Intent::default() };
    assert_eq!([5, 6].map(|stage| health_after_healing(&rules, stage, take)), [1500.0, 500.0]);
}

#[test]
fn scripts_are_told_the_stage_and_the_time_until_fog() {
    let script = "function update()
        if me.team == 1 and game.cycle % 50 == 10 then
            local middle = fogLevelAt(vec(0, 0))
            print(`{zone.stage} {zone.cyclesLeft} {zone.cyclesUntilFog} {me.fogLevel} {middle}`)
        end
    end";
    let expected = [
        "10 1 1 40 90 0 0",
        "60 1 2 40 40 0 0",
        "110 1 3 40 40 1 0",
        "160 1 4 40 40 2 0",
        "210 1 5 40 0 3 0",
        "260 1 6 40 0 3 1",
    ];
    assert_eq!(inside_and_outside().script(script).after(300).printed(), expected);
}

#[test]
fn every_point_of_the_circle_that_scripts_are_given_is_in_a_cell_of_it() {
    for map in maps(&zoned(), 20) {
        for (stage, index) in [(1, 0), (2, 0), (3, 1), (4, 2), (5, 2), (8, 2)] {
            let (given, circle) = (map.target(stage), map.circles[index]);
            assert_eq!(given.center, circle.center);
            assert!(given.radius > circle.radius - 100.0);
            for degrees in 0..360 {
                let edge = given.center + Vec2::from_angle((degrees as f32).to_radians()) * given.radius;
                assert!(circle.contains(map.center_of(map.cell_at(edge))));
            }
        }
    }
}

#[test]
fn adding_a_hazard_doesnt_move_the_zone() {
    let stormy = zoned().hazard("spawns: [(at: InSafeZone, every: (1, 9))]");
    assert_eq!(stormy.after(100).scene().zone, zoned().after(100).scene().zone);
}
