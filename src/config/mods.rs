//! Finds the folder that `--mod` names.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Diagnostic, Folder};
use crate::{storage, text};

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

pub fn find_mod(name: &str, base: &Folder) -> Result<Folder, Diagnostic> {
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
