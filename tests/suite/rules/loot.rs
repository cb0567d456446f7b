//! What is placed, who takes it, and what it does.

use std::collections::BTreeSet;

use fogfall::contest::Match;
use fogfall::frame::{Intent, PickUp};
use fogfall::name::Name;

use super::setup::{Probe, Rules, assert_at, bare, shooting, shots, thrusting};
use crate::support::{assert_near, step};

const SHIELDS: &str = r#""small": (category: Shield, tier: 1, capacity: 25),
    "large": (category: Shield, tier: 3, capacity: 75)"#;

fn looting(items: &str, spots: &str) -> Rules {
    let rules = bare().with("loot", &format!("enabled: true, items: {{{items}}}"));
    rules.with("arena", &format!("loot_spots: [{spots}]"))
}

/// A row of spots that no fighter is near.
fn far_spots(category: &str, tier: u32, count: u32) -> String {
    format!("(at: (0, 800), category: {category}, tier: {tier}, repeat: Row(count: {count}, step: (3, 0)))")
}

/// Sorted, with what containers hold.
fn on_the_ground(game: &mut Match) -> Vec<&'static str> {
    let items = game.frame().items;
    let mut names: Vec<_> = items.iter().flat_map(|item| &item.contents).map(|name| name.as_str()).collect();
    names.sort_unstable();
    names
}

fn weapons_of_first(game: &mut Match) -> (&'static str, Option<&'static str>) {
    let carried = game.frame().fighters[0].carried.clone();
    (carried.weapon.as_str(), carried.spare_weapon.map(Name::as_str))
}

/// Fighter 0 holds these controls for one cycle.
fn tap(game: &mut Match, intent: Intent) {
    game.fly(0, intent);
    game.step();
    game.fly(0, Intent::default());
}

fn picking_up() -> Intent {
    Intent { pick_up: Some(PickUp::Nearest), ..Intent::default() }
}

#[test]
fn an_item_lies_at_its_spots_position_and_rotation() {
    let items = looting(SHIELDS, "(at: (70, 800), rotation: 30, category: Shield)").start().frame().items;
    assert_at(items[0].position, 70.0, 800.0);
    assert_near(items[0].rotation.to_degrees(), 30.0, 1e-3);
}

#[test]
fn an_item_is_of_its_spots_category_and_tier_or_the_next_tier_down() {
    let placed = |category: &str, tier: u32| {
        on_the_ground(&mut looting(SHIELDS, &far_spots(category, tier, 1)).start())
    };
    assert_eq!([1, 2, 3, 4].map(|tier| placed("Shield", tier)[0]), ["small", "small", "large", "large"]);
    assert!(placed("Kit", 4).is_empty());
    assert!(placed("Weapon", 4).is_empty(), "a weapon of tier 0 is never placed");
}

#[test]
fn items_are_drawn_by_weight() {
    let rules = looting("", &far_spots("Weapon", 2, 1000)).entry("weapons", "common", "tier: 2, weight: 3");
    let rules = rules.entry("weapons", "rare", "tier: 2").entry("weapons", "never", "tier: 2, weight: 0");
    let placed = on_the_ground(&mut rules.start());
    assert_near(placed.iter().filter(|&&name| name == "common").count() as f32, 750.0, 50.0);
    assert!(!placed.contains(&"never"));
}

#[test]
fn a_unique_appears_once_at_most_and_only_if_enabled() {
    let rules = looting("", &far_spots("Weapon", 4, 3))
        .entry("weapons", "plain", "tier: 1")
        .entry("weapons", "relic", "tier: 4, unique: true")
        .hazard("spawns: [(at: Point(0, -800))], leaves_loot: [(category: Weapon, tier: 4)]");
    assert_eq!(on_the_ground(&mut rules.after(1)), ["plain", "plain", "plain", "relic"]);
    assert_eq!(on_the_ground(&mut rules.with("loot", "uniques: false").after(1)), ["plain"; 4]);
}

#[test]
fn hazards_leave_only_so_many_items_in_a_cycle() {
    let pods = "spawns: [(at: Point(0, -800), count: 1000)], duration: 1, leaves_loot: [(category: Shield, tier: 3)]";
    assert_eq!(on_the_ground(&mut looting(SHIELDS, "").hazard(pods).after(1)).len(), 64);
}

#[test]
fn a_hazard_leaves_its_loot_at_its_end() {
    let pod =
        "spawns: [(at: Point(0, -800))], warning: 5, duration: 5, leaves_loot: [(category: Shield, tier: 3)]";
    let mut game = looting(SHIELDS, "").hazard(pod).after(9);
    assert!(on_the_ground(&mut game).is_empty());
    game.step();
    assert_eq!(on_the_ground(&mut game), ["large"]);
    assert_at(game.frame().items[0].position, 0.0, -800.0);
}

#[test]
fn a_plain_upgrade_is_taken_within_auto_range_and_can_be_asked_for_within_pick_up_range() {
    // The fighter's radius and the item's add 20 to each range.
    for (x, intent, capacity) in [
        (29, Intent::default(), 25.0),
        (31, Intent::default(), 0.0),
        (79, picking_up(), 25.0),
        (81, picking_up(), 0.0),
    ] {
        let mut game = looting(SHIELDS, &format!("(at: ({x}, 0), category: Shield)")).start();
        tap(&mut game, intent);
        assert_eq!(game.frame().fighters[0].max_shield, capacity);
    }
}

#[test]
fn what_a_pick_up_replaces_is_dropped() {
    let spots = "(category: Shield, tier: 1), (at: (20, 0), category: Shield, tier: 3)";
    let mut game = looting(SHIELDS, spots).after(10);
    assert_eq!(game.frame().fighters[0].max_shield, 75.0);
    assert_eq!(on_the_ground(&mut game), ["small"]);
}

#[test]
fn an_item_that_two_reach_at_once_goes_to_one_and_not_by_place_in_the_list() {
    let contest = looting(SHIELDS, "(category: Shield)").teams_of(1, &[(-20, 0, 0), (20, 0, 0)]).contest();
    let taken = |seed: u64| {
        let mut game = Match::new(&contest, seed);
        game.step();
        [0, 1].map(|id| game.frame().fighters[id].carried.shield.is_some())
    };
    assert_eq!((0..20).map(taken).collect::<BTreeSet<_>>(), BTreeSet::from([[true, false], [false, true]]));
}

#[test]
fn there_are_two_weapon_slots_and_a_third_weapon_replaces_the_one_in_hand() {
    let spots = "(category: Weapon, tier: 1), (at: (10, 0), category: Weapon, tier: 2),
        (at: (20, 0), category: Weapon, tier: 3)";
    let rules = looting("", spots).entry("weapons", "one", "tier: 1").entry("weapons", "two", "tier: 2");
    let mut game = rules.entry("weapons", "three", "tier: 3").after(10);
    assert_eq!(weapons_of_first(&mut game), ("two", Some("one")));
    tap(&mut game, Intent { swap_weapon: true, ..Intent::default() });
    assert_eq!(weapons_of_first(&mut game), ("one", Some("two")));
    let three = game.frame().items.iter().find(|item| item.contents[0].as_str() == "three").unwrap().uid;
    tap(&mut game, Intent { pick_up: Some(PickUp::Item(three)), ..Intent::default() });
    assert_eq!(weapons_of_first(&mut game), ("three", Some("two")));
    assert_eq!(on_the_ground(&mut game), ["gun", "one"]);
}

#[test]
fn kits_are_carried_up_to_a_limit_and_each_heals_over_its_time() {
    let kit = r#""kit": (category: Kit, heals: 40, heal_cycles: 20)"#;
    let mut game = looting(kit, "(category: Kit, repeat: Row(count: 3, step: (5, 0)))").after(5);
    assert_eq!(on_the_ground(&mut game), ["kit"]);
    game.pools_mut(0).health = 500.0;
    tap(&mut game, Intent { repair: true, ..Intent::default() });
    step(&mut game, 9);
    assert_eq!(game.health(0), 520.0);
    step(&mut game, 30);
    assert_eq!(game.health(0), 540.0);
}

#[test]
fn a_module_multiplies_the_stats_that_it_names() {
    let module = r#""all": (category: Module, thrust: 2, max_speed: 2, turn_speed: 3, max_health: 1.5,
        mass: 4, sight_range: 0.25, shoot_cooldown: 0.5, cooling: 2, recharge: 3)"#;
    let rules = looting(module, "(category: Module)").with("fighter", "cooling: 1, energy_recharge: 1");
    let mut game = rules.after(1);
    (game.pools_mut(0).heat, game.pools_mut(0).energy) = (100.0, 100.0);
    tap(&mut game, Intent { turn: 1.0, ..thrusting(1.0, 0.0) });
    assert_near(game.velocity(0).x, 0.6 * 12.0 / 12.6, 1e-5);
    assert_near(game.body_mut(0).rotation.to_degrees(), 27.0, 1e-3);
    assert_eq!((game.pools(0).heat, game.pools(0).energy), (98.0, 103.0));
    assert_eq!(game.frame().fighters[0].max_health, 1500.0);
    game.fly(0, shooting());
    assert_eq!(game.watch(11, shots), [2, 7, 12]);

    let rules = rules.script("function update() if game.cycle == 1 then print(me.sightRange) end end");
    let mut game =
        rules.hazard("spawns: [(at: Point(-50, 0))], warning: 1, impact: (hit_force: 800)").after(2);
    assert_eq!(game.printed(), ["1 0 250", "1 1 1000"]);
    assert_at(game.velocity(0), 2.0, 0.0);
}

#[test]
fn a_module_replaces_a_lesser_one_in_its_slot_and_adds_to_those_in_others() {
    let modules = r#""thin": (category: Module, tier: 1, slot: "hull", max_health: 1.5),
        "thick": (category: Module, tier: 2, slot: "hull", max_health: 2),
        "core": (category: Module, tier: 3, slot: "core", max_health: 3)"#;
    let spots = "(category: Module, tier: 1), (at: (10, 0), category: Module, tier: 2),
        (at: (20, 0), category: Module, tier: 3)";
    let mut game = looting(modules, spots).after(10);
    assert_eq!(game.frame().fighters[0].max_health, 6000.0);
    assert_eq!(on_the_ground(&mut game), ["thin"]);
}

#[test]
fn the_destroyed_leave_all_their_equipment_in_a_container_for_anyone() {
    let rules = looting(SHIELDS, "(at: (60, 0), category: Shield)");
    let mut game = rules.teams_of(1, &[(0, 0, 0), (60, 0, 0), (900, 0, 0)]).after(1);
    game.pools_mut(1).health = 0.0;
    game.step();
    let items = game.frame().items;
    assert!(items.len() == 1 && items[0].is_container);
    assert_at(items[0].position, 60.0, 0.0);
    assert_eq!(on_the_ground(&mut game), ["gun", "small"]);
    tap(&mut game, picking_up());
    assert_eq!(game.frame().fighters[0].max_shield, 25.0);
    assert_eq!(on_the_ground(&mut game), ["gun"]);
}

#[test]
fn without_loot_nothing_is_placed_or_left() {
    let rules = looting(SHIELDS, &far_spots("Shield", 1, 5)).with("loot", "enabled: false");
    let mut game =
        rules.hazard("impact: (damage: 1000), leaves_loot: [(category: Shield, tier: 1)]").after(2);
    assert_eq!((game.frame().fighters_alive(), on_the_ground(&mut game).len()), (0, 0));
}

#[test]
fn an_item_that_a_reload_moves_far_can_still_be_taken() {
    let spot = "(at: (0, 500), category: Shield, tier: 3)";
    let mut game = looting(SHIELDS, spot).after(1);
    let rock = looting(SHIELDS, "").with("arena", "obstacles: [(shape: Circle(260), at: (0, 500))]");
    game.reload(&rock.contest());
    let moved = game.frame().items[0].position;
    assert!(moved.distance(bevy::math::Vec2::new(0.0, 500.0)) > 260.0);
    game.reload(&looting(SHIELDS, "").contest());
    let start = game.position(0);
    game.launch(0, moved.x - start.x, moved.y - start.y);
    step(&mut game, 2);
    assert!(on_the_ground(&mut game).is_empty(), "{moved} {}", game.position(0));
}
