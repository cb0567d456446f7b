//! The meaning of the field under the caret, and a slider for the number there.

use bevy_egui::egui::{self, Ui};

use super::Editor;
use crate::config::reference;
use crate::ui::widgets::aside;
use crate::workshop::caret;

#[derive(PartialEq)]
pub enum Slide {
    Still,
    Held,
    /// With the text that it left, which is saved once it is known to load.
    LetGo(String),
}

impl Editor {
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

    pub(super) fn help(&mut self, ui: &mut Ui) {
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
