//! Editing files as text, and the forecast beside it.

use std::fs;

use fogfall::config::Folder;
use fogfall::workshop::caret::{set_number, slider_span, surroundings};
use fogfall::workshop::{
    Document, Drafts, Exposure, Forecaster, Previewer, SaveError, editable_folder, path_of,
};

use crate::director::director;
use crate::support::{choice, contest_with, folder_with, prepare};

const AS_SAVED: &str =
    "\u{feff}// Tempête 嵐\r\n(\thazards:{ /* 1 */ \"嵐\" :(strength: ( 1.50,3 ),\r\n  period:10 ) } )";

fn opened(text: &str) -> (tempfile::TempDir, Document) {
    let folder = folder_with(&[("hazards.ron", text)]);
    let document = Document::open(folder.path().join("hazards.ron"), String::new, None).unwrap();
    (folder, document)
}

#[test]
fn an_edit_leaves_every_other_byte_of_the_file_as_it_was() {
    let (_folder, mut document) = opened(AS_SAVED);
    let number = surroundings(&document.text, document.text.find("50").unwrap()).number.unwrap();
    set_number(&mut document.text, number, 2.345_678, false);
    document.save(false).unwrap();
    assert_eq!(fs::read_to_string(&document.path).unwrap(), AS_SAVED.replace("1.50", "2.35"));
}

#[test]
fn the_caret_knows_its_entry_field_and_number_even_in_a_broken_file() {
    let text = "(hazards: {\"a\": (period: 3), \"b\": (impact: (damage: -2.5e1, ";
    let at = |part: &str| surroundings(text, text.find(part).unwrap());
    assert_eq!((at("3").entry, at("3").field), (Some(("hazards".into(), "a".into())), Some("period".into())));
    assert_eq!(
        (at("e1").entry.unwrap().1, at("e1").field, &text[at("e1").number.unwrap()]),
        ("b".into(), Some("damage".into()), "-2.5e1")
    );
    assert_eq!((at("azards").entry, at("amage").number), (None, None));
}

#[test]
fn a_slider_stays_within_what_its_field_allows() {
    assert_eq!(slider_span(0.8, "a number from 0 to 1, or `None`"), 0.0..=1.0);
    assert_eq!(slider_span(2.0, "a whole number from 1 to 4"), 1.0..=4.0);
    assert_eq!(slider_span(-2.0, ""), -6.0..=6.0);
}

#[test]
fn a_file_changed_outside_is_taken_up_if_unedited_and_never_overwritten_unasked() {
    let (_folder, mut document) = opened("()");
    fs::write(&document.path, "// theirs").unwrap();
    document.look_at_disk();
    assert_eq!((&*document.text, document.has_conflict), ("// theirs", false));

    document.text.push_str(" and mine");
    fs::write(&document.path, "// theirs again").unwrap();
    assert!(matches!(document.save(false), Err(SaveError::Conflict)));
    assert_eq!(
        (&*fs::read_to_string(&document.path).unwrap(), &*document.text),
        ("// theirs again", "// theirs and mine")
    );
    document.save(true).unwrap();
    assert_eq!(fs::read_to_string(&document.path).unwrap(), "// theirs and mine");
}

#[test]
fn a_draft_restores_unsaved_text_and_still_knows_of_a_change_made_meanwhile() {
    let (_folder, mut document) = opened("()");
    document.text.push_str(" // mine");
    let reopen = || Document::open(document.path.clone(), String::new, document.draft()).unwrap();
    assert_eq!((&*reopen().text, reopen().is_edited(), reopen().has_conflict), ("() // mine", true, false));
    fs::write(&document.path, "// theirs").unwrap();
    assert_eq!((&*reopen().text, reopen().has_conflict), ("() // mine", true));
}

#[test]
fn two_windows_keep_each_others_drafts() {
    let (home, mut notices) = (folder_with(&[]), Vec::new());
    let open = || Drafts::open(Some(home.path()), &mut Vec::new());
    let mut windows = [(open(), opened("()")), (open(), opened("()"))];
    for (drafts, (_, document)) in &mut windows {
        document.text.push_str(" // mine");
        drafts.note(document);
        drafts.store(&mut notices);
    }
    assert!(windows.iter().all(|(_, (_, document))| open().of(&document.path).is_some()));

    let [(drafts, (_, first)), (_, (_, second))] = &mut windows;
    first.revert();
    drafts.note(first);
    drafts.store(&mut notices);
    assert!(open().of(&first.path).is_none() && open().of(&second.path).is_some() && notices.is_empty());
}

#[test]
fn the_theme_beside_a_base_folder_is_edited_by_the_path_that_the_loader_reads() {
    let home = folder_with(&[("config/game.ron", "()"), ("assets/theme.ron", "()")]);
    let folder = home.path().join("config");
    assert_eq!(path_of(&folder, "theme.ron", true), home.path().join("assets/theme.ron"));
    assert_eq!(path_of(&folder, "theme.ron", false), folder.join("theme.ron"));
}

#[test]
fn with_built_in_config_the_workshop_first_makes_a_mod_that_changes_nothing() {
    let (home, mut director) = (folder_with(&[]), director(choice(&["maelstrom"], &[])));
    let before = director.contest().clone();
    let folder = editable_folder(&mut director, Some(home.path())).unwrap();
    assert_eq!(
        (&folder, director.folders().last()),
        (&home.path().join("mods/workshop-maelstrom"), Some(&Folder::Disk(folder.clone())))
    );
    assert!(folder.join("hazards.ron").is_file() && director.contest().plays_like(&before));
}

#[test]
fn a_save_that_fails_keeps_the_text_and_the_file() {
    let (folder, mut document) = opened("()");
    document.text.push_str(" // mine");
    fs::remove_file(&document.path).unwrap();
    fs::create_dir(&document.path).unwrap();
    assert!(matches!(document.save(true), Err(SaveError::Failed(_))));
    assert!(document.is_edited() && fs::read_dir(folder.path()).unwrap().count() == 1);
}

#[test]
fn unsaved_text_is_previewed_and_a_fault_in_it_keeps_the_last_good_preview() {
    let folder = folder_with(&[("fighter.ron", "()")]);
    let mut choice = choice(&[folder.path().to_str().unwrap()], &[]);
    let mut previewer = Previewer::new(prepare(&choice));
    for (text, faults) in [("(max_health: 7)", 0), ("(max_health: -7)", 1)] {
        choice.config.unsaved.insert(folder.path().join("fighter.ron"), text.to_owned());
        previewer.ask(choice.clone(), false);
        while previewer.is_busy() {
            previewer.collect();
        }
        assert_eq!((previewer.contest.config.fighter.max_health, previewer.diagnostics.len()), (7.0, faults));
    }
}

#[test]
fn the_forecast_plays_the_same_seeds_before_and_after_a_change() {
    let finish = |forecaster: &mut Forecaster| {
        while forecaster.progress().0 < forecaster.progress().1 {
            std::thread::sleep(std::time::Duration::from_millis(5));
            forecaster.collect();
        }
    };
    let mut forecaster = Forecaster::new(&contest_with(&["duel"], &[], &[]), 8);
    forecaster.change_to(&contest_with(&["duel"], &[("theme.ron", "(rock: \"#ffffff\")")], &[]));
    assert!(forecaster.after().is_none(), "looks change no match");
    for health in [500, 20] {
        forecaster.change_to(&contest_with(
            &["duel"],
            &[("fighter.ron", &format!("(max_health: {health})"))],
            &[],
        ));
    }
    finish(&mut forecaster);
    let (before, after) = (forecaster.before(), forecaster.after().unwrap());
    assert!(
        before
            .results
            .iter()
            .zip(&after.results)
            .map(|(old, new)| (old.seed, new.seed))
            .eq((1..=8).map(|seed| (seed, seed)))
    );
    let length = &after.compared_with(before)[0];
    assert!(length.change.is_clear() && length.change.mean < 0.0, "{length:?}");
}

#[test]
fn the_hazard_preview_gives_the_time_in_which_the_match_really_kills() {
    let hazards = "(hazards: {
        \"pull\": (spawns: [(at: Point(-300, -150))], duration: 900, range: 60, with: [\"core\"]),
        \"core\": (strength: 4, range: 30, impact: (damage: 0.2)),
    })";
    let contest =
        contest_with(&["duel"], &[("hazards.ron", hazards), ("scripts/idle.luau", "")], &["idle", "idle"]);
    let mut game = fogfall::contest::Match::new(&contest, 1);
    crate::support::step(&mut game, 900);
    let foretold = Exposure::new(&contest.config, fogfall::name::Name::new("pull")).time_to_kill().unwrap();
    crate::support::assert_near(foretold, f64::from(game.result().deaths[0].cycle) / 50.0, 0.2);
}
