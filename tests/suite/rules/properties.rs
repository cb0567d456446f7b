//! What must hold for any rules that a mod can write. The cases are seeded, so each run tries the same ones.

use bevy::math::Vec2;
use fogfall::contest::Match;
use fogfall::frame::{Presence, draw_map};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::setup::{ONE_SHOT, Probe, bare};
use crate::support::step;

/// Uses every control at random.
const BERSERKER: &str = "function update()
    local enemy = closestEnemy()
    if enemy then turnToward(enemy) else turnRight() end
    moveForward() moveRight(math.random() * 4 - 2)
    shoot() pickUp() repair()
    if math.random() < 0.5 then boost() dive() swapWeapon() end
end";

/// Holds a random heading for a while, so that it presses into things.
const RAMMER: &str = "local way
function update()
    if game.cycle % 20 == 0 then way = vec(math.random() - 0.5, math.random() - 0.5) * 100 end
    move(way)
end";

/// A field with the values to try for it: the least allowed, a usual one, and the most.
type Field = (&'static str, &'static [&'static str]);

const AMOUNT: &[&str] = &["0", "20", "1000000"];
const SIGNED: &[&str] = &["0", "0", "-1000000", "-1", "0.001", "20", "1000000"];
const POOL: &[&str] = &["0.001", "100", "1000000"];
const SPEED: &[&str] = &["0.001", "5", "10000"];
const SHARE: &[&str] = &["0", "0.01", "1"];
const CYCLES: &[&str] = &["1", "5", "100000000"];
const FLAG: &[&str] = &["false", "true"];

const GAME: &[Field] = &[("teams", &["2", "5"]), ("team_size", &["1", "3"]), ("friendly_fire", FLAG)];
const ARENA: &[Field] = &[
    ("width", &["50", "1000", "200000"]),
    ("height", &["50", "1000", "200000"]),
    ("starts", &["Ring(radius: 0)", "Ring(radius: 25)"]),
    (
        "obstacles",
        &["[]", "[(shape: Box(1, 200000), at: (9, 0), rotation: 30)]", "[(shape: Circle(200000))]"],
    ),
];
const FIGHTER: &[Field] = &[
    ("max_health", &["0.001", "100", "1000000", "1000000"]),
    ("starting_shield", AMOUNT),
    ("shield_recharge", AMOUNT),
    ("max_energy", POOL),
    ("boost_cost", AMOUNT),
    ("boost_factor", &["0.001", "100"]),
    ("max_heat", POOL),
    ("cooling", AMOUNT),
    ("unlock_heat", SHARE),
    ("lasting_decay", SHARE),
    ("radius", &["1", "10", "25"]),
    ("mass", POOL),
    ("thrust", SPEED),
    ("max_speed", SPEED),
    ("turn_speed", &["0", "9", "180"]),
    ("sight_range", AMOUNT),
];
const GUN: &[Field] = &[
    ("shoot_speed", &["0.001", "20", "100000"]),
    ("shoot_cooldown", CYCLES),
    ("range", POOL),
    ("radius", &["0", "3", "1000"]),
    ("bullets", &["1", "4"]),
    ("spread", &["0", "360"]),
    ("recoil", SIGNED),
    ("heat", AMOUNT),
    ("homing", &["0", "180"]),
    ("passes_through", &["0", "64"]),
    ("ricochets", &["0", "64"]),
];
const HAZARD: &[Field] = &[
    ("spawns", &["[(at: AtFighter, every: 9)]", "[(at: InSafeZone, offset: (0, 1000000), count: 9)]"]),
    ("warning", &["0", "20"]),
    ("duration", CYCLES),
    ("permanent", FLAG),
    ("strength", &["0", "0.001", "(0, 10000)"]),
    ("curve", &["[]", "[(0, 0), (0, 100), (1, 0)]"]),
    ("period", CYCLES),
    ("range", &["0", "(10, 10)", "1000000"]),
    ("system_wide", FLAG),
    ("speed", &["0", "10000"]),
    ("leaves_loot", &["[]", "[(category: Module, tier: 4)]"]),
];
const IMPACT: &[Field] = &[
    ("damage", SIGNED),
    ("relative_shield_damage", SIGNED),
    ("relative_energy_damage", SIGNED),
    ("relative_heat_damage", SIGNED),
    ("discharge", SIGNED),
    ("corrosion", SIGNED),
    ("ion", SIGNED),
    ("burn", SIGNED),
    ("slowing", SIGNED),
    ("disruption", SIGNED),
    ("scrambling", SIGNED),
    ("piercing", SIGNED),
    ("hit_force", SIGNED),
    ("blast_radius", &["0", "0.000001", "100", "1000000"]),
    ("trigger_radius", AMOUNT),
    ("dropoff", &["None", "(from: 0, to: 0, modifier: 1000)", "(from: 0, to: 1000000, modifier: 0)"]),
];
const ZONE: &[Field] = &[
    ("enabled", FLAG),
    ("cell_size", &["200", "100000"]),
    ("diameters", &["[2]", "[100000, 3, 2]"]),
    ("stage_secs", &["[0.001]", "[0.2]", "[7200]"]),
    ("closes_on", &["None", "Point(25, -25)"]),
];
const DROP: &[Field] =
    &[("enabled", FLAG), ("altitude", AMOUNT), ("fall_speed", SPEED), ("fast_factor", &["0.001", "100"])];
const MODULE: &[Field] = &[
    ("thrust", &["0.001", "10"]),
    ("max_speed", &["0.001", "10"]),
    ("max_health", &["0.001", "10"]),
    ("mass", &["0.001", "10"]),
    ("shoot_cooldown", &["0.001", "10"]),
];

/// RON text that gives each field one of its values.
fn any_of(fields: &'static [Field]) -> impl Strategy<Value = String> {
    let written = |&(name, values): &Field| select(values).prop_map(move |value| format!("{name}: {value}"));
    fields.iter().map(written).collect::<Vec<_>>().prop_map(|fields| fields.join(", "))
}

fn obstacle() -> impl Strategy<Value = String> {
    let shape = prop_oneof![
        (5..60_i32).prop_map(|radius| format!("Circle({radius})")),
        (1..200_i32, 1..40_i32).prop_map(|(width, height)| format!("Box({width}, {height})")),
    ];
    (shape, -300..300_i32, -200..200_i32, 0..180_i32)
        .prop_map(|(shape, x, y, degrees)| format!("(shape: {shape}, at: ({x}, {y}), rotation: {degrees})"))
}

/// No part of a fighter may be outside, and a position that is not a number counts as outside.
fn is_in_the_arena(position: Vec2, game: &Match) -> bool {
    let config = game.config();
    (position.abs() + config.fighter.radius).cmple(config.arena.terrain.half_size() + 0.01).all()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_fighter_leaves_the_arena_or_ends_a_cycle_inside_an_obstacle(
        obstacles in vec(obstacle(), 0..12),
        speed in select(vec![3, 30, 300, 10_000]),
        seed in any::<u64>(),
    ) {
        let contest = bare()
            .with("game", "teams: 4, team_size: 3")
            .with("arena", "width: 600, height: 400, starts: Ring(radius: 150)")
            .with("arena", &format!("obstacles: [{}]", obstacles.join(", ")))
            .with("fighter", &format!("max_speed: {speed}, thrust: {speed}"))
            .script(RAMMER)
            .contest();
        let mut game = Match::new(&contest, seed);
        for cycle in 0..200 {
            game.step();
            for id in 0..12 {
                let position = game.position(id);
                prop_assert!(is_in_the_arena(position, &game), "at {} in cycle {}", position, cycle);
                for solid in contest.config.arena.terrain.solids() {
                    let depth = 10.0 - solid.distance(position).0;
                    prop_assert!(depth < 0.1, "{} deep in cycle {}", depth, cycle);
                }
            }
        }
    }

    #[test]
    fn no_bullet_tunnels_through_a_fighter_or_a_thin_wall_at_any_speed(
        speed in (1.0..5.0_f32).prop_map(|power| 10_f32.powf(power)),
        distance in 100..900_i32,
        degrees in 0..360_i32,
    ) {
        let aim = Vec2::from_angle((degrees as f32).to_radians()) * distance as f32;
        let open = bare()
            .teams_of(1, &[(0, 0, degrees), (aim.x as i32, aim.y as i32, 0)])
            .gun(&format!("shoot_speed: {speed}"))
            .script(ONE_SHOT);
        prop_assert_eq!(open.after(100).health(1), 980.0);
        let (x, y) = (aim.x / 2.0, aim.y / 2.0);
        let wall = format!("obstacles: [(shape: Box(1, 40), at: ({x}, {y}), rotation: {degrees})]");
        prop_assert_eq!(open.with("arena", &wall).after(100).health(1), 1000.0);
    }

    #[test]
    fn every_circle_lies_within_the_one_before(
        (width, height) in (700..20_000_i32, 50..20_000_i32),
        steps in vec(1..40_i32, 1..8),
        goal in proptest::option::of((-0.5..0.5_f32, -0.5..0.5_f32)),
    ) {
        let diameter = |from: usize| 1 + steps[from..].iter().sum::<i32>();
        let diameters: Vec<i32> = (0..steps.len()).map(diameter).collect();
        let point = |(x, y): (f32, f32)| format!("Point({}, {})", x * width as f32, y * height as f32);
        let closes_on = goal.map_or_else(|| "None".to_owned(), point);
        let contest = bare()
            .with("arena", &format!("width: {width}, height: {height}"))
            .with("zone", &format!("enabled: true, diameters: {diameters:?}, closes_on: {closes_on}"))
            .contest();
        for seed in 0..50 {
            let circles = draw_map(&contest.config, seed, &[]).circles;
            prop_assert_eq!(circles.len(), diameters.len());
            for pair in circles.windows(2) {
                let overhang = pair[0].center.distance(pair[1].center) + pair[1].radius - pair[0].radius;
                prop_assert!(overhang < 0.05, "{:?}", pair);
            }
        }
    }

    #[test]
    fn any_valid_config_plays_to_an_end_in_bounds_and_with_finite_numbers(
        (teams, arena, fighter) in (any_of(GAME), any_of(ARENA), any_of(FIGHTER)),
        (gun, hazard, zone) in (any_of(GUN), any_of(HAZARD), any_of(ZONE)),
        (air_drop, module) in (any_of(DROP), any_of(MODULE)),
        impacts in vec(any_of(IMPACT), 3),
        seed in any::<u64>(),
    ) {
        let contest = bare()
            .with("game", &format!("{teams}, time_limit_secs: 2"))
            .with("arena", &arena)
            .with("fighter", &fighter)
            .with("zone", &format!("{zone}, fog_per_sec: [({})]", impacts[0]))
            .with("drop", &air_drop)
            .with("loot", &format!("enabled: true, items: {{\"part\": (category: Module, {module})}}"))
            .gun(&format!("{gun}, impact: ({})", impacts[1]))
            .hazard(&format!("{hazard}, impact: ({})", impacts[2]))
            .script(BERSERKER)
            .contest();
        let mut game = Match::new(&contest, seed);
        for _ in 0..50 {
            step(&mut game, 2);
            let frame = game.frame();
            for it in frame.fighters.iter().filter(|it| it.presence != Presence::Destroyed) {
                prop_assert!(is_in_the_arena(it.position, &game), "{:?}", it);
                prop_assert!(it.rotation.is_finite() && it.damage_dealt.is_finite(), "{:?}", it);
                let levels = [it.health, it.shield, it.energy, it.heat];
                for (level, most) in levels.into_iter().zip([it.max_health, it.max_shield, 1.0, 1.0]) {
                    prop_assert!((0.0..=most).contains(&level), "{:?}", it);
                }
            }
            prop_assert!(frame.bullets.iter().all(|it| it.position.is_finite() && it.velocity.is_finite()));
            prop_assert!(frame.hazards.iter().all(|it| it.position.is_finite()));
            prop_assert!(frame.items.iter().all(|it| it.position.is_finite()));
        }
        prop_assert!(game.verdict().is_some());
        prop_assert!(game.script_faults().is_empty(), "{:?}", game.script_faults());
    }
}
