//! Small RON files that the game keeps for the user: settings, records and unsaved text.
//!
//! Every open window shares them, so a save lays one window's changes over the file as it is now.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::config::ron_options;
use crate::{limits, storage};

pub trait Merge {
    /// Takes up what changed from `before` to `after`, and leaves the rest as it is.
    fn merge(&mut self, before: &Self, after: &Self);
}

impl<K: Clone + Ord, V: Clone + PartialEq> Merge for BTreeMap<K, V> {
    fn merge(&mut self, before: &Self, after: &Self) {
        // A removed entry stays if another window has changed it since.
        self.retain(|key, value| after.contains_key(key) || before.get(key) != Some(&*value));
        for (key, value) in after {
            if before.get(key) != Some(value) {
                self.insert(key.clone(), value.clone());
            }
        }
    }
}

pub struct Kept<T> {
    /// `None` where there is nowhere to save, or saving would overwrite something unread.
    path: Option<PathBuf>,
    /// This window's value when it last read or saved, which tells its changes from another's.
    saved: T,
    /// Not tried again unasked, or a full disk would be written to and reported in every frame.
    last_failed: Option<T>,
}

impl<T: Clone + Default + PartialEq + Merge + Serialize + DeserializeOwned> Kept<T> {
    /// Reads the file, or gives the default.
    pub fn open(path: Option<PathBuf>, notices: &mut Vec<String>) -> (Self, T) {
        let mut kept = Self { path, saved: T::default(), last_failed: None };
        let value = kept.read(notices).unwrap_or_default();
        kept.saved.clone_from(&value);
        (kept, value)
    }

    /// A file that can't be read is set aside, and `notices` says so.
    fn read(&mut self, notices: &mut Vec<String>) -> Option<T> {
        let path = self.path.clone()?;
        let parse = |text: String| {
            ron_options().from_str::<T>(text.trim_start_matches('\u{feff}')).map_err(io::Error::other)
        };
        match storage::read_text(&path, 16 * limits::FILE_BYTES).and_then(parse) {
            Ok(value) => return Some(value),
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
                    "{} can't be read ({error}). {fate}, and the game goes on without it.",
                    path.display()
                ));
                self.path.take_if(|_| aside.is_none());
            }
        }
        None
    }

    /// Lets the next `save` try again a value that has failed.
    pub fn forget_failure(&mut self) {
        self.last_failed = None;
    }

    /// Saves if the value has changed, and gives what to tell the user. A failure is given once for each value.
    pub fn save(&mut self, value: &T) -> Vec<String> {
        let mut notices = Vec::new();
        self.last_failed.take_if(|failed| *failed != *value);
        if *value != self.saved
            && self.last_failed.is_none()
            && let Some(path) = self.path.clone()
            && let Err(error) = self.write(&path, value, &mut notices)
        {
            self.last_failed = Some(value.clone());
            notices.push(format!("{} could not be saved: {error}", path.display()));
        }
        notices
    }

    fn write(&mut self, path: &Path, value: &T, notices: &mut Vec<String>) -> io::Result<()> {
        let _lock = storage::lock(path)?;
        let mut merged = self.read(notices).unwrap_or_else(|| self.saved.clone());
        if self.path.is_none() {
            return Err(io::Error::other("that would overwrite what can't be read"));
        }
        merged.merge(&self.saved, value);
        let text = ron_options()
            .to_string_pretty(&merged, ron::ser::PrettyConfig::new().depth_limit(2))
            .map_err(io::Error::other)?;
        storage::save(path, text.as_bytes())?;
        self.saved.clone_from(value);
        Ok(())
    }
}
