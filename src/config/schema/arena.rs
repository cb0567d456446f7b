//! `arena.ron`.

use bevy::math::Vec2;
use ron::value::RawValue;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::Category;
use crate::config::kind::{
    Amount, Between, Degrees, Kind, List, Positive, Real, Signed, Whole, plain_kind, reader,
};
use crate::config::record::record;
use crate::config::{Color, Ref, Span, ron_options};

type Obstacles = List<ObstaclePlan, 0, 50_000>;
type LootSpots = List<SpotPlan, 0, 50_000>;
type Length = Real<1, 200_000>;
type Copies = Whole<0, 50_000>;
type StartList = List<(Signed, Signed, Signed), 0, 1024>;

record! {
    pub struct ArenaConfig as "the arena" {
        /// Units from left to right. (0, 0) is the centre, and y grows downward.
        width: Real<50, 200_000>,
        /// Units from top to bottom.
        height: Real<50, 200_000>,
        /// Seeds everything scattered, so the map is the same in every match.
        seed: Whole<0, 4_000_000_000>,
        /// Where fighters start.
        starts: Starts,
        /// Named places, each with a layout of its own.
        landmarks: List<LandmarkPlan, 0, 500>,
        /// Obstacles and structures outside the landmarks.
        obstacles: Obstacles,
        /// Loot spots outside the landmarks and structures.
        loot_spots: LootSpots,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Starts {
    Ring {
        #[serde(deserialize_with = "Amount::read")]
        radius: f32,
    },
    At(#[serde(deserialize_with = "StartList::read")] Vec<(f32, f32, f32)>),
}

impl Default for Starts {
    fn default() -> Self {
        Self::At(Vec::new())
    }
}

plain_kind!(Starts, "`Ring(radius: r)`, or `At([(x, y, facing), ...])` for each fighter, team by team");

record! {
    pub struct LandmarkPlan as "a landmark" {
        /// Shown on the map, and used by hazards and `closes_on`.
        name: Ref,
        /// Its centre.
        at: Vec2,
        /// Its extent, in units. What the arena scatters keeps out of it.
        radius: Length = "800",
        /// Tints its ground and obstacles.
        color: Color = "\"#4fd6c8\"",
        /// Turns its whole layout, in degrees.
        rotation: Degrees = "0",
        /// Its obstacles and structures, placed from its centre.
        obstacles: Obstacles = "[]",
        /// Its loot spots, placed from its centre.
        loot_spots: LootSpots = "[]",
    }
}

record! {
    pub struct Structure as "a structure" {
        /// Its obstacles, and other structures, placed from its centre.
        obstacles: Obstacles = "[]",
        /// Its loot spots, placed from its centre.
        loot_spots: LootSpots = "[]",
    }
}

record! {
    pub struct ObstaclePlan as "an obstacle" {
        /// What is placed.
        shape: Shape,
        /// Its centre, or the centre of its copies.
        at: Vec2 = "(0, 0)",
        /// Degrees, clockwise.
        rotation: Degrees = "0",
        /// Multiplies the size of a circle or box, drawn for each copy.
        scale: Between<Positive<100>> = "1",
        /// Units. Only its shadow and the air-drop's timing use it.
        height: Amount = "60",
        /// How it is drawn.
        look: ObstacleLook = "Rock",
        /// Places many copies.
        repeat: Repeat = "Once",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Circle(#[serde(deserialize_with = "Length::read")] f32),
    Box(#[serde(deserialize_with = "Length::read")] f32, #[serde(deserialize_with = "Length::read")] f32),
    Structure(Ref),
}

impl Default for Shape {
    fn default() -> Self {
        Self::Circle(1.0)
    }
}

plain_kind!(Shape, "`Circle(radius)`, `Box(width, height)` or `Structure(\"name\")`");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ObstacleLook {
    #[default]
    Rock,
    Ruin,
    Crystal,
    Fungus,
    Machine,
}

plain_kind!(ObstacleLook, "`Rock`, `Ruin`, `Crystal`, `Fungus` or `Machine`");

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Repeat {
    #[default]
    Once,
    /// Evenly around a circle, each copy turned so that its x axis points outward.
    Ring {
        #[serde(deserialize_with = "Copies::read")]
        count: u32,
        #[serde(deserialize_with = "Amount::read")]
        radius: f32,
        #[serde(default, deserialize_with = "Degrees::read")]
        start: f32,
    },
    /// In a line centred on `at`.
    Row {
        #[serde(deserialize_with = "Copies::read")]
        count: u32,
        #[serde(deserialize_with = "Vec2::read")]
        step: Vec2,
    },
    /// At random, turned at random, at least `gap` from all else. With no radius, over the arena.
    Scatter {
        count: ScatterCount,
        #[serde(default, deserialize_with = "<Option<Amount>>::read")]
        radius: Option<f32>,
        #[serde(default, deserialize_with = "<Real<0, 5000>>::read")]
        gap: f32,
    },
}

/// How many copies to scatter: as many as fit up to the most, with a warning under the least.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(transparent)]
pub struct ScatterCount {
    pub copies: Span<u32>,
    /// Where its text is in memory, from which the warning finds its file and line.
    #[serde(skip)]
    pub address: usize,
}

impl PartialEq for ScatterCount {
    fn eq(&self, other: &Self) -> bool {
        self.copies == other.copies
    }
}

impl<'de> Deserialize<'de> for ScatterCount {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(from)?.get_ron();
        match ron_options().from_str_seed(text, reader::<Between<Copies>>()) {
            Ok(copies) => Ok(Self { copies, address: text.as_ptr().addr() }),
            Err(error) => Err(D::Error::custom(error.code)),
        }
    }
}

plain_kind!(
    Repeat,
    "`Once`, `Ring(count: n, radius: r, start: degrees)`, `Row(count: n, step: (x, y))` or `Scatter(count: n, radius: r, gap: units)`, whose count may be `(min, max)`"
);

record! {
    pub struct SpotPlan as "a loot spot" {
        /// Its position, or the centre of its copies.
        at: Vec2 = "(0, 0)",
        /// The item's tier, or the next one down that has any.
        tier: Whole<1, 4> = "1",
        /// The item's category.
        category: Category,
        /// The way the item lies, in degrees.
        rotation: Degrees = "0",
        /// Places many copies.
        repeat: Repeat = "Once",
    }
}
