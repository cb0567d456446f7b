//! Objects that scripts hold: copies of plain structs, whose number and vector fields Luau reads
//! in place. Making one is a single small allocation, whatever it has in it.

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

/// Kinds with a tag under this begin with a `Head`.
const FIRST_PLACELESS_TAG: c_int = 16;
/// The registry's table of fields that scripts added to objects.
const ADDED_FIELDS: &CStr = c"added fields";

/// What every object in the arena begins with.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Head {
    pub uid: f64,
    pub position: Vec2,
    pub radius: f32,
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
    push: unsafe fn(Stack, *mut c_void),
    write: unsafe fn(*mut c_void, Arg),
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
}

/// Lists fields of a struct: `c"luauName" => rust.path, "What it means.";`
macro_rules! fields {
    ($type:ty: $($name:literal => $($path:ident).+, $doc:literal;)*) => {
        &[$(Field::at::<$type, _, { std::mem::offset_of!($type, $($path).+) }>(|object| object.$($path).+, $name, $doc)),*]
    };
}
pub(in crate::script) use fields;

pub struct Kind {
    pub tag: c_int,
    /// As `typeof` gives it.
    pub title: &'static CStr,
    /// The kind that it begins with, whose fields it has too.
    pub base: Option<&'static Kind>,
    pub fields: &'static [Field],
    pub size: usize,
}

impl Kind {
    pub fn all_fields(&self) -> impl Iterator<Item = &'static Field> + use<> {
        let grandparent = self.base.and_then(|base| base.base);
        [grandparent.map(|kind| kind.fields), self.base.map(|kind| kind.fields), Some(self.fields)]
            .into_iter()
            .flatten()
            .flatten()
    }
}

/// A struct that scripts can hold. Implement it with `object_kind!`, which checks its layout.
pub trait Object: Copy {
    const KIND: &'static Kind;
}

/// Declares a kind. One that is `from` another must begin with it; only those have tags under 16.
macro_rules! object_kind {
    ($type:ty = $tag:literal $title:literal $(from $base:ty, at $first:ident)?; $fields:expr) => {
        impl Object for $type {
            const KIND: &'static Kind = &Kind {
                tag: $tag,
                title: $title,
                base: object_kind!(@base $($base)?),
                fields: $fields,
                size: size_of::<$type>(),
            };
        }
        $(
            const _: fn(&$type) -> $base = |object| object.$first;
            const _: () = assert!(std::mem::offset_of!($type, $first) == 0 && align_of::<$type>() <= 8);
        )?
    };
    (@base) => { None };
    (@base $base:ty) => { Some(<$base>::KIND) };
}
pub(in crate::script) use object_kind;

// SAFETY, throughout: every userdata in the VM was made by `push_object` or copied from one that
// was, so its tag gives its kind and its bytes are a value of that kind.
impl Stack {
    #[inline]
    pub fn push_object<T: Object>(self, object: T) -> *mut T {
        unsafe {
            let place =
                ffi::lua_newuserdatataggedwithmetatable(self.0, size_of::<T>(), T::KIND.tag).cast::<T>();
            place.write(object);
            place
        }
    }

    /// The object at `index`, if it is a `T`.
    #[inline]
    pub fn object<T: Object>(self, index: c_int) -> Option<T> {
        unsafe { ffi::lua_touserdatatagged(self.0, index, T::KIND.tag).cast::<T>().as_ref().copied() }
    }

    #[inline]
    pub(super) fn head(self, index: c_int) -> Option<Head> {
        unsafe {
            (ffi::lua_userdatatag(self.0, index) < FIRST_PLACELESS_TAG)
                .then(|| ffi::lua_touserdata(self.0, index).cast::<Head>().read())
        }
    }

    pub(super) fn kind_at(self, index: c_int) -> Option<&'static Kind> {
        let tag = unsafe { ffi::lua_userdatatag(self.0, index) };
        self.shared().kinds.iter().copied().find(|kind| kind.tag == tag)
    }

    /// The field of the object in slot 1 that is named in slot 2.
    fn named_field(self) -> Option<&'static Field> {
        let kind = self.kind_at(1)?;
        // Backward, since the fields that Luau can't read by itself are mostly listed last.
        let lists = [Some(kind), kind.base, kind.base.and_then(|base| base.base)];
        self.with_bytes(2, |name| {
            lists
                .into_iter()
                .flatten()
                .find_map(|kind| kind.fields.iter().rev().find(|field| Some(field.name.to_bytes()) == name))
        })
    }

    /// Each field of the object at `index` with its value as text.
    pub fn describe(self, index: c_int) -> Vec<(&'static str, String)> {
        let Some(kind) = self.kind_at(index) else { return Vec::new() };
        let object = unsafe { ffi::lua_touserdata(self.0, index) };
        let describe = |field: &'static Field| {
            unsafe { (field.push)(self, object) };
            let text =
                super::Value::copy(self, -1).map_or_else(|_| "...".to_owned(), |value| value.to_string());
            self.pop(1);
            (field.name.to_str().unwrap_or(""), text)
        };
        kind.all_fields().map(describe).collect()
    }

    pub(super) fn register_kinds(self) {
        unsafe {
            ffi::lua_newtable(self.0);
            ffi::lua_newtable(self.0);
            self.push_text("k");
            ffi::lua_setfield(self.0, -2, c"__mode".as_ptr());
            ffi::lua_setmetatable(self.0, -2);
            ffi::lua_setfield(self.0, ffi::LUA_REGISTRYINDEX, ADDED_FIELDS.as_ptr());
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
                for field in kind.all_fields() {
                    if let Some(read) = field.direct {
                        lua_registeruserdatadirectfieldget(self.0, kind.tag, field.name.as_ptr(), read);
                    }
                }
            }
            self.pop(methods.len() as c_int);
        }
    }

    /// Pushes the table of fields that the script added to the object in slot 1, or nil.
    fn push_added_fields(self) -> bool {
        unsafe {
            ffi::lua_rawgetfield(self.0, ffi::LUA_REGISTRYINDEX, ADDED_FIELDS.as_ptr());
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
