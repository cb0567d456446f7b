//! A sound that repeats, and glides to each new level and pitch.

use bevy::math::Vec2;

use super::block::Block;
use crate::audio::synth::{Clip, SAMPLE_RATE};
use crate::name::Name;

/// A loop's level or pitch takes this long to move by 1.
const LOOP_GLIDE_SECS: f32 = 0.15;
const LOOP_JOIN_SECS: f64 = 0.05;

struct Glide {
    now: f32,
    target: f32,
}

impl Glide {
    fn advance(&mut self) -> f32 {
        const STEP: f32 = 1.0 / (LOOP_GLIDE_SECS * SAMPLE_RATE as f32);
        self.now = self.target.clamp(self.now - STEP, self.now + STEP);
        self.now
    }
}

pub struct Loop {
    pub name: Name,
    /// In samples, from the start of the part that repeats.
    position: f64,
    level: Glide,
    pitch: Glide,
}

impl Loop {
    /// It swells from silence to `level`.
    pub fn new(name: Name, level: f32, pitch: f32) -> Self {
        let (level, pitch) = (Glide { now: 0.0, target: level }, Glide { now: pitch, target: pitch });
        Self { name, position: 0.0, level, pitch }
    }

    pub fn glide_to(&mut self, level: f32, pitch: f32) {
        (self.level.target, self.pitch.target) = (level, pitch);
    }

    pub fn is_wanted(&self) -> bool {
        self.level.target > 0.0
    }

    pub fn is_audible(&self) -> bool {
        self.level.now > 0.0
    }

    /// Leaves out the clip's swell and decay, and fades the end of what is left into its start.
    pub fn add_to(&mut self, block: &mut Block, clip: &Clip) {
        let length = clip.samples.len().max(1) as f64;
        let join = (LOOP_JOIN_SECS * f64::from(SAMPLE_RATE)).min(length / 6.0);
        let period = length - 3.0 * join;
        for frame in block {
            if self.position >= period {
                self.position %= period;
            }
            let mut sample = clip.at(join + self.position);
            if self.position < join {
                let ending = clip.at(join + period + self.position);
                sample = ending + (sample - ending) * (self.position / join) as f32;
            }
            *frame += Vec2::splat(sample * self.level.advance());
            self.position += f64::from(self.pitch.advance());
        }
    }
}
