//! Values as text. Luau shows a table by its address, which differs from run to run, so here each
//! value of that sort is numbered as it is first shown.

use std::ffi::c_int;

use mlua::ffi;

use super::Stack;
use super::tenant::Own;

// SAFETY, throughout: slots are reserved before use, and each push is matched by a pop or a store,
// but for the text that is asked for.
impl Stack {
    fn has_address(self, index: c_int) -> bool {
        matches!(
            unsafe { ffi::lua_type(self.0, index) },
            ffi::LUA_TTABLE | ffi::LUA_TFUNCTION | ffi::LUA_TTHREAD | ffi::LUA_TBUFFER | ffi::LUA_TUSERDATA
        )
    }

    /// Pushes the value at `index` as `tostring` gives it.
    pub(super) fn push_as_text(self, index: c_int) {
        if self.has_address(index) {
            self.reserve(4);
            if unsafe { ffi::luaL_getmetafield_(self.0, index, c"__tostring".as_ptr()) } == 0 {
                let number = self.number_for(index);
                self.push_text(format!("{}: {number}", self.type_name(index)));
                return;
            }
            self.pop(1);
        }
        unsafe { ffi::luaL_tolstring_(self.0, index, std::ptr::null_mut()) };
    }

    fn number_for(self, index: c_int) -> f64 {
        unsafe {
            let index = if index < 0 { ffi::lua_absindex(self.0, index) } else { index };
            self.push_own(Own::Numbers);
            ffi::lua_pushvalue(self.0, index);
            let number = if ffi::lua_rawget(self.0, -2) == ffi::LUA_TNIL {
                let next = self.tenant().values_numbered.get() + 1.0;
                self.tenant().values_numbered.set(next);
                ffi::lua_pushvalue(self.0, index);
                self.push_number(next);
                ffi::lua_rawset(self.0, -4);
                next
            } else {
                ffi::lua_tonumber(self.0, -1)
            };
            self.pop(2);
            number
        }
    }

    /// Turns to text each argument of `string.format` that a `%*` would show by its address.
    pub(super) fn convert_format_arguments(self) {
        let top = self.top();
        if !(2..=top).any(|index| self.has_address(index)) {
            return;
        }
        self.with_bytes(1, |format| {
            let (mut bytes, mut index) = (format.unwrap_or_default().iter(), 1);
            while index < top && bytes.any(|&byte| byte == b'%') {
                let item = bytes.next().copied();
                index += c_int::from(item != Some(b'%'));
                if item == Some(b'*') && self.has_address(index) {
                    self.push_as_text(index);
                    unsafe { ffi::lua_replace(self.0, index) };
                }
            }
        });
    }
}

pub(super) unsafe extern "C-unwind" fn tostring(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: it only raises an error if there is no argument.
    unsafe { ffi::luaL_checkany(state, 1) };
    Stack(state).push_as_text(1);
    1
}
