//! Mixes sounds, loops and music into one stereo stream. A frame is a `Vec2` of left and right.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::math::Vec2;
use rand::RngExt;

use super::music::Sequencer;
use super::synth::{Bank, Clip, SAMPLE_RATE, pitch_ratio};
use crate::config::Music;
use crate::name::Name;
use crate::random::{self, Random};

/// Sounds that play at once, not counting loops and music.
pub const MOST_VOICES: usize = 32;
/// No sample is further from 0 than this.
pub const CEILING: f32 = 0.95;

const MOST_NOTES: usize = 24;
/// Mixed at a time, and also how far the limiter looks ahead: 3 ms.
const BLOCK_FRAMES: usize = 128;
/// A sound this many units to one side is panned as far as any is.
const WIDEST_OFFSET: f32 = 700.0;
/// Short of 1, because a sound in one ear only is tiring on headphones.
const WIDEST_PAN: f32 = 0.8;
const DROPPED_FADE_SECS: f32 = 0.008;
/// A loop's level or pitch takes this long to move by 1.
const LOOP_GLIDE_SECS: f32 = 0.15;
const LOOP_JOIN_SECS: f64 = 0.05;
/// The limiter's gain recovers by this much a block: 12 dB a second, too slow to bend a bass wave.
const RECOVERY: f32 = 1.004;

type Block = [Vec2; BLOCK_FRAMES];
const SILENCE: Block = [Vec2::ZERO; BLOCK_FRAMES];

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
            effects: Bus::new(),
            music: Bus::new(),
            loops: Vec::new(),
            sequencer: Sequencer::default(),
            limiter: Limiter { held: SILENCE, gain: 1.0 },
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
            (known.level.target, known.pitch.target) = (level, pitch);
        } else if level > 0.0 {
            let (level, pitch) = (Glide { now: 0.0, target: level }, Glide { now: pitch, target: pitch });
            self.loops.push(Loop { name, position: 0.0, level, pitch });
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
            let Some(clip) = self.bank.get(&sound.name) else { return sound.level.target > 0.0 };
            sound.add_to(&mut loops, clip);
            sound.level.now > 0.0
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

/// Moves the gain evenly across the block, since a jump would click.
fn amplify(block: &mut Block, from: f32, to: f32) {
    for (index, frame) in block.iter_mut().enumerate() {
        *frame *= from + (to - from) * (index + 1) as f32 / BLOCK_FRAMES as f32;
    }
}

/// Sounds that share a volume setting.
struct Bus {
    playing: Vec<Playing>,
    volume: f32,
    last_volume: f32,
}

impl Bus {
    fn new() -> Self {
        Self { playing: Vec::new(), volume: 1.0, last_volume: 0.0 }
    }

    fn held(&mut self) -> impl Iterator<Item = &mut Playing> {
        self.playing.iter_mut().filter(|voice| voice.is_held())
    }

    fn mix_over(&mut self, mut block: Block) -> Block {
        self.playing.retain_mut(|voice| {
            voice.add_to(&mut block);
            !voice.is_over()
        });
        amplify(&mut block, self.last_volume, self.volume);
        self.last_volume = self.volume;
        block
    }
}

struct Playing {
    name: Name,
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
    fn new(name: Name, clip: &Arc<Clip>, semitones: f32, level: f32, pan: f32) -> Self {
        let balance = Vec2::new(1.0 - pan, 1.0 + pan).min(Vec2::ONE);
        let speed = f64::from(pitch_ratio(semitones));
        Self { name, clip: Arc::clone(clip), position: 0.0, speed, level, balance, fade: 0.0 }
    }

    /// An estimate, which takes every sound to die away as it goes.
    fn loudness(&self) -> f32 {
        let left = 1.0 - (self.position / self.clip.samples.len() as f64) as f32;
        self.level * self.clip.recipe.volume * left * left
    }

    fn release(&mut self) {
        self.fade = self.level / (DROPPED_FADE_SECS * SAMPLE_RATE as f32);
        // Nothing of it has been heard, so there is nothing to fade.
        if self.position == 0.0 {
            self.level = 0.0;
        }
    }

    fn is_held(&self) -> bool {
        self.fade == 0.0
    }

    fn is_over(&self) -> bool {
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

struct Loop {
    name: Name,
    /// In samples, from the start of the part that repeats.
    position: f64,
    level: Glide,
    pitch: Glide,
}

impl Loop {
    /// Leaves out the clip's swell and decay, and fades the end of what is left into its start.
    fn add_to(&mut self, block: &mut Block, clip: &Clip) {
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

/// Holds each block back until it has seen the next, so the gain is down before a peak arrives
/// and no wave is cut flat.
struct Limiter {
    held: Block,
    gain: f32,
}

impl Limiter {
    fn limit(&mut self, next: Block) -> Block {
        let frames = self.held.iter().chain(&next);
        let peak = frames.map(|frame| frame.abs().max_element()).fold(CEILING, f32::max);
        let gain = (self.gain * RECOVERY).min(CEILING / peak);
        let mut block = std::mem::replace(&mut self.held, next);
        amplify(&mut block, self.gain, gain);
        self.gain = gain;
        block
    }
}
