//! The music bed: which notes to play, and when. It tightens as tension goes from 0 to 1.

use super::synth::SAMPLE_RATE;
use crate::config::Music;
use crate::name::Name;

/// A step is half a beat.
const STEPS_IN_A_BAR: usize = 16;
const NEVER: f32 = f32::INFINITY;

/// For each step of a bar, the tension from which an instrument plays on it.
type Part = [f32; STEPS_IN_A_BAR];

const LEAD: Part = [0.0, 0.9, 0.55, 0.8, 0.3, 0.95, 0.0, 0.7, 0.15, 0.9, 0.45, 0.65, 0.0, 0.85, 0.35, 0.75];
const BASS: Part =
    [0.0, NEVER, 0.6, 0.85, 0.4, NEVER, 0.6, 0.85, 0.2, NEVER, 0.6, 0.85, 0.4, NEVER, 0.6, 0.75];
const TICK: Part = [0.8, 0.55, 0.3, 0.55, 0.8, 0.55, 0.3, 0.55, 0.8, 0.55, 0.3, 0.55, 0.8, 0.55, 0.3, 0.45];

pub struct Note {
    /// A sound's name.
    pub instrument: Name,
    /// From the instrument's own pitch.
    pub semitones: f32,
    pub level: f32,
    /// From -1, left, to 1, right.
    pub pan: f32,
}

pub struct Sequencer {
    pub music: Music,
    pub tension: f32,
    step: usize,
    frames_to_step: f32,
    /// Pad, bass, lead and tick, looked up once because `Name::new` takes a lock.
    instruments: [Name; 4],
}

impl Default for Sequencer {
    fn default() -> Self {
        Self {
            music: Music::default(),
            tension: 0.0,
            step: 0,
            frames_to_step: 0.0,
            instruments: ["music pad", "music bass", "music lead", "music tick"].map(Name::new),
        }
    }
}

impl Sequencer {
    /// The notes that start in the next `frames`, which must be shorter than a step.
    pub fn advance(&mut self, frames: usize) -> Vec<Note> {
        if self.music.chords.is_empty() || self.music.melody.is_empty() {
            return Vec::new();
        }
        self.frames_to_step -= frames as f32;
        if self.frames_to_step > 0.0 {
            return Vec::new();
        }
        let (calm, tense) = self.music.tempo;
        let steps_a_minute = 2.0 * (calm + (tense - calm) * self.tension);
        self.frames_to_step += SAMPLE_RATE as f32 * 60.0 / steps_a_minute;
        let notes = self.notes();
        self.step += 1;
        notes
    }

    fn notes(&self) -> Vec<Note> {
        let tension = self.tension;
        let Music { chords, melody, .. } = &self.music;
        let [pad, bass, lead, tick] = self.instruments;
        let in_bar = self.step % STEPS_IN_A_BAR;
        let root = chords[self.step / STEPS_IN_A_BAR % chords.len()];
        let tune = root + melody[self.step % melody.len()];
        let accent = [1.0_f32, 0.6, 0.8, 0.6][in_bar % 4] * (0.75 + 0.25 * tension);
        let sway = [-0.3_f32, 0.1, 0.3][self.step % 3];
        let parts = [
            (in_bar == 0, Note { instrument: pad, semitones: root, level: 1.0, pan: 0.0 }),
            (tension >= BASS[in_bar], Note { instrument: bass, semitones: root, level: accent, pan: 0.0 }),
            (tension >= LEAD[in_bar], Note { instrument: lead, semitones: tune, level: accent, pan: sway }),
            (tension >= TICK[in_bar], Note { instrument: tick, semitones: 0.0, level: accent, pan: -sway }),
        ];
        parts.into_iter().filter(|(plays, _)| *plays).map(|(_, note)| note).collect()
    }
}
