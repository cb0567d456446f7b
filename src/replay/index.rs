//! What is known of a chunk without unpacking it.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::items::Change;
use super::{Limit, chunk};
use crate::frame::FighterId;

/// A moment worth showing on the scrub bar.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    Death(FighterId),
    Stage(u32),
}

#[derive(Serialize, Deserialize)]
pub struct Index {
    pub frames: u32,
    #[serde(deserialize_with = "short_list")]
    pub marks: Vec<(u32, Mark)>,
    #[serde(deserialize_with = "short_list")]
    pub loot: Vec<Change>,
}

impl Index {
    pub fn is_sound(&self) -> bool {
        (1..=chunk::MOST_FRAMES as u32).contains(&self.frames)
            && self.loot.len() <= self.frames as usize
            && self.loot.iter().all(Change::is_finite)
    }

    /// As `Limit::Entries` counts them.
    pub fn entries(&self) -> usize {
        self.marks.len() + self.loot.iter().map(Change::entries).sum::<usize>()
    }
}

/// Refuses a list by the length that it declares, before any of it is built.
fn short_list<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    from.deserialize_seq(ShortList(PhantomData))
}

struct ShortList<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ShortList<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
        Limit::List.check(list.size_hint().unwrap_or(usize::MAX)).map_err(A::Error::custom)?;
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }
}
