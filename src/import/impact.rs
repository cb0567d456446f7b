//! A hazard's `weapon` as our impact.

use indexmap::IndexMap;

use super::definition::Weapon;
use super::looks;
use super::nodes::Given;
use super::timing::CYCLES_A_FRAME;
use super::write::{LARGEST, Sheet, number};

const MODIFIER: &str = "dropoff modifier";
const LARGEST_MODIFIER: f64 = 1_000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    /// Hit points, or their like in the other pools.
    Absolute,
    /// A share of a pool.
    Relative,
    /// A force or a level, which acts for each tick of the clock and so needs no change of rate.
    Level,
    /// Not dealt by the hit, and never below 0.
    Setting,
}

/// That game's key, our field, and how the number converts.
const NUMBERS: [(&str, &str, Unit); 22] = [
    ("shield damage", "shield_damage", Unit::Absolute),
    ("hull damage", "hull_damage", Unit::Absolute),
    ("energy damage", "energy_damage", Unit::Absolute),
    ("fuel damage", "energy_damage", Unit::Absolute),
    ("heat damage", "heat_damage", Unit::Absolute),
    ("relative shield damage", "relative_shield_damage", Unit::Relative),
    ("relative hull damage", "relative_hull_damage", Unit::Relative),
    ("relative energy damage", "relative_energy_damage", Unit::Relative),
    ("relative fuel damage", "relative_energy_damage", Unit::Relative),
    ("relative heat damage", "relative_heat_damage", Unit::Relative),
    ("discharge damage", "discharge", Unit::Absolute),
    ("corrosion damage", "corrosion", Unit::Absolute),
    ("ion damage", "ion", Unit::Absolute),
    ("leak damage", "ion", Unit::Absolute),
    ("burn damage", "burn", Unit::Absolute),
    ("slowing damage", "slowing", Unit::Level),
    ("disruption damage", "disruption", Unit::Level),
    ("scrambling damage", "scrambling", Unit::Level),
    ("hit force", "hit_force", Unit::Level),
    ("piercing", "piercing", Unit::Setting),
    ("blast radius", "blast_radius", Unit::Setting),
    ("trigger radius", "trigger_radius", Unit::Setting),
];

/// An impact's numbers as they were written, by our field.
#[derive(Default)]
pub struct Amounts(IndexMap<&'static str, f64>);

impl Amounts {
    pub fn of(&self, field: &str) -> f64 {
        self.0.get(field).copied().unwrap_or_default()
    }
}

/// The keys under `weapon` that take one number and mean something here.
pub fn number_keys() -> impl Iterator<Item = &'static str> {
    NUMBERS.into_iter().map(|(key, ..)| key).chain([MODIFIER])
}

/// `correction` undoes the rounding of the hazard's times.
pub fn write(weapon: &Weapon, correction: f64, damage_scale: f64, sheet: &mut Sheet) -> Amounts {
    let mut amounts = Amounts::default();
    for (key, field, unit) in NUMBERS {
        let Some(&Given { value, source }) = weapon.numbers.get(key) else { continue };
        if key.contains("fuel") || key.contains("leak") {
            sheet.note(source, format!("fighters have no fuel, so `{key}` goes to `{field}`"));
        }
        let (converted, least) = match unit {
            Unit::Absolute => (value * correction / CYCLES_A_FRAME / damage_scale, -LARGEST),
            Unit::Relative => (value * correction / CYCLES_A_FRAME, -LARGEST),
            Unit::Level => (value * correction, -LARGEST),
            Unit::Setting => (value, 0.0),
        };
        let total = sheet.fit(source, field, amounts.of(field) + converted, least, LARGEST);
        amounts.0.insert(field, total);
    }

    let mut items: Vec<String> =
        amounts.0.iter().map(|(field, &amount)| format!("{field}: {}", number(amount))).collect();
    if weapon.gravitational {
        items.push("gravitational: true".to_owned());
    }
    items.extend(dropoff(weapon, sheet));
    let effects = looks::effect_table(&weapon.target_effects, None, sheet);
    items.extend(effects.map(|table| format!("target_effects: {table}")));
    sheet.block("impact", ['(', ')'], &items);
    amounts
}

fn dropoff(weapon: &Weapon, sheet: &mut Sheet) -> Option<String> {
    match (weapon.dropoff, weapon.numbers.get(MODIFIER)) {
        (Some(Given { value: (from, to), source }), Some(modifier)) => {
            let from = sheet.fit(source, "dropoff start", from, 0.0, LARGEST);
            let to = sheet.fit(source, "dropoff end", to, from, LARGEST);
            let modifier = sheet.fit(modifier.source, MODIFIER, modifier.value, 0.0, LARGEST_MODIFIER);
            let [from, to, modifier] = [from, to, modifier].map(number);
            Some(format!("dropoff: (from: {from}, to: {to}, modifier: {modifier})"))
        }
        (Some(dropoff), None) => {
            let what =
                "a `damage dropoff` with no `dropoff modifier` does nothing, which is likely a mistake";
            sheet.note(dropoff.source, format!("{what}; dropped"));
            None
        }
        (None, Some(modifier)) => {
            sheet
                .note(modifier.source, "a `dropoff modifier` with no `damage dropoff` does nothing; dropped");
            None
        }
        (None, None) => None,
    }
}
