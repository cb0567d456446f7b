//! Checks that every name used exists, and drops inherited uses of what a later mod removed.

use std::sync::Arc;

use indexmap::IndexSet;

use super::reading::Reading;
use super::{Config, Diagnostic, Impact, Place, Ref};
use crate::name::Name;
use crate::text;

/// The names of one kind of thing.
pub struct Names {
    /// Its table, which is also its plural.
    table: &'static str,
    known: IndexSet<Name>,
}

impl Names {
    pub fn new<'a>(table: &'static str, known: impl IntoIterator<Item = &'a Name>) -> Self {
        Self { table, known: known.into_iter().copied().collect() }
    }
}

impl Reading<'_> {
    /// Whether `name` exists. If not, that is an error unless a later layer removed it.
    pub fn exists(&mut self, names: &Names, name: Ref) -> bool {
        if names.known.contains(&name.name) {
            return true;
        }
        // Landmarks are a list, so any layer that gives one removes all those before.
        let replaced_at = (names.table == "landmarks").then(|| self.layer_at("arena.landmarks"));
        let removed_at = self.removed.get(&(names.table, name.name)).copied().or(replaced_at);
        if removed_at.is_none_or(|removed_at| removed_at <= self.layer_of(name.address)) {
            self.require(names, name);
        }
        false
    }

    /// For a use that can't be dropped.
    fn require(&mut self, names: &Names, name: Ref) {
        if !names.known.contains(&name.name) && !self.incomplete.contains(names.table) && self.has_room() {
            let message = format!("there is no {} named `{}`", names.table.trim_end_matches('s'), name.name);
            let help = text::suggest(&name.name, names.known.iter().map(|name| name.as_str()));
            self.report(Diagnostic::error(message).at(self.label_of(name)).help(help));
        }
    }

    fn link(&mut self, names: &Names, name: &mut Option<Ref>) {
        name.take_if(|name| !self.exists(names, *name));
    }

    fn link_impact(&mut self, effects: &Names, impact: &mut Impact) {
        impact.target_effects.retain(|(name, _)| self.exists(effects, *name));
    }

    fn has_place(&mut self, landmarks: &Names, place: Place) -> bool {
        if let Place::Landmark(name) = place { self.exists(landmarks, name) } else { true }
    }
}

pub fn resolve(reading: &mut Reading, config: &mut Config) {
    let effects = Names::new("effects", config.effects.keys());
    let elements = Names::new("elements", config.elements.keys());
    let hazards = Names::new("hazards", config.hazards.keys());
    let sounds = Names::new("sounds", config.sounds.keys());
    let scripts = Names::new("scripts", config.scripts.keys());
    let landmarks = Names::new("landmarks", config.arena.landmarks.iter().map(|landmark| &landmark.name));
    if reading.incomplete.contains("structures") {
        reading.incomplete.insert("landmarks");
    }

    reading.require(&Names::new("weapons", config.weapons.keys()), config.fighter.weapon);
    for &script in config.game.roster.iter().chain([&config.game.wingmate]) {
        reading.require(&scripts, script);
    }
    if config.zone.enabled {
        config.zone.closes_on.take_if(|place| !reading.has_place(&landmarks, *place));
        for impact in &mut config.zone.fog_per_sec {
            reading.link_impact(&effects, impact);
        }
    }
    for cue in config.cues.all_mut() {
        reading.link(&effects, cue);
    }
    for weapon in config.weapons.values_mut().map(Arc::make_mut) {
        for effect in [&mut weapon.shot_effect, &mut weapon.trail_effect, &mut weapon.end_effect] {
            reading.link(&effects, effect);
        }
        reading.link(&hazards, &mut weapon.leaves);
        reading.link(&sounds, &mut weapon.sound);
        reading.link_impact(&effects, &mut weapon.impact);
    }
    for hazard in config.hazards.values_mut().map(Arc::make_mut) {
        hazard.spawns.retain(|spawn| reading.has_place(&landmarks, spawn.at));
        hazard.with.retain(|name| reading.exists(&hazards, *name));
        hazard.environmental_effects.retain(|(name, _)| reading.exists(&effects, *name));
        reading.link(&effects, &mut hazard.start_effect);
        reading.link(&effects, &mut hazard.end_effect);
        reading.link_impact(&effects, &mut hazard.impact);
    }
    for effect in config.effects.values_mut().map(Arc::make_mut) {
        effect.elements.retain(|name| reading.exists(&elements, *name));
        effect.chains.retain(|name| reading.exists(&effects, *name));
        reading.link(&elements, &mut effect.body);
        reading.link(&sounds, &mut effect.sound);
    }
}
