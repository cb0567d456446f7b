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

#[test]
fn only_the_end_of_a_jump_ahead_is_fresh_enough_to_be_heard() {
    let mut director = started(&["duel"], &[], false);
    director.session.skip_to(200);
    while director.session.is_hurrying() {
        director.advance(0.0, Intent::default());
    }
    // A busy machine takes the jump in shorter stretches.
    let count = director.session.passed().len().min(16) as u32;
    let fresh: Vec<u32> = director.session.freshly_passed().iter().map(|frame| frame.cycle).collect();
    assert_eq!(fresh, (201 - count..=200).collect::<Vec<u32>>());
}
