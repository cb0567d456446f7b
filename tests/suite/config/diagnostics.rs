//! Each mistake is refused with its place, its cause and its cure. The snapshots are what a modder reads.

use fogfall::config::Request;
use insta::assert_snapshot;

use super::{Files, Outcome, mist};
use crate::support::folder_with;

fn said_of_fields(cases: &[&str]) -> String {
    cases
        .iter()
        .map(|fields| Outcome::of_file("hazards.ron", &mist(fields)).refusal())
        .collect::<Vec<_>>()
        .join("\n\n")
}

fn said_of_files(cases: Files) -> String {
    cases.iter().map(|(name, text)| Outcome::of_file(name, text).refusal()).collect::<Vec<_>>().join("\n\n")
}

#[test]
fn a_wrong_field_is_shown_with_the_right_one() {
    let cases = [
        "strenght: 2",
        "Strength: 2",
        "systemWide: true",
        "system wide: true",
        "system-wide: true",
        "damage: 4",
        "every: 500",
        "impact: (damge: 2)",
        "impact: (dropoff: (from: 1, to: 2))",
        "pattern: swirl",
    ];
    assert_snapshot!("fields", said_of_fields(&cases));
}

#[test]
fn a_slip_of_punctuation_is_shown_where_it_is() {
    let cases = [
        "strength: 2 period: 3",
        "strength 2",
        "strength = 2",
        "strength:",
        "\"strength\": 2",
        "strength: 0,5",
        "strength: [1, 3]",
        "strength: 1, 3",
        "strength: 1-3",
        "strength: 50%",
        "strength:\u{a0}2",
        "warning: 5s",
        "# a note",
        "-- a note",
        "/* a note",
        "about: “damp”",
        "about: \"damp",
        "color: #ff0000",
        "impact: {damage: 2}",
        "impact: (damage: 2,",
        "spawns: [at: Anywhere]",
        "spawns: [(at: (0, 0))]",
        "spawns: [(at: Point(0))]",
    ];
    assert_snapshot!("punctuation", said_of_fields(&cases));
}

#[test]
fn a_file_of_the_wrong_shape_is_told_the_right_one() {
    let texts = [
        "hazards: {}",
        "{hazards: {}}",
        "(\"mist\": (period: 2))",
        "(hazards: [])",
        "(hazards: {}",
        "(hazards: {}),",
    ];
    assert_snapshot!("shapes", said_of_files(&texts.map(|text| ("hazards.ron", text))));
}

#[test]
fn a_repeated_name_shows_both_places() {
    let twice =
        Outcome::of_file("hazards.ron", "(hazards: {\n    \"mist\": (),\n    \"mist\": (),\n})").refusal();
    let fields = said_of_fields(&["period: 2, period: 3", "impact: (burn: 1, burn: 2)"]);
    assert_snapshot!("repeats", format!("{twice}\n\n{fields}"));
}

#[test]
fn a_value_out_of_range_is_told_what_is_allowed() {
    let cases = [
        "strength: NaN",
        "strength: -inf",
        "strength: 1e39",
        "period: 0",
        "period: 2.5",
        "duration: (600, 300)",
        "impact: (blast_radius: -1)",
        "permanent: yes",
        "color: \"red\"",
    ];
    assert_snapshot!("values", said_of_fields(&cases));
}

#[test]
fn a_name_that_does_not_exist_is_shown_with_the_nearest() {
    let mods: [Files; 5] = [
        &[("hazards.ron", r#"(hazards: {"mist": (start_effect: "sprak")})"#)],
        &[("hazards.ron", r#"(hazards: {"mist": (), "haze": (like: "mists")})"#)],
        &[("fighter.ron", r#"(weapon: "canon")"#)],
        &[("game.ron", r#"(roster: ["my bot"])"#), ("scripts/my_bot.luau", "")],
        &[
            ("arena.ron", r#"(landmarks: [(name: "Old Well", at: (0, 0))])"#),
            ("hazards.ron", r#"(hazards: {"mist": (spawns: [(at: Landmark("well"))])})"#),
        ],
    ];
    assert_snapshot!("names", mods.map(|files| Outcome::of_mods(&[files]).refusal()).join("\n\n"));
}

#[test]
fn values_that_do_not_fit_together_are_refused() {
    let cases = [
        ("zone.ron", "(enabled: true, diameters: [10, 20])"),
        ("arena.ron", "(starts: At([(0, 0, 0), (50, 0, 0)]))"),
        ("arena.ron", "(starts: Ring(radius: 900))"),
        ("effects.ron", r#"(effects: {"echo": (chains: ["echo"])})"#),
        ("hazards.ron", r#"(hazards: {"mist": (impact: (dropoff: (from: 9, to: 1, modifier: 0)))})"#),
    ];
    let arena = "(
    obstacles: [(shape: Circle(50))],
    starts: At([(0, 0, 0), (900, 0, 0)]),
    loot_spots: [(category: Kit, at: (10, 0)), (category: Kit, at: (0, 900))],
)";
    let misplaced = Outcome::of_mods(&[&[
        ("arena.ron", arena),
        ("game.ron", "(team_size: 1)"),
        ("loot.ron", "(enabled: true)"),
    ]]);
    assert_snapshot!("misfits", format!("{}\n\n{}", said_of_files(&cases), misplaced.refusal()));
}

#[test]
fn a_misnamed_file_or_mod_is_never_ignored() {
    let files = ["hazard.ron", "Hazards.ron", "hazards.ron.txt", "notes.txt", "inner/hazards.ron"]
        .map(|name| (name, "()"));
    let folder = folder_with(&[("zone.ron", "()")]);
    let mods =
        vec!["duel".to_owned(), "duell".to_owned(), folder.path().join("zone.ron").display().to_string()];
    let missing = Outcome::of(&Request { mods, ..Request::default() }, &[folder]).refusal();
    assert_snapshot!("files", format!("{}\n\n{missing}", said_of_files(&files)));
}

#[test]
fn faults_in_three_files_are_all_reported_in_one_run() {
    let files = [
        ("game.ron", "(teams: 0)"),
        ("zone.ron", "(enabled true)"),
        ("fighter.ron", "\n(weapon: \"canon\")"),
    ];
    let said = Outcome::of_mods(&[&files]).refusal();
    for place in ["mod/game.ron:1:9", "mod/zone.ron:1:2", "mod/fighter.ron:2:11"] {
        assert!(said.contains(place), "{place} is not in {said}");
    }
}
