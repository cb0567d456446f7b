//! The scripting guide: each step is a gain, and the page quotes the real files.

use std::collections::BTreeSet;
use std::fs;
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;

use fogfall::contest::Match;

use crate::support::{choice, prepare};

const PAGE: &str = include_str!("../../docs/scripting.md");
/// The ones that the page's commands play: `--seed 1 --rounds 20`.
const SEEDS: RangeInclusive<u64> = 1..=20;

/// The steps' paths, in order.
fn steps() -> Vec<String> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/guide")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path().to_str().unwrap().to_owned());
    let mut steps: Vec<String> = paths.filter(|path| path.ends_with(".luau")).collect();
    steps.sort();
    assert_eq!(steps.len(), 6, "{steps:?}");
    steps
}

/// Without indentation, blank lines or comments.
fn code_lines(text: &str) -> BTreeSet<String> {
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with("--");
    text.lines().map(str::trim).filter(is_code).map(str::to_owned).collect()
}

fn lines_in(step: &str) -> BTreeSet<String> {
    code_lines(&fs::read_to_string(step).unwrap())
}

fn lines_quoted() -> BTreeSet<String> {
    PAGE.split("```lua").skip(1).flat_map(|block| code_lines(block.split("```").next().unwrap())).collect()
}

/// `better` wins two in three of the decided duels, over every seed from each side.
fn assert_beats(better: &str, worse: &str) {
    // Kept by hash, so that a duel which repeats another counts once.
    let (mut won, mut lost) = (BTreeSet::new(), BTreeSet::new());
    for (side, teams) in [[better, worse], [worse, better]].into_iter().enumerate() {
        let contest = prepare(&choice(&["duel"], &teams));
        for seed in SEEDS {
            let mut game = Match::new(&contest, seed);
            let result = game.play_out(&AtomicBool::new(false));
            let faults: Vec<_> = game.script_faults().iter().map(|fault| &fault.message).collect();
            assert!(faults.is_empty(), "{teams:?} on seed {seed}: {faults:?}");
            if let Some(winner) = result.winner() {
                let tally = if winner == side { &mut won } else { &mut lost };
                tally.insert((side, result.hash));
            }
        }
    }
    let (won, lost) = (won.len(), lost.len());
    assert!(won >= SEEDS.count() && won >= 2 * lost, "{better} won {won} and lost {lost} against {worse}");
}

#[test]
fn each_step_beats_the_step_before() {
    for pair in steps().windows(2) {
        assert_beats(&pair[1], &pair[0]);
    }
}

#[test]
fn the_last_step_beats_a_stock_team() {
    assert_beats(steps().last().unwrap(), "hunter");
}

#[test]
fn every_line_quoted_is_in_a_step() {
    let written: BTreeSet<String> = steps().iter().flat_map(|step| lines_in(step)).collect();
    let invented: Vec<String> = lines_quoted().difference(&written).cloned().collect();
    assert!(invented.is_empty(), "no step has {invented:#?}");
}

#[test]
fn every_line_of_every_step_is_quoted() {
    let quoted = lines_quoted();
    for step in steps() {
        let left_out: Vec<String> = lines_in(&step).difference(&quoted).cloned().collect();
        assert!(left_out.is_empty(), "the page leaves out, from {step}: {left_out:#?}");
    }
}
