//! One fighter's Luau instance: making it, loading code into it, and calling it safely.

use std::cell::Cell;
use std::ffi::{CStr, CString, c_int, c_void};
use std::rc::Rc;

use mlua::ffi;

use super::require::{MODULES, require};
use super::{Kind, Meter, Object, Stack, meter, sandbox};
use crate::script::host::Host;
use crate::script::source::Chunk;

/// What stays at the bottom of the main stack. The entry is copied for each call.
const ERROR_HANDLER: c_int = 1;
const ENTRY: c_int = 2;
/// The entry's upvalues: the script's globals, then the name of each handler.
const GLOBALS: c_int = ffi::lua_upvalueindex(1);

/// A function of the script API.
pub struct Function {
    pub name: &'static CStr,
    /// Its parameters and result, as written in Luau's type definitions.
    pub signature: &'static str,
    pub doc: &'static str,
    pub entry: ffi::lua_CFunction,
}

/// Makes a `Function` from a closure that takes the host and the stack, and returns what to push.
macro_rules! function {
    ($name:literal, $signature:literal, $doc:literal, $body:expr) => {{
        extern "C-unwind" fn entry(state: *mut mlua::lua_State) -> std::ffi::c_int {
            Function::answer(state, $body)
        }
        Function { name: $name, signature: $signature, doc: $doc, entry }
    }};
}
pub(in crate::script) use function;

impl Function {
    /// The body of every API function; see `function!`.
    #[inline]
    pub fn answer<R: crate::script::api::Reply>(
        state: *mut ffi::lua_State,
        body: impl FnOnce(&Host, Stack) -> R,
    ) -> c_int {
        let stack = Stack(state);
        stack.with_host(|host| body(host, stack)).push(stack)
    }
}

/// What the VM's callbacks can reach.
pub(super) struct Shared {
    pub meter: Meter,
    pub host: Cell<*const c_void>,
    pub kinds: &'static [&'static Kind],
    pub files_required: Cell<usize>,
    /// How many values have been given a number to show in place of an address.
    pub values_numbered: Cell<f64>,
    handlers: &'static [&'static str],
    /// A bit for each handler that the script has ever defined.
    defined: Cell<u32>,
    /// Points to the `&mut dyn FnMut(Stack)` that `run` was given.
    body: Cell<*mut c_void>,
}

/// A global object that is overwritten in place, so that refreshing it makes no garbage.
pub struct Pinned<T>(*mut T);

pub struct Vm {
    state: *mut ffi::lua_State,
    shared: Rc<Shared>,
}

impl Vm {
    /// `None` if there is not the memory even for an empty one.
    pub fn new(
        byte_limit: usize,
        kinds: &'static [&'static Kind],
        handlers: &'static [&'static str],
    ) -> Option<Self> {
        let (host, body) = (Cell::new(std::ptr::null()), Cell::new(std::ptr::null_mut()));
        let shared = Rc::new(Shared {
            meter: Meter::default(),
            host,
            kinds,
            files_required: Cell::new(0),
            values_numbered: Cell::new(0.0),
            handlers,
            defined: Cell::new(0),
            body,
        });
        shared.meter.byte_limit.set(byte_limit);
        // SAFETY: `shared` stays where it is until after the state is closed.
        unsafe {
            let state = ffi::lua_newstate(meter::allocate, (&raw const shared.meter).cast_mut().cast());
            let vm = (!state.is_null()).then(|| Self { state, shared })?;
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

    /// A bit for each of the handlers that the script may have.
    pub fn defined_handlers(&self) -> u32 {
        self.shared.defined.get()
    }

    /// `pinned` must have come from this VM.
    pub fn refresh<T>(&self, pinned: &Pinned<T>, value: T) {
        // SAFETY: the object is held by the read-only globals, and Luau never moves objects.
        unsafe { pinned.0.write(value) }
    }

    /// Runs `body` in a protected call. An error comes back as text, with its file and line.
    #[inline]
    pub fn run(&self, host: &Host, mut body: impl FnMut(Stack)) -> Result<(), String> {
        let mut body: &mut dyn FnMut(Stack) = &mut body;
        self.shared.host.set(std::ptr::from_ref(host).cast());
        self.shared.body.set((&raw mut body).cast());
        // SAFETY: both pointers outlive the call, and the stack is left as it was found.
        unsafe {
            ffi::lua_pushvalue(self.state, ENTRY);
            if ffi::lua_pcall(self.state, 0, 0, ERROR_HANDLER) == ffi::LUA_OK {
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

// SAFETY, throughout: each push is matched by a pop, a store or a call. The methods that use
// `GLOBALS` are called only from the body given to `Vm::run`, which runs in the entry's frame.
impl Stack {
    /// Sets up what every script starts with. Call `pin` for global objects before `seal`.
    pub fn furnish(self, seed: i32, functions: impl Iterator<Item = &'static Function>) {
        sandbox::open_libraries(self, seed);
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
        self.meter().plan_next_collection(true);
    }

    /// Runs the script's top-level code.
    pub fn run_main(self, chunk: &Chunk) {
        unsafe { ffi::lua_pushvalue(self.0, GLOBALS) };
        self.load(chunk, "");
        self.call(0);
    }

    /// Pushes the script's handler with that index, or says that it has none.
    #[inline]
    pub fn push_handler(self, index: usize) -> bool {
        unsafe {
            ffi::lua_pushvalue(self.0, ffi::lua_upvalueindex(index as c_int + 2));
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

    /// Turns the empty table on top into a chunk's own globals, and replaces it with the chunk.
    /// `path` is the chunk's path within the script's folder, and is empty for the main one.
    pub(super) fn load(self, chunk: &Chunk, path: &str) {
        unsafe {
            self.push_text(path);
            ffi::lua_pushcclosured(self.0, require, c"require".as_ptr(), 1);
            ffi::lua_rawsetfield(self.0, -2, c"require".as_ptr());
            // Copied in, since Luau looks these up on every use and the metatable would slow that.
            for name in [c"me", c"game", c"zone"] {
                ffi::lua_getglobal(self.0, name.as_ptr());
                ffi::lua_rawsetfield(self.0, -2, name.as_ptr());
            }
            ffi::lua_newtable(self.0);
            ffi::lua_pushvalue(self.0, ffi::LUA_GLOBALSINDEX);
            ffi::lua_setfield(self.0, -2, c"__index".as_ptr());
            ffi::lua_pushcfunction(self.0, note_new_global);
            ffi::lua_setfield(self.0, -2, c"__newindex".as_ptr());
            self.push_bool(false);
            ffi::lua_setfield(self.0, -2, c"__metatable".as_ptr());
            ffi::lua_setmetatable(self.0, -2);
            ffi::lua_setsafeenv(self.0, -1, 1);
            let name = CString::new(format!("={}", chunk.source.path)).unwrap_or_default();
            if ffi::luau_load(
                self.0,
                name.as_ptr(),
                chunk.bytecode.as_ptr().cast(),
                chunk.bytecode.len(),
                self.top(),
            ) != 0
            {
                ffi::lua_error(self.0);
            }
            ffi::lua_remove(self.0, -2);
        }
    }
}

unsafe extern "C-unwind" fn make_entry(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    let handlers = stack.shared().handlers;
    stack.reserve(handlers.len() as c_int + 2);
    unsafe {
        ffi::lua_newtable(state);
        handlers.iter().for_each(|name| stack.push_text(name));
        ffi::lua_pushcclosure(state, entry, handlers.len() as c_int + 1);
        ffi::lua_setfield(state, ffi::LUA_REGISTRYINDEX, c"entry".as_ptr());
        ffi::lua_pushcfunction(state, locate_error);
        ffi::lua_setfield(state, ffi::LUA_REGISTRYINDEX, c"error handler".as_ptr());
        ffi::lua_newtable(state);
        ffi::lua_setfield(state, ffi::LUA_REGISTRYINDEX, MODULES.as_ptr());
    }
    0
}

unsafe extern "C-unwind" fn entry(state: *mut ffi::lua_State) -> c_int {
    let stack = Stack(state);
    // SAFETY: only `Vm::run` calls this, having just set the pointer.
    unsafe { (*stack.shared().body.get().cast::<&mut dyn FnMut(Stack)>())(stack) };
    0
}

/// Sees each global as it is first made, so that events nobody handles cost nothing.
unsafe extern "C-unwind" fn note_new_global(state: *mut ffi::lua_State) -> c_int {
    let (stack, shared) = (Stack(state), Stack(state).shared());
    if let Some(index) = stack
        .with_bytes(2, |name| shared.handlers.iter().position(|handler| Some(handler.as_bytes()) == name))
    {
        shared.defined.set(shared.defined.get() | 1 << index);
    }
    unsafe { ffi::lua_rawset(state, 1) };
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
    let limit = stack.meter().byte_limit.replace(usize::MAX);
    stack.push_text(&message);
    stack.meter().byte_limit.set(limit);
    1
}
