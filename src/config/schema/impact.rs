//! The impact: what bullets, blasts, hazards and fog all deal.

use crate::config::kind::{Amount, EffectCounts, Real, Signed};
use crate::config::record::record;

record! {
    pub struct Impact as "an impact" {
        /// Short for this much shield damage and this much hull damage. Negative amounts restore.
        damage: Signed = "0",
        /// Lowers shield, by the share that the shield takes.
        shield_damage: Signed = "0",
        /// Lowers health, by the share that gets past the shield.
        hull_damage: Signed = "0",
        /// Lowers energy. A shield halves it.
        energy_damage: Signed = "0",
        /// Raises heat. A shield halves it.
        heat_damage: Signed = "0",
        /// Shield damage as a share of the shield's capacity.
        relative_shield_damage: Signed = "0",
        /// Hull damage as a share of maximum health.
        relative_hull_damage: Signed = "0",
        /// Energy damage as a share of the pool.
        relative_energy_damage: Signed = "0",
        /// Heat damage as a share of the pool.
        relative_heat_damage: Signed = "0",
        /// Lasting: drains shield by its level each cycle, 100 times the level in all.
        discharge: Signed = "0",
        /// Lasting: drains health by its level each cycle, 100 times the level in all.
        corrosion: Signed = "0",
        /// Lasting: drains energy by its level each cycle.
        ion: Signed = "0",
        /// Lasting: raises heat by its level each cycle.
        burn: Signed = "0",
        /// Lasting: divides acceleration and turning by 1 + 0.05 × level.
        slowing: Signed = "0",
        /// Lasting: divides the share that the shield takes by 1 + 0.01 × level.
        disruption: Signed = "0",
        /// Lasting: shots jam, half of them at level 70.
        scrambling: Signed = "0",
        /// The share that goes straight through a shield. Above 1 counts as 1.
        piercing: Signed = "0",
        /// Pushes away from the origin by force ÷ mass, in units a cycle. Negative pulls.
        hit_force: Signed = "0",
        /// Hit force moves every fighter as if its mass were 100.
        gravitational: bool = "false",
        /// Units. The impact is a quarter as strong at this distance; 0 for no blast.
        blast_radius: Amount = "0",
        /// Units. A bullet goes off this far from an enemy, and its blast is stronger to make up.
        trigger_radius: Amount = "0",
        /// Changes strength with distance from the origin; for a plain bullet, with distance flown.
        dropoff: Option<Dropoff> = "None",
        /// Effects shown on each fighter hit, times the impact's scale. A fraction is a chance.
        target_effects: EffectCounts = "{}",
    }
}

record! {
    pub struct Dropoff as "a dropoff" {
        /// Full strength up to this distance, in units.
        from: Amount,
        /// Strength reaches `modifier` at this distance, and stays there.
        to: Amount,
        /// Multiplies strength at `to` and beyond. Above 1 it grows with distance.
        modifier: Real<0, 1000>,
    }
}

impl Dropoff {
    pub fn at(&self, distance: f32) -> f32 {
        if distance <= self.from {
            1.0
        } else if distance >= self.to {
            self.modifier
        } else {
            1.0 + (self.modifier - 1.0) * (distance - self.from) / (self.to - self.from)
        }
    }
}

impl Impact {
    /// Blast times dropoff, at `distance` from the origin to the fighter's edge.
    pub fn scale_at(&self, distance: f32) -> f32 {
        let dropoff = self.dropoff.as_ref().map_or(1.0, |dropoff| dropoff.at(distance));
        if self.blast_radius == 0.0 {
            return dropoff;
        }
        // In f64, because the eighth power of a ratio of distances overflows f32.
        let ratio = |length: f32| f64::from(length) / f64::from(self.blast_radius);
        let blast =
            (1.0 + ratio(self.trigger_radius).powi(2) / 4.0) / (1.0 + ratio(distance).powi(4)).powi(2);
        blast.min(1e9) as f32 * dropoff
    }

    /// Health lost in the end by a fighter with no shield, corrosion included.
    pub fn hull_total(&self, max_health: f32, lasting_decay: f32) -> f32 {
        let corrosion = self.corrosion / lasting_decay.max(1e-4);
        self.damage + self.hull_damage + self.relative_hull_damage * max_health + corrosion
    }

    /// Whether a fighter would rather not be hit by it.
    pub fn is_harmful(&self) -> bool {
        let amounts = [
            self.damage + self.shield_damage,
            self.damage + self.hull_damage,
            self.energy_damage,
            self.heat_damage,
            self.relative_shield_damage,
            self.relative_hull_damage,
            self.relative_energy_damage,
            self.relative_heat_damage,
            self.discharge,
            self.corrosion,
            self.ion,
            self.burn,
            self.slowing,
            self.disruption,
            self.scrambling,
            self.hit_force.abs(),
        ];
        amounts.iter().any(|&amount| amount > 0.0)
    }
}
