//! `require`, which runs each file once for a fighter.

use std::ffi::c_int;

use mlua::ffi;

use super::Stack;
use super::tenant::Own;
use crate::limits;

/// A missing file is looked for on disk each time.
const STEPS_A_FAILURE: usize = 200;

/// Its upvalue is the path of the file that it belongs to.
pub(super) unsafe extern "C-unwind" fn require(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    let text = |index| {
        stack.with_bytes(index, |bytes| bytes.map(|bytes| String::from_utf8_lossy(bytes).into_owned()))
    };
    let written = text(1).unwrap_or_else(|| stack.refuse("argument 1 must be a path such as \"./name\""));
    stack.meter().charge(10);
    let from = text(ffi::lua_upvalueindex(1)).unwrap_or_default();
    let (path, chunk) = stack.with_host(|host| host.script.require(&from, &written)).unwrap_or_else(|why| {
        stack.meter().charge(STEPS_A_FAILURE);
        stack.refuse(&why)
    });
    unsafe {
        stack.push_own(Own::Modules);
        let modules = stack.top();
        stack.push_text(&path);
        // A file that is still loading has the table of modules itself in its place.
        if ffi::lua_rawget(state, modules) == ffi::LUA_TNIL {
            let files = &stack.tenant().files_required;
            if files.get() >= limits::SCRIPT_FILES {
                stack.refuse(&format!("a script may require at most {} files", limits::SCRIPT_FILES));
            }
            files.set(files.get() + 1);
            let store = |value: c_int| {
                stack.push_text(&path);
                ffi::lua_pushvalue(state, value);
                ffi::lua_rawset(state, modules);
            };
            store(modules);
            stack.meter().charge(chunk.bytecode.len() / 256);
            ffi::lua_newtable(state);
            stack.load(&chunk, &path);
            ffi::lua_call(state, 0, 1);
            if ffi::lua_isnil(state, -1) != 0 {
                stack.push_bool(true);
            }
            store(stack.top());
        } else if ffi::lua_rawequal(state, -1, modules) != 0 {
            stack.refuse(&format!("{written} requires itself, or failed when it was first loaded"));
        }
    }
    1
}
