//! The stack of a running Luau call.

use std::ffi::{CStr, c_int};

use bevy::math::Vec2;
use mlua::ffi;

use super::vm::Shared;
use super::{Head, Meter, Object, Tenant};
use crate::script::host::Host;

/// Valid for the length of the call that it was made for. Indices count from 1, or from the top if negative.
#[derive(Clone, Copy)]
pub struct Stack(pub(super) *mut ffi::lua_State);

/// A value on the stack, as far as the API cares.
pub enum Arg {
    Nil,
    Number(f64),
    Vector(Vec2),
    Object(Head),
    Table,
    Other,
}

// SAFETY, throughout: a `Stack` holds a live state inside a protected call. Luau guarantees 20
// free slots to each call and no caller here pushes more without `reserve`. A missing argument
// reads as "none".
impl Stack {
    pub(super) fn shared<'a>(self) -> &'a Shared {
        unsafe { &*(*ffi::lua_callbacks(self.0)).userdata.cast::<Shared>() }
    }

    pub fn meter<'a>(self) -> &'a Meter {
        &self.shared().meter
    }

    /// The fighter whose script is running.
    pub(super) fn tenant<'a>(self) -> &'a Tenant {
        unsafe { &*self.shared().tenant.get() }
    }

    /// Lends the host that `Vm::run` was given.
    #[inline]
    pub fn with_host<R>(self, body: impl FnOnce(&Host) -> R) -> R {
        // SAFETY: script code runs only within `Vm::run`, which sets the pointer for its length.
        body(unsafe { &*self.shared().host.get().cast::<Host>() })
    }

    pub fn top(self) -> c_int {
        unsafe { ffi::lua_gettop(self.0) }
    }

    pub fn pop(self, count: c_int) {
        unsafe { ffi::lua_pop(self.0, count) }
    }

    pub(super) fn reserve(self, slots: c_int) {
        unsafe { ffi::lua_rawcheckstack(self.0, slots) }
    }

    #[inline]
    pub fn arg(self, index: c_int) -> Arg {
        unsafe {
            match ffi::lua_type(self.0, index) {
                ffi::LUA_TNONE | ffi::LUA_TNIL => Arg::Nil,
                ffi::LUA_TNUMBER => Arg::Number(ffi::lua_tonumber(self.0, index)),
                ffi::LUA_TVECTOR => Arg::Vector(Vec2::from_array(*ffi::lua_tovector(self.0, index).cast())),
                ffi::LUA_TTABLE => Arg::Table,
                ffi::LUA_TUSERDATA => self.head(index).map_or(Arg::Other, Arg::Object),
                _ => Arg::Other,
            }
        }
    }

    /// The value's type, as `typeof` gives it.
    pub fn type_name(self, index: c_int) -> String {
        match self.arg(index) {
            Arg::Nil => "nil".to_owned(),
            _ => unsafe { CStr::from_ptr(ffi::luaL_typename(self.0, index)) }.to_string_lossy().into_owned(),
        }
    }

    /// Lends a string's bytes, or `None` for any other type.
    pub fn with_bytes<R>(self, index: c_int, body: impl FnOnce(Option<&[u8]>) -> R) -> R {
        let mut length = 0;
        let is_string = unsafe { ffi::lua_type(self.0, index) } == ffi::LUA_TSTRING;
        body(is_string.then(|| unsafe {
            let start = ffi::lua_tolstring(self.0, index, &raw mut length);
            std::slice::from_raw_parts(start.cast(), length)
        }))
    }

    /// Appends the value as `tostring` gives it, up to `most_bytes` in all.
    pub fn write_text(self, index: c_int, most_bytes: usize, text: &mut Vec<u8>) {
        self.push_as_text(index);
        self.with_bytes(-1, |bytes| {
            text.extend(bytes.unwrap_or_default().iter().take(most_bytes.saturating_sub(text.len())))
        });
        self.pop(1);
    }

    /// Pushes the field of the table or object at `index`.
    pub fn push_field(self, index: c_int, name: &CStr) {
        unsafe { ffi::lua_getfield(self.0, index, name.as_ptr()) };
    }

    pub fn push_nil(self) {
        unsafe { ffi::lua_pushnil(self.0) }
    }

    pub fn push_number(self, number: f64) {
        unsafe { ffi::lua_pushnumber(self.0, number) }
    }

    pub fn push_bool(self, flag: bool) {
        unsafe { ffi::lua_pushboolean(self.0, flag.into()) }
    }

    pub fn push_vector(self, vector: Vec2) {
        unsafe { ffi::lua_pushvector(self.0, vector.x, vector.y, 0.0) }
    }

    pub fn push_text(self, text: impl AsRef<[u8]>) {
        unsafe { ffi::lua_pushlstring_(self.0, text.as_ref().as_ptr().cast(), text.as_ref().len()) }
    }

    pub fn push_optional<T: Object>(self, object: Option<T>) {
        match object {
            Some(object) => drop(self.push_object(object)),
            None => self.push_nil(),
        }
    }

    /// Pushes a new list, for which `push` pushes exactly one value for each item.
    #[inline]
    pub fn push_list<T>(self, items: impl ExactSizeIterator<Item = T>, mut push: impl FnMut(T)) {
        unsafe { ffi::lua_createtable(self.0, items.len() as c_int, 0) };
        for (item, index) in items.zip(1..) {
            push(item);
            unsafe { ffi::lua_rawseti_(self.0, -2, index) };
        }
    }

    /// Calls the function below its `arguments`, and discards what it returns.
    pub fn call(self, arguments: c_int) {
        unsafe { ffi::lua_call(self.0, arguments, 0) }
    }

    /// Raises an error in the script. The handler adds the file and line.
    #[cold]
    pub fn raise(self, message: &str) -> ! {
        self.reserve(1);
        self.push_text(message);
        unsafe { ffi::lua_error(self.0) }
    }

    /// Raises an error that names the function being called.
    #[cold]
    pub fn refuse(self, problem: &str) -> ! {
        let name = self.frame(0).and_then(|frame| frame.function).unwrap_or_default();
        self.raise(&format!("{name}: {problem}"))
    }

    /// The call `level` steps out from the running one.
    pub(super) fn frame(self, level: c_int) -> Option<CallFrame> {
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            let text = |text: *const std::ffi::c_char| {
                (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned())
            };
            (ffi::lua_getinfo(self.0, level, c"sln".as_ptr(), &raw mut info) != 0).then(|| CallFrame {
                function: text(info.name),
                file: text(info.short_src).unwrap_or_default(),
                line: info.currentline,
            })
        }
    }
}

pub(super) struct CallFrame {
    pub function: Option<String>,
    pub file: String,
    /// Under 1 in a function of ours.
    pub line: c_int,
}
