//! Circles and turned boxes: distance to them, and when a moving circle first touches one.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

/// Slower approaches than this (units a cycle) are rounding left over from a slide, not contacts.
const GRAZE: f32 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outline {
    Circle { radius: f32 },
    Box { half_size: Vec2, axis: Vec2 },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solid {
    pub center: Vec2,
    pub outline: Outline,
    /// The radius of a circle about `center` that holds the whole shape.
    pub reach: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The share of the travel made before touching, 0 to 1.
    pub time: f32,
    /// Points out of what was touched.
    pub normal: Vec2,
}

/// When a point at `offset` from a circle's centre, moving by `travel`, first touches the circle.
/// One that starts inside touches at once, unless it is on its way out.
pub fn sweep_circle(offset: Vec2, travel: Vec2, radius: f32) -> Option<Contact> {
    let closing = -offset.dot(travel);
    if closing <= GRAZE * radius {
        return None;
    }
    let speed_squared = travel.length_squared();
    // From the nearest approach, not the quadratic formula, which cancels badly over long travels.
    let nearest_time = closing / speed_squared;
    let spare = radius * radius - (offset + travel * nearest_time).length_squared();
    if spare < 0.0 {
        return None;
    }
    let time = (nearest_time - (spare / speed_squared).sqrt()).max(0.0);
    (time <= 1.0).then(|| Contact { time, normal: (offset + travel * time).normalize_or(Vec2::X) })
}

impl Solid {
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self { center, outline: Outline::Circle { radius }, reach: radius }
    }

    pub fn turned_box(center: Vec2, size: Vec2, radians: f32) -> Self {
        let (half_size, axis) = (size / 2.0, Vec2::from_angle(radians));
        Self { center, outline: Outline::Box { half_size, axis }, reach: half_size.length() }
    }

    /// Clockwise on screen; a circle has none.
    pub fn corners(&self) -> Option<[Vec2; 4]> {
        let Outline::Box { half_size, axis } = self.outline else { return None };
        let signs = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];
        Some(signs.map(|sign| self.center + axis.rotate(half_size * sign)))
    }

    /// Half the size of the upright box that holds the shape.
    pub fn half_extent(&self) -> Vec2 {
        match self.outline {
            Outline::Circle { radius } => Vec2::splat(radius),
            Outline::Box { half_size, axis } => axis.abs() * half_size.x + axis.perp().abs() * half_size.y,
        }
    }

    /// The distance from `point` to the edge, negative inside, and the shortest way out.
    pub fn distance(&self, point: Vec2) -> (f32, Vec2) {
        let offset = point - self.center;
        match self.outline {
            Outline::Circle { radius } => (offset.length() - radius, offset.normalize_or(Vec2::X)),
            Outline::Box { half_size, axis } => {
                let local = unturn(offset, axis);
                let beyond = local.abs() - half_size;
                let (distance, outward) = if beyond.min_element() > 0.0 {
                    (beyond.length(), beyond.normalize_or(Vec2::X))
                } else if beyond.x > beyond.y {
                    (beyond.x, Vec2::X)
                } else {
                    (beyond.y, Vec2::Y)
                };
                (distance, axis.rotate(outward * local.signum()))
            }
        }
    }

    /// When a circle of `radius` moving from `from` by `travel` first touches the shape.
    pub fn sweep(&self, from: Vec2, travel: Vec2, radius: f32) -> Option<Contact> {
        let offset = from - self.center;
        match self.outline {
            Outline::Circle { radius: own } => sweep_circle(offset, travel, own + radius),
            Outline::Box { half_size, axis } => {
                let local = sweep_box(unturn(offset, axis), unturn(travel, axis), half_size, radius)?;
                Some(Contact { normal: axis.rotate(local.normal), ..local })
            }
        }
    }
}

fn unturn(vector: Vec2, axis: Vec2) -> Vec2 {
    Vec2::new(vector.dot(axis), vector.dot(axis.perp()))
}

/// A circle against an upright box is a point against that box grown, with rounded corners.
fn sweep_box(from: Vec2, travel: Vec2, half_size: Vec2, radius: f32) -> Option<Contact> {
    let grown = half_size + radius;
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for axis in 0..2 {
        if travel[axis] == 0.0 {
            if from[axis].abs() > grown[axis] {
                return None;
            }
        } else {
            let a = (-grown[axis] - from[axis]) / travel[axis];
            let b = (grown[axis] - from[axis]) / travel[axis];
            enter = enter.max(a.min(b));
            leave = leave.min(a.max(b));
        }
    }
    if enter > leave {
        return None;
    }
    let entry = from + travel * enter;
    let beyond = entry.abs() - half_size;
    if beyond.min_element() > 0.0 && radius > 0.0 {
        return sweep_circle(from - half_size * entry.signum(), travel, radius);
    }
    let normal = if beyond.x > beyond.y { Vec2::X } else { Vec2::Y } * entry.signum();
    (travel.dot(normal) < -GRAZE).then_some(Contact { time: enter, normal })
}
