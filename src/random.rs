//! Seeded random numbers.

use std::f32::consts::TAU;

use bevy::math::Vec2;
use rand::{RngExt, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Named, because `StdRng` may change between releases and take every seed's match with it.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// Each purpose draws from its own stream, so that adding a hazard doesn't move the zone.
pub fn stream(seed: u64, purpose: &str) -> Random {
    Random::seed_from_u64(xxh3_64_with_seed(purpose.as_bytes(), seed))
}

/// Short enough to read off the screen and type again.
pub fn fresh_seed() -> u64 {
    rand::random_range(1..1_000_000_000)
}

pub fn direction(random: &mut Random) -> Vec2 {
    Vec2::from_angle(random.random::<f32>() * TAU)
}

/// A distance between the two radii, such that points are even over the ring's area.
pub fn distance_in_ring(random: &mut Random, inner: f32, outer: f32) -> f32 {
    (inner * inner + random.random::<f32>() * (outer * outer - inner * inner)).sqrt()
}

pub fn in_ring(random: &mut Random, inner: f32, outer: f32) -> Vec2 {
    direction(random) * distance_in_ring(random, inner, outer)
}

pub fn in_box(random: &mut Random, half_size: Vec2) -> Vec2 {
    (Vec2::new(random.random(), random.random()) * 2.0 - 1.0) * half_size
}

/// Rounds `amount` up with the chance of its fraction, so that the mean is `amount`.
pub fn round_by_chance(random: &mut Random, amount: f32) -> u32 {
    amount as u32 + u32::from(random.random::<f32>() < amount.fract())
}
