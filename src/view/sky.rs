//! Clouds, seen while the camera falls through them.

use bevy::math::Vec2;

use super::canvas::Canvas;
use super::{Ink, Moment, noise};

/// In units.
const CLOUD_CELL: f32 = 2300.0;
/// Each layer's height, as a share of the drop.
const LAYERS: [f32; 2] = [0.22, 0.55];

/// `share` is the camera's height, as a share of the drop.
pub(super) fn paint(canvas: &mut Canvas, moment: &Moment, share: f32) {
    let (eye, ink) = (canvas.area.center(), Ink::from(moment.sides.theme.cloud));
    let is_near_enough = canvas.area.width() < 40.0 * CLOUD_CELL;
    for (layer, height) in (0..).zip(LAYERS).filter(|&(_, height)| share > height && is_near_enough) {
        // A layer nearer the eye looks larger and slides past faster, and thins as the eye reaches it.
        let nearness = (share + 0.3) / (share + 0.3 - height);
        let opacity = ((share - height) * 5.0).min(1.0) * 0.17;
        let wind = Vec2::new(40.0, 12.0) * moment.secs;
        let reach = canvas.area.half_size() / nearness + CLOUD_CELL / 2.0;
        for cell in noise::cells(eye - wind - reach, eye - wind + reach, CLOUD_CELL) {
            let roll = |salt: i32| noise::hash(cell.x * 11 + salt, cell.y * 5 + layer * 77 - salt);
            let center = (cell.as_vec2() + Vec2::new(roll(1), roll(2))) * CLOUD_CELL + wind;
            for puff in (0..4).filter(|_| roll(3) < 0.6) {
                let place = eye
                    + (center + Vec2::new(puff as f32 * 230.0 - 350.0, roll(puff + 4) * 200.0) - eye)
                        * nearness;
                let radius = (230.0 + 240.0 * roll(puff + 9)) * nearness;
                if canvas.shows(place, radius * 1.4) && canvas.may_fill(radius * 2.0) {
                    canvas.blob(place, Vec2::X * radius * 1.4, radius, 1.15, ink.faded(opacity));
                }
            }
        }
    }
}
