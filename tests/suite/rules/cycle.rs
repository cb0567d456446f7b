//! What scripts see, and when they hear of it.

use std::collections::BTreeSet;

use fogfall::contest::Match;

use super::setup::{ONE_SHOT, Probe, Rules, bare, shooting, shots};
use crate::support::step;

/// Fighter 0 faces fighter 2. Fighter 3 is out of its enemies' sight.
fn two_a_side() -> Rules {
    bare().teams_of(2, &[(0, 0, 0), (0, 100, 0), (310, 0, 180), (1900, 0, 180)])
}

#[test]
fn top_level_code_runs_once_and_no_variable_is_shared() {
    let script = "count = (count or 0) + 100
        function update() count += 1 if game.cycle == 2 then print(count) end end";
    assert_eq!(two_a_side().script(script).after(3).printed(), ["2 0 103", "2 1 103", "2 2 103", "2 3 103"]);
}

#[test]
fn every_script_sees_the_world_as_the_cycle_began() {
    let script = "function update()
        moveForward() shoot()
        print(`{math.round(closestEnemy().velocity.x * 7)} {#bullets()}`)
    end";
    assert_eq!(bare().script(script).after(2).printed(), ["0 0 0 0", "0 1 0 0", "1 0 -2 1", "1 1 2 1"]);
}

#[test]
fn cooldown_ticks_before_the_script_runs() {
    let script = "function update() if me.team == 0 then print(`{me.cooldown} {shoot()}`) end end";
    let mut game = bare().gun("shoot_cooldown: 3").script(script).after(4);
    assert_eq!(game.printed(), ["0 0 0 true", "1 0 2 false", "2 0 1 false", "3 0 0 true"]);
}

#[test]
fn a_human_flies_under_the_same_rules_as_a_script() {
    let mut scripted = bare().script("function update() if me.team == 0 then shoot() end end").start();
    let mut flown = bare().start();
    flown.fly(0, shooting());
    assert_eq!(flown.watch(35, shots), [0, 10, 20, 30]);
    step(&mut scripted, 35);
    assert_eq!(flown.result().hash, scripted.result().hash);
}

#[test]
fn a_shot_and_its_hit_are_heard_a_cycle_later_and_only_in_sight() {
    let handlers = r#"
        function onAllyShoot() print("ally shot") end
        function onEnemyShoot() print("enemy shot") end
        function onBulletHit(fighter) print(`hit {fighter.team}`) end
        function onHit(damage, attacker, cause, name) print(`{damage} {attacker.team} {cause} {name}`) end"#;
    // The bullet covers the 300 units in cycles 0 to 7.
    let mut game = two_a_side().script(&format!("{ONE_SHOT}{handlers}")).after(12);
    assert_eq!(game.printed(), ["1 1 ally shot", "1 2 enemy shot", "8 0 hit 1", "8 2 20 0 weapon gun"]);
}

#[test]
fn a_death_is_heard_once_a_cycle_later() {
    let handlers = r#"
        function onAllyDestroyed(ally) print(`ally {ally.id}`) end
        function onEnemyDestroyed(enemy) print(`enemy {enemy.id}`) end"#;
    let rules = two_a_side().gun("bullets: 3, impact: (damage: 1000)");
    let mut game = rules.script(&format!("{ONE_SHOT}{handlers}")).after(12);
    assert_eq!(game.printed(), ["8 0 enemy 0", "8 1 enemy 0", "8 3 ally 0"]);
    assert_eq!(game.result().deaths.iter().map(|death| death.cycle).collect::<Vec<_>>(), [7]);
}

#[test]
fn a_message_arrives_a_cycle_later_whoever_runs_first() {
    let script = "function update() if game.cycle == 0 and me.team == 0 then send(me.id) end end
        function onMessage(value) print(value) end";
    assert_eq!(two_a_side().script(script).after(3).printed(), ["1 0 1", "1 1 0"]);
}

#[test]
fn events_come_oldest_first_and_before_update() {
    let script = r#"
        function onHit() print("hit") end
        function onCollision(other) print(`touched {other}`) end
        function update() if me.team == 0 then print("update") end end"#;
    let rules = bare().hazard("spawns: [(at: Point(0, 990))], range: 5, impact: (damage: 1)");
    let mut game = rules.script(script).start();
    game.launch(0, 0.0, 1500.0);
    step(&mut game, 2);
    assert_eq!(game.printed(), ["0 0 update", "1 0 touched nil", "1 0 hit", "1 0 update"]);
}

#[test]
fn impacts_apply_in_an_order_shuffled_from_the_seed() {
    let rules = bare().hazard("impact: (damage: 1000)").entry("hazards", "twin", r#"like: "test""#);
    let contest = rules.contest();
    let cause = |seed: u64| {
        let mut game = Match::new(&contest, seed);
        game.step();
        game.result().deaths[0].cause.name()
    };
    assert_eq!((0..20).map(cause).collect::<BTreeSet<_>>(), BTreeSet::from(["test", "twin"]));
}

#[test]
fn in_the_lobby_the_destroyed_come_back_at_once_and_nothing_is_counted() {
    let mut game = Match::lobby(&bare().contest(), 1);
    game.pools_mut(0).health = 0.0;
    game.step();
    assert_eq!((game.health(0), game.frame().fighters_alive()), (1000.0, 2));
    assert_eq!((game.result().deaths.len(), game.verdict()), (0, None));
}
