//! Sounds that play once, in groups.

use std::sync::Arc;

use bevy::math::Vec2;

use super::block::{Block, amplify};
use crate::audio::synth::{Clip, SAMPLE_RATE, pitch_ratio};
use crate::name::Name;

const DROPPED_FADE_SECS: f32 = 0.008;

/// Sounds that share a volume setting.
pub struct Bus {
    pub playing: Vec<Playing>,
    pub volume: f32,
    last_volume: f32,
}

impl Default for Bus {
    fn default() -> Self {
        Self { playing: Vec::new(), volume: 1.0, last_volume: 0.0 }
    }
}

impl Bus {
    pub fn held(&mut self) -> impl Iterator<Item = &mut Playing> {
        self.playing.iter_mut().filter(|voice| voice.is_held())
    }

    pub fn mix_over(&mut self, mut block: Block) -> Block {
        self.playing.retain_mut(|voice| {
            voice.add_to(&mut block);
            !voice.is_over()
        });
        amplify(&mut block, self.last_volume, self.volume);
        self.last_volume = self.volume;
        block
    }
}

pub struct Playing {
    pub name: Name,
    clip: Arc<Clip>,
    /// In samples.
    position: f64,
    speed: f64,
    level: f32,
    balance: Vec2,
    /// Level lost each frame, once it is released.
    fade: f32,
}

impl Playing {
    pub fn new(name: Name, clip: &Arc<Clip>, semitones: f32, level: f32, pan: f32) -> Self {
        let balance = Vec2::new(1.0 - pan, 1.0 + pan).min(Vec2::ONE);
        let speed = f64::from(pitch_ratio(semitones));
        Self { name, clip: Arc::clone(clip), position: 0.0, speed, level, balance, fade: 0.0 }
    }

    /// An estimate, which takes every sound to die away as it goes.
    pub fn loudness(&self) -> f32 {
        let left = 1.0 - (self.position / self.clip.samples.len() as f64) as f32;
        self.level * self.clip.recipe.volume * left * left
    }

    pub fn release(&mut self) {
        self.fade = self.level / (DROPPED_FADE_SECS * SAMPLE_RATE as f32);
        // Nothing of it has been heard, so there is nothing to fade.
        if self.position == 0.0 {
            self.level = 0.0;
        }
    }

    pub fn is_held(&self) -> bool {
        self.fade == 0.0
    }

    pub fn is_over(&self) -> bool {
        self.level == 0.0 || self.position >= self.clip.samples.len() as f64
    }

    fn add_to(&mut self, block: &mut Block) {
        for frame in block {
            *frame += self.balance * (self.clip.at(self.position) * self.level);
            self.position += self.speed;
            self.level = (self.level - self.fade).max(0.0);
        }
    }
}
