//! Scripts' errors over many matches.

use indexmap::IndexMap;

use crate::contest::Contest;
use crate::frame::ScriptFault;
use crate::text;

/// By the script's path, because a script may fly several teams, and other ones in the next match.
#[derive(Default)]
pub struct Faults(IndexMap<String, Vec<ScriptFault>>);

impl Faults {
    /// Takes what was `found` in one match of `contest`.
    pub fn add(&mut self, contest: &Contest, found: Vec<ScriptFault>) {
        for mut fault in found {
            let script = &contest.crews[fault.fighter / contest.config.game.team_size as usize].script;
            let path = text::plain(&script.main().source.path);
            // Some errors have no place, and some arise wholly within a library that scripts share.
            if !fault.message.contains(&path) {
                fault.message = format!("{path}: {}", fault.message);
            }
            fault.add_to(self.0.entry(path).or_default(), |_| true);
        }
    }

    /// Script by script, each in the order in which they first came up.
    pub fn iter(&self) -> impl Iterator<Item = &ScriptFault> {
        self.0.values().flatten()
    }
}
