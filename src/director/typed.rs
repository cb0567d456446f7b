//! What the player types in chat.

use super::{Director, Speaker};
use crate::text::suggest;

impl Director {
    /// A command, or something to say.
    pub fn type_line(&mut self, line: &str) {
        match (line.trim().to_lowercase().as_str(), &mut self.lobby) {
            ("", _) => {}
            (command @ ("/ready" | "/unready"), Some(lobby)) => {
                lobby.set_human_ready(command == "/ready", &mut self.chat)
            }
            ("/ready" | "/unready", None) => self.chat.announce("That works only in the lobby."),
            ("/help", _) => {
                self.chat.announce("/ready joins the next match, /unready steps out, and /help shows this.")
            }
            (command, _) if command.starts_with('/') => {
                self.chat.announce(format!(
                    "Unknown command; {}",
                    suggest(command, ["/ready", "/unready", "/help"])
                ));
            }
            _ => self.chat.add(Speaker::Player, line),
        }
    }
}
