//! A script can change nothing but its own fighter's actions.

use fogfall::contest::{Match, check_repeatable};

use super::{PAIRS, assert_no_faults, in_update, played, printed};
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
    for (key, is_found) in [("enemy", true), ("enemy.uid", false)] {
        let body = format!(
            "local seen = {{}} for _, enemy in enemies() do seen[{key}] = enemy.id end for _, id in seen do print(id) end"
        );
        let contest = contest_with(&["duel"], &[("scripts/keyed.luau", &in_update(&body))], &["keyed"]);
        let warning = check_repeatable(&contest, &contest.crews[0]);
        assert_eq!(warning.is_some_and(|warning| warning.render(false).contains("uid")), is_found, "{key}");
    }
}
