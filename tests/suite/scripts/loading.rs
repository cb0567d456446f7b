//! What is said about a script before it plays.

use super::{played, printed};
use crate::config::without_path;
use crate::support::{choice, folder_with};

/// Whether a match can start with the script, and what is said about it.
fn prepared(script: &str) -> (bool, String) {
    let folder = folder_with(&[
        ("scripts/bot.luau", script),
        ("scripts/own/broken.luau", "return {\n    a = 1\n    b = 2,\n}"),
    ]);
    let prepared = choice(&["duel", folder.path().to_str().unwrap()], &["bot", "bot"]).prepare();
    (prepared.contest.is_some(), without_path(&prepared.diagnostics, &[folder]))
}

fn said_of_each(scripts: &[&str], starts: bool) -> String {
    let said = scripts.iter().map(|script| {
        let (can_start, said) = prepared(script);
        assert!(can_start == starts && !said.is_empty(), "{script}\n{said}");
        said
    });
    said.collect::<Vec<_>>().join("\n\n")
}

#[test]
fn a_script_that_does_not_compile_stops_the_match_from_starting() {
    let scripts = [
        "if me.id != 0 then shoot() end",
        "if me.id = 0 then shoot() end",
        "function update()\n    if closestEnemy() then\n        shoot()\nend\n",
        "function update() {\n}",
        "// a comment",
        "local n = 0\nn++",
        "local broken = require('./own/broken')",
    ];
    insta::assert_snapshot!("syntax_errors", said_of_each(&scripts, false));
}

#[test]
fn a_misspelt_event_or_call_gets_a_warning_that_names_what_was_meant() {
    let scripts = [
        "function Update() end",
        "function onhit() end",
        "function onEnemyShot() end",
        "function onDamage() end",
        "local function update() end",
        "function update() move_forward() end",
        "function update() closestEnemey() end",
    ];
    insta::assert_snapshot!("misspelt_names", said_of_each(&scripts, true));
}

#[test]
fn a_script_s_own_names_get_no_warning() {
    for script in [
        "local function updates() end\nfunction update() updates() end",
        "function onTarget() end\nfunction update() onTarget() end",
        "local function move_forward() end\nfunction update() move_forward() end",
        "function update() print('2 obstacle(s)') end -- moveforward()",
        "--[[\nfunction onhit() end\n]]",
        "local states = {\nonEnter = function() end,\n}",
    ] {
        assert_eq!(prepared(script), (true, String::new()), "{script}");
    }
}

#[test]
fn a_require_that_would_fail_gets_a_warning_at_its_line() {
    for (call, words) in [
        ("require('./missing')", "there is no file mod/scripts/missing.luau"),
        ("require [[./own/brokn]]", "did you mean `./own/broken`?"),
        ("require('own/broken')", "did you mean `./own/broken`?"),
        ("require('../outside')", "stay within the script's own folder"),
    ] {
        let (can_start, said) = prepared(&format!("print('--')\nprint('--') if false then {call} end"));
        assert!(can_start && said.starts_with("warning"), "{said}");
        assert!(said.contains("bot.luau:2:") && said.contains(words), "{said}");
    }
}

#[test]
fn only_a_real_require_of_a_whole_path_is_checked() {
    for script in [
        "--[=[ ]]\nrequire('./own/broken')\n]=]",
        "print([[\nrequire('./missing')]])",
        r#"print("\" require('./missing')", `require('./missing')`)"#,
        "if false then require('./level' .. 1) require(`./level{1}`) end",
        "local own = { require = print } own.require('./missing')",
    ] {
        assert_eq!(prepared(script), (true, String::new()), "{script}");
    }
}

#[test]
fn a_nul_does_not_quietly_end_a_script() {
    let (loads, said) = prepared("local a = 1\n\0\nfunction update() end");
    assert!(!loads && said.contains("bot.luau:2:1") && said.contains("NUL"), "{said}");
}

#[test]
fn a_script_runs_however_it_was_saved() {
    for script in ["\u{feff}-- é\r\nprint('嵐')\r\n", "\tprint('嵐')"] {
        assert_eq!(printed(&mut played(script, 1), 0), ["嵐"], "{script:?}");
    }
}
