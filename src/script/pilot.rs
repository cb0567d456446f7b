//! One fighter's running script.

use std::rc::{Rc, Weak};

use rand::RngExt;

use super::api::GROUPS;
use super::events::{Event, HANDLER_NAMES, UPDATE};
use super::host::{Host, World};
use super::luau::{Meter, Pinned, Stack, Tenant, Vm};
use super::objects::{Game, KINDS, Me, Zone};
use crate::{limits, random};

/// What every script reads in `game` and `zone` in one cycle.
#[derive(Clone, Copy)]
pub struct Bulletin {
    pub game: Game,
    pub zone: Zone,
}

/// Each script's share of memory, in bytes.
pub fn memory_limit(world: &World) -> usize {
    ((world.config.game.script_memory_mb as usize) << 20)
        .min(limits::SCRIPT_BYTES_IN_ALL / world.crowd.members.len())
}

/// A VM with the API in it. Its fighters take turns, so one `me` serves them all.
pub struct TeamVm {
    vm: Rc<Vm>,
    me: Pinned<Me>,
    game: Pinned<Game>,
    zone: Pinned<Zone>,
}

impl TeamVm {
    pub fn new(host: &Host, bulletin: &Bulletin) -> Result<Self, String> {
        let no_memory = || "there is not enough memory to start the script".to_owned();
        let meter = Meter::new(host.world.config.game.team_size as usize, memory_limit(host.world));
        let vm = Rc::new(Vm::new(meter, KINDS, &HANDLER_NAMES).ok_or_else(no_memory)?);
        let mut pinned = None;
        Tenant::nobody(&vm).run(host, 0, |stack| {
            stack.furnish(GROUPS.iter().flat_map(|(_, functions)| *functions));
            pinned = Some((
                stack.pin(c"me", host.myself()),
                stack.pin(c"game", bulletin.game),
                stack.pin(c"zone", bulletin.zone),
            ));
            stack.seal();
        })?;
        vm.meter().plan_next_collection(true);
        let (me, game, zone) = pinned.ok_or_else(no_memory)?;
        Ok(Self { vm, me, game, zone })
    }

    pub fn take_up_memory_limit(&self, world: &World) {
        self.vm.meter().set_byte_limit(memory_limit(world));
    }

    /// For work that runs no script.
    pub fn run_as_nobody(&self, host: &Host, body: impl FnMut(Stack)) -> Result<(), String> {
        Tenant::nobody(&self.vm).run(host, 0, body)
    }

    /// This also undoes whatever the last fighter wrote to these objects.
    #[inline]
    fn refresh(&self, host: &Host, bulletin: &Bulletin) {
        self.vm.refresh(&self.me, host.myself());
        self.vm.refresh(&self.game, bulletin.game);
        self.vm.refresh(&self.zone, bulletin.zone);
    }
}

pub struct Pilot {
    pub tenant: Tenant,
    team: Rc<TeamVm>,
}

impl Pilot {
    /// Runs the script's top-level code in its team's VM, which is made if no ally has one.
    pub fn start(host: &Host, bulletin: &Bulletin, seed: u64, vm: &mut Weak<TeamVm>) -> Result<Self, String> {
        let team = vm.upgrade().map_or_else(|| TeamVm::new(host, bulletin).map(Rc::new), Ok)?;
        *vm = Rc::downgrade(&team);
        team.refresh(host, bulletin);
        let (id, game) = (host.me.fighter.id, &host.world.config.game);
        let script_seed = random::stream(seed, &format!("script {id}")).random();
        let tenant = Tenant::new(&team.vm, id % game.team_size as usize, script_seed);
        tenant.run(host, game.script_start_steps, |stack| stack.run_main(host.script.main()))?;
        tenant.meter().plan_next_collection(false);
        Ok(Self { tenant, team })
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
        self.team.refresh(host, bulletin);
        self.tenant.run(host, host.world.config.game.script_steps, |stack| {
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
