//! Finds scripts that play differently each time.
//!
//! Luau orders a table keyed by objects or tables by their addresses, which differ from run to run.

use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use super::{all_cores, in_order};
use crate::config::{self, Diagnostic, Request};
use crate::contest::{Contest, Match};
use crate::script::Crew;

const CYCLES: u32 = 1000;

/// Warnings in the order of `crews`. Each plays in a duel, to meet enemies, and under the contest's own
/// rules, to meet all else.
pub fn check_repeatable(contest: &Contest, crews: &[Crew]) -> Vec<Diagnostic> {
    // Loaded by the first thread that needs it, while another is already playing.
    let duel = LazyLock::new(|| {
        config::load(&Request { mods: vec!["duel".to_owned()], ..Request::default() }).config
    });
    let work = |number: u64, _: &AtomicBool| {
        let config = if number.is_multiple_of(2) { Option::clone(&duel)? } else { contest.config.clone() };
        let rules = Contest { config, crews: Vec::new(), fingerprint: contest.fingerprint };
        first_difference(&rules.with_crews(vec![crews[number as usize / 2].clone(); 2]))
    };
    let mut differences: Vec<Option<u32>> = Vec::new();
    let _ = in_order(2 * crews.len() as u64, all_cores(), work, |cycle| {
        differences.push(cycle);
        ControlFlow::<()>::Continue(())
    });
    let found = crews.iter().zip(differences.chunks(2));
    found.filter_map(|(crew, cycles)| Some(warning(crew, cycles[0].or(cycles[1])?))).collect()
}

/// Plays the match twice at once, so that the two copies can't share addresses.
fn first_difference(contest: &Contest) -> Option<u32> {
    let mut plays = [Match::new(contest, 1), Match::new(contest, 1)];
    (0..CYCLES).find(|_| {
        let [first, second] = plays.each_mut().map(|play| {
            let log = play.take_log();
            play.step();
            (log, play.result().hash)
        });
        first != second
    })
}

fn warning(crew: &Crew, cycle: u32) -> Diagnostic {
    let path = &crew.script.main().source.path;
    Diagnostic::warning(format!("{path} played differently twice from one seed, from cycle {cycle}")).help(
        "a table keyed by objects is iterated in a new order each run: key it by `enemy.uid`, not `enemy`",
    )
}
