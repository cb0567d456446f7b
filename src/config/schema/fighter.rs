//! `fighter.ron`.

use bevy::prelude::Resource;

use crate::config::Ref;
use crate::config::kind::{Amount, Cycles, Positive, Real, Share, Whole};
use crate::config::record::record;

record! {
    #[derive(Resource)]
    pub struct FighterConfig as "a fighter" {
        /// Health at the start, and the most a fighter can have.
        max_health: Positive<1_000_000>,
        /// The most any shield can hold.
        max_shield: Amount,
        /// Capacity of the shield a fighter has before it finds a better one. It starts full.
        starting_shield: Amount,
        /// Cycles without damage before the shield recharges.
        shield_delay: Cycles,
        /// Shield regained a cycle.
        shield_recharge: Amount,
        /// Size of the energy pool, which boosting spends.
        max_energy: Positive<1_000_000>,
        /// Energy regained a cycle, while not boosting.
        energy_recharge: Amount,
        /// Energy spent for each cycle of boost.
        boost_cost: Amount,
        /// Multiplies thrust and top speed while boosting.
        boost_factor: Positive<100>,
        /// Size of the heat pool. Guns lock when it is full.
        max_heat: Positive<1_000_000>,
        /// Heat lost a cycle.
        cooling: Amount,
        /// Locked guns work again once heat is under this share of the pool.
        unlock_heat: Share,
        /// The share by which each lasting effect shrinks a cycle.
        lasting_decay: Share,
        /// Size, in units.
        radius: Real<1, 1000>,
        /// Divides hit force and recoil.
        mass: Positive<1_000_000>,
        /// Acceleration at full throttle, in units a cycle, each cycle. Low values handle like ice.
        thrust: Positive<10_000>,
        /// The speed that full throttle tends to, in units a cycle.
        max_speed: Positive<10_000>,
        /// Degrees a cycle.
        turn_speed: Real<0, 180>,
        /// How far a script senses, in units.
        sight_range: Amount,
        /// The weapon every fighter starts with.
        weapon: Ref,
        /// Repair kits a fighter can carry.
        max_kits: Whole<0, 20>,
    }
}
