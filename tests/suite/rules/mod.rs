//! The rules of the game, a topic to a file. Expected values are worked out from the rules' formulas.

mod air_drop;
mod cycle;
mod hazards;
mod impact;
mod loot;
mod motion;
mod properties;
mod reload;
mod setup;
mod spawns;
mod terrain;
mod verdict;
mod weapons;
mod whole_matches;
mod zone;
