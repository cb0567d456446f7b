//! Each field of a hazard, its mean damage, and how scripts sense it.

use std::collections::BTreeSet;
use std::f64::consts::SQRT_2;

use fogfall::config::{Hazard, environmental_count};
use fogfall::frame::HazardView;
use fogfall::name::Name;

use super::setup::{Probe, assert_at, assert_spans, bare, healths, hits_on_first};
use crate::support::{assert_near, step};

/// Each hit on fighter 0 of a hazard with a base damage of 1, as (cycle, health lost).
fn hits(fields: &str, cycles: u32) -> Vec<(u32, f32)> {
    bare().hazard(&format!("{fields}, impact: (damage: 1)")).start().watch(cycles, hits_on_first)
}

/// A thousand instances, a cycle into their warning.
fn thousand(fields: &str) -> Vec<HazardView> {
    let hazard = format!("spawns: [(at: Point(0, 0), count: 1000)], warning: 10, {fields}");
    bare().hazard(&hazard).after(1).frame().hazards
}

fn bell(life: u32, age: u32) -> f64 {
    let (life, age) = (f64::from(life), f64::from(age));
    (-(life / 2.0 - age).powi(2) / (2.0 * (life / 4.3).powi(2))).exp()
}

/// Many overlapping instances give the tens of thousands of hits that 2% needs, in one life.
fn assert_mean_damage(constant: bool) {
    let spawns = "(at: Point(0, 0), count: 1000), ".repeat(4);
    for (period, life, base) in [(1, 50, 1.0), (60, 1500, 30.0)] {
        for strength in [0.25, 1.0, 2.0, 9.0] {
            let hazard = format!(
                "spawns: [{spawns}], range: 50, duration: {life}, period: {period}, strength: {strength},
                constant_strength: {constant}, impact: (damage: {base})"
            );
            // More than a cycle can take, and little enough for an f32 to register the weakest hit.
            let mut game = bare().with("fighter", "max_health: 65000").hazard(&hazard).start();
            let (mut lost, mut expected) = (0.0_f64, 0.0_f64);
            for age in 0..life {
                game.step();
                lost += 65000.0 - f64::from(std::mem::replace(&mut game.pools_mut(0).health, 65000.0));
                let share = if constant { 1.0 } else { bell(life, age) };
                expected += 4000.0 * base * strength * share / f64::from(period);
            }
            let error = lost / expected - 1.0;
            assert!(error.abs() < 0.02, "off by {error} at period {period} and strength {strength}");
        }
    }
}

#[test]
fn a_curved_hazards_mean_damage_is_base_times_strength_over_period() {
    assert_mean_damage(false);
}

#[test]
fn a_constant_hazards_mean_damage_is_base_times_strength_over_period() {
    assert_mean_damage(true);
}

#[test]
fn strength_swells_and_fades_on_a_bell_curve() {
    for (peak, life, age, expected) in [
        (1.0, 100, 0, 0.099137),
        (1.0, 100, 25, 0.561124),
        (1.0, 100, 50, 1.0),
        (1.0, 100, 99, 0.108639),
        (1.0, 1, 0, 1.0),
        (2.0, 3, 1, 1.547037),
    ] {
        assert_near(peak * Hazard::default().curve_at(age, Some(life)), expected, 1e-5);
    }
    // From strength 1 up, a hazard of period 1 hits in every cycle, by its strength.
    let hits = hits("strength: 11, duration: 100", 110);
    assert_eq!(hits.len(), 100);
    for (age, lost) in hits {
        assert_near(lost, 11.0 * bell(100, age), 1e-3);
    }
}

#[test]
fn strength_is_split_between_the_chance_of_a_hit_and_its_size() {
    for (strength, period, constant_strength, chance, multiplier) in [
        (4.0, 60, false, 1.0 / 30.0, 2.0),
        (2.0, 10, false, SQRT_2 / 10.0, SQRT_2),
        (3.0, 1, false, 1.0, 3.0),
        (0.25, 1, false, 0.5, 0.5),
        (2.0, 10, true, 0.1, 2.0),
    ] {
        let hazard = Hazard { period, constant_strength, ..Hazard::default() };
        let split = hazard.chance_and_multiplier(strength, Some(100));
        assert_near(split.0, chance, 1e-6);
        assert_near(split.1, multiplier, 1e-6);
    }
}

#[test]
fn by_default_a_hazard_hits_once_at_strength_1() {
    assert_eq!(hits("about: \"Plain\"", 10), [(0, 1.0)]);
}

#[test]
fn a_hazard_shows_harmlessly_for_its_warning_and_then_lives_for_its_duration() {
    let fields = "warning: 5, duration: 3, strength: 2, constant_strength: true";
    assert_eq!(hits(fields, 20), [(5, 2.0), (6, 2.0), (7, 2.0)]);
    assert_eq!([1, 8].map(|cycles| bare().hazard(fields).after(cycles).frame().hazards.len()), [1, 0]);
}

#[test]
fn a_permanent_hazard_never_ends_or_fades() {
    let expected: Vec<_> = (0..400).map(|cycle| (cycle, 2.0)).collect();
    assert_eq!(hits("permanent: true, duration: 10, strength: 2", 400), expected);
}

#[test]
fn nothing_is_rolled_at_strength_0() {
    assert!(hits("permanent: true, strength: 0", 50).is_empty());
}

#[test]
fn a_duration_is_drawn_with_both_ends_possible() {
    let lives: BTreeSet<_> = thousand("duration: (3, 5)").iter().filter_map(|hazard| hazard.life).collect();
    assert_eq!(lives, BTreeSet::from([3, 4, 5]));
}

#[test]
fn a_peak_strength_is_drawn_uniformly() {
    let peaks: Vec<f32> = thousand("strength: (1, 3)").iter().map(|hazard| hazard.peak).collect();
    assert_near(peaks.iter().sum::<f32>() / 1000.0, 2.0, 0.07);
    assert_spans(peaks, 1.0, 3.0);
}

#[test]
fn a_curve_of_ones_own_is_joined_by_lines_and_follows_the_curved_rule() {
    let lost = hits("duration: 4, strength: 8, curve: [(0, 0), (0.5, 1), (1, 0.5)]", 10);
    assert_eq!(lost, [(1, 4.0), (2, 8.0), (3, 6.0)]);
    let level = hits("duration: 1000, strength: 4, period: 10, curve: [(0, 1), (1, 1)]", 1000);
    assert_near(level.len() as f32, 200.0, 45.0);
    assert_near(level[0].1, 2.0, 1e-3);
}

#[test]
fn one_roll_hits_every_fighter_in_range_at_once() {
    let mut game = bare().hazard("permanent: true, period: 5, impact: (damage: 1)").start();
    for _ in 0..100 {
        game.step();
        assert_eq!(game.health(0), game.health(1));
    }
    assert_near(game.health(0), 980.0, 15.0);
}

#[test]
fn a_fighter_that_touches_the_disc_or_ring_is_hit_and_with_system_wide_all_are() {
    let starts = [(89, 0, 0), (0, 91, 0), (-209, 0, 0), (0, -211, 0)];
    for (area, expected) in [
        ("range: 200", [999.0, 999.0, 999.0, 1000.0]),
        ("range: (100, 200)", [1000.0, 999.0, 999.0, 1000.0]),
        ("range: (100, 200), system_wide: true", [999.0; 4]),
    ] {
        let rules = bare().teams_of(1, &starts).hazard(&format!("{area}, impact: (damage: 1)"));
        assert_eq!(healths(&mut rules.after(1)), expected);
    }
}

#[test]
fn the_origin_drifts_and_bounces_off_the_edges() {
    let mut game = bare().hazard("permanent: true, speed: 30, heading: 90").after(10);
    assert_at(game.frame().hazards[0].position, 0.0, 300.0);
    step(&mut game, 30);
    assert_at(game.frame().hazards[0].position, 0.0, 800.0);
}

#[test]
fn speed_and_heading_are_drawn_from_their_spans() {
    let hazards = thousand("speed: (10, 20), heading: (30, 60)");
    assert_spans(hazards.iter().map(|hazard| hazard.position.length()), 10.0, 20.0);
    assert_spans(hazards.iter().map(|hazard| hazard.position.to_angle().to_degrees()), 30.0, 60.0);
    let any_way = thousand("speed: 10");
    assert_spans(any_way.iter().map(|hazard| hazard.position.to_angle().to_degrees()), -180.0, 180.0);
}

#[test]
fn a_companion_shares_origin_motion_warning_and_life_but_keeps_its_own_impact() {
    let leader = r#"with: ["halo"], warning: 4, duration: (20, 900), speed: (1, 5), impact: (damage: 0)"#;
    let halo =
        "warning: 99, duration: 2, speed: 50, strength: 3, constant_strength: true, impact: (damage: 1)";
    let mut game = bare().hazard(leader).entry("hazards", "halo", halo).after(10);
    let hazards = game.frame().hazards;
    let shared = |hazard: HazardView| (hazard.position, hazard.age, hazard.warning, hazard.life);
    assert_eq!(shared(hazards[0]), shared(hazards[1]));
    assert_eq!(game.health(0), 1000.0 - 6.0 * 3.0);
}

#[test]
fn environmental_effects_number_amount_times_strength_rounded_down() {
    for (amount, strength, count) in [(0.5, 1.0, 0), (0.5, 2.0, 1), (100.0, 0.29, 29), (5.0, 1.0, 5)] {
        assert_eq!(environmental_count(amount, strength), count);
    }
}

#[test]
fn a_hazards_looks_reach_the_scene_and_change_no_result() {
    let plain = bare().hazard("duration: 100, period: 3, speed: 2, impact: (damage: 1)");
    let looks = r##"color: "#102030", pattern: Void, start_effect: "spark", end_effect: "spark",
        environmental_effects: {"spark": 2.5}"##;
    let game = plain.clone().entry("hazards", "test", looks).after(120);
    assert_eq!(game.scene().hazards[&Name::new("test")].environmental_effects[0].1, 2.5);
    assert_eq!(game.result(), plain.after(120).result());
}

#[test]
fn a_script_senses_a_hazard_from_its_warning_on() {
    let script = "function update()
        local it = hazards()[1]
        if it and me.team == 0 then
            print(`{it.name} {it.innerRadius}-{it.radius} x{it.strength} {it.startsIn} {it.cyclesLeft}`)
        end
    end";
    let hazard = "warning: 2, duration: 2, strength: 3, constant_strength: true, range: (50, 80)";
    let expected = ["1 0 test 50-80 x0 1 3", "2 0 test 50-80 x3 0 2", "3 0 test 50-80 x3 0 1"];
    assert_eq!(bare().hazard(hazard).script(script).after(6).printed(), expected);
}

#[test]
fn a_script_hears_once_of_a_hazard_whose_edge_is_in_sight_and_whether_it_harms() {
    let script = "function update() end
        function onHazard(it) print(`{it.harmful} {it.systemWide} {math.abs(it.velocity.x)}`) end";
    let heard = |fields: &str| {
        let hazard = format!("spawns: [(at: Point(-1500, 0))], permanent: true, {fields}");
        bare().hazard(&hazard).script(script).after(5).printed()
    };
    assert!(heard("range: 499").is_empty());
    assert_eq!(heard("range: 501, speed: 2, heading: 0, impact: (ion: 1)"), ["1 0 true false 2"]);
    let everywhere = heard("range: 1, system_wide: true, impact: (damage: -1)");
    assert_eq!(everywhere, ["1 0 false true 0", "1 1 false true 0"]);
}
