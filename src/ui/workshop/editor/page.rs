//! The text itself, in colour and with numbered lines.

use bevy_egui::egui::text_edit::TextEditOutput;
use bevy_egui::egui::{self, Rect, TextEdit, Ui, vec2};

use super::Editor;
use super::highlight::{self, Mark};
use crate::config::Diagnostic;
use crate::ui::look::Look;

/// From the left edge to the text, in points.
const GUTTER: f32 = 42.0;

impl Editor {
    pub(super) fn page(&mut self, ui: &mut Ui, height: f32, diagnostics: &[Diagnostic]) {
        let marks = highlight::marks(diagnostics, &self.document);
        let frame = egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(3);
        let area = egui::ScrollArea::both().id_salt(self.id()).auto_shrink(false);
        frame.show(ui, |ui| {
            area.max_height(height).min_scrolled_height(height).show(ui, |ui| {
                let shown = self.edit_text(ui, height, &marks);
                if let Some(cursor) = shown.cursor_range {
                    let text = &self.document.text;
                    self.caret =
                        text.char_indices().nth(cursor.primary.index.0).map_or(text.len(), |(byte, _)| byte);
                }
                self.scroll(ui, &shown);
                self.number_lines(ui, &shown, &marks);
            });
        });
    }

    fn edit_text(&mut self, ui: &mut Ui, height: f32, marks: &[Mark]) -> TextEditOutput {
        let (look, id) = (Look::of(ui.ctx()), self.id());
        let is_ron = self.document.path.extension().is_some_and(|ending| ending == "ron");
        let cache = &mut self.highlighted;
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
            let text = text.as_str();
            if cache.0 != text || cache.1 != marks || cache.2.sections.is_empty() {
                *cache = (text.to_owned(), marks.to_vec(), highlight::job(text, is_ron, marks, look));
            }
            ui.painter().layout_job(cache.2.clone())
        };
        let frame =
            egui::Frame::new().inner_margin(egui::Margin { left: GUTTER as i8, right: 8, top: 4, bottom: 4 });
        // egui lets a `&str` be selected and copied, but not changed.
        let mut fixed;
        let buffer: &mut dyn egui::TextBuffer = if self.document.is_read_only {
            fixed = self.document.text.as_str();
            &mut fixed
        } else {
            &mut self.document.text
        };
        let editor = TextEdit::multiline(buffer).id(id).code_editor().frame(frame).layouter(&mut layouter);
        editor.desired_width(f32::INFINITY).min_size(vec2(0.0, height - 12.0)).show(ui)
    }

    /// Counted from 0.
    fn line_of(&self, byte: usize) -> usize {
        self.document.text.bytes().take(byte).filter(|&byte| byte == b'\n').count()
    }

    fn scroll(&mut self, ui: &Ui, shown: &TextEditOutput) {
        let wanted = self.scroll_to.filter(|_| !ui.is_sizing_pass());
        if let Some(row) = wanted.and_then(|byte| row_of(shown, self.line_of(byte))) {
            let start =
                row.with_min_x(row.left() - GUTTER).with_max_x(row.left()).translate(vec2(0.0, -45.0));
            ui.scroll_to_rect_animation(start, Some(egui::Align::TOP), egui::style::ScrollAnimation::none());
            self.scroll_to = None;
        }
    }

    fn number_lines(&self, ui: &Ui, shown: &TextEditOutput, marks: &[Mark]) {
        let (look, caret_line) = (Look::of(ui.ctx()), self.line_of(self.caret));
        let marked: Vec<(usize, bool)> =
            marks.iter().map(|mark| (self.line_of(mark.range.start), mark.is_error)).collect();
        let rows = (0..).map_while(|line| Some((line, row_of(shown, line)?)));
        for (line, row) in rows.filter(|(_, row)| ui.clip_rect().y_range().intersects(row.y_range())) {
            let tint = match marked.iter().find(|(marked, _)| *marked == line) {
                Some((_, true)) => look.bad,
                Some((_, false)) => look.warning,
                None if line == caret_line => look.text,
                None => look.edge.lerp_to_gamma(look.dim, 0.4),
            };
            let place = egui::pos2(shown.galley_pos.x - 10.0, row.center().y);
            ui.painter().text(
                place,
                egui::Align2::RIGHT_CENTER,
                line + 1,
                egui::FontId::monospace(11.0),
                tint,
            );
        }
    }
}

/// Where a line, counted from 0, is on the screen.
fn row_of(shown: &TextEditOutput, line: usize) -> Option<Rect> {
    shown.galley.rows.get(line).map(|row| row.rect().translate(shown.galley_pos.to_vec2()))
}
