//! `fogfall run`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde_json::json;

use super::arguments::Run;
use super::output::{Failure, Outcome, note, note_faults, prepare, row, show, table};
use super::progress;
use crate::batch::faults::Faults;
use crate::config::Diagnostic;
use crate::contest::{Choice, Contest, Match};
use crate::frame::{MatchResult, ScriptFault, Verdict};
use crate::replay::{Header, Recording};
use crate::{batch, storage, text};

struct Played {
    result: MatchResult,
    /// Says so, if its replay holds less than the whole match.
    shortfall: Option<Diagnostic>,
    faults: Vec<ScriptFault>,
    time: Duration,
    script_time: Duration,
}

pub fn run(arguments: &Run) -> Outcome {
    let choice = arguments.game.choice();
    let contest = prepare(&choice)?;
    let first_seed = arguments.game.rules.seed_or_fresh();
    if arguments.logs && arguments.game.rules.seed.is_none() {
        note(format_args!("seed {first_seed}"));
    }
    let bar = progress::bar(arguments.matches);
    if arguments.logs || arguments.matches == 1 {
        bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
    }
    let mut faults = Faults::default();
    let (mut fighter_cycles, mut time, mut script_time) = (0_u64, Duration::ZERO, Duration::ZERO);
    let mut report = |played: Played| {
        bar.inc(1);
        fighter_cycles += played.result.fighter_cycles;
        time += played.time;
        script_time += played.script_time;
        faults.add(&contest, played.faults);
        bar.suspend(|| {
            show(played.shortfall.as_slice());
            print(arguments, &contest, &played.result)
        })
    };
    // Logs are written as they come, so matches go one at a time and none is held in memory.
    let jobs = if arguments.logs { 1 } else { arguments.batch.jobs() };
    let work = |number, stopped: &AtomicBool| {
        play(arguments, &choice, &contest, first_seed.wrapping_add(number), stopped)
    };
    let flow = batch::in_order(arguments.matches, jobs, work, |played| {
        played.and_then(|played| Ok(report(played)?)).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    drop(bar);
    note_faults(&faults, contest.config.game.team_size as usize);
    if arguments.timing {
        let each = |time: Duration| time.as_secs_f64() * 1e9 / fighter_cycles.max(1) as f64;
        note(format_args!(
            "per fighter-cycle: engine {:.0} ns, scripts {:.0} ns",
            each(time.saturating_sub(script_time)),
            each(script_time)
        ));
    }
    flow.break_value().map_or(Ok(()), Err)
}

fn play(
    arguments: &Run,
    choice: &Choice,
    contest: &Contest,
    seed: u64,
    stopped: &AtomicBool,
) -> Outcome<Played> {
    let began = Instant::now();
    let mut game = Match::new(contest, seed);
    let header = || Header::new(seed, choice, contest.fingerprint);
    let mut recording =
        arguments.record.as_ref().map(|_| Recording::begin(header(), Arc::new(game.scene()), &game.frame()));
    let mut log = arguments.logs.then(|| io::BufWriter::new(io::stdout()));
    if arguments.logs {
        // The match keeps no log until it is first asked for one.
        game.take_log();
    }
    let team_size = contest.config.game.team_size as usize;
    while arguments.cycles.is_none_or(|last| game.cycles() < last) && game.play_on(stopped) {
        if let Some(recording) = &mut recording {
            recording.push(&game.frame());
        }
        if let Some(log) = &mut log {
            for line in game.take_log() {
                writeln!(
                    log,
                    "{} {}.{} {}",
                    line.cycle,
                    line.fighter / team_size,
                    line.fighter % team_size,
                    line.text
                )?;
            }
        }
    }
    log.as_mut().map_or(Ok(()), Write::flush)?;
    let (result, mut shortfall) = (game.result(), None);
    if let Some((mut recording, path)) =
        recording.zip(arguments.record.as_ref()).filter(|_| !stopped.load(Relaxed))
    {
        let path = if arguments.matches > 1 { storage::with_suffix(path, seed) } else { path.clone() };
        recording.finish(result.clone());
        recording
            .save(&path)
            .map_err(|error| Failure::says(format!("can't write {}: {error}", path.display())))?;
        shortfall =
            recording.shortfall().map(|why| Diagnostic::warning(format!("{}: {why}", path.display())));
    }
    Ok(Played {
        result,
        shortfall,
        faults: game.script_faults().to_vec(),
        time: began.elapsed(),
        script_time: game.script_time(),
    })
}

fn print(arguments: &Run, contest: &Contest, result: &MatchResult) -> io::Result<()> {
    let game = &contest.config.game;
    let mut out = io::stdout();
    if arguments.logs {
        return Ok(());
    }
    if arguments.batch.json {
        return writeln!(out, "{}", to_json(result, game.team_size as usize));
    }
    let ending = match result.verdict {
        Some(Verdict::Won { team }) => {
            format!("team {team} ({}) wins", text::plain(&result.teams[team].script))
        }
        Some(Verdict::Draw) => "a draw".to_owned(),
        Some(Verdict::TimeLimit) => "a draw at the time limit".to_owned(),
        None => "stopped".to_owned(),
    };
    let time = text::clock(game.secs(result.cycles as f32));
    writeln!(
        out,
        "seed {}: {ending} after {time} ({} cycles), hash {:016x}",
        result.seed, result.cycles, result.hash
    )?;
    if arguments.matches > 1 {
        return Ok(());
    }
    let mut teams: Vec<_> = result.teams.iter().enumerate().collect();
    teams.sort_by_key(|(_, team)| team.place);
    let mut rows = vec![row!["script", "team", "place", "kills", "damage", "errors"]];
    rows.extend(
        teams.iter().map(|(number, it)| {
            row![it.script, number, it.place, it.kills, it.damage_dealt.round(), it.errors]
        }),
    );
    writeln!(out)?;
    table(&mut out, &rows)
}

fn to_json(result: &MatchResult, team_size: usize) -> serde_json::Value {
    let teams = result
        .teams
        .iter()
        .map(|it| json!({"script": it.script, "place": it.place, "kills": it.kills, "errors": it.errors}));
    let deaths = result.deaths.iter().map(|death| {
        let (team, id) = (death.fighter / team_size, death.fighter % team_size);
        json!({"cycle": death.cycle, "team": team, "id": id, "cause": death.cause.kind(), "name": death.cause.name()})
    });
    json!({
        "seed": result.seed,
        "cycles": result.cycles,
        "fighter_cycles": result.fighter_cycles,
        "winner": result.winner(),
        "hash": format!("{:016x}", result.hash),
        "teams": teams.collect::<Vec<_>>(),
        "deaths": deaths.collect::<Vec<_>>(),
    })
}
