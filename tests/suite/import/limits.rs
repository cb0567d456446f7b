//! Whatever the input, the output is a mod that loads.

use fogfall::import::{Imported, Input, import};
use fogfall::limits;
use proptest::prelude::{ProptestConfig, proptest};
use proptest::{collection, sample};

use super::load;
use crate::support::{fogfall, folder_with, stock_config};

#[test]
fn values_past_our_limits_are_clamped_with_a_note() {
    let outcome = load(&[r#"hazard Huge
    period 1e300
    duration -5 1e18
    strength 1e9 -1
    range 1e30 5
    "environmental effect" dust 1e308
    "environmental effect" dust 1e308
    weapon
        "energy damage" 1e308
        "fuel damage" -1e308
        "blast radius" -1
        "damage dropoff" 500 100
        "dropoff modifier" 1e7
system S
    hazard Huge 1e40
"#]);
    for line in [2, 3, 4, 5, 6, 9, 10, 11, 12, 13, 15] {
        outcome.assert_noted(&format!("1.txt:{line}"), "outside");
    }
    assert_eq!(outcome.hazard("Huge").strength.min, 10_000.0);
}

#[test]
fn a_stock_name_is_renamed_and_the_stock_hazard_stays() {
    let stock = stock_config();
    let (name, original) = stock.hazards.first().unwrap();
    let outcome = load(&[format!("hazard \"{name}\"\n range 7").as_str()]);
    assert_eq!(outcome.hazard(name.as_str()), original.as_ref());
    assert_eq!(outcome.hazard(&format!("{name} (imported)")).range.max, 7.0);
    outcome.assert_noted("1.txt:1", "is taken");
}

#[test]
fn names_stay_plain_short_and_distinct() {
    let long = "é".repeat(limits::NAME_CHARS);
    let text = format!(
        "hazard {long}a\nhazard {long}b\nhazard {long}c\nhazard \"\"\nhazard \"a\x1b[2J\rb\u{202e}\"\nhazard `\": (), /* \\`"
    );
    let Imported { ron, notes, hazards } = load(&[text.as_str()]).imported;
    assert_eq!(hazards, 6);
    assert!(!(ron + &notes.concat()).contains(['\x1b', '\r', '\u{202e}']));
}

#[test]
fn hazards_that_do_not_fit_one_file_are_left_out_with_a_note() {
    let lines: Vec<String> = (0..6_000).map(|number| format!("hazard H{number}")).collect();
    let imported = import(&[Input { path: "many.txt".to_owned(), text: lines.join("\n") }], 50.0, &[]);
    assert!(imported.ron.len() as u64 <= limits::FILE_BYTES && imported.hazards <= limits::TABLE_ENTRIES);
    let left_out = imported.notes.iter().filter(|note| note.contains("left out")).count();
    assert_eq!(imported.hazards + left_out, 6_000);
}

#[test]
fn files_with_too_many_lines_in_all_are_refused() {
    let half = "hazard H\n".repeat(limits::IMPORT_LINES / 2 + 1);
    let folder = folder_with(&[("half.txt", half.as_str())]);
    let output = fogfall(folder.path()).args(["import", "half.txt", "half.txt"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("lines"));
}

const KEYS: &[&str] = &[
    "hazard A",
    "system S",
    " hazard A",
    " object",
    " period",
    " duration",
    " strength",
    " range",
    " system-wide",
    " \"environmental effect\" ion",
    " weapon\n  \"hull damage\"",
    " weapon\n  \"hit force\"",
    " weapon\n  \"dropoff modifier\" 0\n  \"damage dropoff\"",
    "  \"target effect\"",
];
const VALUES: &[&str] =
    &["", "0", "1", "-1", ".3", "77", "1e308", "-1e308", "1e-320", "inf", "\"", "`é", "#"];

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_jumble_of_lines_becomes_a_mod_that_loads(
        lines in collection::vec((sample::select(KEYS), sample::select(VALUES), sample::select(VALUES)), 0..40),
    ) {
        let lines: Vec<String> = lines.iter().map(|(key, first, second)| format!("{key} {first} {second}")).collect();
        let outcome = load(&[format!("hazard A\n{}", lines.join("\n")).as_str()]);
        assert!(!outcome.hazard("A").spawns.is_empty());
    }
}
