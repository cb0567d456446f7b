//! The files that the game keeps for the user: damaged, old, unwritable, and shared between windows.

use std::path::Path;

use bevy::prelude::KeyCode;
use fogfall::input::{Action, Binding};
use fogfall::kept::Kept;
use fogfall::records::Records;
use fogfall::settings::{Quality, Settings};

use crate::support::folder_with;

fn open_records(home: &Path) -> (Kept<Records>, Records) {
    Kept::open(Some(home.join("records.ron")), &mut Vec::new())
}

#[test]
fn a_damaged_settings_file_is_kept_aside_and_reported_and_never_overwritten() {
    let home = folder_with(&[("settings-damaged-1.ron", "older")]);
    let (path, mut notices) = (home.path().join("settings.ron"), Vec::new());
    std::fs::write(&path, "(master_volume: 0.2, vsinc: false)").unwrap();
    let (mut file, settings) = Kept::<Settings>::open(Some(path.clone()), &mut notices);
    assert!(settings == Settings::default() && notices[0].contains("settings-damaged-2.ron"));
    let changed = Settings { vsync: false, ..settings };
    assert!(file.save(&changed).is_empty());
    let read = |name: &str| std::fs::read_to_string(home.path().join(name)).unwrap();
    assert_eq!(
        (&*read("settings-damaged-1.ron"), &*read("settings-damaged-2.ron")),
        ("older", "(master_volume: 0.2, vsinc: false)")
    );
    assert_eq!(Kept::<Settings>::open(Some(path), &mut notices).1, changed);
}

#[test]
fn version_1_settings_and_records_open_whole() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/data");
    let read = |name: &str| std::fs::read_to_string(data.join(name)).unwrap();
    let settings: Settings =
        fogfall::config::ron_options().from_str(&read("version-1-settings.ron")).unwrap();
    assert_eq!(
        (settings.quality, settings.frame_cap, settings.aim_assist),
        (Some(Quality::Medium), 60, true)
    );
    assert_eq!(
        settings.bindings.of(Action::Fire).map(|slot| slot.map(Binding::name)),
        ["Right click", "K", "Right stick ↑"].map(|name| Some(name.to_owned()))
    );
    let records: Records = fogfall::config::ron_options().from_str(&read("version-1-records.ron")).unwrap();
    assert_eq!((records.best_place, records.most_damage, records.hints_seen.len()), (Some(2), 940, 2));
}

#[test]
fn a_failed_save_is_reported_once_and_can_be_tried_again() {
    let folder = folder_with(&[("blocked", "")]);
    let home = folder.path().join("blocked");
    let (mut file, mut records) = open_records(&home);
    records.add(3, false, 2, 100);
    assert!(file.save(&records)[0].contains("could not be saved"));
    assert!(file.save(&records).is_empty());
    std::fs::remove_file(&home).unwrap();
    file.forget_failure();
    assert!(file.save(&records).is_empty());
    assert_eq!(open_records(&home).1, records);
}

#[test]
fn windows_that_save_at_the_same_time_keep_each_others_matches_bests_and_hints() {
    let home = folder_with(&[("records.ron", "(matches: 100, hints_seen: [\"move\"])")]);
    let plays = [(1, 2, 900, "dive"), (7, 6, 300, "fire")];
    let windows = plays.map(|play| (open_records(home.path()), play));
    std::thread::scope(|scope| {
        for ((mut file, mut records), (place, kills, damage, hint)) in windows {
            scope.spawn(move || {
                records.hints_seen.insert(hint.to_owned());
                for _ in 0..5 {
                    records.add(place, place == 1, kills, damage);
                    assert!(file.save(&records).is_empty());
                }
            });
        }
    });
    let hints_seen = ["dive", "fire", "move"].map(str::to_owned).into();
    assert_eq!(
        open_records(home.path()).1,
        Records { matches: 110, wins: 5, best_place: Some(1), most_kills: 6, most_damage: 900, hints_seen }
    );
}

#[test]
fn records_deleted_while_the_game_runs_are_saved_whole_again() {
    let home = folder_with(&[("records.ron", "(matches: 100, hints_seen: [\"move\"])")]);
    let (mut file, mut records) = open_records(home.path());
    std::fs::remove_file(home.path().join("records.ron")).unwrap();
    records.add(3, false, 2, 100);
    assert!(file.save(&records).is_empty());
    assert_eq!(open_records(home.path()).1, records);
}

#[test]
fn two_windows_keep_each_others_settings_and_bindings() {
    let home = folder_with(&[]);
    let open = || Kept::<Settings>::open(Some(home.path().join("settings.ron")), &mut Vec::new());
    let changes: [fn(&mut Settings); 2] = [
        |it| {
            it.vsync = false;
            it.bindings.set(Action::Map, 0, Some(Binding::Key(KeyCode::KeyN)));
        },
        |it| {
            it.music_volume = 0.0;
            it.bindings.set(Action::Repair, 0, Some(Binding::Key(KeyCode::KeyH)));
        },
    ];
    let mut both = Settings::default();
    for ((mut file, mut settings), change) in [open(), open()].into_iter().zip(changes) {
        change(&mut settings);
        change(&mut both);
        assert!(file.save(&settings).is_empty());
    }
    assert_eq!(open().1, both);
}
