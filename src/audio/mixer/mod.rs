//! Mixes sounds, loops and music into one stereo stream.

mod block;
mod bus;
mod limiter;
mod looping;

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::math::Vec2;
use rand::RngExt;

pub use limiter::CEILING;

use super::music::Sequencer;
use super::synth::Bank;
use crate::config::Music;
use crate::name::Name;
use crate::random::{self, Random};
use block::{BLOCK_FRAMES, Block, SILENCE};
use bus::{Bus, Playing};
use limiter::Limiter;
use looping::Loop;

/// Sounds that play at once, not counting loops and music.
pub const MOST_VOICES: usize = 32;

const MOST_NOTES: usize = 24;
/// A sound this many units to one side is panned as far as any is.
const WIDEST_OFFSET: f32 = 700.0;
/// Short of 1, because a sound in one ear only is tiring on headphones.
const WIDEST_PAN: f32 = 0.8;

/// Each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub master: f32,
    pub effects: f32,
    pub music: f32,
}

pub struct Mixer {
    bank: Arc<Bank>,
    effects: Bus,
    music: Bus,
    loops: Vec<Loop>,
    sequencer: Sequencer,
    limiter: Limiter,
    random: Random,
    /// Samples that are mixed and not yet asked for.
    ready: VecDeque<f32>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            bank: Arc::default(),
            effects: Bus::default(),
            music: Bus::default(),
            loops: Vec::new(),
            sequencer: Sequencer::default(),
            limiter: Limiter::default(),
            random: random::stream(0, "pitch"),
            ready: VecDeque::new(),
        }
    }
}

impl Mixer {
    pub fn set_bank(&mut self, bank: Arc<Bank>) {
        self.bank = bank;
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.effects.volume = share(volumes.master) * share(volumes.effects);
        self.music.volume = share(volumes.master) * share(volumes.music);
    }

    pub fn set_music(&mut self, music: Music) {
        self.sequencer.music = music;
    }

    /// From 0, calm, to 1, the last stage.
    pub fn set_tension(&mut self, tension: f32) {
        self.sequencer.tension = share(tension);
    }

    /// Plays a sound `offset` units from the listener. Past a limit, the quietest sound gives way.
    pub fn play(&mut self, name: Name, offset: Vec2) {
        let Some(clip) = self.bank.get(&name) else { return };
        let nearness = share(1.0 - offset.length() / clip.recipe.range);
        if nearness == 0.0 || clip.samples.is_empty() {
            return;
        }
        let pan = (offset.x / WIDEST_OFFSET).clamp(-1.0, 1.0) * WIDEST_PAN;
        let semitones = (self.random.random::<f32>() * 2.0 - 1.0) * clip.recipe.pitch_variation;
        let new = Playing::new(name, clip, semitones, nearness * nearness, pan);

        let copies = self.effects.held().filter(|voice| voice.name == name).count();
        let too_many_copies = copies >= clip.recipe.most_at_once as usize;
        if too_many_copies || self.voices() >= MOST_VOICES {
            let rivals = self.effects.held().filter(|voice| !too_many_copies || voice.name == name);
            match rivals.min_by(|a, b| a.loudness().total_cmp(&b.loudness())) {
                Some(quietest) if quietest.loudness() < new.loudness() => quietest.release(),
                _ => return,
            }
            self.effects.playing.retain(|voice| !voice.is_over());
        }
        self.effects.playing.push(new);
    }

    /// Repeats a sound at a `level` from 0, which stops it, to 1. A `pitch` of 2 is an octave up.
    pub fn set_loop(&mut self, name: Name, level: f32, pitch: f32) {
        let level = share(level);
        let pitch = if pitch.is_nan() { 1.0 } else { pitch.clamp(0.125, 8.0) };
        if let Some(known) = self.loops.iter_mut().find(|known| known.name == name) {
            known.glide_to(level, pitch);
        } else if level > 0.0 {
            self.loops.push(Loop::new(name, level, pitch));
        }
    }

    /// How many sounds are playing, not counting loops and music.
    pub fn voices(&self) -> usize {
        self.effects.playing.iter().filter(|voice| voice.is_held()).count()
    }

    pub fn fill(&mut self, interleaved_stereo: &mut [f32]) {
        for sample in interleaved_stereo {
            if self.ready.is_empty() {
                let block = self.mix_block();
                self.ready.extend(block.iter().flat_map(|frame| [frame.x, frame.y]));
            }
            *sample = self.ready.pop_front().unwrap_or_default();
        }
    }

    fn mix_block(&mut self) -> Block {
        self.start_notes();
        let mut loops = SILENCE;
        self.loops.retain_mut(|sound| {
            let Some(clip) = self.bank.get(&sound.name) else { return sound.is_wanted() };
            sound.add_to(&mut loops, clip);
            sound.is_audible()
        });
        let (effects, music) = (self.effects.mix_over(loops), self.music.mix_over(SILENCE));
        self.limiter.limit(std::array::from_fn(|index| effects[index] + music[index]))
    }

    fn start_notes(&mut self) {
        for note in self.sequencer.advance(BLOCK_FRAMES) {
            let Some(clip) = self.bank.get(&note.instrument) else { continue };
            let is_full = self.music.held().count() >= MOST_NOTES;
            if let Some(oldest) = self.music.held().next().filter(|_| is_full) {
                oldest.release();
            }
            self.music.playing.push(Playing::new(
                note.instrument,
                clip,
                note.semitones,
                note.level,
                note.pan,
            ));
        }
    }
}

/// Within 0 to 1, even for NaN.
fn share(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}
