//! Shots: large, bright and unlike each other.

use bevy::math::Vec2;

use super::canvas::Canvas;
use super::{Ink, Moment, Side};
use crate::config::BulletShape;

/// Draws either the shots that can hurt the viewer, or the rest.
pub(super) fn paint(canvas: &mut Canvas, moment: &Moment, hostile: bool) {
    canvas.make_room();
    for bullet in &moment.frame.bullets {
        let side = moment.sides.side(bullet.owner);
        let head = bullet.position - bullet.velocity * moment.lag;
        let Some(weapon) = moment.scene.weapons.get(&bullet.weapon) else { continue };
        if matches!(side, Side::Enemy | Side::Neutral) != hostile
            || !canvas.shows(head, 200.0 + 3.0 * weapon.radius)
        {
            continue;
        }
        let (ink, along, size) =
            (Ink::from(weapon.color), bullet.velocity.normalize_or(Vec2::X), weapon.radius.max(2.5));
        // A shot starts at its fighter's centre, so is hidden until it clears the nose.
        let flown = head.distance(moment.session.place_of(bullet.owner)) - moment.scene.fighter_radius;
        if flown <= 0.0 || !canvas.may_fill(size * 5.0) {
            continue;
        }
        let halo = if side == Side::Enemy { ink.mix(moment.sides.palette.enemy.into(), 0.7) } else { ink };
        let (length, width) = match weapon.shape {
            BulletShape::Bolt => (12.0, 1.5),
            BulletShape::Pellet => (6.0, 1.3),
            BulletShape::Needle => (20.0, 0.9),
            BulletShape::Beam => (45.0, 1.4),
            BulletShape::Orb | BulletShape::Star => (5.0, 1.4),
            BulletShape::Rocket => (7.0, 1.2),
        };
        let (length, width) = ((length * size).min(flown), width * size);
        let tail = head - along * length;
        canvas.blob(
            head - along * length * 0.25,
            along * (length * 0.7 + 4.0 * size),
            5.0 * size,
            1.0,
            halo.light(0.6),
        );
        canvas.tapered((tail, 0.0, ink.light(0.1)), (head, width, ink));
        match weapon.shape {
            BulletShape::Orb => {
                canvas.ring(head, size * 1.6, 1.5, ink);
                canvas.disc(head, size * 0.8, Ink::WHITE);
            }
            BulletShape::Star => {
                let spoke = Vec2::from_angle(moment.secs * 14.0) * size * 2.6;
                for spoke in [spoke, spoke.perp(), -spoke, -spoke.perp()] {
                    canvas.tapered((head, size * 0.9, Ink::WHITE), (head + spoke, 0.0, ink));
                }
            }
            BulletShape::Rocket => {
                let hull = [
                    (2.0, 0.0),
                    (0.8, 0.7),
                    (-1.0, 0.7),
                    (-1.9, 1.3),
                    (-1.4, 0.0),
                    (-1.9, -1.3),
                    (-1.0, -0.7),
                    (0.8, -0.7),
                ];
                let hull = hull.map(|point| head + along.rotate(Vec2::from(point) * size));
                canvas.fan((head, Ink::WHITE), &hull, ink);
                canvas.outline(&hull, 0.5, ink.whitened(0.5));
            }
            _ => {
                canvas.tapered(
                    (head - along * length * 0.55, 0.0, Ink::WHITE.light(0.2)),
                    (head, width * 0.45, Ink::WHITE),
                );
                canvas.disc(head, width * 0.5, ink.whitened(0.75));
            }
        }
    }
}
