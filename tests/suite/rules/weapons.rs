//! Each field of a weapon. Those that make it loot are with the loot.

use bevy::math::Vec2;
use fogfall::contest::Match;
use fogfall::frame::{Cause, Intent, Outcome};
use fogfall::limits;
use fogfall::name::Name;

use super::setup::{ONE_SHOT, Probe, Rules, assert_at, assert_spans, bare, healths, shooting, shots};
use crate::support::{assert_near, step};

fn firing(gun: &str) -> Rules {
    bare().gun(gun).script(ONE_SHOT)
}

/// What fighter 1 loses to one shot, standing at (x, y).
fn damage_at(gun: &str, x: i32, y: i32) -> f32 {
    1000.0 - firing(gun).teams_of(1, &[(0, 0, 0), (x, y, 0)]).after(60).health(1)
}

fn bullet_ends(game: &mut Match) -> Vec<Vec2> {
    game.watch(200, |_, outcome| match outcome {
        Outcome::BulletEnded { position, .. } => Some(position),
        _ => None,
    })
}

#[test]
fn a_bullet_flies_the_way_the_fighter_faced_at_shoot_speed_alone() {
    let mut game = bare().teams_of(1, &[(0, 0, 90), (310, 0, 0)]).start();
    game.launch(0, 5.0, 0.0);
    game.fly(0, Intent { turn: 1.0, ..shooting() });
    step(&mut game, 2);
    let bullet = game.frame().bullets[0];
    assert_at(bullet.velocity, 0.0, 40.0);
    assert_at(bullet.position, 0.0, 80.0);
}

#[test]
fn shots_are_a_shoot_cooldown_apart() {
    let mut game = bare().gun("shoot_cooldown: 7").start();
    game.fly(0, shooting());
    assert_eq!(game.watch(22, shots), [0, 7, 14, 21]);
}

#[test]
fn a_bullet_ends_at_its_range() {
    assert_eq!([damage_at("range: 301", 310, 0), damage_at("range: 299", 310, 0)], [20.0, 0.0]);
    assert_at(bullet_ends(&mut firing("range: 130").start())[0], 130.0, 0.0);
}

#[test]
fn a_bullet_hits_what_its_radius_touches() {
    assert_eq!([damage_at("radius: 8", 310, 17), damage_at("radius: 8", 310, 19)], [20.0, 0.0]);
}

#[test]
fn an_obstacle_stops_a_bullet() {
    let mut game = firing("").with("arena", "obstacles: [(shape: Box(2, 100), at: (150, 0))]").start();
    assert_at(bullet_ends(&mut game)[0], 149.0, 0.0);
    assert_eq!(game.health(1), 1000.0);
}

#[test]
fn bullets_and_fighters_are_swept_by_their_relative_velocity() {
    // The bullet passes x = 200 half-way through the cycle, and the fighter crosses its line then or later.
    for (y, health) in [(-200, 980.0), (-360, 1000.0)] {
        let mut game = firing("shoot_speed: 400").teams_of(1, &[(0, 0, 0), (200, y, 0)]).start();
        game.launch(1, 0.0, 400.0);
        game.step();
        assert_eq!(game.health(1), health);
    }
}

#[test]
fn allies_are_hit_only_with_friendly_fire() {
    let rules = firing("").teams_of(2, &[(0, 0, 0), (100, 0, 0), (310, 0, 0), (310, 500, 0)]);
    assert_eq!(healths(&mut rules.after(10)), [1000.0, 1000.0, 980.0, 1000.0]);
    let mut game = rules.with("game", "friendly_fire: true").after(10);
    assert_eq!(healths(&mut game), [1000.0, 980.0, 1000.0, 1000.0]);
    assert_eq!(game.result().teams[0].damage_dealt, 0.0);
}

#[test]
fn several_bullets_fan_out_over_the_spread() {
    let bullets = firing("bullets: 100, spread: 40").after(1).frame().bullets;
    assert_eq!(bullets.len(), 100);
    assert_spans(bullets.iter().map(|bullet| bullet.velocity.to_angle().to_degrees()), -20.0, 20.0);
    assert_eq!(damage_at("bullets: 3", 310, 0), 60.0);
}

#[test]
fn at_the_limit_of_bullets_every_team_gets_an_equal_share() {
    let rules = bare().gun("bullets: 100, shoot_cooldown: 1, shoot_speed: 0.01");
    let mut game = rules.teams_of(1, &[(0, 0, 0), (0, 300, 0), (0, 600, 0)]).start();
    let in_flight = |game: &mut Match| {
        let bullets = game.frame().bullets;
        [0_usize, 1, 2].map(|id| bullets.iter().filter(|bullet| bullet.owner == id).count())
    };
    game.fly(0, shooting());
    step(&mut game, 210);
    assert_eq!(in_flight(&mut game), [limits::BULLETS, 0, 0]);

    game.fly(1, shooting());
    game.fly(2, shooting());
    game.step();
    assert_eq!(in_flight(&mut game), [limits::BULLETS - 200, 100, 100]);
    step(&mut game, 70);
    assert_eq!(in_flight(&mut game), [limits::BULLETS / 3; 3]);
}

#[test]
fn recoil_pushes_the_shooter_back_by_its_mass() {
    // 420 ÷ 200, less the cycle's drag.
    assert_at(firing("recoil: 420").with("fighter", "mass: 200").after(1).velocity(0), -2.0, 0.0);
}

#[test]
fn full_heat_locks_the_guns_until_it_is_under_nine_tenths() {
    let mut game = bare().gun("heat: 206, shoot_cooldown: 2").with("fighter", "cooling: 6").start();
    game.fly(0, shooting());
    // The second shot fills the pool of 400, and seven coolings bring it under 360.
    assert_eq!(game.watch(10, shots), [0, 2, 9]);
}

#[test]
fn a_homing_bullet_turns_toward_an_enemy_ahead_at_its_rate() {
    let mut game = firing("homing: 5").teams_of(1, &[(0, 0, 0), (600, 300, 0)]).after(2);
    assert_near(game.frame().bullets[0].velocity.to_angle().to_degrees(), 10.0, 0.01);
    assert_eq!([damage_at("homing: 5", 600, 300), damage_at("homing: 5", -600, 300)], [20.0, 0.0]);
}

#[test]
fn a_bullet_passes_through_so_many_fighters_and_hits_each_once() {
    let row = [(0, 0, 0), (100, 0, 0), (200, 0, 0), (300, 0, 0)];
    for speed in [5, 5000] {
        let rules = firing(&format!("passes_through: 1, shoot_speed: {speed}")).teams_of(1, &row);
        assert_eq!(healths(&mut rules.after(100)), [1000.0, 980.0, 980.0, 1000.0]);
    }
}

#[test]
fn a_bullet_ricochets_so_many_times() {
    for (ricochets, x, y) in [(0, 1000.0, 1000.0), (1, 2000.0, 0.0), (2, 1000.0, -1000.0)] {
        let rules = firing(&format!("ricochets: {ricochets}, range: 7000"));
        let end = bullet_ends(&mut rules.teams_of(1, &[(0, 0, 45), (310, 0, 0)]).start())[0];
        assert!(end.distance(Vec2::new(x, y)) < 0.1, "it ended at {end}");
    }
}

#[test]
fn a_bullets_dropoff_counts_from_the_muzzle() {
    let gun = "impact: (damage: 20, dropoff: (from: 150, to: 600, modifier: 0))";
    assert_near(damage_at(gun, 385, 0), 10.0, 0.01);
}

#[test]
fn a_blast_reaches_only_fighters_within_its_radius() {
    // The rocket ends at (300, 0), which is 0, 50, 99 and 101 from these fighters' edges.
    let starts = [(0, 0, 0), (310, 0, 0), (300, 60, 0), (300, -109, 0), (411, 0, 0)];
    let mut game = firing("impact: (damage: 100, blast_radius: 100)").teams_of(1, &starts).after(10);
    for (id, lost) in [0.0, 100.0, 88.5813, 26.015, 0.0].into_iter().enumerate() {
        assert_near(1000.0 - game.health(id), lost, 0.01);
    }
}

#[test]
fn a_bullet_hurts_whoever_sets_it_off_beyond_its_blast() {
    // As if at the blast's edge: a quarter of 100 × (1 + 5² ÷ 4).
    assert_near(
        damage_at("impact: (damage: 100, blast_radius: 10, trigger_radius: 50)", 310, 59),
        181.25,
        0.01,
    );
}

#[test]
fn a_bullet_goes_off_at_its_trigger_radius() {
    let gun = "impact: (damage: 100, blast_radius: 100, trigger_radius: 50)";
    assert_near(damage_at(gun, 310, 59), 106.25 * 0.885813, 0.01);
    assert_eq!(damage_at(gun, 310, 61), 0.0);
}

#[test]
fn a_weapon_leaves_a_hazard_where_its_bullet_ends_and_is_credited_for_it() {
    let mine = "warning: 20, range: 150, impact: (damage: 1000)";
    let mut game = firing(r#"range: 200, leaves: "mine""#).entry("hazards", "mine", mine).after(10);
    assert_at(game.frame().hazards[0].position, 200.0, 0.0);
    step(&mut game, 20);
    let death = game.result().deaths[0];
    assert_eq!((death.fighter, death.killer, death.cause), (1, Some(0), Cause::Hazard(Name::new("mine"))));
}

#[test]
fn a_weapons_looks_reach_the_scene_and_change_no_result() {
    let looks = r##"about: "Pretty", color: "#102030", shape: Star, sound: "shot",
        shot_effect: "spark", trail_effect: "spark", end_effect: "spark""##;
    let game = firing(looks).after(20);
    assert_eq!(game.scene().weapons[&Name::new("gun")].color.0, [0x10, 0x20, 0x30, 0xff]);
    assert_eq!(game.result(), firing("").after(20).result());
}
