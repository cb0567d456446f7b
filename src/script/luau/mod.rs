//! A safe face for Luau's C API: a metered VM, the fighters in it, its stack, objects and copied values.
//!
//! Luau raises errors as C++ exceptions, which unwind through these `C-unwind` frames and run
//! their destructors. Every `Stack` is made inside a protected call, so an error always lands.

mod chunk;
mod field;
mod function;
mod metamethods;
mod meter;
mod object;
mod random;
mod require;
mod sandbox;
mod stack;
mod tenant;
mod text;
mod value;
mod vm;

pub use field::{Field, Slot};
pub use function::Function;
pub use meter::Meter;
pub use object::{Head, Kind, Object};
pub use stack::{Arg, Stack};
pub use tenant::Tenant;
pub use value::Value;
pub use vm::{Pinned, Vm};
pub(super) use {field::fields, function::function, object::object_kind};
