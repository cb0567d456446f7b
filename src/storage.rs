//! Where the user's own files live, and how they are written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// `FOGFALL_HOME` puts settings and data in one folder, for a portable copy or a test.
fn folder(usual: fn(&ProjectDirs) -> &Path) -> Option<PathBuf> {
    let chosen = std::env::var_os("FOGFALL_HOME").map(PathBuf::from);
    chosen.or_else(|| ProjectDirs::from("", "", "fogfall").map(|dirs| usual(&dirs).to_owned()))
}

/// Holds settings.
pub fn config_folder() -> Option<PathBuf> {
    folder(ProjectDirs::config_dir)
}

/// Holds mods, replays, records and unsaved workshop text.
pub fn data_folder() -> Option<PathBuf> {
    folder(ProjectDirs::data_dir)
}

/// Replaces the file in one step, so that a crash or a full disk leaves the old contents whole.
/// A link is written through, and an existing file keeps its permissions.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    // Made with `File::create_new` for the usual permissions; a temporary file's are private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
