//! The editor of one file: its parts laid out, with saving and undo.

mod highlight;
mod page;
mod slider;

use std::ops::RangeInclusive;

use bevy_egui::egui::text::{CCursor, CCursorRange, LayoutJob};
use bevy_egui::egui::{self, Id, Key, KeyboardShortcut, Modifiers, RichText, TextEdit, Ui, vec2};

use crate::config::{Diagnostic, Label};
use crate::ui::look::Look;
use crate::ui::notices;
use crate::ui::widgets::{aside, tool};
use crate::workshop::caret::{self, Surroundings};
use crate::workshop::{Document, SaveError};
use slider::Slide;

/// Below the text, in points: for the slider and the field's meaning, and for diagnostics.
const HELP_HEIGHT: f32 = 76.0;
const FAULTS_HEIGHT: f32 = 118.0;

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
        self.page(ui, ui.available_height() - HELP_HEIGHT - faults_height, diagnostics);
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
