//! Ways around obstacles: A* over points set just off their edges.

use std::f32::consts::{PI, TAU};
use std::sync::OnceLock;

use bevy::math::Vec2;
use pathfinding::prelude::astar;

use super::{Strip, Terrain};

/// Points are joined when at most this far apart, in world units.
const LINK_RANGE: f32 = 520.0;
/// A search ends once the way toward the goal is open for this far.
const LOOK_AHEAD: f32 = 1400.0;
/// Bounds the search for a goal that is walled in.
const MOST_POINTS_SEARCHED: u32 = 250;
const MOST_LINKS: usize = 48;
/// The search for room about a buried goal goes in ever wider rings, each as dear as a point.
const MOST_RINGS_CHARGED: u32 = 60;

pub struct Routes {
    radius: f32,
    points: Vec<Vec2>,
    nearby: Strip,
    /// Found on first use and shared by all matches, since most points are never visited.
    links: Vec<OnceLock<Vec<(Stop, u32)>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stop {
    Start,
    /// A point not yet known to be in view of the start; most are never looked at.
    Hoped(u32),
    Point(u32),
    Goal,
}

impl Routes {
    /// Routes for a craft of `radius`.
    pub fn new(terrain: &Terrain, radius: f32) -> Self {
        let clearance = radius * 1.5;
        let mut points = Vec::new();
        for solid in terrain.solids() {
            if let Some(corners) = solid.corners() {
                for (at, &corner) in corners.iter().enumerate() {
                    let edge = corners[(at + 1) % 4] - corner;
                    let along = edge.normalize_or_zero();
                    let beside = corner - along.perp() * clearance;
                    points.push(beside - along * clearance);
                    let parts = (edge.length() / (LINK_RANGE * 0.7)).ceil().min(16.0);
                    points.extend((1..parts as u32).map(|part| beside + edge * part as f32 / parts));
                }
            } else {
                let sides = (solid.reach / 25.0).clamp(6.0, 48.0).floor();
                let distance = (solid.reach + clearance) / (PI / sides).cos();
                let around = |side| solid.center + Vec2::from_angle(TAU * side as f32 / sides) * distance;
                points.extend((0..sides as u32).map(around));
            }
        }
        points.retain(|&point| terrain.is_free(point, radius));
        let mut nearby = Strip::default();
        nearby.fill(points.iter().copied().zip(0..));
        Self { radius, links: vec![OnceLock::new(); points.len()], points, nearby }
    }

    /// Where to head now to get from `from` to `goal`: the goal itself when the way is open or
    /// there is none. Also gives the number of points searched, for the script's budget.
    pub fn waypoint(&self, terrain: &Terrain, from: Vec2, goal: Vec2) -> (Vec2, u32) {
        // Slimmer than the craft, so that one resting against a wall can still see along it.
        let width = self.radius * 0.9;
        let is_open = |from: Vec2, goal: Vec2| {
            terrain.is_clear(from, from + (goal - from).clamp_length_max(LOOK_AHEAD), width)
        };
        if is_open(from, goal) {
            return (goal, 0);
        }
        let end = terrain.free_spot(goal, self.radius, |_| false);
        let rings = ((end.distance(goal) / self.radius) as u32).min(MOST_RINGS_CHARGED);
        if end != goal && is_open(from, end) {
            return (end, rings);
        }
        let place = |stop: Stop| match stop {
            Stop::Start => from,
            Stop::Hoped(index) | Stop::Point(index) => self.points[index as usize],
            Stop::Goal => end,
        };
        let mut searched = 0;
        let onward = |&stop: &Stop| -> Vec<(Stop, u32)> {
            searched += 1;
            match stop {
                _ if searched > MOST_POINTS_SEARCHED => Vec::new(),
                Stop::Start => {
                    let range =
                        terrain.sweep_obstacles(from, end - from, width).map_or(0.0, |(hit, _)| hit.time);
                    let blocked_at = from.lerp(end, range);
                    let near = self.nearby.within(blocked_at, LINK_RANGE).take(4 * MOST_LINKS);
                    let here = self.nearby.within(from, LINK_RANGE).take(4 * MOST_LINKS);
                    let hope =
                        |index: usize| (Stop::Hoped(index as u32), from.distance(self.points[index]) as u32);
                    near.chain(here).map(|(_, index)| hope(index)).collect()
                }
                Stop::Hoped(index) if terrain.is_clear(from, place(stop), width) => {
                    vec![(Stop::Point(index), 0)]
                }
                Stop::Point(_) if is_open(place(stop), end) => {
                    vec![(Stop::Goal, place(stop).distance(end) as u32)]
                }
                Stop::Point(index) => self.links_of(terrain, index as usize).to_vec(),
                Stop::Hoped(_) | Stop::Goal => Vec::new(),
            }
        };
        let found =
            astar(&Stop::Start, onward, |&stop| place(stop).distance(end) as u32, |&stop| stop == Stop::Goal);
        let not_yet_reached = |point: &Vec2| point.distance(from) > self.radius / 2.0;
        let next = found.and_then(|(path, _)| path.into_iter().map(place).find(not_yet_reached));
        (next.unwrap_or(goal), rings + searched)
    }

    fn links_of(&self, terrain: &Terrain, index: usize) -> &[(Stop, u32)] {
        self.links[index].get_or_init(|| {
            let from = self.points[index];
            let mut near: Vec<(f32, usize)> = self.nearby.within(from, LINK_RANGE).collect();
            near.sort_by(|a, b| a.0.total_cmp(&b.0));
            near.into_iter()
                .take(4 * MOST_LINKS)
                .filter(|&(_, other)| {
                    other != index && terrain.is_clear(from, self.points[other], self.radius)
                })
                .take(MOST_LINKS)
                .map(|(squared, other)| (Stop::Point(other as u32), squared.sqrt() as u32 + 1))
                .collect()
        })
    }
}
