//! Each screen, found and clicked by its labels.

use std::path::Path;

use bevy_egui::egui;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use fogfall::audio::Speaker;
use fogfall::contest::Choice;
use fogfall::director::{Director, Purpose};
use fogfall::frame::Intent;
use fogfall::input::{Action, Actions, Binding, Bindings};
use fogfall::records::Records;
use fogfall::replay::library::Library;
use fogfall::script::Difficulty;
use fogfall::settings::{Quality, Settings};
use fogfall::ui::{Desk, Interface, Menu};
use fogfall::view::Viewpoint;
use fogfall::view::stage::Stage;

use crate::director::director;
use crate::support::{choice, folder_with};

struct Game {
    interface: Interface,
    director: Director,
    parts: (Settings, Records, Viewpoint, Stage),
}

fn title_screen(home: &Path, mods: &[&str]) -> Harness<'static, Game> {
    title_screen_for(home, choice(mods, &[]))
}

fn title_screen_for(home: &Path, choice: Choice) -> Harness<'static, Game> {
    let mut director = director(choice);
    director.library = Some(Library::in_folder(home));
    director.show_backdrop();
    let game = Game {
        interface: Interface::new(Some(home.to_owned()), &mut director),
        director,
        parts: Default::default(),
    };
    let frame = |ui: &mut egui::Ui, game: &mut Game| {
        let Game { interface, director, parts: (settings, records, viewpoint, stage) } = game;
        director.advance(0.1, Intent::default());
        let desk = &mut Desk {
            director,
            settings,
            records,
            viewpoint,
            stage,
            actions: &Actions::default(),
            speaker: &Speaker::default(),
        };
        interface.notice(desk, 0.1);
        interface.show(ui.ctx(), desk);
    };
    let mut harness = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, game);
    harness.run_steps(4);
    harness
}

#[track_caller]
fn click(harness: &mut Harness<Game>, label: &str) {
    harness.get_by_label(label).click();
    harness.run_steps(4);
}

#[track_caller]
fn run_until(harness: &mut Harness<Game>, is_done: impl Fn(&Game) -> bool) {
    assert!((0..5000).any(|_| (harness.step(), is_done(harness.state())).1), "it never happened");
    harness.run_steps(3);
}

#[test]
fn match_set_up_chooses_mods_difficulty_teams_seed_and_wingmates() {
    let home = folder_with(&[]);
    let mut harness = title_screen(home.path(), &[]);
    for label in ["Match set-up", "Difficulty", "Teams", "Teams", "Your wingmates' script", "Blitz"] {
        click(&mut harness, label);
    }
    harness.get_by_role(egui::accesskit::Role::TextInput).focus();
    harness.step();
    harness.get_by_role(egui::accesskit::Role::TextInput).type_text("4x2");
    harness.run_steps(2);
    click(&mut harness, "Duel");
    harness.get_by_label_contains("only 8 starts");
    click(&mut harness, "Start");
    let director = &harness.state().director;
    assert_eq!((director.purpose(), director.session.seed()), (Purpose::Battle, Some(42)));
    assert_eq!(
        (director.choice().difficulty, &director.choice().config.mods[..]),
        (Difficulty::Hard, &["blitz".to_owned()][..])
    );
    assert_eq!((director.session.scene().teams.len(), &*director.session.scene().teams[0]), (3, "ambusher"));
}

#[test]
fn settings_change_by_clicking() {
    let home = folder_with(&[]);
    let mut harness = title_screen(home.path(), &["duel"]);
    for label in [
        "Settings",
        "Window mode",
        "Vsync",
        "Frame cap",
        "Quality",
        "Colour-blind palette",
        "Screen shake",
        "Flashes",
        "Back",
    ] {
        click(&mut harness, label);
    }
    let changed = Settings {
        fullscreen: true,
        vsync: false,
        frame_cap: 30,
        quality: Some(Quality::Low),
        color_blind: true,
        shake: false,
        flashes: false,
        ..Settings::default()
    };
    assert_eq!((&harness.state().parts.0, harness.state().interface.menu()), (&changed, Some(Menu::Title)));
}

#[test]
fn a_watched_match_ends_in_results_and_its_replay_can_be_kept_and_played_from_the_title() {
    let home = folder_with(&[]);
    let mut harness = title_screen(home.path(), &["duel"]);
    click(&mut harness, "Watch");
    run_until(&mut harness, |game| game.interface.menu() == Some(Menu::Results));
    let result = harness.state().director.session.result.clone();
    for label in ["Keep the replay", "Title screen", "Replays"] {
        click(&mut harness, label);
    }
    harness.get_by_label("Kept");
    harness.get_by_label_contains("just now").click();
    harness.run_steps(4);
    assert_eq!(
        (harness.state().director.purpose(), &harness.state().director.session.result),
        (Purpose::Replay, &result)
    );
}

#[test]
fn a_lost_match_on_edited_rules_names_the_cause_replays_the_death_and_sets_no_record() {
    let hazard = "(hazards: {\"doom\": (spawns: [(at: Point(0, 0))], warning: 400, system_wide: true, impact: (damage: 9000))})";
    let home = folder_with(&[
        ("config/hazards.ron", hazard),
        ("config/game.ron", "(teams: 2)"),
        ("config/drop.ron", "(enabled: false)"),
    ]);
    let mut harness = title_screen(home.path(), &[]);
    let mut based = choice(&[], &[]);
    based.config.base = Some(home.path().join("config"));
    harness.state_mut().director.choose(based).unwrap();
    click(&mut harness, "Quick match");
    run_until(&mut harness, |game| game.interface.menu() == Some(Menu::Results));
    harness.get_by_label_contains("Destroyed by the doom, at 0:08");
    click(&mut harness, "Replay your death");
    assert!((150..190).contains(&harness.state().director.session.frame().cycle));
    harness.run_steps(150);
    assert_eq!((harness.state().parts.1.matches, harness.state().parts.1.best_place), (0, None));
}

#[test]
fn a_finished_match_counts_in_the_records_once_however_often_its_end_is_seen() {
    let home = folder_with(&[]);
    let mut harness = title_screen(home.path(), &[]);
    harness.state_mut().director.next_seed = Some(5);
    click(&mut harness, "Quick match");
    harness.state_mut().director.session.skip_to(u32::MAX);
    run_until(&mut harness, |game| game.interface.menu() == Some(Menu::Results));
    click(&mut harness, "Watch the replay");
    harness.state_mut().director.session.skip_to(u32::MAX);
    harness.run_steps(30);
    let Game { director, parts: (_, records, ..), .. } = harness.state();
    let place = director.session.result.as_ref().unwrap().teams[0].place;
    assert_eq!((records.matches, records.best_place), (1, Some(place)));
}

#[test]
fn a_notice_covers_no_screen_in_a_small_window_and_one_that_waits_is_shown_later() {
    let home = folder_with(&[]);
    let mut harness = title_screen(home.path(), &["duel"]);
    // In points: a smaller window shows this same layout, scaled down.
    let size = egui::vec2(1024.0, 576.0);
    harness.set_size(size);
    let tell = |harness: &mut Harness<Game>, text: &str| {
        harness.state_mut().director.notices.push(text.to_owned());
        harness.run_steps(4);
        harness.get_by_label_contains(&text[..8]).rect()
    };
    let notice = tell(&mut harness, "An early notice");
    assert!(notice.left() > harness.get_by_label("Play").rect().right());

    click(&mut harness, "Settings");
    let notice = tell(&mut harness, &"A long notice. ".repeat(100));
    assert!(notice.bottom() < harness.get_by_label("SETTINGS").rect().top());
    assert!(harness.get_by_label("Back").rect().bottom() < size.y);
    harness.run_steps(100);
    harness.get_by_label("An early notice");

    for label in ["Back", "Workshop"] {
        click(&mut harness, label);
    }
    harness.get_by_label_contains("Forecast").click();
    let notice = tell(&mut harness, "A notice in the workshop");
    assert!(notice.top() > harness.get_by_label("Preview").rect().bottom());
}

#[test]
fn unsaved_workshop_text_survives_closing_the_window_and_undo_takes_an_edit_back() {
    let home = folder_with(&[("mine/hazards.ron", "// mine")]);
    let (folder, editor) = (home.path().join("mine"), egui::accesskit::Role::MultilineTextInput);
    let mut harness = title_screen(home.path(), &["duel", folder.to_str().unwrap()]);
    click(&mut harness, "Workshop");
    harness.get_by_role(editor).focus();
    harness.step();
    harness.get_by_role(editor).type_text(" too");
    harness.step();
    let Game { interface, director, .. } = harness.state_mut();
    interface.close(director);

    let mut harness = title_screen(home.path(), &["duel", folder.to_str().unwrap()]);
    click(&mut harness, "Workshop");
    assert_eq!(harness.get_by_role(editor).value().as_deref(), Some("// mine too"));
    assert_eq!(std::fs::read_to_string(folder.join("hazards.ron")).unwrap(), "// mine");
    harness.get_by_role(editor).focus();
    harness.run_steps(2);
    harness.get_by_role(editor).type_text("!");
    harness.step();
    for label in ["Undo", "Save"] {
        click(&mut harness, label);
    }
    assert_eq!(std::fs::read_to_string(folder.join("hazards.ron")).unwrap(), "// mine too");
}

#[test]
fn clicking_an_error_opens_a_teams_own_file_which_can_be_mended_and_saved() {
    let home = folder_with(&[("mine.luau", "")]);
    let (file, editor) = (home.path().join("mine.luau"), egui::accesskit::Role::MultilineTextInput);
    let mut harness = title_screen_for(home.path(), choice(&["duel"], &[file.to_str().unwrap()]));
    std::fs::write(&file, "if true then").unwrap();
    click(&mut harness, "Workshop");
    let is_listed = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        harness.step();
        harness.query_by_label_contains("error: ").is_some()
    });
    assert!(is_listed);
    harness.run_steps(2);
    harness.get_by_label_contains("error: ").click();
    harness.run_steps(4);
    assert_eq!(harness.get_by_role(editor).value().as_deref(), Some("if true then"));
    harness.get_by_role(editor).focus();
    harness.step();
    harness.get_by_role(editor).type_text(" end");
    harness.step();
    click(&mut harness, "Save");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "if true then end");
}

#[test]
fn clicking_an_error_of_a_running_script_opens_its_file() {
    let script = "function update()\n    error('oops')\nend";
    let home = folder_with(&[("mine.luau", script)]);
    let (file, editor) = (home.path().join("mine.luau"), egui::accesskit::Role::MultilineTextInput);
    let mut harness = title_screen_for(home.path(), choice(&["duel"], &[file.to_str().unwrap()]));
    click(&mut harness, "Workshop");
    harness.run_steps(2);
    let errors = fogfall::workshop::script_errors(&harness.state().director);
    assert_eq!((errors.len(), errors[0].labels[0].line()), (1, 2));
    click(&mut harness, "error: oops");
    assert_eq!(harness.get_by_role(editor).value().as_deref(), Some(script));
}

#[test]
fn a_built_in_script_opens_in_the_workshop_but_takes_no_typing() {
    let (home, editor) = (folder_with(&[]), egui::accesskit::Role::MultilineTextInput);
    let mut harness = title_screen_for(home.path(), choice(&["duel"], &["hunter"]));
    let text = harness.state().director.contest().crews[0].script.main().source.text.clone();
    click(&mut harness, "Workshop");
    for label in ["scripts…", "hunter.luau"] {
        harness.get_by_label_contains(label).click();
        harness.run_steps(4);
    }
    harness.get_by_role(editor).focus();
    harness.step();
    harness.get_by_role(editor).type_text("mine");
    harness.run_steps(2);
    assert_eq!(harness.get_by_role(editor).value(), Some(text));
}

#[test]
fn binding_a_key_takes_it_only_from_actions_that_apply_at_the_same_time() {
    let (mut bindings, space) = (Bindings::default(), Some(Binding::Key(bevy::prelude::KeyCode::Space)));
    assert_eq!(bindings.set(Action::Boost, 0, space), [Action::Fire]);
    assert!(!bindings.of(Action::Fire).contains(&space) && bindings.of(Action::Pause).contains(&space));
}
