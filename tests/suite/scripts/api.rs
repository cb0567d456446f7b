//! What each function does.

use fogfall::contest::Match;
use fogfall::frame::{Drawing, Outcome};
use fogfall::limits;

use super::{PAIRS, assert_no_faults, in_update, played, printed, tour_with};
use crate::support::{assert_near, duel, step};

#[test]
fn steering_asks_for_thrust_and_turn_within_the_fighter_s_limits() {
    const TURN_DEGREES: f64 = 4.5;
    for (calls, (x, y), turn) in [
        ("moveForward()", (1.0, 0.0), 0.0),
        ("moveBackward(0.5)", (-0.5, 0.0), 0.0),
        ("moveLeft()", (0.0, -1.0), 0.0),
        ("moveRight(0.25) moveRight(0.25)", (0.0, 0.5), 0.0),
        ("move(vec(30, 40))", (0.6, 0.8), 0.0),
        ("moveToward(allies()[1])", (0.0, 1.0), 0.0),
        ("moveToward({ position = vec(9, 0) }, -1)", (-1.0, 0.0), 0.0),
        ("turnLeft()", (0.0, 0.0), -1.0),
        ("turnRight(0.5)", (0.0, 0.0), 0.5),
        ("turnToward(vec(0, 9))", (0.0, 0.0), 1.0),
        (
            "for _ = 1, 3 do turnToward(vec(math.cos(math.rad(0.9)), math.sin(math.rad(0.9)))) end",
            (0.0, 0.0),
            0.2,
        ),
        ("moveForward(0/0) move(vec(0/0, 0/0)) turnLeft(0/0)", (0.0, 0.0), 0.0),
        ("moveToward(me.position) turnToward(me)", (0.0, 0.0), 0.0),
        ("moveForward(1e30) turnLeft(1/0)", (1.0, 0.0), -1.0),
    ] {
        println!("{calls}");
        let mut game = played(&in_update(calls), 1);
        assert_no_faults(&game);
        let fighter = game.frame().fighters.remove(0);
        assert_near(fighter.throttle.x, x, 1e-4);
        assert_near(fighter.throttle.y, y, 1e-4);
        assert_near(fighter.rotation.to_degrees(), turn * TURN_DEGREES, 1e-3);
        assert!(fighter.position.is_finite());
    }
}

#[test]
fn boosting_is_faster_and_diving_falls_sooner() {
    let contest = tour_with(&in_update("if me.id == 0 then dive() end"));
    let mut game = Match::new(&contest, 1);
    step(&mut game, 5);
    let fighters = game.frame().fighters;
    assert!(fighters[0].altitude < fighters[1].altitude);

    let fighters = played(&in_update("moveForward() if me.id == 0 then boost() end"), 10).frame().fighters;
    assert!(fighters[0].position.x > fighters[1].position.x);
}

#[test]
fn senses_and_helpers_give_the_true_answers() {
    let cases = [
        ("#enemies(), enemies()[1].id, #enemies(300), #enemies(10)", "2 0 1 0"),
        ("closestEnemy().team, closestEnemy(10)", "1 nil"),
        ("#allies(), allies()[1].id, refresh(allies()[1]).id", "1 1 1"),
        ("#bullets(), #hazards(), #loot(), closestUpgrade()", "0 0 0 nil"),
        ("#obstacles(), #obstacles()[1].corners, obstacles()[2].corners", "2 4 nil"),
        ("landmarks()[1].name", "well"),
        ("distanceTo(vec(30, 40)), distanceTo(closestEnemy())", "50 300"),
        ("directionTo(allies()[1]) == vec(0, 1), directionTo(me) == vector.zero", "true true"),
        ("math.round(math.deg(angleTo(vec(0, 9)))), math.round(math.deg(angleTo(vec(9, -9))))", "90 -45"),
        ("isFacing(closestEnemy()), isFacing(vec(9, 9)), isFacing(vec(9, 9), 1)", "true false true"),
        ("canSee(closestEnemy()), canSee(vec(-200, 0))", "true false"),
        (
            "leadShot(closestEnemy()) == vec(300, 0), leadShot({ position = vec(300, 0), velocity = vec(0, 2) }).y > 0",
            "true true",
        ),
        ("waypointTo(vec(100, 0)) == vec(100, 0), waypointTo(vec(-200, 0)).y ~= 0", "true true"),
        ("fogLevelAt(me), stepsLeft() > stepsLeft()", "0 true"),
    ];
    let arena = r#"(
        starts: At([(0, 0, 0), (0, 100, 0), (300, 0, 180), (400, 100, 180)]),
        obstacles: [(shape: Box(40, 40), at: (-100, 0)), (shape: Circle(20), at: (-300, 200))],
        landmarks: [(name: "well", at: (400, -200), radius: 20)],
    )"#;
    let script = in_update(&cases.map(|(values, _)| format!("print({values})")).join("\n"));
    let mut game = duel(&[PAIRS[0], ("arena.ron", arena)], [&script, ""], 1);
    game.step();
    assert_no_faults(&game);
    assert_eq!(printed(&mut game, 0), cases.map(|(_, answer)| answer));
}

#[test]
fn a_kept_object_never_updates_and_nothing_out_of_sight_can_be_sensed_again() {
    let watcher = r#"
        local kept
        function update()
            kept = kept or closestEnemy()
            local now = refresh(kept)
            print(kept.position.x, if now then now.position.x > 300 and now.uid == kept.uid else "gone")
        end"#;
    let files = [PAIRS[0], PAIRS[1], ("fighter.ron", "(sight_range: 350)")];
    let mut game = duel(&files, [watcher, &in_update("moveBackward()")], 1);
    step(&mut game, 100);
    let mut lines = printed(&mut game, 0);
    lines.dedup();
    assert_eq!(lines, ["300 false", "300 true", "300 gone"]);
}

#[test]
fn allies_get_a_message_as_it_was_sent_and_enemies_get_none() {
    let listener =
        "function onMessage(value, sender) print(value.x, value.inner.at.y, sender.id, game.cycle) end";
    let sending = "if game.cycle == 0 and me.id == 0 then local t = { x = 1, inner = { at = vec(3, 4) } } send(t) t.x = 2 end";
    let mut game = duel(&PAIRS, [&format!("{listener}\n{}", in_update(sending)), listener], 1);
    step(&mut game, 3);
    let heard: Vec<(usize, String)> =
        game.take_log().into_iter().map(|line| (line.fighter, line.text)).collect();
    assert_eq!(heard, [(1, "1 4 0 1".to_owned())]);
}

#[test]
fn floods_of_lines_drawings_and_messages_are_capped() {
    let flood = in_update("for i = 1, 2000 do print(i) drawLine(me, me) send(i) end");
    let listener = format!("function onMessage(number) assert(number <= {}) end", limits::MESSAGES_A_CYCLE);
    let mut game = played(&format!("{flood}\n{listener}"), 0);
    game.trace(Some(0));
    step(&mut game, 3);
    assert_no_faults(&game);
    assert_eq!(game.take_trace().unwrap().drawings.len(), limits::DRAWINGS_A_CYCLE);
    let lines = printed(&mut game, 0);
    assert_eq!(lines.len(), 3 * (limits::LOG_LINES_A_CYCLE + 1));
    assert!(lines.last().unwrap().contains("left out"));
}

#[test]
fn drawings_reach_whoever_is_watching() {
    let mut game = played(&in_update("drawLine(me, vec(1, 2)) drawCircle(me, 5) drawText(me, 7)"), 0);
    game.trace(Some(0));
    game.step();
    let here = (0.0, 0.0).into();
    let drawn = [
        Drawing::Line(here, (1.0, 2.0).into()),
        Drawing::Circle(here, 5.0),
        Drawing::Text(here, "7".to_owned()),
    ];
    assert_eq!(game.take_trace().unwrap().drawings, drawn);
}

#[test]
fn what_is_said_or_printed_is_one_short_plain_line() {
    let mut game = played(
        &in_update(r#"local text = "a\27[2J\r\nb" .. string.rep("c", 9000) say(text) print(text)"#),
        1,
    );
    let said = game.frame().outcomes.into_iter().find_map(|outcome| match outcome {
        Outcome::Said { text, .. } => Some(text),
        _ => None,
    });
    for (text, most) in
        [(said.unwrap(), limits::SAY_CHARS), (printed(&mut game, 0).remove(0), limits::LOG_LINE_CHARS)]
    {
        assert!(text.starts_with("a [2J  bccc") && text.len() == most, "{text}");
    }
}
