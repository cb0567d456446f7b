//! egui has no gamepad navigation, so in menus the pad presses the keys that it does know.

use bevy::prelude::*;
use bevy_egui::{EguiInput, PrimaryEguiContext, egui};

use super::{Attention, PRESSED};

/// A held direction repeats after this long, then this often, in seconds.
const REPEAT: (f32, f32) = (0.4, 0.11);

pub(super) fn press_menu_keys(
    attention: Res<Attention>,
    time: Res<Time<Real>>,
    gamepads: Query<&Gamepad>,
    mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>,
    mut held: Local<Option<(egui::Key, f32)>>,
) {
    let direction = gamepads
        .iter()
        .map(|gamepad| gamepad.dpad() + gamepad.left_stick())
        .find(|way| way.length() > PRESSED);
    let arrow = direction.map(|way| match (way.x.abs() > way.y.abs(), way.x > 0.0, way.y > 0.0) {
        (true, true, _) => egui::Key::ArrowRight,
        (true, false, _) => egui::Key::ArrowLeft,
        (false, _, true) => egui::Key::ArrowUp,
        (false, _, false) => egui::Key::ArrowDown,
    });
    let now = time.elapsed_secs();
    let (mut pressed, next_at) = match *held {
        Some((key, due)) if arrow == Some(key) && now < due => (None, due),
        Some((key, _)) if arrow == Some(key) => (arrow, now + REPEAT.1),
        _ => (arrow, now + REPEAT.0),
    };
    *held = arrow.map(|key| (key, next_at));
    if gamepads.iter().any(|gamepad| gamepad.just_pressed(GamepadButton::South)) {
        pressed = Some(egui::Key::Enter);
    }
    if let Some(key) = pressed.filter(|_| attention.is_in_menu && !attention.is_rebinding) {
        let event = |pressed| egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: default(),
        };
        input.events.extend([event(true), event(false)]);
    }
}

/// bevy_egui reports the modifier keys in every frame, and egui repaints after any event, so the
/// window would never rest.
pub(super) fn drop_idle_modifiers(
    mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>,
    mut were_released: Local<bool>,
) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => {
            !(std::mem::replace(&mut *were_released, now.is_none()) && now.is_none())
        }
        _ => true,
    });
}
