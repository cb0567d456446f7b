//! How a function of the script API is declared and called.

use std::ffi::{CStr, c_int};

use mlua::ffi;

use super::Stack;
use crate::script::host::Host;

/// A function of the script API.
pub struct Function {
    pub name: &'static CStr,
    /// Its parameters and result, as written in Luau's type definitions.
    pub signature: &'static str,
    pub doc: &'static str,
    pub entry: ffi::lua_CFunction,
}

/// Makes a `Function` from a closure that takes the host and the stack, and returns what to push.
macro_rules! function {
    ($name:literal, $signature:literal, $doc:literal, $body:expr) => {{
        extern "C-unwind" fn entry(state: *mut mlua::lua_State) -> std::ffi::c_int {
            Function::answer(state, $body)
        }
        Function { name: $name, signature: $signature, doc: $doc, entry }
    }};
}
pub(in crate::script) use function;

impl Function {
    /// The body of every API function; see `function!`.
    #[inline]
    pub fn answer<R: crate::script::api::Reply>(
        state: *mut ffi::lua_State,
        body: impl FnOnce(&Host, Stack) -> R,
    ) -> c_int {
        let stack = Stack(state);
        stack.with_host(|host| body(host, stack)).push(stack)
    }
}
