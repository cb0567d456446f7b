//! How mods and the base folder lie over what is below them.

use fogfall::config::{Config, Request, Span};

use super::{Files, Outcome, hazard};
use crate::support::{folder_with, stock_config};

const WEATHER: Files = &[
    (
        "hazards.ron",
        r#"(hazards: {
            "rain": (
                spawns: [(at: Landmark("well")), (at: Anywhere)],
                strength: 2, period: 5, with: ["wind"],
                environmental_effects: {"drip": 1},
                impact: (damage: 4, slowing: 1),
            ),
            "wind": (spawns: [], period: 9),
        })"#,
    ),
    ("effects.ron", r#"(effects: {"drip": ()})"#),
    ("arena.ron", r#"(landmarks: [(name: "well", at: (0, 0))])"#),
];

fn over_weather(hazards: &str) -> Outcome {
    Outcome::of_mods(&[WEATHER, &[("hazards.ron", hazards)]])
}

fn hazard_names(config: &Config) -> Vec<&'static str> {
    config.hazards.keys().map(|name| name.as_str()).collect()
}

#[test]
fn a_file_changes_only_the_fields_it_names_and_later_mods_win() {
    let config =
        Outcome::of_mods(&[&[("fighter.ron", "(mass: 7, thrust: 1)")], &[("fighter.ron", "(thrust: 2)")]])
            .clean();
    assert_eq!((config.fighter.mass, config.fighter.thrust, config.fighter.radius), (7.0, 2.0, 12.0));
}

#[test]
fn an_entry_changes_only_the_fields_it_names_but_a_list_or_impact_is_replaced_whole() {
    let config =
        over_weather(r#"(hazards: {"rain": (strength: 5, spawns: [(at: AtFighter)], impact: (damage: 1))})"#)
            .clean();
    let rain = hazard(&config, "rain");
    assert_eq!((rain.strength, rain.period), (Span { min: 5.0, max: 5.0 }, 5));
    assert_eq!((rain.spawns.len(), rain.impact.damage, rain.impact.slowing), (1, 1.0, 0.0));
}

#[test]
fn like_starts_from_another_entry_as_this_file_leaves_it() {
    let config =
        over_weather(r#"(hazards: {"sleet": (like: "rain", strength: 3), "rain": (period: 6)})"#).clean();
    let sleet = hazard(&config, "sleet");
    assert_eq!((sleet.strength.max, sleet.period, sleet.impact.damage), (3.0, 6, 4.0));
    assert_eq!(hazard(&config, "rain").strength.max, 2.0);
}

#[test]
fn a_disabled_entry_is_gone_and_is_not_checked() {
    let config =
        over_weather(r#"(hazards: {"rain": (enabled: false, period: 0, with: ["nothing"])})"#).clean();
    assert_eq!(hazard_names(&config), ["wind"]);
    Outcome::of_file("zone.ron", r#"(enabled: false, diameters: [4, 8], closes_on: Landmark("nowhere"))"#)
        .clean();
}

#[test]
fn inherit_false_first_empties_the_tables() {
    let config = over_weather(r#"(inherit: false, hazards: {"rain": (spawns: [])})"#).clean();
    assert_eq!((hazard_names(&config), hazard(&config, "rain").period), (vec!["rain"], 1));
}

#[test]
fn an_inherited_use_of_what_a_later_mod_removed_is_dropped() {
    let removals = [
        ("hazards.ron", r#"(hazards: {"wind": (enabled: false)})"#),
        ("effects.ron", r#"(effects: {"drip": (enabled: false)})"#),
        ("arena.ron", "(landmarks: [])"),
    ];
    let config = Outcome::of_mods(&[WEATHER, &removals]).clean();
    let rain = hazard(&config, "rain");
    assert_eq!((rain.spawns.len(), rain.with.len(), rain.environmental_effects.len()), (1, 0, 0));
}

#[test]
fn a_name_that_a_file_itself_uses_must_exist() {
    let said = over_weather(r#"(hazards: {"wind": (enabled: false), "rain": (with: ["wind"])})"#).refusal();
    assert!(said.contains("there is no hazard named `wind`"), "{said}");
}

#[test]
fn the_base_folder_s_tables_are_complete_and_the_rest_is_built_in() {
    let base =
        folder_with(&[("game.ron", "(teams: 3)"), ("hazards.ron", r#"(hazards: {"rain": (spawns: [])})"#)]);
    let config =
        Outcome::of(&Request { base: Some(base.path().to_owned()), ..Request::default() }, &[base]).clean();
    assert_eq!((config.game.teams, hazard_names(&config)), (3, vec!["rain"]));
    assert_eq!(
        (config.game.team_size, &config.fighter),
        (stock_config().game.team_size, &stock_config().fighter)
    );
}

#[test]
fn unsaved_text_is_read_in_place_of_its_file() {
    let folder = folder_with(&[("fighter.ron", "(mass: 1)")]);
    let mut request =
        Request { mods: vec!["duel".to_owned(), folder.path().display().to_string()], ..Request::default() };
    request.unsaved.insert(folder.path().join("fighter.ron"), "(mass: 2)".to_owned());
    assert_eq!(Outcome::of(&request, &[folder]).clean().fighter.mass, 2.0);
}

#[test]
fn an_empty_arena_of_another_size_does_not_play_alike() {
    let of_width = |width: u32| Outcome::of_file("arena.ron", &format!("(width: {width})")).clean();
    assert_eq!([2000, 3000].map(|width| of_width(width).plays_like(&of_width(2000))), [true, false]);
}
