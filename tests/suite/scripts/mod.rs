//! Scripts as people write them, run in real matches.

mod api;
mod faults;
mod isolation;
mod loading;
mod reference;

use fogfall::contest::{Contest, Match};
use fogfall::frame::FighterId;
use fogfall::script::reference::definitions;

use crate::support::{contest_with, duel, step};

const TOUR_MOD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/scripts/tour");

/// Over `duel`. Fighters 0 and 1 are the first team, facing right; 2 and 3 face them.
const PAIRS: [(&str, &str); 2] = [
    ("game.ron", "(team_size: 2, script_steps: 20000, script_memory_mb: 4, script_failures: 50)"),
    ("arena.ron", "(starts: At([(0, 0, 0), (0, 100, 0), (300, 0, 180), (400, 100, 180)]))"),
];

/// A small match with a drop, fog, loot, a hazard and obstacles, with every team flown by `script`.
pub fn tour_with(script: &str) -> Contest {
    contest_with(&["duel", TOUR_MOD], &[("scripts/tour.luau", script)], &["tour"; 3])
}

/// The tour, flown so that every kind of event happens.
pub fn tour() -> Contest {
    tour_with(&reference::tour_script())
}

pub fn function_names() -> Vec<String> {
    let declared = definitions();
    let calls = declared.lines().filter_map(|line| line.strip_prefix("declare function ")?.split_once('('));
    calls.map(|(name, _)| name.to_owned()).collect()
}

fn in_update(body: &str) -> String {
    format!("function update()\n{body}\nend")
}

/// The first team's script against one that does nothing.
fn played(script: &str, cycles: u32) -> Match {
    let mut game = duel(&PAIRS, [script, ""], 1);
    step(&mut game, cycles);
    game
}

/// What one fighter has printed. The others' lines are dropped.
fn printed(game: &mut Match, fighter: FighterId) -> Vec<String> {
    game.take_log().into_iter().filter(|line| line.fighter == fighter).map(|line| line.text).collect()
}

#[track_caller]
fn assert_no_faults(game: &Match) {
    assert!(game.script_faults().is_empty(), "{:#?}", game.script_faults());
}
