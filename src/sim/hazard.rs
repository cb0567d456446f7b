//! Live hazards: their drift, their strength, and their hits.

use std::sync::Arc;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};

use super::crowd::Crowd;
use super::impact::{Dealer, Hit, PendingHits};
use super::loot::Loot;
use super::spawner::Order;
use super::{Catalog, Cycle, Outcomes, Rebind, Step};
use crate::config::{Config, FighterConfig, Hazard};
use crate::frame::{FighterId, HazardView, Outcome};
use crate::limits;
use crate::name::Name;
use crate::random::Random;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hazards>();
    app.add_systems(Cycle, run_hazards.in_set(Step::Hazards));
    app.add_systems(Rebind, rebind_hazards.in_set(Step::Hazards));
}

pub struct Instance {
    pub uid: u32,
    pub name: Name,
    pub hazard: Arc<Hazard>,
    /// The hazard whose start this was. Its companions share its origin, motion, warning and life.
    pub leader: Name,
    pub owner: Option<FighterId>,
    pub position: Vec2,
    pub velocity: Vec2,
    /// The age at which it next acts, in cycles: negative during the warning.
    pub age: i32,
    pub warning: u32,
    /// In cycles, and `None` for ever.
    pub life: Option<u32>,
    /// Where its speed and peak strength lie in their spans, so that a reload can change them.
    speed_share: f32,
    strength_share: f32,
    random: Random,
}

impl Instance {
    pub fn peak(&self) -> f32 {
        self.hazard.strength.at(self.strength_share)
    }

    /// 0 during the warning.
    pub fn strength(&self) -> f32 {
        self.view().strength(&self.hazard)
    }

    pub fn view(&self) -> HazardView {
        let Self { uid, name, position, age, warning, life, .. } = *self;
        HazardView { uid, name, position, age, warning, life, peak: self.peak() }
    }

    fn lives_on(&self) -> bool {
        self.life.is_none_or(|life| self.age < life as i32)
    }

    fn strike(&mut self, crowd: &Crowd, radius: f32, hits: &mut PendingHits) {
        if hits.is_full() {
            return;
        }
        let strength = self.strength();
        if strength <= 0.0 {
            return;
        }
        let (chance, multiplier) = self.hazard.chance_and_multiplier(strength, self.life);
        if chance < 1.0 && self.random.random::<f32>() >= chance {
            return;
        }
        let reach = if self.hazard.system_wide { f32::INFINITY } else { self.hazard.range.max + radius };
        for (squared, fighter) in crowd.landed_within(self.position, reach) {
            let distance = squared.sqrt();
            if self.hazard.reaches(distance, radius) {
                hits.push(Hit {
                    fighter,
                    dealer: Dealer::Hazard(self.name, self.hazard.clone()),
                    attacker: self.owner,
                    away: (crowd.members[fighter].position - self.position).normalize_or_zero(),
                    scale: multiplier * self.hazard.impact.scale_at((distance - radius).max(0.0)),
                });
            }
        }
    }

    fn drift(&mut self, half_size: Vec2) {
        if self.velocity == Vec2::ZERO {
            return;
        }
        let wanted = self.position + self.velocity;
        let edge = wanted.clamp(-half_size, half_size);
        self.position = (2.0 * edge - wanted).clamp(-half_size, half_size);
        self.velocity =
            Vec2::select(edge.cmpeq(wanted), self.velocity, self.velocity.abs() * -wanted.signum());
    }
}

#[derive(Resource, Default)]
pub struct Hazards {
    /// Oldest first.
    pub live: Vec<Instance>,
    started: u32,
}

impl Hazards {
    /// How many more instances there is room for.
    pub fn room(&self) -> u32 {
        (limits::HAZARD_INSTANCES - self.live.len()) as u32
    }

    /// Says whether there was room.
    pub fn start(
        &mut self,
        config: &Config,
        order: Order,
        random: &mut Random,
        outcomes: &mut Vec<Outcome>,
    ) -> bool {
        let Order { hazard: leader, position, owner } = order;
        let lead = &config.hazards[&leader];
        let company = config.company(leader);
        if company.len() > self.room() as usize {
            return false;
        }
        let life = (!lead.permanent).then(|| lead.duration.draw(random));
        let speed_share = random.random();
        let velocity = Vec2::from_angle(lead.heading.draw(random).to_radians()) * lead.speed.at(speed_share);
        let (warning, age) = (lead.warning, -(lead.warning as i32));
        for name in company {
            self.started = self.started.wrapping_add(1);
            let (uid, hazard) = (self.started, config.hazards[&name].clone());
            let (strength_share, random) = (random.random(), Random::from_rng(random));
            self.live.push(Instance {
                uid,
                name,
                hazard,
                leader,
                owner,
                position,
                velocity,
                age,
                warning,
                life,
                speed_share,
                strength_share,
                random,
            });
        }
        outcomes.push(Outcome::HazardAppeared { name: leader, position });
        true
    }
}

fn run_hazards(
    (catalog, craft): (Res<Catalog>, Res<FighterConfig>),
    crowd: Res<Crowd>,
    mut hazards: ResMut<Hazards>,
    mut hits: ResMut<PendingHits>,
    mut loot: ResMut<Loot>,
    mut outcomes: ResMut<Outcomes>,
) {
    let mut prizes_left = limits::PRIZES_A_CYCLE;
    hazards.live.retain_mut(|instance| {
        let (name, position) = (instance.name, instance.position);
        if instance.age == 0 {
            outcomes.now.push(Outcome::HazardBegan { name, position });
        }
        instance.strike(&crowd, craft.radius, &mut hits);
        instance.drift(catalog.arena.terrain.half_size());
        instance.age += 1;
        let lives_on = instance.lives_on();
        if !lives_on {
            outcomes.now.push(Outcome::HazardEnded { name, position });
            let prizes = &instance.hazard.leaves_loot[..instance.hazard.leaves_loot.len().min(prizes_left)];
            prizes_left -= prizes.len();
            loot.leave_prizes(&catalog, prizes, position);
        }
        lives_on
    });
}

fn rebind_hazards(catalog: Res<Catalog>, mut hazards: ResMut<Hazards>) {
    hazards.live.retain_mut(|instance| {
        let (Some(hazard), Some(lead)) =
            (catalog.hazards.get(&instance.name), catalog.hazards.get(&instance.leader))
        else {
            return false;
        };
        instance.hazard = hazard.clone();
        instance.life = instance.life.map(|life| life.clamp(lead.duration.min, lead.duration.max));
        let heading = instance.velocity.normalize_or(Vec2::from_angle(lead.heading.middle().to_radians()));
        instance.velocity = heading * lead.speed.at(instance.speed_share);
        instance.lives_on()
    });
}
