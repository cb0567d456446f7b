//! Whatever is on show, driven with no window.

mod chat;
mod inspector;
mod lobby;
mod playback;
mod reload;
mod seat;

use std::path::Path;

use fogfall::contest::Choice;
use fogfall::director::Director;
use fogfall::frame::Intent;

use crate::support::{choice, prepare};

/// Seconds between pictures: not a whole number of cycles.
const FRAME: f32 = 1.0 / 60.0;

pub fn director(choice: Choice) -> Director {
    let prepared = choice.prepare();
    Director::new(choice.clone(), prepare(&choice), prepared.folders, None)
}

fn started(mods: &[&str], teams: &[&str], has_player: bool) -> Director {
    let mut director = director(choice(mods, teams));
    director.next_seed = Some(5);
    director.start_match(has_player);
    director
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[track_caller]
fn run_until(director: &mut Director, mut is_done: impl FnMut(&mut Director) -> bool) {
    for _ in 0..100_000 {
        if is_done(director) {
            return;
        }
        director.advance(FRAME, Intent::default());
    }
    panic!("it never happened");
}
