//! Scripts that go wrong while they play.

use super::{PAIRS, assert_no_faults, function_names, in_update, played, printed};
use crate::support::{duel, step};

#[test]
fn a_mistake_costs_that_cycle_s_actions_and_is_reported_once_with_its_line() {
    for (mistake, words) in [
        ("local _ = closestEnemy(1).position", "attempt to index nil with 'position'"),
        ("moveForward('fast')", "moveForward: argument 1 (amount) must be a number, not string"),
        ("moveToward(me, {})", "moveToward: argument 2 (amount) must be a number, not table"),
        ("move(1, 0)", "move: argument 1 (throttle) must be a vector, not number"),
        ("turnToward(nil)", "turnToward: argument 1 (target) must be a vector or have a position, not nil"),
        ("drawCircle(me)", "drawCircle: argument 2 (radius) must be a number"),
        ("pickUp(me)", "pickUp: argument 1 (item) must be an item"),
        ("refresh(zone)", "refresh: argument 1 (fighter) must be a fighter"),
        ("local t = {} t.t = t send(t)", "send: the table contains itself"),
        ("send(print)", "send: a function can't be sent"),
        ("send(string.rep('x', 1e6))", "send: a message may hold at most"),
    ] {
        let mut game = played(&in_update(&format!("moveForward() shoot()\n{mistake}")), 3);
        let frame = game.frame();
        assert!(frame.bullets.is_empty() && frame.fighters[0].position.x == 0.0, "{mistake}");
        let [fault] = game.script_faults() else { panic!("{mistake}: {:?}", game.script_faults()) };
        assert!(fault.message.contains(&format!("first.luau:3: {words}")), "{mistake}: {}", fault.message);
        assert_eq!((fault.count, fault.stopped, game.result().teams[0].errors), (6, false, 6));
    }
}

#[test]
fn a_mistake_in_a_required_file_names_the_line_in_both_files() {
    let files = [
        PAIRS[0],
        PAIRS[1],
        ("scripts/own/help.luau", "return function()\n\n\n    moveForward('fast')\nend"),
    ];
    let mut game = duel(&files, ["local help = require('./own/help')\nfunction update() help() end", ""], 1);
    game.step();
    let message = &game.script_faults()[0].message;
    assert!(
        message.contains("help.luau:4: moveForward: argument 1") && message.contains("first.luau:2"),
        "{message}"
    );
}

#[test]
fn a_runaway_script_is_stopped_and_the_others_fly_on() {
    let at_top_level =
        ["while true do end", "while true do pcall(function() while true do end end) end"].map(String::from);
    let each_cycle = [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local function deeper() return 1 + deeper() end deeper()",
        "t = t or {} while true do t[#t + 1] = table.create(1000, 0) end",
        "t = t or table.create(100000, 1) while true do table.sort(t) end",
    ];
    for script in at_top_level.into_iter().chain(each_cycle.map(in_update)) {
        let mut game = duel(&PAIRS, [&script, &in_update("moveForward(0.1)")], 1);
        step(&mut game, 60);
        assert!(
            game.script_faults().iter().any(|fault| fault.stopped),
            "{script}: {:?}",
            game.script_faults()
        );
        let teams = game.result().teams;
        assert!(teams[0].errors <= 2 * 50 && teams[1].errors == 0, "{script}");
        assert!(game.frame().fighters[2].position.x < 300.0, "{script}");
    }
}

#[test]
fn any_function_may_be_called_with_no_arguments() {
    let calls: Vec<String> = function_names().iter().map(|name| format!("pcall({name})")).collect();
    assert_no_faults(&played(&in_update(&calls.join("\n")), 2));
}

#[test]
fn only_failures_in_a_row_stop_a_script() {
    let mut game =
        played(&in_update("if game.cycle % 50 ~= 49 then error('not yet') end print(game.cycle)"), 150);
    assert_eq!(printed(&mut game, 0), ["49", "99", "149"]);
}

#[test]
fn an_empty_script_and_one_with_only_events_both_run() {
    let mut game =
        duel(&PAIRS, ["function onEnemyShoot(enemy) print(enemy.id) end", &in_update("shoot()")], 1);
    step(&mut game, 2);
    assert_no_faults(&game);
    assert_eq!(printed(&mut game, 0).len(), 2);
    assert_no_faults(&played("", 2));
}

#[test]
fn a_few_very_slow_steps_reach_the_backstop() {
    let script = format!(
        "local a = string.rep('x', 1e6) local b = a .. 'y' local x\n{}",
        in_update(&format!("if me.id == 0 then\n{}end", "x = a < b\n".repeat(5000)))
    );
    let files = [("game.ron", "(team_size: 2, script_memory_mb: 8)"), PAIRS[1]];
    let mut game = duel(&files, [&script, ""], 1);
    step(&mut game, 200);
    let faults = game.script_faults();
    assert!(faults.iter().any(|fault| fault.stopped && fault.message.contains("backstop")), "{faults:?}");
}

#[test]
fn one_team_s_errors_leave_room_for_another_s() {
    let flood = in_update("if game.cycle % 2 == 0 then error(`at {game.cycle} {me.id}`) end");
    let mut game = duel(&PAIRS, [&flood, &in_update("if game.cycle == 120 then error('late') end")], 1);
    step(&mut game, 125);
    assert_eq!(game.script_faults().len(), 101);
    assert!(game.script_faults()[100].message.contains("late"));
}

#[test]
fn library_calls_cost_steps_by_what_they_are_asked_for() {
    for call in ["unpack({}, 1, 4000)", "table.unpack({}, 1, 4000)", "s:byte(-4000, -1)", "tonumber(s)"] {
        let script = format!(
            "local s = string.rep('1', 32000) local before = stepsLeft()
            local _ = {call} print(before - stepsLeft() >= 500)"
        );
        assert_eq!(printed(&mut played(&script, 1), 0), ["true"], "{call}");
    }
}

#[test]
fn a_search_is_charged_for_its_worst_case() {
    for call in ["find(part, 1, true)", "match(part)", "gmatch(part)", "gsub(part, '')", "split(part)"] {
        let script = format!("local text, part = ('a'):rep(1e6), ('a'):rep(5e5) .. 'b'\ntext:{call}");
        let game = played(&script, 1);
        assert!(game.script_faults()[0].message.contains("first.luau:2: ran out of steps"), "{call}");
    }
}

#[test]
fn a_script_that_stalls_the_match_in_few_steps_and_small_blocks_is_stopped() {
    let script = format!(
        "local a = string.rep('x', 6e4) local b = a .. 'y' local x
        local function compare() {} end
        function update() for _ = 1, 60 do compare() end end",
        "x = a < b\n".repeat(2500)
    );
    let mut game = played(&script, 0);
    let is_stopped = (0..40).any(|_| {
        game.step();
        game.script_faults().iter().any(|fault| fault.stopped && fault.message.contains("backstop"))
    });
    assert!(is_stopped, "{:?}", game.script_faults());
}
