//! A safe face for Luau's C API: a metered VM, its stack, objects and copied values.
//!
//! Luau raises errors as C++ exceptions, which unwind through these `C-unwind` frames and run
//! their destructors. Every `Stack` is made inside a protected call, so an error always lands.

mod meter;
mod object;
mod require;
mod sandbox;
mod stack;
mod text;
mod value;
mod vm;

pub use meter::Meter;
pub use object::{Field, Head, Kind, Object, Slot};
pub use stack::{Arg, Stack};
pub use value::Value;
pub use vm::{Function, Pinned, Vm};
pub(super) use {object::fields, object::object_kind, vm::function};
