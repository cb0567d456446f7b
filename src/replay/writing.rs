//! From a match's frames to a recording, and to a file that always opens.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::blocks::{self, Block, Spent};
use super::chunk::ChunkWriter;
use super::index::Index;
use super::items::Change;
use super::{Header, Limit, Mark, Recording, description, packed};
use crate::frame::{Frame, ItemView, MatchResult, Outcome, Scene};
use crate::{storage, text};

/// What only a recording that is being written needs.
#[derive(Default)]
pub(super) struct Draft {
    /// The frames that are not yet in the file. Once a limit is reached they stay here.
    pub open: ChunkWriter,
    /// The limit that stopped the recording.
    pub stopped_by: Option<Limit>,
    /// The last two frames since it stopped, which a picture of the running match is drawn between.
    pub newest_frames: Vec<Frame>,
    pub newest_scene: Arc<Scene>,
    newest_items: Arc<Vec<ItemView>>,
    /// How many marks, loot changes and index entries came before the open chunk.
    stored_marks: usize,
    stored_changes: usize,
    stored_entries: usize,
    spent: Spent,
}

impl Recording {
    /// Starts with the frame of cycle 0.
    pub fn begin(header: Header, scene: Arc<Scene>, first: &Frame) -> Self {
        let mut recording = Self { first_scene: scene.clone(), ..Self::empty(header, blocks::start()) };
        recording.unless_stopped(|recording| {
            let header = [(Block::Header, description::write(&recording.header)?)];
            blocks::append(&mut recording.file, &mut recording.draft.spent, &header).map(drop)
        });
        recording.change_scene(scene);
        recording.push(first);
        recording
    }

    /// For the frames from here on.
    pub fn change_scene(&mut self, scene: Arc<Scene>) {
        self.draft.newest_scene = scene.clone();
        self.unless_stopped(|recording| {
            recording.close_chunk()?;
            let block = [(Block::Scene, description::write(&scene)?)];
            let body = blocks::append(&mut recording.file, &mut recording.draft.spent, &block)?;
            recording.decoded_scene = (recording.scenes.len(), scene);
            recording.scenes.push((recording.frames, body));
            Ok(())
        });
    }

    pub fn push(&mut self, frame: &Frame) {
        let draft = &mut self.draft;
        if draft.stopped_by.is_some() {
            let before = draft.newest_frames.pop();
            draft.newest_frames = before.into_iter().chain([frame.clone()]).collect();
            return;
        }
        if !Arc::ptr_eq(&draft.newest_items, &frame.items) {
            self.loot.changes.push(Change::between(frame.cycle, &draft.newest_items, &frame.items));
            draft.newest_items = frame.items.clone();
        }
        self.marks.extend(frame.outcomes.iter().filter_map(|outcome| match *outcome {
            Outcome::Destroyed { fighter, .. } => Some((frame.cycle, Mark::Death(fighter))),
            Outcome::StageBegan { stage } => Some((frame.cycle, Mark::Stage(stage))),
            _ => None,
        }));
        draft.open.write(frame);
        self.frames += 1;
        if draft.open.is_full() {
            self.unless_stopped(Self::close_chunk);
        }
    }

    /// The result is kept even if the frames stopped short of it.
    pub fn finish(&mut self, result: MatchResult) {
        self.unless_stopped(Self::close_chunk);
        // Room was kept for it, and a file opens without one.
        _ = description::write(&result)
            .and_then(|ron| blocks::append(&mut self.file, &mut self.draft.spent, &[(Block::Result, ron)]));
        self.result = Some(result);
    }

    fn unless_stopped(&mut self, write: impl FnOnce(&mut Self) -> Result<(), Limit>) {
        if self.draft.stopped_by.is_none() {
            self.draft.stopped_by = write(self).err();
        }
    }

    fn close_chunk(&mut self) -> Result<(), Limit> {
        let (first, draft) = (self.frames_in_file(), &mut self.draft);
        if draft.open.frames() == 0 {
            return Ok(());
        }
        let index = Index {
            frames: draft.open.frames() as u32,
            marks: self.marks[draft.stored_marks..].to_vec(),
            loot: self.loot.changes[draft.stored_changes..].to_vec(),
        };
        let entries = draft.stored_entries + index.entries();
        Limit::Entries.check(entries)?;
        let pair = [(Block::Index, packed::write(&index)), (Block::Frames, draft.open.bytes())];
        self.chunks.push((first, blocks::append(&mut self.file, &mut draft.spent, &pair)?));
        draft.open = ChunkWriter::default();
        draft.stored_marks = self.marks.len();
        draft.stored_changes = self.loot.changes.len();
        draft.stored_entries = entries;
        Ok(())
    }

    /// What to tell the user, if the file holds less than the whole match.
    pub fn shortfall(&self) -> Option<String> {
        let limit = self.draft.stopped_by?;
        let time = text::clock(self.first_scene.secs(self.frames_in_file().saturating_sub(1)));
        Some(format!("the recording stops at {time}, where it reached {limit}"))
    }

    /// The file, once finished.
    pub fn bytes(&self) -> &[u8] {
        &self.file
    }

    /// Replaces an older replay, but never any other kind of file.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        if let Some(limit) = self.draft.stopped_by.filter(|_| self.chunks.is_empty()) {
            return Err(io::Error::other(format!("the very start of the match passes {limit}")));
        }
        if path.is_file() && !is_replay_or_empty(path)? {
            return Err(io::Error::other("something that is not a replay already has that name"));
        }
        storage::save(path, &self.file)
    }
}

fn is_replay_or_empty(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(blocks::SIGNATURE.len() as u64).read_to_end(&mut start)?;
    Ok(start.is_empty() || start == blocks::SIGNATURE)
}
