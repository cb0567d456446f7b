//! What every part of the HUD draws with.

use bevy::math::Vec2;
use bevy_egui::egui::epaint::RectShape;
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};

use crate::director::Session;
use crate::frame::{FighterId, FighterView, Frame, Scene};
use crate::ui::Desk;
use crate::ui::look::{Look, color, font};
use crate::view::Sides;
use crate::view::icons::{self, Icon};

pub struct Pen<'a> {
    pub painter: Painter,
    pub look: Look,
    /// Where the HUD may draw.
    pub area: Rect,
    pub desk: &'a Desk<'a>,
    pub session: &'a Session,
    pub scene: &'a Scene,
    pub frame: &'a Frame,
    pub sides: Sides<'a>,
    pub subject: FighterId,
    pub fighter: &'a FighterView,
    /// Whether the player is flying the subject just now.
    pub is_flying: bool,
}

impl<'a> Pen<'a> {
    pub fn new(ctx: &egui::Context, desk: &'a Desk, area: Rect) -> Self {
        let (session, subject) = (&desk.director.session, desk.viewpoint.subject);
        let fighter = &session.frame().fighters[subject];
        Self {
            painter: ctx.layer_painter(egui::LayerId::background()),
            look: Look::of(ctx),
            area,
            desk,
            session,
            scene: session.scene(),
            frame: session.frame(),
            sides: desk.sides(),
            subject,
            fighter,
            is_flying: session.flying().is_some_and(|seat| !seat.autopilot) && fighter.is_alive(),
        }
    }

    pub fn at(&self, place: Vec2) -> Pos2 {
        super::on_screen(self.painter.ctx(), self.desk.viewpoint, place)
    }

    pub fn tint(&self, id: FighterId) -> Color32 {
        color(self.sides.ink(id))
    }

    /// With a shadow, so that it reads over anything.
    pub fn text(&self, at: Pos2, align: Align2, text: impl ToString, font: FontId, tint: Color32) -> Rect {
        self.text_within(at, align, text, font, tint, self.area.width())
    }

    pub fn text_within(
        &self,
        at: Pos2,
        align: Align2,
        text: impl ToString,
        font: FontId,
        tint: Color32,
        width: f32,
    ) -> Rect {
        let mut job = egui::text::LayoutJob::simple_singleline(text.to_string(), font, Color32::PLACEHOLDER);
        job.wrap = egui::text::TextWrapping::truncate_at_width(width);
        let galley = self.painter.layout_job(job);
        let rect = align.anchor_size(at, galley.size());
        self.painter.galley(rect.min + vec2(0.0, 1.2), galley.clone(), Color32::from_black_alpha(tint.a()));
        self.painter.galley(rect.min, galley, tint);
        rect
    }

    pub fn width_of(&self, text: &str, size: f32) -> f32 {
        self.painter.layout_no_wrap(text.to_owned(), font(size), Color32::PLACEHOLDER).size().x
    }

    pub fn plate(&self, rect: Rect, edge: Color32) {
        self.painter.add(self.plate_shape(rect, edge));
    }

    pub fn plate_shape(&self, rect: Rect, edge: Color32) -> RectShape {
        RectShape::new(rect, 4.0, self.look.panel, Stroke::new(1.0, edge), StrokeKind::Inside)
    }

    pub fn bar(&self, rect: Rect, share: f32, tint: Color32) {
        self.painter.rect_filled(rect, 1.5, self.look.well.lerp_to_gamma(tint, 0.12));
        if share > 0.0 {
            self.painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share.min(1.0)), 1.5, tint);
        }
    }

    pub fn icon(&self, icon: Icon, center: Pos2, radius: f32, tint: Color32) {
        for ends in icons::segments(icon, Vec2::new(center.x, center.y), radius) {
            self.painter.line_segment(
                ends.map(|end| Pos2::new(end.x, end.y)),
                Stroke::new(1.0 + radius * 0.08, tint),
            );
        }
    }

    /// A key's name in a key's outline, starting at `left`. Gives its right edge.
    pub fn keycap(&self, left: Pos2, name: &str, tint: Color32) -> f32 {
        let rect = Align2::LEFT_CENTER.anchor_size(left, vec2(self.keycap_width(name), 18.0));
        self.painter.rect(rect, 3.0, self.look.well, Stroke::new(1.0, tint), StrokeKind::Inside);
        self.painter.text(rect.center(), Align2::CENTER_CENTER, name, font(10.5), tint);
        rect.right()
    }

    pub fn keycap_width(&self, name: &str) -> f32 {
        (self.width_of(name, 10.5) + 10.0).max(18.0)
    }
}

/// 1 until the last `fade` seconds of `life`, then falling to 0.
pub fn fading(age: f32, life: f32, fade: f32) -> f32 {
    ((life - age) / fade).clamp(0.0, 1.0)
}
