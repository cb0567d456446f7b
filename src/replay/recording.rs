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
use crate::{limits, name, storage};

/// Unpacked bytes: of the header, indexes and result together; of one scene; and of one chunk.
const OPENING_BYTES: u64 = 32 << 20;
const SCENE_BYTES: u64 = 32 << 20;
const CHUNK_BYTES: u64 = 8 << 20;
/// The memory that new names in scenes and chunks may take in all, since a `Name` is never freed.
const NAME_BYTES: usize = 32 << 20;

const SENSELESS: ReplayError = Damaged("what it describes makes no sense");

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

impl Index {
    fn is_sound(&self) -> bool {
        (1..=chunk::MOST_FRAMES as u32).contains(&self.frames)
            && self.loot.len() <= self.frames as usize
            && self.loot.iter().all(Change::is_finite)
    }
}

/// Its frames are those of cycles 0 to `last_cycle`, where 0 is the match before it begins.
pub struct Recording {
    pub header: Header,
    /// Each with the cycle of the frame that shows it.
    pub marks: Vec<(u32, Mark)>,
    /// `None` while it is being written, or if the file is cut short.
    pub result: Option<MatchResult>,
    file: Vec<u8>,
    /// Where each scene and chunk lies in the file, with its first cycle.
    scenes: Vec<(u32, Range<usize>)>,
    chunks: Vec<(u32, Range<usize>)>,
    first_scene: Arc<Scene>,
    /// The scene last read or written, with its place in `scenes`.
    decoded_scene: (usize, Arc<Scene>),
    frames: u32,
    loot: History,
    /// The chunk being written, and how many marks and loot changes came before it.
    open: ChunkWriter,
    stored: (usize, usize),
    newest_items: Arc<Vec<ItemView>>,
    /// The chunk last read, with its first cycle.
    decoded: (u32, Vec<Frame>),
    /// Spent so far, of `NAME_BYTES`.
    name_bytes: usize,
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

/// How many fighters and teams a sound scene has.
fn counts(scene: &Scene) -> (usize, usize) {
    (scene.teams.len() * scene.team_size, scene.teams.len())
}

/// Which of the scenes or chunks covers that cycle.
fn place_of(parts: &[(u32, Range<usize>)], cycle: u32) -> usize {
    parts.partition_point(|(first, _)| *first <= cycle) - 1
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
            first_scene: Arc::default(),
            decoded_scene: (0, Arc::default()),
            frames: 0,
            loot: History::default(),
            open: ChunkWriter::default(),
            stored: (0, 0),
            newest_items: Arc::default(),
            decoded: (0, Vec::new()),
            name_bytes: 0,
        }
    }

    /// Starts with the frame of cycle 0.
    pub fn begin(header: Header, scene: Arc<Scene>, first: &Frame) -> Self {
        let mut file = blocks::start();
        blocks::append(&mut file, Block::Header, &to_ron(&header));
        let mut recording = Self { first_scene: scene.clone(), ..Self::empty(header, file) };
        recording.change_scene(scene);
        recording.push(first);
        recording
    }

    /// For the frames from here on.
    pub fn change_scene(&mut self, scene: Arc<Scene>) {
        self.close_chunk();
        self.scenes.push((self.frames, blocks::append(&mut self.file, Block::Scene, &to_ron(&scene))));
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
                Block::Scene => recording.scenes.push((recording.frames, range)),
                Block::Result => recording.result = Some(from_ron(&contents()?)?),
                Block::Index => {
                    index = Some(
                        postcard::from_bytes(&contents()?).map_err(|_| Damaged("an index can't be read"))?,
                    )
                }
                Block::Frames => {
                    let index = index.take().ok_or(Damaged("frames have no index"))?;
                    if !index.is_sound() {
                        return Err(SENSELESS);
                    }
                    recording.chunks.push((recording.frames, range));
                    recording.frames += index.frames;
                    recording.marks.extend(index.marks);
                    recording.loot.changes.extend(index.loot);
                }
            }
        }
        let (Some((0, _)), 1..) = (recording.scenes.first(), recording.frames) else {
            return Err(ReplayError::Empty);
        };
        recording.first_scene = recording.read_scene(0)?;
        recording.decoded_scene = (0, recording.first_scene.clone());
        let (fighters, teams) = counts(&recording.first_scene);
        let mark_fits =
            |(_, mark): &(u32, Mark)| !matches!(*mark, Mark::Death(fighter) if fighter >= fighters);
        let result_fits = |result: &MatchResult| {
            result.teams.len() == teams
                && result.winner().unwrap_or(0) < teams
                && result.deaths.iter().all(|death| {
                    death.fighter.max(death.killer.unwrap_or(0)) < fighters && death.position.is_finite()
                })
        };
        if !(recording.marks.iter().all(mark_fits) && recording.result.iter().all(result_fits)) {
            return Err(SENSELESS);
        }
        recording.frame(0)?;
        Ok(recording)
    }

    pub fn last_cycle(&self) -> u32 {
        self.frames - 1
    }

    /// Every scene has the same teams as this one.
    pub fn first_scene(&self) -> &Arc<Scene> {
        &self.first_scene
    }

    /// Unpacks it if it is not the one last asked for, so that a match may have any number of scenes.
    pub fn scene(&mut self, cycle: u32) -> Result<Arc<Scene>, ReplayError> {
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

    fn read_scene(&mut self, place: usize) -> Result<Arc<Scene>, ReplayError> {
        let bytes = blocks::open(&self.file[self.scenes[place].1.clone()], &mut { SCENE_BYTES })?;
        let scene = self.counting_names(|| from_ron::<Scene>(&bytes))??;
        if scene.is_sound() { Ok(Arc::new(scene)) } else { Err(SENSELESS) }
    }

    fn counting_names<T>(&mut self, read: impl FnOnce() -> T) -> Result<T, ReplayError> {
        if self.name_bytes > NAME_BYTES {
            return Err(Damaged("its names take more memory than the limit"));
        }
        let before = name::interned_bytes();
        let value = read();
        self.name_bytes += name::interned_bytes() - before;
        Ok(value)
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
                let (first, range) = self.chunks[place_of(&self.chunks, cycle)].clone();
                (first, blocks::open(&self.file[range], &mut { CHUNK_BYTES })?)
            };
            let (fighters, teams) = counts(&self.first_scene);
            let frames = self.counting_names(|| chunk::read(&bytes, fighters, teams))?;
            self.decoded = (first, frames.unwrap_or_default());
            frame = cached(&self.decoded);
        }
        let frame =
            frame.filter(|frame| frame.cycle == cycle).ok_or(Damaged("some of its frames can't be read"))?;
        Ok(Frame { items: self.loot.at(cycle), ..frame })
    }
}
