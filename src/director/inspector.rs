//! One fighter's script at the cycle on show.
//!
//! Traces aren't recorded. A second copy of the match follows the picture instead, and goes back
//! by starting again from the seed.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::Session;
use crate::contest::{Contest, Match};
use crate::frame::{FighterId, LogLine, ScriptFault, Trace};

const TIME_SLICE: Duration = Duration::from_millis(20);
/// Traces kept, so that stepping back is instant. Only these last cycles before the picture are traced.
const KEPT_TRACES: usize = 150;
const KEPT_LOG_LINES: usize = 5_000;

pub struct Inspector {
    /// Why not, if this match can't be run again.
    origin: Result<Contest, String>,
    shadow: Option<Match>,
    fighter: Option<FighterId>,
    /// The fighter was chosen while playing, and no cycle has come since.
    awaits_cycle: bool,
    traces: VecDeque<Trace>,
    log: VecDeque<LogLine>,
}

pub enum Inspection<'a> {
    Unavailable(&'a str),
    /// With the share of the way that it has run again.
    CatchingUp(f32),
    Ready {
        /// `None` before the first cycle, and once the fighter is destroyed.
        trace: Option<&'a Trace>,
        log: Vec<&'a LogLine>,
        faults: &'a [ScriptFault],
    },
}

/// What a replay was made from, if it can be made again.
fn origin_of(session: &Session) -> Result<Contest, String> {
    let recording = session.recording().ok_or("The inspector works in matches, not here.")?;
    let header = &recording.header;
    if header.choice.has_player {
        return Err("A human flew in this match, so it can't be run again from its seed.".to_owned());
    }
    if recording.result.as_ref().is_some_and(|result| result.changed_in_flight) {
        return Err("This match was changed while it ran, so it can't be run again from its seed.".to_owned());
    }
    let contest =
        header.choice.prepare().contest.ok_or("The files that made this replay no longer load from here.")?;
    let is_same = contest.fingerprint == header.fingerprint;
    is_same
        .then_some(contest)
        .ok_or_else(|| "The config or scripts have changed since this was recorded.".to_owned())
}

impl Inspector {
    pub fn new(session: &Session) -> Self {
        let origin =
            session.journal.as_ref().map_or_else(|| origin_of(session), |journal| Ok(journal.origin.clone()));
        Self {
            origin,
            shadow: None,
            fighter: None,
            awaits_cycle: false,
            traces: VecDeque::new(),
            log: VecDeque::new(),
        }
    }

    /// Works toward the cycle on show for a few milliseconds.
    pub fn follow(&mut self, session: &Session, fighter: FighterId) {
        let (Ok(contest), Some(seed)) = (&self.origin, session.seed()) else { return };
        let shown = session.frame().cycle;
        let has_trace = self.traces.front().is_some_and(|oldest| oldest.cycle < shown)
            || !session.frame().fighters[fighter].is_alive();
        let is_new = self.fighter.replace(fighter) != Some(fighter) || self.awaits_cycle;
        let reached = self.shadow.as_ref().map(Match::cycles);
        // The next cycle comes sooner than running the whole match again would.
        let is_playing = session.playback.is_running() && !session.is_at_end();
        self.awaits_cycle = is_new && is_playing && reached == Some(shown);
        let needs_trace = is_new && !self.awaits_cycle;
        if reached.is_none_or(|reached| reached > shown && !has_trace || needs_trace && reached >= shown) {
            self.shadow = Some(Match::new(contest, seed));
            self.log.clear();
            self.traces.clear();
        } else if is_new {
            self.traces.clear();
        }
        let Some(shadow) = &mut self.shadow else { return };
        let (began, was_behind) = (Instant::now(), shadow.cycles() < shown);
        while shadow.cycles() < shown && began.elapsed() < TIME_SLICE {
            if let Some(journal) = &session.journal {
                journal.repeat_on(shadow);
            }
            let is_near = ((shown - shadow.cycles()) as usize) <= KEPT_TRACES;
            if !is_near {
                self.traces.clear();
            }
            shadow.trace(is_near.then_some(fighter));
            shadow.take_log();
            shadow.step();
            self.traces.extend(shadow.take_trace());
            self.log.extend(shadow.take_log());
            self.traces.drain(..self.traces.len().saturating_sub(KEPT_TRACES));
            if self.log.len() > 2 * KEPT_LOG_LINES {
                self.log.retain(|line| line.fighter == fighter);
                self.log.drain(..self.log.len().saturating_sub(KEPT_LOG_LINES));
            }
        }
        let differs = |shadow: &mut Match| {
            shadow
                .frame()
                .fighters
                .iter()
                .zip(&session.frame().fighters)
                .any(|(a, b)| a.position.distance(b.position) > 1.0)
        };
        if was_behind && shadow.cycles() == shown && differs(shadow) {
            let why =
                "This match went differently when run again. `fogfall check` finds scripts that cause that.";
            self.origin = Err(why.to_owned());
        }
    }

    pub fn is_behind(&self, session: &Session) -> bool {
        self.origin.is_ok()
            && self.shadow.as_ref().is_none_or(|shadow| shadow.cycles() < session.frame().cycle)
    }

    pub fn inspection(&self, session: &Session) -> Inspection<'_> {
        let shown = session.frame().cycle;
        match (&self.origin, &self.shadow) {
            (Err(why), _) => Inspection::Unavailable(why),
            (_, Some(shadow)) if shadow.cycles() >= shown => Inspection::Ready {
                trace: self.traces.iter().find(|trace| trace.cycle + 1 == shown),
                log: self
                    .log
                    .iter()
                    .filter(|line| Some(line.fighter) == self.fighter && line.cycle < shown)
                    .collect(),
                faults: shadow.script_faults(),
            },
            (_, shadow) => Inspection::CatchingUp(
                shadow.as_ref().map_or(0.0, |shadow| shadow.cycles() as f32 / shown as f32),
            ),
        }
    }
}
