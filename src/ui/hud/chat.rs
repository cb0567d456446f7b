//! The chat window, at the bottom left.

use bevy::prelude::KeyCode;
use bevy_egui::egui::{self, Align2, Color32, Id, Key, Rect, Shape, TextFormat, text::LayoutJob, vec2};

use super::pen::{Pen, fading};
use super::vitals;
use crate::director::{ChatLine, Speaker};
use crate::input::{Action, Binding};
use crate::limits;
use crate::ui::Desk;
use crate::ui::look::font;
use crate::ui::words::fighter_name;

const SHOWN_SECS: f32 = 8.0;
/// Its greatest height in points, while it is open and while it isn't.
const HEIGHTS: (f32, f32) = (190.0, 105.0);
const FIELD_HEIGHT: f32 = 26.0;

#[derive(Default)]
pub struct ChatBox {
    /// What is being typed.
    typing: Option<String>,
    just_opened: bool,
}

impl ChatBox {
    pub fn command(&mut self, desk: &Desk) {
        if self.typing.is_none()
            && (desk.actions.pressed(Action::Chat)
                || desk.actions.newest == Some(Binding::Key(KeyCode::Slash)))
        {
            (self.typing, self.just_opened) = (Some(String::new()), true);
        }
    }

    /// Gives a line once it is sent.
    pub fn show(&mut self, pen: &Pen) -> Option<String> {
        let is_open = self.typing.is_some() || pen.desk.director.lobby.is_some();
        let width = ((pen.area.width() - vitals::SIZE.x) / 2.0 - 14.0).min(360.0);
        // Where the vitals leave no room beside them, it goes above.
        let (width, raised) = if width < 200.0 { (260.0, vitals::SIZE.y + 80.0) } else { (width, 0.0) };
        let rect = Align2::LEFT_BOTTOM.anchor_size(
            pen.area.left_bottom() - vec2(0.0, raised),
            vec2(width, if is_open { HEIGHTS.0 } else { HEIGHTS.1 }),
        );
        if !is_open {
            paint_lines(pen, rect.shrink2(vec2(5.0, 0.0)), false);
            return None;
        }
        let plate = pen.painter.add(Shape::Noop);
        let field = rect.shrink(6.0).with_min_y(rect.bottom() - FIELD_HEIGHT - 6.0);
        let top = paint_lines(pen, rect.shrink(9.0).with_max_y(field.top() - 4.0), true);
        pen.painter.set(plate, pen.plate_shape(rect.with_min_y(top - 9.0), pen.look.well));
        let Some(text) = &mut self.typing else {
            pen.painter.text(
                field.left_center() + vec2(3.0, 0.0),
                Align2::LEFT_CENTER,
                format!("{} to chat", pen.desk.key(Action::Chat)),
                font(11.5),
                pen.look.edge.lerp_to_gamma(pen.look.dim, 0.5),
            );
            return None;
        };
        let (ctx, id) = (pen.painter.ctx(), Id::new("chat line"));
        if std::mem::take(&mut self.just_opened) {
            // The key that opened it must not also send it, or be typed into it unless it is the slash.
            ctx.input_mut(|input| {
                input.events.retain(|event| {
                    !matches!(event, egui::Event::Key { .. })
                        && !matches!(event, egui::Event::Text(typed) if !typed.starts_with('/'))
                })
            });
        }
        let (sent, dropped) =
            ctx.input(|input| (input.key_pressed(Key::Enter), input.key_pressed(Key::Escape)));
        ctx.memory_mut(|memory| memory.request_focus(id));
        egui::Area::new(Id::new("chat")).fixed_pos(field.min).show(ctx, |ui| {
            ui.add(
                egui::TextEdit::singleline(text)
                    .id(id)
                    .desired_width(field.width() - 8.0)
                    .margin(4)
                    .char_limit(limits::SAY_CHARS),
            );
        });
        if sent || dropped {
            ctx.memory_mut(|memory| memory.surrender_focus(id));
            return self.typing.take().filter(|_| sent);
        }
        None
    }
}

/// From the bottom up. Gives the top of the last that fits.
fn paint_lines(pen: &Pen, rect: Rect, is_open: bool) -> f32 {
    let mut bottom = rect.bottom();
    for ChatLine { speaker, text, age, .. } in pen.desk.director.chat.lines().iter().rev() {
        let opacity = if is_open { 1.0 } else { fading(*age, SHOWN_SECS, 1.0) };
        let (name, tint, text_tint) = match *speaker {
            Speaker::Game => (String::new(), pen.look.accent, pen.look.accent),
            Speaker::Player => ("You: ".to_owned(), Color32::WHITE, pen.look.text),
            Speaker::Fighter(id) if id < pen.frame.fighters.len() => {
                (format!("{}: ", fighter_name(pen.desk, id)), pen.tint(id), pen.look.text)
            }
            Speaker::Fighter(_) => continue,
        };
        let mut job = LayoutJob::default();
        job.wrap.max_width = rect.width();
        job.append(&name, 0.0, TextFormat::simple(font(11.5), tint.gamma_multiply(opacity)));
        job.append(text, 0.0, TextFormat::simple(font(11.5), text_tint.gamma_multiply(opacity)));
        let galley = pen.painter.layout_job(job);
        let corner = egui::pos2(rect.left(), bottom - galley.size().y - 2.0);
        if corner.y < rect.top() || opacity == 0.0 {
            break;
        }
        bottom = corner.y;
        if !is_open {
            let strip = Rect::from_min_size(corner, galley.size()).expand2(vec2(5.0, 1.0));
            pen.painter.rect_filled(strip, 3.0, pen.look.panel.gamma_multiply(0.85 * opacity));
        }
        pen.painter.galley(corner, galley, pen.look.text);
    }
    bottom
}
