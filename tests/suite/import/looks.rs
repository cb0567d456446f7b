//! The effects and patterns that imported hazards are given.

use fogfall::config::Pattern;

use super::{counts, load};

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
