//! Tries scripts out, to find those that fail, or that play differently each time.
//!
//! Luau orders a table keyed by objects or tables by their addresses, which differ from run to run.

use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use super::{all_cores, in_order};
use crate::config::{self, Diagnostic, Request};
use crate::contest::{Contest, Match};
use crate::script::{self, Crew};

const CYCLES: u32 = 1000;

/// At most one warning for each of `crews`, in their order. Each plays under the contest's own rules,
/// and in a duel, where it is sure to meet enemies.
pub fn try_out(contest: &Contest, crews: &[Crew], seed: u64) -> Vec<Diagnostic> {
    // Loaded by the first thread that needs it, while another is already playing.
    let duel = LazyLock::new(|| {
        config::load(&Request { mods: vec!["duel".to_owned()], ..Request::default() }).config
    });
    let work = |number: u64, _: &AtomicBool| {
        let (config, setting) = if number.is_multiple_of(2) {
            (contest.config.clone(), "a match")
        } else {
            (Option::clone(&duel)?, "a duel")
        };
        let rules = Contest { config, crews: Vec::new(), fingerprint: contest.fingerprint };
        first_flaw(&rules.with_crews(vec![crews[number as usize / 2].clone(); 2]), seed, setting)
    };
    let mut flaws: Vec<Option<Diagnostic>> = Vec::new();
    let _ = in_order(2 * crews.len() as u64, all_cores(), work, |flaw| {
        flaws.push(flaw);
        ControlFlow::<()>::Continue(())
    });
    flaws.chunks(2).filter_map(|pair| pair.iter().flatten().next().cloned()).collect()
}

/// Plays the match twice at once, so that the two copies can't share addresses.
fn first_flaw(contest: &Contest, seed: u64, setting: &str) -> Option<Diagnostic> {
    let script = &contest.crews[0].script;
    let mut plays = [Match::new(contest, seed), Match::new(contest, seed)];
    (0..CYCLES).find_map(|cycle| {
        let [first, second] = plays.each_mut().map(|play| {
            let log = play.take_log();
            play.step();
            (log, play.result().hash)
        });
        if let Some(fault) = plays[0].script_faults().first() {
            let (what, place) = script::locate(&fault.message, script.sources());
            let help = format!("it failed in cycle {} of {setting} against itself", fault.cycle);
            return Some(Diagnostic::warning(what).at(place).help(help));
        }
        (first != second).then(|| {
            let path = &script.main().source.path;
            Diagnostic::warning(format!("{path} played differently twice from one seed, from cycle {cycle}")).help(
                "a table keyed by objects is iterated in a new order each run: key it by `enemy.uid`, not `enemy`",
            )
        })
    })
}
