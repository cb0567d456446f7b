//! What a replay may hold. One from a stranger is held to these, so that it can't fill memory.

use std::fmt;

use crate::limits;

const MB: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    File,
    Blocks,
    /// The header, indexes and result, which are all read on opening.
    Opening,
    Scene,
    Chunk,
    /// An outcome can be two bytes packed, and is thirty times that in memory.
    Outcomes,
    /// An entry of an index takes far more room in memory than it does packed.
    Entries,
    /// A `Name` is never freed.
    Names,
    /// Three bytes of RON can stand for a whole record of defaults.
    List,
    Texts,
    TextLength,
}

impl Limit {
    fn terms(self) -> (usize, &'static str) {
        match self {
            Self::File => (limits::REPLAY_BYTES as usize, "in a file"),
            // Each takes time to open, however little it holds. The longest match has about 35,000.
            Self::Blocks => (500_000, "blocks"),
            Self::Opening => (32 * MB, "for the header, indexes and result"),
            Self::Scene => (32 * MB, "for a scene"),
            Self::Chunk => (8 * MB, "for a chunk of frames"),
            Self::Outcomes => (300_000, "outcomes in a chunk of frames"),
            Self::Entries => (4_000_000, "entries in the indexes"),
            Self::Names => (32 * MB, "of new names"),
            Self::List => (limits::OBSTACLES, "entries in a list"),
            Self::Texts => (1_000_000, "names in a description"),
            Self::TextLength => (4_096, "bytes in a name"),
        }
    }

    pub(super) fn most(self) -> usize {
        self.terms().0
    }

    pub(super) fn check(self, used: usize) -> Result<(), Self> {
        if used <= self.most() { Ok(()) } else { Err(self) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.terms() {
            (bytes, what) if bytes.is_multiple_of(MB) => write!(f, "the limit of {} MB {what}", bytes / MB),
            (count, what) => write!(f, "the limit of {count} {what}"),
        }
    }
}

impl std::error::Error for Limit {}
