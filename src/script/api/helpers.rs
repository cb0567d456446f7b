//! Geometry that most scripts need, done in Rust.

use bevy::math::Vec2;

use super::{finite, number, optional_number, target};
use crate::geometry::intercept;
use crate::script::host::Host;
use crate::script::luau::{Arg, Function, Stack, function};
use crate::script::objects::{Family, Fighter};

/// `isFacing` allows at least this, in radians, so that a point can be faced.
const LEAST_TOLERANCE: f32 = 0.05;
/// World units of a line of sight that cost one step.
const UNITS_A_STEP: f32 = 500.0;

fn is_facing(host: &Host, stack: Stack) -> bool {
    let target = target(host, stack, 1);
    let offset = target.position - host.position();
    if let Some(tolerance) = optional_number(stack, 2, "tolerance") {
        return host.angle_to(target.position).abs() <= tolerance;
    }
    let (ahead, aside) = (host.nose().dot(offset), host.nose().perp_dot(offset).abs());
    ahead >= 0.0 && aside <= target.radius.max(ahead * LEAST_TOLERANCE)
}

fn can_see(host: &Host, stack: Stack) -> bool {
    let (target, terrain) = (target(host, stack, 1), &host.world.config.arena.terrain);
    let travel = (target.position - host.position()).clamp_length_max(2.0 * terrain.half_size().length());
    stack.meter().charge((travel.length() / UNITS_A_STEP) as usize);
    let width = host.me.loadout.weapon().as_weapon().radius;
    terrain
        .sweep_obstacles(host.position(), travel, width)
        .is_none_or(|(_, index)| Family::Obstacle.number_of(target) == Some(index))
}

fn lead_shot(host: &Host, stack: Stack) -> Vec2 {
    let position = target(host, stack, 1).position;
    let velocity = match (stack.object::<Fighter>(1), stack.arg(1)) {
        (Some(fighter), _) => fighter.velocity,
        (None, Arg::Vector(_)) => Vec2::ZERO,
        (None, _) => {
            stack.push_field(1, c"velocity");
            if let Arg::Vector(velocity) = stack.arg(-1) { velocity } else { Vec2::ZERO }
        }
    };
    intercept(
        host.position(),
        position,
        velocity.map(finite),
        host.me.loadout.weapon().as_weapon().shoot_speed,
    )
}

fn waypoint_to(host: &Host, stack: Stack) -> Vec2 {
    let (goal, arena) = (target(host, stack, 1).position, &host.world.config.arena);
    if !host.me.body.is_landed() {
        return goal;
    }
    let (waypoint, searched) = arena.routes().waypoint(&arena.terrain, host.position(), goal);
    stack.meter().charge(4 + 8 * searched as usize);
    waypoint
}

pub const FUNCTIONS: &[Function] = &[
    function!(
        c"vec",
        "(x: number, y: number): vector",
        "Makes one of Luau's vectors, which have `+`, `-`, `*` and the `vector` library.",
        |_, stack| Vec2::new(number(stack, 1, "x"), number(stack, 2, "y"))
    ),
    function!(c"distanceTo", "(target: Target): number", "From centre to centre.", |host, stack| target(
        host, stack, 1
    )
    .position
    .distance(host.position())),
    function!(
        c"directionTo",
        "(target: Target): vector",
        "A vector of length 1, or of length 0 if the target is here.",
        |host, stack| (target(host, stack, 1).position - host.position()).normalize_or_zero()
    ),
    function!(
        c"angleTo",
        "(target: Target): number",
        "Radians from the nose, from -pi to pi. Clockwise is positive.",
        |host, stack| host.angle_to(target(host, stack, 1).position)
    ),
    function!(
        c"isFacing",
        "(target: Target, tolerance: number?): boolean",
        "Whether the nose is within `tolerance` radians of it. By default: within its radius, or 0.05.",
        is_facing
    ),
    function!(
        c"canSee",
        "(target: Target): boolean",
        "Whether a bullet could reach it with no obstacle in the way.",
        can_see
    ),
    function!(
        c"leadShot",
        "(fighter: Target): vector",
        "Where to aim to hit it if it keeps its velocity.",
        lead_shot
    ),
    function!(
        c"waypointTo",
        "(target: Target): vector",
        "Where to head now to reach it around obstacles. It doesn't avoid hazards.",
        waypoint_to
    ),
    function!(
        c"fogLevelAt",
        "(target: Target): number",
        "The level of fog there, and 0 where it is safe.",
        |host, stack| host.world.zone.fog_level_at(target(host, stack, 1).position)
    ),
    function!(c"stepsLeft", "(): number", "What is left of this cycle's budget.", |_, stack| stack
        .meter()
        .steps_left()),
];
