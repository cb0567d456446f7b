//! The type definitions that editors are given describe exactly what a script gets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use fogfall::contest::Match;
use fogfall::script::reference::definitions;

use super::{assert_no_faults, played, printed, tour};

/// Each declared type's fields, its base's included, with their types.
fn declared_types() -> BTreeMap<String, BTreeMap<String, String>> {
    let mut types: BTreeMap<String, BTreeMap<String, String>> = BTreeMap::new();
    for block in definitions().split("export type ").skip(1) {
        let head: Vec<&str> = block.lines().next().unwrap().split(' ').collect();
        let mut fields = types.get(head[2]).cloned().unwrap_or_default();
        let lines = block.lines().filter_map(|line| line.strip_prefix("    "));
        for (name, kind) in
            lines.filter(|line| !line.starts_with("--")).filter_map(|line| line.split_once(": "))
        {
            fields.insert(name.to_owned(), kind.trim_end_matches(',').to_owned());
        }
        types.insert(head[0].to_owned(), fields);
    }
    types.retain(|name, _| name != "Object" && name != "Target");
    types
}

pub fn tour_script() -> String {
    let mut lines = vec!["local READERS = {".to_owned()];
    for (kind, fields) in declared_types() {
        // Spelt `me.health` as a user would, since Luau may cache a path that starts at a global.
        let owner = if matches!(kind.as_str(), "Me" | "Game" | "Zone") {
            kind.to_lowercase()
        } else {
            "object".to_owned()
        };
        lines.push(format!("{kind} = {{"));
        lines.extend(
            fields.keys().map(|field| format!("{field} = function(object) return {owner}.{field} end,")),
        );
        lines.push("},".to_owned());
    }
    lines.extend(["}", include_str!("tour.luau")].map(String::from));
    lines.join("\n")
}

/// All that any fighter printed on the tour.
static FACTS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let mut game = Match::new(&tour(), 1);
    game.take_log();
    while game.verdict().is_none() {
        game.step();
    }
    assert_no_faults(&game);
    game.take_log().into_iter().map(|line| line.text).collect()
});

#[track_caller]
fn assert_seen(fact: &str) {
    assert!(FACTS.contains(fact), "no script saw that {fact}");
}

#[test]
fn every_declared_field_has_its_declared_type_and_there_are_no_others() {
    let mut declared = BTreeSet::new();
    for (kind, fields) in declared_types() {
        for (field, written) in fields {
            let luau_type = if written.starts_with('{') { "table" } else { written.trim_end_matches('?') };
            declared.insert(format!("{kind}.{field} is {luau_type}"));
        }
    }
    let seen: BTreeSet<String> = FACTS.iter().filter(|fact| fact.contains(" is ")).cloned().collect();
    let differences: Vec<&String> = seen.symmetric_difference(&declared).collect();
    assert!(!seen.is_empty() && differences.is_empty(), "{differences:#?}");
}

#[test]
fn every_field_that_can_change_does() {
    let of_a_fighter = "position velocity rotation altitude health maxHealth shield maxShield thrust maxSpeed \
        turnSpeed weapon cooldown shootCooldown shootSpeed range";
    let changing = [
        ("Fighter", of_a_fighter),
        ("Me", of_a_fighter),
        ("Me", "energy heat overheated fogLevel sightRange kits repairing weaponTier items spareWeapon"),
        ("Bullet", "position cyclesLeft"),
        ("Hazard", "position strength startsIn cyclesLeft"),
        ("Item", "isUpgrade"),
        ("Game", "cycle teamsAlive fightersAlive"),
        ("Zone", "stage cyclesLeft center radius cyclesUntilFog"),
    ];
    for (kind, fields) in changing {
        for field in fields.split(' ') {
            assert_seen(&format!("{kind}.{field} changes"));
        }
    }
}

#[test]
fn every_event_fires_with_its_arguments() {
    for call in [
        "onEnemyShoot(Fighter)",
        "onAllyShoot(Fighter)",
        "onEnemyDestroyed(Fighter)",
        "onAllyDestroyed(Fighter)",
        "onHit(number, Fighter, string, string)",
        "onHit(number, nil, string, string)",
        "onBulletHit(Fighter)",
        "onCollision(nil)",
        "onMessage(number, Fighter)",
        "onPickUp(Item)",
        "onLand()",
        "onStage(number)",
        "onHazard(Hazard)",
    ] {
        assert_seen(call);
    }
}

#[test]
fn each_action_says_whether_it_was_accepted() {
    for action in ["shoot", "pickUp", "swapWeapon", "repair"] {
        assert_seen(&format!("{action} gives true"));
        assert_seen(&format!("{action} gives false"));
    }
}

#[test]
fn the_globals_are_those_declared_and_luau_s_harmless_ones() {
    const LUAU: &str = "_G _VERSION assert bit32 buffer coroutine error getmetatable ipairs math next pairs pcall \
        rawequal rawget rawlen rawset select setmetatable string table tonumber tostring type typeof unpack utf8 \
        vector xpcall";
    let script = r#"
        local names = {}
        for name in _G do table.insert(names, name) end
        function update()
            local name = table.remove(names)
            if name then print(name, typeof(_G[name])) end
        end"#;
    let mut game = played(script, 200);
    let mut found: BTreeSet<String> = printed(&mut game, 0).into_iter().collect();
    found.retain(|line| !LUAU.split(' ').any(|name| line.split(' ').next() == Some(name)));
    let declaration = |line: &str| match line.strip_prefix("function ") {
        Some(function) => format!("{} function", function.split('(').next().unwrap()),
        None => line.replace(':', ""),
    };
    let declared: BTreeSet<String> =
        definitions().lines().filter_map(|line| line.strip_prefix("declare ")).map(declaration).collect();
    assert_eq!(found, declared);
}
