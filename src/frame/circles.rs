//! Where a seed puts the zone's circles, for a match or for a preview of one.

use super::{Circle, ZoneMap};
use crate::config::Config;
use crate::random;

/// The circles for a seed. The first of them are `kept` as they are, and the rest fit inside those.
pub fn draw_map(config: &Config, seed: u64, kept: &[Circle]) -> ZoneMap {
    let (zone, terrain) = (&config.zone, &config.arena.terrain);
    let half_size = terrain.half_size();
    let mut map = ZoneMap {
        half_size,
        cell_size: zone.cell_size,
        circles: Vec::new(),
        fog_levels: zone.fog_per_sec.len() as u32,
    };
    if !zone.enabled {
        return map;
    }
    let mut random = random::stream(seed, "zone");
    let around_goal = zone.centers_around_goal(&config.arena, &mut random);
    for (index, radius) in zone.radii().enumerate() {
        let outer = map.circles.last();
        let radius = outer.map_or(radius, |outer| radius.min(outer.radius));
        // Drawn even for a circle that is kept, so that those after it get the same numbers as before.
        let center = match (around_goal.as_ref().map(|centers| centers[index]), outer) {
            (Some(center), Some(outer)) if !kept.is_empty() => {
                outer.center + (center - outer.center).clamp_length_max(outer.radius - radius)
            }
            (Some(center), _) => center,
            (None, Some(outer)) => terrain
                .keep_inside(outer.center + random::in_ring(&mut random, 0.0, outer.radius - radius), radius),
            (None, None) => terrain.keep_inside(random::in_box(&mut random, half_size), radius),
        };
        map.circles.push(kept.get(index).copied().unwrap_or(Circle { center, radius }));
    }
    map
}
