//! Times each row of docs/performance.md through the interface that users call: `scripts/benchmark`.
//! Any arguments pick rows by a word in their names. Seeds are fresh unless `FOGFALL_BENCH_SEED` is set.
//! Memory and idle figures are read from /proc, and so are left out where there is none.

mod headless;
mod in_game;
mod process;
mod window;

use std::path::Path;

pub struct Bench<'a> {
    /// An empty folder, which also stands in for the user's own.
    pub folder: &'a Path,
    pub seed: u64,
}

impl Bench<'_> {
    pub fn write(&self, name: &str, text: &str) {
        fogfall::storage::save(&self.folder.join(name), text.as_bytes())
            .expect("the scratch folder is writable");
    }
}

pub type Row = (&'static str, fn(&Bench) -> String);

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let seed = std::env::var("FOGFALL_BENCH_SEED")
        .ok()
        .and_then(|seed| seed.parse().ok())
        .unwrap_or_else(fogfall::random::fresh_seed);
    println!("seed {seed}, {} cores", fogfall::batch::all_cores());
    for (name, measure) in headless::ROWS.iter().chain(in_game::ROWS).chain(window::ROWS) {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            let folder = tempfile::tempdir().expect("there is a temporary folder");
            println!("{name:<22} {}", measure(&Bench { folder: folder.path(), seed }));
        }
    }
}
