//! Draws frames. Each picture is built anew as a few lists of triangles and sprites, then drawn in one pass.

mod afterglow;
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
mod sides;
mod sky;
pub mod stage;

use bevy::prelude::*;

pub use afterglow::Afterglow;
pub use camera::Viewpoint;
pub use ink::Ink;
pub use sides::{Side, Sides};

use crate::director::{Director, Session};
use crate::frame::{Frame, Scene};
use crate::particles::Sprite;
use crate::phase::Phase;
use crate::settings::{Quality, Settings};
use canvas::Canvas;
use stage::Stage;

pub fn plugin(app: &mut App) {
    app.init_resource::<Viewpoint>()
        .init_resource::<Picture>()
        .init_resource::<Stage>()
        .init_resource::<Afterglow>();
    app.add_plugins((render::plugin, compose::plugin));
    app.add_systems(
        Update,
        (camera::move_camera, afterglow::play_effects, paint).chain().in_set(Phase::Show),
    );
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
    sky::paint(over, &moment, viewpoint.share_of_drop(moment.scene));
    fighters::paint(over, &moment, &afterglow.wakes, true);
    fighters::paint_gauges(over, &moment);
    bullets::paint(over, &moment, true);
}
