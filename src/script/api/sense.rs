//! The senses, which return new objects.

use super::{Pushed, optional_number, wrong};
use crate::frame::Presence;
use crate::script::host::Host;
use crate::script::luau::{Arg, Function, Stack, function};
use crate::script::objects::Family;
use crate::script::senses::Sense;

fn range(stack: Stack) -> f32 {
    optional_number(stack, 1, "range").map_or(f32::INFINITY, |range| range.max(0.0))
}

/// Pushes the object that a sense found at `index`.
#[inline]
pub fn push_found(host: &Host, stack: Stack, sense: Sense, index: usize) {
    match sense {
        Sense::Enemies | Sense::Allies => stack.push_optional(Some(host.fighter(index))),
        Sense::Bullets => stack.push_optional(Some(host.bullet(index))),
        Sense::Hazards => stack.push_optional(Some(host.hazard(index))),
        Sense::Obstacles => stack.push_optional(Some(host.obstacle(index))),
        Sense::Landmarks => stack.push_optional(Some(host.landmark(index))),
        Sense::Loot => match host.world.loot.pile(index as u32) {
            Some(pile) if pile.is_container => stack.push_optional(Some(host.container(index, pile))),
            pile => stack
                .push_optional(pile.map(|pile| host.item(host.head_of_pile(index, pile), &pile.contents[0]))),
        },
    }
}

#[inline]
fn list(host: &Host, stack: Stack, sense: Sense) -> Pushed {
    let range = range(stack);
    let found = &mut *host.world.scratch.found.borrow_mut();
    host.sense(sense, range, found);
    stack.meter().charge(found.len());
    stack.push_list(found.iter(), |&(_, index)| push_found(host, stack, sense, index));
    Pushed
}

fn nearest(host: &Host, stack: Stack, sense: Sense, found: impl Iterator<Item = (f32, usize)>) -> Pushed {
    let mut looked_at = 0;
    let nearest = found.inspect(|_| looked_at += 1).min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    stack.meter().charge(looked_at / 8);
    nearest.map_or_else(|| stack.push_nil(), |(_, index)| push_found(host, stack, sense, index));
    Pushed
}

fn closest_upgrade(host: &Host, stack: Stack) -> Pushed {
    let reach = range(stack).min(host.me.stats.sight_range) + host.world.config.loot.item_radius;
    let mut scanned: usize = 0;
    let upgrades = host
        .world
        .loot
        .within(host.position(), reach)
        .inspect(|_| scanned += 1)
        .filter(|(.., pile)| pile.contents.iter().any(|item| host.is_upgrade(item)));
    let pushed = nearest(host, stack, Sense::Loot, upgrades.map(|(squared, uid, _)| (squared, uid as usize)));
    stack.meter().charge(4 + scanned / 8);
    pushed
}

fn refresh(host: &Host, stack: Stack) -> Pushed {
    let id = if let Arg::Object(head) = stack.arg(1) { Family::Fighter.number_of(head) } else { None };
    let id = id.unwrap_or_else(|| wrong(stack, 1, "fighter", "a fighter"));
    let is_alive =
        host.world.crowd.members.get(id).is_some_and(|member| member.presence != Presence::Destroyed);
    stack.push_optional((is_alive && host.knows_of(id)).then(|| host.fighter(id)));
    Pushed
}

pub const FUNCTIONS: &[Function] = &[
    function!(
        c"enemies",
        "(range: number?): { Fighter }",
        "Landed enemies in sight. Every list is nearest first, and `range` shortens its reach.",
        |host, stack| list(host, stack, Sense::Enemies)
    ),
    function!(
        c"closestEnemy",
        "(range: number?): Fighter?",
        "The nearest enemy in sight, or nil.",
        |host, stack| nearest(
            host,
            stack,
            Sense::Enemies,
            host.enemies_within(range(stack).min(host.me.stats.sight_range))
        )
    ),
    function!(
        c"allies",
        "(range: number?): { Fighter }",
        "Living allies at any distance, without `me`.",
        |host, stack| list(host, stack, Sense::Allies)
    ),
    function!(
        c"refresh",
        "(fighter: Fighter): Fighter?",
        "The same fighter as it is now, or nil if it is destroyed or out of sight.",
        refresh
    ),
    function!(
        c"bullets",
        "(range: number?): { Bullet }",
        "Bullets in sight that can hurt you.",
        |host, stack| list(host, stack, Sense::Bullets)
    ),
    function!(
        c"hazards",
        "(range: number?): { Hazard }",
        "Hazards in sight, from their warning on.",
        |host, stack| list(host, stack, Sense::Hazards)
    ),
    function!(c"loot", "(range: number?): { Item }", "Items and containers in sight.", |host, stack| {
        list(host, stack, Sense::Loot)
    }),
    function!(
        c"closestUpgrade",
        "(range: number?): Item?",
        "The nearest loot in sight that is an upgrade, or nil.",
        closest_upgrade
    ),
    function!(c"obstacles", "(range: number?): { Obstacle }", "Obstacles in sight.", |host, stack| list(
        host,
        stack,
        Sense::Obstacles
    )),
    function!(
        c"landmarks",
        "(range: number?): { Landmark }",
        "The map's landmarks, at any distance.",
        |host, stack| list(host, stack, Sense::Landmarks)
    ),
];
