//! Moving and turning.

use bevy::math::Vec2;

use super::{finite, optional_number, target, wrong};
use crate::script::host::Host;
use crate::script::luau::{Arg, Function, Stack, function};

fn amount(stack: Stack, index: i32) -> f32 {
    optional_number(stack, index, "amount").unwrap_or(1.0)
}

fn thrust(host: &Host, throttle: Vec2) {
    host.ask(|intent| intent.thrust += throttle);
}

fn turn(host: &Host, share: f32) {
    host.ask(|intent| intent.turn += share);
}

pub const FUNCTIONS: &[Function] = &[
    function!(
        c"moveForward",
        "(amount: number?)",
        "Thrusts along the nose. `amount` is 1 if left out. A cycle's requests add up, to at most 1.",
        |host, stack| thrust(host, host.nose() * amount(stack, 1))
    ),
    function!(c"moveBackward", "(amount: number?)", "Thrusts away from the nose.", |host, stack| thrust(
        host,
        host.nose() * -amount(stack, 1)
    )),
    function!(c"moveLeft", "(amount: number?)", "Thrusts to the fighter's left.", |host, stack| thrust(
        host,
        host.nose().perp() * -amount(stack, 1)
    )),
    function!(c"moveRight", "(amount: number?)", "Thrusts to the fighter's right.", |host, stack| thrust(
        host,
        host.nose().perp() * amount(stack, 1)
    )),
    function!(
        c"move",
        "(throttle: vector)",
        "Thrusts along a vector on world axes. Length 1 is full throttle.",
        |host, stack| match stack.arg(1) {
            Arg::Vector(throttle) => thrust(host, throttle.map(finite)),
            _ => wrong(stack, 1, "throttle", "a vector"),
        }
    ),
    function!(
        c"moveToward",
        "(target: Target, amount: number?)",
        "Thrusts straight at a target, without turning or braking. A negative amount flees.",
        |host, stack| thrust(
            host,
            (target(host, stack, 1).position - host.position()).normalize_or_zero() * amount(stack, 2)
        )
    ),
    function!(c"boost", "()", "Spends energy for more thrust and speed in this cycle.", |host, _| host
        .ask(|intent| intent.boost = true)),
    function!(c"dive", "()", "Falls faster in this cycle of the drop.", |host, _| host
        .ask(|intent| intent.dive = true)),
    function!(
        c"turnLeft",
        "(amount: number?)",
        "Turns anticlockwise, by a share of turn speed. A cycle's requests add up, to at most 1.",
        |host, stack| turn(host, -amount(stack, 1))
    ),
    function!(c"turnRight", "(amount: number?)", "Turns clockwise.", |host, stack| turn(
        host,
        amount(stack, 1)
    )),
    function!(
        c"turnToward",
        "(target: Target)",
        "Turns to face a target, and never overshoots. The last call in a cycle counts.",
        |host, stack| {
            let face = target(host, stack, 1).position - host.position();
            host.ask(|intent| intent.face = face);
        }
    ),
];
