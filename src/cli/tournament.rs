//! `fogfall tournament`.

use std::io::{self, Write};

use serde_json::json;

use super::arguments::Tournament;
use super::output::{Failure, Outcome, note_faults, percent, prepare, row, show, table};
use super::progress::until_interrupted;
use crate::batch::faults::Faults;
use crate::batch::tournament::{self, Comparison, Fixture, Table};
use crate::contest::{Choice, Match, load_crew};
use crate::script;
use crate::text::{counted, plain};

const DUEL_ROUNDS: u64 = 100;
const FREE_FOR_ALL_ROUNDS: u64 = 20;

pub fn tournament(arguments: &Tournament) -> Outcome {
    let names = &arguments.scripts;
    let mut choice = arguments.rules.choice();
    if arguments.free_for_all {
        choice.config.teams = choice.config.teams.map(|teams| teams.max(names.len() as u32));
        choice.teams.clone_from(names);
    } else {
        choice.config.mods.insert(0, "duel".to_owned());
        choice.config.teams = Some(2);
    }
    let contest = prepare(&choice)?;
    let load = |name: &String| {
        load_crew(name, choice.difficulty, &contest.config, &choice.config.unsaved).map_err(Failure::Refused)
    };
    let crews = names.iter().map(load).collect::<Outcome<Vec<_>>>()?;
    let (lineups, usual_rounds) = if arguments.free_for_all {
        (tournament::free_for_all(names.len(), contest.crews.len()), FREE_FOR_ALL_ROUNDS)
    } else {
        crews.iter().for_each(|crew| show(&script::warnings(&crew.script)));
        (tournament::duels(names.len()), DUEL_ROUNDS)
    };

    let (first_seed, a_round) = (arguments.rules.seed_or_fresh(), lineups.len() as u64);
    let planned = arguments.rounds.unwrap_or(usual_rounds) * a_round;
    let (mut standings, mut faults) = (Table::new(names), Faults::default());
    let work = |number: u64, stopped: &_| {
        let fixture = Fixture {
            seed: first_seed.wrapping_add(number / a_round),
            lineup: lineups[(number % a_round) as usize].clone(),
        };
        let lined_up =
            contest.with_crews(fixture.lineup.iter().map(|&entrant| crews[entrant].clone()).collect());
        let mut game = Match::new(&lined_up, fixture.seed);
        (fixture, lined_up, game.play_out(stopped), game.script_faults().to_vec())
    };
    until_interrupted(planned, arguments.batch.jobs(), work, |(fixture, lined_up, result, found)| {
        standings.add(&fixture, &result);
        faults.add(&lined_up, found);
    });
    note_faults(&faults, contest.config.game.team_size as usize);

    let identity = |entrant: usize| (crews[entrant].script.fingerprint, crews[entrant].difficulty);
    let comparison = standings.comparison(identity(0) == identity(1));
    let replay_command = |fixture: &Fixture| {
        let mut choice = Choice {
            teams: fixture.lineup.iter().map(|&entrant| names[entrant].clone()).collect(),
            ..choice.clone()
        };
        choice.config.teams = Some(fixture.lineup.len() as u32);
        format!("fogfall watch --seed {}{}", fixture.seed, choice.arguments())
    };
    let losses: Vec<Vec<String>> = standings
        .standings
        .iter()
        .map(|it| it.losses.iter().take(arguments.losses).map(replay_command).collect())
        .collect();
    let mut out = io::stdout();
    if arguments.batch.json {
        let mut json = json!({
            "first_seed": first_seed, "planned": planned, "matches": standings.played, "repeats": standings.repeats,
            "standings": standings.standings, "comparison": comparison,
        });
        for (entrant, commands) in losses.iter().enumerate() {
            json["standings"][entrant]["losses"] = json!(standings.standings[entrant].losses.len());
            json["standings"][entrant]["watch_losses"] = json!(commands);
        }
        return Ok(writeln!(out, "{json}")?);
    }
    let of_planned =
        if u64::from(standings.played) < planned { format!(" of {planned} planned,") } else { String::new() };
    writeln!(
        out,
        "{}{of_planned} from seed {first_seed}. Intervals are at 95%.",
        counted(standings.played as usize, "match")
    )?;
    print_tables(&mut out, &standings)?;
    for (name, commands) in names.iter().zip(&losses).filter(|(_, commands)| !commands.is_empty()) {
        writeln!(out, "\nTo watch {} lose:\n  {}", plain(name), commands.join("\n  "))?;
    }
    Ok(comparison.map_or(Ok(()), |found| writeln!(out, "\n{}", plain(&finding(found, names, a_round))))?)
}

fn print_tables(out: &mut impl Write, results: &Table) -> io::Result<()> {
    if results.repeats > 0 {
        writeln!(out, "{} went exactly as an earlier one did.", results.repeats)?;
    }
    let mut ranked: Vec<_> = results.standings.iter().enumerate().collect();
    ranked.sort_by(|(_, a), (_, b)| b.rating.total_cmp(&a.rating));
    let mut rows = vec![row!["script", "rating", "won", "drawn", "lost", "win rate", "interval", "errors"]];
    rows.extend(ranked.iter().map(|(_, it)| {
        let interval = format!("{} to {}", percent(it.win_rate_interval.0), percent(it.win_rate_interval.1));
        row![
            it.script,
            format!("{:.0} ± {:.0}", it.rating, it.uncertainty),
            it.wins,
            it.draws,
            it.losses.len(),
            percent(it.win_rate),
            interval,
            it.errors
        ]
    }));
    writeln!(out)?;
    table(out, &rows)?;

    let mut rows =
        vec![[row!["head to head"], ranked.iter().map(|(_, it)| it.script.clone()).collect()].concat()];
    for (own, standing) in &ranked {
        let record = |(other, rival): &(usize, &tournament::Standing)| {
            if other == own {
                ".".to_owned()
            } else {
                format!("{}-{}", standing.ahead_of[*other], rival.ahead_of[*own])
            }
        };
        rows.push([row![standing.script], ranked.iter().map(record).collect()].concat());
    }
    writeln!(out)?;
    table(out, &rows)
}

fn finding(comparison: Comparison, names: &[String], matches_a_round: u64) -> String {
    match comparison {
        Comparison::Better { entrant, share, interval: (low, high) } => {
            let [share, low, high] = [share, low, high].map(percent);
            format!("{} is better than {}: it won {share} of the decided matches ({low} to {high}).", names[entrant], names[1 - entrant])
        }
        Comparison::Even => format!("{} and {} are even.", names[0], names[1]),
        Comparison::MoreMatchesNeeded { about: Some(matches) } => {
            format!("More matches are needed to tell which is better: try --rounds {}.", u64::from(matches).div_ceil(matches_a_round))
        }
        Comparison::MoreMatchesNeeded { about: None } => "More matches are needed: so far nothing separates them.".to_owned(),
        Comparison::SameEveryTime => {
            "More matches are needed, but every seed gives the same ones here. Try --free-for-all, where the starts and loot vary.".to_owned()
        }
    }
}
