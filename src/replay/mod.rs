//! Frames to and from disk. docs/replays.md gives the format.

mod blocks;
mod chunk;
mod description;
mod header;
mod index;
mod items;
pub mod library;
mod limit;
mod names;
mod opening;
mod packed;
mod recording;
mod rows;
mod writing;

pub use header::Header;
pub use index::Mark;
pub use limit::Limit;
pub use recording::Recording;

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a Fogfall replay")]
    NotAReplay,
    #[error("it has format version {0}, and needs a newer Fogfall than this one")]
    TooNew(u32),
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    #[error("it passes {0}")]
    PastLimit(#[from] Limit),
    #[error("recording had stopped by then, at {0}")]
    Unrecorded(Limit),
    #[error("it is cut off before its first frame")]
    Empty,
}
