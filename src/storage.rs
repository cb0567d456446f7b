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

/// `name.ext` becomes `name-SUFFIX.ext`.
pub fn with_suffix(path: &Path, suffix: impl std::fmt::Display) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{suffix}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// Reads a file of at most `most_bytes`. A pipe or device could block or never end, so is refused.
pub fn read(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let about = path.metadata()?;
    if !about.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if about.len() > most_bytes {
        return Err(io::Error::other(format!("it is larger than the limit of {} MB", most_bytes >> 20)));
    }
    std::fs::read(path)
}

pub fn read_text(path: &Path, most_bytes: u64) -> io::Result<String> {
    String::from_utf8(read(path, most_bytes)?)
        .map_err(|_| io::Error::other("it must be UTF-8 text; save it again with that encoding"))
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

/// Waits until no other window is changing the file, and keeps them out until the result is dropped.
/// The lock is on a file beside it, since `save` replaces the file itself.
pub fn lock(path: &Path) -> io::Result<std::fs::File> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    let file = std::fs::File::create(path.with_extension("lock"))?;
    file.lock()?;
    Ok(file)
}
