//! The workshop's workings, apart from how they are shown: files being edited, what the caret is on,
//! and the loading and forecasting that go on in the background.

pub mod caret;
mod document;
mod exposure;
mod forecaster;
mod previewer;

use std::io;
use std::path::{Path, PathBuf};

pub use document::{Document, Draft, SaveError};
pub use exposure::Exposure;
pub use forecaster::Forecaster;
pub use previewer::Previewer;

use crate::config::{FILES, Folder, Unsaved};
use crate::director::Director;

/// What a file starts from when the folder being edited lacks it: the last copy below it.
/// Laid over that same copy, it changes nothing until it is edited.
pub fn text_below(folders: &[Folder], name: &str) -> String {
    let read = |folder: &Folder| folder.read(name, &Unsaved::new()).ok().flatten();
    folders
        .iter()
        .rev()
        .chain([&Folder::stock()])
        .find_map(read)
        .map(|source| source.text.clone())
        .unwrap_or_default()
}

/// The folder to edit: the topmost one. If that is built in, a mod is first made in the user's data folder.
pub fn editable_folder(director: &mut Director, data_folder: Option<&Path>) -> io::Result<PathBuf> {
    if let Some(folder) = director.folders().last().and_then(Folder::on_disk) {
        return Ok(folder.to_owned());
    }
    let folder = data_folder
        .ok_or(io::Error::other("there is no home folder to keep a mod in"))?
        .join("mods")
        .join("workshop");
    if !FILES.iter().any(|name| folder.join(name).exists()) {
        crate::storage::save(&folder.join(FILES[0]), text_below(director.folders(), FILES[0]).as_bytes())?;
    }
    director.add_mod(folder.display().to_string());
    Ok(folder)
}

/// The files that can be edited there, whether or not they exist yet, as paths within it.
pub fn editable_files(folder: &Path) -> Vec<String> {
    let on_disk = Folder::Disk(folder.to_owned());
    let place = |name: &str| {
        let elsewhere = [format!("assets/{name}"), format!("../assets/{name}")];
        elsewhere
            .into_iter()
            .find(|path| !folder.join(name).exists() && folder.join(path).is_file())
            .unwrap_or_else(|| name.to_owned())
    };
    let scripts_in = |inner: &'static str| {
        on_disk
            .join(inner)
            .entries()
            .into_iter()
            .filter(|entry| entry.ends_with(".luau"))
            .map(move |entry| format!("{inner}/{entry}"))
    };
    FILES.into_iter().map(place).chain(scripts_in("scripts")).chain(scripts_in("scripts/lib")).collect()
}
