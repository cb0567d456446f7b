//! A recorded match: written frame by frame, and read at any cycle, even while it is being written.

use std::ops::Range;
use std::sync::Arc;

use super::ReplayError::{self, Damaged};
use super::items::History;
use super::names::NameBudget;
use super::writing::Draft;
use super::{Header, Limit, Mark, blocks, chunk, description, packed};
use crate::frame::{Frame, MatchResult, Scene};

pub(super) const SENSELESS: ReplayError = Damaged("what it describes makes no sense");

/// Its frames are those of cycles 0 to `last_cycle`, where 0 is the match before it begins.
/// One that reaches a limit while it is being written keeps those before that, and the newest two.
pub struct Recording {
    pub header: Header,
    /// Each with the cycle of the frame that shows it.
    pub marks: Vec<(u32, Mark)>,
    /// `None` while it is being written, or if the file is cut short.
    pub result: Option<MatchResult>,
    pub(super) file: Vec<u8>,
    /// Where each scene and chunk lies in the file, with its first cycle.
    pub(super) scenes: Vec<(u32, Range<usize>)>,
    pub(super) chunks: Vec<(u32, Range<usize>)>,
    pub(super) first_scene: Arc<Scene>,
    /// The scene last read or written, with its place in `scenes`.
    pub(super) decoded_scene: (usize, Arc<Scene>),
    pub(super) frames: u32,
    pub(super) loot: History,
    pub(super) draft: Draft,
    /// The chunk last read, with its first cycle.
    pub(super) decoded: (u32, Vec<Frame>),
    pub(super) names: NameBudget,
}

/// How many fighters and teams a sound scene has.
pub(super) fn counts(scene: &Scene) -> (usize, usize) {
    (scene.teams.len() * scene.team_size, scene.teams.len())
}

/// Which of the scenes or chunks covers that cycle.
fn place_of(parts: &[(u32, Range<usize>)], cycle: u32) -> usize {
    parts.partition_point(|(first, _)| *first <= cycle) - 1
}

impl Recording {
    pub(super) fn empty(header: Header, file: Vec<u8>) -> Self {
        Self {
            header,
            marks: Vec::new(),
            result: None,
            file,
            scenes: Vec::new(),
            chunks: Vec::new(),
            first_scene: Arc::default(),
            decoded_scene: (0, Arc::default()),
            frames: 0,
            loot: History::default(),
            draft: Draft::default(),
            decoded: (0, Vec::new()),
            names: NameBudget::default(),
        }
    }

    pub fn last_cycle(&self) -> u32 {
        self.draft.newest_frames.last().map_or_else(|| self.frames - 1, |newest| newest.cycle)
    }

    pub(super) fn frames_in_file(&self) -> u32 {
        self.frames - self.draft.open.frames() as u32
    }

    /// The limit that stopped the recording, if it did so before that cycle.
    fn stopped_before(&self, cycle: u32) -> Option<Limit> {
        self.draft.stopped_by.filter(|_| cycle >= self.frames)
    }

    /// Every scene has the same teams as this one.
    pub fn first_scene(&self) -> &Arc<Scene> {
        &self.first_scene
    }

    /// Unpacks it if it is not the one last asked for, so that a match may have any number of scenes.
    pub fn scene(&mut self, cycle: u32) -> Result<Arc<Scene>, ReplayError> {
        if self.stopped_before(cycle).is_some() {
            return Ok(self.draft.newest_scene.clone());
        }
        let place = place_of(&self.scenes, cycle);
        if place != self.decoded_scene.0 {
            let scene = self.read_scene(place)?;
            if counts(&scene) != counts(&self.first_scene) {
                return Err(SENSELESS);
            }
            self.decoded_scene = (place, scene);
        }
        Ok(self.decoded_scene.1.clone())
    }

    pub(super) fn read_scene(&mut self, place: usize) -> Result<Arc<Scene>, ReplayError> {
        let bytes = blocks::open(&self.file[self.scenes[place].1.clone()], Limit::Scene, 0)?;
        let scene: Scene = description::read(&bytes, &mut self.names)?;
        if scene.is_sound() { Ok(Arc::new(scene)) } else { Err(SENSELESS) }
    }

    /// The frame of that cycle, or the last there is.
    pub fn frame(&mut self, cycle: u32) -> Result<Frame, ReplayError> {
        let cycle = cycle.min(self.last_cycle());
        if let Some(limit) = self.stopped_before(cycle) {
            let newest = self.draft.newest_frames.iter().find(|frame| frame.cycle == cycle);
            return newest.cloned().ok_or(ReplayError::Unrecorded(limit));
        }
        let cached =
            |(first, frames): &(u32, Vec<Frame>)| frames.get(cycle.checked_sub(*first)? as usize).cloned();
        let mut frame = cached(&self.decoded);
        if frame.is_none() {
            let open_from = self.frames_in_file();
            let (first, bytes) = if cycle >= open_from {
                (open_from, self.draft.open.bytes())
            } else {
                let (first, range) = self.chunks[place_of(&self.chunks, cycle)].clone();
                (first, blocks::open(&self.file[range], Limit::Chunk, 0)?)
            };
            let (fighters, teams) = counts(&self.first_scene);
            let stored = packed::read::<chunk::Owned>(&bytes, &mut self.names)?;
            stored.iter().try_for_each(chunk::Owned::check_limits)?;
            let frames = stored.and_then(|stored| chunk::frames(stored, fighters, teams));
            self.decoded = (first, frames.unwrap_or_default());
            frame = cached(&self.decoded);
        }
        let frame =
            frame.filter(|frame| frame.cycle == cycle).ok_or(Damaged("some of its frames can't be read"))?;
        Ok(Frame { items: self.loot.at(cycle), ..frame })
    }
}
