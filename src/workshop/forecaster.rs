//! Plays the same seeds before and after a change, in the background.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};

use crate::batch::{self, forecast::Sample};
use crate::contest::{Contest, Match};
use crate::frame::MatchResult;

const BEFORE: usize = 0;
const AFTER: usize = 1;

pub struct Forecaster {
    contests: [Contest; 2],
    samples: [Sample; 2],
    is_changed: bool,
    matches: usize,
    finished: Receiver<(usize, MatchResult)>,
    abandoned: Arc<AtomicBool>,
}

impl Forecaster {
    /// Starts on the rules as they are, so that they are ready for the first change.
    pub fn new(contest: &Contest, matches: usize) -> Self {
        let samples = [(); 2].map(|()| Sample::new(&contest.config));
        let (finished, abandoned) = (mpsc::channel().1, Arc::default());
        let mut forecaster = Self {
            contests: [contest.clone(), contest.clone()],
            samples,
            is_changed: false,
            matches,
            finished,
            abandoned,
        };
        forecaster.restart();
        forecaster
    }

    pub fn before(&self) -> &Sample {
        &self.samples[BEFORE]
    }

    /// `None` while nothing that affects a match has changed.
    pub fn after(&self) -> Option<&Sample> {
        self.is_changed.then_some(&self.samples[AFTER])
    }

    /// Matches played, and planned.
    pub fn progress(&self) -> (usize, usize) {
        (
            self.before().results.len() + self.after().map_or(0, |after| after.results.len()),
            self.matches * (1 + usize::from(self.is_changed)),
        )
    }

    pub fn change_to(&mut self, contest: &Contest) {
        if !contest.plays_like(&self.contests[AFTER]) {
            self.collect();
            (self.contests[AFTER], self.samples[AFTER]) = (contest.clone(), Sample::new(&contest.config));
            self.is_changed = !contest.plays_like(&self.contests[BEFORE]);
            self.restart();
        }
    }

    /// Makes the changed rules the ones to compare with.
    pub fn accept(&mut self) {
        if std::mem::take(&mut self.is_changed) {
            self.collect();
            (self.contests[BEFORE], self.samples[BEFORE]) =
                (self.contests[AFTER].clone(), self.samples[AFTER].clone());
            self.restart();
        }
    }

    /// Frees the cores, and keeps what has been played.
    pub fn pause(&self) {
        self.abandoned.store(true, Relaxed);
    }

    pub fn resume(&mut self) {
        self.collect();
        self.restart();
    }

    pub fn collect(&mut self) {
        for (side, result) in self.finished.try_iter() {
            self.samples[side].results.push(result);
        }
    }

    fn restart(&mut self) {
        std::mem::take(&mut self.abandoned).store(true, Relaxed);
        let sides = [AFTER, BEFORE].into_iter().skip(usize::from(!self.is_changed));
        let wanted = (0..self.matches).flat_map(|seed| sides.clone().map(move |side| (side, seed)));
        let wanted: Vec<(usize, usize)> =
            wanted.filter(|&(side, seed)| seed >= self.samples[side].results.len()).collect();
        let (contests, abandoned, (outbox, finished)) =
            (self.contests.clone(), self.abandoned.clone(), mpsc::channel());
        self.finished = finished;
        std::thread::spawn(move || {
            let work = |number: u64, _: &_| {
                let (side, seed) = wanted[number as usize];
                (side, Match::new(&contests[side], seed as u64 + 1).play_out(&abandoned))
            };
            // One core is left to the window.
            let jobs = batch::all_cores().saturating_sub(1).max(1);
            batch::in_order(wanted.len() as u64, jobs, work, |done| {
                if abandoned.load(Relaxed) || outbox.send(done).is_err() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })
        });
    }
}

impl Drop for Forecaster {
    fn drop(&mut self) {
        self.pause();
    }
}
