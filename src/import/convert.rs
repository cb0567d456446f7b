//! One definition as the fields of one of our hazards.

use super::definition::Definition;
use super::impact::{self, Amounts};
use super::looks;
use super::nodes::Given;
use super::systems::Spawn;
use super::timing::{self, Timing};
use super::write::{LARGEST, Sheet, number, span};

const LARGEST_STRENGTH: f64 = 10_000.0;
/// The normal curve's share of its peak at either end, which is all that a one-frame life sees.
const CURVE_AT_END: f64 = 0.099;
/// The normal curve's mean share of its peak.
const CURVE_MEAN: f64 = 0.56;
/// From the centre, this range reaches the stock arena's edges.
const ARENA_RANGE: f64 = 8_000.0;

pub fn write(definition: &Definition, spawns: &[Spawn], damage_scale: f64, sheet: &mut Sheet) {
    for note in &definition.notes {
        sheet.add_note(note.clone());
    }
    let fills_arena = write_range(definition, sheet);
    let timing = timing::write(definition, spawns, fills_arena, sheet);
    let (weakest, strongest) = write_strength(definition, &timing, sheet);
    let amounts = impact::write(&definition.weapon, timing.correction, damage_scale, sheet);
    if fills_arena {
        warn_if_lethal(definition, &timing, weakest.midpoint(strongest), &amounts, sheet);
    }
    if let Some(table) = looks::effect_table(&definition.environmental_effects, Some(strongest), sheet) {
        sheet.field("environmental_effects", table);
    }
    looks::write(definition.source, &amounts, sheet);
}

/// Gives whether it reaches nearly every fighter.
fn write_range(definition: &Definition, sheet: &mut Sheet) -> bool {
    let Given { value: (inner, outer), source } = definition.range;
    let inner = sheet.fit(source, "inner range", inner, 0.0, LARGEST);
    let outer = sheet.fit(source, "range", outer, inner, LARGEST);
    if inner > 0.0 {
        sheet.field("range", format!("({}, {})", number(inner), number(outer)));
    } else {
        sheet.field("range", number(outer));
    }
    if definition.system_wide {
        sheet.field("system_wide", true);
    }
    definition.system_wide || outer >= ARENA_RANGE
}

/// Gives the least and the most peak strength.
fn write_strength(definition: &Definition, timing: &Timing, sheet: &mut Sheet) -> (f64, f64) {
    let Given { value: (min, max), source } = definition.strength;
    let mut min = sheet.fit(source, "strength", min, 0.0, LARGEST_STRENGTH);
    let mut max = sheet.fit(source, "greatest strength", max, min, LARGEST_STRENGTH);
    if timing.one_frame && !definition.constant_strength {
        sheet.note(source, "one frame without `constant strength` acts at 9.9% there, and so it does here");
        (min, max) = (min * CURVE_AT_END, max * CURVE_AT_END);
    }
    if timing.life.is_none() && min < max {
        sheet.note(source, "strength was drawn anew each frame, so it is now the mean");
        min = min.midpoint(max);
        max = min;
    }
    sheet.field("strength", span(number(min), number(max)));
    if definition.constant_strength {
        sheet.field("constant_strength", true);
    }
    (min, max)
}

/// Relative damage that a ship there outlasts, or flees, may leave our fighters nowhere to go.
fn warn_if_lethal(
    definition: &Definition,
    timing: &Timing,
    strength: f64,
    amounts: &Amounts,
    sheet: &mut Sheet,
) {
    const STOCK_HEALTH: f64 = 100.0;
    /// A lasting effect totals this many times its level.
    const LASTING_TOTAL: f64 = 100.0;
    const MINUTE_CYCLES: f64 = 3_000.0;
    let each_hit = amounts.of("hull_damage")
        + amounts.of("relative_hull_damage") * STOCK_HEALTH
        + amounts.of("corrosion") * LASTING_TOTAL;
    let curve = if definition.constant_strength || timing.one_frame { 1.0 } else { CURVE_MEAN };
    let total = each_hit * strength * curve * timing.life.unwrap_or(MINUTE_CYCLES) / f64::from(timing.period);
    if total >= STOCK_HEALTH {
        let when = if timing.life.is_some() { "each time" } else { "a minute" };
        let what = format!("it takes about {total:.0} health {when} from every unshielded fighter");
        sheet.note(
            definition.source,
            format!("{what}, which has {STOCK_HEALTH}; consider a lower `strength`"),
        );
    }
}
