//! Turns the arena's plans into the obstacles, landmarks and loot spots that they place.

use std::collections::HashSet;
use std::f32::consts::TAU;

use bevy::math::Vec2;
use indexmap::IndexMap;
use rand::RngExt;

use super::links::Names;
use super::reading::Reading;
use super::scatter::{Pose, Room};
use super::starts::checked_starts;
use super::{
    ArenaConfig, Color, Config, Diagnostic, Landmark, Layout, LootSpot, Obstacle, ObstaclePlan, Repeat,
    Shape, SpotPlan, Starts, Structure, Table,
};
use crate::geometry::Solid;
use crate::limits;
use crate::random::{self, Random};

/// How deep structures may be placed within structures.
const DEEPEST_STRUCTURE: usize = 8;
/// Places tried for each scattered copy before it is left out.
const SCATTER_TRIES: u32 = 30;

/// Where a list of plans is being placed.
#[derive(Clone)]
struct Site<'p> {
    pose: Pose,
    tint: Option<Color>,
    /// The value that holds the plans, for diagnostics.
    path: String,
    depth: usize,
    /// Whether a fault here is quietly left out: it was scattered, or laid out for another arena.
    forgiving: bool,
    obstacles: &'p [ObstaclePlan],
    spots: &'p [SpotPlan],
}

struct Builder<'r, 'a, 'p> {
    reading: &'r mut Reading<'a>,
    structures: &'p Table<Structure>,
    structure_names: Names,
    layout: Layout,
    room: Room,
    random: Random,
    /// Each spot, with the value that placed it if a fault in it is to be reported.
    spots: Vec<(LootSpot, Option<String>)>,
    /// Scatter waits until all that has a fixed place is down.
    to_scatter: Vec<Site<'p>>,
    /// Every copy counts, placed or not, so that nested repeats can't take for ever.
    copies: usize,
    /// The copies wanted at least and those placed, by the address of each scatter's count.
    /// One in a structure adds up over every copy of that structure.
    scattered: IndexMap<usize, (u32, u32)>,
}

pub(super) fn arena(
    reading: &mut Reading,
    config: &Config,
    arena: &ArenaConfig,
    structures: &Table<Structure>,
) -> Layout {
    let resized_at = reading.layer_at("arena.width").max(reading.layer_at("arena.height"));
    let cluttered_at =
        resized_at.max(reading.layer_at("arena.obstacles")).max(reading.layer_at("arena.landmarks"));
    let rearranged_at = cluttered_at.max(reading.layer_at("arena.seed"));
    let size = Vec2::new(arena.width, arena.height);
    let mut builder = Builder::new(reading, config, size, arena.seed, structures);
    let site = |reading: &Reading, path: &str, pose, tint, obstacles, spots| {
        let forgiving = reading.layer_at(path) < cluttered_at;
        Site { pose, tint, path: path.to_owned(), depth: 0, forgiving, obstacles, spots }
    };
    let mut names = HashSet::new();
    for plan in &arena.landmarks {
        let (name, position) = (plan.name.name, plan.at);
        let label = builder.reading.label_of(plan.name);
        if !names.insert(name) {
            builder.reading.report(Diagnostic::error(format!("two landmarks are named `{name}`")).at(label));
        } else if position.abs().cmple(size / 2.0).all() {
            builder.layout.landmarks.push(Landmark {
                name,
                position,
                radius: plan.radius,
                color: plan.color,
                tier: 0,
            });
            let pose = Pose { position, angle: plan.rotation.to_radians() };
            builder.place(site(
                builder.reading,
                "arena.landmarks",
                pose,
                Some(plan.color),
                &plan.obstacles,
                &plan.loot_spots,
            ));
        } else if builder.reading.layer_at("arena.landmarks") >= resized_at {
            builder.reading.report(Diagnostic::error(format!("`{name}` is outside the arena")).at(label));
        } else {
            builder.reading.removed.insert(("landmarks", name), resized_at);
        }
    }
    builder.place(site(builder.reading, "arena.obstacles", Pose::default(), None, &arena.obstacles, &[]));
    builder.place(site(builder.reading, "arena.loot_spots", Pose::default(), None, &[], &arena.loot_spots));
    if let Starts::At(starts) = &arena.starts {
        starts.iter().for_each(|&(x, y, _)| builder.room.reserve(Vec2::new(x, y), config.fighter.radius));
    }
    let mut layout = builder.finish(config, rearranged_at);
    layout.starts = checked_starts(reading, config, &layout, &arena.starts, resized_at);
    layout
}

pub(super) fn lobby(reading: &mut Reading, config: &Config, structures: &Table<Structure>) -> Layout {
    let size = config.lobby.size.max(4.0 * config.fighter.radius);
    let resized_at = reading.layer_at("lobby.size");
    let mut builder = Builder::new(reading, config, Vec2::splat(size), 0, structures);
    let (pose, path, obstacles) = (Pose::default(), "lobby.obstacles".to_owned(), &config.lobby.obstacles);
    builder.place(Site { pose, tint: None, path, depth: 0, forgiving: true, obstacles, spots: &[] });
    let mut layout = builder.finish(config, resized_at);
    layout.starts = Starts::Ring { radius: size * 0.4 };
    layout
}

impl<'r, 'a, 'p> Builder<'r, 'a, 'p> {
    fn new(
        reading: &'r mut Reading<'a>,
        config: &Config,
        size: Vec2,
        seed: u32,
        structures: &'p Table<Structure>,
    ) -> Self {
        Self {
            reading,
            structures,
            structure_names: Names::new("structures", structures.keys()),
            layout: Layout::empty(size, config.fighter.radius),
            room: Room::new(size, config.loot.item_radius),
            random: random::stream(seed.into(), "arena"),
            spots: Vec::new(),
            to_scatter: Vec::new(),
            copies: 0,
            scattered: IndexMap::new(),
        }
    }

    /// Counts a copy, and says whether there is room for it under the limits.
    fn may_place(&mut self, site: &Site) -> bool {
        self.copies += 1;
        let full = self.layout.obstacles.len() >= limits::OBSTACLES
            || self.spots.len() >= limits::LOOT_SPOTS
            || self.copies > 2 * (limits::OBSTACLES + limits::LOOT_SPOTS);
        if full {
            let message = format!(
                "the arena is past the limit of {} obstacles or {} loot spots",
                limits::OBSTACLES,
                limits::LOOT_SPOTS
            );
            self.reading.refuse(&site.path, message);
        }
        !full
    }

    fn place(&mut self, site: Site<'p>) {
        let is_scatter = |repeat: Repeat| matches!(repeat, Repeat::Scatter { .. });
        for plan in site.obstacles {
            for pose in site.pose.copies(plan.at, plan.rotation, plan.repeat) {
                if !self.may_place(&site) {
                    return;
                }
                let scale = plan.scale.draw(&mut self.random);
                self.place_obstacle(&site, plan, pose, scale);
            }
        }
        for plan in site.spots {
            for pose in site.pose.copies(plan.at, plan.rotation, plan.repeat) {
                if !self.may_place(&site) {
                    return;
                }
                self.place_spot(&site, plan, pose);
            }
        }
        if site.obstacles.iter().any(|plan| is_scatter(plan.repeat))
            || site.spots.iter().any(|plan| is_scatter(plan.repeat))
        {
            self.to_scatter.push(Site { forgiving: true, ..site });
        }
    }

    fn place_obstacle(&mut self, site: &Site<'p>, plan: &ObstaclePlan, pose: Pose, scale: f32) {
        let solid = match plan.shape {
            Shape::Circle(radius) => Solid::circle(pose.position, radius * scale),
            Shape::Box(width, height) => {
                Solid::turned_box(pose.position, Vec2::new(width, height) * scale, pose.angle)
            }
            Shape::Structure(name) if site.depth == DEEPEST_STRUCTURE => {
                let message = format!(
                    "`{}` contains itself, or structures nest past the limit of {DEEPEST_STRUCTURE}",
                    name.name
                );
                return self.reading.report(Diagnostic::error(message).at(self.reading.label_of(name)));
            }
            Shape::Structure(name) => {
                if self.reading.exists(&self.structure_names, name) {
                    let Structure { obstacles, loot_spots: spots } = &*self.structures[&name.name];
                    let path = format!("structures.{}", name.name);
                    self.place(Site { pose, path, depth: site.depth + 1, obstacles, spots, ..*site });
                }
                return;
            }
        };
        if (solid.center.abs() - solid.half_extent()).cmplt(self.layout.terrain.half_size()).all() {
            self.layout.terrain.add(solid);
            self.layout.obstacles.push(Obstacle {
                height: plan.height * scale,
                look: plan.look,
                tint: site.tint,
            });
        }
    }

    fn place_spot(&mut self, site: &Site, plan: &SpotPlan, pose: Pose) {
        self.room.reserve_spot(pose.position);
        let spot = LootSpot {
            position: pose.position,
            rotation: pose.angle,
            category: plan.category,
            tier: plan.tier,
        };
        self.spots.push((spot, (!site.forgiving).then(|| site.path.clone())));
    }

    /// Hands `put` a pose for each copy of a scattered plan that finds room.
    fn scatter(
        &mut self,
        site: &Site,
        at: Vec2,
        repeat: Repeat,
        reach: f32,
        mut put: impl FnMut(&mut Self, Pose),
    ) {
        let Repeat::Scatter { count, radius, gap } = repeat else { return };
        let mut copies_placed = 0;
        for _ in 0..count.copies.max {
            if !self.may_place(site) {
                return;
            }
            let in_the_open = site.tint.is_none() && site.depth == 0;
            let found = (0..SCATTER_TRIES).find_map(|_| {
                let position = match radius {
                    Some(radius) => site.pose.to_world(at) + random::in_ring(&mut self.random, 0.0, radius),
                    None => random::in_box(&mut self.random, self.layout.terrain.half_size()),
                };
                let near =
                    |landmark: &Landmark| landmark.position.distance(position) < landmark.radius + reach;
                let is_clear = self.room.is_clear(&self.layout.terrain, position, reach + gap);
                (is_clear && !(in_the_open && self.layout.landmarks.iter().any(near))).then_some(position)
            });
            if let Some(position) = found {
                let angle = self.random.random::<f32>() * TAU;
                put(self, Pose { position, angle });
                copies_placed += 1;
            }
        }
        let (wanted, placed) = self.scattered.entry(count.address).or_default();
        *wanted += count.copies.min;
        *placed += copies_placed;
    }

    /// A scatter written in a layer below `rearranged_at` was meant for another map, so is not to blame.
    fn warn_of_shortfalls(&mut self, rearranged_at: usize) {
        for (&address, &(wanted, placed)) in &self.scattered {
            if placed < wanted && self.reading.layer_of(address) >= rearranged_at {
                let message = format!("`Scatter` found room for only {placed} of {wanted}");
                let help = "lower `gap` or `count`, or write `count: (min, max)` to place as many as fit";
                let label = self.reading.label_token(address);
                self.reading.report(Diagnostic::warning(message).at(label).help(help));
            }
        }
    }

    fn finish(mut self, config: &Config, rearranged_at: usize) -> Layout {
        let mut next = 0;
        while let Some(site) = self.to_scatter.get(next).cloned() {
            next += 1;
            for plan in site.obstacles {
                let reach = self.room.reach(self.structures, plan, DEEPEST_STRUCTURE);
                self.scatter(&site, plan.at, plan.repeat, reach, |builder, pose| {
                    let scale = plan.scale.draw(&mut builder.random);
                    builder.place_obstacle(&site, plan, pose, scale);
                });
            }
            for plan in site.spots {
                let reach = config.loot.item_radius;
                self.scatter(&site, plan.at, plan.repeat, reach, |builder, pose| {
                    builder.place_spot(&site, plan, pose)
                });
            }
        }
        self.warn_of_shortfalls(rearranged_at);
        for (spot, path) in self.spots {
            match (self.layout.problem_at(spot.position, config.loot.item_radius), path) {
                (None, _) => self.layout.loot_spots.push(spot),
                (Some(problem), Some(path)) if config.loot.enabled => {
                    self.reading.refuse(
                        &path,
                        format!(
                            "the loot spot at ({:.0}, {:.0}) is {problem}",
                            spot.position.x, spot.position.y
                        ),
                    );
                }
                _ => {}
            }
        }
        for landmark in &mut self.layout.landmarks {
            let inside = self
                .layout
                .loot_spots
                .iter()
                .filter(|spot| spot.position.distance(landmark.position) <= landmark.radius);
            landmark.tier = inside.filter(|_| config.loot.enabled).map(|spot| spot.tier).max().unwrap_or(0);
        }
        self.layout
    }
}
