//! When and where imported hazards start.

use fogfall::config::{Place, Span};

use super::{assert_near, load, waits};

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
