//! Luau pilots: a sandboxed VM for each team, and a counted budget and a memory limit for each fighter.
//!
//! The binding uses Luau's C API, since a script's calls into the game are most of a match's cost.
//! Only `luau/` is unsafe; the API is written against its safe `Stack`.

mod api;
mod crew;
mod diagnose;
mod events;
mod host;
mod inspect;
mod lexer;
mod lint;
#[expect(unsafe_code, reason = "calls Luau's C API")]
mod luau;
mod objects;
mod pilot;
mod pilots;
pub mod reference;
mod seat;
mod senses;
mod source;

pub use crew::{Crew, Difficulty};
pub use diagnose::locate;
pub use lint::warnings;
pub use pilots::{Pilots, plugin};
pub use source::Script;
