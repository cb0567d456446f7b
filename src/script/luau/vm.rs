//! One team's Luau VM: making it, and calling into it safely.
//!
//! A team's fighters share the library and their compiled code, none of which a script can change.
//! That is a quarter of the memory of a VM each, and far fewer misses in the processor's cache.

use std::cell::Cell;
use std::ffi::{CStr, c_int, c_void};
use std::rc::Rc;

use mlua::ffi;

use super::tenant::Own;
use super::{Function, Kind, Meter, Object, Stack, Tenant, meter, sandbox};
use crate::script::host::Host;

/// What stays at the bottom of the main stack. The entry is copied for each call.
const ERROR_HANDLER: c_int = 1;
const ENTRY: c_int = 2;
/// The entry's argument. Its upvalues are the names of the handlers.
const GLOBALS: c_int = 1;

/// What the VM's callbacks can reach. The pointers are those that `run` was last given.
pub(super) struct Shared {
    pub meter: Meter,
    pub host: Cell<*const c_void>,
    pub tenant: Cell<*const Tenant>,
    /// Points to a `&mut dyn FnMut(Stack)`.
    body: Cell<*mut c_void>,
    pub kinds: &'static [&'static Kind],
    pub handlers: &'static [&'static str],
}

/// A global object that is overwritten in place, so that refreshing it makes no garbage.
pub struct Pinned<T>(*mut T);

pub struct Vm {
    pub(super) state: *mut ffi::lua_State,
    shared: Rc<Shared>,
}

impl Vm {
    /// `None` if there is not the memory even for an empty one.
    pub fn new(
        meter: Meter,
        kinds: &'static [&'static Kind],
        handlers: &'static [&'static str],
    ) -> Option<Self> {
        let (host, tenant, body) = Default::default();
        let shared = Rc::new(Shared { meter, host, tenant, body, kinds, handlers });
        // SAFETY: `shared` stays where it is until after the state is closed.
        unsafe {
            let state = ffi::lua_newstate(meter::allocate, (&raw const shared.meter).cast_mut().cast());
            let vm = (!state.is_null()).then(|| Self { state, shared })?;
            vm.shared.meter.state.set(state);
            (*ffi::lua_callbacks(state)).userdata = Rc::as_ptr(&vm.shared).cast_mut().cast();
            ffi::lua_gc(state, ffi::LUA_GCSTOP, 0);
            if ffi::lua_cpcall(state, make_entry, std::ptr::null_mut()) != ffi::LUA_OK {
                return None;
            }
            for name in [c"error handler", c"entry"] {
                ffi::lua_rawgetfield(state, ffi::LUA_REGISTRYINDEX, name.as_ptr());
            }
            Some(vm)
        }
    }

    pub fn meter(&self) -> &Meter {
        &self.shared.meter
    }

    /// `pinned` must have come from this VM.
    pub fn refresh<T>(&self, pinned: &Pinned<T>, value: T) {
        // SAFETY: the object is held by the read-only globals, and Luau never moves objects.
        unsafe { pinned.0.write(value) }
    }

    /// Runs `body` in a protected call. An error comes back as text, with its file and line.
    #[inline]
    pub(super) fn run(
        &self,
        tenant: &Tenant,
        host: &Host,
        mut body: impl FnMut(Stack),
    ) -> Result<(), String> {
        let mut body: &mut dyn FnMut(Stack) = &mut body;
        self.shared.host.set(std::ptr::from_ref(host).cast());
        self.shared.tenant.set(tenant);
        self.shared.body.set((&raw mut body).cast());
        // SAFETY: the pointers outlive the call, and the stack is left as it was found.
        unsafe {
            ffi::lua_pushvalue(self.state, ENTRY);
            ffi::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, tenant.reference(Own::Globals).get());
            if ffi::lua_pcall(self.state, 1, 0, ERROR_HANDLER) == ffi::LUA_OK {
                return Ok(());
            }
        }
        let stack = Stack(self.state);
        let message =
            stack.with_bytes(-1, |bytes| String::from_utf8_lossy(bytes.unwrap_or(b"an error")).into_owned());
        stack.pop(1);
        Err(message)
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        // SAFETY: nothing uses the state after this.
        unsafe { ffi::lua_close(self.state) }
    }
}

// SAFETY, throughout: each push is matched by a pop, a store or a call.
impl Stack {
    /// Sets up what every script starts with. Call `pin` for global objects before `seal`.
    pub fn furnish(self, functions: impl Iterator<Item = &'static Function>) {
        sandbox::open_libraries(self);
        self.register_kinds();
        for function in functions {
            unsafe {
                ffi::lua_pushcfunctiond(self.0, function.entry, function.name.as_ptr());
                ffi::lua_setglobal(self.0, function.name.as_ptr());
            }
        }
    }

    pub fn pin<T: Object>(self, name: &CStr, object: T) -> Pinned<T> {
        let pinned = Pinned(self.push_object(object));
        unsafe { ffi::lua_setglobal(self.0, name.as_ptr()) };
        pinned
    }

    /// Makes all that was furnished read-only, and starts counting steps.
    pub fn seal(self) {
        unsafe {
            ffi::luaL_sandbox_(self.0);
            (*ffi::lua_callbacks(self.0)).interrupt = Some(meter::interrupt);
        }
    }

    /// Pushes the script's handler with that index, or says that it has none. It is only for the
    /// body given to `Tenant::run`, which runs in the entry's frame, and only after `run_main`.
    #[inline]
    pub fn push_handler(self, index: usize) -> bool {
        unsafe {
            ffi::lua_pushvalue(self.0, ffi::lua_upvalueindex(index as c_int + 1));
            match ffi::lua_rawget(self.0, GLOBALS) {
                ffi::LUA_TFUNCTION => true,
                ffi::LUA_TNIL => {
                    self.pop(1);
                    false
                }
                _ => self.raise(&format!(
                    "`{}` must be a function, not a {}",
                    self.shared().handlers[index],
                    self.type_name(-1)
                )),
            }
        }
    }
}

unsafe extern "C-unwind" fn make_entry(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    let handlers = stack.shared().handlers;
    stack.reserve(handlers.len() as c_int + 1);
    unsafe {
        handlers.iter().for_each(|name| stack.push_text(name));
        ffi::lua_pushcclosure(state, entry, handlers.len() as c_int);
        ffi::lua_setfield(state, ffi::LUA_REGISTRYINDEX, c"entry".as_ptr());
        ffi::lua_pushcfunction(state, locate_error);
        ffi::lua_setfield(state, ffi::LUA_REGISTRYINDEX, c"error handler".as_ptr());
    }
    0
}

unsafe extern "C-unwind" fn entry(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    // SAFETY: only `Vm::run` calls this, having just set the pointer.
    unsafe { (*stack.shared().body.get().cast::<&mut dyn FnMut(Stack)>())(stack) };
    0
}

/// Gives an error the file and line where it arose and, if that is in a required file, the
/// line of the script's own that led there.
unsafe extern "C-unwind" fn locate_error(state: *mut ffi::lua_State) -> c_int {
    const DEEPEST_LOOKED_AT: c_int = 40;
    let stack = Stack(state);
    let said = stack.with_bytes(1, |bytes| {
        bytes.map(|bytes| String::from_utf8_lossy(&bytes[..bytes.len().min(1000)]).into_owned())
    });
    let mut message = said.unwrap_or_else(|| format!("error raised with a {}", stack.type_name(1)));
    let frames: Vec<_> =
        (1..DEEPEST_LOOKED_AT).map_while(|level| stack.frame(level)).filter(|frame| frame.line > 0).collect();
    let main = stack.with_host(|host| host.script.main().source.path.clone());
    if let Some(inner) = frames.first() {
        if !frames.iter().any(|frame| message.starts_with(&frame.file)) {
            message = format!("{}:{}: {message}", inner.file, inner.line);
        }
        if let Some(own) =
            frames.iter().find(|frame| frame.file == main).filter(|_| !message.starts_with(&main))
        {
            message = format!("{message} (from {main}:{})", own.line);
        }
    } else {
        message = format!("{main}: {message}");
    }
    // Lifted for the moment, so that running out of memory can itself be reported.
    stack.meter().without_byte_limit(|| stack.push_text(&message));
    1
}
