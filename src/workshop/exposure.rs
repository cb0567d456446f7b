//! What a hazard does, on average, to a fighter with no shield that stays put.

use crate::config::{Config, Hazard};
use crate::name::Name;

/// A hazard with its companions, which act together.
pub struct Exposure<'a> {
    config: &'a Config,
    company: Vec<&'a Hazard>,
    /// Its middling life in cycles, and `None` for ever.
    pub life: Option<u32>,
    /// The distance from the origin at which it does most, in units.
    pub worst_distance: f32,
}

impl<'a> Exposure<'a> {
    pub fn new(config: &'a Config, name: Name) -> Self {
        const DISTANCES_TRIED: u32 = 200;
        let hazard = &*config.hazards[&name];
        let leads = |other: &&Hazard| {
            hazard.spawns.is_empty() && other.with.iter().any(|companion| companion.name == name)
        };
        let leader = config.hazards.values().map(|other| &**other).find(leads).unwrap_or(hazard);
        let company = config.company(name).iter().map(|member| &*config.hazards[member]).collect();
        let mut exposure = Self {
            config,
            company,
            life: (!leader.permanent).then_some(leader.duration.middle() as u32),
            worst_distance: 0.0,
        };
        let edges = exposure.company.iter().map(|member| member.worst_distance());
        let distances = (0..=DISTANCES_TRIED)
            .map(|step| exposure.reach() * step as f32 / DISTANCES_TRIED as f32)
            .chain(edges);
        let rate = |distance: &f32| exposure.health_per_sec(None, *distance, 0.5).abs();
        exposure.worst_distance = distances.max_by(|a, b| rate(a).total_cmp(&rate(b))).unwrap_or(0.0);
        exposure
    }

    pub fn reach(&self) -> f32 {
        self.company.iter().map(|member| member.range.max).fold(0.0, f32::max)
    }

    /// At `age`, or with `None` at its peak. `strength` is a share of the way from least to greatest.
    pub fn health_per_sec(&self, age: Option<u32>, distance: f32, strength: f32) -> f32 {
        let rate = |member: &&Hazard| {
            let curve = age.map_or(1.0, |age| member.curve_at(age, self.life));
            member.health_per_sec(self.config, member.strength.at(strength) * curve, distance)
        };
        self.company.iter().filter(|member| member.reaches(distance, 0.0)).map(rate).sum()
    }

    /// At its worst spot and middling strength: the seconds until the fighter is destroyed, or
    /// else the health that it loses over the whole life.
    pub fn time_to_kill(&self) -> Result<f32, f32> {
        const STEPS: u32 = 2_000;
        let (game, max_health) = (&self.config.game, self.config.fighter.max_health);
        let cycles = self.life.unwrap_or(game.cycles(game.time_limit_secs));
        let stride = cycles.div_ceil(STEPS).max(1);
        let mut lost = 0.0;
        for age in (0..cycles).step_by(stride as usize) {
            let (rate, secs) =
                (self.health_per_sec(Some(age), self.worst_distance, 0.5), game.secs(stride as f32));
            if lost + rate * secs >= max_health {
                return Ok(game.secs(age as f32) + (max_health - lost) / rate);
            }
            lost += rate * secs;
        }
        Err(lost)
    }
}
