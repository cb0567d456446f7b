//! `weapons.ron`.

use serde::{Deserialize, Serialize};

use super::Impact;
use crate::config::kind::{Amount, Positive, Real, Signed, SomeCycles, Whole, plain_kind};
use crate::config::record::record;
use crate::config::{Color, Ref};
use crate::name::Name;

record! {
    pub struct Weapon as "a weapon" {
        /// A few words for the pick-up prompt.
        about: Name = "\"\"",
        /// Loot tier, 1 (common) to 4 (best). A weapon of tier 0 is never placed as loot.
        tier: Whole<0, 4> = "0",
        /// Appears at most once in a match, and only if `uniques` is on.
        unique: bool = "false",
        /// Its chance of being drawn, against the other weapons of its tier.
        weight: Amount = "1",
        /// Bullet speed, in units a cycle.
        shoot_speed: Positive<100_000> = "20",
        /// Cycles from one shot to the next.
        shoot_cooldown: SomeCycles = "15",
        /// How far a bullet flies, in units.
        range: Positive<1_000_000> = "500",
        /// What each bullet deals.
        impact: Impact = "()",
        /// Bullet size, in units.
        radius: Real<0, 1000> = "3",
        /// Bullets in one shot.
        bullets: Whole<1, 100> = "1",
        /// Width of the cone of fire, in degrees. Several bullets fan out over it.
        spread: Real<0, 360> = "0",
        /// Pushes the shooter back by recoil ÷ mass, in units a cycle.
        recoil: Signed = "0",
        /// Heat gained for each shot.
        heat: Amount = "0",
        /// Degrees a cycle that a bullet turns toward the nearest enemy ahead of it.
        homing: Real<0, 180> = "0",
        /// Fighters that a bullet hits and flies on through.
        passes_through: Whole<0, 64> = "0",
        /// Times a bullet bounces off walls and obstacles.
        ricochets: Whole<0, 64> = "0",
        /// A hazard that starts where a bullet ends.
        leaves: Option<Ref> = "None",
        /// The bullet's colour.
        color: Color = "\"#ffe9a8\"",
        /// How the bullet is drawn.
        shape: BulletShape = "Bolt",
        /// An effect at the muzzle, for each shot.
        shot_effect: Option<Ref> = "None",
        /// An effect at the bullet, each cycle.
        trail_effect: Option<Ref> = "None",
        /// An effect where the bullet ends.
        end_effect: Option<Ref> = "None",
        /// A sound from `sounds.ron`, for each shot. With none it is "shot".
        sound: Option<Ref> = "None",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BulletShape {
    #[default]
    Bolt,
    Pellet,
    Needle,
    Orb,
    Rocket,
    Beam,
    Star,
}

plain_kind!(BulletShape, "`Bolt`, `Pellet`, `Needle`, `Orb`, `Rocket`, `Beam` or `Star`");

impl Weapon {
    /// Shield or hull damage of one bullet, whichever is more.
    pub fn bullet_damage(&self) -> f32 {
        self.impact.damage + self.impact.hull_damage.max(self.impact.shield_damage)
    }
}
