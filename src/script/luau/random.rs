//! `math.random` and `math.randomseed`, with a stream for each fighter. A seed gives the numbers
//! that it does in plain Luau.

use std::ffi::c_int;

use mlua::ffi;
use rand::Rng;
use rand_pcg::Pcg32;

use super::Stack;

pub(super) fn seeded(seed: i32) -> Pcg32 {
    const LUAU_STREAM: u64 = 52;
    Pcg32::new(seed as u64, LUAU_STREAM)
}

fn integer(stack: Stack, index: c_int) -> c_int {
    // SAFETY: it only raises an error if the argument is no number.
    unsafe { ffi::luaL_checkinteger_(stack.0, index) }
}

pub(super) extern "C-unwind" fn reseed(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    stack.tenant().random.replace(seeded(integer(stack, 1)));
    0
}

pub(super) extern "C-unwind" fn draw(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    let random = &stack.tenant().random;
    let between = |low: c_int, high: c_int| {
        if low > high {
            stack.refuse("the interval is empty");
        }
        let count = u64::from(high.abs_diff(low)) + 1;
        f64::from(low) + ((count * u64::from(random.borrow_mut().next_u32())) >> 32) as f64
    };
    stack.push_number(match stack.top() {
        0 => random.borrow_mut().next_u64() as f64 / 2_f64.powi(64),
        1 => between(1, integer(stack, 1)),
        2 => between(integer(stack, 1), integer(stack, 2)),
        _ => stack.refuse("it takes at most two arguments"),
    });
    1
}
