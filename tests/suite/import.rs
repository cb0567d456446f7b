//! The Endless Sky importer. Each test loads what it wrote as a mod.

use std::sync::Arc;

use fogfall::config::{Config, Hazard, Pattern, Place, Ref, Span};
use fogfall::import::{DEFAULT_DAMAGE_SCALE, Imported, Input, import};
use fogfall::limits;
use fogfall::name::Name;
use proptest::prelude::{ProptestConfig, proptest};
use proptest::{collection, sample};

use crate::support::{config_with, stock_config};

struct Outcome {
    imported: Imported,
    config: Arc<Config>,
}

impl Outcome {
    fn hazard(&self, name: &str) -> &Hazard {
        self.config
            .hazards
            .get(&Name::new(name))
            .unwrap_or_else(|| panic!("no {name} in {}", self.imported.ron))
    }

    /// The note is both reported and written as a comment.
    #[track_caller]
    fn assert_noted(&self, place: &str, words: &str) {
        let Imported { notes, ron, .. } = &self.imported;
        let start = format!("{place}: ");
        let note = notes.iter().find(|note| note.starts_with(&start) && note.contains(words));
        let note = note.unwrap_or_else(|| panic!("nothing at {place} says {words:?}: {notes:#?}"));
        assert!(ron.contains(&format!("// {note}\n")), "{note} is not in {ron}");
    }
}

/// The files are named 1.txt, 2.txt and so on.
fn load_scaled(files: &[&str], damage_scale: f64) -> Outcome {
    let inputs: Vec<Input> = files
        .iter()
        .enumerate()
        .map(|(index, &text)| Input { path: format!("{}.txt", index + 1), text: text.to_owned() })
        .collect();
    let stock = stock_config();
    let taken: Vec<&str> = stock.hazards.keys().map(|name| name.as_str()).collect();
    let imported = import(&inputs, damage_scale, &taken);
    let config = config_with(&[("hazards.ron", imported.ron.as_str())]);
    assert_eq!(config.hazards.len(), taken.len() + imported.hazards);
    Outcome { imported, config }
}

fn load(files: &[&str]) -> Outcome {
    load_scaled(files, DEFAULT_DAMAGE_SCALE)
}

#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() <= expected.abs() * 1e-4, "{actual} is not {expected}");
}

fn waits(hazard: &Hazard) -> Vec<Option<(u32, u32)>> {
    hazard.spawns.iter().map(|spawn| spawn.every.map(|every| (every.min, every.max))).collect()
}

fn counts(effects: &[(Ref, f32)]) -> Vec<(&'static str, f32)> {
    effects.iter().map(|(effect, amount)| (effect.name.as_str(), *amount)).collect()
}

#[test]
fn times_keep_their_length_in_seconds() {
    let outcome = load(&[r#"
hazard Squall
    period 12
    duration 120 600
    strength .5 2
    range 100 900
system Vale
    hazard Squall 1200
"#]);
    let squall = outcome.hazard("Squall");
    assert_eq!((squall.period, squall.duration), (10, Span { min: 100, max: 500 }));
    assert_eq!(squall.strength, Span { min: 0.5, max: 2.0 });
    assert_eq!(squall.range, Span { min: 100.0, max: 900.0 });
    assert_eq!(waits(squall), [Some((1, 1999))]);
    assert!(squall.warning > 0 && !squall.permanent && !squall.constant_strength && !squall.system_wide);
}

#[test]
fn damage_a_second_survives_any_rounding() {
    for (period, duration, wait) in [(1, 1, 2), (2, 2, 1), (7, 4, 10), (60, 600, 900)] {
        let text = format!(
            "hazard H\n \"constant strength\"\n period {period}\n duration {duration}\n weapon\n  \
             \"shield damage\" 500\nsystem S\n hazard H {wait}\n"
        );
        let outcome = load(&[text.as_str()]);
        let hazard = outcome.hazard("H");
        let alive = hazard.duration.middle() / hazard.spawns[0].every.unwrap().middle();
        let here = hazard.impact.shield_damage * 50.0 / hazard.period as f32 * alive;
        assert_near(here, 10.0 * 60.0 / period as f32 * duration as f32 / wait as f32);
    }
}

#[test]
fn each_kind_of_amount_takes_its_own_factor() {
    let text = r#"
hazard All
    "constant strength"
    weapon
        "hull damage" -100
        "heat damage" 200
        "corrosion damage" 10
        "discharge damage" 20
        "burn damage" 30
        "relative shield damage" .01
        "slowing damage" 2
        "disruption damage" 3
        "scrambling damage" 4
        "hit force" -30
        gravitational
        piercing 4
        "blast radius" 300
        "trigger radius" 40
"#;
    let outcome = load_scaled(&[text], 10.0);
    let impact = &outcome.hazard("All").impact;
    assert_eq!([impact.hull_damage, impact.heat_damage], [-12.0, 24.0]);
    assert_eq!([impact.corrosion, impact.discharge, impact.burn], [1.2, 2.4, 3.6]);
    assert_near(impact.relative_shield_damage, 0.012);
    assert_eq!(
        [impact.slowing, impact.disruption, impact.scrambling, impact.hit_force],
        [2.0, 3.0, 4.0, -30.0]
    );
    assert_eq!([impact.piercing, impact.blast_radius, impact.trigger_radius], [4.0, 300.0, 40.0]);
    assert!(impact.gravitational);
}

#[test]
fn fuel_adds_to_energy_and_leak_to_ion() {
    let outcome = load(&[r#"hazard Drain
    weapon
        "energy damage" 50
        "fuel damage" 100
        "leak damage" 5
        "relative fuel damage" .1
"#]);
    let impact = &outcome.hazard("Drain").impact;
    assert_near(impact.energy_damage, 3.6);
    assert_near(impact.ion, 0.12);
    assert_near(impact.relative_energy_damage, 0.12);
    outcome.assert_noted("1.txt:4", "energy_damage");
    outcome.assert_noted("1.txt:5", "ion");
}

#[test]
fn one_frame_spawned_always_or_never_is_permanent() {
    let outcome = load(&[
        "hazard Always\nhazard Never\nhazard Sometimes\n",
        "system S\n hazard Always 1\n hazard Sometimes 60",
    ]);
    for name in ["Always", "Never"] {
        assert!(outcome.hazard(name).permanent);
        assert_eq!(waits(outcome.hazard(name)), [None]);
    }
    assert!(!outcome.hazard("Sometimes").permanent);
}

#[test]
fn one_frame_without_constant_strength_acts_at_the_end_of_the_curve() {
    let outcome = load(&["hazard Faint\n strength 10\nhazard Full\n strength 8 12\n \"constant strength\""]);
    assert_near(outcome.hazard("Faint").strength.max, 0.99);
    assert_eq!(outcome.hazard("Full").strength, Span { min: 10.0, max: 10.0 });
    outcome.assert_noted("1.txt:2", "9.9%");
}

#[test]
fn one_dropoff_value_is_a_step_and_no_modifier_is_a_warning() {
    let outcome = load(&[r#"hazard Step
    weapon
        "damage dropoff" 300
        "dropoff modifier" .25
hazard Slip
    weapon
        "damage dropoff" 100 400
"#]);
    let step = &outcome.hazard("Step").impact;
    assert_eq!([step.scale_at(299.0), step.scale_at(301.0)], [1.0, 0.25]);
    assert!(outcome.hazard("Slip").impact.dropoff.is_none());
    outcome.assert_noted("1.txt:7", "does nothing");
}

#[test]
fn effects_map_to_stock_ones_by_the_start_of_a_word() {
    let outcome = load(&[r#"hazard Show
    "constant strength"
    "environmental effect" "Ionic Veil" 3
    "environmental effect" "tiny explosion"
    "environmental effect" "blue lightning" 1.5
    "environmental effect" unseen .5
    weapon
        "hit effect" "corrosive mist" 2
        "target effect" zorble
        "target effect" healing
        "target effect" "rift glow"
        "target effect" cloud
        "target effect" sandstorm
"#]);
    let show = outcome.hazard("Show");
    assert_eq!(counts(&show.environmental_effects), [("ion spark", 4.5), ("ember", 1.0)]);
    let on_target = [
        ("acid bubble", 2.0),
        ("spark", 1.0),
        ("heal mote", 1.0),
        ("void spark", 1.0),
        ("smoke", 1.0),
        ("dust", 1.0),
    ];
    assert_eq!(counts(&show.impact.target_effects), on_target);
    outcome.assert_noted("1.txt:3", "`ion spark`");
    outcome.assert_noted("1.txt:6", "dropped");
}

#[test]
fn the_look_follows_the_impact() {
    let outcome =
        load(&["hazard Well\n weapon\n  \"hit force\" -5\nhazard Spa\n weapon\n  \"hull damage\" -5"]);
    assert_eq!(
        [outcome.hazard("Well").pattern, outcome.hazard("Spa").pattern],
        [Pattern::Void, Pattern::Crosses]
    );
}

#[test]
fn a_hazard_that_nothing_spawns_starts_early_in_a_match() {
    let outcome = load(&[
        "hazard Brief\n duration 60\n range 200\nhazard Long\n duration 1700\nhazard Ages\n duration 90000",
    ]);
    for name in ["Brief", "Long", "Ages"] {
        let waits = waits(outcome.hazard(name));
        assert_eq!(waits.len(), 1);
        assert!(waits[0].is_none_or(|(_, longest)| longest < 7_500), "{name}");
    }
    assert_eq!(outcome.hazard("Brief").spawns[0].at, Place::InSafeZone);
    outcome.assert_noted("1.txt:1", "spawn is a guess");
}

#[test]
fn hazards_on_one_object_share_a_point() {
    let outcome = load(&[
        "system S\n object\n  object Moon\n   hazard Core 1\n   hazard Halo 1\n object\n  hazard Core 1",
        "hazard Core\n range 50\nhazard Halo\n range 500",
    ]);
    let (core, halo) = (&outcome.hazard("Core").spawns, &outcome.hazard("Halo").spawns);
    assert_eq!(core[0].at, halo[0].at);
    assert_ne!(core[0].at, core[1].at);
}

#[test]
fn spawns_are_capped_and_do_not_add_up_across_systems_when_they_cover_the_arena() {
    let mut text = String::from("hazard Local\n range 90\nhazard Wide\n system-wide\n");
    for number in 0..130 {
        text += &format!("system S{number}\n hazard Local 600\n hazard Wide 600\n");
    }
    let outcome = load(&[text.as_str()]);
    assert_eq!([outcome.hazard("Local").spawns.len(), outcome.hazard("Wide").spawns.len()], [100, 1]);
    outcome.assert_noted("1.txt:306", "30 more dropped");
    outcome.assert_noted("1.txt:10", "129 more dropped");
}

#[test]
fn a_later_definition_replaces_settings_and_adds_effects() {
    let first = "hazard H\n duration 60\n period 6\n \"environmental effect\" dust 2\n weapon\n  piercing .5";
    let plugin = "hazard H\n period 12\n \"environmental effect\" dust 3\n weapon\n  \"blast radius\" 70";
    let outcome = load(&[first, plugin]);
    let hazard = outcome.hazard("H");
    assert_eq!((outcome.imported.hazards, hazard.duration.max, hazard.period), (1, 50, 10));
    assert_eq!([hazard.impact.piercing, hazard.impact.blast_radius], [0.5, 70.0]);
    assert_eq!(counts(&hazard.environmental_effects), [("dust", 5.0)]);
    outcome.assert_noted("2.txt:1", "merged");
}

#[test]
fn a_later_system_adds_removes_or_replaces_spawns() {
    let first = "hazard H\n range 90\nsystem S\n hazard H 6\n hazard H 12\n object\n  hazard H 60";
    let longest_waits = |plugin: &str| -> Vec<u32> {
        waits(load(&[first, plugin]).hazard("H")).into_iter().flatten().map(|(_, longest)| longest).collect()
    };
    assert_eq!(longest_waits("system S\n add hazard H 18"), [9, 19, 29, 99]);
    assert_eq!(longest_waits("system S\n hazard H 18\n hazard H 24"), [29, 39, 99]);
    assert_eq!(longest_waits("system S\n remove hazard H"), [19, 99]);
    assert_eq!(longest_waits("system S\n remove hazard"), [99]);
    assert_eq!(longest_waits("system S\n object Rock"), [9, 19]);
    assert_eq!(longest_waits("system S\n add object Rock\n  hazard H 18"), [9, 19, 99, 29]);
}

#[test]
fn marks_line_ends_backticks_and_comments_are_read_as_that_game_does() {
    let text = "\u{feff}hazard `The \"Maw\" #1\\` # its name\r\n\r\n# a comment\r\n\t\t`range` 2.5e2\r\n\tperiod +6\r\n";
    let outcome = load(&[text]);
    let hazard = outcome.hazard("The \"Maw\" #1\\");
    assert_eq!((hazard.range.max, hazard.period), (250.0, 5));
}

#[test]
fn each_line_that_is_not_used_is_named() {
    let outcome = load(&[r#"hazard Rough
    period soon
    duration
    strenght 2
    range NaN
    "hull damage" 4
    period 6 7
        stray
    weapon
        "minable damage" 9
        "target effect" "never closed
hazard
hazrd Typo
event Later
    system S
        add hazard Rough 5
system S
    hazard Missing 5
    hazard Rough 0
        to spawn
outfit Unrelated
"#]);
    let expected = [
        (2, "`soon`"),
        (3, "needs a number"),
        (4, "did you mean"),
        (5, "`NaN`"),
        (6, "under `weapon`"),
        (7, "`7`"),
        (8, "`stray`"),
        (10, "no counterpart"),
        (11, "never closed"),
        (12, "needs a name"),
        (13, "`hazrd`"),
        (16, "under `event`"),
        (18, "no file defines"),
        (19, "200"),
        (19, "conditions"),
    ];
    for (line, words) in expected {
        outcome.assert_noted(&format!("1.txt:{line}"), words);
    }
    assert!(!outcome.imported.ron.contains("Unrelated"));
    assert_eq!(outcome.hazard("Rough").period, 5);
}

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
fn a_hazard_that_would_kill_everyone_is_pointed_out() {
    let outcome =
        load(&["hazard Doom\n system-wide\n duration 600\n weapon\n  \"relative hull damage\" .01"]);
    outcome.assert_noted("1.txt:1", "every unshielded fighter");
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
fn a_damage_scale_that_cannot_divide_falls_back_to_the_default() {
    for scale in [0.0, -3.0, f64::NAN, f64::INFINITY] {
        let outcome = load_scaled(&["hazard H\n weapon\n  \"shield damage\" 50"], scale);
        assert_near(outcome.hazard("H").impact.shield_damage, 1.2);
        assert!(outcome.imported.notes[0].contains("damage scale"));
    }
}

#[test]
fn nesting_of_any_depth_is_read() {
    let mut text = String::from("hazard Deep\n range 9\nsystem S\n");
    for depth in 1..3_000 {
        text += &format!("{}object\n", "\t".repeat(depth));
    }
    text += &format!("{}hazard Deep 6", "\t".repeat(3_000));
    assert_eq!(waits(load(&[text.as_str()]).hazard("Deep")), [Some((1, 9))]);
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
fn no_input_gives_a_mod_with_no_hazards() {
    assert_eq!(load(&[]).imported.hazards, 0);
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
