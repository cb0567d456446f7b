//! Counts the running fighter's steps and bytes, and stops its script at either limit.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::time::{Duration, Instant};

use mlua::ffi;

use super::Stack;

/// The clock is read this often, in steps, in a cycle that takes more than that. In a VM that holds
/// a large block one step can take any time, so there it is read at every step as well.
const STEPS_BETWEEN_CHECKS: i64 = 128;
/// The backstop, for work that steps don't see, such as comparing huge strings. Time between
/// checks counts only past the first figure, and only up to the second, in case the machine slept.
const SLOW_CHECK: (Duration, Duration) = (Duration::from_millis(2), Duration::from_millis(250));
const FORGIVEN_A_CYCLE: Duration = Duration::from_millis(1);
/// Collections are the host's work and are not timed, unless a script forces more than this in a cycle.
const UNTIMED_COLLECTIONS: u32 = 4;
const BACKSTOP: Duration = Duration::from_secs(1);
/// Blocks above this size cost a step a kilobyte. Smaller ones are Luau's own pages.
const CHARGED_BLOCK: usize = 64 << 10;
/// Garbage allowed between collections, at the least.
const LEAST_GARBAGE: usize = 160 << 10;
const ALIGNMENT: usize = 16;

#[derive(Default)]
pub struct Meter {
    steps_left: Cell<i64>,
    /// The interrupt takes its slow path once `steps_left` is under this.
    check_at: Cell<i64>,
    pub(super) state: Cell<*mut ffi::lua_State>,
    /// The running fighter's category in Luau's accounts of memory. They count from 1.
    category: Cell<c_int>,
    fighters: usize,
    /// For each fighter's objects. The whole VM, with its part-filled pages, may take their sum.
    byte_limit: Cell<usize>,
    /// Of the whole VM.
    bytes: Cell<usize>,
    /// Garbage is collected when the VM's bytes pass the first, or one fighter's the second.
    collect_at: Cell<(usize, usize)>,
    /// Live blocks over `CHARGED_BLOCK`.
    large_blocks: Cell<usize>,
    /// Set once the match has stalled, as a cycle of few steps is otherwise never timed.
    pub is_suspect: Cell<bool>,
    /// In this cycle.
    collections: Cell<u32>,
    /// When the steps now being timed began, and the `steps_left` under which they end.
    timed_from: Cell<Option<Instant>>,
    timed_until: Cell<i64>,
    pub(super) slow_time: Cell<Duration>,
}

impl Meter {
    pub fn new(fighters: usize, byte_limit: usize) -> Self {
        Self { fighters, byte_limit: byte_limit.into(), ..Self::default() }
    }

    /// Starts a fighter's turn, with the slow time that it ran up in earlier ones.
    pub(super) fn begin(&self, category: c_int, steps: u32, slow_time: Duration) {
        self.category.set(category);
        self.slow_time.set(slow_time.saturating_sub(FORGIVEN_A_CYCLE));
        self.steps_left.set(steps.into());
        self.collections.set(0);
        self.time_from(self.times_every_step().then(Instant::now));
        self.plan_next_check();
    }

    fn times_every_step(&self) -> bool {
        self.large_blocks.get() > 0 || self.is_suspect.get()
    }

    fn time_from(&self, start: Option<Instant>) {
        self.timed_from.set(start);
        self.timed_until.set(self.steps_left.get() - STEPS_BETWEEN_CHECKS);
    }

    fn plan_next_check(&self) {
        let is_due = self.wants_collection() || self.times_every_step();
        // Once overdrawn it fails at every step, so no `pcall` can carry on.
        self.check_at.set(if is_due { i64::MAX } else { self.timed_until.get().max(0) });
    }

    /// Takes effect at the next step.
    pub fn charge(&self, steps: usize) {
        self.steps_left.set(self.steps_left.get() - steps.min(u32::MAX as usize) as i64);
    }

    pub fn steps_left(&self) -> u32 {
        self.steps_left.get().max(0) as u32
    }

    pub fn is_overdrawn(&self) -> bool {
        self.steps_left.get() < 0
    }

    pub fn hit_backstop(&self) -> bool {
        self.slow_time.get() > BACKSTOP
    }

    pub(super) fn bytes_of(&self, category: c_int) -> usize {
        // SAFETY: this only reads a count, so even the allocator may ask. A state being made has none.
        unsafe { self.state.get().as_mut().map_or(0, |state| ffi::lua_totalbytes(state, category)) }
    }

    /// Held by the fighter that is running, or that ran last.
    pub fn own_bytes(&self) -> usize {
        self.bytes_of(self.category.get())
    }

    fn has_room_for(&self, more: usize) -> bool {
        let limit = self.byte_limit.get();
        self.own_bytes().saturating_add(more) <= limit
            && self.bytes.get().saturating_add(more) <= limit.saturating_mul(self.fighters)
    }

    pub fn set_byte_limit(&self, limit: usize) {
        // The next collection was planned for the old limit.
        if self.byte_limit.replace(limit) != limit {
            self.collect_soon();
        }
    }

    pub(super) fn without_byte_limit(&self, body: impl FnOnce()) {
        let limit = self.byte_limit.replace(usize::MAX);
        body();
        self.byte_limit.set(limit);
    }

    fn wants_collection(&self) -> bool {
        let (whole, own) = self.collect_at.get();
        self.bytes.get() > whole || self.own_bytes() > own
    }

    /// Asks for a collection at the next step.
    pub fn collect_soon(&self) {
        self.collect_at.set((0, 0));
    }

    /// `is_loading` leaves more room, since nearly all that a script makes as it loads is kept.
    pub fn plan_next_collection(&self, is_loading: bool) {
        let (live, limit) = (self.bytes.get(), self.byte_limit.get());
        let halfway = |live: usize, limit: usize| live + (limit.saturating_sub(live) / 2).max(CHARGED_BLOCK);
        let garbage = if is_loading { 2 * live } else { live / 3 }.max(LEAST_GARBAGE);
        let fullest = (1..=self.fighters as c_int).map(|category| self.bytes_of(category)).max().unwrap_or(0);
        self.collect_at
            .set(((live + garbage).min(halfway(live, limit * self.fighters)), halfway(fullest, limit)));
    }

    #[cold]
    pub(super) fn check(&self, stack: Stack) {
        let now = Instant::now();
        let since = self.timed_from.get().map(|start| now - start);
        let slow = since.filter(|since| *since > SLOW_CHECK.0);
        if let Some(slow) = slow {
            self.slow_time.set(self.slow_time.get() + slow.min(SLOW_CHECK.1));
        }
        // Otherwise the timing runs on, so that steps which are each a little slow still add up.
        if since.is_none() || slow.is_some() || self.steps_left.get() < self.timed_until.get() {
            self.time_from(Some(now));
        }
        // Luau paces its own collector by the clock, so whether a script ran out of memory
        // would vary from run to run. Collections are made here instead, by bytes alone.
        if self.wants_collection() {
            // SAFETY: an interrupt or a C function may collect; all that is live is on a stack.
            unsafe {
                ffi::lua_gc(stack.0, ffi::LUA_GCCOLLECT, 0);
                ffi::lua_gc(stack.0, ffi::LUA_GCSTOP, 0);
            }
            self.plan_next_collection(false);
            self.collections.set(self.collections.get() + 1);
            if self.collections.get() <= UNTIMED_COLLECTIONS {
                self.timed_from.set(self.timed_from.get().map(|start| start + now.elapsed()));
            }
        }
        if self.hit_backstop() {
            self.steps_left.set(-1);
        }
        self.plan_next_check();
        if self.hit_backstop() {
            stack.raise("its steps are far too slow, so the wall-clock backstop stopped it");
        } else if self.is_overdrawn() {
            stack.raise("ran out of steps for this cycle");
        }
    }
}

pub(super) unsafe extern "C-unwind" fn interrupt(state: *mut ffi::lua_State, collecting: c_int) {
    if collecting >= 0 {
        return;
    }
    let stack = Stack(state);
    let meter = stack.meter();
    meter.steps_left.set(meter.steps_left.get() - 1);
    if meter.steps_left.get() < meter.check_at.get() {
        meter.check(stack);
    }
}

/// Luau's allocator. Returning null makes it raise "not enough memory".
pub(super) unsafe extern "C" fn allocate(
    meter: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // SAFETY: `meter` is the one given to `lua_newstate`, which outlives the state, and Luau
    // passes each block's true size, so each layout is the one it was allocated with.
    unsafe {
        let meter = &*meter.cast::<Meter>();
        let old = if block.is_null() { 0 } else { old };
        if new > old && !meter.has_room_for(new - old) {
            return std::ptr::null_mut();
        }
        let layout = |size| Layout::from_size_align_unchecked(size, ALIGNMENT);
        let moved = match (old, new) {
            (0, 0) => std::ptr::null_mut(),
            (0, _) => alloc::alloc(layout(new)),
            (_, 0) => {
                alloc::dealloc(block.cast(), layout(old));
                std::ptr::null_mut()
            }
            _ => alloc::realloc(block.cast(), layout(old), new),
        };
        if new == 0 || !moved.is_null() {
            meter.bytes.set(meter.bytes.get() - old + new);
            let is_large = |size: usize| usize::from(size > CHARGED_BLOCK);
            meter.large_blocks.set(meter.large_blocks.get() + is_large(new) - is_large(old));
        }
        if new > CHARGED_BLOCK {
            meter.charge(new >> 10);
            meter.check_at.set(i64::MAX);
            if meter.timed_from.get().is_none() {
                meter.time_from(Some(Instant::now()));
            }
        }
        if new > old && meter.wants_collection() {
            meter.check_at.set(i64::MAX);
        }
        moved.cast()
    }
}
