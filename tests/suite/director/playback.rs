//! Speed, pauses, steps and rewinds.

use fogfall::contest::Match;
use fogfall::director::{Director, SPEEDS};
use fogfall::frame::Intent;

use super::{run_until, started};
use crate::support::{choice, prepare};

#[test]
fn a_seed_gives_the_same_hash_at_any_speed_with_pauses_and_rewinds() {
    let headless = Match::new(&prepare(&choice(&["duel"], &[])), 5).play_out(&Default::default());
    for faster in -3..SPEEDS.len() as isize - 3 {
        let mut director = started(&["duel"], &[], false);
        director.session.playback.change_speed(faster);
        run_until(&mut director, |it| it.session.frame().cycle > 100);
        director.session.seek(40);
        run_until(&mut director, |it| it.session.result.is_some());
        assert_eq!(director.session.result.as_ref(), Some(&headless));
    }
}

#[test]
fn a_step_is_exactly_one_cycle_and_a_pause_is_none() {
    let mut director = started(&["duel"], &[], false);
    let mut cycle_after = |act: fn(&mut Director)| {
        act(&mut director);
        (0..5).for_each(|_| director.advance(0.1, Intent::default()));
        director.session.frame().cycle
    };
    let cycles = [
        |it: &mut Director| it.session.step(true),
        |it: &mut Director| it.session.step(true),
        |_: &mut Director| {},
        |it: &mut Director| it.session.step(false),
    ];
    assert_eq!(cycles.map(&mut cycle_after), [1, 2, 2, 1]);
}
