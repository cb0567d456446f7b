//! Files and folders that the game would pass over, because of their names or where they are.

use super::{Diagnostic, FILES, Folder};
use crate::text;

/// Says what the folder holds that looks meant for the game, but would not be read.
pub fn check_names(folder: &Folder) -> Vec<Diagnostic> {
    let entries = folder.entries();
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
        let message = format!("{} is not a name that the game reads", folder.join(entry).label());
        found.push(match meant {
            Some(meant) if entries.contains(&meant) => {
                Diagnostic::warning(message).help(format!("only {meant} is read"))
            }
            Some(meant) => Diagnostic::error(message).help(format!("rename it to {meant}")),
            None => Diagnostic::error(message).help(format!("a mod's files are {}", FILES.join(", "))),
        });
    }
    let scripts = folder.join("scripts");
    for entry in scripts.entries().iter().filter(|entry| entry.ends_with(".lua")) {
        let message = format!("{} is not read", scripts.join(entry).label());
        found.push(Diagnostic::warning(message).help(format!("rename it to {entry}u")));
    }
    found
}

/// The error for a folder in which no file or script was found.
pub fn nothing_in(folder: &Folder) -> Diagnostic {
    if folder.on_disk().is_some_and(|path| !path.is_dir()) {
        return Diagnostic::error(format!("there is no folder {}", folder.label()));
    }
    let holds_config = |inner: &Folder| inner.entries().iter().any(|entry| FILES.contains(&entry.as_str()));
    let inner = folder.entries().into_iter().map(|entry| folder.join(&entry)).find(holds_config);
    let help = inner.map_or_else(
        || format!("a mod has scripts/NAME.luau, or any of {}", FILES.join(", ")),
        |inner| format!("did you mean {}?", inner.label()),
    );
    Diagnostic::error(format!("{} holds nothing that the game reads", folder.label())).help(help)
}
