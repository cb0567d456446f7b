//! The window itself: its mode, its pace, and resting when nothing moves.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::pipelined_rendering::RenderExtractApp;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::{PresentMode, PrimaryWindow, WindowMode, WindowResizeConstraints};
use bevy::winit::{UpdateMode, WinitSettings};

use crate::director::{Director, Purpose};
use crate::settings::{Quality, Settings};
use crate::ui::Interface;

/// At rest, input wakes the window; this is only how often it looks for itself.
const RESTING: Duration = Duration::from_secs(1);
/// A gamepad can't wake it, so is looked at this often.
const RESTING_WITH_GAMEPAD: Duration = Duration::from_millis(80);

pub(super) struct DisplayPlugin;

impl Plugin for DisplayPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Last, (follow_settings, rest_when_still, cap_frame_rate).chain());
    }

    /// Suits the game to the graphics adapter, now that it is known.
    fn finish(&self, app: &mut App) {
        // By name, since Bevy doesn't re-export the type.
        let quality = match format!("{:?}", app.world().resource::<RenderAdapterInfo>().device_type).as_str()
        {
            "Cpu" => Quality::Low,
            "DiscreteGpu" => Quality::High,
            _ => Quality::Medium,
        };
        app.world_mut().resource_mut::<Settings>().automatic_quality = quality;
        // Drawing on another thread puts a frame between the hand and the picture. Only software
        // rendering, which needs every core busy, gains more by it than that costs.
        if quality != Quality::Low {
            app.remove_sub_app(RenderExtractApp);
        }
    }
}

fn modes(settings: &Settings) -> (WindowMode, PresentMode) {
    (
        if settings.fullscreen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        },
        if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync },
    )
}

pub(super) fn window(size: UVec2, settings: &Settings) -> Window {
    let (mode, present_mode) = modes(settings);
    let resize_constraints = WindowResizeConstraints { min_width: 480.0, min_height: 270.0, ..default() };
    Window {
        title: "Fogfall".into(),
        name: Some("fogfall".into()),
        resolution: size.into(),
        mode,
        present_mode,
        resize_constraints,
        ..default()
    }
}

fn follow_settings(settings: Res<Settings>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    if (window.mode, window.present_mode) != modes(&settings) {
        (window.mode, window.present_mode) = modes(&settings);
    }
}

fn rest_when_still(
    mut director: NonSendMut<Director>,
    interface: NonSend<Interface>,
    window: Single<&Window, With<PrimaryWindow>>,
    gamepads: Query<(), With<Gamepad>>,
    mut winit: ResMut<WinitSettings>,
    mut was_focused: Local<bool>,
) {
    // With no window manager a window is never focused, and then that says nothing about the user.
    *was_focused |= window.focused;
    let is_unseen_backdrop = director.purpose() == Purpose::Backdrop
        && *was_focused
        && !window.focused
        && !interface.is_in_workshop();
    let session = &mut director.session;
    let is_moving = session.is_hurrying() || (session.playback.is_running() && !session.is_at_end());
    let wait = if gamepads.is_empty() || !window.focused { RESTING } else { RESTING_WITH_GAMEPAD };
    let mode = if !is_unseen_backdrop && (is_moving || interface.is_moving()) {
        UpdateMode::Continuous
    } else {
        UpdateMode::reactive_low_power(wait)
    };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}

fn cap_frame_rate(settings: Res<Settings>, mut due: Local<Option<Instant>>) {
    if settings.frame_cap > 0 {
        let now = Instant::now();
        let next = due.map_or(now, |due| (due + Duration::from_secs(1) / settings.frame_cap).max(now));
        std::thread::sleep(next - now);
        *due = Some(next);
    }
}
