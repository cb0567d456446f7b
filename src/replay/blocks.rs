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
/// Enough for the most teams and deaths there can be, all with the longest names.
const RESULT_BYTES: usize = 4 << 20;
/// Room for a stock match. Growing by copies would touch twice as many fresh pages.
const USUAL_FILE_BYTES: usize = 3 << 20;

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
    let mut file = Vec::with_capacity(USUAL_FILE_BYTES);
    file.extend([SIGNATURE, &VERSION.to_le_bytes()].concat());
    file
}

/// What a file being written has used of the limits that a reader holds it to.
#[derive(Default)]
pub struct Spent {
    blocks: usize,
    opening_bytes: usize,
}

/// Appends all of the blocks, and gives where the last one's body lies. If a reader would refuse the
/// file then, or the result would no longer fit after them, it appends none.
pub fn append(
    file: &mut Vec<u8>,
    spent: &mut Spent,
    blocks: &[(Block, Vec<u8>)],
) -> Result<Range<usize>, Limit> {
    let (mut added, mut body_bytes, mut opening_bytes) = (Vec::<u8>::new(), 0, spent.opening_bytes);
    for (block, contents) in blocks {
        match block {
            Block::Scene => Limit::Scene.check(contents.len())?,
            Block::Frames => Limit::Chunk.check(contents.len())?,
            Block::Header | Block::Index | Block::Result => opening_bytes += contents.len(),
        }
        let body = zstd::bulk::compress(contents, COMPRESSION).expect("compressing to memory can't fail");
        let head = [&[*block as u8][..], &(body.len() as u32).to_le_bytes()].concat();
        added.extend([&head[..], &check(&head), &check(&body), &body].concat());
        body_bytes = body.len();
    }
    let is_result = matches!(blocks, [(Block::Result, _)]);
    let (spare_blocks, spare_bytes) = if is_result { (0, 0) } else { (1, RESULT_BYTES) };
    Limit::File.check(file.len() + added.len() + spare_bytes)?;
    Limit::Blocks.check(spent.blocks + blocks.len() + spare_blocks)?;
    Limit::Opening.check(opening_bytes + spare_bytes)?;
    *spent = Spent { blocks: spent.blocks + blocks.len(), opening_bytes };
    file.extend(added);
    Ok(file.len() - body_bytes..file.len())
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
