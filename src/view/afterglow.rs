//! Keeps particles and wakes in step with the frames on show.

use std::sync::Arc;

use bevy::prelude::*;

use super::Viewpoint;
use super::fighters::Wakes;
use crate::director::Director;
use crate::frame::Scene;
use crate::particles::Spectacle;
use crate::settings::Settings;

/// When more frames than this pass for one picture, effects are played for the last ones only.
const MOST_EFFECT_CYCLES: usize = 6;

/// What lingers from past frames.
#[derive(Resource, Default)]
pub struct Afterglow {
    pub spectacle: Option<Spectacle>,
    pub(super) wakes: Wakes,
    /// What they were made for: the scene, the session and its count of cuts.
    made_for: Option<(Arc<Scene>, u32, u32)>,
}

pub(super) fn play_effects(
    director: NonSend<Director>,
    settings: Res<Settings>,
    viewpoint: Res<Viewpoint>,
    mut afterglow: ResMut<Afterglow>,
) {
    let session = &director.session;
    let (scene, budget) = (session.scene(), settings.quality().particle_budget());
    let is_current = |(made_for, sessions, cuts): &(Arc<Scene>, u32, u32)| {
        let looks_alike = Arc::ptr_eq(made_for, scene)
            || (&made_for.effects, &made_for.elements) == (&scene.effects, &scene.elements);
        looks_alike && (*sessions, *cuts) == (director.sessions, session.cuts)
    };
    if !afterglow.made_for.as_ref().is_some_and(is_current) {
        *afterglow = Afterglow::default();
    }
    afterglow.made_for = Some((scene.clone(), director.sessions, session.cuts));
    let Afterglow { spectacle, wakes, .. } = &mut *afterglow;
    let spectacle = spectacle.get_or_insert_with(|| Spectacle::new(scene, budget));
    (spectacle.particles.budget, spectacle.particles.view) = (budget, viewpoint.area());
    let passed = session.passed();
    if passed.len() > MOST_EFFECT_CYCLES {
        *wakes = Wakes::default();
    }
    for frame in &passed[passed.len().saturating_sub(MOST_EFFECT_CYCLES)..] {
        spectacle.play(frame, scene);
        wakes.follow(frame);
    }
}
