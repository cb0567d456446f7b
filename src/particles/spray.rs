//! Where each element of an effect is born, and which way it sets off.

use std::f32::consts::{PI, TAU};

use bevy::math::Vec2;
use rand::RngExt;

use super::Site;
use crate::config::{Effect, Spray};
use crate::random::{self, Random};

/// A random direction that the shape allows.
pub fn heading(shape: Spray, facing: f32, random: &mut Random) -> Vec2 {
    let width = if let Spray::Cone { degrees } = shape { degrees.to_radians() } else { TAU };
    Vec2::from_angle(facing + (random.random::<f32>() - 0.5) * width)
}

/// The offset from the emitter and the heading, for the particle with that number of that total.
pub fn birth(
    effect: &Effect,
    shape: Spray,
    site: Site,
    (number, total): (u32, u32),
    random: &mut Random,
) -> (Vec2, Vec2) {
    let range = effect.origin_range;
    let mut distance = random::distance_in_ring(random, range.min, range.max);
    let heading = match shape {
        Spray::Disc | Spray::Cone { .. } => heading(shape, site.facing, random),
        Spray::Ring => Vec2::from_angle(site.facing + TAU * number as f32 / total.max(1) as f32),
        Spray::Spiral { arms, turns } => {
            let along = (number / arms) as f32 / total.div_ceil(arms).saturating_sub(1).max(1) as f32;
            distance = range.at(along);
            Vec2::from_angle(site.facing + TAU * ((number % arms) as f32 / arms as f32 + turns * along))
        }
        Spray::Line { length } => {
            let along = Vec2::from_angle(site.facing) * length * (random.random::<f32>() - 0.5);
            let sideways = Vec2::from_angle(site.facing + if random.random() { PI / 2.0 } else { -PI / 2.0 });
            return (along + sideways * distance, sideways);
        }
    };
    (heading * distance, heading)
}
