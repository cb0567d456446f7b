//! A recorded match: written frame by frame, and read at any cycle, even while it is being written.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::ReplayError::{self, Damaged};
use super::blocks::{self, Block};
use super::chunk::{self, ChunkWriter};
use super::items::{Change, History};
use crate::config::ron_options;
use crate::contest::Choice;
use crate::frame::{FighterId, Frame, ItemView, MatchResult, Outcome, Scene};
use crate::{limits, storage};

/// Unpacked bytes: of all that is read on opening together, and of one chunk.
const OPENING_BYTES: u64 = 32 << 20;
const CHUNK_BYTES: u64 = 8 << 20;
/// The part of the opening that scenes may fill, which leaves the rest for indexes and the result.
const SCENE_BYTES: u64 = OPENING_BYTES / 4 * 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    pub seed: u64,
    /// With the fingerprint of its files, enough to play a scripted match again.
    pub choice: Choice,
    pub fingerprint: u64,
    pub game_version: String,
}

impl Header {
    pub fn new(seed: u64, choice: &Choice, fingerprint: u64) -> Self {
        Self { seed, choice: choice.clone(), fingerprint, game_version: env!("CARGO_PKG_VERSION").to_owned() }
    }
}

/// A moment worth showing on the scrub bar.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    Death(FighterId),
    Stage(u32),
}

#[derive(Serialize, Deserialize)]
struct Index {
    frames: u32,
    marks: Vec<(u32, Mark)>,
    loot: Vec<Change>,
}

/// Its frames are those of cycles 0 to `last_cycle`, where 0 is the match before it begins.
pub struct Recording {
    pub header: Header,
    /// Each with the cycle of the frame that shows it.
    pub marks: Vec<(u32, Mark)>,
    /// `None` while it is being written, or if the file is cut short.
    pub result: Option<MatchResult>,
    file: Vec<u8>,
    /// Each scene and chunk with its first cycle.
    scenes: Vec<(u32, Arc<Scene>)>,
    chunks: Vec<(u32, Range<usize>)>,
    /// Unpacked, of every scene given to `change_scene`.
    scene_bytes: u64,
    frames: u32,
    loot: History,
    /// The chunk being written, and how many marks and loot changes came before it.
    open: ChunkWriter,
    stored: (usize, usize),
    newest_items: Arc<Vec<ItemView>>,
    /// The chunk last read, with its first cycle.
    decoded: (u32, Vec<Frame>),
}

fn to_ron(value: &impl Serialize) -> Vec<u8> {
    ron_options().to_string(value).expect("our own types are valid RON").into_bytes()
}

fn from_ron<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, ReplayError> {
    ron_options()
        .with_recursion_limit(2 * limits::NESTING)
        .from_bytes(bytes)
        .map_err(|_| Damaged("a description in it can't be read"))
}

impl Recording {
    fn empty(header: Header, file: Vec<u8>) -> Self {
        Self {
            header,
            marks: Vec::new(),
            result: None,
            file,
            scenes: Vec::new(),
            chunks: Vec::new(),
            scene_bytes: 0,
            frames: 0,
            loot: History::default(),
            open: ChunkWriter::default(),
            stored: (0, 0),
            newest_items: Arc::default(),
            decoded: (0, Vec::new()),
        }
    }

    /// Starts with the frame of cycle 0.
    pub fn begin(header: Header, scene: Arc<Scene>, first: &Frame) -> Self {
        let mut file = blocks::start();
        blocks::append(&mut file, Block::Header, &to_ron(&header));
        let mut recording = Self::empty(header, file);
        recording.change_scene(scene);
        recording.push(first);
        recording
    }

    pub fn has_room_for_scenes(&self) -> bool {
        self.scene_bytes <= SCENE_BYTES
    }

    /// For the frames from here on. With no room left, the file keeps its last scene, so that it still opens.
    pub fn change_scene(&mut self, scene: Arc<Scene>) {
        self.close_chunk();
        let written = to_ron(&scene);
        self.scene_bytes += written.len() as u64;
        if self.scenes.is_empty() || self.has_room_for_scenes() {
            blocks::append(&mut self.file, Block::Scene, &written);
        }
        self.scenes.push((self.frames, scene));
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
            blocks::append(
                &mut self.file,
                Block::Index,
                &postcard::to_stdvec(&index).expect("writing to memory can't fail"),
            );
            self.chunks
                .push((self.frames - frames, blocks::append(&mut self.file, Block::Frames, &chunk.bytes())));
        }
    }

    pub fn finish(&mut self, result: MatchResult) {
        self.close_chunk();
        blocks::append(&mut self.file, Block::Result, &to_ron(&result));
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

    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        Self::from_bytes(storage::read(path, limits::REPLAY_BYTES)?)
    }

    pub fn from_bytes(file: Vec<u8>) -> Result<Self, ReplayError> {
        let blocks = blocks::split(&file)?;
        let mut recording = Self::empty(Header::default(), file);
        let mut room = OPENING_BYTES;
        let mut index: Option<Index> = None;
        for (block, range) in blocks {
            let mut contents = || blocks::open(&recording.file[range.clone()], &mut room);
            match block {
                Block::Header => recording.header = from_ron(&contents()?)?,
                Block::Scene => recording.scenes.push((recording.frames, Arc::new(from_ron(&contents()?)?))),
                Block::Result => recording.result = Some(from_ron(&contents()?)?),
                Block::Index => {
                    index = Some(
                        postcard::from_bytes(&contents()?).map_err(|_| Damaged("an index can't be read"))?,
                    )
                }
                Block::Frames => {
                    let index =
                        index.take().filter(|index| (1..=chunk::MOST_FRAMES as u32).contains(&index.frames));
                    let index = index.ok_or(Damaged("frames have no index"))?;
                    recording.chunks.push((recording.frames, range));
                    recording.frames += index.frames;
                    recording.marks.extend(index.marks);
                    recording.loot.changes.extend(index.loot);
                }
            }
        }
        let (Some((0, first)), 1..) = (recording.scenes.first(), recording.frames) else {
            return Err(ReplayError::Empty);
        };
        let (teams, fighters) = (first.teams.len(), first.teams.len().saturating_mul(first.team_size));
        let scene_fits = |(_, scene): &(u32, Arc<Scene>)| {
            scene.is_sound() && (scene.teams.len(), scene.team_size) == (teams, first.team_size)
        };
        let mark_fits =
            |(_, mark): &(u32, Mark)| !matches!(*mark, Mark::Death(fighter) if fighter >= fighters);
        let result_fits = |result: &MatchResult| {
            result.teams.len() == teams
                && result.winner().unwrap_or(0) < teams
                && result.deaths.iter().all(|death| death.fighter.max(death.killer.unwrap_or(0)) < fighters)
        };
        if !(recording.scenes.iter().all(scene_fits)
            && recording.marks.iter().all(mark_fits)
            && recording.result.iter().all(result_fits))
        {
            return Err(Damaged("what it describes makes no sense"));
        }
        recording.frame(0)?;
        Ok(recording)
    }

    pub fn last_cycle(&self) -> u32 {
        self.frames - 1
    }

    pub fn scene(&self, cycle: u32) -> &Arc<Scene> {
        &self.scenes[self.scenes.partition_point(|(first, _)| *first <= cycle) - 1].1
    }

    /// The frame of that cycle, or the last there is.
    pub fn frame(&mut self, cycle: u32) -> Result<Frame, ReplayError> {
        let cycle = cycle.min(self.last_cycle());
        let cached =
            |(first, frames): &(u32, Vec<Frame>)| frames.get(cycle.checked_sub(*first)? as usize).cloned();
        let mut frame = cached(&self.decoded);
        if frame.is_none() {
            let open_from = self.frames - self.open.frames() as u32;
            let (first, bytes) = if cycle >= open_from {
                (open_from, self.open.bytes())
            } else {
                let (first, range) =
                    self.chunks[self.chunks.partition_point(|(first, _)| *first <= cycle) - 1].clone();
                (first, blocks::open(&self.file[range], &mut { CHUNK_BYTES })?)
            };
            let scene = self.scene(cycle);
            self.decoded = (
                first,
                chunk::read(&bytes, scene.teams.len() * scene.team_size, scene.teams.len())
                    .unwrap_or_default(),
            );
            frame = cached(&self.decoded);
        }
        let frame =
            frame.filter(|frame| frame.cycle == cycle).ok_or(Damaged("some of its frames can't be read"))?;
        Ok(Frame { items: self.loot.at(cycle), ..frame })
    }
}
