//! Shapes on the plane, and searches among them. Knows nothing of the rules.

mod route;
mod shape;
mod strip;
mod terrain;

pub use route::Routes;
pub use shape::{Contact, Outline, Solid, sweep_circle};
pub use strip::Strip;
pub use terrain::{Blocker, Terrain};

use std::f32::consts::{PI, TAU};

/// The same direction as an angle from -pi to pi.
pub fn wrap_angle(radians: f32) -> f32 {
    if (-PI..=PI).contains(&radians) {
        radians
    } else {
        (radians + PI).rem_euclid(TAU) - PI
    }
}
