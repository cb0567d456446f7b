//! Keeps the mix from clipping.

use super::block::{Block, SILENCE, amplify};

/// No sample is further from 0 than this.
pub const CEILING: f32 = 0.95;
/// The limiter's gain recovers by this much a block: 12 dB a second, too slow to bend a bass wave.
const RECOVERY: f32 = 1.004;

/// Holds each block back until it has seen the next, so the gain is down before a peak arrives
/// and no wave is cut flat.
pub struct Limiter {
    held: Block,
    gain: f32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { held: SILENCE, gain: 1.0 }
    }
}

impl Limiter {
    pub fn limit(&mut self, next: Block) -> Block {
        let frames = self.held.iter().chain(&next);
        let peak = frames.map(|frame| frame.abs().max_element()).fold(CEILING, f32::max);
        let gain = (self.gain * RECOVERY).min(CEILING / peak);
        let mut block = std::mem::replace(&mut self.held, next);
        amplify(&mut block, self.gain, gain);
        self.gain = gain;
        block
    }
}
