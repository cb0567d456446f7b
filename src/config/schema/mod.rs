//! Every field of every config file. The doc comments are the field reference that modders read.

mod arena;
mod effect;
mod fighter;
mod game;
mod hazard;
mod impact;
mod loot;
mod sound;
mod theme;
mod weapon;
mod zone;

pub use self::{
    arena::*, effect::*, fighter::*, game::*, hazard::*, impact::*, loot::*, sound::*, theme::*, weapon::*,
    zone::*,
};
