//! Files saved while a match runs.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bevy::math::Vec2;
use fogfall::contest::Match;
use fogfall::director::Director;
use fogfall::frame::Intent;
use fogfall::replay::Recording;

use super::{run_until, started, text};
use crate::support::{contest_with, folder_with};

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
