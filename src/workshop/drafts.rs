//! Unsaved text, which survives closing the window, in a file that every window shares.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Document, Draft};
use crate::kept::Kept;

type ByPath = BTreeMap<PathBuf, Draft>;

pub struct Drafts {
    file: Kept<ByPath>,
    own: ByPath,
}

/// The full path, since windows may be started from different folders.
fn key(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

impl Drafts {
    pub fn open(data_folder: Option<&Path>, notices: &mut Vec<String>) -> Self {
        let (file, own) = Kept::<ByPath>::open(data_folder.map(|folder| folder.join("unsaved.ron")), notices);
        Self { file, own }
    }

    pub fn of(&self, path: &Path) -> Option<&Draft> {
        self.own.get(&key(path))
    }

    pub fn note(&mut self, document: &Document) {
        let key = key(&document.path);
        self.own.remove(&key);
        self.own.extend(document.draft().map(|draft| (key, draft)));
    }

    pub fn store(&mut self, notices: &mut Vec<String>) {
        notices.extend(self.file.save(&self.own));
    }

    /// Lets the next `store` try again what has failed.
    pub fn forget_failure(&mut self) {
        self.file.forget_failure();
    }
}
