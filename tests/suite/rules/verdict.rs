//! Who wins, and when.

use fogfall::contest::Match;
use fogfall::frame::{Outcome, Verdict};

use super::setup::{ONE_SHOT, Probe, bare};
use crate::support::step;

fn announced(game: &mut Match, cycles: u32) -> Vec<(u32, Verdict)> {
    game.watch(cycles, |cycle, outcome| match outcome {
        Outcome::Ended(verdict) => Some((cycle, verdict)),
        _ => None,
    })
}

fn places(game: &Match) -> Vec<u32> {
    game.result().teams.iter().map(|team| team.place).collect()
}

#[test]
fn the_last_team_left_wins_once_in_the_cycle_of_the_last_death() {
    let mut game = bare().gun("impact: (damage: 1000)").script(ONE_SHOT).start();
    assert_eq!(announced(&mut game, 20), [(7, Verdict::Won { team: 0 })]);
}

#[test]
fn a_team_is_out_with_its_last_fighter_and_places_follow_the_order_of_going_out() {
    let starts = [(0, 0, 0), (50, 0, 0), (100, 0, 0), (150, 0, 0), (200, 0, 0), (250, 0, 0)];
    let mut game = bare().teams_of(2, &starts).start();
    for id in [0, 2, 4, 5, 1] {
        assert_eq!(game.verdict(), None);
        game.pools_mut(id).health = 0.0;
        game.step();
    }
    assert_eq!((game.verdict(), places(&game)), (Some(Verdict::Won { team: 1 }), vec![2, 1, 3]));
}

#[test]
fn of_teams_that_die_together_the_one_that_dealt_most_damage_wins() {
    for team in [0, 1] {
        let script = format!("function update() if me.team == {team} then shoot() end end");
        let mut game = bare().hazard("warning: 20, impact: (damage: 1000)").script(&script).start();
        assert_eq!(announced(&mut game, 30), [(20, Verdict::Won { team })]);
    }
}

#[test]
fn a_team_that_was_already_out_doesnt_win_the_tie_break() {
    let rules = bare().teams_of(1, &[(0, 0, 0), (310, 0, 0), (0, 500, 0)]).script(ONE_SHOT);
    let mut game = rules.hazard("warning: 20, impact: (damage: 1000)").after(10);
    game.pools_mut(0).health = 0.0;
    step(&mut game, 20);
    assert_eq!((game.verdict(), places(&game)), (Some(Verdict::Draw), vec![3, 1, 1]));
}

#[test]
fn teams_that_destroy_each_other_in_one_cycle_with_equal_damage_draw() {
    let mut game = bare().gun("impact: (damage: 1000)").script("function update() shoot() end").start();
    assert_eq!(announced(&mut game, 20), [(7, Verdict::Draw)]);
}

#[test]
fn the_time_limit_is_a_draw_whoever_is_ahead() {
    let mut game = bare().with("game", "time_limit_secs: 2").script(ONE_SHOT).start();
    assert_eq!(announced(&mut game, 120), [(99, Verdict::TimeLimit)]);
    assert_eq!(game.result().winner(), None);
}

#[test]
fn a_win_in_the_last_cycle_beats_the_time_limit() {
    let rules = bare().with("game", "time_limit_secs: 2");
    let mut game = rules.hazard("warning: 99, range: 50, impact: (damage: 1000)").start();
    assert_eq!(announced(&mut game, 120), [(99, Verdict::Won { team: 1 })]);
}
