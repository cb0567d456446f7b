//! The zone: its stages, and what the fog does to a fighter.

use bevy::prelude::*;

use super::crowd::Crowd;
use super::impact::{Dealer, Hit, PendingHits};
use super::{Catalog, Clock, Cycle, Outcomes, Rebind, Seed, Step};
use crate::config::{Config, GameConfig, ZoneConfig};
use crate::frame::{Outcome, ZoneMap, draw_map};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Zone>();
    app.add_systems(
        Cycle,
        (hurt_fighters_in_fog.in_set(Step::Fog), run_stage_timer.in_set(Step::StageTimer)),
    );
    app.add_systems(Rebind, redraw_circles.in_set(Step::Begin));
}

#[derive(Resource)]
pub struct Zone {
    pub map: ZoneMap,
    /// From 1.
    pub stage: u32,
    cycles_in_stage: u32,
}

impl FromWorld for Zone {
    fn from_world(world: &mut World) -> Self {
        let map = draw_map(world.resource::<Catalog>(), world.resource::<Seed>().0, &[]);
        Self { map, stage: 1, cycles_in_stage: 0 }
    }
}

fn cycles_of_stage(config: &Config, stage: u32) -> u32 {
    config.game.cycles(config.zone.secs_of_stage(stage)).max(1)
}

impl Zone {
    pub fn allows_healing(&self) -> bool {
        self.map.has_safe_cells(self.stage)
    }

    pub fn fog_level_at(&self, point: Vec2) -> u32 {
        self.map.fog_level_at(point, self.stage)
    }

    /// `None` in a stage that never ends.
    pub fn cycles_left(&self, config: &Config) -> Option<u32> {
        (self.stage < config.zone.last_stage())
            .then(|| cycles_of_stage(config, self.stage).saturating_sub(self.cycles_in_stage))
    }

    /// Until there is fog just outside the circle to be in. `None` with no zone.
    pub fn cycles_until_fog(&self, config: &Config) -> Option<u32> {
        let fog_stage = self.map.target_index(self.stage) as u32 + 3;
        let whole_stages: u32 = (self.stage..fog_stage).map(|stage| cycles_of_stage(config, stage)).sum();
        config.zone.enabled.then(|| whole_stages.saturating_sub(self.cycles_in_stage))
    }
}

fn hurt_fighters_in_fog(
    zone: Res<Zone>,
    game: Res<GameConfig>,
    crowd: Res<Crowd>,
    mut hits: ResMut<PendingHits>,
) {
    for (fighter, member) in crowd.landed() {
        let level = zone.fog_level_at(member.position);
        if level > 0 {
            hits.push(Hit {
                fighter,
                dealer: Dealer::Fog(level),
                attacker: None,
                away: Vec2::ZERO,
                scale: game.secs(1.0),
            });
        }
    }
}

fn run_stage_timer(
    (catalog, config): (Res<Catalog>, Res<ZoneConfig>),
    clock: Res<Clock>,
    mut zone: ResMut<Zone>,
    mut outcomes: ResMut<Outcomes>,
) {
    if clock.0 == 0 && config.enabled {
        outcomes.now.push(Outcome::StageBegan { stage: 1 });
    }
    zone.cycles_in_stage += 1;
    if zone.cycles_left(&catalog) == Some(0) {
        zone.stage += 1;
        zone.cycles_in_stage = 0;
        outcomes.now.push(Outcome::StageBegan { stage: zone.stage });
    }
}

/// A circle is reached once there is fog outside it.
fn redraw_circles(catalog: Res<Catalog>, config: Res<ZoneConfig>, seed: Res<Seed>, mut zone: ResMut<Zone>) {
    let reached = (zone.stage.saturating_sub(2) as usize).min(zone.map.circles.len());
    if zone.map.circles.is_empty() && config.enabled {
        zone.cycles_in_stage = 0;
    }
    zone.map = draw_map(&catalog, seed.0, &zone.map.circles[..reached]);
    zone.stage = zone.stage.min(config.last_stage());
}
