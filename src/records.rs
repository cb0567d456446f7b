//! What the game remembers of the player: personal bests, and the hints that have been shown.

use std::collections::BTreeSet;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::kept::Merge;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Records {
    pub matches: u32,
    pub wins: u32,
    pub best_place: Option<u32>,
    pub most_kills: u32,
    pub most_damage: u32,
    pub hints_seen: BTreeSet<String>,
}

impl Records {
    /// Counts a match, and names the bests that it broke.
    pub fn add(&mut self, place: u32, won: bool, kills: u32, damage: u32) -> Vec<&'static str> {
        let broken = [
            ("place", self.best_place.is_none_or(|best| place < best)),
            ("kills", kills > self.most_kills),
            ("damage", damage > self.most_damage),
        ];
        self.matches = self.matches.saturating_add(1);
        self.wins = self.wins.saturating_add(won.into());
        self.best_place = Some(self.best_place.map_or(place, |best| best.min(place)));
        (self.most_kills, self.most_damage) = (self.most_kills.max(kills), self.most_damage.max(damage));
        broken.into_iter().filter(|(_, is_broken)| *is_broken).map(|(name, _)| name).collect()
    }
}

impl Merge for Records {
    fn merge(&mut self, before: &Self, after: &Self) {
        self.matches = self.matches.saturating_add(after.matches.saturating_sub(before.matches));
        self.wins = self.wins.saturating_add(after.wins.saturating_sub(before.wins));
        self.best_place = self.best_place.into_iter().chain(after.best_place).min();
        self.most_kills = self.most_kills.max(after.most_kills);
        self.most_damage = self.most_damage.max(after.most_damage);
        self.hints_seen.retain(|hint| after.hints_seen.contains(hint) || !before.hints_seen.contains(hint));
        self.hints_seen.extend(after.hints_seen.difference(&before.hints_seen).cloned());
    }
}
