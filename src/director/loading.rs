//! What matches are made from, as the user chooses it and as its files are saved.

use super::watcher::Watcher;
use super::{Director, Lobby, Wake};
use crate::config::Diagnostic;
use crate::contest::{Choice, Prepared};

impl Director {
    /// From now on, saved files apply as they are saved. `wake` is called when one has been read.
    pub fn watch_files(&mut self, wake: Wake) {
        match Watcher::start(self.choice.clone(), &self.contest, &self.folders, wake) {
            Ok(watcher) => self.watcher = Some(watcher),
            Err(error) => {
                self.notices.push(format!("Saved files won't apply until the game is restarted: {error}"))
            }
        }
    }

    /// Changes what later matches are made from. If that doesn't load, nothing changes.
    pub fn choose(&mut self, choice: Choice) -> Result<(), Vec<Diagnostic>> {
        if choice == self.choice {
            return Ok(());
        }
        let Prepared { contest, diagnostics, folders } = choice.prepare();
        let Some(contest) = contest else { return Err(diagnostics) };
        if let Some(watcher) = &mut self.watcher {
            watcher.follow(choice.clone(), &contest, &folders);
        }
        (self.choice, self.contest, self.folders, self.diagnostics) = (choice, contest, folders, diagnostics);
        self.reloads += 1;
        Ok(())
    }

    /// Lays one more mod over the running match. One that doesn't load is added all the same, as a
    /// bad save would be, so that it can be mended.
    pub fn add_mod(&mut self, folder: String) {
        self.choice.config.mods.push(folder);
        let prepared = self.choice.prepare();
        self.folders.clone_from(&prepared.folders);
        if let Some(watcher) = &mut self.watcher {
            watcher.follow(self.choice.clone(), &self.contest, &self.folders);
        }
        self.take_up(prepared);
    }

    /// Team 0 needs the wingmate script only when a human is in it. Says whether that loaded.
    pub(super) fn choose_player(&mut self, has_player: bool) -> bool {
        let Err(diagnostics) = self.choose(Choice { has_player, ..self.choice.clone() }) else { return true };
        self.diagnostics = diagnostics;
        self.notices.push("That match can't start until the files are mended.".to_owned());
        false
    }

    pub(super) fn take_up_saves(&mut self) {
        if let Some(prepared) = self.watcher.as_ref().and_then(Watcher::latest) {
            self.saves_applied += u32::from(prepared.contest.is_some());
            self.take_up(prepared);
        }
    }

    fn take_up(&mut self, prepared: Prepared) {
        self.diagnostics = prepared.diagnostics;
        if let Some(contest) = prepared.contest {
            self.awaiting_restart = self.session.reload(&contest);
            if self.lobby.is_some() && contest.crews.len() != self.contest.crews.len() {
                self.lobby = Some(Lobby::new(&contest.config, Some(0), &mut self.chat));
            } else if let Some(lobby) = &mut self.lobby {
                lobby.reconfigure(&contest.config);
            }
            (self.contest, self.folders) = (contest, prepared.folders);
            self.reloads += 1;
        }
    }
}
