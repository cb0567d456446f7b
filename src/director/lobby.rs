//! Proposals: who is ready, and when the next match starts.

use super::Chat;
use crate::config::{Config, LobbyConfig};

pub struct Lobby {
    config: LobbyConfig,
    human: Option<usize>,
    /// By team.
    pub ready: Vec<bool>,
    /// Until this proposal ends.
    pub secs_left: f32,
    /// How long the scripted teams have been readying up.
    readying_secs: f32,
}

impl Lobby {
    pub fn new(config: &Config, human: Option<usize>, chat: &mut Chat) -> Self {
        let ready = vec![false; config.game.teams as usize];
        let mut lobby =
            Self { config: config.lobby.clone(), human, ready, secs_left: 0.0, readying_secs: 0.0 };
        lobby.propose(chat);
        lobby
    }

    /// Takes up new timers and a new `min_teams`, and leaves who is ready alone.
    pub fn reconfigure(&mut self, config: &Config) {
        self.config = config.lobby.clone();
        if !self.is_human_ready() {
            self.secs_left = self.secs_left.min(self.config.proposal_secs);
        }
    }

    /// Ready teams needed for a match.
    pub fn needed(&self) -> usize {
        (self.config.min_teams as usize).min(self.ready.len())
    }

    pub fn is_human_ready(&self) -> bool {
        self.human.is_none_or(|team| self.ready[team])
    }

    fn propose(&mut self, chat: &mut Chat) {
        self.secs_left = self.config.proposal_secs;
        chat.announce(format!(
            "A match is proposed. You have {:.0} s to type /ready and join.",
            self.secs_left
        ));
    }

    /// Scripted teams follow the human both ways, so that no match starts without them.
    pub fn set_human_ready(&mut self, is_ready: bool, chat: &mut Chat) {
        let Some(team) = self.human.filter(|&team| self.ready[team] != is_ready) else { return };
        self.ready.fill(false);
        self.ready[team] = is_ready;
        self.readying_secs = 0.0;
        if is_ready {
            // Otherwise the match would start without the teams that had no time to follow.
            self.secs_left = self.secs_left.max(self.config.readying_secs + self.config.all_ready_secs);
        }
        chat.announce(if is_ready { "You are ready." } else { "You are no longer ready." });
    }

    /// Gives the teams of the match, once it starts.
    pub fn advance(&mut self, secs: f32, chat: &mut Chat) -> Option<Vec<usize>> {
        if self.is_human_ready() {
            self.readying_secs += secs;
            let scripted: Vec<usize> =
                (0..self.ready.len()).filter(|&team| Some(team) != self.human).collect();
            for (turn, &team) in scripted.iter().enumerate() {
                self.ready[team] = self.readying_secs
                    >= self.config.readying_secs * (turn + 1) as f32 / scripted.len() as f32;
            }
        }
        if self.ready.iter().all(|&is_ready| is_ready) {
            self.secs_left = self.secs_left.min(self.config.all_ready_secs);
        }
        self.secs_left -= secs;
        if self.secs_left > 0.0 {
            return None;
        }
        let teams: Vec<usize> = (0..self.ready.len()).filter(|&team| self.ready[team]).collect();
        if teams.len() >= self.needed() {
            return Some(teams);
        }
        chat.announce(format!("{} of the {} teams needed were ready.", teams.len(), self.needed()));
        self.propose(chat);
        None
    }
}
