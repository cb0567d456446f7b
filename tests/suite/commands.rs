//! The command line, through the real program.

use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{fogfall, folder_with};

const GUNNER: &str = "
function update()
    local enemy = closestEnemy()
    if enemy then
        turnToward(enemy)
        if math.random() < 0.5 and isFacing(enemy) then shoot() end
    end
end";

fn workplace() -> TempDir {
    folder_with(&[
        ("gunner.luau", GUNNER),
        ("copy.luau", GUNNER),
        ("an idler.luau", ""),
        ("talker.luau", "function update() if me.id == 1 then print('cycle', game.cycle) end end"),
        ("failing.luau", "function update() error('oh no') end"),
        ("broken.luau", "function update("),
        ("bad/game.ron", "(teams: 0)"),
        (
            "acid/hazards.ron",
            r#"(hazards: {"acid": (spawns: [(at: Anywhere)], permanent: true, impact: (damage: 2))})"#,
        ),
    ])
}

struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

/// `line` is what would follow `fogfall` in a shell.
fn run(folder: &Path, line: &str) -> Ran {
    fogfall(folder).args(shlex::split(line).unwrap()).output().unwrap().into()
}

#[track_caller]
fn output_of(folder: &Path, line: &str) -> String {
    let ran = run(folder, line);
    assert_eq!(ran.code, Some(0), "{line}: {}", ran.err);
    ran.out
}

#[track_caller]
fn json_of(folder: &Path, line: &str) -> Value {
    serde_json::from_str(&output_of(folder, &format!("{line} --json"))).unwrap()
}

fn keys(object: &Value) -> Vec<&str> {
    object.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn the_exit_code_tells_success_from_bad_input_and_bad_usage() {
    let folder = workplace();
    for (line, code, words) in [
        ("check --mod duel", 0, ""),
        ("run --mod duel --team failing.luau --cycles 3", 0, "failing.luau:1: oh no"),
        ("run --mod duel --team broken.luau", 1, "broken.luau:1"),
        ("check --mod duel --team broken.luau", 1, "broken.luau:1"),
        ("check --mod duel --mod bad", 1, "game.ron:1:9"),
        ("run --mod duell", 1, "did you mean `duel`?"),
        ("run --config nowhere", 1, "there is no folder nowhere"),
        ("run --mod duel --team gunner", 1, "did you mean `gunner.luau`?"),
        ("run --mod duel --team gunner.luau@hardd", 1, "did you mean `hard`?"),
        ("run --mod duel --teams 3", 1, "only 8 starts"),
        ("import nothing.txt", 1, "nothing.txt"),
        ("import gunner.luau", 1, "no hazard definitions"),
        ("run --matches 0", 2, "--matches"),
        ("run --json --logs", 2, "--logs"),
        ("run --difficulty brutal", 2, "easy"),
        ("tournament gunner.luau", 2, "SCRIPT"),
        ("chekc", 2, "chekc"),
    ] {
        let ran = run(folder.path(), line);
        assert!(ran.code == Some(code) && ran.err.contains(words), "{line}: {:?} {}", ran.code, ran.err);
    }
}

#[test]
fn json_has_the_documented_shape() {
    let folder = workplace();
    let result = json_of(folder.path(), "run --mod duel --team 'an idler.luau' --team gunner.luau --seed 7");
    assert_eq!(keys(&result), ["seed", "cycles", "fighter_cycles", "winner", "hash", "teams", "deaths"]);
    assert_eq!((&result["seed"], &result["winner"]), (&json!(7), &json!(1)));
    assert_eq!(result["hash"].as_str().unwrap().len(), 16);
    assert_eq!(result["teams"][1], json!({"script": "gunner", "place": 1, "kills": 4, "errors": 0}));
    let death = &result["deaths"][3];
    let last_cycle = result["cycles"].as_u64().unwrap() - 1;
    assert_eq!(
        *death,
        json!({"cycle": last_cycle, "team": 0, "id": death["id"], "cause": "weapon", "name": "cannon"})
    );

    let stopped = json_of(folder.path(), "run --mod duel --cycles 10");
    assert_eq!(
        [&stopped["winner"], &stopped["cycles"], &stopped["fighter_cycles"]],
        [&Value::Null, &json!(10), &json!(80)]
    );
    assert!(stopped["seed"].is_u64());
}

#[test]
fn a_seed_gives_the_same_match_in_any_process_with_any_jobs() {
    let folder = workplace();
    let results =
        |options: &str| output_of(folder.path(), &format!("run --teams 4 --cycles 700 --json {options}"));
    let in_turn = results("--seed 5 --matches 3 --jobs 1");
    assert_eq!(results("--seed 5 --matches 3 --jobs 3"), in_turn);
    assert_eq!(results("--seed 7 --record seven.fogfall").lines().next(), in_turn.lines().nth(2));
    let matches: Vec<Value> = in_turn.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!([&matches[0]["seed"], &matches[1]["seed"]], [&json!(5), &json!(6)]);
    assert_ne!(matches[0]["hash"], matches[1]["hash"]);
}

#[test]
fn logs_take_the_place_of_the_summary() {
    let logs = output_of(
        workplace().path(),
        "run --mod duel --team gunner.luau --team talker.luau --cycles 2 --logs",
    );
    assert_eq!(logs, "0 1.1 cycle 0\n1 1.1 cycle 1\n");
}

#[test]
fn init_writes_a_mod_that_checks_and_runs_and_never_overwrites() {
    let folder = workplace();
    output_of(folder.path(), "init 'mon mod é'");
    assert!(output_of(folder.path(), "check --mod 'mon mod é'").contains("; 0 warnings"));
    let result =
        json_of(folder.path(), "run --mod 'mon mod é' --team my_team --teams 2 --cycles 1000 --seed 1");
    assert_eq!(
        (&result["teams"][0]["script"], &result["teams"][0]["errors"]),
        (&json!("my_team"), &json!(0))
    );

    let edited = folder.path().join("mon mod é/hazards.ron");
    std::fs::write(&edited, "// Mine.").unwrap();
    for line in ["init 'mon mod é'", "init 'mon mod é' --full"] {
        assert!(run(folder.path(), line).err.contains("hazards.ron"));
        assert_eq!(std::fs::read_to_string(&edited).unwrap(), "// Mine.");
    }
}

#[test]
fn a_full_copy_plays_as_the_built_in_config_and_is_found_in_the_working_folder() {
    let folder = workplace();
    let state = || {
        let source = output_of(folder.path(), "check").lines().next().unwrap().to_owned();
        (source, json_of(folder.path(), "run --teams 2 --cycles 400 --seed 1"))
    };
    let before = state();
    output_of(folder.path(), "init config --full");
    let after = state();
    assert_eq!((before.0.as_str(), after.0.as_str()), ("config: <built-in>", "config: config"));
    assert_eq!(before.1, after.1);
}

#[test]
fn check_finds_faults_in_scripts_that_no_team_flies() {
    let keyed = "function update() local t = {} for _, it in enemies() do t[it] = it.id end for _, id in t do print(id) end end";
    let folder = folder_with(&[("keyed/scripts/bot.luau", keyed), ("broken/scripts/bot.luau", "if then")]);
    let ran = run(folder.path(), "check --mod duel --mod keyed");
    assert!(ran.code == Some(0) && ran.err.contains("played differently"), "{}", ran.err);
    assert_eq!(run(folder.path(), "check --mod duel --mod broken").code, Some(1));
}

#[test]
fn forecast_shows_what_a_mod_changes_on_the_same_seeds() {
    let folder = workplace();
    // The duel is the base here, so that the matches without the mod are short too.
    output_of(folder.path(), "init stock --full");
    let line = "forecast --config stock/mods/duel --mod acid --team gunner.luau --team copy.luau --matches 4 --seed 1";
    let forecast = json_of(folder.path(), line);
    assert_eq!((&forecast["matches"], &forecast["without_mods"]["matches"]), (&json!(4), &json!(4)));
    assert_eq!(
        (&forecast["deaths_by_hazard"][0]["name"], &forecast["deaths_by_hazard"][0]["total"]),
        (&json!("acid"), &json!(32))
    );
    assert_eq!(forecast["without_mods"]["deaths_by_hazard"], json!([]));
    let acid =
        forecast["changes"].as_array().unwrap().iter().find(|row| row["figure"] == "deaths by acid").unwrap();
    assert_eq!(acid["change"]["mean"], 8.0);

    let text = output_of(folder.path(), line);
    assert!(text.lines().any(|row| row.starts_with("deaths by acid") && row.ends_with('*')), "{text}");
    assert!(!output_of(folder.path(), &format!("{line} --no-compare")).contains("without mods"));
}

#[test]
fn a_tournament_names_the_better_script_with_any_jobs_and_its_losses_can_be_played_again() {
    let folder = workplace();
    let table = |jobs: u32| {
        output_of(
            folder.path(),
            &format!("tournament 'an idler.luau' gunner.luau --rounds 4 --seed 1 --jobs {jobs}"),
        )
    };
    let text = table(1);
    assert_eq!(table(3), text);
    assert!(text.contains("gunner.luau is better than an idler.luau"), "{text}");

    let options = text.lines().find_map(|line| line.trim().strip_prefix("fogfall watch")).unwrap();
    let loss = json_of(folder.path(), &format!("run{options}"));
    assert_eq!(loss["teams"][loss["winner"].as_u64().unwrap() as usize]["script"], "gunner");
}

#[test]
fn a_tournament_calls_a_copy_even_and_each_loss_command_is_that_loss() {
    let folder = workplace();
    let results = json_of(folder.path(), "tournament gunner.luau copy.luau --rounds 2 --seed 1 --losses 4");
    assert_eq!(results["comparison"]["finding"], "even");
    let mut replayed = 0;
    for (entrant, winner) in [(0, "copy"), (1, "gunner")] {
        for command in results["standings"][entrant]["watch_losses"].as_array().unwrap() {
            let loss = json_of(folder.path(), &command.as_str().unwrap().replace("fogfall watch", "run"));
            assert_eq!(loss["teams"][loss["winner"].as_u64().unwrap() as usize]["script"], winner);
            replayed += 1;
        }
    }
    assert!(replayed > 0);
}

#[test]
fn a_flood_of_errors_hides_none_of_another_scripts_in_a_tournament() {
    // The quiet script fails only in the second match, in the seat that the noisy one had in the first.
    let noisy = "function update() if me.id + game.cycle % 2 == 0 then error(`noise {game.cycle}`) end end";
    let quiet = "function update() if me.team + me.id + game.cycle == 0 then error('only once') end end";
    let folder = folder_with(&[("noisy.luau", noisy), ("quiet.luau", quiet)]);
    let said = run(folder.path(), "tournament noisy.luau quiet.luau --rounds 1 --seed 1").err;
    assert_eq!([said.matches("noise ").count(), said.matches("only once").count()], [100, 1], "{said}");
}

#[test]
fn columns_line_up_beside_a_name_of_wide_characters() {
    let folder = folder_with(&[("嵐嵐嵐嵐.luau", ""), ("abcdefgh.luau", "")]);
    let text = output_of(folder.path(), "tournament 嵐嵐嵐嵐.luau abcdefgh.luau --rounds 1 --seed 1");
    let after = |name: &str| text.lines().find_map(|line| line.strip_prefix(name)).unwrap().len();
    assert_eq!(after("嵐嵐嵐嵐"), after("abcdefgh"), "{text}");
}

#[test]
fn an_error_with_no_place_is_listed_under_its_script() {
    let folder = folder_with(&[("vague.luau", "function update() error('oh no', 0) end")]);
    let said = run(folder.path(), "run --mod duel --team vague.luau --cycles 1").err;
    let line = said.lines().next().unwrap();
    assert!(line.contains("vague.luau") && line.contains("oh no"), "{said}");
}

#[test]
fn the_same_error_from_two_scripts_is_listed_for_each() {
    let script = "require('./shared')";
    let shared = "error('oh no', 0)";
    let folder = folder_with(&[("one.luau", script), ("two.luau", script), ("shared.luau", shared)]);
    let said = run(folder.path(), "run --mod duel --team one.luau --team two.luau --cycles 1").err;
    let errors: Vec<&str> = said.lines().filter(|line| line.contains("oh no")).collect();
    assert!(errors.len() == 2 && errors[0].contains("one.luau") && errors[1].contains("two.luau"), "{said}");
}

#[test]
fn users_text_stays_text() {
    let folder = folder_with(&[
        ("loud.luau", r#"function update() print("\27[2J\r\n9 9.9 forged") error("\27]0;title\7") end"#),
        ("odd/hazards.ron", "(hazards: {\"\u{1b}[2J\u{9b}\": (spawns: [], period: 0)})"),
        ("odd.txt", "hazard \"\u{1b}[2J\"\n\t\u{1b}[2J 1\n"),
    ]);
    for line in
        ["run --mod duel --team loud.luau --cycles 1 --logs", "check --mod duel --mod odd", "import odd.txt"]
    {
        let Ran { out, err, .. } = run(folder.path(), line);
        let all = out + &err;
        assert!(
            all.contains("[2J") && !all.contains(|c: char| c.is_control() && c != '\n'),
            "{line}: {all:?}"
        );
        assert!(!all.contains("\n9 9.9"), "{line}: {all:?}");
    }
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use super::{Path, Ran, workplace};

    /// A shell line, in which `"$0"` is the program.
    fn shell(folder: &Path, line: &str) -> Command {
        let mut command = Command::new("sh");
        command
            .args(["-c", line, env!("CARGO_BIN_EXE_fogfall")])
            .current_dir(folder)
            .env("FOGFALL_HOME", folder.join("home"));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    #[test]
    fn a_closed_pipe_ends_a_run_quietly() {
        let folder = workplace();
        for options in ["--json", "--logs --team talker.luau"] {
            let line = format!(r#"exec "$0" run --mod duel --seed 1 --matches 1000000 {options}"#);
            let mut child = shell(folder.path(), &line).spawn().unwrap();
            let mut first = String::new();
            BufReader::new(child.stdout.take().unwrap()).read_line(&mut first).unwrap();
            let ran = Ran::from(child.wait_with_output().unwrap());
            assert!(!first.is_empty());
            assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_disk_gets_a_plain_message() {
        let folder = workplace();
        for words in [
            "run --mod duel --cycles 1",
            "run --mod duel --team talker.luau --cycles 1 --logs",
            "check",
            "completions bash",
            "--help",
        ] {
            let ran =
                Ran::from(shell(folder.path(), &format!(r#""$0" {words} > /dev/full"#)).output().unwrap());
            assert!(
                ran.code == Some(1) && ran.err.contains("can't write the output"),
                "{words}: {}",
                ran.err
            );
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_huge_file_is_refused_within_2_gb_of_memory() {
        let folder = workplace();
        std::fs::File::create(folder.path().join("acid/zone.ron")).unwrap().set_len(3 << 30).unwrap();
        for words in ["check --mod acid", "import acid/zone.ron", "run --mod duel --team acid/zone.ron"] {
            let ran = Ran::from(
                shell(folder.path(), &format!(r#"ulimit -v 2000000 && "$0" {words}"#)).output().unwrap(),
            );
            assert!(ran.code == Some(1) && ran.err.contains("larger than the limit"), "{words}: {}", ran.err);
        }
    }

    /// Only Linux tells when the program is ready for the signal.
    #[cfg(target_os = "linux")]
    #[test]
    fn ctrl_c_prints_what_a_tournament_knows_so_far() {
        const SIGINT_BIT: u64 = 1 << 1;
        let folder = workplace();
        let line = r#"exec "$0" tournament gunner.luau copy.luau --rounds 1000000 --jobs 1"#;
        let mut child = shell(folder.path(), line).spawn().unwrap();
        let id = child.id();
        let is_ready = || {
            let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap();
            let field = |name: &str| {
                status.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim().to_owned()
            };
            field("Name:") == "fogfall"
                && u64::from_str_radix(&field("SigCgt:"), 16).unwrap() & SIGINT_BIT != 0
        };
        while child.try_wait().unwrap().is_none() && !is_ready() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        shell(folder.path(), &format!("kill -INT {id}")).output().unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert!(
            ran.out.contains("of 2000000 planned") && ran.out.contains("win rate"),
            "{}{}",
            ran.out,
            ran.err
        );
    }
}

#[test]
fn a_win_that_always_goes_the_same_way_counts_every_time() {
    use fogfall::batch::tournament::{Comparison, Fixture, Table};
    use fogfall::contest::Match;

    let contest = crate::support::prepare(&crate::support::choice(&["duel"], &["hunter", "hunter"]));
    let mut result = Match::new(&contest, 1).play_out(&false.into());
    let (winner, mut table) = (result.winner().unwrap(), Table::new(&["steady".into(), "varied".into()]));
    for seed in 0..60 {
        // The first entrant wins 50 identical matches, and loses 10 that all differ.
        let steady_wins = seed < 50;
        result.hash = if steady_wins { 0 } else { seed };
        let lineup = if steady_wins == (winner == 0) { vec![0, 1] } else { vec![1, 0] };
        table.add(&Fixture { seed, lineup }, &result);
    }
    assert!(matches!(table.comparison(false), Some(Comparison::Better { entrant: 0, .. })));
}
