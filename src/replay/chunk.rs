//! A run of frames that can be read without those before it. Loot is kept apart, in `items`.

use std::f32::consts::TAU;
use std::sync::Arc;

use bevy::math::Vec2;
use indexmap::IndexSet;
use postcard::experimental::serialized_size;
use serde::{Deserialize, Serialize};

use super::rows::{Reader, Streams, Writer};
use super::{Limit, packed};
use crate::frame::{
    BulletView, Carried, FighterView, Frame, HazardView, Outcome, Presence, Touched, Verdict,
};
use crate::limits;
use crate::name::Name;

/// Steps in one unit of each quantity. Positions come back within 0.09 of a unit.
const PLACE: f32 = 8.0;
const SPEED: f32 = 16.0;
const ANGLE: f32 = 512.0 / TAU;
const POOL: f32 = 8.0;
const SHARE: f32 = 64.0;
const THROTTLE: f32 = 4.0;
const STRENGTH: f32 = 1024.0;

/// A chunk ends at this many frames, or sooner with many rows or outcomes, so that it stays within
/// what a reader will unpack.
pub const MOST_FRAMES: usize = 100;
const MOST_ROWS: usize = 200_000;
const MOST_OUTCOME_BYTES: usize = 1 << 20;
/// One frame's outcomes past either of these are left out.
const OUTCOMES_A_FRAME: usize = 200_000;
const OUTCOME_BYTES_A_FRAME: usize = 3 << 20;

fn steps(value: f32, per_unit: f32) -> i32 {
    // Adding this leaves the nearest whole number in the low bits, without the checks that `as` makes.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    (f64::from((value * per_unit).clamp(-2e9, 2e9)) + ROUNDER).to_bits() as i32
}

fn units(steps: i32, per_unit: f32) -> f32 {
    steps as f32 / per_unit
}

fn vector(x: i32, y: i32, per_unit: f32) -> Vec2 {
    Vec2::new(units(x, per_unit), units(y, per_unit))
}

/// `None` is stored as -1.
fn maybe(value: Option<u32>) -> i32 {
    value.map_or(-1, |value| value as i32)
}

#[derive(Default)]
pub struct ChunkWriter {
    clock: Writer<4, 3>,
    fighters: Writer<18, 5>,
    bullets: Writer<7, 3>,
    hazards: Writer<8, 4>,
    names: IndexSet<Name>,
    carried: Vec<Arc<Carried>>,
    /// Each fighter's place in `carried`.
    carrying: Vec<usize>,
    outcomes: Vec<Vec<Outcome>>,
    outcome_bytes: usize,
}

/// As stored.
#[derive(Serialize, Deserialize)]
pub struct Stored<Rows, Names, Gear, Outcomes> {
    clock: Rows,
    fighters: Rows,
    bullets: Rows,
    hazards: Rows,
    names: Names,
    carried: Gear,
    outcomes: Outcomes,
}

pub type Owned = Stored<Streams, Vec<Name>, Vec<Arc<Carried>>, Vec<Vec<Outcome>>>;

fn count(outcomes: &[Vec<Outcome>]) -> usize {
    outcomes.iter().map(Vec::len).sum()
}

impl Owned {
    pub fn check_limits(&self) -> Result<(), Limit> {
        Limit::Outcomes.check(count(&self.outcomes))
    }
}

/// Drops the low bits of an outcome's numbers, which nobody could see and which don't compress.
fn coarsened(outcome: &Outcome) -> Outcome {
    let round = |value: &mut f32| *value = f32::from_bits(value.to_bits().wrapping_add(0x8000) & 0xffff_0000);
    let mut outcome = outcome.clone();
    match &mut outcome {
        Outcome::Hit { shield, health, from, scale, .. } => {
            [shield, health, from, scale].into_iter().for_each(round)
        }
        Outcome::Collided { speed, .. } => round(speed),
        Outcome::BulletEnded { position, heading, .. } => {
            *position = position.as_ivec2().as_vec2();
            round(heading);
        }
        _ => {}
    }
    outcome
}

impl ChunkWriter {
    pub fn frames(&self) -> usize {
        self.outcomes.len()
    }

    pub fn is_full(&self) -> bool {
        self.frames() >= MOST_FRAMES
            || self.bullets.streams.len() + self.hazards.streams.len() > MOST_ROWS
            || self.outcome_bytes > MOST_OUTCOME_BYTES
            || Limit::Outcomes.check(count(&self.outcomes) + OUTCOMES_A_FRAME).is_err()
    }

    pub fn write(&mut self, frame: &Frame) {
        self.clock
            .write([[0, frame.cycle as i32, maybe(frame.stage_cycles_left), frame.stage as i32]].into_iter());
        self.carrying.resize(frame.fighters.len(), usize::MAX);
        self.fighters.write(frame.fighters.iter().zip(&mut self.carrying).enumerate().map(
            |(id, (fighter, carrying))| {
                if !self.carried.get(*carrying).is_some_and(|known| Arc::ptr_eq(known, &fighter.carried)) {
                    *carrying = self.carried.len();
                    self.carried.push(fighter.carried.clone());
                }
                fighter_row(id, fighter, *carrying)
            },
        ));
        // A linear search, since there are few names and each is compared as one pointer.
        let mut index_of = |name: Name| {
            let known = self.names.iter().take(16).position(|known| *known == name);
            known.unwrap_or_else(|| self.names.insert_full(name).0) as i32
        };
        self.bullets.write(frame.bullets.iter().map(
            |&BulletView { uid, owner, weapon, position, velocity }| {
                let ([x, y], [vx, vy]) = (
                    position.to_array().map(|v| steps(v, PLACE)),
                    velocity.to_array().map(|v| steps(v, SPEED)),
                );
                [uid as i32, x, y, vx, vy, owner as i32, index_of(weapon)]
            },
        ));
        self.hazards.write(frame.hazards.iter().map(
            |&HazardView { uid, name, position, age, warning, life, peak }| {
                let [x, y] = position.to_array().map(|v| steps(v, PLACE));
                [uid as i32, x, y, age, warning as i32, maybe(life), steps(peak, STRENGTH), index_of(name)]
            },
        ));
        let most_bytes = self.outcome_bytes + OUTCOME_BYTES_A_FRAME;
        let kept = frame.outcomes.iter().take(OUTCOMES_A_FRAME).map(coarsened).take_while(|outcome| {
            self.outcome_bytes += serialized_size(outcome).expect("counting bytes can't fail");
            self.outcome_bytes <= most_bytes
        });
        self.outcomes.push(kept.collect());
    }

    pub fn bytes(&self) -> Vec<u8> {
        let stored = Stored {
            clock: &self.clock.streams,
            fighters: &self.fighters.streams,
            bullets: &self.bullets.streams,
            hazards: &self.hazards.streams,
            names: &self.names,
            carried: &self.carried,
            outcomes: &self.outcomes,
        };
        packed::write(&stored)
    }
}

#[inline]
fn fighter_row(id: usize, it: &FighterView, carrying: usize) -> [i32; 18] {
    let flags = [it.is_player, it.overheated, it.boosting, it.repairing]
        .into_iter()
        .fold(0, |bits, flag| bits << 1 | i32::from(flag));
    [
        id as i32,
        steps(it.position.x, PLACE),
        steps(it.position.y, PLACE),
        steps(it.altitude, 1.0),
        it.cooldown as i32,
        steps(it.rotation, ANGLE),
        steps(it.throttle.x, THROTTLE),
        steps(it.throttle.y, THROTTLE),
        steps(it.heat, SHARE),
        steps(it.energy, SHARE),
        steps(it.shield, POOL),
        steps(it.health, POOL).max((it.health > 0.0).into()),
        steps(it.max_health, POOL),
        steps(it.max_shield, POOL),
        i32::from(it.lasting) << 6 | (it.presence as i32) << 4 | flags,
        it.kills as i32,
        steps(it.damage_dealt, 1.0),
        carrying as i32,
    ]
}

fn fighter_of(row: [i32; 18], carried: &[Arc<Carried>]) -> Option<FighterView> {
    let [
        _,
        x,
        y,
        altitude,
        cooldown,
        rotation,
        tx,
        ty,
        heat,
        energy,
        shield,
        health,
        max_health,
        max_shield,
        flags,
        kills,
        dealt,
        carrying,
    ] = row;
    Some(FighterView {
        presence: *[Presence::Airborne, Presence::Landed, Presence::Destroyed]
            .get((flags >> 4 & 3) as usize)?,
        is_player: flags & 8 != 0,
        position: vector(x, y, PLACE),
        rotation: units(rotation, ANGLE),
        altitude: units(altitude, 1.0),
        throttle: vector(tx, ty, THROTTLE).clamp_length_max(1.0),
        health: units(health, POOL),
        max_health: units(max_health.max(1), POOL),
        shield: units(shield, POOL),
        max_shield: units(max_shield, POOL),
        energy: units(energy, SHARE),
        heat: units(heat, SHARE),
        cooldown: cooldown as u32,
        overheated: flags & 4 != 0,
        boosting: flags & 2 != 0,
        repairing: flags & 1 != 0,
        lasting: (flags >> 6) as u8,
        kills: kills.clamp(0, limits::FIGHTERS as i32) as u32,
        damage_dealt: units(dealt, 1.0),
        carried: carried.get(carrying as usize)?.clone(),
    })
}

/// Whether every fighter and team that an outcome names exists.
fn fits(outcome: &Outcome, fighters: usize, teams: usize) -> bool {
    let (first, second) = match *outcome {
        Outcome::Hit { fighter, attacker: other, .. } | Outcome::Destroyed { fighter, killer: other, .. } => {
            (fighter, other)
        }
        Outcome::Collided { fighter, with: Touched::Fighter(other), .. } => (fighter, Some(other)),
        Outcome::Shot { fighter, .. }
        | Outcome::Jammed { fighter }
        | Outcome::Overheated { fighter }
        | Outcome::Collided { fighter, .. }
        | Outcome::Landed { fighter }
        | Outcome::PickedUp { fighter, .. }
        | Outcome::Swapped { fighter }
        | Outcome::BeganRepair { fighter, .. }
        | Outcome::Said { fighter, .. } => (fighter, None),
        Outcome::Ended(Verdict::Won { team }) => return team < teams,
        _ => return true,
    };
    first.max(second.unwrap_or(0)) < fighters
}

fn is_finite(outcome: &Outcome) -> bool {
    match *outcome {
        Outcome::Hit { shield, health, from, scale, .. } => {
            [shield, health, from, scale].into_iter().all(f32::is_finite)
        }
        Outcome::BulletEnded { position, heading, .. } => position.is_finite() && heading.is_finite(),
        Outcome::Collided { speed, .. } => speed.is_finite(),
        Outcome::Destroyed { position, .. }
        | Outcome::HazardAppeared { position, .. }
        | Outcome::HazardBegan { position, .. }
        | Outcome::HazardEnded { position, .. } => position.is_finite(),
        _ => true,
    }
}

/// The frames, without their loot. `None` unless they all make sense for that many fighters and teams.
pub fn frames(stored: Owned, fighter_count: usize, teams: usize) -> Option<Vec<Frame>> {
    let (mut clock, mut fighters) =
        (Reader::<4, 3>::new(&stored.clock), Reader::<18, 5>::new(&stored.fighters));
    let (mut bullets, mut hazards) =
        (Reader::<7, 3>::new(&stored.bullets), Reader::<8, 4>::new(&stored.hazards));
    let name = |index: i32| stored.names.get(index as usize).copied();
    let bullet = |[uid, x, y, vx, vy, owner, weapon]: [i32; 7]| {
        let owner = Some(owner as usize).filter(|&owner| owner < fighter_count)?;
        Some(BulletView {
            uid: uid as u32,
            owner,
            weapon: name(weapon)?,
            position: vector(x, y, PLACE),
            velocity: vector(vx, vy, SPEED),
        })
    };
    let hazard = |[uid, x, y, age, warning, life, peak, index]: [i32; 8]| {
        let (warning, life) =
            (u32::try_from(warning).ok()?, u32::try_from(life).ok().map(|life| life.max(1)));
        Some(HazardView {
            uid: uid as u32,
            name: name(index)?,
            position: vector(x, y, PLACE),
            age,
            warning,
            life,
            peak: units(peak, STRENGTH),
        })
    };
    let frame = |outcomes: Vec<Outcome>| {
        let [_, cycle, left, stage] = clock.read(1)?.next()?;
        let frame = Frame {
            cycle: u32::try_from(cycle).ok()?,
            fighters: fighters
                .read(fighter_count)?
                .map(|row| fighter_of(row, &stored.carried))
                .collect::<Option<_>>()?,
            bullets: bullets.read(limits::BULLETS)?.map(bullet).collect::<Option<_>>()?,
            hazards: hazards.read(limits::HAZARD_INSTANCES)?.map(hazard).collect::<Option<_>>()?,
            items: Arc::default(),
            stage: u32::try_from(stage).ok().filter(|stage| (1..1000).contains(stage))?,
            stage_cycles_left: u32::try_from(left).ok(),
            outcomes,
        };
        let is_sound = frame.fighters.len() == fighter_count
            && frame.outcomes.iter().all(|outcome| fits(outcome, fighter_count, teams) && is_finite(outcome));
        is_sound.then_some(frame)
    };
    stored.outcomes.into_iter().take(MOST_FRAMES).map(frame).collect()
}
