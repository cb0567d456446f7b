//! Describes what a script could see in a cycle, for the inspector.

use super::api::push_found;
use super::events::{Event, HANDLERS};
use super::host::Host;
use super::luau::{Arg, Stack, Value};
use super::pilot::{Bulletin, Pilot, TeamVm, memory_limit};
use super::senses::Sense;
use crate::frame::Trace;

const SENSES: [(&str, Sense); 6] = [
    ("enemies", Sense::Enemies),
    ("allies", Sense::Allies),
    ("bullets", Sense::Bullets),
    ("hazards", Sense::Hazards),
    ("loot", Sense::Loot),
    ("obstacles", Sense::Obstacles),
];
const MOST_LISTED: usize = 40;
/// The fields that sum up an object in one line.
const TELLING_FIELDS: [&str; 8] = ["name", "team", "id", "health", "weapon", "strength", "tier", "isUpgrade"];

fn summary(stack: Stack, index: i32) -> String {
    let telling = stack.describe(index).into_iter().filter(|(name, _)| TELLING_FIELDS.contains(name));
    let fields: Vec<String> = telling.map(|(name, value)| format!("{name} {value}")).collect();
    if fields.is_empty() {
        Value::copy(stack, index).map_or_else(|why| why, |value| value.to_string())
    } else {
        fields.join(", ")
    }
}

/// Objects are described in a spare VM, so that the script's own is left exactly as it was.
pub fn trace(host: &Host, bulletin: &Bulletin, pilot: Option<&Pilot>, events: &[Event]) -> Trace {
    let budget = host.world.config.game.script_steps;
    let mut trace = Trace {
        cycle: host.world.cycle,
        sight_range: host.me.stats.sight_range,
        steps: (pilot.map_or(0, |pilot| budget - pilot.tenant.meter().steps_left().min(budget)), budget),
        memory: (pilot.map_or(0, |pilot| pilot.tenant.meter().own_bytes()), memory_limit(host.world)),
        ..Trace::default()
    };
    let describe = |stack: Stack| {
        stack.push_optional(Some(host.myself()));
        trace.state = stack.describe(-1);
        stack.pop(1);
        let mut found = Vec::new();
        for (name, sense) in SENSES {
            host.sense(sense, f32::INFINITY, &mut found);
            let describe = |&(_, index): &(f32, usize)| {
                push_found(host, stack, sense, index);
                let place =
                    if let Arg::Object(head) = stack.arg(-1) { head.position } else { host.position() };
                let text = summary(stack, -1);
                stack.pop(1);
                (place, text)
            };
            trace.senses.push((name, found.iter().take(MOST_LISTED).map(describe).collect()));
        }
        for event in events.iter().filter(|event| event.is_heard_by(host)).take(MOST_LISTED) {
            let count = event.push_arguments(host, stack);
            let arguments: Vec<String> = (-count..0).map(|index| summary(stack, index)).collect();
            stack.pop(count);
            trace.events.push(format!("{}({})", HANDLERS[event.handler()].name, arguments.join("; ")));
        }
    };
    if let Err(failed) = TeamVm::new(host, bulletin).and_then(|spare| spare.run_as_nobody(host, describe)) {
        trace.events.push(failed);
    }
    trace
}
