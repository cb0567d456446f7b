//! `fogfall import`: Endless Sky's hazards as a `hazards.ron`. docs/import.md has the rules.

mod convert;
mod definition;
mod impact;
mod looks;
mod nodes;
mod systems;
mod timing;
mod write;

use std::collections::HashSet;

use indexmap::IndexMap;

use crate::{limits, text};
use definition::Definition;
use nodes::{Line, Node, quoted};
use systems::Systems;
use write::Sheet;

/// About how many times more hit points that game's ships have than our fighters.
pub const DEFAULT_DAMAGE_SCALE: f64 = 50.0;

pub struct Input {
    pub path: String,
    pub text: String,
}

pub struct Imported {
    /// Loads as a mod's `hazards.ron`, whatever the inputs were.
    pub ron: String,
    /// What was dropped, guessed or mapped, each as `path:line: what`.
    pub notes: Vec<String>,
    pub hazards: usize,
}

/// Absolute damage is divided by `damage_scale`, which must be above 0. No hazard is given a name in
/// `taken`, since an entry with a stock hazard's name would change that hazard, not add one.
pub fn import(inputs: &[Input], damage_scale: f64, taken: &[&str]) -> Imported {
    let files: Vec<Vec<Line>> = inputs.iter().map(|input| nodes::lines(&input.path, &input.text)).collect();
    let mut found = Found::default();
    for lines in &files {
        found.read_file(lines);
    }
    let Found { definitions, systems, mut notes } = found;
    let spawns = systems.spawns_by_hazard();
    for (name, spawns) in spawns.iter().filter(|(name, _)| !definitions.contains_key(**name)) {
        notes.push(spawns[0].source.note(format!("{} is spawned, but no file defines it", quoted(name))));
    }

    let mut file = write::header(notes);
    let mut names: HashSet<String> = taken.iter().copied().map(String::from).collect();
    let mut hazards = 0;
    for (&original, definition) in &definitions {
        let mut entry = Sheet::for_hazard();
        let name = free_name(original, &names);
        if name != original {
            let why = "is taken, or can't be a name here";
            entry.note(definition.source, format!("{} {why}, so it is {}", quoted(original), quoted(&name)));
        }
        let own_spawns = spawns.get(original).map(Vec::as_slice).unwrap_or_default();
        convert::write(definition, own_spawns, damage_scale, &mut entry);
        if names.len() < limits::TABLE_ENTRIES && file.add_hazard(&name, entry) {
            names.insert(name);
            hazards += 1;
        } else {
            let what = format!("left out {}, because one hazards.ron holds no more", quoted(original));
            file.notes.push(definition.source.note(what));
        }
    }
    let (ron, notes) = file.finish();
    Imported { ron, notes, hazards }
}

/// What all the files say together.
#[derive(Default)]
struct Found<'a> {
    definitions: IndexMap<&'a str, Definition<'a>>,
    systems: Systems<'a>,
    /// Those that belong to no one hazard.
    notes: Vec<String>,
}

impl<'a> Found<'a> {
    fn read_file(&mut self, lines: &'a [Line<'a>]) {
        for line in lines.iter().filter(|line| line.has_open_quote) {
            self.notes.push(line.source.note("a quote is never closed, so it runs to the end of the line"));
        }
        for node in nodes::nodes(lines) {
            match *node.tokens() {
                ["hazard", ..] if node.line.depth > 0 => {
                    self.skip(node, "an indented `hazard` defines nothing");
                }
                ["hazard"] => self.skip(node, "`hazard` needs a name"),
                ["hazard", name, ..] => {
                    self.definitions.entry(name).or_insert_with(|| Definition::new(node.source())).read(node);
                }
                ["system", name, ..] => self.systems.read(name, node, &mut self.notes),
                _ => self.pass_over(node),
            }
        }
    }

    fn skip(&mut self, node: Node<'a>, why: &str) {
        self.notes.push(node.source().note(format!("{why}; skipped")));
    }

    /// Other blocks share the files, so only what looks meant for us is worth a note.
    fn pass_over(&mut self, node: Node<'a>) {
        let key: String = node.key().chars().take(8).collect();
        if strsim::damerau_levenshtein(&key.to_lowercase(), "hazard") <= 1 {
            self.skip(node, &format!("{} is not `hazard`", quoted(node.key())));
        }
        for line in node.below {
            if matches!(line.tokens.as_slice(), ["hazard", _, ..] | ["add" | "remove", "hazard", ..]) {
                let what = format!("a `hazard` under {} is not imported", quoted(node.key()));
                self.notes.push(line.source.note(what));
            }
        }
    }
}

/// The name as plain text within the limit, with an ending added if it is in use.
fn free_name(original: &str, used: &HashSet<String>) -> String {
    const ROOM_FOR_ENDING: usize = 20;
    let plain = text::plain(original);
    let wanted = if plain.trim().is_empty() { "unnamed" } else { plain.trim() };
    let cut = |length: usize| wanted.chars().take(length).collect::<String>();
    let stem = cut(limits::NAME_CHARS - ROOM_FOR_ENDING);
    let numbered = (used.len()..usize::MAX).map(|number| format!("{stem} (imported {number})"));
    let mut choices = [cut(limits::NAME_CHARS), format!("{stem} (imported)")].into_iter().chain(numbered);
    choices.find(|name| !used.contains(name)).unwrap_or_default()
}
