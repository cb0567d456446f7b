//! Objects that scripts hold: copies of plain structs, whose number and vector fields Luau reads
//! in place. Making one is a single small allocation, whatever it has in it.

use std::ffi::{CStr, c_int};

use bevy::math::Vec2;
use mlua::ffi;

use super::{Field, Stack};

/// Kinds with a tag under this begin with a `Head`.
const FIRST_PLACELESS_TAG: c_int = 16;

/// What every object in the arena begins with.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Head {
    pub uid: f64,
    pub position: Vec2,
    pub radius: f32,
}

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
    /// Its bases' fields, and then its own.
    pub fn all_fields(&self) -> impl DoubleEndedIterator<Item = &'static Field> + use<> {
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
}
