//! Times the frames of a real window, for `watch --measure`.

use std::io::Write;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;
use cpu_time::ThreadTime;

use crate::batch::statistics::quantile;
use crate::director::Director;
use crate::phase::Phase;
use crate::settings::Settings;
use crate::view::Afterglow;

/// Frames left out at the start, while shaders compile.
const WARM_UP_FRAMES: u32 = 10;

#[derive(Resource)]
struct Stopwatch {
    secs: f32,
    warmed: u32,
    /// By the thread's own clock, which stops while a software renderer has the core.
    began: Duration,
    /// Milliseconds for each frame: the whole of it, and our own work in it.
    frames: Vec<f64>,
    own: Vec<f64>,
    own_now: f64,
    particles: Vec<f64>,
}

pub(super) fn install(app: &mut App, secs: f32) {
    let [frames, own, particles] = default();
    app.insert_resource(Stopwatch {
        secs,
        warmed: 0,
        began: Duration::ZERO,
        frames,
        own,
        own_now: 0.0,
        particles,
    });
    let start = |mut watch: ResMut<Stopwatch>| watch.began = ThreadTime::now().as_duration();
    let stop = |mut watch: ResMut<Stopwatch>| {
        let spent = ThreadTime::now().as_duration() - watch.began;
        watch.own_now += spent.as_secs_f64() * 1e3;
    };
    app.add_systems(Update, (start.before(Phase::Input), stop.after(Phase::Notice)));
    app.add_systems(
        PostUpdate,
        (start.before(EguiPostUpdateSet::EndPass), stop.after(EguiPostUpdateSet::ProcessOutput)),
    );
    app.add_systems(First, count_frame.after(bevy::time::TimeSystems));
}

fn count_frame(
    director: NonSend<Director>,
    (time, settings, afterglow): (Res<Time<Real>>, Res<Settings>, Res<Afterglow>),
    watch: ResMut<Stopwatch>,
    mut exit: MessageWriter<AppExit>,
) {
    let watch = watch.into_inner();
    let own = std::mem::take(&mut watch.own_now);
    watch.warmed += u32::from(!director.session.is_hurrying());
    if watch.warmed <= WARM_UP_FRAMES {
        return;
    }
    watch.frames.push(time.delta_secs_f64() * 1e3);
    watch.own.push(own);
    watch
        .particles
        .push(afterglow.spectacle.as_ref().map_or(0, |spectacle| spectacle.particles.live()) as f64);
    let secs = watch.frames.iter().sum::<f64>() / 1e3;
    if secs < f64::from(watch.secs) && !director.session.is_at_end() {
        return;
    }
    let summary = |values: &mut Vec<f64>| {
        values.sort_by(f64::total_cmp);
        serde_json::json!({"mean": values.iter().sum::<f64>() / values.len() as f64, "median": quantile(values, 0.5), "p99": quantile(values, 0.99)})
    };
    let report = serde_json::json!({
        "quality": settings.quality(),
        "frames_per_sec": watch.frames.len() as f64 / secs,
        "frame_ms": summary(&mut watch.frames),
        "own_ms": summary(&mut watch.own),
        "particles": summary(&mut watch.particles),
    });
    let _ = writeln!(std::io::stdout(), "{report}");
    exit.write(AppExit::Success);
}
