//! A `hazard` block as that game reads it, in its own units.

use indexmap::IndexMap;

use super::impact;
use super::nodes::{Given, Node, Source, quoted};
use crate::text;

const HAZARD_KEYS: [&str; 8] = [
    "constant strength",
    "system-wide",
    "period",
    "duration",
    "strength",
    "range",
    "environmental effect",
    "weapon",
];

/// Amounts by the name of that game's effect.
pub type Effects<'a> = IndexMap<&'a str, Given<'a, f64>>;

pub struct Definition<'a> {
    /// Its first `hazard` line.
    pub source: Source<'a>,
    pub constant_strength: bool,
    pub system_wide: bool,
    pub period: Given<'a, f64>,
    pub duration: Given<'a, (f64, f64)>,
    pub strength: Given<'a, (f64, f64)>,
    pub range: Given<'a, (f64, f64)>,
    pub environmental_effects: Effects<'a>,
    pub weapon: Weapon<'a>,
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Weapon<'a> {
    /// Each setting that is one number, by its key.
    pub numbers: IndexMap<&'a str, Given<'a, f64>>,
    pub gravitational: bool,
    pub dropoff: Option<Given<'a, (f64, f64)>>,
    pub target_effects: Effects<'a>,
}

impl<'a> Definition<'a> {
    /// With that game's defaults.
    pub fn new(source: Source<'a>) -> Self {
        Self {
            source,
            constant_strength: false,
            system_wide: false,
            period: Given { value: 1.0, source },
            duration: Given { value: (1.0, 1.0), source },
            strength: Given { value: (1.0, 1.0), source },
            range: Given { value: (0.0, 10_000.0), source },
            environmental_effects: Effects::new(),
            weapon: Weapon::default(),
            notes: Vec::new(),
        }
    }

    /// Lays a block over any before it: settings replace, and effects add up.
    pub fn read(&mut self, block: Node<'a>) {
        if block.source() != self.source {
            self.notes.push(block.source().note("merged with the earlier definition of this name"));
        }
        self.note_spare_tokens(block, 2);
        for node in block.children() {
            if node.key() == "weapon" {
                self.note_spare_tokens(node, 1);
                for setting in node.children() {
                    let outcome = self.weapon.read_setting(setting);
                    self.note_unread(setting, outcome);
                }
            } else {
                let outcome = self.read_setting(node);
                self.note_unread(node, outcome);
            }
        }
    }

    /// Gives how many tokens such a line may have, or why it was skipped.
    fn read_setting(&mut self, node: Node<'a>) -> Result<usize, String> {
        match node.key() {
            "constant strength" => self.constant_strength = true,
            "system-wide" => self.system_wide = true,
            "period" => self.period = node.given(node.number(1)?),
            "duration" => self.duration = node.pair()?,
            "strength" => self.strength = node.pair()?,
            "range" if node.tokens().len() == 2 => self.range = node.given((0.0, node.number(1)?)),
            "range" => self.range = node.pair()?,
            "environmental effect" => add_effect(&mut self.environmental_effects, node)?,
            key if impact::number_keys().any(|known| known == key) => {
                return Err(format!("{} belongs under `weapon`", quoted(key)));
            }
            key => return Err(unknown(key, HAZARD_KEYS.into_iter())),
        }
        Ok(match node.key() {
            "constant strength" | "system-wide" => 1,
            "period" => 2,
            _ => 3,
        })
    }

    fn note_unread(&mut self, node: Node<'a>, outcome: Result<usize, String>) {
        match outcome {
            Ok(used) => self.note_spare_tokens(node, used),
            Err(why) => self.notes.push(node.source().note(format!("{why}; skipped"))),
        }
        for line in node.below {
            let what =
                format!("{} is indented under {}; skipped", quoted(line.tokens[0]), quoted(node.key()));
            self.notes.push(line.source.note(what));
        }
    }

    fn note_spare_tokens(&mut self, node: Node<'a>, used: usize) {
        if let Some(spare) = node.tokens().get(used) {
            self.notes.push(node.source().note(format!("ignored the line from {} on", quoted(spare))));
        }
    }
}

impl<'a> Weapon<'a> {
    /// Gives how many tokens such a line may have, or why it was skipped.
    fn read_setting(&mut self, node: Node<'a>) -> Result<usize, String> {
        match node.key() {
            "gravitational" => {
                self.gravitational = true;
                Ok(1)
            }
            "damage dropoff" => {
                self.dropoff = Some(node.pair()?);
                Ok(3)
            }
            // Before version 0.9.15, a hazard showed its "hit effect" on the target.
            "target effect" | "hit effect" => add_effect(&mut self.target_effects, node).map(|()| 3),
            key if impact::number_keys().any(|known| known == key) => {
                self.numbers.insert(key, node.given(node.number(1)?));
                Ok(2)
            }
            key => Err(unknown(key, impact::number_keys())),
        }
    }
}

fn add_effect<'a>(effects: &mut Effects<'a>, node: Node<'a>) -> Result<(), String> {
    let name = *node.tokens().get(1).ok_or_else(|| format!("{} needs a name", quoted(node.key())))?;
    let amount = node.optional_number(2)?.unwrap_or(1.0);
    effects.entry(name).or_insert(node.given(0.0)).value += amount;
    Ok(())
}

fn unknown(key: &str, known: impl Iterator<Item = &'static str>) -> String {
    /// A key this many edits from a known one is a slip, not a setting of some other version.
    const SLIP: usize = 2;
    let is_slip =
        |near: &&str| near.starts_with(key) || (key.len() < 40 && strsim::levenshtein(key, near) <= SLIP);
    match text::nearest(key, known).filter(is_slip) {
        Some(near) => format!("{} is unknown (did you mean `\"{near}\"`?)", quoted(key)),
        None => format!("{} has no counterpart here", quoted(key)),
    }
}
