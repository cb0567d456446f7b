//! Turns the recipes in `sounds.ron` into samples.

use std::collections::HashMap;
use std::f32::consts::{FRAC_1_SQRT_2, TAU};
use std::sync::Arc;

use fundsp::audiounit::AudioUnit;
use fundsp::prelude32 as dsp;
use rand::RngExt;
use rayon::prelude::*;

use crate::config::{Sound, Table, Voice, Wave};
use crate::name::Name;
use crate::random;

pub const SAMPLE_RATE: u32 = 44_100;

/// Pitch and cutoff move once in this many samples, since working them out costs more than a sample.
const SWEEP_SAMPLES: usize = 16;
/// A swell or a decay any shorter is heard as a click.
const SHORTEST_RAMP_SECS: f32 = 0.002;
/// Vibrato may not take a tone past this, where it would alias.
const HIGHEST_HERTZ: f32 = 20_000.0;

/// One channel of samples that starts and ends at rest, and peaks at the recipe's volume.
pub struct Clip {
    pub samples: Vec<f32>,
    pub recipe: Arc<Sound>,
}

impl Clip {
    /// The level at a position that may lie between samples. It is 0 past the end.
    pub fn at(&self, position: f64) -> f32 {
        let index = position as usize;
        match self.samples.get(index..) {
            Some(&[before, after, ..]) => before + (after - before) * (position - index as f64) as f32,
            _ => 0.0,
        }
    }
}

pub type Bank = HashMap<Name, Arc<Clip>>;

pub fn render_all(sounds: &Table<Sound>) -> Bank {
    let recipes: Vec<(Name, Arc<Sound>)> =
        sounds.iter().map(|(name, recipe)| (*name, Arc::clone(recipe))).collect();
    recipes.into_par_iter().map(|(name, recipe)| (name, Arc::new(render(name, recipe)))).collect()
}

fn render(name: Name, recipe: Arc<Sound>) -> Clip {
    let mut noise_seeds = random::stream(0, name.as_str());
    let mut samples: Vec<f32> = Vec::new();
    for voice in &recipe.voices {
        let part = render_voice(voice, noise_seeds.random());
        let start = samples_in(voice.delay_secs);
        samples.resize(samples.len().max(start + part.len()), 0.0);
        for (sum, sample) in samples[start..].iter_mut().zip(part) {
            *sum += sample;
        }
    }
    remove_offset(&mut samples);
    scale_to_peak(&mut samples, recipe.volume);
    Clip { samples, recipe }
}

fn render_voice(voice: &Voice, noise_seed: u64) -> Vec<f32> {
    let rate = SAMPLE_RATE as f32;
    let length = samples_in(voice.secs());
    let attack = voice.attack_secs.max(SHORTEST_RAMP_SECS) * rate;
    let decay = voice.decay_secs.max(SHORTEST_RAMP_SECS) * rate;

    let mut source = oscillator(voice.wave, noise_seed);
    let mut lowpass = dsp::lowpass_hz(voice.lowpass.0, FRAC_1_SQRT_2);
    let mut highpass = dsp::highpass_hz(voice.highpass, FRAC_1_SQRT_2);
    lowpass.set_sample_rate(f64::from(SAMPLE_RATE));
    highpass.set_sample_rate(f64::from(SAMPLE_RATE));

    let mut samples = Vec::with_capacity(length);
    for start in (0..length).step_by(SWEEP_SAMPLES) {
        let progress = start as f32 / length as f32;
        let wobble = voice.vibrato.1 * (TAU * voice.vibrato.0 * start as f32 / rate).sin();
        let hertz = (sweep(voice.pitch, progress) * pitch_ratio(wobble)).min(HIGHEST_HERTZ);
        lowpass.set_cutoff(sweep(voice.lowpass, progress));
        for index in start..length.min(start + SWEEP_SAMPLES) {
            let rise = (index as f32 / attack).min(1.0);
            // Cubed, it sounds like a natural decay and still reaches 0.
            let fall = ((length - 1 - index) as f32 / decay).min(1.0);
            let filtered = highpass.filter_mono(lowpass.filter_mono(source(hertz)));
            samples.push(filtered * rise * fall * fall * fall);
        }
    }
    // So that `level` means the same however much the filters took away.
    scale_to_peak(&mut samples, voice.level);
    samples
}

/// Gives the next sample at a pitch in hertz.
type Oscillator = Box<dyn FnMut(f32) -> f32>;

fn oscillator(wave: Wave, noise_seed: u64) -> Oscillator {
    fn pitched(mut unit: impl AudioUnit + 'static) -> Oscillator {
        unit.set_sample_rate(f64::from(SAMPLE_RATE));
        Box::new(move |hertz: f32| unit.filter_mono(hertz))
    }
    match wave {
        Wave::Sine => pitched(dsp::sine()),
        Wave::Triangle => pitched(dsp::triangle()),
        Wave::Saw => pitched(dsp::saw()),
        Wave::Square => pitched(dsp::square()),
        Wave::Noise => {
            let mut noise = dsp::noise();
            noise.set_hash(noise_seed);
            Box::new(move |_: f32| noise.get_mono())
        }
    }
}

/// How many times higher a pitch is after rising by `semitones`.
pub fn pitch_ratio(semitones: f32) -> f32 {
    (semitones / 12.0).exp2()
}

/// Equal steps in octaves, which the ear hears as even.
fn sweep((from, to): (f32, f32), progress: f32) -> f32 {
    from * (to / from).powf(progress)
}

fn samples_in(secs: f32) -> usize {
    (secs * SAMPLE_RATE as f32).round() as usize
}

/// Brings the mean to 0 by subtracting an arch, since a constant would lift both ends off rest.
fn remove_offset(samples: &mut [f32]) {
    let length = samples.len();
    let arch = |index: usize| index as f64 * (length - 1 - index) as f64;
    let area: f64 = (0..length).map(arch).sum();
    if area > 0.0 {
        let height = samples.iter().map(|&sample| f64::from(sample)).sum::<f64>() / area;
        for (index, sample) in samples.iter_mut().enumerate() {
            *sample -= (height * arch(index)) as f32;
        }
    }
}

fn scale_to_peak(samples: &mut [f32], wanted: f32) {
    const SILENCE: f32 = 1e-9;
    let peak = samples.iter().map(|sample| sample.abs()).fold(0.0, f32::max);
    let gain = if peak > SILENCE { wanted / peak } else { 0.0 };
    for sample in samples {
        *sample *= gain;
    }
}
