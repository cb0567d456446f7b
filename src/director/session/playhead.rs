//! Moves the picture through time: with the clock, by steps, and by jumps.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Session;
use crate::frame::{Frame, Intent};

/// The most time spent simulating for one picture, so that the window stays responsive at any speed.
const TIME_SLICE: Duration = Duration::from_millis(25);

impl Session {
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

    pub(in crate::director) fn advance(&mut self, secs: f32, intent: Intent) {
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
