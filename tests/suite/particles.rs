//! Each effect and element field does what the rules say, within a budget.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use bevy::math::{Rect, Vec2, Vec3Swizzles};
use fogfall::config::ParticleShape;
use fogfall::contest::Match;
use fogfall::frame::{Cause, Outcome};
use fogfall::name::Name;
use fogfall::particles::{Particle, Particles, Site, Spectacle, Sprite};

use crate::support::{assert_near, config_with, contest_with, stock_config};

const BUDGET: usize = 100_000;

fn particles_with(effects: &str, elements: &str) -> Particles {
    let config =
        config_with(&[("effects.ron", &format!("(effects: {{{effects}}}, elements: {{{elements}}})"))]);
    Particles::new(&config.effects, &config.elements, BUDGET)
}

/// One effect of one element, started at the origin facing right.
fn started(effect: &str, element: &str) -> Particles {
    let mut particles =
        particles_with(&format!("\"it\": (elements: [\"bit\"], {effect})"), &format!("\"bit\": ({element})"));
    particles.start(Name::new("it"), Site::default());
    particles
}

fn after(mut particles: Particles, cycles: u32) -> Particles {
    (0..cycles).for_each(|_| particles.step());
    particles
}

fn only(particles: &Particles) -> Particle {
    assert_eq!(particles.iter().count(), 1);
    particles.iter().next().unwrap()
}

fn sprites(particles: &Particles) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    particles.draw(1.0, 1e6, &mut sprites);
    sprites
}

fn extremes(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values.fold((f32::MAX, f32::MIN), |(least, most), value| (least.min(value), most.max(value)))
}

#[track_caller]
fn assert_spans(values: impl Iterator<Item = f32>, least: f32, most: f32) {
    let (low, high) = extremes(values);
    let slack = (most - least) * 0.03;
    assert!(
        (least - 1e-3..=least + slack).contains(&low) && (most - slack..=most + 1e-3).contains(&high),
        "{low} to {high}"
    );
}

const STRAIGHT: &str = "generation: Burst(count: 1, shape: Cone(degrees: 0))";
const MANY: &str = "generation: Burst(count: 2000)";

#[test]
fn none_generates_nothing_a_burst_all_at_once_and_a_stream_at_its_rate() {
    assert_eq!(after(started("generation: None", ""), 2).live(), 0);
    assert_eq!(started("generation: Burst(count: 37)", "").live(), 37);
    let stream = || started("generation: Stream(per_cycle: 0.5, cycles: 20)", "health: 100");
    assert_eq!([0, 10, 20, 40].map(|cycles| after(stream(), cycles).live()), [0, 5, 10, 10]);
}

#[test]
fn data_that_a_generation_type_does_not_use_is_refused() {
    let folder = crate::support::folder_with(&[(
        "effects.ron",
        "(effects: {\"it\": (generation: Burst(count: 1, cycles: 9))})",
    )]);
    let prepared = crate::support::choice(&[folder.path().to_str().unwrap()], &[]).prepare();
    assert!(prepared.diagnostics[0].message.contains("unknown field `cycles`"));
}

#[test]
fn births_are_even_over_the_area_between_the_origin_ranges() {
    let particles = started(&format!("{MANY}, origin_range: (100, 300)"), "");
    assert_spans(particles.iter().map(|it| it.position.length()), 100.0, 300.0);
    let inside_200 = particles.iter().filter(|it| it.position.length() < 200.0).count() as f32 / 2000.0;
    assert_near(inside_200, 3.0 / 8.0, 0.04);
}

#[test]
fn a_ring_is_evenly_spaced_and_a_cone_keeps_to_its_angle() {
    let ring = started("generation: Burst(count: 8, shape: Ring)", "radial_speed: 1");
    assert_eq!(ring.live(), 8);
    for (index, particle) in ring.iter().enumerate() {
        assert!(particle.velocity.xy().distance(Vec2::from_angle(TAU * index as f32 / 8.0)) < 1e-4);
    }
    let cone = started("generation: Burst(count: 2000, shape: Cone(degrees: 60))", "radial_speed: 1");
    assert_spans(cone.iter().map(|it| it.velocity.xy().to_angle().to_degrees()), -30.0, 30.0);
}

#[test]
fn a_spiral_winds_outward_and_a_line_sets_off_sideways() {
    let spiral =
        started("generation: Burst(count: 5, shape: Spiral(arms: 1, turns: 1)), origin_range: (10, 50)", "");
    let expected = [(10.0, 0.0), (0.0, 20.0), (-30.0, 0.0), (0.0, -40.0), (50.0, 0.0)];
    assert_eq!(spiral.live(), expected.len());
    assert!(spiral.iter().zip(expected).all(|(it, place)| it.position.xy().distance(place.into()) < 1e-3));
    let line = started("generation: Burst(count: 2000, shape: Line(length: 200))", "radial_speed: 2");
    assert_spans(line.iter().map(|it| it.position.x), -100.0, 100.0);
    assert!(line.iter().all(|it| it.velocity.x.abs() < 1e-4 && (it.velocity.y.abs() - 2.0).abs() < 1e-4));
}

#[test]
fn orientation_spreads_the_starting_rotation_and_spin_adds_to_it() {
    assert_spans(
        sprites(&started(&format!("{MANY}, orientation_range: 90"), "shape: Shard"))
            .iter()
            .map(|it| it.rotation.to_degrees()),
        -45.0,
        45.0,
    );
    let spun =
        after(started(&format!("{MANY}, orientation_range: 0, spin_rate: (2, 5)"), "shape: Shard"), 10);
    assert_spans(sprites(&spun).iter().map(|it| it.rotation.to_degrees()), 20.0, 50.0);
}

#[test]
fn a_whirlpool_circles_the_emitter_and_keeps_its_radius() {
    let place =
        only(&after(started(&format!("{STRAIGHT}, origin_range: (100, 100), whirlpool_rate: 9"), ""), 10))
            .position;
    assert!(place.xy().distance(Vec2::new(0.0, 100.0)) < 0.01, "{place}");
}

#[test]
fn a_circular_path_turns_the_velocity() {
    let curling = || started(&format!("{STRAIGHT}, circular_path_rate: 9"), "radial_speed: 3, health: 99");
    assert!(only(&after(curling(), 10)).velocity.xy().distance(Vec2::new(0.0, 3.0)) < 1e-3);
    assert!(only(&after(curling(), 40)).position.length() < 0.01);
}

#[test]
fn each_element_draws_its_ceiling_and_is_drawn_raised_by_its_height() {
    let risen = after(started(&format!("{MANY}, height_limit: (40, 80)"), "vertical_speed: 10"), 20);
    assert_spans(risen.iter().map(|it| it.position.z), 40.0, 80.0);
    assert_spans(sprites(&risen).iter().map(|it| it.position[1]), -80.0, -40.0);
}

#[test]
fn a_body_moves_as_an_element_and_carries_the_emitter() {
    let effect = "\"it\": (generation: Stream(per_cycle: 1, cycles: 10, shape: Cone(degrees: 0)), elements: [\"bit\"], body: \"hull\")";
    let mut particles = particles_with(effect, "\"bit\": (), \"hull\": (radial_speed: 5, health: 50)");
    particles.start(Name::new("it"), Site::default());
    let places: Vec<f32> = after(particles, 3).iter().map(|it| it.position.x).collect();
    assert_eq!(places, [15.0, 5.0, 10.0, 15.0]);
}

#[test]
fn a_light_fades_as_its_effect_does() {
    let lit =
        |cycles| sprites(&after(started("light: (color: \"#ff0000\", radius: 90)", "health: 40"), cycles));
    assert_eq!((lit(0)[0].radius, lit(0)[0].color), (90.0, [255, 0, 0, 0]));
    assert!(lit(10)[0].color[0] > lit(30)[0].color[0] && lit(30)[0].color[0] > 0);
    assert!(lit(40).is_empty());
}

#[test]
fn chains_start_when_an_effect_ends_and_its_sound_when_it_starts() {
    let effects = "\"it\": (elements: [\"bit\"], chains: [\"next\", \"next\"], sound: \"shot\"), \"next\": (generation: Burst(count: 3), elements: [\"bit\"])";
    let mut particles = particles_with(effects, "\"bit\": (health: 10)");
    particles.start(Name::new("it"), Site::at(Vec2::ONE, 0.0));
    assert_eq!(particles.sounds, [(Name::new("shot"), Vec2::ONE)]);
    let particles = after(particles, 9);
    assert_eq!(particles.live(), 1);
    assert_eq!(after(particles, 1).live(), 6);
}

#[test]
fn life_and_both_speeds_are_drawn_from_their_spans() {
    let particles = started(MANY, "health: (10, 20), radial_speed: (2, 4), vertical_speed: (1, 3)");
    assert_eq!(extremes(particles.iter().map(|it| it.cycles_left as f32)), (10.0, 20.0));
    assert_spans(particles.iter().map(|it| it.velocity.xy().length()), 2.0, 4.0);
    assert_spans(particles.iter().map(|it| it.velocity.z), 1.0, 3.0);
    let particles = after(particles, 9);
    assert_eq!(particles.live(), 2000);
    assert_eq!(after(particles, 11).live(), 0);
}

#[test]
fn scale_shrinks_or_expands_by_its_ratio_or_is_drawn_once() {
    let radius = |scaling: &str, cycles| {
        sprites(&after(started("", &format!("scale: (2, 10), scaling: {scaling}, scale_ratio: 0.5")), cycles))
            [0]
        .radius
    };
    assert_eq!([0, 4, 25].map(|cycles| radius("Shrinks", cycles)), [10.0, 8.0, 2.0]);
    assert_eq!([0, 4, 25].map(|cycles| radius("Expands", cycles)), [2.0, 4.0, 10.0]);
    assert_eq!(radius("Fixed", 0), radius("Fixed", 20));
    assert_spans(sprites(&started(MANY, "scale: (2, 10)")).iter().map(|it| it.radius), 2.0, 10.0);
}

#[test]
fn air_friction_grows_with_mass_and_never_reverses() {
    let speed = |mass: u32, cycles| {
        only(&after(started(STRAIGHT, &format!("radial_speed: 10, air_friction: 0.5, mass: {mass}")), cycles))
            .velocity
            .x
    };
    assert_near(speed(0, 4), 8.0, 1e-4);
    assert_near(speed(3, 4), 2.0, 1e-4);
    assert_eq!(speed(3, 20), 0.0);
}

#[test]
fn directional_friction_acts_on_each_axis_apart() {
    let element = "radial_speed: 10, vertical_speed: 10, directional_friction: (1, 2, 3)";
    let velocities: Vec<_> = after(started("generation: Burst(count: 4, shape: Ring)", element), 2)
        .iter()
        .map(|it| it.velocity.round().to_array())
        .collect();
    assert_eq!(velocities, [[8.0, 0.0, 4.0], [0.0, 6.0, 4.0], [-8.0, 0.0, 4.0], [0.0, -6.0, 4.0]]);
}

#[test]
fn mass_pulls_down_and_elasticity_bounces() {
    let thrown = |elasticity: f32, cycles| {
        only(&after(
            started("", &format!("vertical_speed: 10, mass: 10, health: 99, elasticity: {elasticity}")),
            cycles,
        ))
    };
    assert_eq!(thrown(0.5, 10).position.z, 45.0);
    assert_eq!((thrown(0.5, 20).position.z, thrown(0.5, 20).velocity.z), (0.0, 5.0));
    assert_eq!(thrown(0.0, 30).position.z, 0.0);
}

#[test]
fn colours_pass_over_a_life_with_fades_and_either_blending() {
    let color = |element: &str, cycles| {
        sprites(&after(started("", &format!("health: 64, {element}")), cycles))[0].color
    };
    let red_to_blue = "colors: [\"#ff0000\", \"#0000ff\"], fade_out: 0, additive: false";
    assert_eq!(
        [0, 32, 63].map(|cycles| color(red_to_blue, cycles)),
        [[253, 0, 2, 255], [126, 0, 129, 255], [2, 0, 253, 255]]
    );
    let fading = "fade_in: 0.25, fade_out: 0.25";
    assert_eq!(
        [0, 32, 56].map(|cycles| color(fading, cycles)),
        [[8, 8, 8, 0], [255, 255, 255, 0], [120, 120, 120, 0]]
    );
}

#[test]
fn shape_stretch_and_facing_the_motion_reach_the_sprite() {
    let sprite = sprites(&started(
        "generation: Burst(count: 4, shape: Ring)",
        "shape: Shard, stretch: 3, faces_motion: true, radial_speed: 1",
    ))[1];
    assert_eq!((sprite.form[0], sprite.stretch()), (ParticleShape::Shard as u16, 3.0));
    assert_near(sprite.rotation, f64::from(PI / 2.0), 1e-4);
}

#[test]
fn the_budget_drops_the_least_visible_first() {
    let effects = "\"large\": (generation: Burst(count: 300), elements: [\"large\"]), \"small\": (generation: Burst(count: 900), elements: [\"small\"])";
    let mut particles = particles_with(effects, "\"large\": (scale: 20), \"small\": (scale: 1)");
    particles.budget = 1000;
    for name in ["large", "small", "small"] {
        particles.start(Name::new(name), Site::default());
        particles.step();
    }
    assert!(particles.live() <= 1000);
    assert_eq!(sprites(&particles).iter().filter(|it| it.radius == 20.0).count(), 300);
}

#[test]
fn no_effect_makes_more_than_the_budget_or_covers_the_screen_without_end() {
    let mut particles = particles_with(
        "\"it\": (generation: Burst(count: 200000), elements: [\"bit\", \"bit\"])",
        "\"bit\": (scale: 2000)",
    );
    (particles.budget, particles.view) = (500, Rect::from_center_size(Vec2::ZERO, Vec2::new(1920.0, 1080.0)));
    (0..1000).for_each(|_| particles.start(Name::new("it"), Site::default()));
    assert!((250..=505).contains(&particles.live()), "{}", particles.live());
    let mut sprites = Vec::new();
    particles.draw(1.0, 3.0, &mut sprites);
    assert!((3..=4).contains(&sprites.len()));
}

/// A duel with one hazard of these fields, whose effect "mote" makes one particle that never moves.
fn hazard_show(fields: &str, cycles: u32, view_radius: f32) -> Spectacle {
    let hazards = format!("(hazards: {{\"it\": (spawns: [(at: Point(0, 0))], permanent: true, {fields})}})");
    let effects = "(on_thrust: None, on_damaged: None, effects: {\"mote\": (elements: [\"mote\"])}, elements: {\"mote\": (health: 9000)})";
    let files = [("hazards.ron", &*hazards), ("effects.ron", effects), ("scripts/idle.luau", "")];
    let mut game = Match::new(&contest_with(&["duel"], &files, &["idle", "idle"]), 1);
    let (scene, half_size) = (game.scene(), Vec2::new(0.8, 0.6) * view_radius);
    let mut spectacle = Spectacle::new(&scene, BUDGET);
    spectacle.particles.view = Rect::from_center_half_size(Vec2::ZERO, half_size);
    for _ in 0..cycles {
        game.step();
        spectacle.play(&game.frame(), &scene);
    }
    spectacle
}

#[test]
fn environmental_effects_are_amount_times_strength_rounded_down_over_the_ring() {
    let made = |amount: f32, strength: f32| {
        hazard_show(
            &format!(
                "range: (200, 400), strength: {strength}, environmental_effects: {{\"mote\": {amount}}}"
            ),
            10,
            1000.0,
        )
        .particles
    };
    assert_eq!([made(0.5, 1.0).live(), made(0.5, 2.0).live(), made(100.0, 0.29).live()], [0, 10, 290]);
    assert_spans(made(200.0, 1.0).iter().map(|it| it.position.length()), 200.0, 400.0);
}

#[test]
fn a_system_wide_hazard_fills_the_screen_at_the_same_density_and_carries_the_fraction() {
    // The margin in which unseen effects still start is wider than what these views leave out of their circles.
    let made = |range: u32, cycles, view_radius| {
        hazard_show(
            &format!("system_wide: true, range: {range}, environmental_effects: {{\"mote\": 5}}"),
            cycles,
            view_radius,
        )
        .particles
        .live()
    };
    assert_eq!(made(250, 1, 500.0), 20);
    assert_eq!([made(5000, 19, 500.0), made(5000, 20, 500.0), made(5000, 100, 500.0)], [0, 1, 5]);
}

#[test]
fn target_effects_are_count_times_scale_with_the_fraction_a_chance() {
    let made =
        hazard_show("strength: 0.5, impact: (target_effects: {\"mote\": 2.5})", 500, 1000.0).particles.live();
    assert_near(made as f32 / (8.0 * 500.0), 1.25, 0.03);
}

#[test]
fn every_stock_effect_ends_and_a_death_is_seen() {
    let config = stock_config();
    for &name in config.effects.keys() {
        let mut particles = Particles::new(&config.effects, &config.elements, BUDGET);
        particles.start(name, Site::default());
        assert!(after(particles, 1500).is_finished(), "{name}");
    }
    let mut game = Match::new(&contest_with(&["duel"], &[], &[]), 1);
    let (scene, mut frame) = (Arc::new(game.scene()), game.frame());
    frame.outcomes.push(Outcome::Destroyed {
        fighter: 0,
        killer: None,
        cause: Cause::Fog,
        position: Vec2::ZERO,
    });
    let mut spectacle = Spectacle::new(&scene, BUDGET);
    spectacle.play(&frame, &scene);
    assert!(after(spectacle.particles, 3).live() > 20);
}
