//! What the window asks of the director and the workshop, timed through the same calls.

use std::sync::Arc;
use std::time::{Duration, Instant};

use fogfall::contest::Choice;
use fogfall::director::Director;
use fogfall::frame::Intent;
use fogfall::replay::Recording;
use fogfall::workshop::Forecaster;

use crate::process::run;
use crate::{Bench, Row};

pub const ROWS: &[Row] = &[
    ("restart", restart),
    ("save to applied", save),
    ("first forecast", first_forecast),
    ("replay seek", seek),
];

fn director(bench: &Bench) -> Director {
    bench.write("mine/hazards.ron", "()");
    let mut choice = Choice::default();
    choice.config.mods.push(bench.folder.join("mine").display().to_string());
    let prepared = choice.prepare();
    let mut director =
        Director::new(choice, prepared.contest.expect("the stock game loads"), prepared.folders, None);
    director.start_match(true);
    director
}

/// The slowest of several tries.
fn slowest(tries: u32, mut work: impl FnMut(u32)) -> String {
    let time = |attempt| {
        let began = Instant::now();
        work(attempt);
        began.elapsed().as_secs_f64()
    };
    format!("{:.3} s at worst, of {tries}", (0..tries).map(time).fold(0.0, f64::max))
}

fn restart(bench: &Bench) -> String {
    let mut director = director(bench);
    slowest(10, |_| {
        director.restart(false);
        director.advance(0.02, Intent::default());
    })
}

fn save(bench: &Bench) -> String {
    let mut director = director(bench);
    director.watch_files(Arc::new(|| {}));
    slowest(10, |attempt| {
        bench
            .write("mine/hazards.ron", &format!("(hazards: {{\"ion storm\": (strength: {})}})", attempt + 2));
        while director.saves_applied == attempt {
            std::thread::sleep(Duration::from_millis(16));
            director.advance(0.016, Intent::default());
        }
    })
}

fn first_forecast(bench: &Bench) -> String {
    let director = director(bench);
    slowest(3, |_| {
        let mut forecaster = Forecaster::new(director.contest(), 1);
        while forecaster.progress().0 == 0 {
            std::thread::sleep(Duration::from_millis(5));
            forecaster.collect();
        }
    })
}

fn seek(bench: &Bench) -> String {
    run(bench, &format!("run --seed {} --record match.fogfall", bench.seed));
    let mut director = director(bench);
    director
        .watch_replay(Recording::open(&bench.folder.join("match.fogfall")).expect("it was just recorded"));
    slowest(300, |_| director.session.seek(rand::random_range(0..=director.session.last_cycle())))
}
