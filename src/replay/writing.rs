//! From a match's frames to a recording, and to its file.

use std::path::Path;
use std::sync::Arc;

use super::blocks::{self, Block};
use super::index::Index;
use super::items::Change;
use super::{Header, Mark, Recording, description, packed};
use crate::frame::{Frame, MatchResult, Outcome, Scene};
use crate::{limits, storage};

impl Recording {
    /// Starts with the frame of cycle 0.
    pub fn begin(header: Header, scene: Arc<Scene>, first: &Frame) -> Self {
        let mut file = blocks::start();
        blocks::append(&mut file, Block::Header, &description::write(&header));
        let mut recording = Self { first_scene: scene.clone(), ..Self::empty(header, file) };
        recording.change_scene(scene);
        recording.push(first);
        recording
    }

    /// For the frames from here on.
    pub fn change_scene(&mut self, scene: Arc<Scene>) {
        self.close_chunk();
        self.scenes
            .push((self.frames, blocks::append(&mut self.file, Block::Scene, &description::write(&scene))));
        self.decoded_scene = (self.scenes.len() - 1, scene);
    }

    pub fn push(&mut self, frame: &Frame) {
        if !Arc::ptr_eq(&self.newest_items, &frame.items) {
            self.loot.changes.push(Change::between(frame.cycle, &self.newest_items, &frame.items));
            self.newest_items = frame.items.clone();
        }
        self.marks.extend(frame.outcomes.iter().filter_map(|outcome| match *outcome {
            Outcome::Destroyed { fighter, .. } => Some((frame.cycle, Mark::Death(fighter))),
            Outcome::StageBegan { stage } => Some((frame.cycle, Mark::Stage(stage))),
            _ => None,
        }));
        self.open.write(frame);
        self.frames += 1;
        if self.open.is_full() {
            self.close_chunk();
        }
    }

    fn close_chunk(&mut self) {
        let chunk = std::mem::take(&mut self.open);
        let frames = chunk.frames() as u32;
        if frames > 0 {
            let index = Index {
                frames,
                marks: self.marks[self.stored.0..].to_vec(),
                loot: self.loot.changes[self.stored.1..].to_vec(),
            };
            self.stored = (self.marks.len(), self.loot.changes.len());
            blocks::append(&mut self.file, Block::Index, &packed::write(&index));
            self.chunks
                .push((self.frames - frames, blocks::append(&mut self.file, Block::Frames, &chunk.bytes())));
        }
    }

    pub fn finish(&mut self, result: MatchResult) {
        self.close_chunk();
        blocks::append(&mut self.file, Block::Result, &description::write(&result));
        self.result = Some(result);
    }

    /// The file, once finished.
    pub fn bytes(&self) -> &[u8] {
        &self.file
    }

    /// Replaces an older replay, but never any other kind of file.
    pub fn save(&self, path: &Path) -> std::io::Result<()> {
        let is_other = |bytes: Vec<u8>| !bytes.is_empty() && !bytes.starts_with(blocks::SIGNATURE);
        if path.exists() && storage::read(path, limits::REPLAY_BYTES).map_or(true, is_other) {
            return Err(std::io::Error::other("something that is not a replay already has that name"));
        }
        storage::save(path, &self.file)
    }
}
