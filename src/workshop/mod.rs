//! The workshop's workings, apart from how they are shown: files being edited, what the caret is on,
//! and the loading and forecasting that go on in the background.

pub mod caret;
mod document;
mod drafts;
mod exposure;
mod forecaster;
mod previewer;

use std::io;
use std::path::{Path, PathBuf};

pub use document::{Document, Draft, SaveError};
pub use drafts::Drafts;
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

/// Each stack of mods gets a mod of its own, since its files are copies of that stack's and would undo another.
fn mod_name(folders: &[Folder]) -> String {
    let name = |folder: &Folder| {
        let (Folder::BuiltIn(path) | Folder::Disk(path)) = folder;
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    };
    let mods: Vec<String> = folders.iter().skip(1).map(name).collect();
    if mods.is_empty() { "workshop".to_owned() } else { format!("workshop-{}", mods.join("+")) }
}

/// The folder to edit: the topmost one. If that is built in, a mod is first made in the user's data folder.
pub fn editable_folder(director: &mut Director, data_folder: Option<&Path>) -> io::Result<PathBuf> {
    if let Some(folder) = director.folders().last().and_then(Folder::on_disk) {
        return Ok(folder.to_owned());
    }
    let folder = data_folder
        .ok_or(io::Error::other("there is no home folder to keep a mod in"))?
        .join("mods")
        .join(mod_name(director.folders()));
    if !FILES.iter().any(|name| folder.join(name).exists()) {
        crate::storage::save(&folder.join(FILES[0]), text_below(director.folders(), FILES[0]).as_bytes())?;
    }
    director.add_mod(folder.display().to_string());
    Ok(folder)
}

/// Where one of its files is, spelled as the loader spells it, since faults and unsaved text go by path.
pub fn path_of(folder: &Path, name: &str, is_base: bool) -> PathBuf {
    let homes = Folder::Disk(folder.to_owned()).homes_of(name, is_base);
    homes
        .iter()
        .filter_map(|(home, path)| Some(home.on_disk()?.join(path)))
        .find(|path| path.exists())
        .unwrap_or_else(|| folder.join(name))
}

/// The names of the files that can be edited there, whether or not they exist yet.
pub fn editable_files(folder: &Path) -> Vec<String> {
    let on_disk = Folder::Disk(folder.to_owned());
    let scripts_in = |inner: &'static str| {
        on_disk
            .join(inner)
            .entries()
            .into_iter()
            .filter(|entry| entry.ends_with(".luau"))
            .map(move |entry| format!("{inner}/{entry}"))
    };
    FILES
        .into_iter()
        .map(str::to_owned)
        .chain(scripts_in("scripts"))
        .chain(scripts_in("scripts/lib"))
        .collect()
}
