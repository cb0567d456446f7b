//! The lobby, the player's seat, playback, live reload and the inspector, with no window.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bevy::math::Vec2;
use fogfall::config::Folder;
use fogfall::contest::{Choice, Match};
use fogfall::director::{Chat, Director, Inspection, Inspector, Lobby, Purpose, SPEEDS};
use fogfall::frame::{Intent, Trace};
use fogfall::name::Name;
use fogfall::replay::Recording;
use fogfall::replay::library::Library;
use fogfall::script::Difficulty;

use crate::support::{choice, config_with, contest_with, folder_with, prepare};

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

fn has_said(director: &Director, words: &str) -> bool {
    director.chat.lines().iter().any(|line| line.text.contains(words))
}

#[test]
fn a_match_needs_three_ready_teams() {
    let config = config_with(&[("lobby.ron", "(min_teams: 3, proposal_secs: 10, readying_secs: 1000)")]);
    let mut chat = Chat::default();
    let mut outcome = |ready: &[usize]| {
        let mut lobby = Lobby::new(&config, Some(0), &mut chat);
        ready.iter().for_each(|&team| lobby.ready[team] = true);
        assert_eq!(lobby.advance(9.9, &mut chat), None);
        (lobby.advance(0.2, &mut chat), lobby.secs_left > 9.0)
    };
    assert_eq!(outcome(&[4, 9]), (None, true), "a new match is proposed");
    assert_eq!(outcome(&[4, 9, 11]), (Some(vec![4, 9, 11]), false));
}

#[test]
fn with_fewer_teams_than_that_all_must_be_ready_and_with_no_human_they_ready_at_once() {
    let mut lobby = Lobby::new(&config_with(&[("game.ron", "(teams: 2)")]), None, &mut Chat::default());
    assert_eq!(lobby.needed(), 2);
    assert_eq!((0..60).find_map(|_| lobby.advance(0.1, &mut Chat::default())), Some(vec![0, 1]));
}

#[test]
fn scripted_teams_ready_one_by_one_after_the_human_and_the_countdown_then_drops() {
    let mut director = director(choice(&[], &[]));
    director.enter_lobby();
    let ready = |director: &Director| director.lobby.as_ref().unwrap().ready.iter().filter(|&&it| it).count();
    (0..120).for_each(|_| director.advance(FRAME, Intent::default()));
    assert_eq!(ready(&director), 0);
    director.type_line(" /Ready ");
    run_until(&mut director, |it| ready(it) == 5);
    director.type_line("/unready");
    assert_eq!(ready(&director), 0);
    director.type_line("/ready");
    run_until(&mut director, |it| ready(it) == 16);
    assert!(director.lobby.as_ref().unwrap().secs_left <= 3.0);
    run_until(&mut director, |it| it.purpose() == Purpose::Battle);
    assert_eq!((director.session.frame().fighters_alive(), director.session.frame().cycle), (64, 0));
}

#[test]
fn readying_at_the_last_moment_leaves_time_for_every_team() {
    let (config, mut chat) = (config_with(&[]), Chat::default());
    let mut lobby = Lobby::new(&config, Some(0), &mut chat);
    lobby.secs_left = 0.5;
    lobby.set_human_ready(true, &mut chat);
    assert_eq!((0..600).find_map(|_| lobby.advance(FRAME, &mut chat)).unwrap().len(), 16);
}

#[test]
fn only_the_stock_game_on_normal_or_hard_counts_and_wingmates_ignore_difficulty() {
    for difficulty in Difficulty::ALL {
        let mut director = director(Choice { difficulty, ..choice(&[], &["rusher"]) });
        director.start_match(true);
        let crews = &director.contest().crews;
        assert_eq!((crews[0].difficulty, crews[1].difficulty), (Difficulty::Normal, difficulty));
        assert_eq!(director.began_as_stock(), difficulty != Difficulty::Easy);
    }
    assert!(!started(&["duel"], &[], true).began_as_stock());
}

#[test]
fn a_change_waits_for_a_restart_through_later_saves_until_it_is_undone() {
    let with = |text: &str| contest_with(&["duel"], &[("drop.ron", text)], &[]);
    let (first, changed) = (with("(enabled: false)"), with("(enabled: true)"));
    let mut game = Match::new(&first, 5);
    let waiting = [&changed, &changed, &first].map(|contest| game.reload(contest).len());
    assert_eq!(waiting, [1, 1, 0]);
}

#[test]
fn a_reload_never_gives_a_team_another_script() {
    let files = [("scripts/one.luau", "print(1)"), ("scripts/two.luau", "print(2)")];
    let mut game = Match::new(&contest_with(&["duel"], &files, &["one", "two"]), 5);
    game.reload(&contest_with(&["duel"], &files, &["two", "one"]));
    assert!(!game.result().changed_in_flight);
}

#[test]
fn chat_answers_commands_and_carries_stages_and_the_winner() {
    let folder = folder_with(&[
        ("zone.ron", "(enabled: true, cell_size: 50, diameters: [30], stage_secs: [2, 100])"),
        ("scripts/idle.luau", ""),
    ]);
    let mut director = started(&["duel", text(folder.path())], &["rusher", "idle"], false);
    ["/help", "/redy", "hello\u{1b}[2J"].into_iter().for_each(|line| director.type_line(line));
    run_until(&mut director, |it| it.session.result.is_some());
    for words in [
        "/unready steps out",
        "did you mean `/ready`?",
        "hello [2J",
        "Stage 1 lasts 2 s, with 5 stages to come",
        "Stage 2",
        "wins the match",
    ] {
        assert!(has_said(&director, words), "{words}");
    }
}

#[test]
fn in_the_lobby_the_destroyed_come_back_at_once_and_nothing_is_counted() {
    let mut director = director(choice(&[], &[]));
    director.enter_lobby();
    let mut destroyed = 0;
    run_until(&mut director, |it| {
        destroyed += it
            .session
            .passed()
            .iter()
            .flat_map(|frame| &frame.outcomes)
            .filter(|it| matches!(it, fogfall::frame::Outcome::Destroyed { .. }))
            .count();
        assert_eq!(it.session.frame().fighters_alive(), 64);
        destroyed > 10
    });
    assert!(director.session.frame().fighters.iter().all(|it| it.kills == 0 && it.damage_dealt == 0.0));
}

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
fn the_player_flies_by_intent_and_a_tap_between_cycles_is_not_lost() {
    let mut director = started(&["duel"], &[], true);
    let start = director.session.place_of(0);
    (0..30).for_each(|_| director.advance(FRAME, Intent { thrust: Vec2::NEG_X, ..Intent::default() }));
    assert!(director.session.place_of(0).x < start.x - 20.0);
    director.advance(0.0, Intent { shoot: true, ..Intent::default() });
    director.advance(0.03, Intent::default());
    assert!(director.session.frame().bullets.iter().any(|bullet| bullet.owner == 0));
}

#[test]
fn autopilot_hands_the_fighter_to_its_script_and_back() {
    let mut director = started(&["duel"], &[], true);
    for autopilot in [false, true, false] {
        director.session.seat.as_mut().unwrap().autopilot = autopilot;
        (0..20).for_each(|_| director.advance(FRAME, Intent::default()));
        let own = &director.session.frame().fighters[0];
        assert_eq!((own.is_player, own.throttle != Vec2::ZERO), (!autopilot, autopilot));
    }
}

#[test]
fn on_death_the_player_takes_the_nearest_wingmate_until_none_is_left() {
    let hazard = "(hazards: {\"doom\": (range: 5, impact: (damage: 1000))})";
    let folder =
        folder_with(&[("hazards.ron", hazard), ("scripts/idle.luau", ""), ("game.ron", "(teams: 2)")]);
    let mut director = started(&["duel", text(folder.path())], &["idle", "idle"], true);
    for fighter in 0..4 {
        run_until(&mut director, |it| {
            it.session.seat.as_ref().unwrap().fighter == fighter
                && it.session.frame().fighters[fighter].is_player
        });
        director.session.spawn_hazard(Name::new("doom"), director.session.place_of(fighter));
    }
    run_until(&mut director, |it| it.session.result.is_some());
    let seat = director.session.seat.as_ref().unwrap();
    assert!(seat.is_out && seat.deaths.len() == 4 && seat.deaths[0].cause.name() == "doom");
    assert!(director.session.result.as_ref().unwrap().changed_in_flight);
}

/// Waits for the watcher's thread, without letting the match move on.
#[track_caller]
fn await_reload(director: &mut Director, is_done: impl Fn(&Director) -> bool) {
    for _ in 0..3000 {
        director.advance(0.0, Intent::default());
        if is_done(director) {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("the save was never taken up");
}

fn storm(strength: u32) -> String {
    format!(
        "(hazards: {{\"storm\": (spawns: [(at: Point(0, 0))], permanent: true, strength: {strength}, impact: (damage: 0.001))}})"
    )
}

fn save_by_rename(file: &Path, text: &str) {
    std::fs::write(file.with_file_name(".swap.ron.swp"), "junk").unwrap();
    std::fs::write(file.with_added_extension("tmp"), text).unwrap();
    std::fs::rename(file.with_added_extension("tmp"), file).unwrap();
}

fn save_by_truncating(file: &Path, text: &str) {
    std::fs::copy(file, file.with_added_extension("bak")).unwrap();
    let mut open = std::fs::File::create(file).unwrap();
    text.as_bytes().chunks(16).for_each(|part| std::io::Write::write_all(&mut open, part).unwrap());
}

fn watched(folder: &Path, teams: &[&str]) -> Director {
    let mut director = started(&["duel", text(folder)], teams, false);
    director.watch_files(Arc::new(|| {}));
    run_until(&mut director, |it| it.session.frame().cycle > 10);
    director
}

#[test]
fn a_hazard_and_the_zone_change_in_a_running_match_however_the_file_is_saved() {
    for save in [save_by_rename, save_by_truncating] {
        let zone = |diameter: u32| {
            format!("(enabled: true, cell_size: 50, diameters: [{diameter}], stage_secs: [100])")
        };
        let folder = folder_with(&[("hazards.ron", &storm(1)), ("zone.ron", &zone(20))]);
        let mut director = watched(folder.path(), &[]);
        save(&folder.path().join("hazards.ron"), &storm(7));
        await_reload(&mut director, |it| it.session.frame().hazards[0].peak == 7.0);
        assert_eq!(director.saves_applied, 1, "one reload, of the finished file");
        save(&folder.path().join("zone.ron"), &zone(8));
        await_reload(&mut director, |it| it.session.scene().zone.circles[0].radius == 200.0);
        assert_eq!(director.saves_applied, 2);
        run_until(&mut director, |it| it.session.result.is_some());
        assert!(director.session.result.as_ref().unwrap().changed_in_flight);
        let mut replay =
            Recording::from_bytes(director.session.recording().unwrap().bytes().to_vec()).unwrap();
        assert_eq!(
            [0, replay.last_cycle()].map(|cycle| replay.scene(cycle).unwrap().zone.circles[0].radius),
            [500.0, 200.0]
        );
    }
}

#[test]
fn a_bad_save_leaves_the_last_good_config_running_until_it_is_mended() {
    let folder = folder_with(&[("hazards.ron", &storm(1))]);
    let (mut director, file) = (watched(folder.path(), &[]), folder.path().join("hazards.ron"));
    save_by_rename(&file, &storm(3).replace("strength", "strenght"));
    await_reload(&mut director, |it| !it.diagnostics.is_empty());
    run_until(&mut director, |it| it.session.frame().cycle > 50);
    assert_eq!(director.session.frame().hazards[0].peak, 1.0);
    assert!(director.diagnostics[0].render(false).contains("did you mean `strength`?"));
    save_by_rename(&file, &storm(3));
    await_reload(&mut director, |it| it.diagnostics.is_empty() && it.session.frame().hazards[0].peak == 3.0);
}

#[test]
fn what_cannot_apply_in_mid_match_waits_for_a_restart_on_the_same_seed() {
    let folder = folder_with(&[("arena.ron", "()")]);
    let mut director = watched(folder.path(), &[]);
    save_by_rename(&folder.path().join("arena.ron"), "(width: 2000)");
    await_reload(&mut director, |it| it.awaiting_restart == ["the arena's size"]);
    assert_eq!(director.session.scene().half_size.x, 500.0);
    director.restart(true);
    assert_eq!(
        (director.session.scene().half_size.x, director.session.seed(), director.awaiting_restart.len()),
        (1000.0, Some(5), 0)
    );
}

#[test]
fn a_saved_script_or_theme_applies_at_once_and_a_stopped_script_flies_again() {
    let folder = folder_with(&[("scripts/mine.luau", "error('oops')"), ("scripts/lib/way.luau", "return 1")]);
    let mut director = watched(folder.path(), &["mine"]);
    assert!(director.session.script_faults()[0].stopped);
    for (file, text, throttle) in [
        ("mine", "local way = require('./lib/way') function update() move(vec(0, way)) end", Vec2::Y),
        ("lib/way", "return -1", Vec2::NEG_Y),
    ] {
        let saves = director.saves_applied;
        save_by_truncating(&folder.path().join(format!("scripts/{file}.luau")), text);
        await_reload(&mut director, |it| it.saves_applied > saves);
        director.advance(0.05, Intent::default());
        assert_eq!(director.session.frame().fighters[0].throttle, throttle);
    }
    save_by_rename(&folder.path().join("theme.ron"), "(rock: \"#010203\")");
    await_reload(&mut director, |it| it.contest().config.theme.rock.0 == [1, 2, 3, 255]);
}

fn trace_of(inspector: &mut Inspector, director: &Director, fighter: usize) -> Result<Trace, String> {
    loop {
        inspector.follow(&director.session, fighter);
        match inspector.inspection(&director.session) {
            Inspection::CatchingUp(_) => {}
            Inspection::Unavailable(why) => return Err(why.to_owned()),
            Inspection::Ready { trace, .. } => return Ok(trace.unwrap().clone()),
        }
    }
}

const TALKER: &str =
    "function update() moveLeft(0.5) print('at', game.cycle) drawCircle(me, 9) send(game.cycle)
    if game.cycle == 30 then error('thirty') end end";

#[test]
fn the_inspector_shows_any_fighter_at_any_cycle_going_back_too() {
    let folder = folder_with(&[("scripts/talker.luau", TALKER)]);
    let mut director = started(&["duel", text(folder.path())], &["talker", "talker"], false);
    run_until(&mut director, |it| it.session.frame().cycle > 400);
    let mut inspector = Inspector::new(&director.session);
    for (cycle, fighter) in [(400, 1), (399, 1), (31, 1), (200, 6)] {
        director.session.seek(cycle);
        let trace = trace_of(&mut inspector, &director, fighter).unwrap();
        assert_eq!(
            (trace.cycle, &trace.log[..], trace.drawings.len()),
            (cycle - 1, &[format!("at {}", cycle - 1)][..], 1)
        );
        assert_eq!(trace.error.is_some_and(|error| error.contains("talker.luau:2: thirty")), cycle == 31);
        assert_eq!(trace.intent.thrust.length() > 0.49, cycle != 31);
        assert_eq!(
            trace
                .events
                .iter()
                .filter(|event| event.starts_with(&format!("onMessage({}", cycle - 2)))
                .count(),
            3
        );
        assert!(trace.state.contains(&("team", (fighter / 4).to_string())) && trace.senses[0].1.len() == 4);
        assert!(trace.steps.0 > 0 && trace.memory.0 > 0);
    }
}

#[test]
fn a_replay_is_inspected_by_running_its_seed_again_only_while_its_files_are_unchanged() {
    let folder = folder_with(&[("scripts/talker.luau", TALKER)]);
    let mut director = started(&["duel", text(folder.path())], &["talker"], false);
    director.library = Some(Library::in_folder(folder.path()));
    director.session.playback.change_speed(9);
    run_until(&mut director, |it| it.saved_as.is_some());
    director.watch_replay(Recording::open(&director.saved_as.clone().unwrap()).unwrap());
    director.session.seek(20);
    assert_eq!(trace_of(&mut Inspector::new(&director.session), &director, 0).unwrap().log, ["at 19"]);
    std::fs::write(folder.path().join("scripts/talker.luau"), "").unwrap();
    assert!(
        trace_of(&mut Inspector::new(&director.session), &director, 0).unwrap_err().contains("have changed")
    );
}

#[test]
fn with_built_in_config_the_workshop_first_makes_a_mod_that_changes_nothing() {
    let (home, mut director) = (folder_with(&[]), started(&["maelstrom"], &[], false));
    let before = director.contest().clone();
    let folder = fogfall::workshop::editable_folder(&mut director, Some(home.path())).unwrap();
    assert_eq!(
        (&folder, director.folders().last()),
        (&home.path().join("mods/workshop-maelstrom"), Some(&Folder::Disk(folder.clone())))
    );
    assert!(folder.join("hazards.ron").is_file() && director.contest().plays_like(&before));
}
