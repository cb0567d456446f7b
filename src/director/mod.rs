//! Owns whatever is on show (the lobby, a match or a replay), and moves from one to the next.
//! It knows nothing of windows: the front end tells it how much time passed and what the player asks.

mod chat;
mod inspector;
mod journal;
mod loading;
mod lobby;
mod playback;
mod seat;
mod session;
mod typed;
mod watcher;

use std::path::{Path, PathBuf};

pub use chat::{Chat, ChatLine, Speaker, verdict_words};
pub use inspector::{Inspection, Inspector};
pub use lobby::Lobby;
pub use playback::{Playback, SPEEDS};
pub use seat::Seat;
pub use session::Session;
pub use watcher::Wake;

use crate::config::{Diagnostic, Folder};
use crate::contest::{Choice, Contest, Match};
use crate::frame::Intent;
use crate::random::fresh_seed;
use crate::replay::Recording;
use crate::replay::library::Library;
use crate::script::Difficulty;
use journal::Journal;
use watcher::Watcher;

/// A match behind the title starts this far in, so that it opens on a fight.
const BACKDROP_SECS: f32 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A scripted match behind the title.
    Backdrop,
    Lobby,
    Battle,
    Replay,
}

pub struct Director {
    choice: Choice,
    contest: Contest,
    folders: Vec<Folder>,
    purpose: Purpose,
    /// For the next match, if one was asked for.
    pub next_seed: Option<u64>,
    pub session: Session,
    pub lobby: Option<Lobby>,
    pub chat: Chat,
    /// What is wrong with the files as last saved. With an error, the last good config is running.
    pub diagnostics: Vec<Diagnostic>,
    /// What was changed that only a restart can apply.
    pub awaiting_restart: Vec<&'static str>,
    /// Goes up whenever new config is taken up.
    pub reloads: u32,
    /// Of those, the ones that a saved file caused.
    pub saves_applied: u32,
    /// Goes up whenever a new session starts.
    pub sessions: u32,
    /// Things to tell the user, for the front end to take.
    pub notices: Vec<String>,
    pub library: Option<Library>,
    /// Where the match that just ended was saved.
    pub saved_as: Option<PathBuf>,
    /// A failure is reported once, and not tried again in every frame.
    has_tried_saving: bool,
    /// Whether the match on show was started by the lobby.
    pub is_from_lobby: bool,
    watcher: Option<Watcher>,
}

impl Director {
    /// It shows an empty backdrop until told what to start.
    pub fn new(choice: Choice, contest: Contest, folders: Vec<Folder>, library: Option<Library>) -> Self {
        Self {
            session: Session::unrecorded(Match::new(&contest, 0), None),
            choice,
            contest,
            folders,
            purpose: Purpose::Backdrop,
            next_seed: None,
            lobby: None,
            chat: Chat::default(),
            diagnostics: Vec::new(),
            awaiting_restart: Vec::new(),
            reloads: 0,
            saves_applied: 0,
            sessions: 0,
            notices: Vec::new(),
            library,
            saved_as: None,
            has_tried_saving: false,
            is_from_lobby: false,
            watcher: None,
        }
    }

    pub fn choice(&self) -> &Choice {
        &self.choice
    }

    pub fn contest(&self) -> &Contest {
        &self.contest
    }

    /// The base folder, then each mod.
    pub fn folders(&self) -> &[Folder] {
        &self.folders
    }

    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// Whether the match on show began with the built-in rules and opponents, and none of them on easy.
    pub fn began_as_stock(&self) -> bool {
        let Some(Journal { origin, .. }) = &self.session.journal else { return false };
        let stock = Choice { has_player: true, ..Choice::default() }.prepare().contest;
        stock.is_some_and(|stock| {
            origin.config.plays_like(&stock.config)
                && origin.crews.iter().zip(&stock.crews).skip(1).all(|(crew, usual)| {
                    crew.script.fingerprint == usual.script.fingerprint && crew.difficulty != Difficulty::Easy
                })
        })
    }

    /// Saves a replay in the library from pruning, and gives its new path.
    pub fn keep_replay(&mut self, path: &Path) -> Option<PathBuf> {
        let kept = self.library.as_ref()?.keep(path);
        kept.map_err(|error| self.notices.push(format!("The replay could not be kept: {error}"))).ok()
    }

    fn begin(&mut self, purpose: Purpose, session: Session) {
        self.save_match();
        (self.purpose, self.session, self.lobby, self.saved_as) = (purpose, session, None, None);
        (self.is_from_lobby, self.has_tried_saving) = (false, false);
        self.awaiting_restart.clear();
        self.chat.clear();
        self.sessions += 1;
    }

    pub fn show_backdrop(&mut self) {
        self.begin(Purpose::Backdrop, Session::unrecorded(Match::new(&self.contest, fresh_seed()), None));
        if self.contest.config.drop.enabled {
            self.session.skip_to(self.contest.config.game.cycles(BACKDROP_SECS));
        }
    }

    pub fn enter_lobby(&mut self) {
        if !self.choose_player(true) {
            return;
        }
        let last_words = self.chat.lines().back().filter(|_| self.session.result.is_some()).cloned();
        self.begin(
            Purpose::Lobby,
            Session::unrecorded(Match::lobby(&self.contest, fresh_seed()), Some(Seat::new(0))),
        );
        self.chat.extend(last_words.map(|line| ChatLine { cycle: None, ..line }));
        self.lobby = Some(Lobby::new(&self.contest.config, Some(0), &mut self.chat));
    }

    /// Straight into a match, flying or watching.
    pub fn start_match(&mut self, has_player: bool) {
        if self.choose_player(has_player) {
            self.start(self.contest.clone(), has_player);
        }
    }

    fn start(&mut self, contest: Contest, has_player: bool) {
        let seed = self.next_seed.take().unwrap_or_else(fresh_seed);
        self.begin(
            Purpose::Battle,
            Session::battle(&self.choice, contest, seed, has_player.then(|| Seat::new(0))),
        );
    }

    /// Another match like this one: on the same seed, or a fresh one.
    pub fn restart(&mut self, same_seed: bool) {
        match self.purpose {
            Purpose::Backdrop => self.show_backdrop(),
            Purpose::Lobby => self.enter_lobby(),
            Purpose::Replay => self.session.seek(0),
            Purpose::Battle => {
                self.next_seed = self.session.seed().filter(|_| same_seed);
                self.start_match(self.session.seat.is_some());
            }
        }
    }

    pub fn watch_replay(&mut self, recording: Recording) {
        match Session::replay(recording) {
            Ok(session) => self.begin(Purpose::Replay, session),
            Err(error) => self.notices.push(format!("That replay can't be played: {error}")),
        }
    }

    /// Saves the match on show to the library, once, as far as it has gone.
    pub fn save_match(&mut self) {
        if let (Purpose::Battle, false, Some(library)) = (self.purpose, self.has_tried_saving, &self.library)
            && let Some(recording) = self.session.finished_recording()
        {
            self.has_tried_saving = true;
            self.notices.extend(recording.shortfall().map(|why| format!("The replay is cut short: {why}")));
            match library.add(recording) {
                Ok(path) => self.saved_as = Some(path),
                Err(error) => self.notices.push(format!("The replay could not be saved: {error}")),
            }
        }
    }

    /// Lets `secs` of real time pass, with the player asking for `intent`.
    pub fn advance(&mut self, secs: f32, intent: Intent) {
        self.take_up_saves();
        self.chat.forget_after(self.session.frame().cycle);
        self.session.advance(secs, intent);
        self.notices.append(&mut self.session.problems);
        self.chat.follow(&self.session, secs);
        let ended = self.session.result.is_some();
        let lobby_secs = if self.session.playback.is_running() { secs } else { 0.0 };
        if let Some(teams) = self.lobby.as_mut().and_then(|lobby| lobby.advance(lobby_secs, &mut self.chat)) {
            let crews = teams.iter().filter_map(|&team| self.contest.crews.get(team).cloned()).collect();
            self.start(self.contest.with_crews(crews), teams.contains(&0));
            self.is_from_lobby = true;
        } else if ended && self.purpose == Purpose::Backdrop {
            self.show_backdrop();
        } else if ended {
            self.save_match();
        }
    }
}
