//! How an imported hazard looks. That game draws sprites, so all of this is chosen by likeness.

use indexmap::IndexMap;

use super::definition::Effects;
use super::impact::Amounts;
use super::nodes::{Given, Source, quoted};
use super::write::{Sheet, number, string};

const LARGEST_AMOUNT: f64 = 10_000.0;
const OTHER_EFFECT: &str = "spark";

/// A stock effect, and how a word in a name may start to get it. The first match wins.
const EFFECTS: [(&str, &[&str]); 7] = [
    ("heal mote", &["heal", "repair", "regen", "mend", "restor"]),
    ("void spark", &["void", "gravit", "spatial", "rift", "dark", "warp", "wormhole", "jump"]),
    ("ion spark", &["ion", "electr", "lightning", "discharg", "scrambl", "disrupt", "magnet", "shield"]),
    ("acid bubble", &["acid", "corro", "toxi", "poison", "bubble", "leak", "spore"]),
    ("ember", &["ember", "fire", "flame", "burn", "heat", "flare", "plasma", "solar", "explo"]),
    ("smoke", &["smoke", "cloud", "gas", "fog", "haze", "nebula", "mist", "steam"]),
    ("dust", &["dust", "sand", "debris", "rock", "asteroid", "ice", "slow"]),
];

struct Look {
    /// It applies when one of these fields has this sign.
    fields: &'static [&'static str],
    sign: f64,
    about: &'static str,
    color: &'static str,
    pattern: &'static str,
}

const WEAR: &[&str] = &["hull_damage", "relative_hull_damage", "shield_damage", "relative_shield_damage"];
const HEAT: &[&str] = &["heat_damage", "relative_heat_damage", "burn"];
const ELECTRIC: &[&str] =
    &["ion", "scrambling", "disruption", "discharge", "energy_damage", "relative_energy_damage"];

/// The first that applies wins.
const LOOKS: [Look; 8] = [
    Look { fields: &["hit_force"], sign: -1.0, about: "Pulls you in", color: "#9d6bff", pattern: "Void" },
    Look { fields: &["corrosion"], sign: 1.0, about: "Eats hulls", color: "#b4f02c", pattern: "Bubbles" },
    Look {
        fields: ELECTRIC,
        sign: 1.0,
        about: "Upsets your systems",
        color: "#6fa8ff",
        pattern: "Lightning",
    },
    Look { fields: HEAT, sign: 1.0, about: "Heats your guns", color: "#ffb02e", pattern: "Rays" },
    Look { fields: WEAR, sign: 1.0, about: "Wears you down", color: "#ff5a3c", pattern: "Ripples" },
    Look { fields: &["slowing"], sign: 1.0, about: "Slows you", color: "#b08452", pattern: "Sludge" },
    Look {
        fields: &["hit_force"],
        sign: 1.0,
        about: "Pushes you away",
        color: "#8fe6ff",
        pattern: "Ripples",
    },
    Look { fields: WEAR, sign: -1.0, about: "Mends you", color: "#5dffb0", pattern: "Crosses" },
];
const HARMLESS: Look = Look { fields: &[], sign: 0.0, about: "Harmless", color: "#cfeaff", pattern: "Plain" };

pub fn write(source: Source, amounts: &Amounts, sheet: &mut Sheet) {
    let applies = |look: &Look| look.fields.iter().any(|field| amounts.of(field) * look.sign > 0.0);
    let look = LOOKS.into_iter().find(applies).unwrap_or(HARMLESS);
    sheet.note(source, "its warning time, description, colour and pattern are guesses");
    sheet.field("about", string(look.about));
    sheet.field("color", string(look.color));
    sheet.field("pattern", look.pattern);
}

/// The effects as `{"stock effect": amount}`, if any would show. Environmental ones need the
/// hazard's `peak_strength`, since their number is rounded down.
pub fn effect_table(effects: &Effects, peak_strength: Option<f64>, sheet: &mut Sheet) -> Option<String> {
    let mut table: IndexMap<&'static str, f64> = IndexMap::new();
    for (name, &Given { value, source }) in effects {
        if value <= 0.0 || peak_strength.is_some_and(|peak| value.min(LARGEST_AMOUNT) * peak < 1.0) {
            sheet.note(source, format!("the amount of {} is too small ever to show; dropped", quoted(name)));
            continue;
        }
        let stock = stock_effect(name);
        sheet.note(source, format!("the effect {} is shown as our `{stock}`", quoted(name)));
        let total = table.entry(stock).or_default();
        *total = sheet.fit(source, "effect amount", *total + value, 0.0, LARGEST_AMOUNT);
    }
    let items: Vec<String> =
        table.iter().map(|(name, &amount)| format!("{}: {}", string(name), number(amount))).collect();
    (!items.is_empty()).then(|| format!("{{{}}}", items.join(", ")))
}

fn stock_effect(name: &str) -> &'static str {
    let name = name.to_lowercase();
    let has_word = |start: &str| name.split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with(start));
    let found = EFFECTS.into_iter().find(|(_, starts)| starts.iter().copied().any(has_word));
    found.map_or(OTHER_EFFECT, |(stock, _)| stock)
}
