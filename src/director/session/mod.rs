//! One match or replay on show: its clock, its history, and the two frames that the picture is between.

mod live;
mod playhead;

use std::sync::Arc;

use bevy::math::Vec2;

use super::journal::Journal;
use super::{Playback, Seat};
use crate::contest::{Choice, Contest, Match};
use crate::frame::{FighterId, Frame, MatchResult, Outcome, Scene, ScriptFault};
use crate::replay::{Header, Recording, ReplayError};

/// Seconds of the match: just over the most that one picture covers at twice normal speed.
const FRESH_SECS: f32 = 0.31;

pub struct Session {
    /// `None` for a replay.
    game: Option<Match>,
    /// `None` for the lobby and the backdrop, which can't be rewound.
    recording: Option<Recording>,
    /// Only for a match that is being recorded.
    pub(super) journal: Option<Journal>,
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
            journal: None,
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
        Self { journal: Some(Journal::new(contest)), ..session }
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
}
