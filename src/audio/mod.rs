//! Sound: one endless stream from our own mixer. With no audio device, nothing reads it.

mod cues;
pub mod mixer;
pub mod music;
pub mod synth;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use bevy::audio::{AddAudioSource, ChannelCount, Decodable, SampleRate, Source};
use bevy::prelude::*;

use crate::config::{Sound, Table};
use crate::director::Director;
use crate::name::Name;
use crate::phase::Phase;
use crate::settings::Settings;
use mixer::{Mixer, Volumes};

/// Stereo samples mixed at a time: about 6 ms.
const BLOCK: usize = 512;

pub fn plugin(app: &mut App) {
    app.init_resource::<Speaker>().add_audio_source::<Speaker>();
    app.add_systems(Startup, start_stream)
        .add_systems(Update, (follow_config, cues::play_cues).chain().in_set(Phase::Sound));
}

#[derive(Resource, Clone, Default, Asset, TypePath)]
pub struct Speaker(Arc<Mutex<Mixer>>);

impl Speaker {
    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays a sound that has no place, such as a menu's.
    pub fn play(&self, name: &str) {
        self.mixer().play(Name::new(name), Vec2::ZERO);
    }
}

pub struct Stream {
    speaker: Speaker,
    block: [f32; BLOCK],
    next: usize,
}

impl Decodable for Speaker {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream { speaker: self.clone(), block: [0.0; BLOCK], next: 0 }
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == BLOCK {
            self.speaker.mixer().fill(&mut self.block);
            self.next = 0;
        }
        self.next += 1;
        Some(self.block[self.next - 1])
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(synth::SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

fn start_stream(speaker: Res<Speaker>, mut streams: ResMut<Assets<Speaker>>, mut commands: Commands) {
    commands.spawn(AudioPlayer(streams.add(speaker.clone())));
}

/// Synthesises the sounds again whenever their recipes change, off the main thread.
fn follow_config(
    director: NonSend<Director>,
    settings: Res<Settings>,
    speaker: Res<Speaker>,
    mut known: Local<(Option<u32>, Table<Sound>)>,
    mut rendering: Local<Option<JoinHandle<()>>>,
) {
    speaker.mixer().set_volumes(Volumes {
        master: settings.master_volume,
        effects: settings.effects_volume,
        music: settings.music_volume,
    });
    if known.0.replace(director.reloads) == Some(director.reloads) {
        return;
    }
    let config = director.contest().config.clone();
    speaker.mixer().set_music(config.music.clone());
    if known.1 != config.sounds {
        known.1.clone_from(&config.sounds);
        let (speaker, earlier) = (speaker.clone(), rendering.take());
        *rendering = Some(std::thread::spawn(move || {
            // In turn, so that an older bank that is slow to make can't replace a newer one.
            if let Some(earlier) = earlier {
                _ = earlier.join();
            }
            let bank = Arc::new(synth::render_all(&config.sounds));
            speaker.mixer().set_bank(bank);
        }));
    }
}
