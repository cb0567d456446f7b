//! The fields of objects, and the types that they can have.

use std::ffi::{CStr, c_char, c_int, c_void};

use bevy::math::Vec2;
use mlua::ffi;

use super::{Arg, Stack};
use crate::name::Name;

type DirectRead = unsafe extern "C" fn(*mut c_void, *mut c_void);

// Part of Luau's public API, but not yet declared by `mlua`.
unsafe extern "C-unwind" {
    fn lua_registeruserdatadirectfieldget(
        state: *mut ffi::lua_State,
        tag: c_int,
        field: *const c_char,
        read: DirectRead,
    );
}
unsafe extern "C" {
    fn lua_userdatadirectfield_setnumber(result: *mut c_void, number: f64);
    fn lua_userdatadirectfield_setvector(result: *mut c_void, x: f32, y: f32, z: f32);
    fn lua_userdatadirectfield_setboolean(result: *mut c_void, flag: c_int);
}

/// A type that a field can have.
pub trait Slot: Copy {
    /// As written in Luau's type definitions.
    const TYPE: &'static str;
    /// Whether `plain` gives its value, which Luau can then read without a call.
    const IS_PLAIN: bool = false;

    fn plain(self) -> Plain {
        Plain::Flag(false)
    }

    fn push(self, stack: Stack) {
        match self.plain() {
            Plain::Number(number) => stack.push_number(number),
            Plain::Vector(vector) => stack.push_vector(vector),
            Plain::Flag(flag) => stack.push_bool(flag),
        }
    }

    /// What a script's write stores in its own copy. With `None` the write changes nothing.
    fn from_arg(_: Arg) -> Option<Self> {
        None
    }
}

pub enum Plain {
    Number(f64),
    Vector(Vec2),
    Flag(bool),
}

macro_rules! number_slots {
    ($($type:ty),*) => {$(
        impl Slot for $type {
            const TYPE: &'static str = "number";
            const IS_PLAIN: bool = true;

            fn plain(self) -> Plain {
                Plain::Number(self.into())
            }

            fn from_arg(arg: Arg) -> Option<Self> {
                if let Arg::Number(number) = arg { Some(number as Self) } else { None }
            }
        }
    )*};
}
number_slots!(f32, f64, u32);

impl Slot for Vec2 {
    const TYPE: &'static str = "vector";
    const IS_PLAIN: bool = true;

    fn plain(self) -> Plain {
        Plain::Vector(self)
    }

    fn from_arg(arg: Arg) -> Option<Self> {
        if let Arg::Vector(vector) = arg { Some(vector) } else { None }
    }
}

impl Slot for bool {
    const TYPE: &'static str = "boolean";
    const IS_PLAIN: bool = true;

    fn plain(self) -> Plain {
        Plain::Flag(self)
    }
}

impl Slot for Name {
    const TYPE: &'static str = "string";

    fn push(self, stack: Stack) {
        stack.push_text(self.as_str());
    }
}

impl Slot for &'static str {
    const TYPE: &'static str = "string";

    fn push(self, stack: Stack) {
        stack.push_text(self);
    }
}

impl Slot for Option<Name> {
    const TYPE: &'static str = "string?";

    fn push(self, stack: Stack) {
        self.map_or_else(|| stack.push_nil(), |name| name.push(stack));
    }
}

pub struct Field {
    pub name: &'static CStr,
    pub doc: &'static str,
    pub luau_type: &'static str,
    direct: Option<DirectRead>,
    pub(super) push: unsafe fn(Stack, *mut c_void),
    pub(super) write: unsafe fn(*mut c_void, Arg),
}

impl Field {
    /// `OFFSET` is where an `S` lies in the `T`; `fields!` works both out from one path.
    pub const fn at<T, S: Slot, const OFFSET: usize>(
        _: fn(&T) -> S,
        name: &'static CStr,
        doc: &'static str,
    ) -> Self {
        unsafe extern "C" fn direct<S: Slot, const OFFSET: usize>(object: *mut c_void, result: *mut c_void) {
            // SAFETY: Luau calls this only for objects with the tag that it was registered for.
            unsafe {
                match object.byte_add(OFFSET).cast::<S>().read().plain() {
                    Plain::Number(number) => lua_userdatadirectfield_setnumber(result, number),
                    Plain::Vector(vector) => {
                        lua_userdatadirectfield_setvector(result, vector.x, vector.y, 0.0)
                    }
                    Plain::Flag(flag) => lua_userdatadirectfield_setboolean(result, flag.into()),
                }
            }
        }
        Self {
            name,
            doc,
            luau_type: S::TYPE,
            direct: if S::IS_PLAIN { Some(direct::<S, OFFSET>) } else { None },
            // SAFETY: these two are given only objects of the kind that lists the field.
            push: |stack, object| unsafe { object.byte_add(OFFSET).cast::<S>().read().push(stack) },
            write: |object, arg| {
                if let Some(value) = S::from_arg(arg) {
                    unsafe { object.byte_add(OFFSET).cast::<S>().write(value) }
                }
            },
        }
    }

    /// Lets Luau read it without a call, if it is plain. `tag` must be that of a kind that has it.
    pub(super) unsafe fn register(&self, stack: Stack, tag: c_int) {
        if let Some(read) = self.direct {
            unsafe { lua_registeruserdatadirectfieldget(stack.0, tag, self.name.as_ptr(), read) };
        }
    }
}

/// Lists fields of a struct: `c"luauName" => rust.path, "What it means.";`
macro_rules! fields {
    ($type:ty: $($name:literal => $($path:ident).+, $doc:literal;)*) => {
        &[$(Field::at::<$type, _, { std::mem::offset_of!($type, $($path).+) }>(|object| object.$($path).+, $name, $doc)),*]
    };
}
pub(in crate::script) use fields;
