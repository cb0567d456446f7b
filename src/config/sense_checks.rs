//! Errors that no one value shows: values that don't fit together, and limits on totals.

use std::collections::HashMap;

use super::reading::Reading;
use super::{Category, Config, Diagnostic, Effect, Gear, Impact, Place, Table};
use crate::limits;
use crate::name::Name;

pub fn check(reading: &mut Reading, config: &Config, gear: &Table<Gear>) {
    let fighters = config.game.fighters();
    if fighters > limits::FIGHTERS as usize {
        let message = format!("{fighters} fighters is past the limit of {}", limits::FIGHTERS);
        reading.refuse(reading.latest(&["game.teams", "game.team_size"]), message);
    }
    if config.fighter.radius > config.arena.terrain.half_size().min_element() {
        let path = reading.latest(&["fighter.radius", "arena.width", "arena.height"]);
        reading.refuse(path, "a fighter is wider than the arena");
    }
    if config.zone.enabled {
        check_zone(reading, config);
    }
    for (name, hazard) in &config.hazards {
        if !hazard.curve.is_sorted_by(|a, b| a.0 <= b.0) {
            reading.refuse(&format!("hazards.{name}.curve"), "a curve's points must be in order of life");
        }
        check_impact(reading, &format!("hazards.{name}.impact"), &hazard.impact);
    }
    for (name, weapon) in &config.weapons {
        check_impact(reading, &format!("weapons.{name}.impact"), &weapon.impact);
    }
    for (name, item) in gear {
        let path = format!("items.{name}.category");
        if config.weapons.contains_key(name) {
            reading.refuse(&format!("items.{name}"), format!("`{name}` is already a weapon's name"));
        } else if item.category == Category::Weapon && reading.places.contains_key(&path) {
            reading.refuse(&path, "a weapon goes in weapons.ron, where its `tier` makes it loot");
        }
    }
    let mut chained = HashMap::new();
    for &name in config.effects.keys() {
        count_chained(reading, &config.effects, name, &mut Vec::new(), &mut chained);
    }
    let secs: f32 = config
        .sounds
        .values()
        .flat_map(|sound| &sound.voices)
        .map(|voice| voice.delay_secs + voice.secs())
        .sum();
    if let Some((last, _)) = config.sounds.last().filter(|_| secs > limits::SOUND_SECS) {
        let message =
            format!("the sounds' voices add up to {secs:.0} s, past the limit of {} s", limits::SOUND_SECS);
        reading.refuse(&format!("sounds.{last}"), message);
    }
}

fn check_zone(reading: &mut Reading, config: &Config) {
    let zone = &config.zone;
    if let Some(pair) = zone.diameters.windows(2).find(|pair| pair[1] >= pair[0]) {
        let message =
            format!("each diameter must be smaller than the last, but {} follows {}", pair[1], pair[0]);
        reading.refuse("zone.diameters", message);
    }
    let cells = (config.arena.terrain.half_size().max_element() * 2.0 / zone.cell_size).ceil();
    if cells > limits::CELLS_A_SIDE {
        let message =
            format!("the grid would be {cells} cells across, past the limit of {}", limits::CELLS_A_SIDE);
        reading.refuse(reading.latest(&["zone.cell_size", "arena.width", "arena.height"]), message);
    }
    match zone.closes_on {
        Some(Place::InSafeZone | Place::AtFighter) => {
            reading.refuse("zone.closes_on", "`closes_on` must be a `Point`, a `Landmark` or `Anywhere`");
        }
        Some(Place::Point(x, y)) if config.arena.terrain.keep_inside((x, y).into(), 0.0) != (x, y).into() => {
            reading.refuse("zone.closes_on", "`closes_on` is outside the arena");
        }
        _ => {}
    }
    for impact in &zone.fog_per_sec {
        check_impact(reading, "zone.fog_per_sec", impact);
    }
}

fn check_impact(reading: &mut Reading, path: &str, impact: &Impact) {
    if let Some(dropoff) = impact.dropoff.as_ref().filter(|dropoff| dropoff.to < dropoff.from) {
        reading.refuse(
            path,
            format!("a dropoff's `to` ({}) can't be less than its `from` ({})", dropoff.to, dropoff.from),
        );
    }
}

/// How many effects `name` comes to with all its chains. One already refused counts as 0.
fn count_chained(
    reading: &mut Reading,
    effects: &Table<Effect>,
    name: Name,
    trail: &mut Vec<Name>,
    counted: &mut HashMap<Name, usize>,
) -> usize {
    if let Some(&count) = counted.get(&name) {
        return count;
    }
    trail.push(name);
    let mut count = 1;
    for &next in &effects[&name].chains {
        if let Some(start) = trail.iter().position(|&earlier| earlier == next.name) {
            let names: Vec<&str> =
                trail[start..].iter().chain([&next.name]).map(|name| name.as_str()).collect();
            let message = format!("effects chain in a loop, and would never end: {}", names.join(" -> "));
            reading.report(Diagnostic::error(message).at(reading.label_of(next)));
        } else if trail.len() > limits::CHAINED_EFFECTS {
            count = trail.len();
        } else {
            count += count_chained(reading, effects, next.name, trail, counted);
        }
    }
    trail.pop();
    if count > limits::CHAINED_EFFECTS {
        let message =
            format!("`{name}` chains to more effects than the limit of {}", limits::CHAINED_EFFECTS);
        reading.refuse(&format!("effects.{name}.chains"), message);
        count = 0;
    }
    counted.insert(name, count);
    count
}
