//! The standard library as scripts get it: nothing that reaches outside, and nothing free that is big.

use std::ffi::{CStr, c_int};

use mlua::ffi;

use super::{Arg, Stack, random, text};

/// Table entries or string bytes that a library call handles for one step.
const ENTRIES_A_STEP: usize = 8;
const BYTES_A_STEP: usize = 64;
const COMPARISONS_A_STEP: usize = 1024;

type Cost = fn(Stack) -> usize;

/// Luau counts a library call as one step whatever its size, so these are charged before they run.
const CHARGED: [(&CStr, &[&CStr], Cost); 15] = [
    (c"table", &[c"clear", c"clone", c"concat", c"find", c"maxn", c"foreach", c"foreachi"], by_size),
    (c"_G", &[c"tonumber"], by_size),
    (c"_G", &[c"unpack"], unpacked),
    (c"table", &[c"unpack"], unpacked),
    (c"string", &[c"byte"], bytes_asked_for),
    (c"table", &[c"sort"], |stack| length(stack, 1) * length(stack, 1).max(1).ilog2() as usize / 2),
    (c"table", &[c"insert"], |stack| if stack.top() > 2 { shifted(stack) } else { 0 }),
    (c"table", &[c"remove"], |stack| if stack.top() > 1 { shifted(stack) } else { 0 }),
    (c"table", &[c"move"], |stack| (number(stack, 3) - number(stack, 2)) as usize / ENTRIES_A_STEP),
    (c"table", &[c"create"], |stack| number(stack, 1) as usize / (8 * ENTRIES_A_STEP)),
    (c"string", &[c"rep"], |stack| {
        (length(stack, 1).max(1) as f64 * number(stack, 2)) as usize / BYTES_A_STEP
    }),
    (c"string", &[c"format", c"lower", c"upper", c"reverse", c"pack", c"unpack"], by_size),
    (c"string", &[c"find", c"match", c"gmatch", c"gsub", c"split"], searched),
    (c"utf8", &[c"len", c"offset", c"codepoint"], by_size),
    (c"buffer", &[c"copy", c"fill", c"fromstring", c"tostring", c"readstring", c"writestring"], by_size),
];

/// Luau's own would show addresses, and give a whole team one stream of random numbers.
const REPLACED: [(&CStr, &CStr, ffi::lua_CFunction); 3] = [
    (c"_G", c"tostring", text::tostring),
    (c"math", c"random", random::draw),
    (c"math", c"randomseed", random::reseed),
];

fn length(stack: Stack, index: c_int) -> usize {
    // SAFETY: any index may be asked for its length.
    unsafe { ffi::lua_objlen(stack.0, index) }
}

fn number(stack: Stack, index: c_int) -> f64 {
    // SAFETY: any index may be read as a number; the library converts strings the same way.
    unsafe { ffi::lua_tonumber(stack.0, index) }
}

fn by_size(stack: Stack) -> usize {
    let size = |index| {
        length(stack, index)
            / if matches!(stack.arg(index), Arg::Table) { ENTRIES_A_STEP } else { BYTES_A_STEP }
    };
    (1..=stack.top()).map(size).sum()
}

/// At worst, all of the pattern is tried at each byte of the text.
fn searched(stack: Stack) -> usize {
    by_size(stack) + length(stack, 1).saturating_mul(length(stack, 2)) / COMPARISONS_A_STEP
}

/// For the entries after the position in the second argument.
fn shifted(stack: Stack) -> usize {
    (length(stack, 1) as f64 - number(stack, 2)) as usize / ENTRIES_A_STEP
}

fn number_or(stack: Stack, index: c_int, default: f64) -> f64 {
    if matches!(stack.arg(index), Arg::Nil) { default } else { number(stack, index) }
}

/// The range may run far past the table's end.
fn unpacked(stack: Stack) -> usize {
    (number_or(stack, 3, length(stack, 1) as f64) - number_or(stack, 2, 1.0) + 1.0) as usize / ENTRIES_A_STEP
}

/// Each byte becomes a value, so it costs as much as a table's entry.
fn bytes_asked_for(stack: Stack) -> usize {
    let size = length(stack, 1) as f64;
    let from_start = |position: f64| if position < 0.0 { size + position + 1.0 } else { position };
    let first = number_or(stack, 2, 1.0);
    let last = from_start(number_or(stack, 3, first)).min(size);
    (last - from_start(first).max(1.0) + 1.0) as usize / ENTRIES_A_STEP
}

/// Interpolated strings come through here too.
unsafe extern "C-unwind" fn charged_format(state: *mut ffi::lua_State) -> c_int {
    Stack(state).convert_format_arguments();
    // SAFETY: this closure has the upvalues that `charged` reads.
    unsafe { charged(state) }
}

/// Its upvalues are the library's own function, and its row in `CHARGED`.
unsafe extern "C-unwind" fn charged(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    stack.meter().charge(CHARGED[number(stack, ffi::lua_upvalueindex(2)) as usize].2(stack));
    if stack.meter().is_overdrawn() {
        stack.meter().check(stack);
    }
    // SAFETY: none of the functions in `CHARGED` has upvalues or yields, so each can run in this frame.
    unsafe { ffi::lua_tocfunction(state, ffi::lua_upvalueindex(1)).map_or(0, |original| original(state)) }
}

/// Opens the libraries. There is no `os` or `debug`, so no clock, and no way to load code.
pub(super) fn open_libraries(stack: Stack) {
    let state = stack.0;
    let libraries: [ffi::lua_CFunction; 9] = [
        ffi::luaopen_base,
        ffi::luaopen_coroutine,
        ffi::luaopen_table,
        ffi::luaopen_string,
        ffi::luaopen_math,
        ffi::luaopen_utf8,
        ffi::luaopen_bit32,
        ffi::luaopen_buffer,
        ffi::luaopen_vector,
    ];
    // SAFETY: every push below is matched by a pop or a call.
    unsafe {
        for open in libraries {
            ffi::lua_pushcfunction(state, open);
            stack.call(0);
        }
        for name in [c"getfenv", c"setfenv", c"newproxy", c"gcinfo"] {
            stack.push_nil();
            ffi::lua_setglobal(state, name.as_ptr());
        }
        for (row, (library, names, _)) in CHARGED.into_iter().enumerate() {
            ffi::lua_getglobal(state, library.as_ptr());
            for name in names {
                stack.push_field(-1, name);
                stack.push_number(row as f64);
                let entry: ffi::lua_CFunction = if *name == c"format" { charged_format } else { charged };
                ffi::lua_pushcclosured(state, entry, name.as_ptr(), 2);
                ffi::lua_setfield(state, -2, name.as_ptr());
            }
            stack.pop(1);
        }
        for (library, name, entry) in REPLACED {
            ffi::lua_getglobal(state, library.as_ptr());
            ffi::lua_pushcfunctiond(state, entry, name.as_ptr());
            ffi::lua_setfield(state, -2, name.as_ptr());
            stack.pop(1);
        }
    }
}
