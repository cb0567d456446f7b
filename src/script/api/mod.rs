//! The functions that scripts call, each with the signature and description that its reference shows.

mod act;
mod debug;
mod helpers;
mod sense;
mod steer;

use std::ffi::c_int;

use bevy::math::Vec2;

use super::host::Host;
use super::luau::{Arg, Function, Head, Stack};
pub use sense::push_found;

pub const GROUPS: [(&str, &[Function]); 5] = [
    ("Move and turn", steer::FUNCTIONS),
    ("Act", act::FUNCTIONS),
    ("Sense", sense::FUNCTIONS),
    ("Helpers", helpers::FUNCTIONS),
    ("Debug", debug::FUNCTIONS),
];

/// Far beyond any arena or throttle, and small enough that sums and squares stay finite.
const LARGEST: f32 = 1e9;

/// What an API function returns to the script.
pub trait Reply {
    /// Pushes it, and gives the number of values.
    fn push(self, stack: Stack) -> c_int;
}

/// The function has pushed its one result itself.
pub struct Pushed;

macro_rules! replies {
    ($($type:ty => |$stack:pat_param, $value:pat_param| $push:expr, $count:literal;)*) => {$(
        impl Reply for $type {
            fn push(self, $stack: Stack) -> c_int {
                let $value = self;
                $push;
                $count
            }
        }
    )*};
}
replies! {
    bool => |stack, flag| stack.push_bool(flag), 1;
    f32 => |stack, number| stack.push_number(number.into()), 1;
    u32 => |stack, number| stack.push_number(number.into()), 1;
    Vec2 => |stack, vector| stack.push_vector(vector), 1;
}

impl Reply for () {
    fn push(self, _: Stack) -> c_int {
        0
    }
}

impl Reply for Pushed {
    fn push(self, _: Stack) -> c_int {
        1
    }
}

#[cold]
fn wrong(stack: Stack, index: c_int, name: &str, wanted: &str) -> ! {
    stack.refuse(&format!("argument {index} ({name}) must be {wanted}, not {}", stack.type_name(index)))
}

/// NaN counts as 0, and infinity as very large.
fn finite(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-LARGEST, LARGEST) }
}

#[inline]
fn optional_number(stack: Stack, index: c_int, name: &str) -> Option<f32> {
    match stack.arg(index) {
        Arg::Nil => None,
        Arg::Number(number) => Some(finite(number as f32)),
        _ => wrong(stack, index, name, "a number"),
    }
}

fn number(stack: Stack, index: c_int, name: &str) -> f32 {
    optional_number(stack, index, name).unwrap_or_else(|| wrong(stack, index, name, "a number"))
}

/// A vector, or anything with a `position`. A place that is NaN counts as the fighter's own.
#[inline]
fn target(host: &Host, stack: Stack, index: c_int) -> Head {
    let point = |position| Head { uid: -1.0, position, radius: 0.0 };
    let refuse = || wrong(stack, index, "target", "a vector or have a position");
    let head = match stack.arg(index) {
        Arg::Vector(position) => point(position),
        Arg::Object(head) => head,
        Arg::Table => {
            stack.push_field(index, c"position");
            let Arg::Vector(position) = stack.arg(-1) else { refuse() };
            stack.pop(1);
            point(position)
        }
        _ => refuse(),
    };
    let position = if head.position.is_nan() {
        host.position()
    } else {
        head.position.clamp(Vec2::splat(-LARGEST), Vec2::splat(LARGEST))
    };
    Head { position, ..head }
}

/// The arguments from `first` on as one line of plain text, as `print` joins them.
fn line(stack: Stack, first: c_int, most_chars: usize) -> String {
    let mut bytes = Vec::new();
    for index in first..=stack.top() {
        bytes.extend((index > first).then_some(b' '));
        stack.write_text(index, 4 * most_chars, &mut bytes);
    }
    stack.meter().charge(stack.top() as usize + bytes.len() / 16);
    crate::text::plain(&String::from_utf8_lossy(&bytes)).chars().take(most_chars).collect()
}
