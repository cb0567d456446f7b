//! The text editor, with its errors, its undo, and a slider for the number under the caret.

use std::ops::RangeInclusive;

use bevy_egui::egui::text::{CCursor, CCursorRange, LayoutJob};
use bevy_egui::egui::{self, Id, Key, KeyboardShortcut, Modifiers, RichText, TextEdit, Ui, vec2};

use super::highlight;
use crate::config::{Diagnostic, Label, reference};
use crate::ui::look::Look;
use crate::ui::notices;
use crate::ui::widgets::{aside, tool};
use crate::workshop::caret::{self, Surroundings};
use crate::workshop::{Document, SaveError};

const GUTTER: f32 = 34.0;
/// Below the text, in points: for the slider and the field's meaning, and for diagnostics.
const HELP_HEIGHT: f32 = 76.0;
const FAULTS_HEIGHT: f32 = 118.0;

#[derive(PartialEq)]
enum Slide {
    Still,
    Held,
    /// With the text that it left, which is saved once it is known to load.
    LetGo(String),
}

pub struct Editor {
    pub document: Document,
    pub surroundings: Surroundings,
    /// In bytes.
    caret: usize,
    /// The slider's range, fixed while the caret stays on the number that starts at that byte.
    slider: Option<(usize, RangeInclusive<f64>)>,
    slide: Slide,
    /// The last text that loaded, unless something other than the slider has broken it since.
    valid_text: Option<String>,
    /// The highlighting, with the text and the marks that it was made for.
    highlighted: (String, Vec<highlight::Mark>, LayoutJob),
    /// A byte whose line is to be brought into view.
    pub scroll_to: Option<usize>,
}

impl Editor {
    pub fn new(document: Document) -> Self {
        // On the first entry, so that there is something to see at once.
        let caret = document.text.find("\n        \"").map_or(0, |start| start + 10);
        let surroundings = caret::surroundings(&document.text, caret);
        Self {
            document,
            surroundings,
            caret,
            slider: None,
            slide: Slide::Still,
            valid_text: None,
            highlighted: Default::default(),
            scroll_to: (caret > 0).then_some(caret),
        }
    }

    fn id(&self) -> Id {
        Id::new(&self.document.path)
    }

    fn cursor(&self) -> CCursorRange {
        CCursorRange::one(CCursor::new(
            self.document.text[..self.document.text.floor_char_boundary(self.caret)].chars().count(),
        ))
    }

    /// Gives the editor's own undo history to `change`, with the text as it is now.
    fn with_history(
        &mut self,
        ctx: &egui::Context,
        change: impl FnOnce(
            &mut egui::util::undoer::Undoer<(CCursorRange, String)>,
            &(CCursorRange, String),
        ) -> Option<String>,
    ) {
        let mut state = TextEdit::load_state(ctx, self.id()).unwrap_or_default();
        let mut history = state.undoer();
        if let Some(text) = change(
            &mut history,
            &(state.cursor.char_range().unwrap_or_else(|| self.cursor()), self.document.text.clone()),
        ) {
            self.document.text = text;
        }
        state.set_undoer(history);
        state.store(ctx, self.id());
    }

    fn remember(&mut self, ctx: &egui::Context) {
        self.with_history(ctx, |history, now| {
            history.add_undo(now);
            None
        });
    }

    fn save(&mut self, overwrite: bool, notices: &mut Vec<String>) {
        if let Err(SaveError::Failed(error)) = self.document.save(overwrite) {
            notices.push(format!(
                "{} could not be saved: {error}. Your text is still here.",
                self.document.path.display()
            ));
        }
    }

    pub fn awaits_check(&self) -> bool {
        matches!(self.slide, Slide::LetGo(_))
    }

    /// Takes up whether the text as it is now loads.
    pub fn take_check(&mut self, is_valid: bool, notices: &mut Vec<String>) {
        if matches!(&self.slide, Slide::LetGo(text) if *text != self.document.text) {
            self.slide = Slide::Still;
        }
        if is_valid {
            self.valid_text.get_or_insert_default().clone_from(&self.document.text);
        } else if self.slide == Slide::Still {
            self.valid_text = None;
        }
        if !self.awaits_check() {
            return;
        }
        self.slide = Slide::Still;
        let Some(text) = &self.valid_text else {
            notices.push("The number is not saved, since the text has errors.".to_owned());
            return;
        };
        if !is_valid {
            self.document.text.clone_from(text);
            notices.push("That number is not allowed, so the slider went back to one that is.".to_owned());
        }
        if self.document.is_edited() {
            self.save(false, notices);
        }
    }

    /// Gives the place of a diagnostic that was clicked, which may be in another file.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        diagnostics: &[Diagnostic],
        notices: &mut Vec<String>,
    ) -> Option<Label> {
        if self.document.is_read_only {
            aside(ui, "Built in, so it can be read and copied, but not changed.");
        } else {
            self.toolbar(ui, notices);
        }
        let faults_height = if diagnostics.is_empty() { 0.0 } else { FAULTS_HEIGHT };
        self.text(ui, ui.available_height() - HELP_HEIGHT - faults_height, diagnostics);
        self.surroundings = caret::surroundings(&self.document.text, self.caret);
        ui.allocate_ui(vec2(ui.available_width(), HELP_HEIGHT - 12.0), |ui| {
            ui.set_min_height(HELP_HEIGHT - 12.0);
            if !self.document.is_read_only {
                self.help(ui);
            }
        });
        if diagnostics.is_empty() { None } else { faults(ui, diagnostics) }
    }

    fn toolbar(&mut self, ui: &mut Ui, notices: &mut Vec<String>) {
        let (look, ctx) = (Look::of(ui.ctx()), ui.ctx().clone());
        let asked_to_save =
            ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, Key::S)));
        ui.horizontal(|ui| {
            if self.document.has_conflict {
                ui.label(RichText::new("Another program changed this file.").color(look.warning));
                if tool(ui, "Overwrite it", false).clicked() {
                    self.save(true, notices);
                }
                if tool(ui, "Take its version", false).clicked() {
                    self.remember(&ctx);
                    self.document.revert();
                }
                return;
            }
            if tool(ui, "Save", self.document.is_edited()).on_hover_text("Ctrl+S").clicked() || asked_to_save
            {
                self.save(false, notices);
            }
            if tool(ui, "Undo", false).on_hover_text("Ctrl+Z").clicked() {
                self.with_history(&ctx, |history, now| history.undo(now).map(|(_, text)| text.clone()));
            }
            if tool(ui, "Redo", false).on_hover_text("Ctrl+Y").clicked() {
                self.with_history(&ctx, |history, now| history.redo(now).map(|(_, text)| text.clone()));
            }
            aside(
                ui,
                if self.document.is_edited() {
                    "Unsaved. Saving applies it to the match."
                } else {
                    "No unsaved changes."
                },
            );
        });
    }

    fn text(&mut self, ui: &mut Ui, height: f32, diagnostics: &[Diagnostic]) {
        let (look, id) = (Look::of(ui.ctx()), self.id());
        let is_ron = self.document.path.extension().is_some_and(|ending| ending == "ron");
        let marks = highlight::marks(diagnostics, &self.document);
        let frame = egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(3);
        frame.show(ui, |ui| {
            egui::ScrollArea::both()
                .id_salt(id)
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false)
                .show(ui, |ui| {
                    let cache = &mut self.highlighted;
                    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
                        if (cache.0.as_str(), &cache.1) != (text.as_str(), &marks)
                            || cache.2.sections.is_empty()
                        {
                            *cache = (
                                text.as_str().to_owned(),
                                marks.clone(),
                                highlight::job(text.as_str(), is_ron, &marks, look),
                            );
                        }
                        ui.painter().layout_job(cache.2.clone())
                    };
                    let frame = egui::Frame::new().inner_margin(egui::Margin {
                        left: GUTTER as i8 + 8,
                        right: 8,
                        top: 4,
                        bottom: 4,
                    });
                    // egui lets a `&str` be selected and copied, but not changed.
                    let mut fixed;
                    let buffer: &mut dyn egui::TextBuffer = if self.document.is_read_only {
                        fixed = self.document.text.as_str();
                        &mut fixed
                    } else {
                        &mut self.document.text
                    };
                    let editor =
                        TextEdit::multiline(buffer).id(id).code_editor().frame(frame).layouter(&mut layouter);
                    let output =
                        editor.desired_width(f32::INFINITY).min_size(vec2(0.0, height - 12.0)).show(ui);
                    let text = &self.document.text;
                    if let Some(cursor) = output.cursor_range {
                        self.caret = text
                            .char_indices()
                            .nth(cursor.primary.index.0)
                            .map_or(text.len(), |(byte, _)| byte);
                    }
                    let line_of = |byte: usize| {
                        text.as_bytes().iter().take(byte).filter(|&&byte| byte == b'\n').count()
                    };
                    let row_at = |line: usize| {
                        output
                            .galley
                            .rows
                            .get(line)
                            .map(|row| row.rect().translate(output.galley_pos.to_vec2()))
                    };
                    if let Some(row) =
                        self.scroll_to.filter(|_| !ui.is_sizing_pass()).and_then(|byte| row_at(line_of(byte)))
                    {
                        let start = row
                            .with_min_x(row.left() - GUTTER - 8.0)
                            .with_max_x(row.left())
                            .translate(vec2(0.0, -45.0));
                        ui.scroll_to_rect_animation(
                            start,
                            Some(egui::Align::TOP),
                            egui::style::ScrollAnimation::none(),
                        );
                        self.scroll_to = None;
                    }
                    let marked: Vec<(usize, bool)> =
                        marks.iter().map(|mark| (line_of(mark.range.start), mark.is_error)).collect();
                    let caret_line = line_of(self.caret);
                    for (line, row) in (0..)
                        .map_while(|line| Some((line, row_at(line)?)))
                        .filter(|(_, row)| ui.clip_rect().y_range().intersects(row.y_range()))
                    {
                        let mark = marked
                            .iter()
                            .find(|(marked, _)| *marked == line)
                            .map(|(_, is_error)| if *is_error { look.bad } else { look.warning });
                        let tint = mark.unwrap_or(if line == caret_line {
                            look.text
                        } else {
                            look.edge.lerp_to_gamma(look.dim, 0.4)
                        });
                        ui.painter().text(
                            egui::pos2(output.galley_pos.x - 10.0, row.center().y),
                            egui::Align2::RIGHT_CENTER,
                            line + 1,
                            egui::FontId::monospace(11.0),
                            tint,
                        );
                    }
                });
        });
    }

    fn help(&mut self, ui: &mut Ui) {
        let file = self.document.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let field = self
            .surroundings
            .field
            .as_ref()
            .filter(|_| file.ends_with(".ron"))
            .and_then(|field| reference::describe(&file, field));
        let allowed = field.map(|field| (field.allowed)()).unwrap_or_default();
        let number = self.surroundings.number.clone().and_then(|range| {
            Some((self.document.text[range.clone()].replace('_', "").parse::<f64>().ok()?, range))
        });
        if let Some((mut value, range)) = number.filter(|(value, _)| value.is_finite()) {
            let is_whole = allowed.contains("whole");
            // Rounding can put the number just past the end, which must not stretch the span under the pointer.
            let is_held = self.slide == Slide::Held;
            self.slider.take_if(|(start, span)| *start != range.start || !(is_held || span.contains(&value)));
            let span = self
                .slider
                .get_or_insert_with(|| (range.start, caret::slider_span(value, &allowed)))
                .1
                .clone();
            ui.spacing_mut().slider_width = ui.available_width();
            let slider = ui.add(
                egui::Slider::new(&mut value, span).show_value(false).clamping(egui::SliderClamping::Never),
            );
            if slider.changed() {
                if slider.drag_started() || !slider.dragged() {
                    self.remember(ui.ctx());
                }
                caret::set_number(&mut self.document.text, range.clone(), value, is_whole);
                self.caret = range.start;
            }
            // Letting go saves, so that a number can be tuned against the running match.
            if slider.dragged() {
                self.slide = Slide::Held;
            } else if is_held || slider.drag_stopped() {
                self.slide = Slide::LetGo(self.document.text.clone());
            }
        }
        match field {
            Some(field) => aside(
                ui,
                format!("{}: {} It takes {allowed}.", field.name, field.doc.trim()).replace('`', ""),
            ),
            None => aside(ui, "Put the caret on a field to see what it means, and on a number to slide it."),
        }
    }
}

/// Errors first. Gives the place of one that was clicked.
fn faults(ui: &mut Ui, diagnostics: &[Diagnostic]) -> Option<Label> {
    let errors = diagnostics.iter().filter(|it| it.is_error());
    let warnings = diagnostics.iter().filter(|it| !it.is_error());
    let mut clicked = None;
    egui::ScrollArea::both().id_salt("faults").auto_shrink(false).show(ui, |ui| {
        for diagnostic in errors.chain(warnings).take(8) {
            let shown = ui.scope(|ui| notices::diagnostic(ui, diagnostic));
            if shown.response.interact(egui::Sense::CLICK).clicked() {
                clicked = diagnostic.labels.first().cloned();
            }
        }
    });
    clicked
}
