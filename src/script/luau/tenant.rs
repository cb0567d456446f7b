//! One fighter's share of its team's VM: everything that a script can change.

use std::cell::{Cell, RefCell};
use std::ffi::c_int;
use std::rc::Rc;
use std::time::Duration;

use mlua::ffi;
use rand_pcg::Pcg32;

use super::{Meter, Stack, Vm, random};
use crate::script::host::Host;

/// The category, in Luau's accounts of memory, of what the whole team uses.
pub(super) const COMMON: c_int = 0;

/// The tables that each fighter has to itself.
#[derive(Clone, Copy)]
pub(super) enum Own {
    /// Those of the script's main file.
    Globals,
    /// What each required file returned.
    Modules,
    /// By object, the fields that the script added to it.
    AddedFields,
    /// By value, the number shown in place of its address.
    Numbers,
}

pub struct Tenant {
    vm: Rc<Vm>,
    pub(super) category: c_int,
    /// The registry's reference to each `Own` table, which is nil until it is first needed.
    references: [Cell<c_int>; 4],
    /// A bit for each handler that the script has ever defined.
    pub(super) defined: Cell<u32>,
    slow_time: Cell<Duration>,
    pub(super) random: RefCell<Pcg32>,
    pub(super) files_required: Cell<usize>,
    pub(super) values_numbered: Cell<f64>,
}

impl Tenant {
    /// `member` is the fighter's number in its team.
    pub fn new(vm: &Rc<Vm>, member: usize, seed: i32) -> Self {
        let category = COMMON + 1 + member as c_int;
        // What its last script left must not count against this one.
        if vm.meter().bytes_of(category) > 0 {
            vm.meter().collect_soon();
        }
        Self::in_category(vm, category, seed)
    }

    /// What it makes belongs to the whole team.
    pub fn nobody(vm: &Rc<Vm>) -> Self {
        Self::in_category(vm, COMMON, 0)
    }

    fn in_category(vm: &Rc<Vm>, category: c_int, seed: i32) -> Self {
        Self {
            vm: vm.clone(),
            category,
            references: [const { Cell::new(ffi::LUA_REFNIL) }; 4],
            defined: Cell::new(0),
            slow_time: Cell::default(),
            random: random::seeded(seed).into(),
            files_required: Cell::new(0),
            values_numbered: Cell::new(0.0),
        }
    }

    /// It shows this fighter's figures from the start of its `run` until the next fighter's.
    pub fn meter(&self) -> &Meter {
        self.vm.meter()
    }

    /// A bit for each of the handlers that the script may have.
    pub fn defined_handlers(&self) -> u32 {
        self.defined.get()
    }

    pub(super) fn reference(&self, table: Own) -> &Cell<c_int> {
        &self.references[table as usize]
    }

    /// Runs `body` with a budget of `steps`. An error comes back as text, with its file and line.
    #[inline]
    pub fn run(&self, host: &Host, steps: u32, body: impl FnMut(Stack)) -> Result<(), String> {
        self.meter().begin(self.category, steps, self.slow_time.get());
        // SAFETY: a team has fewer fighters than Luau has categories.
        unsafe { ffi::lua_setmemcat(self.vm.state, self.category) };
        let result = self.vm.run(self, host, body);
        self.slow_time.set(self.meter().slow_time.get());
        result
    }
}

impl Drop for Tenant {
    fn drop(&mut self) {
        for reference in &self.references {
            // SAFETY: each is this tenant's alone, or nil, and freeing one allocates nothing.
            unsafe { ffi::lua_unref(self.vm.state, reference.get()) };
        }
    }
}

impl Stack {
    pub(super) fn push_own(self, table: Own) {
        let reference = self.tenant().reference(table);
        // SAFETY: of the three slots used, only the table's is left.
        unsafe {
            if ffi::lua_rawgeti_(self.0, ffi::LUA_REGISTRYINDEX, reference.get()) == ffi::LUA_TTABLE {
                return;
            }
            self.pop(1);
            ffi::lua_newtable(self.0);
            if matches!(table, Own::AddedFields | Own::Numbers) {
                ffi::lua_newtable(self.0);
                self.push_text("k");
                ffi::lua_setfield(self.0, -2, c"__mode".as_ptr());
                ffi::lua_setmetatable(self.0, -2);
            }
            reference.set(ffi::lua_ref(self.0, -1));
        }
    }
}
