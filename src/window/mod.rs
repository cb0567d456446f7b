//! Puts the director, the picture, sound, input and the interface together as a Bevy app.

mod capture;
mod display;
mod files;
mod measure;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::app::ScheduleRunnerPlugin;
use bevy::camera::{CameraOutputMode, CompositingSpace, RenderTarget};
use bevy::core_pipeline::tonemapping::DebandDither;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::window::{ExitCondition, ExitSystems};
use bevy::winit::{EventLoopProxyWrapper, WinitPlugin, WinitUserEvent};
use bevy_egui::{EguiGlobalSettings, EguiPlugin, PrimaryEguiContext};

pub use capture::{Capture, CaptureReport};

use crate::director::Director;
use crate::input::{self, Actions, flying};
use crate::phase::Phase;
use crate::settings::Settings;
use crate::view::{self, Viewpoint};
use crate::{audio, ui};
use files::Files;

pub struct Launch {
    pub director: Director,
    pub viewpoint: Viewpoint,
    /// In pixels.
    pub size: UVec2,
    pub output: Output,
    /// Where settings are kept, and where all else is.
    pub config_folder: Option<PathBuf>,
    pub data_folder: Option<PathBuf>,
}

pub enum Output {
    Window,
    /// A window that closes by itself after so many seconds, and prints its frame times.
    Measured(f32),
    /// No window, and so no need of a display.
    Offscreen(Option<Capture>),
}

pub fn app(launch: Launch) -> App {
    let Launch { mut director, viewpoint, size, output, config_folder, data_folder } = launch;
    let (files, settings, records) =
        Files::open(config_folder.as_deref(), data_folder.as_deref(), &mut director.notices);
    let has_window = !matches!(output, Output::Offscreen(_));

    let window = has_window.then(|| display::window(size, &settings));
    let exit_condition = if has_window { ExitCondition::OnPrimaryClosed } else { ExitCondition::DontExit };
    let mut plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: window, exit_condition, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu=off".to_owned(), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // The arena has a renderer of its own, and these would cost time in every frame.
        .disable::<bevy::post_process::PostProcessPlugin>()
        .disable::<bevy::sprite::SpritePlugin>()
        .disable::<bevy::sprite_render::SpriteRenderPlugin>()
        .disable::<bevy::text::TextPlugin>()
        .disable::<bevy::gizmos::GizmoPlugin>()
        .disable::<bevy::gizmos_render::GizmoRenderPlugin>();
    if !has_window {
        plugins = plugins
            .disable::<PipelinedRenderingPlugin>()
            .disable::<WinitPlugin>()
            .disable::<GilrsPlugin>()
            .add(ScheduleRunnerPlugin::default());
    }
    let mut app = App::new();
    if has_window {
        app.add_plugins(plugins).add_plugins((audio::plugin, display::DisplayPlugin));
        let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
        director.watch_files(Arc::new(move || proxy.send_event(WinitUserEvent::WakeUp).unwrap_or(())));
    } else {
        app.add_plugins(plugins.disable::<bevy::audio::AudioPlugin>()).init_resource::<audio::Speaker>();
    }
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;

    let interface = ui::Interface::new(data_folder, &mut director);
    app.insert_resource(settings).insert_resource(records).insert_resource(viewpoint);
    app.insert_resource(files).insert_non_send(director).insert_non_send(interface);
    app.configure_sets(
        Update,
        (Phase::Input, Phase::Command, Phase::Advance, Phase::Show, Phase::Sound, Phase::Notice).chain(),
    );
    app.add_plugins((input::plugin, view::plugin, ui::plugin));
    app.add_systems(Update, advance.in_set(Phase::Advance));
    // The frame that asks to exit is the last, so the request must be made before it is looked for.
    app.add_systems(Last, files::save.after(ExitSystems));

    let mut target = RenderTarget::default();
    if !has_window {
        let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        target = app.world_mut().resource_mut::<Assets<Image>>().add(image).into();
    }
    let output_mode = CameraOutputMode::Write { blend_state: None, clear_color: ClearColorConfig::None };
    let camera = Camera { clear_color: ClearColorConfig::None, output_mode, ..default() };
    app.world_mut().spawn((
        Camera2d,
        camera,
        target,
        CompositingSpace::Srgb,
        Msaa::Off,
        DebandDither::Disabled,
        PrimaryEguiContext,
    ));
    match output {
        Output::Measured(secs) => measure::install(&mut app, secs),
        Output::Offscreen(Some(capture)) => capture::install(&mut app, capture),
        Output::Window | Output::Offscreen(None) => {}
    }
    use_one_thread(&mut app);
    app
}

/// Every system here is tiny, so handing them out to other threads costs more than running them.
fn use_one_thread(app: &mut App) {
    for sub_app in app.sub_apps_mut().iter_mut() {
        if let Some(mut schedules) = sub_app.world_mut().get_resource_mut::<Schedules>() {
            for (_, schedule) in schedules.iter_mut() {
                schedule.set_executor(SingleThreadedExecutor::new());
            }
        }
    }
}

fn advance(
    mut director: NonSendMut<Director>,
    actions: Res<Actions>,
    settings: Res<Settings>,
    viewpoint: Res<Viewpoint>,
    time: Res<Time<Real>>,
) {
    let intent = flying::intent(
        &actions,
        &settings,
        &director.session,
        actions.cursor.map(|cursor| viewpoint.to_arena(cursor)),
    );
    director.advance(time.delta_secs(), intent);
}
