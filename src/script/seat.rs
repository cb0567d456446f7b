//! What is kept of one fighter's script between cycles, whether or not it is running.

use std::rc::Weak;

use super::Difficulty;
use super::events::{Event, ON_HAZARD};
use super::host::Host;
use super::pilot::{Bulletin, Pilot, TeamVm};
use crate::name::Name;

#[derive(Default)]
pub struct Seat {
    /// Made when it first flies, and dropped when it is stopped or destroyed.
    pub pilot: Option<Pilot>,
    pub difficulty: Name,
    pub failures_running: u32,
    /// The error that stopped it.
    pub stopped_by: Option<String>,
    /// The first cycle in which it may `say` again.
    pub quiet_until: u32,
    /// A bit for each handler that it had when it last flew. A watched fighter is posted every
    /// event, and its script is told only these.
    pub handlers: u32,
    known_hazards: Vec<u32>,
    /// Those that the inspector has listed while the script had no `onHazard`.
    traced_hazards: Vec<u32>,
}

impl Seat {
    pub fn new(difficulty: Difficulty) -> Self {
        Self { difficulty: Name::new(difficulty.word()), ..Self::default() }
    }

    /// The script starts afresh when it next flies, and hears that cycle's events as it would have.
    pub fn restart(&mut self) {
        *self = Self { difficulty: self.difficulty, handlers: self.handlers, ..Self::default() };
    }

    /// Runs one cycle of the script. `events` are left for the caller to clear.
    #[inline]
    pub fn fly(
        &mut self,
        host: &Host,
        bulletin: &Bulletin,
        seed: u64,
        vm: &mut Weak<TeamVm>,
        events: &mut Vec<Event>,
    ) -> Result<(), String> {
        let pilot = match &mut self.pilot {
            Some(pilot) => pilot,
            empty => {
                let started = Pilot::start(host, bulletin, seed, vm);
                host.intent.take();
                empty.insert(started?)
            }
        };
        let hears_hazards = pilot.tenant.defined_handlers() >> ON_HAZARD & 1 == 1;
        if hears_hazards {
            note_hazards(host, &mut self.known_hazards, events);
        }
        let flown = pilot.fly(host, bulletin, events, self.handlers | (1 << ON_HAZARD));
        self.handlers = pilot.tenant.defined_handlers();
        if host.is_watched && !hears_hazards {
            note_hazards(host, &mut self.traced_hazards, events);
        }
        flown
    }

    /// Counts a failed cycle, and stops the script if that was one too many.
    #[cold]
    pub fn fail(&mut self, message: &str, most_failures: u32) {
        self.failures_running += 1;
        match &self.pilot {
            Some(pilot) if self.failures_running < most_failures && !pilot.tenant.meter().hit_backstop() => {
                // What failed may have filled memory with garbage. Collecting is slow, so not every time.
                if self.failures_running.is_power_of_two() && message.contains("not enough memory") {
                    pilot.tenant.meter().collect_soon();
                }
            }
            _ => self.stopped_by = Some(message.to_owned()),
        }
    }
}

/// Adds an event for each hazard that is sensed and not yet `known`.
fn note_hazards(host: &Host, known: &mut Vec<u32>, events: &mut Vec<Event>) {
    let live = &host.world.hazards.live;
    known.retain(|uid| live.binary_search_by_key(uid, |instance| instance.uid).is_ok());
    for (index, instance) in live.iter().enumerate() {
        if host.senses_hazard(instance, host.me.stats.sight_range)
            && let Err(at) = known.binary_search(&instance.uid)
        {
            known.insert(at, instance.uid);
            events.push(Event::Hazard(index));
        }
    }
}
