//! Shapes on the plane, and searches among them. Knows nothing of the rules.

mod footprints;
mod route;
mod shape;
mod strip;
mod terrain;

pub use footprints::Footprints;
pub use route::Routes;
pub use shape::{Contact, Outline, Solid, sweep_circle};
pub use strip::Strip;
pub use terrain::{Blocker, Terrain};

use std::f32::consts::{PI, TAU};

use bevy::math::Vec2;

/// Where a shot from `from` at `speed` meets a target that keeps its velocity. If it never can,
/// where the target is.
pub fn intercept(from: Vec2, target: Vec2, velocity: Vec2, speed: f32) -> Vec2 {
    let offset = target - from;
    let receding = offset.dot(velocity);
    let spare = receding * receding + (speed * speed - velocity.length_squared()) * offset.length_squared();
    let time = offset.length_squared() / (spare.sqrt() - receding);
    Some(target + velocity * time).filter(|meeting| time > 0.0 && meeting.is_finite()).unwrap_or(target)
}

/// The same direction as an angle from -pi to pi.
pub fn wrap_angle(radians: f32) -> f32 {
    if (-PI..=PI).contains(&radians) { radians } else { (radians + PI).rem_euclid(TAU) - PI }
}
