//! The file's outer layer: a signature and version, then compressed, checksummed blocks.

use std::io::Read;
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::{Limit, ReplayError};

pub const SIGNATURE: &[u8] = b"FOGFALL REPLAY\n";
const VERSION: u32 = 1;
/// Kind, length, a check on those two, and a check on the body.
const HEAD_BYTES: usize = 1 + 4 + 4 + 4;
/// The quickest level that still entropy-codes, which is where nearly all the gain is.
const COMPRESSION: i32 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Block {
    Header = 1,
    Scene = 2,
    /// What is read on opening: a chunk's cycles, marks and loot changes.
    Index = 3,
    Frames = 4,
    Result = 5,
}

fn check(bytes: &[u8]) -> [u8; 4] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

pub fn start() -> Vec<u8> {
    [SIGNATURE, &VERSION.to_le_bytes()].concat()
}

/// Appends a block, and gives where its body lies.
pub fn append(file: &mut Vec<u8>, block: Block, contents: &[u8]) -> Range<usize> {
    let body = zstd::bulk::compress(contents, COMPRESSION).expect("compressing to memory can't fail");
    let head = [&[block as u8][..], &(body.len() as u32).to_le_bytes()].concat();
    file.extend([&head[..], &check(&head), &check(&body), &body].concat());
    file.len() - body.len()..file.len()
}

/// Every whole block in the file. One that is cut short ends the list; one that is altered is an error.
pub fn split(file: &[u8]) -> Result<Vec<(Block, Range<usize>)>, ReplayError> {
    let rest = file.strip_prefix(SIGNATURE).ok_or(ReplayError::NotAReplay)?;
    match rest.first_chunk().map(|bytes| u32::from_le_bytes(*bytes)) {
        Some(VERSION) => {}
        Some(0) => return Err(ReplayError::Damaged("it has no version")),
        Some(newer) => return Err(ReplayError::TooNew(newer)),
        None => return Err(ReplayError::Empty),
    }
    let mut blocks = Vec::new();
    let mut at = SIGNATURE.len() + 4;
    while let Some(head) = file[at..].first_chunk::<HEAD_BYTES>() {
        let kinds = [Block::Header, Block::Scene, Block::Index, Block::Frames, Block::Result];
        let block =
            kinds.into_iter().find(|block| *block as u8 == head[0] && check(&head[..5]) == head[5..9]);
        let block = block.ok_or(ReplayError::Damaged("a block's heading is altered"))?;
        let length = u32::from_le_bytes([head[1], head[2], head[3], head[4]]) as usize;
        let range = at + HEAD_BYTES..at + HEAD_BYTES + length;
        let Some(body) = file.get(range.clone()) else { break };
        if check(body) != head[9..] {
            return Err(ReplayError::Damaged("a block fails its checksum"));
        }
        Limit::Blocks.check(blocks.len() + 1)?;
        at = range.end;
        blocks.push((block, range));
    }
    Ok(blocks)
}

/// Decompresses a body, but no further than `limit` allows with `spent` bytes of it already gone.
pub fn open(body: &[u8], limit: Limit, spent: usize) -> Result<Vec<u8>, ReplayError> {
    let (mut contents, room) = (Vec::new(), (limit.most() - spent) as u64);
    zstd::Decoder::with_buffer(body)
        .and_then(|decoder| decoder.take(room + 1).read_to_end(&mut contents))
        .map_err(|_| ReplayError::Damaged("a block can't be decompressed"))?;
    limit.check(spent + contents.len())?;
    Ok(contents)
}
