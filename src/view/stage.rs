//! Plays one effect in a loop on bare ground, in place of the match, for the workshop.

use std::sync::Arc;

use bevy::prelude::*;

use super::Viewpoint;
use crate::config::Config;
use crate::name::Name;
use crate::particles::{Particles, Site, Sprite};
use crate::settings::Quality;

/// The height of the picture, in units.
const HEIGHT: f32 = 520.0;
/// Cycles of rest between plays.
const REST: u32 = 15;

#[derive(Resource, Default)]
pub struct Stage {
    show: Option<Show>,
}

struct Show {
    config: Arc<Config>,
    effect: Name,
    particles: Particles,
    rested: u32,
    blend: f32,
}

impl Stage {
    /// Puts an effect on, or with `None` goes back to the match.
    pub fn set(&mut self, wanted: Option<(&Arc<Config>, Name)>) {
        let is_on = |(config, effect): (&Arc<Config>, Name)| {
            self.show.as_ref().is_some_and(|on| Arc::ptr_eq(&on.config, config) && on.effect == effect)
        };
        if !wanted.is_some_and(is_on) {
            self.show = wanted.map(|(config, effect)| Show {
                config: config.clone(),
                effect,
                particles: Particles::new(&config.effects, &config.elements, 0),
                rested: REST,
                blend: 0.0,
            });
        }
    }

    pub fn live_particles(&self) -> Option<usize> {
        self.show.as_ref().map(|show| show.particles.live())
    }

    /// The area on screen and the units in a pixel, while an effect is on.
    pub(super) fn framing(&self, viewpoint: &Viewpoint) -> Option<(Rect, f32)> {
        let units_a_pixel = HEIGHT / viewpoint.pixels.y;
        let center = -viewpoint.off_center * viewpoint.pixels * units_a_pixel;
        self.show
            .as_ref()
            .map(|_| (Rect::from_center_size(center, viewpoint.pixels * units_a_pixel), units_a_pixel))
    }

    /// Says whether an effect is on.
    pub(super) fn play(
        &mut self,
        secs: f32,
        quality: Quality,
        area: Rect,
        sprites: &mut Vec<Sprite>,
    ) -> bool {
        let Some(Show { config, effect, particles, rested, blend }) = &mut self.show else { return false };
        (particles.budget, particles.view) = (quality.particle_budget(), area);
        *blend += secs.min(0.1) * config.game.cycles_per_second as f32;
        while *blend >= 1.0 {
            *blend -= 1.0;
            particles.step();
            *rested += u32::from(particles.is_finished());
            if *rested > REST {
                *rested = 0;
                particles.start(*effect, Site::default());
            }
        }
        particles.sounds.clear();
        particles.draw(*blend, quality.particle_screens(), sprites);
        true
    }
}
