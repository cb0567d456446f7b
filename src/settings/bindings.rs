//! Actions, and the keys and buttons bound to them.

use std::collections::BTreeMap;

use bevy::prelude::{GamepadAxis as Axis, GamepadButton as Button, KeyCode, MouseButton};
use serde::{Deserialize, Serialize};

use crate::kept::Merge;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Binding {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(Button),
    /// An axis, and whether it is pushed right or up.
    Stick(Axis, bool),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Mouse,
    Keyboard,
    Gamepad,
}

/// When an action applies. Flying and watching never both do, so they may share keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Flying,
    /// Flying, but only in the air, where nothing shoots.
    Falling,
    Watching,
    General,
}

/// Two places for keys or mouse buttons, then one for the gamepad.
pub type Slots = [Option<Binding>; 3];

macro_rules! actions {
    ($($action:ident, $group:ident, $label:literal, [$($first:expr)?, $($second:expr)?, $($pad:expr)?];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Action { $($action),* }

        impl Action {
            pub const ALL: [Self; [$($label),*].len()] = [$(Self::$action),*];

            pub fn label(self) -> &'static str {
                [$($label),*][self as usize]
            }

            pub fn group(self) -> Group {
                [$(Group::$group),*][self as usize]
            }

            fn stock_slots(self) -> Slots {
                use Binding::{Key, Mouse, Pad, Stick};
                use KeyCode::*;
                match self { $(Self::$action => [None$(.or(Some($first)))?, None$(.or(Some($second)))?, None$(.or(Some($pad)))?]),* }
            }
        }
    };
}

actions! {
    MoveUp, Flying, "Move up", [Key(KeyW), , Stick(Axis::LeftStickY, true)];
    MoveDown, Flying, "Move down", [Key(KeyS), , Stick(Axis::LeftStickY, false)];
    MoveLeft, Flying, "Move left", [Key(KeyA), , Stick(Axis::LeftStickX, false)];
    MoveRight, Flying, "Move right", [Key(KeyD), , Stick(Axis::LeftStickX, true)];
    AimUp, Flying, "Aim up", [Key(ArrowUp), , Stick(Axis::RightStickY, true)];
    AimDown, Flying, "Aim down", [Key(ArrowDown), , Stick(Axis::RightStickY, false)];
    AimLeft, Flying, "Aim left", [Key(ArrowLeft), , Stick(Axis::RightStickX, false)];
    AimRight, Flying, "Aim right", [Key(ArrowRight), , Stick(Axis::RightStickX, true)];
    Fire, Flying, "Fire", [Mouse(MouseButton::Left), Key(Space), Pad(Button::RightTrigger2)];
    Boost, Flying, "Boost", [Key(ShiftLeft), Mouse(MouseButton::Right), Pad(Button::LeftTrigger2)];
    Dive, Falling, "Dive", [Key(Space), , Pad(Button::South)];
    PickUp, Flying, "Pick up", [Key(KeyE), , Pad(Button::South)];
    SwapWeapon, Flying, "Swap weapon", [Key(KeyQ), , Pad(Button::RightTrigger)];
    Repair, Flying, "Repair", [Key(KeyF), , Pad(Button::West)];
    Autopilot, Flying, "Autopilot", [Key(KeyT), , Pad(Button::DPadUp)];
    Ready, General, "Ready, or play again", [Key(KeyR), , Pad(Button::North)];
    Map, General, "Map", [Key(KeyM), , Pad(Button::Select)];
    Chat, General, "Chat", [Key(Enter), , ];
    Menu, General, "Menu", [Key(Escape), , Pad(Button::Start)];
    Workshop, General, "Workshop", [Key(F2), , ];
    Inspector, General, "Inspector", [Key(KeyI), Key(F3), ];
    Restart, General, "Restart on the same seed", [Key(F5), , ];
    Pause, Watching, "Pause", [Key(Space), , Pad(Button::South)];
    StepBack, Watching, "One cycle back", [Key(Comma), , Pad(Button::DPadLeft)];
    StepForward, Watching, "One cycle forward", [Key(Period), , Pad(Button::DPadRight)];
    ScrubBack, Watching, "Scrub back", [Key(BracketLeft), , Pad(Button::LeftTrigger2)];
    ScrubForward, Watching, "Scrub forward", [Key(BracketRight), , Pad(Button::RightTrigger2)];
    Slower, Watching, "Slower", [Key(Minus), Key(ArrowDown), Pad(Button::DPadDown)];
    Faster, Watching, "Faster", [Key(Equal), Key(ArrowUp), Pad(Button::DPadUp)];
    Previous, Watching, "Previous fighter", [Key(KeyQ), Key(ArrowLeft), Pad(Button::LeftTrigger)];
    Next, Watching, "Next fighter", [Key(KeyE), Key(ArrowRight), Pad(Button::RightTrigger)];
    Camera, Watching, "Free or automatic camera", [Key(KeyC), , Pad(Button::West)];
    ZoomIn, Watching, "Zoom in", [Key(KeyX), Key(PageUp), Stick(Axis::RightStickY, true)];
    ZoomOut, Watching, "Zoom out", [Key(KeyZ), Key(PageDown), Stick(Axis::RightStickY, false)];
}

impl Action {
    pub const MOVES: [Self; 4] = [Self::MoveUp, Self::MoveDown, Self::MoveLeft, Self::MoveRight];
    pub const AIMS: [Self; 4] = [Self::AimUp, Self::AimDown, Self::AimLeft, Self::AimRight];

    /// The move actions also pan the free camera.
    fn clashes_with(self, other: Self) -> bool {
        let is_always_on = |action: Self| action.group() == Group::General || Self::MOVES.contains(&action);
        self.group() == other.group() || is_always_on(self) || is_always_on(other)
    }
}

/// Only what the player changed, so that an action added later gets its stock keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<Action, Slots>);

impl Bindings {
    pub fn of(&self, action: Action) -> Slots {
        self.0.get(&action).copied().unwrap_or_else(|| action.stock_slots())
    }

    /// Binds, or with `None` clears. Gives the actions that had to give that binding up.
    pub fn set(&mut self, action: Action, slot: usize, binding: Option<Binding>) -> Vec<Action> {
        let holds_it = |other: &Action| {
            binding.is_some() && other.clashes_with(action) && self.of(*other).contains(&binding)
        };
        let mut robbed: Vec<Action> = Action::ALL.into_iter().filter(holds_it).collect();
        for &other in &robbed {
            self.0.insert(other, self.of(other).map(|held| held.filter(|_| held != binding)));
        }
        let mut slots = self.of(action);
        slots[slot] = binding;
        self.0.insert(action, slots);
        robbed.retain(|other| *other != action);
        robbed
    }

    /// What to press for an action, on the device in use.
    pub fn name(&self, action: Action, device: Device) -> String {
        let [first, second, pad] = self.of(action);
        let is_key = |binding: &Binding| matches!(binding, Binding::Key(_));
        let preferred = match device {
            Device::Gamepad => pad,
            Device::Keyboard => first.filter(is_key).or(second.filter(is_key)),
            Device::Mouse => None,
        };
        preferred.or(first).or(second).map_or_else(|| "unbound".to_owned(), Binding::name)
    }
}

impl Merge for Bindings {
    fn merge(&mut self, before: &Self, after: &Self) {
        Merge::merge(&mut self.0, &before.0, &after.0);
    }
}

impl Binding {
    pub fn is_gamepad(self) -> bool {
        matches!(self, Self::Pad(_) | Self::Stick(..))
    }

    pub fn is_function_key(self) -> bool {
        matches!(self, Self::Key(key) if (KeyCode::F1..=KeyCode::F35).contains(&key))
    }

    pub fn name(self) -> String {
        let word = match self {
            Self::Key(KeyCode::Comma) => ",",
            Self::Key(KeyCode::Period) => ".",
            Self::Key(KeyCode::Minus) => "-",
            Self::Key(KeyCode::Equal) => "=",
            Self::Key(KeyCode::BracketLeft) => "[",
            Self::Key(KeyCode::BracketRight) => "]",
            Self::Key(KeyCode::Escape) => "Esc",
            Self::Key(KeyCode::ShiftLeft) => "Shift",
            Self::Key(KeyCode::ControlLeft) => "Ctrl",
            Self::Key(key) => {
                return ["Key", "Digit", "Arrow"]
                    .iter()
                    .fold(format!("{key:?}"), |name, prefix| name.replace(prefix, ""));
            }
            Self::Mouse(button) => return format!("{button:?} click"),
            Self::Pad(Button::South) => "A",
            Self::Pad(Button::East) => "B",
            Self::Pad(Button::West) => "X",
            Self::Pad(Button::North) => "Y",
            Self::Pad(Button::LeftTrigger) => "LB",
            Self::Pad(Button::RightTrigger) => "RB",
            Self::Pad(Button::LeftTrigger2) => "LT",
            Self::Pad(Button::RightTrigger2) => "RT",
            Self::Pad(button) => return format!("{button:?}").replace("DPad", "D-pad "),
            Self::Stick(axis, positive) => {
                let side = if matches!(axis, Axis::LeftStickX | Axis::LeftStickY) { "Left" } else { "Right" };
                let ways = if matches!(axis, Axis::LeftStickX | Axis::RightStickX) {
                    ["←", "→"]
                } else {
                    ["↓", "↑"]
                };
                return format!("{side} stick {}", ways[usize::from(positive)]);
            }
        };
        word.to_owned()
    }
}
