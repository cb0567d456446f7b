//! One match or replay on show: its clock, its history, and the two frames that the picture is between.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::math::Vec2;

use super::{Playback, Seat};
use crate::contest::{Choice, Contest, Match};
use crate::frame::{Command, FighterId, Frame, Intent, MatchResult, Outcome, Scene, ScriptFault};
use crate::name::Name;
use crate::replay::{Header, Recording, ReplayError};

/// The most time spent simulating for one picture, so that the window stays responsive at any speed.
const TIME_SLICE: Duration = Duration::from_millis(25);
/// Seconds of the match: just over the most that one picture covers at twice normal speed.
const FRESH_SECS: f32 = 0.31;
/// A match left sooner than this (seconds) is not worth a place among the recent replays.
const SHORTEST_KEPT_SECS: f32 = 20.0;

/// Something done to a match from outside. With the seed, these give the match again exactly.
#[derive(Clone)]
pub(super) enum Change {
    Command(Command),
    Reload(Contest),
}

impl Change {
    /// Gives what must wait for a restart.
    pub fn apply(&self, game: &mut Match) -> Vec<&'static str> {
        match self {
            Self::Command(command) => {
                game.apply(command.clone());
                Vec::new()
            }
            Self::Reload(contest) => game.reload(contest),
        }
    }
}

pub struct Session {
    /// `None` for a replay.
    game: Option<Match>,
    /// `None` for the lobby and the backdrop, which can't be rewound.
    recording: Option<Recording>,
    /// What a recorded match began from, and each change to it with the cycle that it came before.
    pub(super) origin: Option<Contest>,
    pub(super) journal: Vec<(u32, Change)>,
    live_scene: Arc<Scene>,
    scene: Arc<Scene>,
    previous: Arc<Frame>,
    current: Arc<Frame>,
    passed: Vec<Arc<Frame>>,
    /// A cycle to reach as fast as can be.
    hurrying_to: u32,
    last_stepped: bool,
    pub playback: Playback,
    pub seat: Option<Seat>,
    /// Once the match is decided, or for a replay that has one.
    pub result: Option<MatchResult>,
    /// Goes up whenever the picture jumps in time.
    pub cuts: u32,
    pub(super) problems: Vec<String>,
}

impl Session {
    fn new(
        game: Option<Match>,
        recording: Option<Recording>,
        scene: Arc<Scene>,
        frame: Frame,
        seat: Option<Seat>,
    ) -> Self {
        let frame = Arc::new(frame);
        Self {
            result: recording.as_ref().and_then(|recording| recording.result.clone()),
            game,
            recording,
            origin: None,
            journal: Vec::new(),
            live_scene: scene.clone(),
            scene,
            previous: frame.clone(),
            current: frame,
            passed: Vec::new(),
            hurrying_to: 0,
            last_stepped: true,
            playback: Playback::default(),
            seat,
            cuts: 0,
            problems: Vec::new(),
        }
    }

    pub(super) fn unrecorded(mut game: Match, seat: Option<Seat>) -> Self {
        let (scene, frame) = (Arc::new(game.scene()), game.frame());
        Self::new(Some(game), None, scene, frame, seat)
    }

    pub(super) fn battle(choice: &Choice, contest: Contest, seed: u64, seat: Option<Seat>) -> Self {
        let mut session = Self::unrecorded(Match::new(&contest, seed), seat);
        let header = Header::new(seed, choice, contest.fingerprint);
        session.recording = Some(Recording::begin(header, session.scene.clone(), &session.current));
        Self { origin: Some(contest), ..session }
    }

    pub(super) fn replay(mut recording: Recording) -> Result<Self, ReplayError> {
        let (scene, frame) = (recording.scene(0)?, recording.frame(0)?);
        Ok(Self::new(None, Some(recording), scene, frame, None))
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    pub fn frame(&self) -> &Arc<Frame> {
        &self.current
    }

    pub fn previous_frame(&self) -> &Frame {
        &self.previous
    }

    /// The frames that the last `advance` went through, oldest first.
    pub fn passed(&self) -> &[Arc<Frame>] {
        &self.passed
    }

    /// Those of `passed` that are still news, which after a jump ahead is only the last few.
    pub fn freshly_passed(&self) -> &[Arc<Frame>] {
        let most = (FRESH_SECS * self.scene.cycles_per_second as f32).ceil() as usize;
        &self.passed[self.passed.len().saturating_sub(most)..]
    }

    pub fn recording(&self) -> Option<&Recording> {
        self.recording.as_ref()
    }

    pub fn seed(&self) -> Option<u64> {
        self.recording().map(|recording| recording.header.seed)
    }

    pub fn script_faults(&self) -> &[ScriptFault] {
        self.game.as_ref().map_or(&[], Match::script_faults)
    }

    /// Match time as the picture shows it.
    pub fn secs(&self) -> f32 {
        (self.current.cycle as f32 + self.playback.blend() - 1.0).max(0.0)
            / self.scene.cycles_per_second as f32
    }

    /// A fighter's position as the picture shows it.
    pub fn place_of(&self, id: FighterId) -> Vec2 {
        self.current.fighters[id].position - self.velocity_of(id) * (1.0 - self.playback.blend())
    }

    /// In units a cycle. A jump, as when the lobby brings a fighter back, counts as standing still.
    pub fn velocity_of(&self, id: FighterId) -> Vec2 {
        let (before, now) = (&self.previous.fighters[id], &self.current.fighters[id]);
        let came_back = self
            .current
            .outcomes
            .iter()
            .any(|it| matches!(it, Outcome::Destroyed { fighter, .. } if *fighter == id));
        if came_back { Vec2::ZERO } else { now.position - before.position }
    }

    /// The last cycle that can be shown without simulating more.
    pub fn last_cycle(&self) -> u32 {
        self.recording().map_or(self.current.cycle, Recording::last_cycle)
    }

    /// Whether there are no more cycles to come after `last_cycle`.
    pub fn is_decided(&self) -> bool {
        self.game.is_none() || self.result.is_some()
    }

    /// Whether the picture is of a running match's newest cycle, so that a change shows at once.
    pub fn is_live(&self) -> bool {
        !self.is_decided() && self.current.cycle == self.last_cycle()
    }

    pub fn is_at_end(&self) -> bool {
        self.current.cycle == self.last_cycle() && self.is_decided()
    }

    /// The seat, while the player's team is in an undecided match.
    pub fn flying(&self) -> Option<&Seat> {
        self.seat.as_ref().filter(|seat| !seat.is_out && self.result.is_none())
    }

    /// Nobody rewinds a match that they are still flying in.
    pub fn has_timeline(&self) -> bool {
        self.recording.is_some() && self.flying().is_none()
    }

    pub fn is_hurrying(&self) -> bool {
        self.current.cycle < self.hurrying_to && !self.is_at_end()
    }

    /// Goes to any cycle. One not yet played is reached over the next few `advance`s.
    pub fn skip_to(&mut self, cycle: u32) {
        self.seek(cycle);
        self.hurrying_to = cycle;
    }

    /// Goes that many seconds of the match forward, or back if negative.
    pub fn skip_by(&mut self, secs: f32) {
        // Rounded away from zero, so that a short frame still moves.
        let cycles = (secs.abs() * self.scene.cycles_per_second as f32).ceil().copysign(secs);
        self.skip_to(self.current.cycle.saturating_add_signed(cycles as i32));
    }

    /// Shows a cycle that has been played, or the last that has.
    pub fn seek(&mut self, cycle: u32) {
        let cycle = cycle.min(self.last_cycle());
        if let Some((before, frame)) = self.recorded(cycle.saturating_sub(1)).zip(self.recorded(cycle)) {
            (self.previous, self.current) = (before, frame);
            self.hurrying_to = 0;
            self.cuts += 1;
            self.playback.settle();
        }
    }

    /// Pauses, and goes exactly one cycle forward or back.
    pub fn step(&mut self, forward: bool) {
        self.playback.paused = true;
        if forward {
            self.hurrying_to = self.hurrying_to.max(self.current.cycle).saturating_add(1);
        } else {
            self.seek(self.current.cycle.saturating_sub(1));
        }
    }

    fn recorded(&mut self, cycle: u32) -> Option<Arc<Frame>> {
        let recording = self.recording.as_mut()?;
        match recording.frame(cycle).and_then(|frame| recording.scene(cycle).map(|scene| (frame, scene))) {
            Ok((frame, scene)) => {
                self.scene = scene;
                Some(Arc::new(frame))
            }
            Err(error) => {
                self.problems.push(format!("The replay can't go there: {error}"));
                (self.playback.paused, self.hurrying_to) = (true, 0);
                None
            }
        }
    }

    fn change(&mut self, change: Change) -> Vec<&'static str> {
        let Some(game) = self.game.as_mut().filter(|_| self.result.is_none()) else { return Vec::new() };
        let waiting = change.apply(game);
        self.journal.extend(self.origin.is_some().then(|| (game.cycles(), change)));
        waiting
    }

    pub fn spawn_hazard(&mut self, name: Name, at: Vec2) {
        self.change(Change::Command(Command::SpawnHazard(name, at)));
    }

    /// Gives what must wait for a restart.
    pub(super) fn reload(&mut self, contest: &Contest) -> Vec<&'static str> {
        let waiting = self.change(Change::Reload(contest.clone()));
        let is_live = self.is_live();
        let Some(game) = self.game.as_mut().filter(|_| self.result.is_none()) else { return waiting };
        let scene = game.scene();
        if scene != *self.live_scene {
            self.live_scene = Arc::new(scene);
            if let Some(recording) = &mut self.recording {
                recording.change_scene(self.live_scene.clone());
            }
            // At once, so that the change shows even while paused.
            if is_live {
                self.scene = self.live_scene.clone();
                self.current = Arc::new(Frame { outcomes: Vec::new(), ..game.frame() });
            }
        }
        waiting
    }

    /// The recording, closed off where the match has got to, if it is worth keeping.
    pub(super) fn finished_recording(&mut self) -> Option<&Recording> {
        let (game, recording) = (self.game.as_ref()?, self.recording.as_mut()?);
        if recording.result.is_none() && self.scene.secs(game.cycles()) >= SHORTEST_KEPT_SECS {
            recording.finish(game.result());
        }
        recording.result.is_some().then_some(recording)
    }

    /// The standings so far, or the final ones.
    pub fn standings(&self) -> Option<MatchResult> {
        self.result.clone().or_else(|| self.game.as_ref().map(Match::result))
    }

    fn simulate(&mut self) -> Option<Arc<Frame>> {
        if let Some(command) = self.seat.as_mut().filter(|seat| !seat.is_out).and_then(Seat::command) {
            self.change(Change::Command(command));
        }
        let game = self.game.as_mut().filter(|_| self.result.is_none())?;
        game.step();
        let frame = game.frame();
        self.scene = self.live_scene.clone();
        self.result = game.verdict().map(|_| game.result());
        if let Some(recording) = &mut self.recording {
            recording.push(&frame);
            if let Some(result) = &self.result {
                recording.finish(result.clone());
            }
        }
        if let Some(seat) = &mut self.seat {
            seat.follow(&frame, &self.scene);
        }
        Some(Arc::new(frame))
    }

    pub(super) fn advance(&mut self, secs: f32, intent: Intent) {
        self.passed.clear();
        if let Some(seat) = &mut self.seat {
            seat.ask(intent, !self.last_stepped);
        }
        let due = if self.is_hurrying() {
            self.playback.settle();
            self.hurrying_to - self.current.cycle
        } else {
            self.playback.cycles_due(secs, self.scene.cycles_per_second)
        };
        let began = Instant::now();
        for _ in 0..due {
            let next = self.current.cycle + 1;
            let Some(frame) = (if next <= self.last_cycle() { self.recorded(next) } else { self.simulate() })
            else {
                self.playback.settle();
                break;
            };
            self.previous = std::mem::replace(&mut self.current, frame.clone());
            self.passed.push(frame);
            if began.elapsed() > TIME_SLICE {
                break;
            }
        }
        self.last_stepped = !self.passed.is_empty();
    }
}
