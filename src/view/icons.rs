//! Line drawings of each kind of item, for the arena and the HUD alike.

use bevy::math::Vec2;

use crate::config::{BulletShape, Category};
use crate::frame::Scene;
use crate::name::Name;

/// Strokes through points that lie within 1 of the centre.
pub type Icon = &'static [&'static [(f32, f32)]];

pub const SHIELD: Icon =
    &[&[(0.0, -0.9), (0.75, -0.6), (0.65, 0.3), (0.0, 0.95), (-0.65, 0.3), (-0.75, -0.6), (0.0, -0.9)]];
pub const KIT: Icon = &[&[(0.0, -0.8), (0.0, 0.8)], &[(-0.8, 0.0), (0.8, 0.0)]];
const MODULE: Icon = &[
    &[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)],
    &[(0.0, -0.95), (0.0, -0.5)],
    &[(0.0, 0.95), (0.0, 0.5)],
    &[(-0.95, 0.0), (-0.5, 0.0)],
    &[(0.95, 0.0), (0.5, 0.0)],
];

/// A weapon's icon is a picture of what it fires.
fn weapon(shape: BulletShape) -> Icon {
    match shape {
        BulletShape::Bolt => {
            &[&[(-0.75, -0.6), (-0.1, 0.0), (-0.75, 0.6)], &[(0.1, -0.6), (0.75, 0.0), (0.1, 0.6)]]
        }
        BulletShape::Pellet => {
            &[&[(-0.7, -0.2), (0.7, -0.7)], &[(-0.5, 0.0), (0.9, 0.0)], &[(-0.7, 0.2), (0.7, 0.7)]]
        }
        BulletShape::Needle => {
            &[&[(-0.8, -0.55), (0.3, -0.55)], &[(-0.3, 0.0), (0.9, 0.0)], &[(-0.8, 0.55), (0.3, 0.55)]]
        }
        BulletShape::Orb => &[
            &[(-0.85, 0.7), (-0.6, -0.05), (-0.1, -0.45), (0.7, -0.4)],
            &[(0.25, -0.85), (0.8, -0.4), (0.25, 0.1)],
        ],
        BulletShape::Rocket => &[&[
            (0.95, 0.0),
            (0.4, -0.35),
            (-0.35, -0.35),
            (-0.8, -0.7),
            (-0.55, 0.0),
            (-0.8, 0.7),
            (-0.35, 0.35),
            (0.4, 0.35),
            (0.95, 0.0),
        ]],
        BulletShape::Beam => {
            &[&[(-1.0, 0.0), (1.0, 0.0)], &[(-0.45, -0.6), (-0.45, 0.6)], &[(0.15, -0.4), (0.15, 0.4)]]
        }
        BulletShape::Star => &[&[
            (0.0, -1.0),
            (0.28, -0.28),
            (1.0, 0.0),
            (0.28, 0.28),
            (0.0, 1.0),
            (-0.28, 0.28),
            (-1.0, 0.0),
            (-0.28, -0.28),
            (0.0, -1.0),
        ]],
    }
}

pub fn of_item(scene: &Scene, name: Name) -> Icon {
    match scene.item(name).category {
        Category::Weapon => weapon(scene.weapons.get(&name).map(|weapon| weapon.shape).unwrap_or_default()),
        Category::Shield => SHIELD,
        Category::Kit => KIT,
        Category::Module => MODULE,
    }
}

/// Each straight piece of an icon of that size.
pub fn segments(icon: Icon, center: Vec2, radius: f32) -> impl Iterator<Item = [Vec2; 2]> {
    icon.iter()
        .flat_map(|stroke| stroke.windows(2))
        .map(move |pair| [pair[0], pair[1]].map(|point| center + Vec2::from(point) * radius))
}
