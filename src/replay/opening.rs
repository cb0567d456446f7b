//! From a file to a recording, checking all that doesn't wait until a frame is asked for.

use std::path::Path;

use super::ReplayError::{self, Damaged};
use super::blocks::{self, Block};
use super::index::Index;
use super::recording::{SENSELESS, counts};
use super::{Header, Limit, Mark, Recording, description, packed};
use crate::frame::MatchResult;
use crate::{limits, storage};

impl Recording {
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        Self::from_bytes(storage::read(path, limits::REPLAY_BYTES)?)
    }

    pub fn from_bytes(file: Vec<u8>) -> Result<Self, ReplayError> {
        let mut recording = Self::empty(Header::default(), file);
        recording.read_blocks()?;
        let (Some((0, _)), 1..) = (recording.scenes.first(), recording.frames) else {
            return Err(ReplayError::Empty);
        };
        recording.first_scene = recording.read_scene(0)?;
        recording.decoded_scene = (0, recording.first_scene.clone());
        if !recording.fits_its_scene() {
            return Err(SENSELESS);
        }
        recording.frame(0)?;
        Ok(recording)
    }

    fn read_blocks(&mut self) -> Result<(), ReplayError> {
        let (mut unpacked_bytes, mut entries) = (0, 0);
        let mut index: Option<Index> = None;
        for (block, range) in blocks::split(&self.file)? {
            let mut contents = || {
                blocks::open(&self.file[range.clone()], Limit::Opening, unpacked_bytes)
                    .inspect(|contents| unpacked_bytes += contents.len())
            };
            match block {
                Block::Header => self.header = description::read(&contents()?, &mut self.names)?,
                Block::Scene => self.scenes.push((self.frames, range)),
                Block::Result => self.result = Some(description::read(&contents()?, &mut self.names)?),
                Block::Index => {
                    let read = packed::read::<Index>(&contents()?, &mut self.names)?;
                    index = Some(read.ok_or(Damaged("an index can't be read"))?);
                }
                Block::Frames => {
                    let index = index.take().ok_or(Damaged("frames have no index"))?;
                    if !index.is_sound() {
                        return Err(SENSELESS);
                    }
                    entries += index.entries();
                    Limit::Entries.check(entries)?;
                    self.chunks.push((self.frames, range));
                    self.frames += index.frames;
                    self.marks.extend(index.marks);
                    self.loot.changes.extend(index.loot);
                }
            }
        }
        Ok(())
    }

    /// Whether every fighter and team in the marks and the result exists.
    fn fits_its_scene(&self) -> bool {
        let (fighters, teams) = counts(&self.first_scene);
        let mark_fits =
            |(_, mark): &(u32, Mark)| !matches!(*mark, Mark::Death(fighter) if fighter >= fighters);
        let result_fits = |result: &MatchResult| {
            result.teams.len() == teams
                && result.winner().unwrap_or(0) < teams
                && result.deaths.iter().all(|death| {
                    death.fighter.max(death.killer.unwrap_or(0)) < fighters && death.position.is_finite()
                })
        };
        self.marks.iter().all(mark_fits) && self.result.iter().all(result_fits)
    }
}
