//! The folders that config comes from: the built-in copy, a base folder, and mods.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use include_dir::{Dir, include_dir};

use super::{Diagnostic, Source};
use crate::{limits, storage};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/config");
static BUILT_IN_ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Every file that a folder may hold, beside `scripts/`.
pub const FILES: [&str; 12] = [
    "hazards.ron",
    "zone.ron",
    "weapons.ron",
    "effects.ron",
    "arena.ron",
    "fighter.ron",
    "loot.ron",
    "game.ron",
    "drop.ron",
    "lobby.ron",
    "theme.ron",
    "sounds.ron",
];

/// Text to read in place of what is on disk, by file.
pub type Unsaved = BTreeMap<PathBuf, String>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folder {
    /// A path within the built-in copy.
    BuiltIn(PathBuf),
    Disk(PathBuf),
}

impl Folder {
    pub fn stock() -> Self {
        Self::BuiltIn(PathBuf::new())
    }

    pub fn join(&self, part: &str) -> Self {
        match self {
            Self::BuiltIn(path) => Self::BuiltIn(path.join(part)),
            Self::Disk(path) => Self::Disk(path.join(part)),
        }
    }

    pub fn on_disk(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Disk(path) => Some(path),
        }
    }

    /// As shown to the user.
    pub fn label(&self) -> String {
        match self {
            Self::BuiltIn(path) if path.as_os_str().is_empty() => "<built-in>".to_owned(),
            Self::BuiltIn(path) => Path::new("<built-in>").join(path).display().to_string(),
            Self::Disk(path) => path.display().to_string(),
        }
    }

    /// The names of what it holds, sorted, without editors' hidden files.
    pub fn entries(&self) -> Vec<String> {
        let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
        let mut names: Vec<String> = match self {
            Self::BuiltIn(path) => {
                let dir = if path.as_os_str().is_empty() { Some(&BUILT_IN) } else { BUILT_IN.get_dir(path) };
                dir.iter().flat_map(|dir| dir.entries()).filter_map(|entry| name(entry.path())).collect()
            }
            Self::Disk(path) => fs::read_dir(path)
                .into_iter()
                .flatten()
                .flatten()
                .filter_map(|entry| name(&entry.path()))
                .collect(),
        };
        names.retain(|name| !name.starts_with(['.', '#']));
        names.sort();
        names
    }

    /// Where a file may be: the theme and sounds may also be in `assets/`, inside a mod or beside the base.
    pub fn homes_of(&self, name: &str, is_base: bool) -> Vec<(Folder, String)> {
        let mut homes = vec![(self.clone(), name.to_owned())];
        if matches!(name, "theme.ron" | "sounds.ron") {
            homes.push((self.clone(), format!("assets/{name}")));
            let beside = self.on_disk().filter(|_| is_base).map(|path| path.with_file_name("assets"));
            homes.extend(beside.map(|path| (Folder::Disk(path), name.to_owned())));
        }
        homes
    }

    /// Reads a file within the folder. It is `None` if there is no such file.
    pub fn read(&self, name: &str, unsaved: &Unsaved) -> Result<Option<Arc<Source>>, Diagnostic> {
        let place = self.join(name);
        let (file, text) = match (self, &place) {
            (Self::Disk(folder), Self::Disk(file)) => {
                let text = unsaved.get(file).cloned().map_or_else(|| read_within(folder, file), Ok);
                match text {
                    Ok(text) => (Some(file.clone()), text),
                    Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
                    Err(error) => {
                        return Err(Diagnostic::error(format!("can't read {}: {error}", place.label())));
                    }
                }
            }
            (_, Self::BuiltIn(path) | Self::Disk(path)) => {
                let file = BUILT_IN.get_file(path).or_else(|| BUILT_IN_ASSETS.get_file(path));
                let Some(text) = file.and_then(|file| file.contents_utf8()) else { return Ok(None) };
                (None, text.to_owned())
            }
        };
        let text = text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text);
        Ok(Some(Arc::new(Source { path: place.label(), file, text })))
    }
}

/// Reads UTF-8 text, refusing what is too large, endless, or linked from outside `folder`.
fn read_within(folder: &Path, file: &Path) -> io::Result<String> {
    let real = file.canonicalize()?;
    if !real.starts_with(folder.canonicalize()?) {
        return Err(io::Error::other("it is a link that leads outside its folder"));
    }
    storage::read_text(&real, limits::FILE_BYTES)
}
