//! Files as editors save them, and values as people spell them.

use fogfall::config::{Request, Span};

use super::{Outcome, hazard, mist};
use crate::support::folder_with;

#[test]
fn every_way_of_saving_a_file_reads_the_same() {
    let plain = "// Mist.\n(\n    hazards: {\n        \"mist\": (spawns: [], period: 7, range: (10, 20)),\n    },\n)\n";
    let expected = Outcome::of_file("hazards.ron", plain).clean();
    assert_eq!(hazard(&expected, "mist").period, 7);
    for text in [
        plain.replace('\n', "\r\n"),
        format!("\u{feff}{plain}"),
        plain.replace("    ", "\t"),
        plain.trim_end().to_owned(),
        plain.replace(",\n", "\n"),
        plain.replace("20))", "20,),)"),
        plain.replace(": ", " /* a /* nested */ note */ : /* ) */ "),
        format!("#![enable(implicit_some)]\n{plain}// The end."),
    ] {
        assert_eq!(Outcome::of_file("hazards.ron", &text).clean().hazards, expected.hazards, "{text:?}");
    }
}

#[test]
fn every_spelling_of_a_number_is_that_number() {
    for (written, value) in [
        ("2", 2.0),
        ("2.0", 2.0),
        ("2.", 2.0),
        ("+2", 2.0),
        ("(2, 2)", 2.0),
        (".5", 0.5),
        ("1e3", 1000.0),
        ("1_000", 1000.0),
    ] {
        let config =
            Outcome::of_file("hazards.ron", &mist(&format!("strength: {written}, period: 10.0"))).clean();
        let read = hazard(&config, "mist");
        assert_eq!((read.strength, read.period), (Span { min: value, max: value }, 10), "{written}");
    }
}

#[test]
fn one_number_for_a_range_is_its_maximum() {
    let config = Outcome::of_file("hazards.ron", &mist("range: 400")).clean();
    assert_eq!(hazard(&config, "mist").range, Span { min: 0.0, max: 400.0 });
}

#[test]
fn names_and_folders_may_be_in_any_language() {
    let text = r#"(hazards: {"Tempête d'ions": (spawns: [], with: ["嵐"]), "嵐": (period: 3)})"#;
    let folder = folder_with(&[("mon mod à moi/hazards.ron", text)]);
    let mods = vec!["duel".to_owned(), folder.path().join("mon mod à moi").display().to_string()];
    let config = Outcome::of(&Request { mods, ..Request::default() }, &[folder]).clean();
    assert_eq!(hazard(&config, &hazard(&config, "Tempête d'ions").with[0].name).period, 3);
}

#[test]
fn empty_files_and_editors_leavings_change_nothing() {
    let files = [
        ("hazards.ron", ""),
        ("fighter.ron", "// Nothing\n/* yet. */"),
        ("game.ron", "()"),
        (".game.ron.swp", "("),
        (".#game.ron", "("),
        ("game.ron~", "("),
        ("game.ron.bak", "("),
    ];
    assert!(Outcome::of_mods(&[&files]).clean().plays_like(&Outcome::of_mods(&[]).clean()));
}

#[test]
fn other_encodings_are_refused_by_name() {
    let encodings: [&[u8]; 3] = [b"\xff\xfe(\0)\0", b"\xfe\xff\0(\0)", b"// \xe9\n()"];
    for bytes in encodings {
        let folder = folder_with(&[]);
        std::fs::write(folder.path().join("zone.ron"), bytes).unwrap();
        let said = Outcome::of_folders(&[folder]).refusal();
        assert!(said.contains("mod/zone.ron") && said.contains("must be UTF-8"), "{said}");
    }
}

#[test]
fn a_comment_that_would_swallow_the_file_is_refused() {
    let said = Outcome::of_mods(&[&[("zone.ron", "// No fog\r(enabled: false)\r")]]).refusal();
    assert!(said.contains("mod/zone.ron:1:1") && said.contains("carriage return"), "{said}");
}
