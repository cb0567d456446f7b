//! Turns keys, the mouse and gamepads into actions, and actions into the player's intent.

mod devices;
pub mod flying;
mod menus;

use bevy::prelude::*;
use bevy_egui::EguiPreUpdateSet;

pub use crate::settings::bindings::{Action, Binding, Bindings, Device, Group};

use crate::phase::Phase;

/// A stick or trigger counts as pressed past this.
const PRESSED: f32 = 0.55;

pub fn plugin(app: &mut App) {
    app.init_resource::<Actions>().init_resource::<Attention>();
    app.add_systems(
        PreUpdate,
        (menus::press_menu_keys, menus::drop_idle_modifiers)
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
    app.add_systems(Update, devices::read_devices.in_set(Phase::Input));
}

/// What the interface is taking, which must then not reach the game.
#[derive(Resource, Clone, Copy, Default)]
pub struct Attention {
    pub is_typing: bool,
    pub is_pointing: bool,
    pub is_in_menu: bool,
    /// It is waiting for a key or button to bind.
    pub is_rebinding: bool,
}

#[derive(Resource, Default)]
pub struct Actions {
    /// How far each action is pressed, 0 to 1, and whether it went down in this frame.
    levels: Vec<f32>,
    went_down: Vec<bool>,
    /// What is down on any device, to tell new presses from old.
    down: Vec<Binding>,
    /// Held through a menu, typing or a loss of focus, so ignored until let go.
    stale: Vec<Binding>,
    /// A key or button that went down in this frame, whatever it is bound to.
    pub newest: Option<Binding>,
    /// From 0 to 1 across the window, from the top left.
    pub cursor: Option<Vec2>,
    /// What was last used to aim, and so what hints should name.
    pub device: Device,
    /// Wheel clicks, upward.
    pub scroll: f32,
    /// The window has just lost focus, or a gamepad was just pulled out.
    pub lost_control: bool,
    is_unfocused: bool,
}

impl Actions {
    pub fn level(&self, action: Action) -> f32 {
        self.levels.get(action as usize).copied().unwrap_or(0.0)
    }

    /// A tap too quick for any frame to see held still counts.
    pub fn held(&self, action: Action) -> bool {
        self.level(action) > PRESSED || self.pressed(action)
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.went_down.get(action as usize) == Some(&true)
    }

    /// From -1 to 1.
    pub fn axis(&self, less: Action, more: Action) -> f32 {
        self.level(more) - self.level(less)
    }

    /// From four actions: up, down, left and right. At most of length 1.
    pub fn direction(&self, actions: [Action; 4]) -> Vec2 {
        let [up, down, left, right] = actions;
        Vec2::new(self.axis(left, right), self.axis(up, down)).clamp_length_max(1.0)
    }

    /// Toward where the player aims, as a share of the way to the edge of the screen.
    pub fn lead(&self, rotation: f32) -> Vec2 {
        let cursor = self.cursor.filter(|_| self.device == Device::Mouse);
        cursor.map_or(Vec2::from_angle(rotation) * 0.6, |cursor| (cursor * 2.0 - 1.0).clamp_length_max(1.0))
    }
}
