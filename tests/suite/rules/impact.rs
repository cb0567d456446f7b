//! Each field of an impact, the four pools, and who is blamed for a death.

use fogfall::contest::Match;
use fogfall::frame::{Cause, FighterId, Intent, Outcome};
use fogfall::name::Name;

use super::setup::{ONE_SHOT, Probe, Rules, assert_at, bare, shooting, shots, thrusting};
use crate::support::{assert_near, step};

/// Both fighters have this shield, and are dealt the impact once, from the centre, in cycle 0.
fn dealing(impact: &str, shield: u32) -> Rules {
    bare().with("fighter", &format!("starting_shield: {shield}")).hazard(&format!("impact: ({impact})"))
}

/// Asserts what fighter 0 loses in the next cycle: shield, health, energy, and the heat that it gains.
#[track_caller]
fn assert_loses(game: &mut Match, expected: [f64; 4]) {
    let old = game.pools(0);
    game.step();
    let new = game.pools(0);
    let lost =
        [old.shield - new.shield, old.health - new.health, old.energy - new.energy, new.heat - old.heat];
    for (lost, expected) in lost.into_iter().zip(expected) {
        assert_near(lost, expected, 1e-3);
    }
}

/// The impact's scale for a fighter whose edge is `distance` from the origin.
fn scale_at(distance: i32, shape: &str) -> f32 {
    let rules = dealing(&format!("damage: 100, {shape}"), 0);
    (1000.0 - rules.teams_of(1, &[(distance + 10, 0, 0), (0, 900, 0)]).after(1).health(0)) / 100.0
}

fn blame(game: &Match) -> Vec<(FighterId, Cause, Option<FighterId>)> {
    game.result().deaths.iter().map(|death| (death.fighter, death.cause, death.killer)).collect()
}

#[test]
fn the_shield_takes_its_share_and_the_rest_reaches_health() {
    for (shield, impact, disruption, shield_lost, health_lost) in [
        (1000, "shield_damage: 100, hull_damage: 80, piercing: 0.25", 0.0, 75.0, 20.0),
        (30, "shield_damage: 100, hull_damage: 80", 0.0, 30.0, 56.0),
        (1000, "shield_damage: 100, hull_damage: 80", 100.0, 50.0, 40.0),
        (0, "shield_damage: 100, hull_damage: 80", 0.0, 0.0, 80.0),
        (5, "damage: 20", 0.0, 5.0, 15.0),
        (1000, "damage: 20, piercing: 7", 0.0, 0.0, 20.0),
        (1000, "damage: 20, piercing: -7", 0.0, 20.0, 0.0),
    ] {
        let mut game = dealing(impact, shield).start();
        game.pools_mut(0).lasting.disruption = disruption;
        assert_loses(&mut game, [shield_lost, health_lost, 0.0, 0.0]);
    }
}

#[test]
fn a_shield_under_a_thousandth_is_empty() {
    let mut game = dealing("hull_damage: 80", 50).start();
    game.pools_mut(0).shield = 0.0009;
    assert_loses(&mut game, [0.0, 80.0, 0.0, 0.0]);
}

#[test]
fn a_shield_halves_energy_and_heat_damage() {
    let impact = "energy_damage: 40, heat_damage: 60";
    assert_loses(&mut dealing(impact, 0).start(), [0.0, 0.0, 40.0, 60.0]);
    assert_loses(&mut dealing(impact, 50).start(), [0.0, 0.0, 20.0, 30.0]);
}

#[test]
fn relative_damage_is_a_share_of_each_pools_maximum_added_to_the_absolute() {
    let impact = "relative_shield_damage: 0.1, relative_hull_damage: 0.2, relative_energy_damage: 0.3,
        relative_heat_damage: 0.4, hull_damage: 10, piercing: 0.5";
    let mut game = dealing(impact, 500).start();
    (game.pools_mut(0).shield, game.pools_mut(0).health) = (100.0, 400.0);
    assert_loses(&mut game, [25.0, 105.0, 45.0, 120.0]);
}

#[test]
fn negative_amounts_restore_in_full_up_to_the_maximum() {
    for (amount, lost) in [(-10, [-10.0; 4]), (-5000, [-50.0, -500.0, -150.0, -50.0])] {
        let impact = format!("damage: {amount}, energy_damage: {amount}, heat_damage: {amount}");
        let mut game = dealing(&impact, 100).start();
        let pools = game.pools_mut(0);
        (pools.shield, pools.health, pools.energy, pools.heat) = (50.0, 500.0, 50.0, 50.0);
        assert_loses(&mut game, lost);
    }
}

#[test]
fn each_lasting_kind_gets_its_own_share_past_a_shield() {
    let impact = "discharge: 8, corrosion: 8, ion: 8, burn: 8, slowing: 8, disruption: 8, scrambling: 8";
    // With this piercing f is 0.75.
    let shielded = dealing(&format!("{impact}, piercing: 0.25"), 1000);
    for (rules, expected) in [
        (shielded, [7.0, 2.0, 5.0, 5.0, 5.0, 7.0, 5.0]),
        (dealing(impact, 0), [4.0, 8.0, 8.0, 8.0, 8.0, 4.0, 8.0]),
    ] {
        let it = rules.after(1).pools(0).lasting;
        let levels = [it.discharge, it.corrosion, it.ion, it.burn, it.slowing, it.disruption, it.scrambling];
        for (level, expected) in levels.into_iter().zip(expected) {
            assert_near(level / 0.99, expected, 1e-4);
        }
    }
}

#[test]
fn lasting_levels_act_each_cycle_and_then_shrink() {
    let mut game = dealing("discharge: 8, corrosion: 2, ion: 3, burn: 5, piercing: 1", 1000).start();
    assert_loses(&mut game, [4.0, 2.0, 3.0, 5.0]);
    assert_loses(&mut game, [3.96, 1.98, 2.97, 4.95]);
}

#[test]
fn a_lasting_level_totals_100_times_itself() {
    assert_near(1000.0 - dealing("corrosion: 10", 0).after(60).health(0), 452.8434, 0.01);
    assert_near(1000.0 - dealing("corrosion: 1", 0).after(5000).health(0), 100.0, 0.01);
}

#[test]
fn lasting_levels_add_up_and_never_go_below_0() {
    for (added, expected) in [(3, 8.0), (-3, 2.0), (-9, 0.0)] {
        let mut game = dealing(&format!("corrosion: {added}"), 0).start();
        game.pools_mut(0).lasting.corrosion = 5.0;
        assert_loses(&mut game, [0.0, expected, 0.0, 0.0]);
    }
}

#[test]
fn slowing_at_level_20_halves_acceleration_and_turning() {
    let mut game = bare().start();
    game.pools_mut(0).lasting.slowing = 20.0;
    game.fly(0, Intent { turn: 1.0, ..thrusting(1.0, 0.0) });
    game.step();
    assert_near(game.velocity(0).x, 1.0 / 7.0, 1e-5);
    assert_near(game.body_mut(0).rotation.to_degrees(), 4.5, 1e-4);
}

#[test]
fn scrambling_jams_half_of_all_shots_at_level_70() {
    let contest = bare().gun("shoot_cooldown: 1, range: 1").with("fighter", "lasting_decay: 0").contest();
    for (level, fired) in [(70.0, 0.5), (140.0, 0.25)] {
        let mut game = Match::new(&contest, 1);
        game.pools_mut(0).lasting.scrambling = level;
        game.fly(0, shooting());
        assert_near(game.watch(4000, shots).len() as f32 / 4000.0, fired, 0.03);
    }
}

#[test]
fn heat_damage_locks_the_guns() {
    let mut game = dealing("relative_heat_damage: 1", 0).after(1);
    game.fly(0, shooting());
    assert!(game.watch(20, shots).is_empty());
}

#[test]
fn a_shield_recharges_after_a_quiet_spell_to_its_capacity() {
    let mut game = dealing("damage: 20", 50).with("fighter", "shield_recharge: 0.5").after(100);
    assert_eq!(game.pools(0).shield, 30.0);
    step(&mut game, 10);
    assert_near(game.pools(0).shield, 35.0, 0.5);
    step(&mut game, 100);
    assert_eq!(game.pools(0).shield, 50.0);
}

#[test]
fn hit_force_pushes_from_the_origin_by_scale_and_mass() {
    for (impact, speed) in [
        ("hit_force: 800", 2.0),
        ("hit_force: -800", -2.0),
        ("hit_force: 800, gravitational: true", 8.0),
        ("hit_force: 800, blast_radius: 300", 0.5),
    ] {
        let mut game = dealing(impact, 50).with("fighter", "mass: 400").after(1);
        assert_at(game.velocity(1), speed, 0.0);
        assert_at(game.velocity(0), 0.0, 0.0);
    }
}

#[test]
fn a_blast_fades_with_distance_from_the_fighters_edge() {
    for (distance, scale) in [(-5, 1.0), (0, 1.0), (50, 0.885813), (100, 0.25), (200, 0.00346)] {
        assert_near(scale_at(distance, "blast_radius: 100"), scale, 1e-5);
    }
    assert_near(scale_at(0, "blast_radius: 100, trigger_radius: 50"), 1.0625, 1e-5);
    assert_near(scale_at(200, "blast_radius: 0, trigger_radius: 50"), 1.0, 1e-5);
}

#[test]
fn a_dropoff_runs_in_a_line_to_its_modifier_and_multiplies_a_blast() {
    for (distance, shape, scale) in [
        (375, "dropoff: (from: 150, to: 600, modifier: 0)", 0.5),
        (250, "dropoff: (from: 100, to: 300, modifier: 2)", 1.75),
        (100, "dropoff: (from: 100, to: 100, modifier: 0.25)", 1.0),
        (101, "dropoff: (from: 100, to: 100, modifier: 0.25)", 0.25),
        (100, "dropoff: (from: 0, to: 50, modifier: 2), blast_radius: 100", 0.5),
    ] {
        assert_near(scale_at(distance, shape), scale, 1e-5);
    }
}

#[test]
fn a_hit_reports_the_scale_that_its_target_effects_are_shown_by() {
    let mut game = dealing(r#"blast_radius: 300, target_effects: {"spark": 3}"#, 0).start();
    let scales = game.watch(1, |_, outcome| match outcome {
        Outcome::Hit { fighter: 1, scale, .. } => Some(scale),
        _ => None,
    });
    assert_eq!(scales, [0.25]);
    assert_eq!(game.scene().hazards[&Name::new("test")].impact.target_effects[0].1, 3.0);
}

#[test]
fn a_death_by_a_weapon_or_its_corrosion_is_the_shooters() {
    for impact in ["damage: 1000", "corrosion: 50"] {
        let game = bare().gun(&format!("impact: ({impact})")).script(ONE_SHOT).after(50);
        assert_eq!(blame(&game), [(1, Cause::Weapon(Name::new("gun")), Some(0))]);
        assert_eq!(game.result().teams[0].kills, 1);
    }
}

#[test]
fn a_death_within_5_seconds_of_an_enemys_hit_is_credited_to_that_enemy() {
    // The bullet hits in cycle 7.
    for (warning, killer) in [(256, Some(0)), (258, None)] {
        let hazard = format!("warning: {warning}, range: (200, 400), impact: (damage: 1000)");
        let game = bare().hazard(&hazard).script(ONE_SHOT).after(300);
        assert_eq!(blame(&game), [(1, Cause::Hazard(Name::new("test")), killer)]);
    }
}

#[test]
fn killing_an_ally_is_no_kill() {
    let rules = bare().teams_of(2, &[(0, 0, 0), (100, 0, 0), (0, 500, 0), (100, 500, 0)]);
    let rules = rules.with("game", "friendly_fire: true").gun("impact: (damage: 1000)");
    assert_eq!(blame(&rules.script(ONE_SHOT).after(10)), [(1, Cause::Weapon(Name::new("gun")), None)]);
}
