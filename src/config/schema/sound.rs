//! `sounds.ron`.

use serde::{Deserialize, Serialize};

use crate::config::kind::{List, Positive, Real, Share, Whole, plain_kind};
use crate::config::record::record;

type Hertz = Real<10, 20_000>;
type Semitones = Real<-48, 48>;

record! {
    pub struct Music as "the sounds file" {
        /// Beats a minute in the first stage, and in the last.
        tempo: (Real<20, 300>, Real<20, 300>),
        /// The root of each bar of eight beats, in semitones from the instruments' own pitch.
        chords: List<Semitones, 1>,
        /// The melody's notes, in semitones from the root. More of them play as the stages pass.
        melody: List<Semitones, 1>,
    }
}

record! {
    pub struct Sound as "a sound" {
        /// The tones and noises that are added together to make it.
        voices: List<Voice, 0, 16> = "[]",
        /// Its peak level.
        volume: Share = "0.5",
        /// Each play is up to this many semitones higher or lower.
        pitch_variation: Real<0, 12> = "0.5",
        /// The most copies that play at once.
        most_at_once: Whole<1, 16> = "4",
        /// It fades to silence at this distance from the listener, in units.
        range: Positive<1_000_000> = "1500",
    }
}

record! {
    pub struct Voice as "a voice" {
        /// The waveform.
        wave: Wave = "Sine",
        /// Hertz at its start and at its end.
        pitch: (Hertz, Hertz) = "(440, 440)",
        /// The low-pass filter's cutoff in hertz, at its start and at its end.
        lowpass: (Hertz, Hertz) = "(16000, 16000)",
        /// The high-pass filter's cutoff in hertz.
        highpass: Hertz = "20",
        /// Silence before it starts.
        delay_secs: Real<0, 10> = "0",
        /// How long it takes to swell.
        attack_secs: Real<0, 10> = "0.003",
        /// How long it holds its level.
        hold_secs: Real<0, 10> = "0",
        /// How long it takes to die away.
        decay_secs: Real<0, 10> = "0.2",
        /// Its level among the sound's voices.
        level: Share = "1",
        /// A wobble in pitch: times a second, and depth in semitones.
        vibrato: (Real<0, 200>, Real<0, 24>) = "(0, 0)",
    }
}

impl Voice {
    pub fn secs(&self) -> f32 {
        self.attack_secs + self.hold_secs + self.decay_secs
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wave {
    #[default]
    Sine,
    Triangle,
    Saw,
    Square,
    Noise,
}

plain_kind!(Wave, "`Sine`, `Triangle`, `Saw`, `Square` or `Noise`");
