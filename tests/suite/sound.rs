//! Sound, measured from WAV files that the mixer renders.

use std::sync::{Arc, LazyLock};

use bevy::math::Vec2;
use fogfall::audio::mixer::{CEILING, MOST_VOICES, Mixer, Volumes};
use fogfall::audio::music::Sequencer;
use fogfall::audio::synth::{Bank, SAMPLE_RATE, render_all};
use fogfall::name::Name;
use fundsp::wave::Wave;

use crate::support::{config_with, stock_config};

const RATE: f32 = SAMPLE_RATE as f32;
const LOOPS: [&str; 4] = ["engine", "boost", "wind", "fog"];

/// Steady sine waves, whose level and pitch are easy to measure.
const TONES: &str = r#"(sounds: {
    "tone": (volume: 0.5, pitch_variation: 0, most_at_once: 16, range: 1000,
        voices: [(pitch: (441, 441), hold_secs: 1.14, attack_secs: 0.005, decay_secs: 0.005)]),
    "varied": (pitch_variation: 2, voices: [(pitch: (1000, 1000), hold_secs: 0.4, decay_secs: 0.01)]),
    "solo": (pitch_variation: 0, most_at_once: 1, range: 1000, voices: [(hold_secs: 1)]),
})"#;

fn stock_bank() -> Arc<Bank> {
    static BANK: LazyLock<Arc<Bank>> = LazyLock::new(|| Arc::new(render_all(&stock_config().sounds)));
    Arc::clone(&BANK)
}

fn bank_with(sounds: &str) -> Arc<Bank> {
    let mut added = config_with(&[("sounds.ron", sounds)]).sounds.clone();
    let stock = stock_bank();
    added.retain(|name, _| !stock.contains_key(name));
    Arc::new(render_all(&added))
}

fn mixer_of(bank: Arc<Bank>) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.set_bank(bank);
    mixer
}

fn music_mixer(tension: f32) -> Mixer {
    let mut mixer = mixer_of(stock_bank());
    mixer.set_music(stock_config().music.clone());
    mixer.set_tension(tension);
    mixer
}

/// The left and right channels, as read back from a file of 32-bit samples, which clips nothing.
fn record(mixer: &mut Mixer, secs: f32) -> [Vec<f32>; 2] {
    const HEADER_BYTES: usize = 44;
    let channels = |samples: &[f32]| -> [Vec<f32>; 2] {
        [0, 1].map(|side| samples.iter().skip(side).step_by(2).copied().collect())
    };
    let mut mixed = vec![0.0; (secs * RATE) as usize * 2];
    mixer.fill(&mut mixed);
    let [left, right] = channels(&mixed);
    let mut wave = Wave::from_samples(f64::from(SAMPLE_RATE), &left);
    wave.push_channel(&right);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mix.wav");
    wave.save_wav32(&path).unwrap();
    let bytes = std::fs::read(&path).unwrap();
    let (words, _) = bytes[HEADER_BYTES..].as_chunks::<4>();
    let saved: Vec<f32> = words.iter().copied().map(f32::from_le_bytes).collect();
    assert!(saved.len() == mixed.len() && saved.iter().all(|sample| sample.is_finite()));
    channels(&saved)
}

fn record_left(mixer: &mut Mixer, secs: f32) -> Vec<f32> {
    let [left, _] = record(mixer, secs);
    left
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample.abs()).fold(0.0, f32::max)
}

fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// The level of each twentieth of a second.
fn levels(samples: &[f32]) -> Vec<f32> {
    samples.chunks(SAMPLE_RATE as usize / 20).map(rms).collect()
}

fn largest_step(samples: &[f32]) -> f32 {
    samples.iter().zip(&samples[1..]).map(|(a, b)| (b - a).abs()).fold(0.0, f32::max)
}

fn hertz(samples: &[f32]) -> f32 {
    let rises = samples.iter().zip(&samples[1..]).filter(|(a, b)| **a < 0.0 && **b >= 0.0).count();
    rises as f32 * RATE / samples.len() as f32
}

/// The most that "tone" moves between samples at a peak level, with a tenth to spare.
fn smooth_step(level: f32) -> f32 {
    1.1 * level * std::f32::consts::TAU * 441.0 / RATE
}

#[test]
fn every_stock_sound_is_audible_and_ends() {
    let bank = stock_bank();
    for (name, clip) in bank.iter() {
        let mut mixer = mixer_of(Arc::clone(&bank));
        mixer.play(*name, Vec2::ZERO);
        let heard = record_left(&mut mixer, clip.samples.len() as f32 / RATE * 1.25 + 0.05);
        assert!(peak(&levels(&heard)) > 0.002, "{name} is inaudible");
        assert!(peak(&heard) <= clip.recipe.volume * 1.001, "{name} is above its volume");
        assert_eq!(mixer.voices(), 0, "{name} never ends");
    }
}

#[test]
fn every_stock_sound_peaks_at_its_volume_with_no_click_or_offset() {
    for (name, clip) in stock_bank().iter() {
        let (samples, volume) = (&clip.samples, clip.recipe.volume);
        assert!((peak(samples) - volume).abs() < 1e-4, "{name} misses its volume");
        assert!(peak(&samples[..3]) < 0.1 * volume, "{name} starts with a click");
        assert!(peak(&samples[samples.len() - 3..]) < 0.01 * volume, "{name} ends with a click");
        let mean = samples.iter().sum::<f32>() / samples.len() as f32;
        assert!(mean.abs() < 1e-4, "{name} is offset by {mean}");
    }
}

#[test]
fn every_stock_weapon_has_a_sound_of_its_own() {
    let (config, bank) = (stock_config(), stock_bank());
    let mut sounds = std::collections::HashSet::new();
    for (name, weapon) in &config.weapons {
        let sound = weapon.sound.map(|sound| sound.name).unwrap_or_default();
        assert!(bank.contains_key(&sound), "{name} names no sound");
        assert!(sounds.insert(sound), "{name} shares its sound");
    }
}

#[test]
fn recipes_at_the_limits_of_their_fields_stay_finite() {
    let bank = bank_with(
        r#"(sounds: {
            "empty": (voices: []),
            "instant": (voices: [(attack_secs: 0, decay_secs: 0)]),
            "one sample": (voices: [(attack_secs: 0, decay_secs: 0.00002)]),
            "mute": (voices: [(level: 0)]),
            "shrill": (volume: 1, pitch_variation: 12, voices: [
                (wave: Saw, pitch: (20000, 10), lowpass: (20000, 10), vibrato: (200, 24)),
                (wave: Square, pitch: (10, 20000), lowpass: (10, 10), highpass: 20000, vibrato: (200, 24)),
            ]),
        })"#,
    );
    assert_eq!(bank.len(), 5);
    let mut mixer = mixer_of(Arc::clone(&bank));
    for (name, clip) in bank.iter() {
        assert!(clip.samples.iter().all(|sample| sample.is_finite()), "{name}");
        mixer.play(*name, Vec2::ZERO);
        mixer.play(*name, Vec2::NAN);
        mixer.set_loop(*name, 1.0, f32::NAN);
    }
    assert!(peak(&record_left(&mut mixer, 0.5)) <= CEILING + 1e-4);
}

#[test]
fn a_pile_up_of_200_explosions_never_clips() {
    let mut mixer = music_mixer(1.0);
    for name in LOOPS {
        mixer.set_loop(Name::new(name), 1.0, 1.0);
    }
    let mut loudest = 0.0_f32;
    for _ in 0..10 {
        for _ in 0..10 {
            mixer.play(Name::new("explosion"), Vec2::ZERO);
            mixer.play(Name::new("big explosion"), Vec2::ZERO);
        }
        let [left, right] = record(&mut mixer, 0.05);
        loudest = loudest.max(peak(&left)).max(peak(&right));
    }
    assert!((0.8..=CEILING + 1e-4).contains(&loudest), "peaks at {loudest}");
}

#[test]
fn the_limiter_keeps_the_shape_of_a_wave() {
    let mut mixer = mixer_of(bank_with(TONES));
    for _ in 0..16 {
        mixer.play(Name::new("tone"), Vec2::ZERO);
    }
    let heard = record_left(&mut mixer, 1.0);
    assert!(peak(&heard) <= CEILING + 1e-4);
    // A sine wave's peak is √2 times its mean level; cut flat, it would be near 1.
    let steady = &heard[heard.len() / 2..];
    assert!((peak(steady) / rms(steady) - std::f32::consts::SQRT_2).abs() < 0.03);
}

#[test]
fn a_sound_is_louder_on_its_own_side() {
    let bank = bank_with(TONES);
    let right_over_left = |offset: Vec2| {
        let mut mixer = mixer_of(Arc::clone(&bank));
        mixer.play(Name::new("tone"), offset);
        let [left, right] = record(&mut mixer, 0.2);
        rms(&right) / rms(&left)
    };
    assert!(right_over_left(Vec2::new(600.0, 0.0)) > 2.0);
    assert!(right_over_left(Vec2::new(-600.0, 0.0)) < 0.5);
    assert!((right_over_left(Vec2::new(0.0, 600.0)) - 1.0).abs() < 1e-4);
}

#[test]
fn a_sound_fades_to_silence_at_its_range() {
    let bank = bank_with(TONES);
    let [here, near, far, at_range] = [0.0, 300.0, 900.0, 1000.0].map(|distance| {
        let mut mixer = mixer_of(Arc::clone(&bank));
        mixer.play(Name::new("tone"), Vec2::new(0.0, distance));
        peak(&record_left(&mut mixer, 0.2))
    });
    assert!(here > near && near > far && far > 0.0 && far < here / 20.0);
    assert_eq!(at_range, 0.0);
}

#[test]
fn an_unknown_name_is_silent() {
    let mut mixer = mixer_of(stock_bank());
    mixer.play(Name::new("no such sound"), Vec2::ZERO);
    mixer.set_loop(Name::new("no such loop"), 1.0, 1.0);
    assert_eq!(mixer.voices(), 0);
    assert_eq!(peak(&record_left(&mut mixer, 0.1)), 0.0);
}

#[test]
fn voices_are_limited_for_each_sound_and_in_all() {
    let bank = stock_bank();
    let mut mixer = mixer_of(Arc::clone(&bank));
    let explosion = Name::new("explosion");
    for _ in 0..50 {
        mixer.play(explosion, Vec2::ZERO);
    }
    assert_eq!(mixer.voices(), bank[&explosion].recipe.most_at_once as usize);
    for name in bank.keys().chain(bank.keys()) {
        mixer.play(*name, Vec2::ZERO);
    }
    assert_eq!(mixer.voices(), MOST_VOICES);
}

#[test]
fn at_the_limit_the_quieter_sound_gives_way() {
    let bank = bank_with(TONES);
    for distances in [[0.0, 800.0], [800.0, 0.0]] {
        let mut mixer = mixer_of(Arc::clone(&bank));
        let mut heard = Vec::new();
        for distance in distances {
            mixer.play(Name::new("solo"), Vec2::new(0.0, distance));
            heard.extend(record_left(&mut mixer, 0.2));
        }
        assert_eq!(mixer.voices(), 1);
        assert!((peak(&heard[heard.len() * 3 / 4..]) - 0.5).abs() < 0.05);
    }
}

#[test]
fn pitch_varies_within_the_recipes_limit() {
    let mut mixer = mixer_of(bank_with(TONES));
    let (mut lowest, mut highest) = (f32::MAX, 0.0_f32);
    for _ in 0..20 {
        mixer.play(Name::new("varied"), Vec2::ZERO);
        let pitch = hertz(&record_left(&mut mixer, 0.6)[2_000..13_000]);
        (lowest, highest) = (lowest.min(pitch), highest.max(pitch));
    }
    // Two semitones from 1000 Hz are 891 and 1122.
    assert!(lowest > 880.0 && highest < 1133.0 && highest - lowest > 100.0, "{lowest} to {highest} Hz");
}

#[test]
fn a_loop_starts_repeats_and_stops_without_a_click() {
    let mut mixer = mixer_of(bank_with(TONES));
    mixer.set_loop(Name::new("tone"), 1.0, 1.0);
    let mut heard = record_left(&mut mixer, 3.5);
    assert!(levels(&heard)[4..].iter().all(|&level| level > 0.3));
    mixer.set_loop(Name::new("tone"), 0.0, 1.0);
    heard.extend(record_left(&mut mixer, 0.3));
    assert!(largest_step(&heard) < smooth_step(0.5));
    assert_eq!(peak(&record_left(&mut mixer, 0.1)), 0.0);
}

#[test]
fn a_loop_follows_its_pitch() {
    let mut mixer = mixer_of(bank_with(TONES));
    mixer.set_loop(Name::new("tone"), 1.0, 1.0);
    mixer.set_loop(Name::new("tone"), 1.0, 2.0);
    let heard = record_left(&mut mixer, 1.0);
    assert!((hertz(&heard[heard.len() / 2..]) - 882.0).abs() < 10.0);
}

#[test]
fn stock_loops_have_no_gap() {
    for name in LOOPS {
        let mut mixer = mixer_of(stock_bank());
        mixer.set_loop(Name::new(name), 1.0, 1.0);
        let heard = levels(&record_left(&mut mixer, 7.0));
        assert!(heard[4..].iter().all(|&level| level > 0.3 * peak(&heard)), "{name}");
    }
}

#[test]
fn each_volume_governs_its_own_sounds() {
    let level = |master: f32, effects: f32, music: f32| {
        let mut mixer = music_mixer(1.0);
        mixer.set_volumes(Volumes { master, effects, music });
        mixer.play(Name::new("explosion"), Vec2::ZERO);
        rms(&record_left(&mut mixer, 0.5))
    };
    assert_eq!(level(0.0, 1.0, 1.0), 0.0);
    assert_eq!(level(1.0, 0.0, 0.0), 0.0);
    assert!((level(1.0, 0.5, 0.0) / level(1.0, 1.0, 0.0) - 0.5).abs() < 0.01);
    assert!((level(0.5, 0.0, 0.5) / level(1.0, 0.0, 1.0) - 0.25).abs() < 0.01);
}

#[test]
fn music_is_quieter_than_a_shot() {
    let mut mixer = mixer_of(stock_bank());
    mixer.play(Name::new("shot"), Vec2::ZERO);
    let shot = peak(&levels(&record_left(&mut mixer, 0.2)));
    let music = peak(&levels(&record_left(&mut music_mixer(1.0), 12.0)));
    assert!(music > 0.01 && music < shot, "music {music}, shot {shot}");
}

#[test]
fn music_is_busier_at_high_tension() {
    let [calm, middling, tense] = [0.0, 0.5, 1.0].map(|tension| {
        let mut sequencer = Sequencer::default();
        sequencer.music = stock_config().music.clone();
        sequencer.tension = tension;
        (0..3_000).map(|_| sequencer.advance(441).len()).sum::<usize>()
    });
    assert!(calm > 0 && middling > 2 * calm && tense > 2 * middling, "{calm}, {middling} and {tense} notes");
    let [calm, tense] = [0.0, 1.0].map(|tension| rms(&record_left(&mut music_mixer(tension), 12.0)));
    assert!(tense > calm);
}
