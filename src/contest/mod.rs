//! From what a user chose to a match that can be stepped: config, a script for each team, and a seed.

mod choice;
mod repeatable;
mod running;

pub use choice::{Choice, Contest, Prepared, load_crew};
pub use repeatable::check_repeatable;
pub use running::Match;
