//! What imported hazards deal.

use super::{assert_near, load, load_scaled};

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
fn a_hazard_that_would_kill_everyone_is_pointed_out() {
    let outcome =
        load(&["hazard Doom\n system-wide\n duration 600\n weapon\n  \"relative hull damage\" .01"]);
    outcome.assert_noted("1.txt:1", "every unshielded fighter");
}
