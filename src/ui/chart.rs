//! Draws maps of the arena, for the HUD and the workshop.

use bevy::math::{IVec2, Rect as Area, Vec2};
use bevy_egui::egui::{self, Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, pos2};

use super::look::{Look, color, font};
use crate::config::Landmark;
use crate::frame::{CellState, Circle, ZoneMap};
use crate::geometry::Solid;
use crate::view::{Ink, Sides};

pub struct Chart {
    pub painter: Painter,
    /// The part of the arena shown.
    area: Area,
    /// Points for each unit.
    pub scale: f32,
    middle: Pos2,
    look: Look,
}

impl Chart {
    /// Shows `area` as large as fits in `rect`, and paints the arena's ground there.
    pub fn new(painter: &Painter, rect: Rect, area: Area, half_size: Vec2, sides: &Sides) -> Self {
        let scale = (rect.width() / area.width()).min(rect.height() / area.height());
        let chart = Self {
            painter: painter.with_clip_rect(rect),
            area,
            scale,
            middle: rect.center(),
            look: Look::of(painter.ctx()),
        };
        let arena = Rect::from_min_max(chart.at(-half_size), chart.at(half_size));
        let ground = color(sides.theme.ground.0).lerp_to_gamma(color(sides.theme.ground.1), 0.6);
        chart.painter.rect(arena, 0.0, ground, Stroke::new(1.0, chart.look.edge), egui::StrokeKind::Inside);
        chart
    }

    pub fn whole(painter: &Painter, rect: Rect, half_size: Vec2, sides: &Sides) -> Self {
        Self::new(painter, rect, Area::from_center_half_size(Vec2::ZERO, half_size), half_size, sides)
    }

    pub fn at(&self, place: Vec2) -> Pos2 {
        let offset = (place - self.area.center()) * self.scale;
        pos2(self.middle.x + offset.x, self.middle.y + offset.y)
    }

    pub fn place_at(&self, point: Pos2) -> Vec2 {
        self.area.center() + Vec2::new(point.x - self.middle.x, point.y - self.middle.y) / self.scale
    }

    /// Each cell's state, as runs along each row.
    pub fn cells(&self, zone: &ZoneMap, stage: u32, sides: &Sides) {
        if zone.circles.is_empty() || stage < 2 {
            return;
        }
        let stride = (2.0 / (zone.cell_size * self.scale)).ceil().max(1.0) as usize;
        let (low, high) = (zone.cell_at(self.area.min), zone.cell_at(self.area.max));
        let corner = |x: i32, y: i32| {
            self.at((zone.center_of(IVec2::new(x, y)) - zone.cell_size / 2.0)
                .clamp(-zone.half_size, zone.half_size))
        };
        let (mut mesh, mut warned) = (Mesh::default(), Vec::new());
        for y in (low.y..=high.y).step_by(stride) {
            let row: Vec<(i32, CellState)> = (low.x..=high.x)
                .step_by(stride)
                .map(|x| (x, zone.state_of(IVec2::new(x, y), stage)))
                .collect();
            for run in row.chunk_by(|a, b| a.1 == b.1) {
                let end = corner(run[run.len() - 1].0 + stride as i32, y + stride as i32);
                let rect = Rect::from_min_max(corner(run[0].0, y), end);
                let fill = match run[0].1 {
                    CellState::Safe => continue,
                    CellState::Warning => {
                        warned.push(rect);
                        Ink::from(sides.palette.warning).deepened().faded(0.16)
                    }
                    CellState::Fog(level) => sides.fog(level, zone.fog_levels).shade(0.75).faded(0.55),
                };
                mesh.add_colored_rect(rect, color(fill));
            }
        }
        let stripe = color(Ink::from(sides.palette.warning).faded(0.6));
        warned.into_iter().for_each(|rect| self.hatch(rect, stripe, &mut mesh));
        self.painter.add(mesh);
    }

    /// Stripes as on the ground, fixed to the arena so that they run on from one rectangle to the next.
    fn hatch(&self, rect: Rect, tint: Color32, mesh: &mut Mesh) {
        const GAP: f32 = 8.0;
        const HALF_WIDTH: f32 = 1.6;
        // Along each stripe, x + y is the same.
        let (sum, origin) = (|point: Pos2| point.x + point.y, self.at(Vec2::ZERO));
        let first = sum(origin) + ((sum(rect.min) - sum(origin)) / GAP).ceil() * GAP;
        for line in (0..).map(|count| first + count as f32 * GAP).take_while(|line| *line < sum(rect.max)) {
            let start = mesh.vertices.len() as u32;
            for y in [rect.top().max(line - rect.right()), rect.bottom().min(line - rect.left())] {
                for (side, tint) in [(-1.0, Color32::TRANSPARENT), (0.0, tint), (1.0, Color32::TRANSPARENT)] {
                    mesh.colored_vertex(pos2(line - y + side * HALF_WIDTH, y), tint);
                }
            }
            mesh.indices.extend([0, 1, 3, 1, 4, 3, 1, 2, 4, 2, 5, 4].map(|corner| start + corner));
        }
    }

    pub fn obstacles<'a>(&self, solids: impl Iterator<Item = &'a Solid>) {
        let (mut mesh, fill) = (Mesh::default(), self.look.dim.gamma_multiply(0.55));
        let least = 0.55 / self.scale;
        for solid in solids.filter(|solid| self.area.inflate(solid.reach).contains(solid.center)).take(12_000)
        {
            let first = mesh.vertices.len() as u32;
            if let Some(corners) = solid.corners() {
                corners.iter().for_each(|&corner| {
                    mesh.colored_vertex(
                        self.at(corner + (corner - solid.center).signum() * least * 0.4),
                        fill,
                    )
                });
            } else {
                let sides = (solid.reach * self.scale * 2.0).clamp(5.0, 24.0) as u32;
                let corner = |side: u32| {
                    solid.center
                        + Vec2::from_angle(std::f32::consts::TAU * side as f32 / sides as f32)
                            * solid.reach.max(least)
                };
                (0..sides).for_each(|side| mesh.colored_vertex(self.at(corner(side)), fill));
            }
            (first + 2..mesh.vertices.len() as u32)
                .for_each(|index| mesh.add_triangle(first, index - 1, index));
        }
        self.painter.add(mesh);
    }

    pub fn landmarks(&self, landmarks: &[Landmark]) {
        for landmark in landmarks {
            self.painter.circle_filled(
                self.at(landmark.position),
                landmark.radius * self.scale,
                color(landmark.color).gamma_multiply(0.09),
            );
        }
    }

    /// Names go on last, so that nothing is drawn over them.
    pub fn names(&self, landmarks: &[Landmark]) {
        for landmark in landmarks.iter().take(60) {
            let at = self.at(landmark.position + Vec2::Y * landmark.radius * 0.75);
            self.label(
                at,
                &landmark.name.to_string(),
                color(landmark.color).lerp_to_gamma(Color32::WHITE, 0.45),
            );
        }
    }

    pub fn label(&self, at: Pos2, text: &str, tint: Color32) {
        let galley = self.painter.layout_no_wrap(text.to_owned(), font(10.5), tint);
        let corner = Align2::CENTER_CENTER.anchor_size(at, galley.size()).min;
        let room = self.painter.clip_rect().shrink(2.0);
        let corner = corner.min(room.max - galley.size()).max(room.min);
        let backing = Rect::from_min_size(corner, galley.size()).expand2(egui::vec2(3.0, 0.0));
        self.painter.rect_filled(backing, 3.0, self.look.panel.gamma_multiply(0.8));
        self.painter.galley(corner, galley, tint);
    }

    pub fn circle(&self, circle: Circle, width: f32, tint: Color32) {
        self.painter.circle_stroke(
            self.at(circle.center),
            circle.radius * self.scale,
            Stroke::new(width, tint),
        );
    }

    pub fn dot(&self, place: Vec2, radius: f32, tint: Color32) {
        self.painter.circle_filled(self.at(place), radius, tint);
    }

    pub fn craft(&self, place: Vec2, rotation: f32, size: f32, tint: Color32) {
        self.painter.add(arrowhead(self.at(place), Vec2::from_angle(rotation), size, tint));
    }
}

pub fn arrowhead(at: Pos2, along: Vec2, size: f32, tint: Color32) -> Shape {
    let corner = |x: f32, y: f32| at + egui::Vec2::from(along.rotate(Vec2::new(x, y) * size).to_array());
    Shape::convex_polygon(
        vec![corner(1.0, 0.0), corner(-0.7, 0.7), corner(-0.7, -0.7)],
        tint,
        Stroke::new(1.0, Color32::from_black_alpha(tint.a() / 2)),
    )
}
