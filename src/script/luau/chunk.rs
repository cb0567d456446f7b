//! Loading a file's code: once for the team, and with globals of its own for each fighter.

use std::ffi::{CString, c_int};

use mlua::ffi;
use xxhash_rust::xxh3::xxh3_64;

use super::Stack;
use super::require::require;
use super::tenant::{COMMON, Own};
use crate::script::source::Chunk;

// SAFETY, throughout: each push is matched by a pop, a store or a call.
impl Stack {
    /// Runs the script's top-level code.
    pub fn run_main(self, chunk: &Chunk) {
        self.push_own(Own::Globals);
        self.load(chunk, "");
        self.call(0);
    }

    /// Turns the empty table on top into a chunk's own globals, and replaces it with the chunk.
    /// `path` is the chunk's path within the script's folder, and is empty for the main one.
    pub(super) fn load(self, chunk: &Chunk, path: &str) {
        self.fill_globals(path);
        self.push_common_code(chunk);
        unsafe {
            ffi::lua_clonefunction(self.0, -1);
            ffi::lua_pushvalue(self.0, -3);
            ffi::lua_setfenv(self.0, -2);
            ffi::lua_replace(self.0, -3);
        }
        self.pop(1);
    }

    fn fill_globals(self, path: &str) {
        unsafe {
            self.push_text(path);
            ffi::lua_pushcclosured(self.0, require, c"require".as_ptr(), 1);
            ffi::lua_rawsetfield(self.0, -2, c"require".as_ptr());
            // Copied in, since Luau looks these up on every use and the metatable would slow that.
            for name in [c"me", c"game", c"zone"] {
                ffi::lua_getglobal(self.0, name.as_ptr());
                ffi::lua_rawsetfield(self.0, -2, name.as_ptr());
            }
            ffi::lua_newtable(self.0);
            ffi::lua_pushvalue(self.0, ffi::LUA_GLOBALSINDEX);
            ffi::lua_setfield(self.0, -2, c"__index".as_ptr());
            ffi::lua_pushcfunction(self.0, note_new_global);
            ffi::lua_setfield(self.0, -2, c"__newindex".as_ptr());
            self.push_bool(false);
            ffi::lua_setfield(self.0, -2, c"__metatable".as_ptr());
            ffi::lua_setmetatable(self.0, -2);
            ffi::lua_setsafeenv(self.0, -1, 1);
        }
    }

    /// Pushes the chunk as a function that is only ever cloned. Its globals are no fighter's, so
    /// Luau shares none of the closures within it.
    fn push_common_code(self, chunk: &Chunk) {
        let (bytecode, name) = (&chunk.bytecode, format!("={}", chunk.source.path));
        // A file may have changed by the time a stopped fighter starts again.
        let key = format!("{name} {}", xxh3_64(bytecode));
        let [name, key] = [name, key].map(|text| CString::new(text).unwrap_or_default());
        unsafe {
            if ffi::lua_rawgetfield(self.0, ffi::LUA_REGISTRYINDEX, key.as_ptr()) == ffi::LUA_TFUNCTION {
                return;
            }
            self.pop(1);
            ffi::lua_setmemcat(self.0, COMMON);
            let status = ffi::luau_load(self.0, name.as_ptr(), bytecode.as_ptr().cast(), bytecode.len(), 0);
            ffi::lua_setmemcat(self.0, self.tenant().category);
            if status != ffi::LUA_OK {
                ffi::lua_error(self.0);
            }
            ffi::lua_pushvalue(self.0, -1);
            ffi::lua_rawsetfield(self.0, ffi::LUA_REGISTRYINDEX, key.as_ptr());
        }
    }
}

/// Sees each global as it is first made, so that events nobody handles cost nothing.
unsafe extern "C-unwind" fn note_new_global(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    let (handlers, defined) = (stack.shared().handlers, &stack.tenant().defined);
    if let Some(index) =
        stack.with_bytes(2, |name| handlers.iter().position(|handler| Some(handler.as_bytes()) == name))
    {
        defined.set(defined.get() | 1 << index);
    }
    unsafe { ffi::lua_rawset(state, 1) };
    0
}
