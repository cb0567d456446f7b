//! The match behind a session: changing it, playing its next cycle, and recording that.

use std::sync::Arc;

use bevy::math::Vec2;

use super::Session;
use crate::contest::{Contest, Match};
use crate::director::Seat;
use crate::director::journal::Change;
use crate::frame::{Command, Frame, MatchResult};
use crate::name::Name;
use crate::replay::Recording;

/// A match left sooner than this (seconds) is not worth a place among the recent replays.
const SHORTEST_KEPT_SECS: f32 = 20.0;

impl Session {
    fn change(&mut self, change: Change) -> Vec<&'static str> {
        let Some(game) = self.game.as_mut().filter(|_| self.result.is_none()) else { return Vec::new() };
        let waiting = change.apply(game);
        if let Some(journal) = &mut self.journal {
            journal.note(game.cycles(), change);
        }
        waiting
    }

    pub fn spawn_hazard(&mut self, name: Name, at: Vec2) {
        self.change(Change::Command(Command::SpawnHazard(name, at)));
    }

    /// Gives what must wait for a restart.
    pub(in crate::director) fn reload(&mut self, contest: &Contest) -> Vec<&'static str> {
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
    pub(in crate::director) fn finished_recording(&mut self) -> Option<&Recording> {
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

    pub(super) fn simulate(&mut self) -> Option<Arc<Frame>> {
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
}
