//! The spawns in `system` blocks, after later blocks have added to, removed or replaced them.

use std::collections::{BTreeMap, VecDeque};
use std::mem;

use indexmap::IndexMap;

use super::nodes::{Node, Source};

/// What that game makes of a spawn's period that isn't above 0.
const DEFAULT_FRAMES: f64 = 200.0;

#[derive(Clone, Copy)]
pub struct Spawn<'a> {
    pub hazard: &'a str,
    pub source: Source<'a>,
    /// Mean frames between starts.
    pub frames: f64,
    pub place: Place,
    pub has_conditions: bool,
}

/// Systems and their objects are numbered together, in the order in which they are read.
#[derive(Clone, Copy)]
pub struct Place {
    pub system: usize,
    /// The system or the object that the spawn is written under.
    pub site: usize,
}

#[derive(Default)]
pub struct Systems<'a> {
    by_name: IndexMap<&'a str, System<'a>>,
    sites: usize,
}

struct System<'a> {
    centre: Place,
    /// By hazard, so that removing one needs no search.
    own: BTreeMap<&'a str, VecDeque<Spawn<'a>>>,
    on_objects: Vec<Spawn<'a>>,
}

impl<'a> Systems<'a> {
    pub fn read(&mut self, name: &'a str, block: Node<'a>, notes: &mut Vec<String>) {
        self.sites += 1;
        let centre = Place { system: self.sites, site: self.sites };
        let system = self.by_name.entry(name).or_insert(System {
            centre,
            own: BTreeMap::new(),
            on_objects: Vec::new(),
        });
        // A block's first `hazard` or `object` without `add` replaces all those before it.
        let (mut own_replaced, mut objects_replaced) = (false, false);
        for node in block.children() {
            match *node.tokens() {
                ["hazard", ..] | ["add", "hazard", ..] => {
                    if node.key() != "add" && !mem::replace(&mut own_replaced, true) {
                        system.own.clear();
                    }
                    if let Some(spawn) = read_spawn(node, system.centre, notes) {
                        system.own.entry(spawn.hazard).or_default().push_back(spawn);
                    }
                }
                ["remove", "hazard"] => system.own.clear(),
                ["remove", "hazard", hazard, ..] => system.remove_oldest(hazard),
                ["object", ..] | ["add", "object", ..] => {
                    if node.key() != "add" && !mem::replace(&mut objects_replaced, true) {
                        system.on_objects.clear();
                    }
                    system.read_object(node, &mut self.sites, notes);
                }
                ["remove", "object"] if node.below.is_empty() => system.on_objects.clear(),
                ["remove", "object", ..] if !system.on_objects.is_empty() => {
                    notes
                        .push(node.source().note("can't tell which object this removes, so its spawns stay"));
                }
                _ => {}
            }
        }
    }

    /// No list is empty, and each is in order of system.
    pub fn spawns_by_hazard(&self) -> IndexMap<&'a str, Vec<Spawn<'a>>> {
        let mut by_hazard: IndexMap<&'a str, Vec<Spawn<'a>>> = IndexMap::new();
        for system in self.by_name.values() {
            for spawn in system.own.values().flatten().chain(&system.on_objects) {
                by_hazard.entry(spawn.hazard).or_default().push(*spawn);
            }
        }
        by_hazard
    }
}

impl<'a> System<'a> {
    fn remove_oldest(&mut self, hazard: &str) {
        if let Some(spawns) = self.own.get_mut(hazard) {
            spawns.pop_front();
        }
    }

    fn read_object(&mut self, outermost: Node<'a>, sites: &mut usize, notes: &mut Vec<String>) {
        let mut objects = VecDeque::from([outermost]);
        while let Some(object) = objects.pop_front() {
            *sites += 1;
            let place = Place { site: *sites, ..self.centre };
            for node in object.children() {
                match node.key() {
                    "hazard" => self.on_objects.extend(read_spawn(node, place, notes)),
                    "object" => objects.push_back(node),
                    _ => {}
                }
            }
        }
    }
}

/// Reads `[add] hazard NAME PERIOD`.
fn read_spawn<'a>(node: Node<'a>, place: Place, notes: &mut Vec<String>) -> Option<Spawn<'a>> {
    let source = node.source();
    let name_index = if node.key() == "add" { 2 } else { 1 };
    let Some(&hazard) = node.tokens().get(name_index) else {
        notes.push(source.note("a spawn needs a hazard's name; skipped"));
        return None;
    };
    let frames = match node.number(name_index + 1) {
        Ok(frames) if frames >= 1.0 => frames,
        _ => {
            notes
                .push(source.note(format!("a spawn needs a period of 1 or more, so it is {DEFAULT_FRAMES}")));
            DEFAULT_FRAMES
        }
    };
    Some(Spawn { hazard, source, frames, place, has_conditions: !node.below.is_empty() })
}
