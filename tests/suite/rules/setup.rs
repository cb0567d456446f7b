//! Small matches whose every number is given here, so that tuning the stock game breaks no test.

use bevy::math::Vec2;
use fogfall::contest::{Contest, Match};
use fogfall::frame::{Command, FighterId, Intent, Outcome};
use fogfall::sim::fighter::{Body, Roster};
use fogfall::sim::pools::Pools;

use crate::support::{choice, folder_with, prepare, step};

const BARE: [(&str, &str); 9] = [
    (
        "game.ron",
        r#"(teams: 2, team_size: 1, roster: ["pilot"], cycles_per_second: 50, time_limit_secs: 600,
            friendly_fire: false, kill_credit_secs: 5)"#,
    ),
    (
        "arena.ron",
        "(width: 4000, height: 2000, obstacles: [], landmarks: [], loot_spots: [],
            starts: At([(0, 0, 0), (310, 0, 180)]))",
    ),
    (
        "fighter.ron",
        r#"(max_health: 1000, max_shield: 2000, starting_shield: 0, shield_delay: 100, shield_recharge: 0,
            max_energy: 200, energy_recharge: 0, boost_cost: 10, boost_factor: 2, max_heat: 400, cooling: 0,
            unlock_heat: 0.9, lasting_decay: 0.01, radius: 10, mass: 100, thrust: 0.3, max_speed: 6,
            turn_speed: 9, sight_range: 1000, weapon: "gun", max_kits: 2)"#,
    ),
    (
        "weapons.ron",
        r#"(inherit: false, weapons: {
            "gun": (shoot_speed: 40, shoot_cooldown: 10, range: 1000, radius: 0, impact: (damage: 20))})"#,
    ),
    ("hazards.ron", "(inherit: false)"),
    (
        "zone.ron",
        "(enabled: false, cell_size: 100, diameters: [16, 8, 2], stage_secs: [1], closes_on: None,
            fog_per_sec: [(damage: 2), (damage: 6), (damage: 15)])",
    ),
    (
        "drop.ron",
        "(enabled: false, altitude: 200, fall_speed: 2, dive_speed: 8, fast_secs: 1, fast_factor: 3,
            glide_secs: 1.5)",
    ),
    (
        "loot.ron",
        "(inherit: false, enabled: false, uniques: true, item_radius: 10, auto_range: 10, pick_up_range: 60)",
    ),
    ("scripts/pilot.luau", "function update() end"),
];

/// A stack of mods. Each change is a mod of its own, so it may name a field that an earlier one did.
#[derive(Clone, Debug)]
pub struct Rules {
    files: Vec<(String, String)>,
    mods: usize,
}

/// Two idle teams of one in an empty box. Fighter 0 is at the centre, and faces fighter 1, whose edge is
/// 300 units to the right. Nothing recharges or cools.
pub fn bare() -> Rules {
    let files = BARE.iter().map(|(name, text)| (format!("0/{name}"), text.to_string())).collect();
    Rules { files, mods: 1 }
}

impl Rules {
    fn with_file(mut self, name: &str, text: String) -> Self {
        self.files.push((format!("{}/{name}", self.mods), text));
        self.mods += 1;
        self
    }

    /// Changes fields of `file`, which is named without its ending.
    pub fn with(self, file: &str, fields: &str) -> Self {
        self.with_file(&format!("{file}.ron"), format!("({fields})"))
    }

    /// One script flies every team.
    pub fn script(self, text: &str) -> Self {
        self.with_file("scripts/pilot.luau", text.to_owned())
    }

    /// A fighter at each (x, y, facing), team by team.
    pub fn teams_of(self, size: usize, starts: &[(i32, i32, i32)]) -> Self {
        self.with("game", &format!("teams: {}, team_size: {size}", starts.len() / size))
            .with("arena", &format!("starts: At({starts:?})"))
    }

    /// Adds or changes an entry in the table that has its file's name.
    pub fn entry(self, table: &str, name: &str, fields: &str) -> Self {
        self.with(table, &format!("{table}: {{{name:?}: ({fields})}}"))
    }

    pub fn gun(self, fields: &str) -> Self {
        self.entry("weapons", "gun", fields)
    }

    /// A hazard named "test". Unless `fields` has spawns, it starts once, at the centre, in cycle 0.
    pub fn hazard(self, fields: &str) -> Self {
        self.entry("hazards", "test", "spawns: [(at: Point(0, 0))]").entry("hazards", "test", fields)
    }

    pub fn contest(&self) -> Contest {
        let files: Vec<_> = self.files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
        let folder = folder_with(&files);
        let path = |index: usize| folder.path().join(index.to_string()).display().to_string();
        let mods: Vec<String> = (0..self.mods).map(path).collect();
        prepare(&choice(&mods.iter().map(String::as_str).collect::<Vec<_>>(), &[]))
    }

    /// A match that has not begun, and keeps its log.
    pub fn start(&self) -> Match {
        let mut game = Match::new(&self.contest(), 1);
        game.take_log();
        game
    }

    pub fn after(&self, cycles: u32) -> Match {
        let mut game = self.start();
        step(&mut game, cycles);
        game
    }
}

/// Reads and sets up a match from outside its scripts.
pub trait Probe {
    fn body_mut(&mut self, id: FighterId) -> &mut Body;

    fn pools_mut(&mut self, id: FighterId) -> &mut Pools;

    /// Holds these controls until told otherwise.
    fn fly(&mut self, id: FighterId, intent: Intent);

    /// Plays on, and gives what `pick` makes of each outcome and its cycle.
    fn watch<T>(&mut self, cycles: u32, pick: impl FnMut(u32, Outcome) -> Option<T>) -> Vec<T>;

    /// What was printed since the last call, as "CYCLE FIGHTER text".
    fn printed(&mut self) -> Vec<String>;

    fn pools(&mut self, id: FighterId) -> Pools {
        self.pools_mut(id).clone()
    }

    fn health(&mut self, id: FighterId) -> f32 {
        self.pools_mut(id).health
    }

    fn position(&mut self, id: FighterId) -> Vec2 {
        self.body_mut(id).position
    }

    fn velocity(&mut self, id: FighterId) -> Vec2 {
        self.body_mut(id).velocity
    }

    /// Sets a fighter coasting, so that after the next cycle's drag under the bare rules it moves by (x, y).
    fn launch(&mut self, id: FighterId, x: f32, y: f32) {
        self.body_mut(id).velocity = Vec2::new(x, y) * (6.3 / 6.0);
    }
}

impl Probe for Match {
    fn body_mut(&mut self, id: FighterId) -> &mut Body {
        let world = self.world_mut();
        let entity = world.resource::<Roster>()[id];
        world.get_mut::<Body>(entity).unwrap().into_inner()
    }

    fn pools_mut(&mut self, id: FighterId) -> &mut Pools {
        let world = self.world_mut();
        let entity = world.resource::<Roster>()[id];
        world.get_mut::<Pools>(entity).unwrap().into_inner()
    }

    fn fly(&mut self, id: FighterId, intent: Intent) {
        self.apply(Command::Fly(id, Some(intent)));
    }

    fn watch<T>(&mut self, cycles: u32, mut pick: impl FnMut(u32, Outcome) -> Option<T>) -> Vec<T> {
        let mut picked = Vec::new();
        for _ in 0..cycles {
            let cycle = self.cycles();
            self.step();
            picked.extend(self.frame().outcomes.into_iter().filter_map(|outcome| pick(cycle, outcome)));
        }
        picked
    }

    fn printed(&mut self) -> Vec<String> {
        assert!(self.script_faults().is_empty(), "{:?}", self.script_faults());
        self.take_log().iter().map(|line| format!("{} {} {}", line.cycle, line.fighter, line.text)).collect()
    }
}

/// Fighter 0 fires once, in cycle 0.
pub const ONE_SHOT: &str = "function update() if me.team + me.id + game.cycle == 0 then shoot() end end";

pub fn thrusting(x: f32, y: f32) -> Intent {
    Intent { thrust: Vec2::new(x, y), ..Intent::default() }
}

pub fn shooting() -> Intent {
    Intent { shoot: true, ..Intent::default() }
}

/// For `watch`: the cycle of each shot.
pub fn shots(cycle: u32, outcome: Outcome) -> Option<u32> {
    matches!(outcome, Outcome::Shot { .. }).then_some(cycle)
}

/// For `watch`: the cycle of each hit on fighter 0, and the health that it took.
pub fn hits_on_first(cycle: u32, outcome: Outcome) -> Option<(u32, f32)> {
    if let Outcome::Hit { fighter: 0, health, .. } = outcome { Some((cycle, health)) } else { None }
}

pub fn healths(game: &mut Match) -> Vec<f32> {
    game.frame().fighters.iter().map(|fighter| fighter.health).collect()
}

#[track_caller]
pub fn assert_at(actual: Vec2, x: f32, y: f32) {
    assert!(actual.distance(Vec2::new(x, y)) < 0.01, "{actual} is not ({x}, {y})");
}

/// The least and the greatest.
pub fn extremes(values: impl IntoIterator<Item = f32>) -> (f32, f32) {
    let widen = |(least, most): (f32, f32), value: f32| (least.min(value), most.max(value));
    values.into_iter().fold((f32::INFINITY, f32::NEG_INFINITY), widen)
}

/// Asserts that drawn values stay between two ends, and come within a twentieth of the way of each.
#[track_caller]
pub fn assert_spans(values: impl IntoIterator<Item = f32>, low: f32, high: f32) {
    let (least, most) = extremes(values);
    let shares = -0.001..0.05;
    assert!(
        shares.contains(&((least - low) / (high - low))) && shares.contains(&((high - most) / (high - low))),
        "{least} to {most} doesn't span {low} to {high}"
    );
}
