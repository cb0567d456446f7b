//! Events: which fighters hear of each outcome, and what their handlers are given.

use std::ffi::c_int;
use std::rc::Rc;

use super::host::{Host, World};
use super::luau::{Stack, Value};
use super::objects::Family;
use crate::frame::{Cause, FighterId, Outcome, Touched};
use crate::name::Name;

pub struct Handler {
    pub name: &'static str,
    pub parameters: &'static str,
    pub doc: &'static str,
}

const fn handler(name: &'static str, parameters: &'static str, doc: &'static str) -> Handler {
    Handler { name, parameters, doc }
}

/// In the order of `Event::handler`, with `update` last.
pub const HANDLERS: [Handler; 13] = [
    handler("onEnemyShoot", "enemy: Fighter", "An enemy in sight fired."),
    handler("onAllyShoot", "ally: Fighter", "An ally fired."),
    handler("onEnemyDestroyed", "enemy: Fighter", "An enemy in sight was destroyed."),
    handler("onAllyDestroyed", "ally: Fighter", "An ally was destroyed."),
    handler(
        "onHit",
        "damage: number, attacker: Fighter?, cause: string, name: string",
        "You lost `damage` of shield and health. `cause` is \"weapon\", \"hazard\" or \"fog\"; `attacker` is nil out of sight.",
    ),
    handler("onBulletHit", "fighter: Fighter", "Your bullet hit a fighter in sight."),
    handler(
        "onCollision",
        "other: (Fighter | Obstacle)?",
        "You touched something: nil for the arena's wall.",
    ),
    handler("onMessage", "value: any, sender: Fighter", "An ally called `send`."),
    handler("onPickUp", "item: Item", "You took an item."),
    handler("onLand", "", "You reached the ground."),
    handler("onStage", "stage: number", "A stage of the zone began."),
    handler("onHazard", "hazard: Hazard", "You sensed a hazard for the first time."),
    handler("update", "", "Runs once a cycle, after that cycle's events."),
];
pub const UPDATE: usize = HANDLERS.len() - 1;
pub const ON_HAZARD: usize = UPDATE - 1;

pub const HANDLER_NAMES: [&str; HANDLERS.len()] = {
    let mut names = [""; HANDLERS.len()];
    let mut index = 0;
    while index < names.len() {
        names[index] = HANDLERS[index].name;
        index += 1;
    }
    names
};

#[derive(Clone)]
pub enum Event {
    EnemyShoot(FighterId),
    AllyShoot(FighterId),
    EnemyDestroyed(FighterId),
    AllyDestroyed(FighterId),
    Hit {
        damage: f32,
        attacker: Option<FighterId>,
        cause: Cause,
    },
    BulletHit(FighterId),
    Collision(Touched),
    Message(Rc<Value>, FighterId),
    PickUp(Name),
    Land,
    Stage(u32),
    /// With its index among the live hazards.
    Hazard(usize),
}

impl Event {
    /// Its index in `HANDLERS`.
    pub fn handler(&self) -> usize {
        match self {
            Self::EnemyShoot(_) => 0,
            Self::AllyShoot(_) => 1,
            Self::EnemyDestroyed(_) => 2,
            Self::AllyDestroyed(_) => 3,
            Self::Hit { .. } => 4,
            Self::BulletHit(_) => 5,
            Self::Collision(_) => 6,
            Self::Message(..) => 7,
            Self::PickUp(_) => 8,
            Self::Land => 9,
            Self::Stage(_) => 10,
            Self::Hazard(_) => ON_HAZARD,
        }
    }

    /// Events about enemies fire only in sight.
    pub fn is_heard_by(&self, host: &Host) -> bool {
        match *self {
            Self::EnemyShoot(id) | Self::EnemyDestroyed(id) | Self::BulletHit(id) => host.knows_of(id),
            _ => true,
        }
    }

    /// Pushes its handler's arguments, and gives their number.
    pub fn push_arguments(&self, host: &Host, stack: Stack) -> c_int {
        let before = stack.top();
        let push_fighter = |id: Option<FighterId>| {
            stack.push_optional(id.filter(|&id| host.knows_of(id)).map(|id| host.fighter(id)))
        };
        match *self {
            Self::EnemyShoot(id)
            | Self::AllyShoot(id)
            | Self::EnemyDestroyed(id)
            | Self::AllyDestroyed(id)
            | Self::BulletHit(id)
            | Self::Collision(Touched::Fighter(id)) => push_fighter(Some(id)),
            Self::Hit { damage, attacker, cause } => {
                stack.push_number(damage.into());
                push_fighter(attacker);
                stack.push_text(cause.kind());
                stack.push_text(cause.name());
            }
            Self::Collision(Touched::Obstacle(index)) => {
                // A reload may have just taken the obstacle away.
                stack.push_optional(
                    (index < host.world.config.arena.obstacles.len()).then(|| host.obstacle(index)),
                );
            }
            Self::Collision(Touched::Wall) => stack.push_nil(),
            Self::Message(ref value, sender) => {
                value.push(stack);
                push_fighter(Some(sender));
            }
            Self::PickUp(name) => {
                let head =
                    Family::Item.head(u32::MAX as usize, host.position(), host.world.config.loot.item_radius);
                stack.push_optional(host.world.config.items.get(&name).map(|item| host.item(head, item)));
            }
            Self::Land => {}
            Self::Stage(stage) => stack.push_number(stage.into()),
            Self::Hazard(index) => stack.push_optional(Some(host.hazard(index))),
        }
        stack.top() - before
    }
}

/// Each fighter's events for this cycle, oldest first.
#[derive(Default)]
pub struct Inboxes {
    pub events: Vec<Vec<Event>>,
    /// For each fighter, a bit for each handler that it listens with.
    pub listening: Vec<u32>,
}

impl Inboxes {
    fn post(&mut self, to: FighterId, event: Event) {
        if self.listening[to] >> event.handler() & 1 == 1 {
            self.events[to].push(event);
        }
    }

    pub fn post_to_allies(&mut self, world: &World, from: FighterId, event: &Event) {
        let size = world.config.game.team_size as usize;
        let first = world.crowd.members[from].team * size;
        for ally in (first..first + size).filter(|&ally| ally != from) {
            self.post(ally, event.clone());
        }
    }

    /// To enemies that may be near enough to see; each checks its own sight as it reads.
    fn post_to_enemies(&mut self, world: &World, about: FighterId, reach: f32, event: &Event) {
        let member = world.crowd.members[about];
        for (_, enemy) in world.crowd.strip.within(member.position, reach) {
            if world.crowd.members[enemy].team != member.team {
                self.post(enemy, event.clone());
            }
        }
    }

    /// `reach` is the farthest that anyone sees another fighter's centre.
    pub fn deliver(&mut self, world: &World, outcomes: &[Outcome], reach: f32) {
        let anyone = self.listening.iter().fold(0, |all, bits| all | bits);
        let is_wanted = |event: &Event| anyone >> event.handler() & 1 == 1;
        for outcome in outcomes {
            let (about, to_allies, to_enemies) = match *outcome {
                Outcome::Shot { fighter, .. } => {
                    (fighter, Event::AllyShoot(fighter), Event::EnemyShoot(fighter))
                }
                Outcome::Destroyed { fighter, .. } => {
                    (fighter, Event::AllyDestroyed(fighter), Event::EnemyDestroyed(fighter))
                }
                _ => {
                    self.deliver_personal(outcome);
                    continue;
                }
            };
            if is_wanted(&to_allies) {
                self.post_to_allies(world, about, &to_allies);
            }
            if is_wanted(&to_enemies) {
                self.post_to_enemies(world, about, reach, &to_enemies);
            }
        }
    }

    fn deliver_personal(&mut self, outcome: &Outcome) {
        match *outcome {
            Outcome::Hit { fighter, attacker, cause, shield, health, .. } => {
                self.post(fighter, Event::Hit { damage: shield + health, attacker, cause });
                if let (Some(shooter), Cause::Weapon(_)) = (attacker, cause) {
                    self.post(shooter, Event::BulletHit(fighter));
                }
            }
            Outcome::Collided { fighter, with, .. } => self.post(fighter, Event::Collision(with)),
            Outcome::PickedUp { fighter, item } => self.post(fighter, Event::PickUp(item)),
            Outcome::Landed { fighter } => self.post(fighter, Event::Land),
            Outcome::StageBegan { stage } => {
                (0..self.events.len()).for_each(|fighter| self.post(fighter, Event::Stage(stage)))
            }
            _ => {}
        }
    }
}
