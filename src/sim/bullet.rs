//! Bullets in flight: homing, sweeping, bouncing and bursting.

use std::sync::Arc;

use bevy::prelude::*;

use super::crowd::Crowd;
use super::fighter::Fighter;
use super::impact::{Dealer, Hit, PendingHits};
use super::loadout::rebound;
use super::spawner::{Order, Orders};
use super::{Catalog, Cycle, Outcomes, Rebind, Step};
use crate::config::{Config, Item};
use crate::frame::{FighterId, Outcome};
use crate::geometry::{Strip, sweep_circle};
use crate::limits;

/// A homing bullet follows enemies at most this far off its nose: the cosine of 60 degrees.
const HOMING_CONE: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bullets>();
    app.add_systems(Cycle, fly_bullets.in_set(Step::Bullets));
    app.add_systems(Rebind, rebind_bullets.in_set(Step::Bullets));
}

pub struct Bullet {
    pub uid: u32,
    pub owner: FighterId,
    pub team: usize,
    pub item: Arc<Item>,
    pub position: Vec2,
    /// A unit vector.
    pub heading: Vec2,
    /// In units.
    pub flown: f32,
    bounces: u32,
    passed_through: Vec<FighterId>,
}

impl Bullet {
    pub fn velocity(&self) -> Vec2 {
        self.heading * self.item.as_weapon().shoot_speed
    }

    pub fn can_hit(&self, fighter: FighterId, team: usize, friendly_fire: bool) -> bool {
        fighter != self.owner && (friendly_fire || team != self.team)
    }
}

#[derive(Resource, Default)]
pub struct Bullets {
    /// Oldest first.
    pub flying: Vec<Bullet>,
    /// No bullet in flight is larger, so searches are widened by this.
    pub largest_radius: f32,
    fired: u32,
}

impl Bullets {
    /// Past the limit, the teams with the most in flight lose their oldest. Refusing new shots
    /// instead would let whoever filled the air keep all others from firing.
    pub fn thin_out(&mut self, teams: usize) {
        if self.flying.len() <= limits::BULLETS {
            return;
        }
        let mut by_team = vec![0_usize; teams];
        for bullet in &self.flying {
            by_team[bullet.team] += 1;
        }
        let allowed = fair_share(by_team.clone(), limits::BULLETS);
        self.flying.retain(|bullet| {
            let newer = &mut by_team[bullet.team];
            *newer -= 1;
            *newer < allowed
        });
    }

    /// From the fighter's centre, so that a nose against a thin wall can't shoot through it.
    pub fn fire(&mut self, fighter: &Fighter, item: &Arc<Item>, position: Vec2, radians: f32) {
        self.fired = self.fired.wrapping_add(1);
        self.largest_radius = self.largest_radius.max(item.as_weapon().radius);
        self.flying.push(Bullet {
            uid: self.fired,
            owner: fighter.id,
            team: fighter.team,
            item: item.clone(),
            position,
            heading: Vec2::from_angle(radians),
            flown: 0.0,
            bounces: 0,
            passed_through: Vec::new(),
        });
    }

    /// Indexes them by place, for those who sense them.
    pub fn index(&self, strip: &mut Strip) {
        strip.fill(self.flying.iter().map(|bullet| bullet.position).zip(0..));
    }
}

/// The most that any one may have of `room`, when what some don't want is shared among the rest.
fn fair_share(mut wanted: Vec<usize>, mut room: usize) -> usize {
    wanted.sort_unstable();
    for (served, &want) in wanted.iter().enumerate() {
        let share = room / (wanted.len() - served);
        if want > share {
            return share;
        }
        room -= want;
    }
    usize::MAX
}

struct Flight<'a> {
    config: &'a Config,
    crowd: &'a Crowd,
    hits: &'a mut PendingHits,
}

impl Flight<'_> {
    fn home(&self, bullet: &mut Bullet) {
        let weapon = bullet.item.as_weapon();
        let toward = |id: FighterId| self.crowd.members[id].position - bullet.position;
        let target = (self.crowd.landed_within(bullet.position, weapon.range - bullet.flown))
            .filter(|&(_, id)| {
                self.crowd.members[id].team != bullet.team && !bullet.passed_through.contains(&id)
            })
            .filter(|&(squared, id)| toward(id).dot(bullet.heading) > HOMING_CONE * squared.sqrt())
            .min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, id)) = target {
            bullet.heading =
                bullet.heading.rotate_towards(toward(id), weapon.homing.to_radians()).normalize_or(Vec2::X);
        }
    }

    /// Where a fighter is at `time`, a share of the cycle.
    fn place_of(&self, id: FighterId, time: f32) -> Vec2 {
        let member = &self.crowd.members[id];
        member.previous + (member.position - member.previous) * time
    }

    /// The first fighter that the bullet touches between two times, with the share of `travel` made.
    fn first_fighter(
        &self,
        bullet: &Bullet,
        travel: Vec2,
        (now, end): (f32, f32),
    ) -> Option<(f32, FighterId)> {
        let weapon = bullet.item.as_weapon();
        let touch = self.config.fighter.radius + weapon.radius.max(weapon.impact.trigger_radius);
        let reach = weapon.shoot_speed * (end - now) / 2.0 + touch + self.crowd.longest_move;
        let touches = |(_, id): (f32, FighterId)| {
            if !bullet.can_hit(id, self.crowd.members[id].team, self.config.game.friendly_fire)
                || bullet.passed_through.contains(&id)
            {
                return None;
            }
            let (from, to) = (self.place_of(id, now), self.place_of(id, end));
            let offset = bullet.position - from;
            // A bullet that starts inside a fighter has only just been fired, and hits it only if aimed its way.
            sweep_circle(offset, travel - (to - from), touch).map(|contact| (contact.time, id))
        };
        self.crowd
            .landed_within(bullet.position + travel / 2.0, reach)
            .filter_map(touches)
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Deals the bullet's impact where it is: to `struck`, or with a blast to all in its radius.
    fn deal(&mut self, bullet: &Bullet, struck: Option<FighterId>, time: f32) {
        if self.hits.is_full() {
            return;
        }
        let impact = &bullet.item.as_weapon().impact;
        let radius = self.config.fighter.radius;
        let hit = |fighter, away, distance: f32| {
            let (dealer, attacker) = (Dealer::Weapon(bullet.item.clone()), Some(bullet.owner));
            Hit { fighter, dealer, attacker, away, scale: impact.scale_at(distance) }
        };
        if impact.blast_radius == 0.0 {
            return self.hits.extend(struck.map(|fighter| hit(fighter, bullet.heading, bullet.flown)));
        }
        // A bullet may touch or trigger from further off than its blast reaches.
        // The extra unit covers rounding, as the struck fighter is exactly that far.
        let touch = bullet.item.as_weapon().radius.max(impact.trigger_radius) + 1.0;
        let reach = impact.blast_radius.max(touch) + radius + self.crowd.longest_move;
        for (_, id) in self.crowd.landed_within(bullet.position, reach) {
            let offset = self.place_of(id, time) - bullet.position;
            let distance = (offset.length() - radius).max(0.0);
            if (distance <= impact.blast_radius || struck == Some(id))
                && (self.config.game.friendly_fire || self.crowd.members[id].team != bullet.team)
            {
                self.hits.push(hit(id, offset.normalize_or_zero(), distance.min(impact.blast_radius)));
            }
        }
    }

    /// Flies one cycle, and says whether the bullet flies on.
    fn fly(&mut self, bullet: &mut Bullet) -> bool {
        let &crate::config::Weapon { shoot_speed, range, radius, homing, passes_through, ricochets, .. } =
            bullet.item.as_weapon();
        if homing > 0.0 {
            self.home(bullet);
        }
        let cycles_left = ((range - bullet.flown) / shoot_speed).max(0.0);
        let (mut now, end) = (0.0, cycles_left.min(1.0));
        loop {
            let travel = bullet.heading * (shoot_speed * (end - now));
            let wall =
                self.config.arena.terrain.sweep(bullet.position, travel, radius).map(|(contact, _)| contact);
            let clear = wall.map_or(1.0, |contact| contact.time);
            let fighter = self.first_fighter(bullet, travel, (now, end)).filter(|&(share, _)| share <= clear);
            let share = fighter.map_or(clear, |(share, _)| share);
            bullet.position += travel * share;
            bullet.flown += shoot_speed * (end - now) * share;
            now += (end - now) * share;
            match (fighter, wall) {
                (Some((_, id)), _) => {
                    self.deal(bullet, Some(id), now);
                    if bullet.passed_through.len() >= passes_through as usize {
                        return false;
                    }
                    bullet.passed_through.push(id);
                }
                (None, Some(contact)) if bullet.bounces < ricochets => {
                    bullet.bounces += 1;
                    bullet.heading = bullet.heading.reflect(contact.normal);
                }
                (None, None) if cycles_left > 1.0 => return true,
                (None, _) => {
                    self.deal(bullet, None, now);
                    return false;
                }
            }
        }
    }
}

fn fly_bullets(
    catalog: Res<Catalog>,
    crowd: Res<Crowd>,
    mut bullets: ResMut<Bullets>,
    mut hits: ResMut<PendingHits>,
    mut orders: ResMut<Orders>,
    mut outcomes: ResMut<Outcomes>,
) {
    let mut flight = Flight { config: &catalog, crowd: &crowd, hits: &mut hits };
    bullets.flying.retain_mut(|bullet| {
        let flies_on = flight.fly(bullet);
        if !flies_on {
            let position = bullet.position;
            outcomes.now.push(Outcome::BulletEnded {
                weapon: bullet.item.name,
                position,
                heading: bullet.heading.to_angle(),
            });
            let left = bullet.item.as_weapon().leaves;
            orders.extend(left.map(|hazard| Order {
                hazard: hazard.name,
                position,
                owner: Some(bullet.owner),
            }));
        }
        flies_on
    });
}

fn rebind_bullets(catalog: Res<Catalog>, mut bullets: ResMut<Bullets>) {
    let Bullets { flying, largest_radius, .. } = &mut *bullets;
    flying.retain_mut(|bullet| rebound(&bullet.item, &catalog).map(|item| bullet.item = item).is_some());
    *largest_radius = flying.iter().map(|bullet| bullet.item.as_weapon().radius).fold(0.0, f32::max);
}
