//! The Endless Sky importer. Each test loads what it wrote as a mod.

mod damage;
mod limits;
mod looks;
mod reading;
mod timing;

use std::sync::Arc;

use fogfall::config::{Config, Hazard, Ref};
use fogfall::import::{DEFAULT_DAMAGE_SCALE, Imported, Input, import};
use fogfall::name::Name;

use crate::support::{config_with, stock_config};

struct Outcome {
    imported: Imported,
    config: Arc<Config>,
}

impl Outcome {
    fn hazard(&self, name: &str) -> &Hazard {
        self.config
            .hazards
            .get(&Name::new(name))
            .unwrap_or_else(|| panic!("no {name} in {}", self.imported.ron))
    }

    /// The note is both reported and written as a comment.
    #[track_caller]
    fn assert_noted(&self, place: &str, words: &str) {
        let Imported { notes, ron, .. } = &self.imported;
        let start = format!("{place}: ");
        let note = notes.iter().find(|note| note.starts_with(&start) && note.contains(words));
        let note = note.unwrap_or_else(|| panic!("nothing at {place} says {words:?}: {notes:#?}"));
        assert!(ron.contains(&format!("// {note}\n")), "{note} is not in {ron}");
    }
}

/// The files are named 1.txt, 2.txt and so on.
fn load_scaled(files: &[&str], damage_scale: f64) -> Outcome {
    let inputs: Vec<Input> = files
        .iter()
        .enumerate()
        .map(|(index, &text)| Input { path: format!("{}.txt", index + 1), text: text.to_owned() })
        .collect();
    let stock = stock_config();
    let taken: Vec<&str> = stock.hazards.keys().map(|name| name.as_str()).collect();
    let imported = import(&inputs, damage_scale, &taken);
    let config = config_with(&[("hazards.ron", imported.ron.as_str())]);
    assert_eq!(config.hazards.len(), taken.len() + imported.hazards);
    Outcome { imported, config }
}

fn load(files: &[&str]) -> Outcome {
    load_scaled(files, DEFAULT_DAMAGE_SCALE)
}

#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() <= expected.abs() * 1e-4, "{actual} is not {expected}");
}

fn waits(hazard: &Hazard) -> Vec<Option<(u32, u32)>> {
    hazard.spawns.iter().map(|spawn| spawn.every.map(|every| (every.min, every.max))).collect()
}

fn counts(effects: &[(Ref, f32)]) -> Vec<(&'static str, f32)> {
    effects.iter().map(|(effect, amount)| (effect.name.as_str(), *amount)).collect()
}
