//! The grid's searches, against looking at every obstacle.

use bevy::math::Vec2;
use fogfall::geometry::{Solid, Terrain};
use fogfall::random::{self, Random};
use rand::RngExt;

fn within(random: &mut Random, half_size: f32) -> Vec2 {
    Vec2::new(random.random_range(-half_size..half_size), random.random_range(-half_size..half_size))
}

#[test]
fn a_sweep_finds_the_first_contact_that_trying_every_obstacle_does() {
    let (random, mut contacts) = (&mut random::stream(1, "terrain"), 0);
    for half_size in [600.0, 8_000.0, 60_000.0] {
        let mut terrain = Terrain::new(Vec2::splat(2.0 * half_size));
        for _ in 0..20 {
            let (center, size) = (within(random, half_size), within(random, 300.0).abs() + 1.0);
            terrain.add(Solid::turned_box(center, size, random.random_range(0.0..6.3)));
            terrain.add(Solid::circle(within(random, half_size), size.x / 2.0));
        }
        for round in 0..6_000 {
            let near = terrain.solids()[round % 40].center + within(random, 300.0);
            let (radius, travel) =
                (random.random_range(0.0..40.0), within(random, [8.0, 90.0, 2_000.0][round % 3]));
            let from = terrain.keep_inside(near, radius);
            let travel = terrain.keep_inside(from + travel, radius) - from;
            let times =
                terrain.solids().iter().filter_map(|solid| Some(solid.sweep(from, travel, radius)?.time));
            let expected = times.min_by(f32::total_cmp);
            contacts += usize::from(expected.is_some());
            let found = terrain.sweep_obstacles(from, travel, radius).map(|(contact, _)| contact.time);
            assert_eq!(found, expected, "from {from} by {travel}, radius {radius}");
        }
    }
    assert!(contacts > 2_000, "{contacts}");
}
