//! Small RON files that the game keeps for the user: settings, records and unsaved text.

use std::io;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::config::ron_options;
use crate::{limits, storage};

/// A file, and what is known to be in it.
pub struct Kept<T> {
    /// `None` where there is nowhere to save, or saving would overwrite something unread.
    path: Option<PathBuf>,
    saved: T,
    /// Not tried again unasked, or a full disk would be written to and reported in every frame.
    last_failed: Option<T>,
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned> Kept<T> {
    /// Reads the file, or gives the default. One that can't be read is set aside, and `notices` says so.
    pub fn open(path: Option<PathBuf>, notices: &mut Vec<String>) -> (Self, T) {
        let mut kept = Self { path, saved: T::default(), last_failed: None };
        let Some(path) = kept.path.clone() else { return (kept, T::default()) };
        let parse = |text: String| {
            ron_options().from_str(text.trim_start_matches('\u{feff}')).map_err(io::Error::other)
        };
        match storage::read_text(&path, 16 * limits::FILE_BYTES).and_then(parse) {
            Ok(value) => kept.saved = value,
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {}
            Err(error) => {
                let aside = (1..)
                    .map(|number| storage::with_suffix(&path, format!("damaged-{number}")))
                    .find(|aside| !aside.exists());
                let aside = aside.filter(|aside| std::fs::rename(&path, aside).is_ok());
                let fate = aside.as_ref().map_or("It is left as it is".to_owned(), |aside| {
                    format!("It is kept as {}", aside.display())
                });
                notices.push(format!(
                    "{} can't be read ({error}). {fate}, and the defaults are in use.",
                    path.display()
                ));
                kept.path.take_if(|_| aside.is_none());
            }
        }
        let value = kept.saved.clone();
        (kept, value)
    }

    /// What the file holds now, which another window may have written.
    pub fn read_again(&mut self, notices: &mut Vec<String>) -> T {
        let (fresh, value) = Self::open(self.path.take(), notices);
        (self.path, self.saved) = (fresh.path, fresh.saved);
        value
    }

    pub fn holds(&self, value: &T) -> bool {
        *value == self.saved
    }

    /// Lets the next `save` try again a value that has failed.
    pub fn forget_failure(&mut self) {
        self.last_failed = None;
    }

    /// Saves if the value has changed. A failure is given once for each value, as a message.
    pub fn save(&mut self, value: &T) -> Option<String> {
        self.last_failed.take_if(|failed| *failed != *value);
        if self.holds(value) || self.last_failed.is_some() {
            return None;
        }
        let path = self.path.as_ref()?;
        let text = ron_options()
            .to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(2))
            .map_err(io::Error::other);
        let Err(error) = text.and_then(|text| storage::save(path, text.as_bytes())) else {
            self.saved = value.clone();
            return None;
        };
        self.last_failed = Some(value.clone());
        Some(format!("{} could not be saved: {error}", path.display()))
    }
}
