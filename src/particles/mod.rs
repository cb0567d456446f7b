//! Effects: particles in plain arrays, stepped once a cycle, under a budget.
//! They use their own random numbers, and nothing in a match depends on them.

mod flock;
mod spectacle;
mod spray;
mod sprite;

use std::collections::HashMap;
use std::sync::Arc;

use bevy::math::{Rect, Vec2, Vec3, Vec3Swizzles};

pub use flock::Particle;
pub use spectacle::Spectacle;
pub use sprite::Sprite;

use crate::config::{Effect, Element, Generation, Table};
use crate::name::Name;
use crate::random::{self, Random};
use flock::Flock;

/// Effects that last: streams, and those with a body, a light or chains.
const MOST_EMITTERS: usize = 2_048;
/// An effect that starts this far (units) outside the view, beyond its own range, is never seen.
const UNSEEN: f32 = 350.0;
/// A light with nothing else to time it lasts this many cycles.
const BARE_LIGHT_CYCLES: u32 = 10;

/// Where an effect happens.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site {
    /// On the ground, and the height above it.
    pub position: Vec3,
    /// In radians.
    pub facing: f32,
    /// What its elements circle and move away from, if not the emitter: a hazard's origin.
    pub axis: Option<Vec2>,
}

impl Site {
    pub fn at(position: Vec2, facing: f32) -> Self {
        Self { position: position.extend(0.0), facing, axis: None }
    }
}

/// An effect, with its elements looked up.
struct Recipe {
    effect: Arc<Effect>,
    /// Its elements' places in `Particles::flocks`.
    flocks: Vec<usize>,
    longest_life: u32,
}

struct Emitter {
    recipe: Arc<Recipe>,
    site: Site,
    age: u32,
    /// It ends when the last of what it makes can have died.
    life: u32,
    /// The fraction of a particle that a stream owes, and how many it has made.
    owed: f32,
    made: u32,
    body: Option<Flock>,
}

pub struct Particles {
    effects: Table<Effect>,
    elements: Table<Element>,
    recipes: HashMap<Name, Option<Arc<Recipe>>>,
    flocks: Vec<Flock>,
    emitters: Vec<Emitter>,
    random: Random,
    /// The most particles alive at once. It also bounds the births and starts in one cycle.
    pub budget: usize,
    spent: usize,
    /// The part of the arena that is on screen.
    pub view: Rect,
    /// Sounds that effects have started, with where, for the caller to take.
    pub sounds: Vec<(Name, Vec2)>,
}

impl Particles {
    pub fn new(effects: &Table<Effect>, elements: &Table<Element>, budget: usize) -> Self {
        Self {
            effects: effects.clone(),
            elements: elements.clone(),
            recipes: HashMap::new(),
            flocks: Vec::new(),
            emitters: Vec::new(),
            random: random::stream(0, "effects"),
            budget,
            spent: 0,
            view: Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(1e6)),
            sounds: Vec::new(),
        }
    }

    pub fn live(&self) -> usize {
        self.flocks.iter().map(Flock::len).sum()
    }

    pub fn is_finished(&self) -> bool {
        self.emitters.is_empty() && self.live() == 0
    }

    /// Every particle, bodies first.
    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        self.emitters
            .iter()
            .filter_map(|emitter| emitter.body.as_ref())
            .chain(&self.flocks)
            .flat_map(Flock::iter)
    }

    /// Whether this cycle has any of its budget left.
    pub fn has_room(&self) -> bool {
        self.spent < self.budget
    }

    fn recipe(&mut self, name: Name) -> Option<Arc<Recipe>> {
        let make = || {
            let effect = self.effects.get(&name)?.clone();
            let elements: Vec<&Arc<Element>> =
                effect.elements.iter().filter_map(|element| self.elements.get(&element.name)).collect();
            let flocks = (self.flocks.len()..self.flocks.len() + elements.len()).collect();
            self.flocks.extend(elements.iter().map(|&element| Flock::new(&effect, element)));
            let longest_life = elements.iter().map(|element| element.health.max).max().unwrap_or(0);
            Some(Arc::new(Recipe { effect, flocks, longest_life }))
        };
        self.recipes.entry(name).or_insert_with(make).clone()
    }

    pub fn start(&mut self, name: Name, site: Site) {
        self.spent += 1;
        let Some(recipe) = self.recipe(name).filter(|_| self.spent <= self.budget) else { return };
        let (effect, here) = (&recipe.effect, site.position.xy());
        if self.sounds.len() < 64 {
            self.sounds.extend(effect.sound.map(|sound| (sound.name, here)));
        }
        if !self.view.inflate(UNSEEN + effect.origin_range.max).contains(here) {
            return;
        }
        let mut life = match effect.generation {
            Generation::None => 0,
            Generation::Burst { count, shape } => {
                self.generate(&recipe, shape, site, 0..count, count);
                recipe.longest_life
            }
            Generation::Stream { cycles, .. } => cycles + recipe.longest_life,
        };
        let lasts = matches!(effect.generation, Generation::Stream { .. })
            || effect.body.is_some()
            || effect.light.is_some();
        if (!lasts && effect.chains.is_empty()) || self.emitters.len() >= MOST_EMITTERS {
            return;
        }
        let body = effect.body.and_then(|body| self.elements.get(&body.name)).map(|element| {
            let mut body = Flock::new(effect, element);
            let heading = spray::heading(effect.generation.shape(), site.facing, &mut self.random);
            life = life.max(body.add(site, Vec2::ZERO, heading, &mut self.random));
            body
        });
        let life = if life == 0 && effect.light.is_some() { BARE_LIGHT_CYCLES } else { life };
        self.emitters.push(Emitter { recipe, site, age: 0, life, owed: 0.0, made: 0, body });
    }

    /// Makes the particles numbered `numbers`, of the `total` that the effect makes of each element.
    fn generate(
        &mut self,
        recipe: &Recipe,
        shape: crate::config::Spray,
        site: Site,
        numbers: std::ops::Range<u32>,
        total: u32,
    ) {
        let room = self.budget.saturating_sub(self.spent) / recipe.flocks.len().max(1);
        // Thinned evenly, so that a ring too big for the budget is still a whole ring.
        let stride = numbers.len().div_ceil(room + 1).max(1);
        for &flock in &recipe.flocks {
            for number in numbers.clone().step_by(stride) {
                let (offset, heading) =
                    spray::birth(&recipe.effect, shape, site, (number, total), &mut self.random);
                self.flocks[flock].add(site, offset, heading, &mut self.random);
                self.spent += usize::from(number != numbers.start);
            }
        }
    }

    /// Plays one cycle.
    pub fn step(&mut self) {
        self.spent = 0;
        self.flocks.iter_mut().for_each(Flock::step);
        let mut ended = Vec::new();
        for mut emitter in std::mem::take(&mut self.emitters) {
            if let Some(body) = &mut emitter.body {
                body.step();
                emitter.site.position =
                    body.iter().next().map_or(emitter.site.position, |body| body.position);
            }
            if let Generation::Stream { per_cycle, cycles, shape } = emitter.recipe.effect.generation
                && emitter.age < cycles
            {
                emitter.owed += per_cycle;
                let due = (emitter.owed + 1e-4) as u32;
                let total = (per_cycle * cycles as f32).ceil() as u32;
                self.generate(&emitter.recipe, shape, emitter.site, emitter.made..emitter.made + due, total);
                (emitter.owed, emitter.made) = (emitter.owed - due as f32, emitter.made + due);
            }
            emitter.age += 1;
            if emitter.age < emitter.life { &mut self.emitters } else { &mut ended }.push(emitter);
        }
        for emitter in ended {
            for next in &emitter.recipe.effect.chains {
                self.start(next.name, emitter.site);
            }
        }
        self.keep_to_budget();
    }

    /// Drops the least visible, with room to spare so that this isn't needed again at once.
    pub fn keep_to_budget(&mut self) {
        let live = self.live();
        if live <= self.budget {
            return;
        }
        let mut scores: Vec<f32> = self
            .flocks
            .iter()
            .flat_map(|flock| (0..flock.len()).map(|index| flock.visibility(index, self.view)))
            .collect();
        let mut excess = live - self.budget * 9 / 10;
        let cutoff = *scores.select_nth_unstable_by(excess - 1, f32::total_cmp).1;
        for ties_too in [false, true] {
            for flock in &mut self.flocks {
                flock.remove_if(0..flock.len(), |flock, index| {
                    let score = flock.visibility(index, self.view);
                    let goes = excess > 0 && (score < cutoff || (ties_too && score == cutoff));
                    excess -= usize::from(goes);
                    goes
                });
            }
        }
    }

    /// Fills `sprites` with what is in view, `blend` of the way from the last cycle to this one.
    /// Large ones may cover at most `screens` times the view, since pixels cost more than particles.
    pub fn draw(&self, blend: f32, screens: f32, sprites: &mut Vec<Sprite>) {
        sprites.clear();
        let mut sheet = sprite::Sheet::new(self.view, screens, sprites);
        for emitter in &self.emitters {
            if let Some(light) = &emitter.recipe.effect.light {
                let left = 1.0 - (emitter.age as f32 + blend - 1.0).max(0.0) / emitter.life.max(1) as f32;
                sheet.add(Sprite::light(emitter.site.position.xy(), light, left * left));
            }
        }
        // What covers goes under what glows.
        for additive in [false, true] {
            let bodies = self.emitters.iter().filter_map(|emitter| emitter.body.as_ref());
            self.flocks
                .iter()
                .chain(bodies)
                .filter(|flock| flock.is_additive() == additive)
                .for_each(|flock| flock.draw(blend, &mut sheet));
        }
    }
}
