//! Writes a new mod, ready to edit.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::config::{FILES, Folder, Unsaved};
use crate::script::reference;

const SMALL_MOD: [(&str, &str); 3] = [
    ("hazards.ron", include_str!("../assets/starter/hazards.ron")),
    ("zone.ron", include_str!("../assets/starter/zone.ron")),
    ("scripts/my_team.luau", include_str!("../assets/starter/my_team.luau")),
];
const EDITOR_SETTINGS: [(&str, &str); 2] = [
    (".luaurc", include_str!("../assets/starter/luaurc.json")),
    (".vscode/settings.json", include_str!("../assets/starter/vscode.json")),
];

#[derive(Default)]
pub struct Written {
    pub new: Vec<PathBuf>,
    /// Already there, and left as they were.
    pub kept: Vec<PathBuf>,
}

/// Every built-in file at or below `path`, with its text.
fn stock_files(path: &str) -> Vec<(String, String)> {
    match Folder::stock().read(path, &Unsaved::new()) {
        Ok(Some(source)) => vec![(path.to_owned(), source.text.clone())],
        _ => Folder::stock()
            .join(path)
            .entries()
            .iter()
            .flat_map(|entry| stock_files(&format!("{path}/{entry}")))
            .collect(),
    }
}

/// A small mod with a script, or with `full` a copy of all stock config. It never overwrites.
pub fn write(folder: &Path, full: bool) -> io::Result<Written> {
    if folder.is_file() {
        return Err(io::Error::other("it is a file, not a folder"));
    }
    let owned = |(path, text): (&str, &str)| (path.to_owned(), text.to_owned());
    let mut files: Vec<(String, String)> = if full {
        FILES.into_iter().chain(["scripts", "mods"]).flat_map(stock_files).collect()
    } else {
        SMALL_MOD.into_iter().map(owned).chain(stock_files("scripts/lib")).collect()
    };
    files.extend(EDITOR_SETTINGS.map(owned));
    files.push(("fogfall.d.luau".to_owned(), reference::definitions()));
    let mut written = Written::default();
    for (name, text) in files {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        match std::fs::File::create_new(&path) {
            Ok(mut file) => {
                // A half-written file would be kept by the next try, as if it were the user's.
                file.write_all(text.as_bytes()).inspect_err(|_| drop(std::fs::remove_file(&path)))?;
                written.new.push(path);
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => written.kept.push(path),
            Err(error) => return Err(error),
        }
    }
    Ok(written)
}
