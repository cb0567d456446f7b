//! Warnings: config that loads, but can't be what was meant.

use std::collections::HashSet;

use super::reading::Reading;
use super::{Config, Diagnostic, Escape, Hazard, Impact, environmental_count, escapes};
use crate::name::Name;
use crate::text;

/// More instances of one hazard at once than this is nearly always a slip in `every`.
const CROWD: f32 = 200.0;

pub fn warn(reading: &mut Reading, config: &Config) {
    let companions = config.hazards.values().flat_map(|hazard| &hazard.with);
    let left = config.weapons.values().filter_map(|weapon| weapon.leaves.as_ref());
    let started: HashSet<Name> = companions.chain(left).map(|used| used.name).collect();
    for (&name, hazard) in &config.hazards {
        if !reading.has_room_to_warn() {
            return;
        }
        let path = format!("hazards.{name}");
        // A companion whose leader a later mod removed is no fault of the file that defined it.
        let layer = reading.layer_at(&path);
        let orphaned = reading.removed.values().any(|&removed_at| removed_at > layer);
        if !started.contains(&name) && !reading.places.contains_key(&format!("{path}.spawns")) && !orphaned {
            let others = config.hazards.keys().filter(|other| **other != name).map(|other| other.as_str());
            let help = text::nearest(&name, others).map_or_else(
                || "give it `spawns`, such as `spawns: [(at: Anywhere, every: 500)]`".to_owned(),
                |other| format!("did you mean to change `{other}`?"),
            );
            reading.warn(&path, format!("nothing starts `{name}`, so it appears 0 times in a match"), help);
        }
        warn_of_hazard(reading, config, name, hazard);
    }
    for (name, weapon) in &config.weapons {
        warn_of_impact(reading, &format!("weapons.{name}.impact"), &weapon.impact);
    }
    if let Some(escape) = escapes(config).iter().rev().skip(1).rev().find(|escape| !escape.is_possible()) {
        let Escape { stage, distance, needed_secs, allowed_secs } = escape;
        let message = format!(
            "stage {stage} can't always be outrun: {distance:.0} units take {needed_secs:.0} s at top speed, and it lasts {allowed_secs} s"
        );
        let path = reading.latest(&[
            "zone.stage_secs",
            "zone.diameters",
            "zone.cell_size",
            "zone.closes_on",
            "fighter.max_speed",
        ]);
        reading.warn(path, message, "lengthen the stage, or shrink the circles less at a time");
    }
    if config.drop.enabled {
        warn_of_drop(reading, config);
    }
}

fn warn_of_hazard(reading: &mut Reading, config: &Config, name: Name, hazard: &Hazard) {
    let match_cycles = config.game.cycles(config.game.time_limit_secs) as f32;
    let life = if hazard.permanent { match_cycles } else { hazard.warning as f32 + hazard.duration.middle() };
    let per_cycle: f32 =
        hazard.spawns.iter().filter_map(|spawn| Some(spawn.count.middle() / spawn.every?.middle())).sum();
    let at_once = per_cycle * life.min(match_cycles);
    if at_once > CROWD {
        let message = format!("about {at_once:.0} instances of `{name}` will overlap");
        reading.warn(
            &format!("hazards.{name}.spawns"),
            message,
            "raise `every`, or use `permanent: true` with no `every`",
        );
    }
    let follows_curve = !hazard.is_constant((!hazard.permanent).then_some(hazard.duration.max));
    let crest = hazard.curve.iter().map(|point| point.1).reduce(f32::max).filter(|_| follows_curve);
    let peak = hazard.strength.max * crest.unwrap_or(1.0);
    for (effect, amount) in hazard.environmental_effects.iter() {
        if *amount > 0.0 && environmental_count(*amount, peak) == 0 {
            let message = format!(
                "`{}` never shows: amount × strength is at most {}, under 1",
                effect.name,
                amount * peak
            );
            reading.report(
                Diagnostic::warning(message)
                    .at(reading.label_of(*effect))
                    .help("raise the amount or the strength"),
            );
        }
    }
    warn_of_impact(reading, &format!("hazards.{name}.impact"), &hazard.impact);
}

fn warn_of_impact(reading: &mut Reading, path: &str, impact: &Impact) {
    let hurts_hull = impact.hull_damage > 0.0 || impact.relative_hull_damage > 0.0;
    let against_shield =
        [impact.damage, impact.shield_damage, impact.relative_shield_damage, impact.discharge];
    if hurts_hull
        && against_shield.iter().chain([&impact.piercing, &impact.disruption]).all(|&amount| amount <= 0.0)
    {
        let message = "any shield stops 100% of this hull damage, and is never worn down".to_owned();
        reading.warn(path, message, "use `damage`, or add `shield_damage` or `piercing`");
    }
}

fn warn_of_drop(reading: &mut Reading, config: &Config) {
    /// How far the timing may be off before it shows, in seconds.
    const LEEWAY_SECS: f32 = 2.0;
    let drop = &config.drop;
    let secs_to_reach = |height: f32| config.game.secs((drop.altitude - height).max(0.0) / drop.fall_speed);
    let path = reading.latest(&["drop.fast_secs", "drop.glide_secs", "drop.altitude", "drop.fall_speed"]);
    let (landing, slow_fall) = (secs_to_reach(0.0), drop.fast_secs + drop.glide_secs);
    if !(landing..=landing + LEEWAY_SECS).contains(&slow_fall) {
        let message =
            format!("slow-fall ends at {slow_fall:.1} s, but a fighter reaches the ground at {landing:.1} s");
        reading.warn(path, message, "make `fast_secs` + `glide_secs` a little more than that");
    }
    let Some(tallest) = config.arena.obstacles.iter().map(|obstacle| obstacle.height).reduce(f32::max) else {
        return;
    };
    let level = secs_to_reach(tallest);
    // A mod that only lowers the obstacles leaves the drop as it was, which harms nothing.
    let drop_is_later = reading.layer_at(path)
        >= reading.layer_at("arena.obstacles").max(reading.layer_at("arena.landmarks"));
    if drop.fast_secs > level + LEEWAY_SECS || (drop_is_later && drop.fast_secs < level - LEEWAY_SECS) {
        let message = format!(
            "speed resets at {:.1} s, but a fighter is level with the tallest obstacle ({tallest} high) at {level:.1} s",
            drop.fast_secs
        );
        reading.warn(path, message, "bring `fast_secs` nearer to that");
    }
}
