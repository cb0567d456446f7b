//! Loot as a list of changes, since little of it changes from one frame to the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::frame::ItemView;

#[derive(Clone, Serialize, Deserialize)]
pub struct Change {
    cycle: u32,
    removed: Vec<u32>,
    /// New piles, and new states of old ones.
    set: Vec<ItemView>,
}

impl Change {
    /// Both lists are in order of `uid`.
    pub fn between(cycle: u32, old: &[ItemView], new: &[ItemView]) -> Self {
        let mut change = Self { cycle, removed: Vec::new(), set: Vec::new() };
        let mut old = old.iter().peekable();
        for item in new {
            while let Some(gone) = old.next_if(|old| old.uid < item.uid) {
                change.removed.push(gone.uid);
            }
            if old.next_if(|old| old.uid == item.uid) != Some(item) {
                change.set.push(item.clone());
            }
        }
        change.removed.extend(old.map(|gone| gone.uid));
        change
    }

    /// Itself, its piles, and each thing in them.
    pub fn entries(&self) -> usize {
        1 + self.removed.len() + self.set.iter().map(|item| 1 + item.contents.len()).sum::<usize>()
    }

    pub fn is_finite(&self) -> bool {
        self.set.iter().all(|item| item.position.is_finite() && item.rotation.is_finite())
    }
}

#[derive(Default)]
pub struct History {
    /// In order of cycle.
    pub changes: Vec<Change>,
    /// The loot after the first so many changes.
    applied: usize,
    piles: BTreeMap<u32, ItemView>,
    listed: Arc<Vec<ItemView>>,
}

impl History {
    pub fn at(&mut self, cycle: u32) -> Arc<Vec<ItemView>> {
        let wanted = self.changes.partition_point(|change| change.cycle <= cycle);
        if wanted != self.applied {
            if wanted < self.applied {
                self.applied = 0;
                self.piles.clear();
            }
            for change in &self.changes[self.applied..wanted] {
                for uid in &change.removed {
                    self.piles.remove(uid);
                }
                self.piles.extend(
                    change
                        .set
                        .iter()
                        .filter(|item| !item.contents.is_empty())
                        .map(|item| (item.uid, item.clone())),
                );
            }
            self.applied = wanted;
            self.listed = Arc::new(self.piles.values().cloned().collect());
        }
        self.listed.clone()
    }
}
