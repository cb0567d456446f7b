//! The folders that config comes from: the built-in copy, a base folder, and mods.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use include_dir::{Dir, include_dir};

use super::{Diagnostic, Source};
use crate::{limits, storage, text};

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

    /// Says what the folder holds that looks meant for the game, but would not be read.
    pub(super) fn check_names(&self) -> Vec<Diagnostic> {
        let entries = self.entries();
        let mut found = Vec::new();
        for entry in entries.iter().filter(|entry| !FILES.contains(&entry.as_str())) {
            let lower = entry.to_lowercase();
            let stem = lower.strip_suffix(".ron").or(lower.strip_suffix(".ron.txt"));
            let meant = match stem {
                Some(stem) => text::nearest(stem, FILES.map(|file| file.trim_end_matches(".ron")))
                    .map(|s| format!("{s}.ron")),
                None if entry != "scripts" && lower.trim_end_matches('s') == "script" => {
                    Some("scripts".to_owned())
                }
                None => continue,
            };
            let message = format!("{} is not a name that the game reads", self.join(entry).label());
            found.push(match meant {
                Some(meant) if entries.contains(&meant) => {
                    Diagnostic::warning(message).help(format!("only {meant} is read"))
                }
                Some(meant) => Diagnostic::error(message).help(format!("rename it to {meant}")),
                None => Diagnostic::error(message).help(format!("a mod's files are {}", FILES.join(", "))),
            });
        }
        let scripts = self.join("scripts");
        for entry in scripts.entries().iter().filter(|entry| entry.ends_with(".lua")) {
            let message = format!("{} is not read", scripts.join(entry).label());
            found.push(Diagnostic::warning(message).help(format!("rename it to {entry}u")));
        }
        found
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

/// The mods that `--mod NAME` can name: the user's, the base folder's, and the built-in ones.
pub fn list_mods(base: &Folder) -> BTreeMap<String, Folder> {
    let own = storage::data_folder().map(Folder::Disk);
    let homes =
        [Some(Folder::stock()), Some(base.clone()), own].into_iter().flatten().map(|home| home.join("mods"));
    homes
        .flat_map(|home| home.entries().into_iter().map(move |name| (name.clone(), home.join(&name))))
        .filter(|(_, folder)| folder.on_disk().is_none_or(Path::is_dir))
        .collect()
}

pub(super) fn find_mod(name: &str, base: &Folder) -> Result<Folder, Diagnostic> {
    let path = Path::new(name);
    let mut known = list_mods(base);
    if path.is_dir() {
        return Ok(Folder::Disk(path.to_owned()));
    }
    if path.is_file() {
        return Err(Diagnostic::error(format!("{name} is a file, and a mod is a folder"))
            .help("give the folder that holds it"));
    }
    known.remove(name).ok_or_else(|| {
        let parent = path.parent().unwrap_or(path);
        let beside =
            Folder::Disk(Path::new(".").join(parent)).entries().into_iter().map(|entry| parent.join(entry));
        let folders: Vec<String> =
            beside.filter(|path| path.is_dir()).map(|path| path.display().to_string()).collect();
        let near = text::nearest(name, known.keys().chain(&folders).map(String::as_str));
        let help = text::suggest(
            name,
            near.map_or_else(|| known.keys().map(String::as_str).collect(), |near| vec![near]),
        );
        Diagnostic::error(format!("there is no mod or folder named `{name}`")).help(help)
    })
}
