//! The script step: runs every fighter's script, and keeps count of their faults.

use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::events::{Event, Inboxes};
use super::host::{Craft, Host, Scratch, Spoken, World};
use super::luau::Value;
use super::pilot::{Bulletin, TeamVm};
use super::seat::Seat;
use super::{Crew, inspect, objects};
use crate::frame::{FighterId, Intent, LogLine, Outcome, ScriptFault, Trace};
use crate::sim::bullet::Bullets;
use crate::sim::crowd::Crowd;
use crate::sim::fighter::Roster;
use crate::sim::hazard::Hazards;
use crate::sim::loot::Loot;
use crate::sim::verdict::Standings;
use crate::sim::zone::Zone;
use crate::sim::{Catalog, Clock, Cycle, Outcomes, Seed, Step};
use crate::{limits, text};

pub fn plugin(app: &mut App, crews: Vec<Crew>) {
    let team_size = app.world().resource::<Catalog>().game.team_size as usize;
    let fighters = crews.len() * team_size;
    app.insert_non_send(Pilots {
        seats: (0..fighters).map(|id| Seat::new(crews[id / team_size].difficulty)).collect(),
        inboxes: Inboxes { events: vec![Vec::new(); fighters], listening: vec![0; fighters] },
        errors: vec![0; crews.len()],
        vms: crews.iter().map(|_| Weak::new()).collect(),
        crews,
        ..default()
    });
    app.add_systems(Cycle, run_scripts.in_set(Step::Script));
}

/// Luau VMs can't leave their thread, so this is kept in the world as non-send data.
#[derive(Default)]
pub struct Pilots {
    crews: Vec<Crew>,
    /// Each lasts as long as one of its team's pilots does.
    vms: Vec<Weak<TeamVm>>,
    seats: Vec<Seat>,
    inboxes: Inboxes,
    scratch: Scratch,
    /// Sent in the last cycle, with their senders.
    mail: Vec<(FighterId, Rc<Value>)>,
    /// Failed cycles, by team.
    pub errors: Vec<u32>,
    pub faults: Vec<ScriptFault>,
    /// Kept only while it is `Some`.
    pub log: Option<Vec<LogLine>>,
    /// The fighter to trace, and its trace of the last cycle.
    pub traced: Option<FighterId>,
    pub trace: Option<Trace>,
    /// Spent in the script step, which no result depends on.
    pub time: Duration,
}

impl Pilots {
    /// Restarts each script that changed or was stopped, and says whether there were any.
    pub fn reload(&mut self, crews: &[Crew]) -> bool {
        let team_size = self.seats.len() / self.crews.len();
        let mut changed = false;
        for ((old, new), seats) in self.crews.iter_mut().zip(crews).zip(self.seats.chunks_mut(team_size)) {
            let differs = old.script.fingerprint != new.script.fingerprint;
            old.script = new.script.clone();
            for seat in seats.iter_mut().filter(|seat| differs || seat.stopped_by.is_some()) {
                seat.restart();
                changed = true;
            }
        }
        if changed {
            self.faults.clear();
        }
        changed
    }
}

#[derive(SystemParam)]
struct Surroundings<'w> {
    catalog: Res<'w, Catalog>,
    clock: Res<'w, Clock>,
    seed: Res<'w, Seed>,
    roster: Res<'w, Roster>,
    standings: Res<'w, Standings>,
    zone: Res<'w, Zone>,
    crowd: Res<'w, Crowd>,
    bullets: Res<'w, Bullets>,
    hazards: Res<'w, Hazards>,
    loot: Res<'w, Loot>,
}

impl Surroundings<'_> {
    fn bulletin(&self) -> Bulletin {
        let (config, zone) = (&self.catalog, &self.zone);
        let (size, target) = (config.arena.terrain.half_size() * 2.0, zone.map.target(zone.stage));
        let cycles = |cycles: Option<u32>| cycles.map_or(f64::INFINITY, f64::from);
        Bulletin {
            game: objects::Game {
                width: size.x,
                height: size.y,
                cycle: self.clock.0,
                cycles_per_second: config.game.cycles_per_second,
                team_size: config.game.team_size,
                teams_alive: self.standings.teams_alive as u32,
                fighters_alive: self.standings.fighters_alive as u32,
            },
            zone: objects::Zone {
                stage: zone.stage,
                radius: target.radius,
                center: target.center,
                cycles_left: cycles(zone.cycles_left(config)),
                cycles_until_fog: cycles(zone.cycles_until_fog(config)),
            },
        }
    }
}

/// Once a cycle's scripts take this long, every step is timed, to find the one at fault.
const STALL: Duration = Duration::from_millis(100);

fn run_scripts(
    around: Surroundings,
    crafts: Query<Craft>,
    mut intents: Query<&mut Intent>,
    mut outcomes: ResMut<Outcomes>,
    pilots: NonSendMut<Pilots>,
) {
    let began = Instant::now();
    let Pilots { crews, vms, seats, inboxes, scratch, mail, errors, faults, log, traced, trace, time } =
        pilots.into_inner();
    let (config, cycle, bulletin) = (&*around.catalog.0, around.clock.0, around.bulletin());
    let craft = |id: FighterId| crafts.get(around.roster[id]).expect("every fighter keeps its entity");
    let Surroundings { zone, crowd, bullets, hazards, loot, .. } = &around;
    let world = World { config, cycle, zone, crowd, bullets, hazards, loot, craft: &craft, scratch };

    if around.catalog.is_changed() {
        vms.iter().filter_map(Weak::upgrade).for_each(|vm| vm.take_up_memory_limit(&world));
    }
    for (sender, value) in mail.drain(..) {
        inboxes.post_to_allies(&world, sender, &Event::Message(value, sender));
    }
    inboxes.deliver(&world, &outcomes.last_cycle, crowd.farthest_sight + config.fighter.radius);
    *trace = None;

    for me in &crafts {
        let (id, team) = (me.fighter.id, me.fighter.team);
        let (seat, events) = (&mut seats[id], &mut inboxes.events[id]);
        let is_watched = *traced == Some(id) && me.body.is_alive();
        let flies = me.body.is_alive() && me.fighter.human.is_none() && seat.stopped_by.is_none();
        // Even if it is watched, since the memory that it holds affects its allies.
        if !flies && seat.pilot.is_some() && me.fighter.human.is_none() {
            seat.pilot = None;
        }
        if !flies && !is_watched {
            events.clear();
            continue;
        }
        let host = Host {
            world: &world,
            me,
            script: &crews[team].script,
            difficulty: seat.difficulty,
            is_logged: is_watched || log.is_some(),
            is_watched,
            may_say: cycle >= seat.quiet_until,
            intent: default(),
            has_spoken: default(),
            nose: default(),
        };
        let flown =
            if flies { seat.fly(&host, &bulletin, around.seed.0, &mut vms[team], events) } else { Ok(()) };
        let error = flown.err().map(|message| text::plain(&message));
        let mut spoken = if host.has_spoken.get() { scratch.spoken.take() } else { Spoken::default() };
        let Ok(mut intent) = intents.get_mut(around.roster[id]) else { continue };
        if let Some(message) = &error {
            seat.fail(message, config.game.script_failures);
            errors[team] += 1;
            let team_size = config.game.team_size as usize;
            let path_of = |fighter: FighterId| crews[fighter / team_size].script.main().source.path.as_str();
            ScriptFault {
                fighter: id,
                cycle,
                message: message.clone(),
                count: 1,
                stopped: seat.stopped_by.is_some(),
            }
            .add_to(faults, |known| path_of(known.fighter) == path_of(id));
        } else if flies {
            seat.failures_running = 0;
            *intent = *host.intent.borrow();
        }
        if host.has_spoken.get() {
            if error.is_none() {
                mail.extend(spoken.messages.drain(..).map(|value| (id, value)));
                if let Some(text) = spoken.said.take() {
                    seat.quiet_until = cycle + config.game.cycles_per_second;
                    outcomes.now.push(Outcome::Said { fighter: id, text });
                }
            }
            let left_out = spoken.lines_printed.saturating_sub(limits::LOG_LINES_A_CYCLE);
            spoken.log.extend(
                (left_out > 0).then(|| format!("({} left out)", text::counted(left_out, "more line"))),
            );
            if let Some(log) = log {
                log.extend(spoken.log.iter().map(|text| LogLine { cycle, fighter: id, text: text.clone() }));
            }
        }
        if is_watched {
            *trace = Some(Trace {
                intent: *intent,
                log: spoken.log,
                drawings: spoken.drawings,
                error: error.or_else(|| seat.stopped_by.clone()),
                stopped: seat.stopped_by.is_some(),
                ..inspect::trace(&host, &bulletin, seat.pilot.as_ref().filter(|_| flies), events)
            });
        }
        events.clear();
        inboxes.listening[id] = if is_watched { u32::MAX } else { seat.handlers };
    }
    let spent = began.elapsed();
    *time += spent;
    if cycle > 0 && spent > STALL {
        seats.iter().flat_map(|seat| &seat.pilot).for_each(|pilot| pilot.tenant.meter().is_suspect.set(true));
    }
}
