//! Vector shapes as triangles. Edges are smoothed in the shader, so no multisampling is needed.

use std::f32::consts::TAU;

use bevy::math::{Rect, Vec2};
use bytemuck::{Pod, Zeroable};

use super::Ink;

/// Past this many in one picture, no more shapes are drawn, so that no mod can stall the window.
const MOST_VERTICES: usize = 300_000;
/// The same for large fills, in screens.
const MOST_FILLED: f32 = 6.0;
/// The least of each that `Canvas::make_room` leaves.
const SPARE_VERTICES: usize = 40_000;
const SPARE_FILL: f32 = 2.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: [f32; 2],
    /// The way to the shape's edge, which is at length 1, then how sharp that edge is.
    edge: [f32; 3],
    color: [u8; 4],
}

const FLAT: [f32; 3] = [0.0, 0.0, 1.0];

#[derive(Default)]
pub struct Canvas {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// What is on screen, in units.
    pub area: Rect,
    /// Units in a pixel.
    pub pixel: f32,
    filled: f32,
    most_vertices: usize,
}

impl Canvas {
    pub fn begin(&mut self, area: Rect, units_a_pixel: f32) {
        self.vertices.clear();
        self.indices.clear();
        (self.area, self.pixel, self.filled) = (area, units_a_pixel, 0.0);
        self.most_vertices = MOST_VERTICES;
    }

    /// For what the player must see, however much of the limits has gone on what lies under it.
    pub fn make_room(&mut self) {
        self.filled = self.filled.min(MOST_FILLED - SPARE_FILL);
        self.most_vertices = self.most_vertices.max(self.vertices.len() + SPARE_VERTICES);
    }

    pub fn has_room(&self) -> bool {
        self.vertices.len() < self.most_vertices
    }

    /// Whether something of that radius would be seen, and there is still room to draw it.
    pub fn shows(&self, center: Vec2, radius: f32) -> bool {
        ((center - self.area.center()).abs() - self.area.half_size()).max_element() < radius
            && self.has_room()
    }

    /// Asks to fill a disc, and says whether the picture can afford it.
    pub fn may_fill(&mut self, radius: f32) -> bool {
        self.filled += (3.0 * radius * radius / self.area.size().element_product()).min(1.0);
        self.filled < MOST_FILLED
    }

    pub fn vertex(&mut self, position: Vec2, edge: [f32; 3], ink: Ink) -> u32 {
        self.vertices.push(Vertex { position: position.into(), edge, color: ink.bytes() });
        self.vertices.len() as u32 - 1
    }

    fn shaped_quad(&mut self, corners: [(Vec2, [f32; 3], Ink); 4]) {
        let [a, b, c, d] = corners.map(|(position, edge, ink)| self.vertex(position, edge, ink));
        self.indices.extend([a, b, c, a, c, d]);
    }

    pub fn quad(&mut self, corners: [(Vec2, Ink); 4]) {
        self.shaped_quad(corners.map(|(position, ink)| (position, FLAT, ink)));
    }

    pub fn triangle(&mut self, corners: [(Vec2, Ink); 3]) {
        let indices = corners.map(|(position, ink)| self.vertex(position, FLAT, ink));
        self.indices.extend(indices);
    }

    /// A polygon that can all be seen from `center`, shaded from there to its edge.
    pub fn fan(&mut self, (center, inner): (Vec2, Ink), points: &[Vec2], outer: Ink) {
        let first = self.vertex(center, FLAT, inner);
        for (index, &point) in (0..).zip(points) {
            self.vertex(point, FLAT, outer);
            self.indices.extend([first, first + 1 + index, first + 1 + (index + 1) % points.len() as u32]);
        }
    }

    /// Joins the last `columns` × `rows` vertices, given row by row, into a sheet.
    pub fn weave(&mut self, columns: u32, rows: u32) {
        let first = self.vertices.len() as u32 - columns * rows;
        for at in
            (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |column| first + row * columns + column))
        {
            self.indices.extend([at, at + 1, at + columns + 1, at, at + columns + 1, at + columns]);
        }
    }

    pub fn flat_vertex(&mut self, position: Vec2, ink: Ink) {
        self.vertex(position, FLAT, ink);
    }

    /// An ellipse with `along` as one semi-axis and `width` as the other. At sharpness 1 it is a glow.
    pub fn blob(&mut self, center: Vec2, along: Vec2, width: f32, sharpness: f32, ink: Ink) {
        let across = along.normalize_or(Vec2::X).perp() * width;
        let corner = |x: f32, y: f32| (center + along * x + across * y, [x, y, sharpness], ink);
        self.shaped_quad([corner(-1.0, -1.0), corner(1.0, -1.0), corner(1.0, 1.0), corner(-1.0, 1.0)]);
    }

    pub fn glow(&mut self, center: Vec2, radius: f32, ink: Ink) {
        self.blob(center, Vec2::X * radius, radius, 1.0, ink);
    }

    pub fn disc(&mut self, center: Vec2, radius: f32, ink: Ink) {
        let outer = radius + self.pixel;
        self.blob(center, Vec2::X * outer, outer, outer / (1.4 * self.pixel), ink);
    }

    /// Half the width and the sharpness that draw a crisp line. None is thinner than about a pixel.
    fn crisp(&self, width: f32) -> (f32, f32) {
        let half = width / 2.0 + self.pixel * 0.9;
        (half, (half / (1.25 * self.pixel)).max(1.0))
    }

    fn ribbon(
        &mut self,
        (from, from_half, from_ink): (Vec2, f32, Ink),
        (to, to_half, to_ink): (Vec2, f32, Ink),
        sharpness: f32,
    ) {
        let across = (to - from).normalize_or_zero().perp();
        let corner = |at: Vec2, half: f32, side: f32, ink: Ink| {
            (at + across * half * side, [0.0, side, sharpness], ink)
        };
        self.shaped_quad([
            corner(from, from_half, -1.0, from_ink),
            corner(to, to_half, -1.0, to_ink),
            corner(to, to_half, 1.0, to_ink),
            corner(from, from_half, 1.0, from_ink),
        ]);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, ink: Ink) {
        self.tapered((from, width, ink), (to, width, ink));
    }

    /// A line whose width and colour change from end to end.
    pub fn tapered(&mut self, from: (Vec2, f32, Ink), to: (Vec2, f32, Ink)) {
        let sharpness = self.crisp(from.1.max(to.1)).1;
        self.ribbon((from.0, self.crisp(from.1).0, from.2), (to.0, self.crisp(to.1).0, to.2), sharpness);
    }

    /// A line of light that fades to nothing `reach` from its middle.
    pub fn soft_line(&mut self, from: Vec2, to: Vec2, reach: f32, ink: Ink) {
        self.ribbon((from, reach, ink), (to, reach, ink), 1.0);
    }

    /// A line through points, each with its width and colour, with no gaps at the bends.
    pub fn stroke(&mut self, points: &[(Vec2, f32, Ink)], soft: bool) {
        for (index, &(point, width, ink)) in points.iter().enumerate() {
            let along = points[(index + 1).min(points.len() - 1)].0 - points[index.saturating_sub(1)].0;
            let (half, sharpness) = if soft { (width, 1.0) } else { self.crisp(width) };
            for side in [-1.0, 1.0] {
                self.vertex(
                    point + along.normalize_or_zero().perp() * half * side,
                    [0.0, side, sharpness],
                    ink,
                );
            }
        }
        if !points.is_empty() {
            self.weave(2, points.len() as u32);
        }
    }

    pub fn outline(&mut self, points: &[Vec2], width: f32, ink: Ink) {
        for (index, &point) in points.iter().enumerate() {
            self.line(point, points[(index + 1) % points.len()], width, ink);
        }
    }

    /// Part of a ring between two radii, given as (radius, edge, ink). `turns` are its start and length.
    fn sector(&mut self, center: Vec2, sides: [(f32, [f32; 3], Ink); 2], turns: (f32, f32)) {
        let (inner, outer) = (sides[0].0, sides[1].0);
        let segments = ((outer / self.pixel).sqrt() * 4.5 * turns.1.abs()).clamp(3.0, 400.0).ceil();
        let (step, reach) =
            (Vec2::from_angle(TAU * turns.1 / segments), outer - inner + TAU * outer / segments);
        let mut from = Vec2::from_angle(TAU * turns.0);
        for _ in 0..segments as u32 {
            let to = step.rotate(from);
            if self.shows(center + from * outer, reach) {
                let corner = |direction: Vec2, side: usize| {
                    (center + direction * sides[side].0, sides[side].1, sides[side].2)
                };
                self.shaped_quad([corner(from, 0), corner(from, 1), corner(to, 1), corner(to, 0)]);
            }
            from = to;
        }
    }

    pub fn arc(&mut self, center: Vec2, radius: f32, turns: (f32, f32), width: f32, ink: Ink) {
        let (half, sharpness) = self.crisp(width);
        self.sector(
            center,
            [-1.0, 1.0].map(|side| (radius + half * side, [0.0, side, sharpness], ink)),
            turns,
        );
    }

    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, ink: Ink) {
        self.arc(center, radius, (0.0, 1.0), width, ink);
    }

    /// A ring of `count` dashes, turned by `turns`.
    pub fn dashes(&mut self, center: Vec2, radius: f32, count: u32, turns: f32, width: f32, ink: Ink) {
        for dash in 0..count {
            self.arc(center, radius, (turns + dash as f32 / count as f32, 0.55 / count as f32), width, ink);
        }
    }

    /// Fills between two radii, shaded from one to the other.
    pub fn band(&mut self, center: Vec2, inner: (f32, Ink), outer: (f32, Ink)) {
        self.sector(center, [inner, outer].map(|(radius, ink)| (radius, FLAT, ink)), (0.0, 1.0));
    }

    pub fn rect(&mut self, rect: Rect, ink: Ink) {
        self.quad(corners_of(rect).map(|corner| (corner, ink)));
    }
}

/// Clockwise on screen, from the top left.
pub fn corners_of(rect: Rect) -> [Vec2; 4] {
    [rect.min, Vec2::new(rect.max.x, rect.min.y), rect.max, Vec2::new(rect.min.x, rect.max.y)]
}
