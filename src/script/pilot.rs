//! One fighter's running script.

use rand::RngExt;

use super::api::GROUPS;
use super::events::{Event, HANDLER_NAMES, UPDATE};
use super::host::Host;
use super::luau::{Pinned, Vm};
use super::objects::{Game, KINDS, Me, Zone};
use crate::{limits, random};

/// What every script reads in `game` and `zone` in one cycle.
#[derive(Clone, Copy)]
pub struct Bulletin {
    pub game: Game,
    pub zone: Zone,
}

pub struct Pilot {
    pub vm: Vm,
    me: Pinned<Me>,
    game: Pinned<Game>,
    zone: Pinned<Zone>,
}

/// Each script's share of memory, in bytes.
pub fn memory_limit(host: &Host) -> usize {
    ((host.world.config.game.script_memory_mb as usize) << 20)
        .min(limits::SCRIPT_BYTES_IN_ALL / host.world.crowd.members.len())
}

impl Pilot {
    /// A VM with the API in it and no script yet.
    pub fn blank(host: &Host, bulletin: &Bulletin, seed: u64) -> Result<Self, String> {
        let no_memory = || "there is not enough memory to start the script".to_owned();
        let vm = Vm::new(memory_limit(host), KINDS, &HANDLER_NAMES).ok_or_else(no_memory)?;
        let script_seed = random::stream(seed, &format!("script {}", host.me.fighter.id)).random();
        let mut pinned = None;
        vm.run(host, |stack| {
            stack.furnish(script_seed, GROUPS.iter().flat_map(|(_, functions)| *functions));
            pinned = Some((
                stack.pin(c"me", host.myself()),
                stack.pin(c"game", bulletin.game),
                stack.pin(c"zone", bulletin.zone),
            ));
            stack.seal();
        })?;
        let (me, game, zone) = pinned.ok_or_else(no_memory)?;
        Ok(Self { vm, me, game, zone })
    }

    /// Makes the VM and runs the script's top-level code.
    pub fn start(host: &Host, bulletin: &Bulletin, seed: u64) -> Result<Self, String> {
        let pilot = Self::blank(host, bulletin, seed)?;
        pilot.vm.meter().allow(host.world.config.game.script_start_steps);
        pilot.vm.run(host, |stack| stack.run_main(host.script.main()))?;
        pilot.vm.meter().plan_next_collection(false);
        Ok(pilot)
    }

    /// Tells it those of its events that have a bit in `handlers`, then runs `update`.
    #[inline]
    pub fn fly(
        &self,
        host: &Host,
        bulletin: &Bulletin,
        events: &[Event],
        handlers: u32,
    ) -> Result<(), String> {
        let vm = &self.vm;
        vm.refresh(&self.me, host.myself());
        vm.refresh(&self.game, bulletin.game);
        vm.refresh(&self.zone, bulletin.zone);
        vm.meter().allow(host.world.config.game.script_steps);
        vm.run(host, |stack| {
            for event in events {
                if handlers >> event.handler() & 1 == 1
                    && event.is_heard_by(host)
                    && stack.push_handler(event.handler())
                {
                    stack.call(event.push_arguments(host, stack));
                }
            }
            if stack.push_handler(UPDATE) {
                stack.call(0);
            }
        })
    }
}
