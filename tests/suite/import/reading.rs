//! That game's syntax, and how later blocks change earlier ones.

use super::{counts, load, waits};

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
fn nesting_of_any_depth_is_read() {
    let mut text = String::from("hazard Deep\n range 9\nsystem S\n");
    for depth in 1..3_000 {
        text += &format!("{}object\n", "\t".repeat(depth));
    }
    text += &format!("{}hazard Deep 6", "\t".repeat(3_000));
    assert_eq!(waits(load(&[text.as_str()]).hazard("Deep")), [Some((1, 9))]);
}

#[test]
fn no_input_gives_a_mod_with_no_hazards() {
    assert_eq!(load(&[]).imported.hazards, 0);
}

#[test]
fn a_system_may_add_and_remove_any_number_of_spawns() {
    let (adds, removes) = (" add hazard H 6\n".repeat(100_000), " remove hazard Other\n".repeat(100_000));
    let text = format!("hazard H\n range 9\nsystem S\n{adds}{removes}");
    assert_eq!(load(&[text.as_str()]).hazard("H").spawns.len(), 100);
}
