//! Notices saved files, and loads them on a thread of its own so that the window never waits.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use notify_debouncer_full::notify::{self, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, new_debouncer};

use crate::config::Folder;
use crate::contest::{Choice, Contest, Prepared};

/// The steps of one save (a rename, or a truncate and its writes) come within this of each other.
const DEBOUNCE: Duration = Duration::from_millis(30);
const QUIET: Duration = Duration::from_millis(60);
/// A file that is empty or gone may be in the middle of a slow save, so it gets longer to come back.
const QUIET_IF_EMPTY: Duration = Duration::from_millis(300);

pub type Wake = Arc<dyn Fn() + Send + Sync>;

enum Message {
    Follow(Choice, BTreeSet<PathBuf>),
    Changed(Vec<PathBuf>),
    Stop,
}

pub struct Watcher {
    messages: Sender<Message>,
    loaded: Receiver<(Choice, Prepared)>,
    /// A load that finishes after the choice has changed is of no use.
    wanted: Choice,
}

/// Folders are watched, not files, since many editors save by replacing the file.
/// None is watched recursively, since a script may well lie in the user's home folder.
fn folders_to_watch(contest: Option<&Contest>, folders: &[Folder]) -> BTreeSet<PathBuf> {
    let roots = folders.iter().filter_map(Folder::on_disk);
    let base_assets = folders.first().and_then(Folder::on_disk).map(|base| base.with_file_name("assets"));
    let sources = contest.iter().flat_map(|contest| &contest.crews).flat_map(|crew| crew.script.sources());
    let beside_scripts = sources.filter_map(|source| Some(source.file.as_ref()?.parent()?.to_owned()));
    let all = roots
        .flat_map(|root| [root.to_owned(), root.join("scripts"), root.join("assets")])
        .chain(base_assets)
        .chain(beside_scripts);
    all.filter_map(|folder| folder.canonicalize().ok()).collect()
}

/// Editors' swap and backup files don't count.
fn matters(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    !name.starts_with(['.', '#'])
        && ([".ron", ".luau", ".lua"].iter().any(|ending| name.ends_with(ending))
            || name == "scripts"
            || name == "assets")
}

impl Watcher {
    pub fn start(choice: Choice, contest: &Contest, folders: &[Folder], wake: Wake) -> notify::Result<Self> {
        let (messages, inbox) = mpsc::channel();
        let (outbox, loaded) = mpsc::channel();
        let changes = messages.clone();
        let mut debouncer = new_debouncer(DEBOUNCE, Some(DEBOUNCE), move |events: DebounceEventResult| {
            let writes = events.iter().flatten().filter(|event| !event.kind.is_access());
            let paths: Vec<PathBuf> =
                writes.flat_map(|event| &event.paths).filter(|path| matters(path)).cloned().collect();
            if !paths.is_empty() {
                let _ = changes.send(Message::Changed(paths));
            }
        })?;
        let mut watched = folders_to_watch(Some(contest), folders);
        watched.iter().try_for_each(|folder| debouncer.watch(folder, RecursiveMode::NonRecursive))?;
        let wanted = choice.clone();
        let mut choice = choice;
        std::thread::spawn(move || {
            let mut changed: Vec<PathBuf> = Vec::new();
            loop {
                let is_empty = |path: &PathBuf| {
                    path.metadata().map_or(true, |about| about.is_file() && about.len() == 0)
                };
                let patience = if changed.iter().any(is_empty) { QUIET_IF_EMPTY } else { QUIET };
                let message = if changed.is_empty() {
                    inbox.recv().map_err(RecvTimeoutError::from)
                } else {
                    inbox.recv_timeout(patience)
                };
                let (folders, prepared) = match message {
                    Ok(Message::Changed(paths)) => {
                        changed.extend(paths);
                        continue;
                    }
                    Ok(Message::Follow(new, folders)) => {
                        choice = new;
                        for old in watched.difference(&folders) {
                            let _ = debouncer.unwatch(old);
                        }
                        watched.retain(|old| folders.contains(old));
                        (folders, None)
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        changed.clear();
                        let prepared = choice.prepare();
                        (folders_to_watch(prepared.contest.as_ref(), &prepared.folders), Some(prepared))
                    }
                    Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                };
                // Again even if known, since a folder that was deleted and made anew has lost its watch.
                watched.extend(
                    folders
                        .into_iter()
                        .filter(|folder| debouncer.watch(folder, RecursiveMode::NonRecursive).is_ok()),
                );
                // Only once its folders are watched, or a save straight after it could be missed.
                if let Some(prepared) = prepared {
                    let _ = outbox.send((choice.clone(), prepared));
                    wake();
                }
            }
        });
        Ok(Self { messages, loaded, wanted })
    }

    pub fn follow(&mut self, choice: Choice, contest: &Contest, folders: &[Folder]) {
        self.wanted.clone_from(&choice);
        let _ = self.messages.send(Message::Follow(choice, folders_to_watch(Some(contest), folders)));
    }

    /// The newest load since the last call.
    pub fn latest(&self) -> Option<Prepared> {
        self.loaded
            .try_iter()
            .filter(|(choice, _)| *choice == self.wanted)
            .last()
            .map(|(_, prepared)| prepared)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::Stop);
    }
}
