//! `effects.ron`.

use serde::{Deserialize, Serialize};

use crate::config::kind::{Between, Degrees, Kind, List, Real, Share, Whole, plain_kind};
use crate::config::record::record;
use crate::config::{Color, Ref};

type Life = Whole<1, 30_000>;
type Extent = Real<0, 100_000>;
type Speed = Real<-1000, 1000>;
type Friction = Real<0, 1000>;

record! {
    pub struct EffectCues as "the effects file" {
        /// Behind a fighter, each cycle that it thrusts.
        on_thrust: Option<Ref> = "None",
        /// Behind a fighter, each cycle that it boosts.
        on_boost: Option<Ref> = "None",
        /// Where a weapon hits a shield.
        on_shield_hit: Option<Ref> = "None",
        /// Where a weapon hits a hull.
        on_hull_hit: Option<Ref> = "None",
        /// Where a fighter is destroyed.
        on_death: Option<Ref> = "None",
        /// Where a fighter lands.
        on_landing: Option<Ref> = "None",
        /// Where a fighter takes an item.
        on_pick_up: Option<Ref> = "None",
        /// On a fighter, each cycle of a repair.
        on_repair: Option<Ref> = "None",
        /// On a fighter, each cycle that it has under a third of its health.
        on_damaged: Option<Ref> = "None",
    }
}

impl EffectCues {
    pub fn all_mut(&mut self) -> [&mut Option<Ref>; 9] {
        [
            &mut self.on_thrust,
            &mut self.on_boost,
            &mut self.on_shield_hit,
            &mut self.on_hull_hit,
            &mut self.on_death,
            &mut self.on_landing,
            &mut self.on_pick_up,
            &mut self.on_repair,
            &mut self.on_damaged,
        ]
    }
}

record! {
    pub struct Effect as "an effect" {
        /// How many of each element it makes, and when.
        generation: Generation = "Burst(count: 1)",
        /// The elements it generates.
        elements: List<Ref, 0, 16> = "[]",
        /// Least and greatest distance from the emitter at birth, in units, even over the area.
        origin_range: Between<Extent, true> = "0",
        /// Spread of the starting rotation about the effect's own, in degrees.
        orientation_range: Real<0, 360> = "360",
        /// Degrees a cycle that each element spins.
        spin_rate: Between<Degrees> = "0",
        /// Degrees a cycle that elements circle the emitter, keeping their radius.
        whirlpool_rate: Degrees = "0",
        /// Degrees a cycle that an element's velocity turns, so that its path curls.
        circular_path_rate: Degrees = "0",
        /// Each element draws its ceiling from this, in units.
        height_limit: Between<Extent> = "100000",
        /// An element that is the effect's own shape. It moves as one, and carries the emitter.
        body: Option<Ref> = "None",
        /// A glow on the ground, which fades as the effect does.
        light: Option<Light> = "None",
        /// A sound from `sounds.ron`, played as it starts.
        sound: Option<Ref> = "None",
        /// Effects started where and when this one ends.
        chains: List<Ref, 0, 16> = "[]",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Generation {
    #[default]
    None,
    Burst {
        #[serde(deserialize_with = "<Whole<0, 200_000>>::read")]
        count: u32,
        #[serde(default)]
        shape: Spray,
    },
    Stream {
        #[serde(deserialize_with = "<Real<0, 10_000>>::read")]
        per_cycle: f32,
        #[serde(deserialize_with = "Life::read")]
        cycles: u32,
        #[serde(default)]
        shape: Spray,
    },
}

plain_kind!(
    Generation,
    "`None`, `Burst(count: n, shape: s)` or `Stream(per_cycle: n, cycles: n, shape: s)`, where `s` is `Disc` \
     (the default), `Ring`, `Cone(degrees: d)`, `Spiral(arms: n, turns: t)` or `Line(length: units)`"
);

impl Generation {
    pub fn shape(self) -> Spray {
        match self {
            Self::None => Spray::Disc,
            Self::Burst { shape, .. } | Self::Stream { shape, .. } => shape,
        }
    }
}

/// The shape in which elements are born, and the way each sets off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Spray {
    /// In any direction, at random.
    #[default]
    Disc,
    /// In all directions, evenly spaced.
    Ring,
    /// Within an angle about the way the effect faces.
    Cone {
        #[serde(deserialize_with = "<Real<0, 360>>::read")]
        degrees: f32,
    },
    /// Along arms that wind from the inner origin range to the outer.
    Spiral {
        #[serde(deserialize_with = "<Whole<1, 64>>::read")]
        arms: u32,
        #[serde(deserialize_with = "<Real<-100, 100>>::read")]
        turns: f32,
    },
    /// Along a line through the emitter, the way the effect faces, and off to either side.
    Line {
        #[serde(deserialize_with = "Extent::read")]
        length: f32,
    },
}

record! {
    pub struct Light as "a light" {
        /// Its colour; the opacity is its brightness.
        color: Color,
        /// Units.
        radius: Real<0, 2000>,
    }
}

record! {
    pub struct Element as "an element" {
        /// Its life, in cycles.
        health: Between<Life> = "30",
        /// Its radius, in units.
        scale: Between<Real<0, 2000>> = "4",
        /// `Shrinks` goes from the largest scale to the smallest, `Expands` the other way, and `Fixed` draws one.
        scaling: Scaling = "Fixed",
        /// Units a cycle by which it shrinks or expands.
        scale_ratio: Real<0, 2000> = "0.1",
        /// Units a cycle along the ground, away from the emitter. Negative goes toward it.
        radial_speed: Between<Speed> = "0",
        /// Units a cycle, upward.
        vertical_speed: Between<Speed> = "0",
        /// Speed falls by this × (1 + mass) each cycle.
        air_friction: Friction = "0",
        /// Pulls it down by 0.1 × mass units a cycle, each cycle, and adds to air friction.
        mass: Real<0, 1000> = "0",
        /// The share of its falling speed that it keeps when it bounces.
        elasticity: Share = "0",
        /// Speed lost each cycle along x, y and height, separately.
        directional_friction: (Friction, Friction, Friction) = "(0, 0, 0)",
        /// How it is drawn.
        shape: ParticleShape = "Glow",
        /// The colours it passes through over its life.
        colors: List<Color, 1, 8> = "[\"#ffffff\"]",
        /// The share of its life spent fading in.
        fade_in: Share = "0",
        /// The share of its life spent fading out.
        fade_out: Share = "0.5",
        /// It adds light, as fire does. Otherwise it covers what is behind, as smoke does.
        additive: bool = "true",
        /// It turns to face the way it moves.
        faces_motion: bool = "false",
        /// Its length over its width.
        stretch: Real<1, 50> = "1",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scaling {
    #[default]
    Fixed,
    Shrinks,
    Expands,
}

plain_kind!(Scaling, "`Fixed`, `Shrinks` or `Expands`");

/// The particle shader relies on this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ParticleShape {
    #[default]
    Glow,
    Disc,
    Ring,
    Smoke,
    Shard,
    Star,
    Cross,
}

plain_kind!(ParticleShape, "`Glow`, `Disc`, `Ring`, `Smoke`, `Shard`, `Star` or `Cross`");
