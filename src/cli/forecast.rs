//! `fogfall forecast`.

use std::io::{self, Write};

use super::arguments;
use super::output::{Outcome, note, percent, prepare, row, table};
use super::progress::until_interrupted;
use crate::batch::forecast::{Count, Difference, Forecast, Sample};
use crate::contest::Match;
use crate::text::{clock, counted};

pub fn forecast(arguments: &arguments::Forecast) -> Outcome {
    let choice = arguments.game.choice();
    let mut contests = vec![prepare(&choice)?];
    if !choice.config.mods.is_empty() && !arguments.no_compare {
        let mut unmodded = choice;
        unmodded.config.mods.clear();
        // A team may be one of the mod's own scripts, which the game without it doesn't have.
        let contest = unmodded.prepare().contest.or_else(|| {
            unmodded.teams.clear();
            note("the game without the mods lacks a named team, so the roster plays there");
            unmodded.prepare().contest
        });
        contests.extend(contest);
    }
    let first_seed = arguments.game.rules.seed_or_fresh();
    let mut samples: Vec<Sample> = contests.iter().map(|contest| Sample::new(&contest.config)).collect();
    let sides = contests.len() as u64;
    let work = |number: u64, stopped: &_| {
        let side = (number % sides) as usize;
        (side, Match::new(&contests[side], first_seed.wrapping_add(number / sides)).play_out(stopped))
    };
    until_interrupted(arguments.matches * sides, arguments.batch.jobs(), work, |(side, result)| {
        samples[side].results.push(result);
    });

    let forecast = samples[0].forecast();
    let changes = samples.get(1).map(|before| samples[0].compared_with(before));
    let mut out = io::stdout();
    if arguments.batch.json {
        let mut json = serde_json::json!(forecast);
        if let Some((before, changes)) = samples.get(1).zip(changes) {
            json["without_mods"] = serde_json::json!(before.forecast());
            json["changes"] = serde_json::json!(changes);
        }
        return Ok(writeln!(out, "{json}")?);
    }
    print_forecast(&mut out, &forecast, first_seed)?;
    Ok(changes.map_or(Ok(()), |changes| print_changes(&mut out, &changes))?)
}

fn print_forecast(out: &mut impl Write, forecast: &Forecast, first_seed: u64) -> io::Result<()> {
    const BAR_WIDTH: f64 = 40.0;
    let length = &forecast.length_secs;
    let [median, short, long] =
        [length.median, length.tenth_percentile, length.ninetieth_percentile].map(|secs| clock(secs as f32));
    writeln!(out, "{} from seed {first_seed}. ± is a 95% interval.\n", counted(forecast.matches, "match"))?;
    writeln!(out, "length: median {median}, and 80% from {short} to {long}")?;
    writeln!(
        out,
        "draws: {} ({})",
        forecast.draws,
        percent(forecast.draws as f64 / forecast.matches.max(1) as f64)
    )?;
    writeln!(out, "time spent stuck: {:.2}%\n", forecast.stuck_share * 100.0)?;

    let most = forecast.alive.first().map_or(1.0, |start| start.fighters.mean);
    let mut rows = vec![row!["time", "alive"]];
    rows.extend(forecast.alive.iter().map(|alive| {
        let bar = "#".repeat((alive.fighters.mean / most * BAR_WIDTH).round() as usize);
        row![
            format!("{:>5}", clock(alive.secs as f32)),
            alive.fighters,
            format!("{bar:<0$}", BAR_WIDTH as usize)
        ]
    }));
    table(out, &rows)?;

    let lists = [
        ("deaths by cause", &forecast.deaths_by_cause),
        ("deaths by hazard", &forecast.deaths_by_hazard),
        ("kills by weapon", &forecast.kills_by_weapon),
    ];
    for (heading, counts) in lists.into_iter().filter(|(_, counts)| !counts.is_empty()) {
        let mut rows = vec![row![heading, "share", "a match"]];
        rows.extend(
            counts.iter().map(|Count { name, share, per_match, .. }| row![name, percent(*share), per_match]),
        );
        writeln!(out)?;
        table(out, &rows)?;
    }

    let mut rows = vec![row!["script", "teams", "wins", "share", "mean place", "errors"]];
    rows.extend(forecast.scripts.iter().map(|it| {
        row![it.script, it.teams, it.wins, percent(it.win_share), format!("{:.1}", it.mean_place), it.errors]
    }));
    writeln!(out)?;
    table(out, &rows)
}

fn print_changes(out: &mut impl Write, changes: &[Difference]) -> io::Result<()> {
    let mut rows = vec![row!["on the same seeds", "without mods", "with", "change", ""]];
    rows.extend(changes.iter().map(|it| {
        row![
            it.figure,
            it.before,
            it.after,
            format!("{:+}", it.change),
            if it.change.is_clear() { "*" } else { "" }
        ]
    }));
    writeln!(out)?;
    table(out, &rows)?;
    writeln!(out, "* more than chance would explain")
}
