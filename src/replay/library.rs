//! The replays that the game saves by itself, and those that the user has chosen to keep.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, io};

use super::Recording;

pub const RECENT_MATCHES: usize = 20;
const ENDING: &str = "fogfall";

pub struct Library {
    folder: PathBuf,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub saved: SystemTime,
    /// Whether it is safe from pruning.
    pub is_kept: bool,
}

/// When the game saved a file, if its name is exactly one that the game gives: `auto-MILLIS-seed-SEED.fogfall`.
fn saved_by_the_game(path: &Path) -> Option<SystemTime> {
    let name = path.file_name()?.to_str()?.strip_suffix(ENDING)?.strip_suffix('.')?;
    let (millis, seed) = name.strip_prefix("auto-")?.split_once("-seed-")?;
    seed.parse::<u64>().ok().filter(|_| millis.len() == 13)?;
    Some(UNIX_EPOCH + Duration::from_millis(millis.parse().ok()?))
}

impl Library {
    pub fn in_folder(data_folder: &Path) -> Self {
        Self { folder: data_folder.join("replays") }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Newest first.
    pub fn list(&self) -> Vec<Entry> {
        let entry = |found: fs::DirEntry| {
            let path =
                Some(found.path()).filter(|path| path.extension().is_some_and(|ending| ending == ENDING))?;
            let automatic = saved_by_the_game(&path);
            Some(Entry {
                saved: automatic.or_else(|| found.metadata().ok()?.modified().ok())?,
                is_kept: automatic.is_none(),
                path,
            })
        };
        let mut entries: Vec<Entry> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(entry).collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.saved));
        entries
    }

    /// Saves a finished match, and prunes the oldest of those that the game saved by itself.
    pub fn add(&self, recording: &Recording) -> io::Result<PathBuf> {
        let recent: Vec<Entry> = self.list().into_iter().filter(|entry| !entry.is_kept).collect();
        // Never before the newest, so that a clock set back can't make this one the first to go.
        let after = recent.first().map_or(UNIX_EPOCH, |newest| newest.saved + Duration::from_millis(1));
        let millis = SystemTime::now().max(after).duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let path = self.folder.join(format!("auto-{millis:013}-seed-{}.{ENDING}", recording.header.seed));
        recording.save(&path)?;
        for old in recent.iter().skip(RECENT_MATCHES - 1) {
            // The match is saved even if an old one stays, and the next save tries again.
            _ = fs::remove_file(&old.path);
        }
        Ok(path)
    }

    /// Renames a replay so that pruning passes it over.
    pub fn keep(&self, path: &Path) -> io::Result<PathBuf> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().replacen("auto-", "kept-", 1);
        let kept = self.folder.join(name);
        if kept.exists() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        fs::rename(path, &kept).map(|()| kept)
    }
}
