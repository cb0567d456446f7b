//! Set-up shared by the tests.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use assert_cmd::Command;
use fogfall::config::{Config, Request};
use fogfall::contest::{Choice, Contest, Match};
use tempfile::TempDir;

/// A folder with these files, given as (path within it, contents).
pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// The built-in config with these mods, by name or folder, and these teams first.
pub fn choice(mods: &[&str], teams: &[&str]) -> Choice {
    let owned = |words: &[&str]| words.iter().map(|word| word.to_string()).collect();
    Choice {
        config: Request { mods: owned(mods), ..Request::default() },
        teams: owned(teams),
        ..Choice::default()
    }
}

/// Panics with the diagnostics if it doesn't load.
pub fn prepare(choice: &Choice) -> Contest {
    let prepared = choice.prepare();
    let said: Vec<String> = prepared.diagnostics.iter().map(|found| found.render(false)).collect();
    prepared.contest.unwrap_or_else(|| panic!("it doesn't load:\n{}", said.join("\n\n")))
}

/// Stock mods, then `files` as one more mod. Teams may name scripts in its `scripts/`.
pub fn contest_with(mods: &[&str], files: &[(&str, &str)], teams: &[&str]) -> Contest {
    let folder = folder_with(files);
    let own = (!files.is_empty()).then(|| folder.path().to_str().unwrap());
    prepare(&choice(&mods.iter().copied().chain(own).collect::<Vec<_>>(), teams))
}

pub fn config_with(files: &[(&str, &str)]) -> Arc<Config> {
    contest_with(&[], files, &[]).config
}

pub fn stock_config() -> Arc<Config> {
    static STOCK: LazyLock<Arc<Config>> = LazyLock::new(|| config_with(&[]));
    STOCK.clone()
}

/// The `duel` mod with `files` over it, between two scripts given as text. Its log is being kept.
pub fn duel(files: &[(&str, &str)], scripts: [&str; 2], seed: u64) -> Match {
    let files = [files, &[("scripts/first.luau", scripts[0]), ("scripts/second.luau", scripts[1])]].concat();
    let mut game = Match::new(&contest_with(&["duel"], &files, &["first", "second"]), seed);
    game.take_log();
    game
}

pub fn step(game: &mut Match, cycles: u32) {
    (0..cycles).for_each(|_| game.step());
}

/// The program, run in `folder`, which also stands in for the user's settings and data folders.
pub fn fogfall(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fogfall"));
    command.current_dir(folder).env("FOGFALL_HOME", folder.join("home"));
    command
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f64, tolerance: f64) {
    assert!(
        (f64::from(actual) - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}
