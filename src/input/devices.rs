//! Reads keys, the mouse and gamepads into `Actions`, less what the interface is taking.

use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowFocused};

use super::{Action, Actions, Attention, Binding, Device, Group, PRESSED};
use crate::settings::Settings;

/// A stick counts as at rest under this.
const DEAD_ZONE: f32 = 0.18;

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

pub(super) fn read_devices(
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
