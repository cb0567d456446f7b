//! What a match began from, and what was done to it. With the seed, these give the match again exactly.

use crate::contest::{Contest, Match};
use crate::frame::Command;

/// Something done to a match from outside.
pub enum Change {
    Command(Command),
    Reload(Contest),
}

impl Change {
    /// Gives what must wait for a restart.
    pub fn apply(&self, game: &mut Match) -> Vec<&'static str> {
        match self {
            Self::Command(command) => {
                game.apply(command.clone());
                Vec::new()
            }
            Self::Reload(contest) => game.reload(contest),
        }
    }
}

pub struct Journal {
    pub origin: Contest,
    /// Each with the cycle that it came before, oldest first.
    changes: Vec<(u32, Change)>,
}

impl Journal {
    pub fn new(origin: Contest) -> Self {
        Self { origin, changes: Vec::new() }
    }

    pub fn note(&mut self, cycle: u32, change: Change) {
        self.changes.push((cycle, change));
    }

    /// Does to `game` what was done to the match just before the cycle that it has reached.
    pub fn repeat_on(&self, game: &mut Match) {
        let now = game.cycles();
        let first = self.changes.partition_point(|(cycle, _)| *cycle < now);
        for (_, change) in self.changes[first..].iter().take_while(|(cycle, _)| *cycle == now) {
            change.apply(game);
        }
    }
}
