//! Starts the effects that each frame calls for.

use std::collections::HashMap;
use std::f32::consts::PI;

use bevy::math::Vec2;

use super::{Particles, Site};
use crate::config::{Hazard, Ref, environmental_count};
use crate::frame::{Cause, Frame, HazardView, Outcome, Presence, Scene};
use crate::name::Name;
use crate::random::{self, Random};

/// A fighter smokes under this share of its health.
const DAMAGED: f32 = 1.0 / 3.0;

pub struct Spectacle {
    pub particles: Particles,
    random: Random,
    /// The fraction of an effect that each system-wide hazard owes, by its uid and the effect.
    owed: HashMap<(u32, Name), f32>,
}

impl Spectacle {
    pub fn new(scene: &Scene, budget: usize) -> Self {
        Self {
            particles: Particles::new(&scene.effects, &scene.elements, budget),
            random: random::stream(0, "spectacle"),
            owed: HashMap::new(),
        }
    }

    fn start(&mut self, effect: Option<Ref>, position: Vec2, facing: f32) {
        if let Some(effect) = effect {
            self.particles.start(effect.name, Site::at(position, facing));
        }
    }

    /// Plays the cycle that led to `frame`. What matters most starts first, in case the budget runs out.
    pub fn play(&mut self, frame: &Frame, scene: &Scene) {
        self.particles.step();
        for outcome in &frame.outcomes {
            self.show(outcome, frame, scene);
        }
        let (cues, radius) = (&scene.cues, scene.fighter_radius);
        for fighter in frame.fighters.iter().filter(|fighter| fighter.presence == Presence::Landed) {
            if rand::RngExt::random::<f32>(&mut self.random) < fighter.throttle.length() {
                let exhaust = if fighter.boosting { cues.on_boost } else { cues.on_thrust };
                self.start(
                    exhaust,
                    fighter.position - fighter.throttle.normalize_or_zero() * radius,
                    (-fighter.throttle).to_angle(),
                );
            }
            self.start(cues.on_repair.filter(|_| fighter.repairing), fighter.position, fighter.rotation);
            self.start(
                cues.on_damaged.filter(|_| fighter.health < fighter.max_health * DAMAGED),
                fighter.position,
                fighter.rotation,
            );
        }
        for bullet in &frame.bullets {
            let trail = scene.weapons.get(&bullet.weapon).and_then(|weapon| weapon.trail_effect);
            self.start(trail, bullet.position - bullet.velocity, bullet.velocity.to_angle());
        }
        self.owed.retain(|(uid, _), _| frame.hazards.binary_search_by_key(uid, |hazard| hazard.uid).is_ok());
        for instance in &frame.hazards {
            if let Some(hazard) = scene.hazards.get(&instance.name) {
                self.surround(instance, hazard);
            }
        }
        self.particles.keep_to_budget();
    }

    fn show(&mut self, outcome: &Outcome, frame: &Frame, scene: &Scene) {
        let (cues, place) = (&scene.cues, |id: usize| frame.fighters[id].position);
        let edge = |id: usize, angle: f32| place(id) + Vec2::from_angle(angle) * scene.fighter_radius;
        match *outcome {
            Outcome::Shot { fighter, weapon } => {
                let facing = frame.fighters[fighter].rotation;
                let nose = place(fighter).lerp(edge(fighter, facing), 1.5);
                self.start(scene.weapons.get(&weapon).and_then(|weapon| weapon.shot_effect), nose, facing);
            }
            Outcome::BulletEnded { weapon, position, heading } => {
                self.start(
                    scene.weapons.get(&weapon).and_then(|weapon| weapon.end_effect),
                    position,
                    heading + PI,
                );
            }
            Outcome::Hit { fighter, cause, shield, health, from, scale, .. } => {
                let impact = match cause {
                    Cause::Weapon(name) => {
                        self.start(cues.on_shield_hit.filter(|_| shield > 0.0), edge(fighter, from), from);
                        self.start(cues.on_hull_hit.filter(|_| health > 0.0), edge(fighter, from), from);
                        scene.weapons.get(&name).map(|weapon| &weapon.impact)
                    }
                    Cause::Hazard(name) => scene.hazards.get(&name).map(|hazard| &hazard.impact),
                    Cause::Fog => scene
                        .fog
                        .get((scene.zone.fog_level_at(place(fighter), frame.stage) as usize).wrapping_sub(1)),
                };
                for &(effect, count) in impact.iter().flat_map(|impact| impact.target_effects.iter()) {
                    let count = random::round_by_chance(&mut self.random, (count * scale).min(1e6));
                    self.scatter(effect.name, count, place(fighter), (0.0, scene.fighter_radius), false);
                }
            }
            Outcome::Destroyed { position, .. } => self.start(cues.on_death, position, 0.0),
            Outcome::Landed { fighter } => self.start(cues.on_landing, place(fighter), 0.0),
            Outcome::PickedUp { fighter, .. } => self.start(cues.on_pick_up, place(fighter), 0.0),
            Outcome::HazardBegan { name, position } => {
                self.mark(scene.hazards.get(&name).map(|it| (it.start_effect, it.system_wide)), position)
            }
            Outcome::HazardEnded { name, position } => {
                self.mark(scene.hazards.get(&name).map(|it| (it.end_effect, it.system_wide)), position)
            }
            _ => {}
        }
    }

    /// A hazard's start or end, with whether it is system-wide: then it happens wherever the viewer is.
    fn mark(&mut self, hazard: Option<(Option<Ref>, bool)>, origin: Vec2) {
        if let Some((effect, system_wide)) = hazard {
            self.start(effect, if system_wide { self.particles.view.center() } else { origin }, 0.0);
        }
    }

    /// Starts `count` of an effect evenly over a ring, each facing outward.
    fn scatter(
        &mut self,
        effect: Name,
        count: u32,
        center: Vec2,
        (inner, outer): (f32, f32),
        about_center: bool,
    ) {
        for _ in 0..count {
            if !self.particles.has_room() {
                return;
            }
            let offset = random::in_ring(&mut self.random, inner, outer);
            self.particles.start(
                effect,
                Site { axis: about_center.then_some(center), ..Site::at(center + offset, offset.to_angle()) },
            );
        }
    }

    fn surround(&mut self, instance: &HazardView, hazard: &Hazard) {
        let (view, range) = (self.particles.view, hazard.range);
        let screen_radius = view.half_size().length();
        if !hazard.reaches(instance.position.distance(view.center()), screen_radius + super::UNSEEN) {
            return;
        }
        for &(effect, amount) in hazard.environmental_effects.iter() {
            let count = environmental_count(amount, instance.strength(hazard));
            if !hazard.system_wide {
                self.scatter(effect.name, count, instance.position, (range.min, range.max), true);
            } else if screen_radius > range.min {
                let area = |outer: f32| outer * outer - range.min * range.min;
                let owed = self.owed.entry((instance.uid, effect.name)).or_default();
                let due = (*owed + count as f32 * area(screen_radius) / area(range.max).max(1.0)).min(1e6);
                *owed = due - (due + 1e-4).floor();
                self.scatter(
                    effect.name,
                    (due + 1e-4) as u32,
                    view.center(),
                    (range.min, screen_radius),
                    true,
                );
            }
        }
    }
}
