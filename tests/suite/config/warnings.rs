//! Config that loads, but can't be what was meant.

use fogfall::config::{Folder, Request};

use super::{Outcome, mist};

#[test]
fn what_cannot_be_meant_loads_with_a_warning_that_gives_the_figure() {
    let cases = [
        ("hazards.ron", mist("spawns: [(at: Anywhere, every: 1)], duration: 3000")),
        ("hazards.ron", mist("impact: (hull_damage: 3)")),
        ("hazards.ron", mist("strength: 2, environmental_effects: {\"spark\": 0.25}")),
        (
            "zone.ron",
            "(enabled: true, cell_size: 50, diameters: [20, 4, 2],\n    stage_secs: [30, 30, 1])".to_owned(),
        ),
    ];
    let mut said = cases.map(|(name, text)| Outcome::of_file(name, &text).warning()).to_vec();
    for misspelt in [r#"(hazards: {"mists": (strength: 5)})"#, r#"(hazards: {"mists": (enabled: false)})"#] {
        said.push(Outcome::of_mods(&[&[("hazards.ron", &mist(""))], &[("hazards.ron", misspelt)]]).warning());
    }
    insta::assert_snapshot!("warnings", said.join("\n\n"));
}

#[test]
fn the_sound_forms_of_the_same_get_no_warning() {
    for fields in [
        "spawns: [(at: Anywhere, every: 100)], duration: 3000",
        "impact: (hull_damage: 3, piercing: 0.5)",
        "strength: (1, 4), environmental_effects: {\"spark\": 0.25}",
    ] {
        Outcome::of_file("hazards.ron", &mist(fields)).clean();
    }
}

#[test]
fn a_curve_counts_toward_whether_an_effect_shows_only_if_it_is_followed() {
    let misty = |life: &str| {
        let fields =
            format!("{life}, curve: [(0, 0.25), (1, 0.25)], environmental_effects: {{\"spark\": 2}}");
        Outcome::of_file("hazards.ron", &mist(&fields))
    };
    assert!(misty("duration: 50").warning().contains("at most 0.5"));
    misty("duration: 50, constant_strength: true").clean();
    misty("duration: 50, permanent: true").clean();
}

/// The duel's box is 500 high, so within 20 units of its centre there is room for just one of these.
fn crowded_rocks(count: &str) -> String {
    format!("(obstacles: [\n    (shape: Circle(100), repeat: Scatter(count: {count}, radius: 20)),\n])")
}

#[test]
fn a_scatter_that_runs_out_of_room_is_pointed_at_with_both_numbers() {
    for (count, words) in [("5", "only 1 of 5"), ("(3, 5)", "only 1 of 3")] {
        let said = Outcome::of_file("arena.ron", &crowded_rocks(count)).warning();
        assert!(said.contains(words) && said.contains("mod/arena.ron:2:49"), "{said}");
    }
}

#[test]
fn a_scatter_that_places_its_least_or_was_written_for_another_map_gets_no_warning() {
    assert_eq!(Outcome::of_file("arena.ron", &crowded_rocks("(1, 5)")).clean().arena.obstacles.len(), 1);
    Outcome::of_mods(&[&[("arena.ron", &crowded_rocks("5"))], &[("arena.ron", "(width: 900)")]]).clean();
}

#[test]
fn whether_a_stage_can_be_outrun_depends_on_where_the_zone_closes() {
    // The first circle has a radius of 100, and the duel's fighters fly 200 units a second.
    let zone = |secs: f32, closes_on: &str| {
        let fields =
            format!("cell_size: 50, diameters: [4, 3.9], stage_secs: [{secs}], closes_on: {closes_on}");
        Outcome::of_file("zone.ron", &format!("(enabled: true, {fields})"))
    };
    // The farthest start is about 240 units from it in the middle, 660 at worst in the open, and 790 at a corner.
    zone(1.0, "Point(0, 0)").clean();
    assert!(zone(1.0, "None").warning().contains("stage 2"));
    zone(1.8, "None").clean();
    assert!(zone(1.8, "Point(500, 250)").warning().contains("stage 2"));
}

#[test]
fn the_stock_game_and_its_mods_get_no_warning() {
    Outcome::of(&Request::default(), &[]).clean();
    for name in Folder::stock().join("mods").entries() {
        Outcome::of(&Request { mods: vec![name], ..Request::default() }, &[]).clean();
    }
}
