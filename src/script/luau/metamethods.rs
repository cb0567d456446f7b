//! What scripts can do with an object: read it, write to it, compare it, loop over it and print it.

use std::ffi::{CStr, c_int};

use mlua::ffi;

use super::tenant::Own;
use super::{Arg, Field, Head, Kind, Stack};

// SAFETY, throughout: a metamethod is called with an object of its kind in slot 1.
impl Stack {
    pub(super) fn register_kinds(self) {
        unsafe {
            let methods: [(&CStr, ffi::lua_CFunction); 5] = [
                (c"__index", index),
                (c"__newindex", assign),
                (c"__eq", same),
                (c"__iter", iterate),
                (c"__tostring", show),
            ];
            // One function serves every kind: Luau compares only objects whose `__eq` is the same.
            for (name, method) in methods {
                ffi::lua_pushcfunctiond(self.0, method, name.as_ptr());
            }
            for kind in self.shared().kinds {
                ffi::lua_newtable(self.0);
                for ((name, _), slot) in methods.into_iter().zip(-6..) {
                    ffi::lua_pushvalue(self.0, slot);
                    ffi::lua_setfield(self.0, -2, name.as_ptr());
                }
                for name in [c"__type", c"__metatable"] {
                    self.push_text(kind.title.to_bytes());
                    ffi::lua_setfield(self.0, -2, name.as_ptr());
                }
                ffi::lua_setreadonly(self.0, -1, 1);
                ffi::lua_setuserdatametatable(self.0, kind.tag);
                kind.all_fields().for_each(|field| field.register(self, kind.tag));
            }
            self.pop(methods.len() as c_int);
        }
    }

    /// The field of the object in slot 1 that is named in slot 2.
    fn named_field(self) -> Option<&'static Field> {
        let kind = self.kind_at(1)?;
        // Backward, since the fields that Luau can't read by itself are mostly listed last.
        self.with_bytes(2, |name| kind.all_fields().rfind(|field| Some(field.name.to_bytes()) == name))
    }

    /// Pushes the table of fields that the script added to the object in slot 1, or nil.
    fn push_added_fields(self) -> bool {
        self.push_own(Own::AddedFields);
        unsafe {
            ffi::lua_pushvalue(self.0, 1);
            ffi::lua_rawget(self.0, -2) == ffi::LUA_TTABLE
        }
    }
}

unsafe extern "C-unwind" fn index(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    unsafe {
        if let Some(field) = stack.named_field() {
            (field.push)(stack, ffi::lua_touserdata(state, 1));
        } else if stack.push_added_fields() {
            ffi::lua_pushvalue(state, 2);
            ffi::lua_rawget(state, -2);
        }
    }
    1
}

/// A write changes the script's own copy and nothing else. It may add fields, such as a score.
unsafe extern "C-unwind" fn assign(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    unsafe {
        if let Some(field) = stack.named_field() {
            (field.write)(ffi::lua_touserdata(state, 1), stack.arg(3));
            return 0;
        }
        if !stack.push_added_fields() {
            stack.pop(1);
            ffi::lua_newtable(state);
            ffi::lua_pushvalue(state, 1);
            ffi::lua_pushvalue(state, -2);
            ffi::lua_rawset(state, -4);
        }
        ffi::lua_pushvalue(state, 2);
        ffi::lua_pushvalue(state, 3);
        ffi::lua_rawset(state, -3);
    }
    0
}

unsafe extern "C-unwind" fn same(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    let uid = |index| if let Arg::Object(head) = stack.arg(index) { Some(head.uid) } else { None };
    stack.push_bool(
        uid(1).map_or_else(|| unsafe { ffi::lua_rawequal(state, 1, 2) } != 0, |first| Some(first) == uid(2)),
    );
    1
}

/// `for name, value in object` goes over a table of its fields.
unsafe extern "C-unwind" fn iterate(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    unsafe {
        ffi::lua_getglobal(state, c"next".as_ptr());
        ffi::lua_newtable(state);
        for field in stack.kind_at(1).into_iter().flat_map(Kind::all_fields) {
            (field.push)(stack, ffi::lua_touserdata(state, 1));
            ffi::lua_rawsetfield(state, -2, field.name.as_ptr());
            stack.meter().charge(1);
        }
    }
    2
}

unsafe extern "C-unwind" fn show(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    let title = stack.type_name(1);
    stack.push_text(match stack.arg(1) {
        Arg::Object(Head { uid, position, .. }) => {
            format!("{title} {uid} at ({:.0}, {:.0})", position.x, position.y)
        }
        _ => title,
    });
    1
}
