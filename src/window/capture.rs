//! Draws moments of a match to PNG files, with no window.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bevy::camera::RenderTarget;
use bevy::image::ImageFormat;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;

use crate::director::Director;
use crate::frame::Intent;
use crate::phase::Phase;
use crate::settings::{Quality, Settings};
use crate::storage;
use crate::ui::Interface;
use crate::view::Viewpoint;
use crate::view::camera::Framing;

/// Match time between the pictures of a series.
const PICTURE_SECS: f32 = 1.0 / 25.0;
/// The match is played at its true pace for this long before the moment, so that effects have built up.
const RUN_UP_SECS: f32 = 2.4;

#[derive(Resource)]
pub struct Capture {
    pub path: PathBuf,
    pub cycle: u32,
    pub pictures: u32,
    pub shows_hud: bool,
    pub report: Arc<CaptureReport>,
}

#[derive(Default)]
pub struct CaptureReport {
    /// Set if the match ended before the moment, so that its end was drawn instead.
    pub ended_secs: OnceLock<f32>,
    /// Set if a file could not be written.
    pub failure: OnceLock<String>,
}

#[derive(Resource, Default)]
struct Progress {
    /// Frames drawn of the moment itself, while fonts and pipelines get ready.
    rehearsed: u32,
    asked: u32,
    written: u32,
}

pub(super) fn install(app: &mut App, capture: Capture) {
    let world = app.world_mut();
    world.resource_mut::<Settings>().automatic_quality = Quality::High;
    world.non_send_mut::<Interface>().pose(capture.shows_hud);
    world.resource_scope(|world, mut viewpoint: Mut<Viewpoint>| {
        go_to_run_up(capture.cycle, &mut world.non_send_mut::<Director>(), &mut viewpoint);
    });
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(PICTURE_SECS)));
    app.insert_resource(capture).init_resource::<Progress>();
    app.add_systems(Update, (approach.in_set(Phase::Command), take_pictures.in_set(Phase::Notice)));
}

/// Done before the first frame, since how far a frame hurries depends on the machine.
fn go_to_run_up(moment: u32, director: &mut Director, viewpoint: &mut Viewpoint) {
    let start =
        moment.saturating_sub((RUN_UP_SECS * director.session.scene().cycles_per_second as f32) as u32);
    let reach = |director: &mut Director, cycle: u32| {
        director.session.skip_to(cycle);
        while director.session.is_hurrying() {
            director.advance(0.0, Intent::default());
        }
    };
    reach(director, start);
    if viewpoint.framing == Framing::Automatic {
        // It looks ahead for the fight, since effects play only where the camera already is.
        for _ in start..moment {
            director.session.step(true);
            director.advance(0.0, Intent::default());
            viewpoint.hear(&director.session);
        }
        let busiest = viewpoint.busiest(&director.session).unwrap_or(viewpoint.subject);
        reach(director, start);
        viewpoint.follow(busiest, &director.session);
    }
}

/// Goes a few cycles a frame up to the moment, and stops exactly on it.
fn approach(capture: Res<Capture>, progress: Res<Progress>, mut director: NonSendMut<Director>) {
    const CYCLES_A_FRAME: u32 = 4;
    let session = &mut director.session;
    if !session.is_hurrying() {
        (0..capture.cycle.saturating_sub(session.frame().cycle).min(CYCLES_A_FRAME))
            .for_each(|_| session.step(true));
    }
    session.playback.paused = progress.asked == 0;
}

fn take_pictures(
    capture: Res<Capture>,
    director: NonSend<Director>,
    camera: Single<(&mut Camera, &RenderTarget)>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    const REHEARSALS: u32 = 6;
    let (mut camera, target) = camera.into_inner();
    camera.is_active = director.session.frame().cycle >= capture.cycle || director.session.is_at_end();
    progress.rehearsed += u32::from(camera.is_active);
    if progress.rehearsed <= REHEARSALS || progress.asked == capture.pictures {
        return;
    }
    let session = &director.session;
    if session.frame().cycle < capture.cycle {
        let _ = capture.report.ended_secs.set(session.scene().secs(session.frame().cycle));
    }
    progress.asked += 1;
    let path = if capture.pictures > 1 {
        storage::with_suffix(&capture.path, format!("{:04}", progress.asked))
    } else {
        capture.path.clone()
    };
    let write = move |taken: On<ScreenshotCaptured>,
                      capture: Res<Capture>,
                      mut progress: ResMut<Progress>,
                      mut exit: MessageWriter<AppExit>| {
        if let Err(error) = png(&taken.image).and_then(|bytes| storage::save(&path, &bytes)) {
            let _ = capture.report.failure.set(format!("can't write {}: {error}", path.display()));
        }
        progress.written += 1;
        if progress.written == capture.pictures || capture.report.failure.get().is_some() {
            exit.write(AppExit::Success);
        }
    };
    commands.spawn(Screenshot(target.clone())).observe(write);
}

fn png(image: &Image) -> std::io::Result<Vec<u8>> {
    let pixels = image.clone().try_into_dynamic().map_err(std::io::Error::other)?.to_rgb8();
    let mut bytes = Cursor::new(Vec::new());
    let format = ImageFormat::Png.as_image_crate_format().ok_or(std::io::ErrorKind::Unsupported)?;
    pixels.write_to(&mut bytes, format).map_err(std::io::Error::other)?;
    Ok(bytes.into_inner())
}
