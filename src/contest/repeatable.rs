//! Finds scripts that play differently each time.
//!
//! Luau orders a table keyed by objects or tables by their addresses, which differ from run to run.

use super::{Choice, Contest, Match};
use crate::config::{Diagnostic, Request};
use crate::script::Crew;

const CYCLES: u32 = 1000;

/// Plays the script twice at once, so that the two copies can't share addresses, and compares them.
/// It plays in a duel, to meet enemies, and under the contest's own rules, to meet all else.
pub fn check_repeatable(contest: &Contest, crew: &Crew) -> Option<Diagnostic> {
    let duel = Choice {
        config: Request { mods: vec!["duel".to_owned()], ..Request::default() },
        ..Choice::default()
    };
    let mut rules = duel.prepare().contest.into_iter().chain([contest.clone()]);
    let cycle = rules.find_map(|rules| {
        let rules = rules.with_crews(vec![crew.clone(); 2]);
        let mut plays = [Match::new(&rules, 1), Match::new(&rules, 1)];
        (0..CYCLES).find(|_| {
            let [first, second] = plays.each_mut().map(|play| {
                let log = play.take_log();
                play.step();
                (log, play.result().hash)
            });
            first != second
        })
    })?;
    let message = format!(
        "{} played differently twice from one seed, from cycle {cycle}",
        crew.script.main().source.path
    );
    Some(Diagnostic::warning(message).help(
        "a table keyed by objects is iterated in a new order each run: key it by `enemy.uid`, not `enemy`",
    ))
}
