//! The stretch of sound that is mixed at a time. A frame is a `Vec2` of left and right.

use bevy::math::Vec2;

/// Also how far the limiter looks ahead: 3 ms.
pub const BLOCK_FRAMES: usize = 128;

pub type Block = [Vec2; BLOCK_FRAMES];
pub const SILENCE: Block = [Vec2::ZERO; BLOCK_FRAMES];

/// Moves the gain evenly across the block, since a jump would click.
pub fn amplify(block: &mut Block, from: f32, to: f32) {
    for (index, frame) in block.iter_mut().enumerate() {
        *frame *= from + (to - from) * (index + 1) as f32 / BLOCK_FRAMES as f32;
    }
}
