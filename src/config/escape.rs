//! Whether each stage of the zone can be outrun.

use bevy::math::Vec2;

use super::{Config, Starts};
use crate::random;

/// Seeds tried for the worst case of a zone that closes on a place.
const SEEDS: u64 = 200;

/// The worst case for leaving the warning zone in one stage.
#[derive(Clone, Copy, Debug)]
pub struct Escape {
    pub stage: u32,
    /// In units.
    pub distance: f32,
    pub needed_secs: f32,
    pub allowed_secs: f32,
}

impl Escape {
    pub fn is_possible(&self) -> bool {
        self.needed_secs <= self.allowed_secs
    }
}

/// One for each circle, from the far side of the one before it or the farthest start, at top speed without boost.
pub fn escapes(config: &Config) -> Vec<Escape> {
    if !config.zone.enabled {
        return Vec::new();
    }
    let (half_size, zones) = (config.arena.terrain.half_size(), worst_zones(config));
    let to_farthest_start = |center: Vec2| match &config.arena.starts {
        Starts::Ring { radius } => radius + center.length(),
        Starts::At(places) => {
            places.iter().map(|&(x, y, _)| center.distance(Vec2::new(x, y))).fold(0.0, f32::max)
        }
    };
    let mut outer: Option<f32> = None;
    let escape = |(index, radius): (usize, f32)| {
        let centers = || zones.iter().map(|centers| centers[index]);
        let across_arena = centers().map(|center| (half_size + center.abs()).length()).fold(0.0, f32::max);
        let farthest = match outer.replace(radius) {
            Some(outer) => 2.0 * outer - radius,
            None => centers().map(to_farthest_start).fold(0.0, f32::max),
        };
        let distance = (farthest.min(across_arena) - radius).max(0.0);
        let needed_secs = config.game.secs(distance / config.fighter.max_speed);
        let stage = index as u32 + 2;
        // The first circle is known from the start, so stage 1 counts toward reaching it.
        let head_start = if stage == 2 { config.zone.secs_of_stage(1) } else { 0.0 };
        Escape { stage, distance, needed_secs, allowed_secs: head_start + config.zone.secs_of_stage(stage) }
    };
    config.zone.radii().enumerate().map(escape).collect()
}

/// Zones among which to look for the worst case, each as its circles' centres. Circles that are free
/// to go anywhere are worst in a corner. Those around a goal have no such simple bound, so are drawn.
fn worst_zones(config: &Config) -> Vec<Vec<Vec2>> {
    let terrain = &config.arena.terrain;
    let around_goal =
        |seed: u64| config.zone.centers_around_goal(&config.arena, &mut random::stream(seed, "zone"));
    let in_corner = |(x, y): (f32, f32)| -> Vec<Vec2> {
        let corner = terrain.half_size() * Vec2::new(x, y);
        config.zone.radii().map(|radius| terrain.keep_inside(corner, radius)).collect()
    };
    let drawn: Option<Vec<Vec<Vec2>>> = (0..SEEDS).map(around_goal).collect();
    drawn.unwrap_or_else(|| [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(in_corner).into())
}
