//! The one function through which bullets, blasts, hazards and fog all reach a fighter.

use std::sync::Arc;

use bevy::prelude::*;
use rand::seq::SliceRandom;

use super::crowd::Crowd;
use super::death::{Blow, Wounds};
use super::fighter::{Body, Roster};
use super::ledger::Ledger;
use super::pools::{EMPTY_SHIELD, Pools};
use super::stats::Stats;
use super::zone::Zone;
use super::{Clock, Cycle, Dice, Outcomes, Step};
use crate::config::{FighterConfig, Hazard, Impact, Item, ZoneConfig};
use crate::frame::{Cause, FighterId, Outcome};
use crate::name::Name;

/// The mass that every fighter has as far as a gravitational force goes.
const STOCK_MASS: f32 = 100.0;
/// Far above any real level; it keeps extreme mods' sums finite.
const HIGHEST_LEVEL: f32 = 1e9;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PendingHits>().add_systems(Cycle, apply_hits.in_set(Step::Impacts));
}

pub enum Dealer {
    Weapon(Arc<Item>),
    Hazard(Name, Arc<Hazard>),
    /// With its level, from 1.
    Fog(u32),
}

pub struct Hit {
    pub fighter: FighterId,
    pub dealer: Dealer,
    pub attacker: Option<FighterId>,
    /// The unit vector from the origin to the fighter, or zero at the origin itself.
    pub away: Vec2,
    /// Multiplier × blast × dropoff.
    pub scale: f32,
}

/// Hits only ask for damage, so that order, deaths and credit are settled in one place.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct PendingHits(Vec<Hit>);

impl PendingHits {
    pub fn is_full(&self) -> bool {
        self.len() >= crate::limits::HITS_A_CYCLE
    }
}

/// What an impact took from shield and health. Negative if it restored them.
struct Lost {
    shield: f32,
    health: f32,
}

/// How one dealing of an impact differs from another.
#[derive(Clone, Copy)]
struct Dealing {
    scale: f32,
    ignores_shield: bool,
    may_heal: bool,
}

fn deal(impact: &Impact, dealing: Dealing, config: &FighterConfig, stats: &Stats, pools: &mut Pools) -> Lost {
    let amount = |absolute: f32, relative: f32, maximum: f32| (absolute + relative * maximum) * dealing.scale;
    let shield =
        amount(impact.damage + impact.shield_damage, impact.relative_shield_damage, stats.max_shield);
    let hull = amount(impact.damage + impact.hull_damage, impact.relative_hull_damage, stats.max_health);
    let energy = amount(impact.energy_damage, impact.relative_energy_damage, config.max_energy);
    let heat = amount(impact.heat_damage, impact.relative_heat_damage, config.max_heat);

    let mut taken = 0.0;
    if pools.shield >= EMPTY_SHIELD && !dealing.ignores_shield {
        taken = (1.0 - impact.piercing.clamp(0.0, 1.0)) / (1.0 + 0.01 * pools.lasting.disruption);
        if shield > pools.shield {
            taken = taken.min(pools.shield / shield);
        }
    }
    let (through, halved, drawn) = (1.0 - taken, 1.0 - taken / 2.0, f32::midpoint(1.0, taken));
    // What restores ignores the shield.
    let share = |amount: f32, share: f32| if amount > 0.0 { amount * share } else { amount };

    let hull = if dealing.may_heal { hull } else { hull.max(0.0) };
    let lost = Lost {
        shield: pools.drain_shield(share(shield, taken), stats.max_shield),
        health: pools.drain_health(share(hull, through), stats.max_health),
    };
    pools.energy = (pools.energy - share(energy, halved)).clamp(0.0, config.max_energy);
    pools.heat = (pools.heat + share(heat, halved)).clamp(0.0, config.max_heat);
    let levels = &mut pools.lasting;
    for (level, added, part) in [
        (&mut levels.discharge, impact.discharge, drawn),
        (&mut levels.corrosion, impact.corrosion, through),
        (&mut levels.ion, impact.ion, halved),
        (&mut levels.burn, impact.burn, halved),
        (&mut levels.slowing, impact.slowing, halved),
        (&mut levels.disruption, impact.disruption, drawn),
        (&mut levels.scrambling, impact.scrambling, halved),
    ] {
        *level = (*level + share(added * dealing.scale, part)).clamp(0.0, HIGHEST_LEVEL);
    }
    if lost.shield > 0.0 || lost.health > 0.0 {
        pools.shield_wait = config.shield_delay;
    }
    lost
}

fn apply_hits(
    (craft, zone_config): (Res<FighterConfig>, Res<ZoneConfig>),
    (zone, clock, roster, crowd): (Res<Zone>, Res<Clock>, Res<Roster>, Res<Crowd>),
    (mut hits, mut ledger, mut outcomes): (ResMut<PendingHits>, ResMut<Ledger>, ResMut<Outcomes>),
    mut dice: Local<Dice<'i'>>,
    mut fighters: Query<(&mut Body, &Stats, &mut Pools, &mut Wounds)>,
) {
    hits.shuffle(&mut dice.0);
    for Hit { fighter, dealer, attacker, away, scale } in hits.drain(..) {
        let Ok((mut body, stats, mut pools, mut wounds)) = fighters.get_mut(roster[fighter]) else {
            continue;
        };
        if pools.health <= 0.0 {
            continue;
        }
        let (impact, cause) = match &dealer {
            Dealer::Weapon(item) => (&item.as_weapon().impact, Cause::Weapon(item.name)),
            Dealer::Hazard(name, hazard) => (&hazard.impact, Cause::Hazard(*name)),
            Dealer::Fog(level) => (&zone_config.fog_per_sec[*level as usize - 1], Cause::Fog),
        };
        let dealing = Dealing { scale, ignores_shield: cause == Cause::Fog, may_heal: zone.allows_healing() };
        let corrosion_before = pools.lasting.corrosion;
        let Lost { shield, health } = deal(impact, dealing, &craft, stats, &mut pools);
        body.push(
            away * (impact.hit_force * scale / if impact.gravitational { STOCK_MASS } else { stats.mass })
                .clamp(-1e9, 1e9),
        );

        let enemy = attacker.filter(|&attacker| crowd.members[attacker].team != crowd.members[fighter].team);
        let blow = Some(Blow { cause, enemy });
        if health > 0.0 {
            wounds.last = blow;
        }
        if pools.lasting.corrosion > corrosion_before {
            wounds.corroded_by = blow;
        }
        if let Some(enemy) = enemy {
            wounds.last_enemy = Some((enemy, clock.0));
        }
        ledger.add_damage(enemy, shield.max(0.0) + health.max(0.0));
        let from = if away == Vec2::ZERO { 0.0 } else { (-away).to_angle() };
        outcomes.now.push(Outcome::Hit { fighter, attacker, cause, shield, health, from, scale });
    }
}
