//! All tests, in one program so that Bevy is linked once.

mod balance;
mod commands;
mod config;
mod director;
mod docs;
mod fuzz;
mod guide;
mod import;
#[cfg(feature = "window")]
mod interface;
#[cfg(feature = "window")]
mod kept;
#[cfg(feature = "window")]
mod menus;
mod particles;
mod replay;
mod rules;
mod scripts;
#[cfg(feature = "window")]
mod sound;
mod support;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod workshop;
