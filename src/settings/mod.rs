//! What the player has chosen.

pub mod bindings;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::kept::Merge;
use bindings::Bindings;

/// A field added later takes its default, so older files open unchanged.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Each from 0 to 1.
    pub master_volume: f32,
    pub effects_volume: f32,
    pub music_volume: f32,
    pub fullscreen: bool,
    pub vsync: bool,
    /// Frames a second, or 0 for no cap.
    pub frame_cap: u32,
    /// `None` leaves it to the game.
    pub quality: Option<Quality>,
    pub ui_scale: f32,
    pub color_blind: bool,
    pub shake: bool,
    pub flashes: bool,
    /// The move keys thrust along the nose and turn, instead of moving in screen directions.
    pub thrust_and_turn: bool,
    pub auto_fire: bool,
    pub aim_assist: bool,
    pub bindings: Bindings,
    /// What suits the graphics adapter.
    #[serde(skip)]
    pub automatic_quality: Quality,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            master_volume: 0.8,
            effects_volume: 1.0,
            music_volume: 0.7,
            fullscreen: false,
            vsync: true,
            frame_cap: 0,
            quality: None,
            ui_scale: 1.0,
            color_blind: false,
            shake: true,
            flashes: true,
            thrust_and_turn: false,
            auto_fire: false,
            aim_assist: false,
            bindings: default(),
            automatic_quality: default(),
        }
    }
}

impl Settings {
    pub const UI_SCALES: std::ops::RangeInclusive<f32> = 0.6..=1.25;

    pub fn quality(&self) -> Quality {
        self.quality.unwrap_or(self.automatic_quality)
    }

    /// Brings hand-edited values into range.
    pub fn tidied(mut self) -> Self {
        let within = |value: f32, low: f32, high: f32| {
            if value.is_nan() { high.min(1.0) } else { value.clamp(low, high) }
        };
        for volume in [&mut self.master_volume, &mut self.effects_volume, &mut self.music_volume] {
            *volume = within(*volume, 0.0, 1.0);
        }
        self.ui_scale = within(self.ui_scale, *Self::UI_SCALES.start(), *Self::UI_SCALES.end());
        self.frame_cap = if self.frame_cap == 0 { 0 } else { self.frame_cap.max(15) };
        self
    }
}

impl Merge for Settings {
    fn merge(&mut self, before: &Self, after: &Self) {
        macro_rules! take_changed {
            ($($field:ident)*) => {
                // A pattern, so that a field missing from the list doesn't compile.
                let Settings { $($field,)* bindings: _, automatic_quality: _ } = *after;
                $(if $field != before.$field {
                    self.$field = $field;
                })*
            };
        }
        take_changed! {
            master_volume effects_volume music_volume fullscreen vsync frame_cap quality ui_scale
            color_blind shake flashes thrust_and_turn auto_fire aim_assist
        }
        self.bindings.merge(&before.bindings, &after.bindings);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    #[default]
    Low,
    Medium,
    High,
}

impl Quality {
    pub fn particle_budget(self) -> usize {
        [4_000, 40_000, 200_000][self as usize]
    }

    /// How many times over large particles may cover the screen.
    pub fn particle_screens(self) -> f32 {
        [0.4, 6.0, 20.0][self as usize]
    }

    /// Rows in the sheets that the ground and fog are shaded on.
    pub fn ground_rows(self) -> f32 {
        [20.0, 45.0, 70.0][self as usize]
    }
}
