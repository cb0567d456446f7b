//! What must hold over whole matches: they end, repeat, favour no side, and keep count of every item.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use fogfall::batch::{all_cores, in_order};
use fogfall::contest::{Contest, Match};
use fogfall::frame::{Frame, MatchResult, Outcome, Verdict};
use fogfall::name::Name;

use crate::support::{contest_with, step};

/// Dodges and holds its fire at random, so that each seed plays differently.
const GAMBLER: &str = "function update()
    local enemy = closestEnemy()
    if not enemy then return end
    turnToward(enemy)
    moveForward()
    moveRight(math.random() * 2 - 1)
    if isFacing(enemy) and math.random() < 0.2 then shoot() end
end";

fn stock() -> Contest {
    contest_with(&[], &[], &[])
}

fn results(contest: &Contest, seeds: u64) -> Vec<MatchResult> {
    let mut results = Vec::new();
    let play = |seed: u64, stopped: &AtomicBool| Match::new(contest, seed).play_out(stopped);
    let flow = in_order(seeds, all_cores(), play, |result| {
        results.push(result);
        ControlFlow::<()>::Continue(())
    });
    assert!(flow.is_continue() && results.len() as u64 == seeds);
    results
}

fn assert_stock_matches_end(seeds: u64) {
    for result in results(&stock(), seeds) {
        let is_decided = matches!(result.verdict, Some(Verdict::Won { .. } | Verdict::Draw));
        assert!(is_decided, "seed {} ran to the time limit", result.seed);
    }
}

#[test]
fn a_few_stock_matches_end_before_the_time_limit() {
    assert_stock_matches_end(4);
}

#[test]
fn no_team_gains_from_its_place_in_the_list() {
    let contest = contest_with(&["duel"], &[("scripts/gambler.luau", GAMBLER)], &["gambler", "gambler"]);
    let winners: Vec<usize> = results(&contest, 1500).iter().filter_map(MatchResult::winner).collect();
    assert!(winners.len() > 500, "only {} duels were won", winners.len());
    let share = winners.iter().filter(|&&team| team == 0).count() as f32 / winners.len() as f32;
    assert!((0.45..=0.55).contains(&share), "the first team took {share} of the wins");
}

#[test]
fn a_second_match_inherits_nothing() {
    let contest = stock();
    let play = |seed: u64| {
        let mut game = Match::new(&contest, seed);
        step(&mut game, 1000);
        let frame = game.frame();
        (game.result(), frame.fighters, frame.items, frame.hazards)
    };
    let [first, other, again] = [1, 2, 1].map(play);
    assert_ne!(first.0.hash, other.0.hash);
    assert_eq!(first, again);
}

#[test]
fn watching_tracing_and_logging_never_change_the_hash() {
    let contest = stock();
    let (mut unwatched, mut watched) = (Match::new(&contest, 3), Match::new(&contest, 3));
    let fighters = watched.frame().fighters.len();
    let mut traces = 0;
    for cycle in 0..1500 {
        watched.trace(Some(cycle / 10 % fighters));
        watched.take_log();
        watched.step();
        watched.frame();
        traces += usize::from(watched.take_trace().is_some());
    }
    step(&mut unwatched, 1500);
    assert!(traces > 500);
    assert_eq!(watched.result(), unwatched.result());
}

/// How many there are of each item: carried by the living, on the ground, or used up.
fn census(frame: &Frame, used: &[Name]) -> BTreeMap<Name, usize> {
    let mut names = used.to_vec();
    for fighter in frame.fighters.iter().filter(|fighter| fighter.is_alive()) {
        let carried = &fighter.carried;
        names.push(carried.weapon);
        names.extend(
            carried.spare_weapon.iter().chain(&carried.shield).chain(&carried.kits).chain(&carried.modules),
        );
    }
    names.extend(frame.items.iter().flat_map(|item| &item.contents));
    let mut counts: BTreeMap<Name, usize> = BTreeMap::new();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    counts
}

#[test]
fn no_item_is_copied_or_lost_and_no_unique_appears_twice() {
    let contest = stock();
    for seed in [11, 12] {
        let mut game = Match::new(&contest, seed);
        let mut known = census(&game.frame(), &[]);
        let (mut used, mut pick_ups) = (Vec::new(), 0);
        while game.verdict().is_none() {
            game.step();
            let frame = game.frame();
            let (mut prizes, mut loot_moved) = (0, false);
            for outcome in &frame.outcomes {
                match outcome {
                    Outcome::BeganRepair { kit, .. } => used.push(*kit),
                    Outcome::HazardEnded { name, .. } => {
                        prizes += contest.config.hazards[name].leaves_loot.len()
                    }
                    Outcome::PickedUp { .. } => pick_ups += 1,
                    Outcome::Destroyed { .. } | Outcome::Ended(_) => {}
                    _ => continue,
                }
                loot_moved = true;
            }
            if loot_moved {
                let now = census(&frame, &used);
                let when = format!("seed {seed}, cycle {}", frame.cycle);
                assert_eq!(now.values().sum::<usize>(), known.values().sum::<usize>() + prizes, "{when}");
                assert!(known.iter().all(|(name, count)| now.get(name) >= Some(count)), "{when}");
                assert!(
                    now.iter().all(|(name, &count)| count == 1 || !contest.config.items[name].unique),
                    "{when}"
                );
                known = now;
            }
        }
        assert!(pick_ups > 50 && !used.is_empty(), "seed {seed} saw too little looting to tell");
    }
}
