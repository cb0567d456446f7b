//! Which folder the workshop edits, and which files it can open.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Document, Drafts};
use crate::config::{self, FILES, Folder, Source, Unsaved};
use crate::director::Director;

pub struct File {
    /// Its path within the folder being edited, or else as diagnostics give it.
    pub name: String,
    pub path: PathBuf,
    /// What was loaded from it, if it is from outside that folder.
    source: Option<Arc<Source>>,
}

impl File {
    pub fn of(source: &Arc<Source>) -> Self {
        Self {
            name: source.path.clone(),
            path: path_of_source(source).to_owned(),
            source: Some(source.clone()),
        }
    }

    pub fn open(&self, folders: &[Folder], drafts: &Drafts) -> io::Result<Document> {
        let (path, draft) = (self.path.clone(), drafts.of(&self.path).cloned());
        match &self.source {
            // Not copied into the mod, where a script would lose the files that it requires.
            Some(source) if source.file.is_none() => Ok(Document::read_only(path, source.text.clone())),
            Some(source) => Document::open(path, || source.text.clone(), draft),
            None => Document::open(path, || text_below(folders, &self.name), draft),
        }
    }
}

/// A built-in file has no path, so its label stands for one.
pub fn path_of_source(source: &Source) -> &Path {
    source.file.as_deref().unwrap_or_else(|| Path::new(&source.path))
}

/// What a file starts from when the folder being edited lacks it: the last copy below it.
/// Laid over that same copy, it changes nothing until it is edited.
fn text_below(folders: &[Folder], name: &str) -> String {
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
        crate::storage::save(&folder.join(FILES[0]), text_below(director.folders(), FILES[0]).as_bytes())
            .map_err(|error| io::Error::other(format!("can't write in {}: {error}", folder.display())))?;
    }
    // By the name that match set-up lists it under, so that it isn't there twice.
    let name = mod_name(director.folders());
    let found = config::find_mod(&name, &director.choice().config.base_folder());
    let is_named = found.is_ok_and(|found| found.on_disk() == Some(&*folder));
    director.add_mod(if is_named { name } else { folder.display().to_string() });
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

/// The folder's config files, whether or not they exist yet, then its scripts, then any others that the teams run.
pub fn files_in(folder: &Path, director: &Director) -> Vec<File> {
    let (on_disk, is_base) = (Folder::Disk(folder.to_owned()), director.folders().len() == 1);
    let scripts_in = |inner: &'static str| {
        on_disk
            .join(inner)
            .entries()
            .into_iter()
            .filter(|entry| entry.ends_with(".luau"))
            .map(move |entry| format!("{inner}/{entry}"))
    };
    let names =
        FILES.into_iter().map(str::to_owned).chain(scripts_in("scripts")).chain(scripts_in("scripts/lib"));
    let mut files: Vec<File> =
        names.map(|name| File { path: path_of(folder, &name, is_base), name, source: None }).collect();
    for source in director.contest().crews.iter().flat_map(|crew| crew.script.sources()) {
        if files.iter().all(|file| file.path != path_of_source(&source)) {
            files.push(File::of(&source));
        }
    }
    files
}
