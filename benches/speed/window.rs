//! The real window, on whatever display there is. `scripts/benchmark` provides Xvfb if there is none.

use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use fogfall::frame::Outcome;
use fogfall::replay::Recording;
use serde_json::Value;

use crate::process::{cpu_secs, resident_megabytes, run, start};
use crate::{Bench, Row};

pub const ROWS: &[Row] = &[
    ("window fight", fight),
    ("window particles", particles),
    ("window launch", launch),
    ("window idle", idle),
    ("window memory", memory),
];

const FIGHT_SECS: usize = 8;

fn measure(bench: &Bench, arguments: &str) -> Value {
    let report =
        run(bench, &format!("watch --seed {} --measure {FIGHT_SECS} {arguments}", bench.seed)).output;
    serde_json::from_str(&report).expect("it prints JSON")
}

fn figure(report: &Value, path: &str) -> f64 {
    report.pointer(path).and_then(Value::as_f64).unwrap_or(f64::NAN)
}

/// Follows the fighter with most shots and hits around it over any few seconds of the match.
fn fight(bench: &Bench) -> String {
    run(bench, &format!("run --seed {} --record match.fogfall", bench.seed));
    let mut replay = Recording::open(&bench.folder.join("match.fogfall")).expect("it was just recorded");
    let (rate, team_size, fighters) = (
        replay.first_scene().cycles_per_second,
        replay.first_scene().team_size,
        replay.frame(0).map_or(0, |it| it.fighters.len()),
    );
    let mut action = vec![vec![0; (replay.last_cycle() / rate) as usize + 1]; fighters];
    for frame in (0..=replay.last_cycle()).filter_map(|cycle| replay.frame(cycle).ok()) {
        for outcome in &frame.outcomes {
            let (Outcome::Shot { fighter, .. } | Outcome::Hit { fighter, attacker: Some(_), .. }) = outcome
            else {
                continue;
            };
            let near = |id: &usize| {
                frame.fighters[*id].is_alive()
                    && frame.fighters[*id].position.distance(frame.fighters[*fighter].position) < 700.0
            };
            (0..fighters).filter(near).for_each(|id| action[id][(frame.cycle / rate) as usize] += 1);
        }
    }
    let spells = action.iter().enumerate().flat_map(|(id, secs)| {
        secs.windows(FIGHT_SECS).enumerate().map(move |(at, spell)| (spell.iter().sum::<u32>(), id, at))
    });
    let (_, id, at) = spells.max().expect("the match is longer than a fight");
    let report = measure(bench, &format!("--at {at} --follow {}.{}", id / team_size, id % team_size));
    let [rate, slow, own, own_slow] =
        ["/frames_per_sec", "/frame_ms/p99", "/own_ms/mean", "/own_ms/p99"].map(|path| figure(&report, path));
    format!(
        "at {at} s, {rate:.1} frames a second on {} quality, 99% within {slow:.0} ms; our own CPU {own:.2} ms, 99% within {own_slow:.2} ms",
        report["quality"]
    )
}

fn particles(bench: &Bench) -> String {
    bench.write("settings.ron", "(quality: High)");
    bench.write("swarm/game.ron", "(roster: [\"idle\"])");
    bench.write("swarm/scripts/idle.luau", "");
    bench.write("swarm/hazards.ron", "(hazards: {\"swarm\": (spawns: [(at: Point(0, 0))], permanent: true, range: 1, pattern: Hidden, start_effect: \"swarm\")})");
    // Slowed to about a cycle for each software-rendered frame, as 50 a second is on a GPU.
    bench.write("slow/game.ron", "(cycles_per_second: 5)");
    let [empty, full] = [0, 199_990].map(|count| {
        let effect = format!(
            "\"swarm\": (generation: Burst(count: {count}), origin_range: 200, elements: [\"mote\"])"
        );
        let element =
            "\"mote\": (health: 3000, scale: 1, radial_speed: (0.01, 0.1), colors: [\"#40c0ff20\"])";
        bench.write("swarm/effects.ron", &format!("(effects: {{{effect}}}, elements: {{{element}}})"));
        measure(bench, "--mod duel --mod swarm --mod slow")
    });
    format!(
        "{:.0} particles: {:.2} ms of our own CPU a frame above none",
        figure(&full, "/particles/median"),
        figure(&full, "/own_ms/mean") - figure(&empty, "/own_ms/mean")
    )
}

fn xdotool(words: &str) {
    assert!(
        Command::new("xdotool")
            .args(words.split(' '))
            .output()
            .expect("xdotool is installed")
            .status
            .success()
    );
}

fn open(bench: &Bench, arguments: &str) -> std::process::Child {
    let game = start(bench, arguments);
    xdotool("search --sync --onlyvisible --name ^Fogfall$ windowfocus --sync");
    game
}

fn close(mut game: std::process::Child) {
    let _ = game.kill().and_then(|()| game.wait());
}

/// Until the window shows a picture with the detail of the title screen.
fn launch(bench: &Bench) -> String {
    let (began, game) = (Instant::now(), start(bench, ""));
    let colors = || {
        Command::new("import")
            .args(["-window", "root", "-crop", "400x500+0+0", "-format", "%k", "info:"])
            .output()
            .expect("ImageMagick is installed")
            .stdout
    };
    while String::from_utf8_lossy(&colors()).parse::<u32>().unwrap_or(0) < 1000 {
        sleep(Duration::from_millis(50));
    }
    let secs = began.elapsed().as_secs_f64();
    close(game);
    format!("{secs:.2} s to the title")
}

fn idle(bench: &Bench) -> String {
    const SECS: u64 = 10;
    let share = |arguments: &str, act: &str| {
        let game = open(bench, arguments);
        sleep(Duration::from_secs(3));
        xdotool(act);
        sleep(Duration::from_secs(2));
        let before = cpu_secs(&game);
        sleep(Duration::from_secs(SECS));
        let used = cpu_secs(&game).zip(before).map_or(f64::NAN, |(after, before)| after - before);
        close(game);
        used / SECS as f64 * 100.0
    };
    format!(
        "{:.1}% of a core paused, and {:.1}% at the title unfocused",
        share("play", "key Escape"),
        share("", "windowfocus 0")
    )
}

/// Ten whole matches, each at top speed.
fn memory(bench: &Bench) -> String {
    let mut game = open(bench, &format!("watch --seed {}", bench.seed));
    let library = fogfall::replay::library::Library::in_folder(bench.folder);
    let after_match = |played: usize| {
        sleep(Duration::from_secs(1));
        xdotool("key --delay 80 equal equal equal equal equal");
        while library.list().len() < played {
            assert!(game.try_wait().expect("it is our child").is_none(), "the window closed");
            sleep(Duration::from_millis(200));
        }
        let megabytes = resident_megabytes(&game).unwrap_or(f64::NAN);
        xdotool("key r");
        format!("{megabytes:.0}")
    };
    let after_each = (1..=10).map(after_match).collect::<Vec<_>>().join(", ");
    close(game);
    format!("MB after each match: {after_each}")
}
