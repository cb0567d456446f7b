//! `hazards.ron`, and the formulas for a hazard's strength and rate of hits.

use serde::{Deserialize, Serialize};

use super::{Impact, Prize};
use crate::config::kind::{
    Amount, Between, Cycles, Degrees, EffectCounts, Kind, List, Real, Share, Signed, SomeCycles, Whole,
    plain_kind,
};
use crate::config::record::record;
use crate::config::{Color, Config, Ref};
use crate::name::Name;

record! {
    pub struct Hazard as "a hazard" {
        /// A few words shown to a player who meets it.
        about: Name = "\"\"",
        /// Where and when instances start.
        spawns: List<Spawn> = "[]",
        /// Cycles for which it shows itself, harmlessly, before its life begins.
        warning: Cycles = "0",
        /// Its life, in cycles.
        duration: Between<SomeCycles> = "1",
        /// It lasts to the end of the match, at constant strength.
        permanent: bool = "false",
        /// Peak strength. Twice the strength is twice the damage a second.
        strength: Between<Real<0, 10_000>> = "1",
        /// Strength stays at its peak, instead of swelling and fading.
        constant_strength: bool = "false",
        /// A curve of your own: (share of life, share of strength) points, joined by lines.
        curve: List<(Share, Real<0, 100>)> = "[]",
        /// Mean cycles between hits at strength 1.
        period: SomeCycles = "1",
        /// Units from the origin: a disc, or with `(min, max)` a ring.
        range: Between<Amount, true> = "10000",
        /// Every fighter is hit, wherever it is.
        system_wide: bool = "false",
        /// The origin drifts this many units a cycle, and bounces off the arena's edges.
        speed: Between<Real<0, 10_000>> = "0",
        /// The direction of drift in degrees: 0 is right and 90 is down.
        heading: Between<Degrees> = "(0, 360)",
        /// Other hazards that share this one's origin, motion, warning and life.
        with: List<Ref, 0, 16> = "[]",
        /// Effects made each cycle over its area: amount × strength, rounded down.
        environmental_effects: EffectCounts = "{}",
        /// What each hit deals, before strength.
        impact: Impact = "()",
        /// Loot left at the origin when it ends.
        leaves_loot: List<Prize, 0, 16> = "[]",
        /// Colour of its outline and field.
        color: Color = "\"#ff8a3c\"",
        /// What is drawn inside the outline.
        pattern: Pattern = "Ripples",
        /// An effect at the origin as its life begins.
        start_effect: Option<Ref> = "None",
        /// An effect at the origin as it ends.
        end_effect: Option<Ref> = "None",
    }
}

record! {
    pub struct Spawn as "a spawn" {
        /// The origin.
        at: Place,
        /// A further distance from there, in units, in a random direction.
        offset: Between<Amount> = "0",
        /// Cycles before each start, drawn anew each time. With `None`, one start as its first stage begins.
        every: Option<Between<SomeCycles>> = "None",
        /// Instances for each start, each placed separately.
        count: Between<Whole<0, 1000>> = "1",
        /// The first and last zone stage in which it starts any.
        stages: Between<Whole<1, 1000>> = "(1, 1000)",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Place {
    Point(#[serde(deserialize_with = "Signed::read")] f32, #[serde(deserialize_with = "Signed::read")] f32),
    Landmark(Ref),
    #[default]
    Anywhere,
    InSafeZone,
    AtFighter,
}

plain_kind!(Place, "`Point(x, y)`, `Landmark(\"name\")`, `Anywhere`, `InSafeZone` or `AtFighter`");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pattern {
    /// Nothing at all, not even an outline: for a companion that another hazard stands for.
    Hidden,
    Plain,
    #[default]
    Ripples,
    Swirl,
    Void,
    Lightning,
    Bubbles,
    Target,
    Rays,
    Sludge,
    Crosses,
    Beacon,
}

plain_kind!(
    Pattern,
    "`Plain`, `Ripples`, `Swirl`, `Void`, `Lightning`, `Bubbles`, `Target`, `Rays`, `Sludge`, `Crosses`, `Beacon` or `Hidden`"
);

/// A life is this many standard deviations long, which leaves about 10% strength at both ends.
const DEVIATIONS_IN_A_LIFE: f32 = 4.3;

impl Hazard {
    /// `life` is in cycles, and `None` for ever.
    pub fn is_constant(&self, life: Option<u32>) -> bool {
        self.constant_strength || life.is_none_or(|life| life == 1)
    }

    /// The share of peak strength at `age` cycles into `life`.
    pub fn curve_at(&self, age: u32, life: Option<u32>) -> f32 {
        let Some(life) = life.filter(|_| !self.is_constant(life)) else { return 1.0 };
        let lived = age as f32 / life as f32;
        let next = self.curve.partition_point(|&(share, _)| share <= lived);
        match (next.checked_sub(1).map(|before| self.curve[before]), self.curve.get(next)) {
            (Some((x0, y0)), Some(&(x1, y1))) => y0 + (y1 - y0) * (lived - x0) / (x1 - x0),
            (Some((_, level)), None) | (None, Some(&(_, level))) => level,
            (None, None) => (-((0.5 - lived) * DEVIATIONS_IN_A_LIFE).powi(2) / 2.0).exp(),
        }
    }

    /// The chance of a hit in a cycle at `strength` (above 0), and the hit's multiplier.
    /// Their product is always strength ÷ period.
    pub fn chance_and_multiplier(&self, strength: f32, life: Option<u32>) -> (f32, f32) {
        let period = self.period as f32;
        let chance = if self.is_constant(life) { 1.0 / period } else { (strength.sqrt() / period).min(1.0) };
        (chance, strength / (period * chance))
    }

    /// Mean health lost a second at `strength` by a fighter with no shield, `distance` from the origin.
    pub fn health_per_sec(&self, config: &Config, strength: f32, distance: f32) -> f32 {
        let a_hit = self.impact.hull_total(config.fighter.max_health, config.fighter.lasting_decay)
            * self.impact.scale_at(distance);
        a_hit * strength / self.period as f32 * config.game.cycles_per_second as f32
    }

    /// The distance from the origin at which it hits hardest.
    pub fn worst_distance(&self) -> f32 {
        let (near, far) = (self.range.min, self.range.max);
        if self.impact.scale_at(far) > self.impact.scale_at(near) { far } else { near }
    }

    /// Whether a fighter of `radius`, with its centre `distance` from the origin, is in range.
    pub fn reaches(&self, distance: f32, radius: f32) -> bool {
        self.system_wide || (distance + radius >= self.range.min && distance - radius <= self.range.max)
    }
}

/// How many of an environmental effect an instance makes in a cycle.
pub fn environmental_count(amount: f32, strength: f32) -> u32 {
    // The nudge undoes rounding, without which 100 × 0.29 would come to 28.
    (f64::from(amount) * f64::from(strength) * (1.0 + 1e-6)) as u32
}
