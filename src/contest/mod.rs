//! From what a user chose to a match that can be stepped: config, a script for each team, and a seed.

mod choice;
mod running;

pub use choice::{Choice, Contest, Prepared, load_crew};
pub use running::Match;
