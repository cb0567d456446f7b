//! A script can change nothing but its own fighter's actions.

use fogfall::batch::trial::try_out;
use fogfall::contest::Match;

use super::{PAIRS, assert_no_faults, in_update, played, printed, tour_with};
use crate::support::{contest_with, duel, folder_with, step};

#[test]
fn writes_reach_neither_the_game_nor_any_other_fighter() {
    let script = r#"
        local shared = require("./shared")
        function update()
            if me.team == 0 and me.id == 0 then
                pcall(function() me.health = 1000 end)
                pcall(function() closestEnemy().health = 0 end)
                pcall(function() allies()[1].health = 0 end)
                pcall(function() game.width = 1 end)
                pcall(function() math.sin = nil end)
                pcall(function() getmetatable("").__index.upper = nil end)
                pcall(function() _G.x = 1 end)
                table.clear(enemies())
                y, shared.z, shoot = 1, 1, nil
            else
                print(me.health, closestEnemy().health, #enemies(), game.width, math.sin(0), ("a"):upper(), x, y, shared.z, type(shoot))
            end
        end"#;
    let mut game = duel(&[PAIRS[0], PAIRS[1], ("scripts/shared.luau", "return {}")], [script, script], 1);
    step(&mut game, 2);
    assert_no_faults(&game);
    let lines: Vec<String> = game.take_log().into_iter().map(|line| line.text).collect();
    assert_eq!(lines, ["100 100 2 1000 0 A nil nil nil function"; 6]);
    assert!(game.frame().fighters.iter().all(|fighter| fighter.health == 100.0));
}

#[test]
fn random_numbers_follow_the_seed_whatever_other_scripts_draw() {
    let drawn = |other: &str, seed| {
        let mut game = duel(&PAIRS, [&in_update(other), &in_update("print(math.random())")], seed);
        step(&mut game, 3);
        printed(&mut game, 2)
    };
    assert_eq!(drawn("", 1), drawn("math.randomseed(5) math.random()", 1));
    assert_ne!(drawn("", 1), drawn("", 2));
}

#[test]
fn there_is_no_clock_file_or_way_to_load_code() {
    let mut game = played("print(os, io, debug, loadstring, load, dofile, getfenv, package)", 1);
    assert_eq!(printed(&mut game, 0), [["nil"; 8].join(" ")]);
}

#[test]
fn require_loads_from_the_script_s_own_folder_and_nowhere_else() {
    let secret = "return 'secret'";
    let folder = folder_with(&[("secret.luau", secret), ("bots/own/inner.luau", "return 'inner'")]);
    let absolute = folder.path().join("secret").display().to_string();
    let refused = ["../secret", "./../secret", "./own/../../secret", absolute.as_str(), "./link"];
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path().join("secret.luau"), folder.path().join("bots/link.luau"))
        .unwrap();
    let attempts: Vec<String> = refused
        .iter()
        .map(|path| format!("print((pcall(function() return require([[{path}]]) end)))"))
        .collect();
    let file = folder.path().join("bots/bot.luau");
    std::fs::write(&file, format!("print(require('./own/inner'))\n{}", attempts.join("\n"))).unwrap();

    let mut game = Match::new(&contest_with(&["duel"], &[], &[file.to_str().unwrap()]), 1);
    game.take_log();
    game.step();
    assert_eq!(printed(&mut game, 0), [vec!["inner"], vec!["false"; refused.len()]].concat());
}

#[test]
fn a_table_keyed_by_objects_is_found_to_be_unrepeatable() {
    let keyed_by = |key: &str| {
        in_update(&format!(
            "local seen = {{}} for _, enemy in enemies() do seen[{key}] = enemy.id end for _, id in seen do print(id) end"
        ))
    };
    let (by_object, by_uid) = (keyed_by("enemy"), keyed_by("enemy.uid"));
    let files = [("scripts/object.luau", by_object.as_str()), ("scripts/uid.luau", by_uid.as_str())];
    let contest = contest_with(&["duel"], &files, &["uid", "object"]);
    let warnings = try_out(&contest, &contest.crews, 1);
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(warning.message.contains("object.luau") && warning.render(false).contains("enemy.uid"));
}

#[test]
fn a_trial_finds_an_error_that_needs_an_enemy_in_sight_and_points_at_its_line() {
    let script = "function update()\n    if closestEnemy() then fire() end\nend";
    let contest = contest_with(&[], &[("scripts/bot.luau", script)], &["bot"]);
    let warnings = try_out(&contest, &contest.crews[..1], 1);
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    assert_eq!((warning.is_error(), warning.labels[0].line()), (false, 2));
    assert!(warning.message.contains("attempt to call a nil value"), "{warning:?}");
}

#[test]
fn no_text_shows_an_address() {
    let script = r#"
        local t, own = {}, setmetatable({}, { __tostring = function() return "own" end })
        print(tostring(t), `{t} {print} {own}`, ("%d%% %*"):format(5, buffer.create(1)), coroutine.create(print))"#;
    let mut game = played(script, 1);
    assert_no_faults(&game);
    let lines: Vec<String> = game.take_log().into_iter().map(|line| line.text).collect();
    assert_eq!(lines, ["table: 1 table: 1 function: 2 own 5% buffer: 3 thread: 4"; 2]);
}

#[test]
fn each_fighter_may_require_its_own_200_files() {
    let script = r#"
        local loaded = 0
        for i = 1, 250 do pcall(require, "./missing" .. i) end
        for i = 1, 201 do
            if pcall(require, "./m" .. (i + 100 * (me.team % 2))) then loaded += 1 end
        end
        print(loaded)"#;
    let folder = folder_with(&[("bot.luau", script)]);
    for number in 1..=301 {
        std::fs::write(folder.path().join(format!("m{number}.luau")), "return 1").unwrap();
    }
    let file = folder.path().join("bot.luau");
    let mut game = Match::new(&contest_with(&["duel"], &[], &[file.to_str().unwrap(); 2]), 1);
    game.take_log();
    game.step();
    assert_no_faults(&game);
    let lines: Vec<String> = game.take_log().into_iter().map(|line| line.text).collect();
    assert!(lines.len() >= 2 && lines.iter().all(|line| line == "200"), "{lines:?}");
}

#[test]
fn watching_changes_nothing_that_a_late_handler_hears() {
    let script = r#"
        function onAllyShoot() function onEnemyShoot() print("shot", game.cycle) end end
        function update()
            shoot()
            if game.cycle == 100 then function onHazard() print("hazard", game.cycle) end end
        end"#;
    let heard = |watched: Option<usize>| {
        [played(script, 0), Match::new(&tour_with(script), 1)].map(|mut game| {
            game.take_log();
            game.trace(watched);
            step(&mut game, 110);
            printed(&mut game, 0)
        })
    };
    assert_eq!(heard(Some(0)), heard(None));
}

#[test]
fn me_is_sent_as_a_fighter() {
    let script = "function update() send(me) end
        function onMessage(value) print(typeof(value), value.id, value.items) end";
    assert_eq!(printed(&mut played(script, 2), 0), ["Fighter 1 nil"]);
}

#[test]
fn allies_share_no_added_fields_closures_or_random_numbers() {
    let script = r#"
        local function counter() local count = 0 return function() count += 1 return count end end
        local next = counter()
        local function remember() seen = (seen or 0) + 1 return seen end
        function update()
            if me.id == 0 then
                me.mark, game.mark = true, true
                next() remember() math.randomseed(1) tostring({})
            else
                print(me.mark, game.mark, next(), remember(), tostring({}))
            end
        end"#;
    assert_eq!(printed(&mut played(script, 1), 1), ["nil nil 1 1 table: 1"]);
    let drawn = |ally: &str| {
        printed(
            &mut played(&in_update(&format!("if me.id == 0 then {ally} else print(math.random()) end")), 3),
            1,
        )
    };
    assert_eq!(drawn(""), drawn("math.randomseed(5) math.random()"));
}

#[test]
fn a_seed_gives_the_numbers_that_it_does_in_plain_luau() {
    let code = "math.randomseed(-7)
        local drawn = `{math.random()} {math.random(6)} {math.random(-2e9, 2e9)} {math.random(3, 3)} {(pcall(math.random, 0))}`";
    let plain: String = mlua::Lua::new().load(format!("{code} return drawn")).eval().unwrap();
    assert_eq!(printed(&mut played(&format!("{code} print(drawn)"), 1), 0), [plain]);
}

#[test]
fn each_fighter_has_its_own_memory_whatever_its_ally_holds() {
    let script = r#"
        local held = {}
        function update()
            if me.id ~= game.cycle // 10 then return end
            local is_full = not pcall(function() for _ = 1, 10 do table.insert(held, buffer.create(60000)) end end)
            if is_full and game.cycle % 10 == 9 then print(#held) end
        end"#;
    let mut game = played(script, 20);
    let held: Vec<u32> = game.take_log().iter().map(|line| line.text.parse().unwrap()).collect();
    // 4 MB would hold 69. The second has less, by the library that they share.
    assert!(matches!(held[..], [68..=69, 55..=69]), "{held:?}");
}

/// Luau that takes up to 600 KB more, and sets `is_full` if that was refused.
const HOARD: &str = "held = held or {}
    local is_full = not pcall(function() for _ = 1, 10 do table.insert(held, buffer.create(60000)) end end)";

#[test]
fn a_stopped_script_leaves_its_memory_to_its_ally_even_while_it_is_watched() {
    let script = in_update(&format!(
        "if me.id == 1 and game.cycle < 70 then return end
        {HOARD}
        if me.id == 0 then error('stop') end
        if is_full and game.cycle == 79 then print(#held) end"
    ));
    for watched in [None, Some(0)] {
        let mut game = played(&script, 0);
        game.trace(watched);
        step(&mut game, 80);
        let held: u32 = printed(&mut game, 1)[0].parse().unwrap();
        // 4 MB would hold 69.
        assert!((68..=69).contains(&held), "{held} while watching {watched:?}");
    }
}

#[test]
fn a_new_memory_limit_applies_to_scripts_that_are_running() {
    let script = in_update(&format!(
        "if me.id == 1 then return end
        {HOARD}
        if is_full and game.cycle % 10 == 9 then print(#held) end"
    ));
    let with_megabytes = |megabytes: u32| {
        let rules = format!("(team_size: 2, script_memory_mb: {megabytes})");
        let files = [("game.ron", rules.as_str()), PAIRS[1], ("scripts/hoarder.luau", script.as_str())];
        contest_with(&["duel"], &files, &["hoarder", "hoarder"])
    };
    let mut game = Match::new(&with_megabytes(4), 1);
    game.take_log();
    step(&mut game, 10);
    game.reload(&with_megabytes(8));
    step(&mut game, 10);
    let held: Vec<u32> = printed(&mut game, 0).iter().map(|line| line.parse().unwrap()).collect();
    assert!(matches!(held[..], [68..=69, 137..=139]), "{held:?}");
}
