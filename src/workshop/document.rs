//! A file being edited, as text, so that its comments and layout always survive.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{limits, storage};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Document {
    pub path: PathBuf,
    /// Without any byte-order mark, which is put back on saving.
    pub text: String,
    /// The file as it was last read or written, or `None` if there was none.
    on_disk: Option<String>,
    /// What `text` is when nothing has been edited.
    unedited: String,
    /// The file was changed by something else while it had edits here.
    pub has_conflict: bool,
    /// It is built in, so there is no file at `path`.
    pub is_read_only: bool,
}

/// Unsaved text, with the file as it was when that was written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    text: String,
    on_disk: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("it was changed by another program")]
    Conflict,
    #[error("{0}")]
    Failed(#[from] io::Error),
}

fn read(path: &Path) -> io::Result<Option<String>> {
    match storage::read_text(path, limits::FILE_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

fn without_mark(text: &str) -> String {
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).to_owned()
}

impl Document {
    /// `if_new` is its text if the file doesn't exist. A draft takes up where editing left off.
    pub fn open(path: PathBuf, if_new: impl FnOnce() -> String, draft: Option<Draft>) -> io::Result<Self> {
        let now = read(&path)?;
        let on_disk = draft.as_ref().map_or(now, |draft| draft.on_disk.clone());
        let unedited = on_disk.as_deref().map_or_else(if_new, without_mark);
        let text = draft.map_or_else(|| unedited.clone(), |draft| draft.text);
        let mut document = Self { path, text, on_disk, unedited, has_conflict: false, is_read_only: false };
        document.look_at_disk();
        Ok(document)
    }

    pub fn read_only(path: PathBuf, text: String) -> Self {
        Self { path, unedited: text.clone(), text, on_disk: None, has_conflict: false, is_read_only: true }
    }

    pub fn is_edited(&self) -> bool {
        self.text != self.unedited
    }

    pub fn draft(&self) -> Option<Draft> {
        self.is_edited().then(|| Draft { text: self.text.clone(), on_disk: self.on_disk.clone() })
    }

    /// Takes up a change made outside, unless that would lose edits made here.
    pub fn look_at_disk(&mut self) {
        if self.is_read_only {
            return;
        }
        let now = read(&self.path);
        self.has_conflict = now.as_ref().map_or(true, |now| *now != self.on_disk);
        let loses_nothing = |now: &Option<String>| {
            !self.is_edited() || now.as_deref().map(without_mark).as_ref() == Some(&self.text)
        };
        if self.has_conflict && now.as_ref().is_ok_and(loses_nothing) {
            self.revert();
        }
    }

    /// Drops the edits, and goes back to the file as it is now.
    pub fn revert(&mut self) {
        if let Ok(now) = read(&self.path) {
            self.unedited = now.as_deref().map_or_else(|| self.unedited.clone(), without_mark);
            (self.text, self.on_disk, self.has_conflict) = (self.unedited.clone(), now, false);
        }
    }

    /// Writes the file in one step. A change made outside is overwritten only if asked.
    pub fn save(&mut self, overwrite: bool) -> Result<(), SaveError> {
        self.look_at_disk();
        if self.has_conflict && !overwrite {
            return Err(SaveError::Conflict);
        }
        let has_mark = self.on_disk.as_ref().is_some_and(|text| text.starts_with(BYTE_ORDER_MARK));
        let whole = format!("{}{}", if has_mark { BYTE_ORDER_MARK } else { "" }, self.text);
        storage::save(&self.path, whole.as_bytes())?;
        (self.on_disk, self.unedited, self.has_conflict) = (Some(whole), self.text.clone(), false);
        Ok(())
    }
}
