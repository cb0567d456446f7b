//! Draws frames. Each picture is built anew as a few lists of triangles and sprites, then drawn in one pass.

mod bullets;
pub mod camera;
mod canvas;
mod compose;
mod fighters;
mod fog;
mod ground;
mod hazards;
pub mod icons;
mod ink;
mod loot;
mod noise;
mod obstacles;
mod patterns;
mod render;
mod sky;
pub mod stage;

use std::sync::Arc;

use bevy::prelude::*;

pub use camera::Viewpoint;
pub use ink::Ink;

use crate::config::{Palette, Theme};
use crate::director::{Director, Session};
use crate::frame::{FighterId, Frame, Scene};
use crate::particles::{Spectacle, Sprite};
use crate::settings::{Quality, Settings};
use crate::window::Phase;
use canvas::Canvas;
use fighters::Wakes;
use stage::Stage;

/// When more frames than this pass for one picture, effects are played for the last ones only.
const MOST_EFFECT_CYCLES: usize = 6;

pub fn plugin(app: &mut App) {
    app.init_resource::<Viewpoint>()
        .init_resource::<Picture>()
        .init_resource::<Stage>()
        .init_resource::<Afterglow>();
    app.add_plugins((render::plugin, compose::plugin));
    app.add_systems(Update, (camera::move_camera, play_effects, paint).chain().in_set(Phase::Show));
}

/// One picture, in the order in which it is drawn.
#[derive(Resource, Default)]
pub struct Picture {
    ground: Canvas,
    under: Canvas,
    sprites: Vec<Sprite>,
    over: Canvas,
    area: Rect,
    units_a_pixel: f32,
    contour: Ink,
}

/// What lingers from past frames.
#[derive(Resource, Default)]
pub struct Afterglow {
    pub spectacle: Option<Spectacle>,
    wakes: Wakes,
    /// What they were made for: the scene, the session and its count of cuts.
    made_for: Option<(Arc<Scene>, u32, u32)>,
}

/// Tells friend from foe, for whoever is watching.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub theme: &'a Theme,
    pub palette: &'a Palette,
    /// The fighter that the viewer flies, or flew last. A spectator has none.
    pub own: Option<FighterId>,
    team_size: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Me,
    Ally,
    Enemy,
    /// Seen by a spectator.
    Neutral,
}

impl<'a> Sides<'a> {
    pub fn new(theme: &'a Theme, settings: &Settings, session: &Session) -> Self {
        let palette = if settings.color_blind { &theme.color_blind_palette } else { &theme.palette };
        let is_watching_others = |seat: &&crate::director::Seat| {
            !session
                .scene()
                .members(session.scene().team_of(seat.fighter))
                .any(|id| session.frame().fighters[id].is_alive())
        };
        let own = session.seat.as_ref().filter(|seat| !is_watching_others(seat)).map(|seat| seat.fighter);
        Self { theme, palette, own, team_size: session.scene().team_size }
    }

    pub fn side(&self, id: FighterId) -> Side {
        match self.own {
            None => Side::Neutral,
            Some(own) if own == id => Side::Me,
            Some(own) if own / self.team_size == id / self.team_size => Side::Ally,
            Some(_) => Side::Enemy,
        }
    }

    pub fn ink(&self, id: FighterId) -> Ink {
        Ink::from(match self.side(id) {
            Side::Me => self.palette.me,
            Side::Ally => self.palette.ally,
            Side::Enemy => self.palette.enemy,
            Side::Neutral => self.theme.teams[id / self.team_size % self.theme.teams.len()],
        })
    }

    pub fn tier(&self, tier: u32) -> Ink {
        let ink = Ink::from(self.palette.tiers[(tier.clamp(1, 4) - 1) as usize]);
        if tier == 0 { ink.shade(0.6) } else { ink }
    }

    pub fn fog(&self, level: u32, levels: u32) -> Ink {
        Ink::from(self.palette.fog.0)
            .mix(self.palette.fog.1.into(), (level - 1) as f32 / (levels.max(2) - 1) as f32)
    }
}

/// All that the painters read.
struct Moment<'a> {
    session: &'a Session,
    scene: &'a Scene,
    frame: &'a Frame,
    sides: Sides<'a>,
    quality: Quality,
    flashes: bool,
    /// Match time, so that everything that moves pauses and slows with the match.
    secs: f32,
    /// The share of a cycle by which the picture is behind the frame.
    lag: f32,
}

fn play_effects(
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

fn paint(
    director: NonSend<Director>,
    (settings, viewpoint, afterglow): (Res<Settings>, Res<Viewpoint>, Res<Afterglow>),
    time: Res<Time<Real>>,
    mut stage: ResMut<Stage>,
    picture: ResMut<Picture>,
) {
    let (session, theme, picture) =
        (&director.session, &director.contest().config.theme, picture.into_inner());
    let moment = Moment {
        session,
        scene: session.scene(),
        frame: session.frame(),
        sides: Sides::new(theme, &settings, session),
        quality: settings.quality(),
        flashes: settings.flashes,
        secs: session.secs(),
        lag: 1.0 - session.playback.blend(),
    };
    (picture.area, picture.units_a_pixel) =
        stage.framing(&viewpoint).unwrap_or((viewpoint.area(), viewpoint.units_a_pixel));
    picture.contour = Ink::from(theme.ground_lines).with_opacity(0.085);
    let Picture { ground, under, sprites, over, area, units_a_pixel, .. } = picture;
    for canvas in [&mut *ground, &mut *under, &mut *over] {
        canvas.begin(*area, *units_a_pixel);
    }
    if stage.play(time.delta_secs(), moment.quality, *area, sprites) {
        return ground::paint(ground, theme, None, moment.quality, Ink::CLEAR);
    }

    ground::paint(ground, theme, Some(moment.scene), moment.quality, hazards::glare(&moment));
    ground::paint_markings(under, &moment);
    fog::paint_ground(under, &moment);
    hazards::paint(under, &moment);
    obstacles::paint(under, &moment);
    loot::paint(under, &moment);
    bullets::paint(under, &moment, false);
    fighters::paint(under, &moment, &afterglow.wakes, false);
    sprites.clear();
    if let Some(spectacle) = &afterglow.spectacle {
        spectacle.particles.draw(session.playback.blend(), moment.quality.particle_screens(), sprites);
    }
    fog::paint(over, &moment);
    sky::paint(over, &moment, viewpoint.altitude);
    fighters::paint(over, &moment, &afterglow.wakes, true);
    fighters::paint_gauges(over, &moment);
    bullets::paint(over, &moment, true);
}
