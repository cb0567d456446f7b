//! The stock game's pacing and balance, on seeds that it was not tuned on.

use std::ops::ControlFlow;

use fogfall::batch::forecast::{Count, Sample};
use fogfall::batch::{all_cores, in_order};
use fogfall::contest::{Contest, Match};

use crate::support::{contest_with, stock_config};

const FIRST_SEED: u64 = 700_001;

fn sample(contest: &Contest, matches: u64) -> Sample {
    let mut sample = Sample::new(&contest.config);
    let play = |number, stopped: &_| Match::new(contest, FIRST_SEED + number).play_out(stopped);
    let _ = in_order::<_, ()>(matches, all_cores(), play, |result| {
        sample.results.push(result);
        ControlFlow::Continue(())
    });
    sample
}

/// The decided duels that `first` wins against `second`, and all the decided ones, with sides swapped.
fn duels(files: &[(&str, &str)], first: &str, second: &str, rounds: u64) -> (usize, usize) {
    let winners = |teams: &[&str]| {
        sample(&contest_with(&["duel"], files, teams), rounds)
            .results
            .into_iter()
            .filter_map(|it| it.winner())
    };
    let wins: Vec<bool> = winners(&[first, second])
        .map(|team| team == 0)
        .chain(winners(&[second, first]).map(|team| team == 1))
        .collect();
    (wins.iter().filter(|&&won| won).count(), wins.len())
}

#[test]
#[ignore = "slow"]
fn two_hundred_stock_matches_all_end_and_are_well_paced_and_balanced() {
    let sample = sample(&contest_with(&[], &[], &[]), 200);
    assert!(
        sample
            .results
            .iter()
            .all(|result| result.verdict.is_some_and(|it| it != fogfall::frame::Verdict::TimeLimit))
    );
    let forecast = sample.forecast();
    let alive = |secs: f64| sample.estimate(|result| sample.alive_at(result, secs)).mean;
    let share = |counts: &[Count], name: &str| counts.iter().find(|count| count.name == name).unwrap().share;
    let figures = [
        ("median length", forecast.length_secs.median, 210.0..=270.0),
        ("draws", forecast.draws as f64, 0.0..=3.0),
        ("alive at 60 s", alive(60.0), 44.0..=58.0),
        ("alive at 120 s", alive(120.0), 28.0..=42.0),
        ("alive at 180 s", alive(180.0), 12.0..=24.0),
        ("weapons", share(&forecast.deaths_by_cause, "weapon"), 0.65..=1.0),
        ("fog", share(&forecast.deaths_by_cause, "fog"), 0.0..=0.15),
        ("hazards", share(&forecast.deaths_by_cause, "hazard"), 0.05..=0.2),
        ("the best weapon", forecast.kills_by_weapon[0].share, 0.0..=0.35),
        ("time stuck", forecast.stuck_share, 0.0..=0.01),
    ];
    for (name, figure, allowed) in figures {
        assert!(allowed.contains(&figure), "{name}: {figure}");
    }
    for script in &forecast.scripts {
        assert!(script.wins > 0 && script.win_share <= 0.4 && script.errors == 0, "{script:?}");
    }
}

#[test]
#[ignore = "slow"]
fn a_hard_team_wins_three_in_four_duels_against_an_easy_one_of_the_same_script() {
    for script in stock_config().game.roster.iter().map(|script| script.name) {
        let (won, decided) = duels(&[], &format!("{script}@hard"), &format!("{script}@easy"), 210);
        assert!(decided >= 400 && won * 4 >= decided * 3, "{script}: {won} of {decided}");
    }
}

#[test]
fn every_stock_team_dodges_well_enough_to_beat_a_turret() {
    let turret = "function update() local enemy = closestEnemy() if enemy then turnToward(leadShot(enemy)) shoot() end end";
    for script in stock_config().scripts.keys() {
        let (won, decided) = duels(&[("scripts/turret.luau", turret)], script, "turret", 5);
        assert!(won >= 8, "{script}: {won} of {decided}");
    }
}
