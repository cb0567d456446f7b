//! The order in which the window's parts take their turns.

use bevy::prelude::SystemSet;

/// The parts of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Input,
    /// Menus open and close, and sessions start.
    Command,
    Advance,
    Show,
    Sound,
    /// The interface takes note of what happened.
    Notice,
}
