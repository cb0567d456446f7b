//! Shooting, looting and talking. Each says whether it was accepted.

use std::rc::Rc;

use super::{line, wrong};
use crate::frame::PickUp;
use crate::limits;
use crate::script::host::Host;
use crate::script::luau::{Arg, Function, Stack, Value, function};
use crate::script::objects::Family;
use crate::sim::pick_up::claim;
use crate::sim::weapon::{can_repair, can_shoot};

fn pick_up(host: &Host, stack: Stack) -> bool {
    let asked = match stack.arg(1) {
        Arg::Nil => Some(PickUp::Nearest),
        Arg::Object(head) => Family::Item.number_of(head).map(|uid| PickUp::Item(uid as u32)),
        _ => None,
    };
    let asked = Some(asked.unwrap_or_else(|| wrong(stack, 1, "item", "an item")));
    let world = host.world;
    let accepted = host.me.body.is_landed()
        && claim(world.config, world.loot, host.position(), host.me.loadout, asked).is_some();
    if accepted {
        host.ask(|intent| intent.pick_up = asked);
    }
    accepted
}

fn send(host: &Host, stack: Stack) -> bool {
    let value = Value::copy(stack, 1).unwrap_or_else(|why| stack.refuse(&why));
    host.speak(|spoken| {
        let has_room = spoken.messages.len() < limits::MESSAGES_A_CYCLE;
        spoken.messages.extend(has_room.then(|| Rc::new(value)));
        has_room
    })
}

pub const FUNCTIONS: &[Function] = &[
    function!(
        c"shoot",
        "(): boolean",
        "Fires the way the fighter faces now. Refused in the air, while cooling down or overheated.",
        |host, _| {
            host.ask(|intent| intent.shoot = true);
            can_shoot(host.me.body, host.me.pools)
        }
    ),
    function!(
        c"pickUp",
        "(item: Item?): boolean",
        "Takes an item within reach, or the nearest of any use. With two weapons, it replaces the one in hand.",
        pick_up
    ),
    function!(
        c"swapWeapon",
        "(): boolean",
        "Changes to the spare weapon, after any shot in this cycle.",
        |host, _| {
            host.ask(|intent| intent.swap_weapon = true);
            host.me.loadout.spare_weapon().is_some()
        }
    ),
    function!(
        c"repair",
        "(): boolean",
        "Uses a kit, which restores health over a few seconds.",
        |host, _| {
            host.ask(|intent| intent.repair = true);
            can_repair(host.me.pools, host.me.stats, host.me.loadout, host.world.zone)
        }
    ),
    function!(
        c"send",
        "(value: any): boolean",
        "Gives every ally a copy in the next cycle: numbers, text, vectors, objects, and tables of them.",
        send
    ),
    function!(
        c"say",
        "(text: string): boolean",
        "Puts a line in chat, at most once a second.",
        |host, stack| {
            let text = line(stack, 1, limits::SAY_CHARS);
            host.may_say && host.speak(|spoken| spoken.said.is_none() && spoken.said.replace(text).is_none())
        }
    ),
];
