//! All tests, in one program so that Bevy is linked once.

mod import;
#[cfg(feature = "window")]
mod sound;
mod support;
