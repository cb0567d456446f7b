//! Fogfall: a 2D arena battle royale, modded in RON and scripted in Luau.
//! docs/architecture.md shows how the parts fit.

pub mod batch;
pub mod cli;
pub mod config;
pub mod contest;
pub mod director;
pub mod frame;
pub mod geometry;
pub mod import;
pub mod kept;
pub mod limits;
pub mod name;
pub mod particles;
pub mod random;
pub mod replay;
pub mod script;
pub mod sim;
pub mod starter;
pub mod storage;
pub mod text;
pub mod workshop;

#[cfg(feature = "window")]
pub mod audio;
#[cfg(feature = "window")]
pub mod input;
#[cfg(feature = "window")]
mod phase;
#[cfg(feature = "window")]
pub mod records;
#[cfg(feature = "window")]
pub mod settings;
#[cfg(feature = "window")]
pub mod ui;
#[cfg(feature = "window")]
pub mod view;
#[cfg(feature = "window")]
pub mod window;
