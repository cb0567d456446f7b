//! `zone.ron`.

use bevy::prelude::{Resource, Vec2};

use super::{Impact, Place};
use crate::config::Layout;
use crate::config::kind::{List, Positive, Real};
use crate::config::record::record;
use crate::random::{self, Random};

record! {
    #[derive(Resource)]
    pub struct ZoneConfig as "the zone" {
        /// With no zone there is no fog, and stage 1 never ends.
        enabled: bool,
        /// Width of a cell of the grid, in units.
        cell_size: Real<1, 100_000>,
        /// The circles' diameters in cells, each smaller than the last.
        diameters: List<Real<2, 100_000>, 1>,
        /// How long each stage lasts. The last entry repeats.
        stage_secs: List<Positive<7200>, 1, 300>,
        /// What each level of fog deals a second, mildest first. It goes through shields.
        fog_per_sec: List<Impact, 1>,
        /// Where the last circle is centred: a `Point` or a `Landmark`. With `None` it is random.
        closes_on: Option<Place>,
    }
}

impl ZoneConfig {
    /// The stage in which every cell reaches the last level of fog. Stages count from 1.
    pub fn last_stage(&self) -> u32 {
        if self.enabled { (self.diameters.len() + self.fog_per_sec.len()) as u32 + 2 } else { 1 }
    }

    pub fn secs_of_stage(&self, stage: u32) -> f32 {
        self.stage_secs[(stage as usize - 1).min(self.stage_secs.len() - 1)]
    }

    /// In units.
    pub fn radii(&self) -> impl DoubleEndedIterator<Item = f32> + ExactSizeIterator {
        self.diameters.iter().map(|diameter| diameter * self.cell_size / 2.0)
    }

    /// The circles' centres, largest first, if `closes_on` gives a goal. They are drawn outward from
    /// it, each on the arena as far as it can be while it holds the one that follows.
    pub fn centers_around_goal(&self, arena: &Layout, random: &mut Random) -> Option<Vec<Vec2>> {
        let mut center = match self.closes_on? {
            Place::Point(x, y) => Vec2::new(x, y),
            Place::Landmark(name) => arena.landmark(name.name)?.position,
            Place::Anywhere | Place::InSafeZone | Place::AtFighter => return None,
        };
        let mut centers = vec![center];
        for (inner, radius) in self.radii().rev().zip(self.radii().rev().skip(1)) {
            let drawn = center + random::in_ring(random, 0.0, radius - inner);
            let shift = arena.terrain.keep_inside(drawn, radius) - center;
            center += shift.clamp_length_max(radius - inner);
            centers.push(center);
        }
        centers.reverse();
        Some(centers)
    }
}
