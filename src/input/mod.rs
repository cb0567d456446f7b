//! Turns keys, the mouse and gamepads into actions, and actions into the player's intent.

mod bindings;
pub mod flying;
mod menus;

use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowFocused};
use bevy_egui::EguiPreUpdateSet;

pub use bindings::{Action, Binding, Bindings, Device, Group};

use crate::settings::Settings;
use crate::window::Phase;

/// A stick or trigger counts as pressed past this, and as at rest under the dead zone.
const PRESSED: f32 = 0.55;
const DEAD_ZONE: f32 = 0.18;

pub fn plugin(app: &mut App) {
    app.init_resource::<Actions>().init_resource::<Attention>();
    app.add_systems(
        PreUpdate,
        (menus::press_menu_keys, menus::drop_idle_modifiers)
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
    app.add_systems(Update, read_devices.in_set(Phase::Input));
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

/// Everything that is pressed at all, with how far. Keys are physical, so none sticks with a change of layout.
fn pressed_now(
    keys: &ButtonInput<KeyCode>,
    buttons: &ButtonInput<MouseButton>,
    gamepads: &Query<&Gamepad>,
) -> Vec<(Binding, f32)> {
    let keys = keys.get_pressed().chain(keys.get_just_pressed()).map(|&key| (Binding::Key(key), 1.0));
    let buttons =
        buttons.get_pressed().chain(buttons.get_just_pressed()).map(|&button| (Binding::Mouse(button), 1.0));
    let mut pressed: Vec<(Binding, f32)> = keys.chain(buttons).collect();
    for gamepad in gamepads {
        pressed.extend(
            gamepad
                .get_pressed()
                .chain(gamepad.get_just_pressed())
                .map(|&button| (Binding::Pad(button), 1.0)),
        );
        let sticks = [
            [GamepadAxis::LeftStickX, GamepadAxis::LeftStickY],
            [GamepadAxis::RightStickX, GamepadAxis::RightStickY],
        ];
        for (axes, stick) in sticks.into_iter().zip([gamepad.left_stick(), gamepad.right_stick()]) {
            // A round dead zone, so that aiming doesn't snap to the axes.
            let stick = stick.normalize_or_zero()
                * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
            let moved = axes.into_iter().zip(stick.to_array()).filter(|(_, value)| *value != 0.0);
            pressed.extend(moved.map(|(axis, value)| (Binding::Stick(axis, value > 0.0), value.abs())));
        }
    }
    pressed
}

fn read_devices(
    (keys, buttons, wheel): (
        Res<ButtonInput<KeyCode>>,
        Res<ButtonInput<MouseButton>>,
        Res<AccumulatedMouseScroll>,
    ),
    (settings, attention): (Res<Settings>, Res<Attention>),
    (gamepads, mut unplugged): (Query<&Gamepad>, RemovedComponents<Gamepad>),
    window: Option<Single<&Window, With<PrimaryWindow>>>,
    (mut focus, mut was_focused): (MessageReader<WindowFocused>, Local<bool>),
    actions: ResMut<Actions>,
) {
    let it = actions.into_inner();
    it.lost_control = unplugged.read().count() > 0 && it.device == Device::Gamepad;
    for change in focus.read() {
        // A window may open unfocused, and then has nothing to lose.
        it.lost_control |= !change.focused && *was_focused;
        (it.is_unfocused, *was_focused) = (!change.focused, change.focused);
    }
    let cursor = window.and_then(|window| Some(window.cursor_position()? / window.size()));
    if cursor.zip(it.cursor).is_some_and(|(now, before)| now.distance(before) > 0.002) {
        it.device = Device::Mouse;
    }
    it.cursor = cursor.or(it.cursor);
    it.scroll = if attention.is_pointing { 0.0 } else { wheel.delta.y.clamp(-1.0, 1.0) };

    let mut pressed = pressed_now(&keys, &buttons, &gamepads);
    let down: Vec<Binding> =
        pressed.iter().filter(|(_, level)| *level > PRESSED).map(|(binding, _)| *binding).collect();
    let is_new = |binding: &Binding| match *binding {
        Binding::Key(key) => keys.just_pressed(key),
        Binding::Mouse(button) => buttons.just_pressed(button),
        _ => down.contains(binding) && !it.down.contains(binding),
    };
    let new: Vec<Binding> = down.iter().copied().filter(is_new).collect();
    it.newest = new.first().copied();
    it.stale.retain(|binding| down.contains(binding) && !new.contains(binding));
    let is_taken = |binding: &Binding| match binding {
        _ if attention.is_rebinding || it.is_unfocused => true,
        // Function keys type nothing, so they work even in the editor.
        Binding::Key(_) => attention.is_typing && !binding.is_function_key(),
        Binding::Mouse(_) => attention.is_pointing && new.contains(binding),
        _ => false,
    };
    let taken: Vec<Binding> =
        down.iter().copied().filter(|binding| is_taken(binding) && !it.stale.contains(binding)).collect();
    it.stale.extend(taken);
    pressed.retain(|(binding, _)| !it.stale.contains(binding) && !it.is_unfocused);

    (it.levels, it.went_down) = (vec![0.0; Action::ALL.len()], vec![false; Action::ALL.len()]);
    for action in
        Action::ALL.into_iter().filter(|action| !attention.is_in_menu || action.group() == Group::General)
    {
        let bound = settings.bindings.of(action);
        for (binding, level) in pressed.iter().filter(|(binding, _)| bound.contains(&Some(*binding))) {
            it.levels[action as usize] = it.levels[action as usize].max(*level);
            it.went_down[action as usize] |= new.contains(binding);
            match binding {
                Binding::Pad(_) | Binding::Stick(..) => it.device = Device::Gamepad,
                Binding::Key(_) if Action::AIMS.contains(&action) || it.device == Device::Gamepad => {
                    it.device = Device::Keyboard
                }
                _ => {}
            }
        }
    }
    it.down = down;
}
