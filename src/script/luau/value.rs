//! A value copied out of one VM, to be given to others.

use std::ffi::c_int;
use std::fmt;
use std::mem::MaybeUninit;

use mlua::ffi;

use super::{Kind, Object, Stack};
use crate::limits;
use crate::script::objects::{Fighter, Me};

const DEEPEST: usize = 16;
/// What each value counts for toward the limit, beside a string's bytes.
const BYTES_A_VALUE: usize = 8;

pub struct Value(Copied);

enum Copied {
    Nil,
    Flag(bool),
    Number(f64),
    Vector([f32; 3]),
    Text(Vec<u8>),
    Table(Vec<(Copied, Copied)>),
    Object(&'static Kind, Vec<MaybeUninit<u8>>),
}

impl Value {
    /// Copies the value at `index`, or says why it can't be.
    pub fn copy(stack: Stack, index: c_int) -> Result<Self, String> {
        let mut room = limits::MESSAGE_BYTES;
        let copied = copy(stack, index, 0, &mut room).map(Self);
        stack.meter().charge((limits::MESSAGE_BYTES - room) / (4 * BYTES_A_VALUE));
        copied
    }

    pub fn push(&self, stack: Stack) {
        push(stack, &self.0);
    }
}

fn copy(stack: Stack, index: c_int, depth: usize, room: &mut usize) -> Result<Copied, String> {
    let mut spend = |bytes: usize| {
        *room = room
            .checked_sub(bytes)
            .ok_or_else(|| format!("a message may hold at most {} bytes", limits::MESSAGE_BYTES))?;
        Ok::<_, String>(())
    };
    spend(BYTES_A_VALUE)?;
    // SAFETY: each value is read as the type that Luau says it is, and slots are reserved before use.
    unsafe {
        let index = if index < 0 { ffi::lua_absindex(stack.0, index) } else { index };
        Ok(match (ffi::lua_type(stack.0, index), stack.kind_at(index)) {
            (ffi::LUA_TNONE | ffi::LUA_TNIL, _) => Copied::Nil,
            (ffi::LUA_TBOOLEAN, _) => Copied::Flag(ffi::lua_toboolean(stack.0, index) != 0),
            (ffi::LUA_TNUMBER, _) => Copied::Number(ffi::lua_tonumber(stack.0, index)),
            (ffi::LUA_TVECTOR, _) => Copied::Vector(*ffi::lua_tovector(stack.0, index).cast()),
            (ffi::LUA_TSTRING, _) => stack.with_bytes(index, |bytes| {
                let bytes = bytes.unwrap_or_default();
                spend(bytes.len()).map(|()| Copied::Text(bytes.to_vec()))
            })?,
            (ffi::LUA_TUSERDATA, Some(kind)) => {
                // A `Me` reads its items from whoever holds it, so only the `Fighter` it begins with travels.
                let kind = if kind.tag == Me::KIND.tag { Fighter::KIND } else { kind };
                spend(kind.size.min(64))?;
                Copied::Object(
                    kind,
                    std::slice::from_raw_parts(ffi::lua_touserdata(stack.0, index).cast(), kind.size)
                        .to_vec(),
                )
            }
            (ffi::LUA_TTABLE, _) if depth == DEEPEST => {
                return Err(format!("the table contains itself, or nests more than {DEEPEST} deep"));
            }
            (ffi::LUA_TTABLE, _) => {
                stack.reserve(2);
                let mut pairs = Vec::new();
                let mut cursor = ffi::lua_rawiter(stack.0, index, 0);
                while cursor >= 0 {
                    let pair = copy(stack, -2, depth + 1, room)
                        .and_then(|key| Ok((key, copy(stack, -1, depth + 1, room)?)));
                    stack.pop(2);
                    pairs.push(pair?);
                    cursor = ffi::lua_rawiter(stack.0, index, cursor);
                }
                Copied::Table(pairs)
            }
            _ => return Err(format!("a {} can't be sent", stack.type_name(index))),
        })
    }
}

fn push(stack: Stack, value: &Copied) {
    stack.reserve(3);
    // SAFETY: an object's bytes came from one of the same kind, and every VM registers the same kinds.
    unsafe {
        match value {
            Copied::Nil => stack.push_nil(),
            Copied::Flag(flag) => stack.push_bool(*flag),
            Copied::Number(number) => stack.push_number(*number),
            Copied::Vector([x, y, z]) => ffi::lua_pushvector(stack.0, *x, *y, *z),
            Copied::Text(bytes) => stack.push_text(bytes),
            Copied::Object(kind, bytes) => {
                let place = ffi::lua_newuserdatataggedwithmetatable(stack.0, bytes.len(), kind.tag);
                place.cast::<MaybeUninit<u8>>().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            }
            Copied::Table(pairs) => {
                ffi::lua_newtable(stack.0);
                for (key, value) in pairs {
                    push(stack, key);
                    push(stack, value);
                    ffi::lua_rawset(stack.0, -3);
                }
            }
        }
    }
}

/// Short, for the inspector.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&shown(&self.0))
    }
}

fn shown(value: &Copied) -> String {
    match value {
        Copied::Nil => "nil".to_owned(),
        Copied::Flag(flag) => flag.to_string(),
        Copied::Number(number) => ((number * 100.0).round() / 100.0).to_string(),
        Copied::Vector([x, y, _]) => format!("({x:.1}, {y:.1})"),
        Copied::Text(bytes) => format!("{:?}", String::from_utf8_lossy(bytes)),
        Copied::Object(kind, _) => kind.title.to_string_lossy().into_owned(),
        Copied::Table(pairs) => {
            let entry = |(key, value): &(Copied, Copied)| match key {
                Copied::Text(name) => {
                    format!("{} = {}", crate::text::plain(&String::from_utf8_lossy(name)), shown(value))
                }
                _ => shown(value),
            };
            format!("{{{}}}", pairs.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
    }
}
