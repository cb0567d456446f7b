//! Sweeps every landed fighter through one cycle, settling contacts in the order in which they happen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bevy::math::{FloatOrd, Vec2};

use super::crowd::Crowd;
use crate::frame::{FighterId, Outcome, Presence, Touched};
use crate::geometry::{Blocker, Contact, Terrain, sweep_circle};
use crate::random::{self, Random};

/// After this many contacts in a cycle, a fighter stays where it is for the rest of it.
const MOST_CONTACTS: u8 = 4;
/// Overlaps smaller than this (units) are rounding, and are left alone.
const SLOP: f32 = 0.05;

#[derive(Clone, Default)]
struct Mover {
    /// Where it is at `since`, a share of the cycle.
    position: Vec2,
    since: f32,
    velocity: Vec2,
    /// Its velocity, plus any push out of another fighter, which lasts for this cycle only.
    travel: Vec2,
    contacts: u8,
    /// Counts changes of course, so that a contact foreseen before one can be told to be stale.
    course: u32,
    neighbours: Vec<FighterId>,
    next: Option<Foreseen>,
}

impl Mover {
    fn at(&self, time: f32) -> Vec2 {
        self.position + self.travel * (time - self.since)
    }
}

#[derive(Clone, Copy)]
struct Foreseen {
    time: f32,
    normal: Vec2,
    with: Touched,
    other_course: u32,
}

/// Kept between cycles only so that its lists are reused.
#[derive(Default)]
pub struct Collisions {
    movers: Vec<Mover>,
    moving: Vec<FighterId>,
    queue: BinaryHeap<Reverse<(FloatOrd, FighterId)>>,
}

impl Collisions {
    /// Takes each landed fighter's position and velocity.
    pub fn begin(&mut self, crowd: &Crowd, landed: impl Iterator<Item = (FighterId, Vec2, Vec2)>) {
        self.movers.resize_with(crowd.members.len(), Mover::default);
        self.moving.clear();
        for (id, position, velocity) in landed {
            let mover = &mut self.movers[id];
            (mover.position, mover.since, mover.contacts) = (position, 0.0, 0);
            (mover.velocity, mover.travel) = (velocity, velocity);
            mover.neighbours.clear();
            self.moving.push(id);
        }
    }

    pub fn settle(
        &mut self,
        terrain: &Terrain,
        crowd: &Crowd,
        radius: f32,
        random: &mut Random,
        outcomes: &mut Vec<Outcome>,
    ) {
        self.find_neighbours(crowd, radius, random);
        for index in 0..self.moving.len() {
            self.foresee(self.moving[index], 0.0, terrain, radius);
        }
        while let Some(Reverse((FloatOrd(time), id))) = self.queue.pop() {
            let Some(Foreseen { normal, with, other_course, .. }) =
                self.movers[id].next.take_if(|next| next.time == time)
            else {
                continue;
            };
            match with {
                Touched::Fighter(other) if self.movers[other].course != other_course => {}
                Touched::Fighter(other) => {
                    outcomes.push(self.slide(id, time, normal, with));
                    outcomes.push(self.slide(other, time, -normal, Touched::Fighter(id)));
                    self.foresee(other, time, terrain, radius);
                }
                Touched::Wall | Touched::Obstacle(_) => outcomes.push(self.slide(id, time, normal, with)),
            }
            self.foresee(id, time, terrain, radius);
        }
    }

    /// A fighter's position and velocity at the end of the cycle.
    pub fn end_of(&self, id: FighterId, terrain: &Terrain, radius: f32) -> (Vec2, Vec2) {
        let mover = &self.movers[id];
        let mut position = mover.at(1.0);
        // Rounding at a contact would otherwise add up over a long push against an obstacle.
        if mover.contacts > 0
            && let Some((_, depth, outward)) = terrain.deepest_overlap(position, radius)
        {
            position += outward * depth;
        }
        (terrain.keep_inside(position, radius), mover.velocity)
    }

    /// Pairs up fighters that could touch, and starts those that overlap on their way apart.
    fn find_neighbours(&mut self, crowd: &Crowd, radius: f32, random: &mut Random) {
        let fastest = self
            .moving
            .iter()
            .map(|&id| self.movers[id].velocity.length_squared())
            .fold(0.0, f32::max)
            .sqrt();
        crowd.strip.pairs(4.0 * radius + 2.0 * fastest, |a, b| {
            if [a, b].iter().any(|&id| crowd.members[id].presence != Presence::Landed) {
                return;
            }
            let offset = self.movers[a].position - self.movers[b].position;
            let overlap = 2.0 * radius - offset.length();
            let parting = if overlap > SLOP {
                offset.try_normalize().unwrap_or_else(|| random::direction(random)) * overlap / 2.0
            } else {
                Vec2::ZERO
            };
            for (id, other, push) in [(a, b, parting), (b, a, -parting)] {
                let mover = &mut self.movers[id];
                mover.neighbours.push(other);
                if push != Vec2::ZERO {
                    mover.travel =
                        mover.velocity + (mover.travel - mover.velocity + push).clamp_length_max(radius);
                }
            }
        });
    }

    /// Finds a fighter's first contact from `now` on, and queues it.
    fn foresee(&mut self, id: FighterId, now: f32, terrain: &Terrain, radius: f32) {
        let (mover, left) = (&self.movers[id], 1.0 - now);
        let from = mover.at(now);
        let mut first: Option<(Contact, Touched)> =
            terrain.sweep(from, mover.travel * left, radius).map(|(contact, blocker)| {
                (
                    contact,
                    if let Blocker::Obstacle(index) = blocker {
                        Touched::Obstacle(index)
                    } else {
                        Touched::Wall
                    },
                )
            });
        let mut other_course = 0;
        for &neighbour in &mover.neighbours {
            let other = &self.movers[neighbour];
            if let Some(contact) =
                sweep_circle(from - other.at(now), (mover.travel - other.travel) * left, 2.0 * radius)
                && first.is_none_or(|(best, _)| contact.time < best.time)
            {
                first = Some((contact, Touched::Fighter(neighbour)));
                other_course = other.course;
            }
        }
        let next = first.map(|(Contact { time, normal }, with)| Foreseen {
            time: now + time * left,
            normal,
            with,
            other_course,
        });
        self.queue.extend(next.map(|next| Reverse((FloatOrd(next.time), id))));
        self.movers[id].next = next;
    }

    /// Moves a fighter up to a contact, where it loses the part of its motion that points into it.
    fn slide(&mut self, id: FighterId, time: f32, normal: Vec2, with: Touched) -> Outcome {
        let mover = &mut self.movers[id];
        (mover.position, mover.since) = (mover.at(time), time);
        let inward = |motion: Vec2| (-motion.dot(normal)).max(0.0);
        let speed = inward(mover.velocity);
        mover.velocity += normal * speed;
        mover.travel += normal * inward(mover.travel);
        mover.course = mover.course.wrapping_add(1);
        mover.contacts = mover.contacts.saturating_add(1);
        if mover.contacts >= MOST_CONTACTS {
            mover.travel = Vec2::ZERO;
        }
        Outcome::Collided { fighter: id, with, speed }
    }
}
