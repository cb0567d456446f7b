//! Rebinding keys and buttons.

use bevy::prelude::KeyCode;
use bevy_egui::egui;

use super::Go;
use crate::input::{Action, Binding, Bindings, Group};
use crate::settings::Settings;
use crate::ui::Desk;
use crate::ui::look::Look;
use crate::ui::widgets::{aside, button, caption, cell, dialog, scrolling};

const GAMEPAD_SLOT: usize = 2;
const SLOT_NAMES: [&str; 3] = ["first", "second", "gamepad"];

#[derive(Default)]
pub struct Controls {
    /// The action and the slot that the next press goes to.
    pub waiting: Option<(Action, usize)>,
    /// The press that was just bound must not also work the menu.
    is_deaf: bool,
    pub listens: bool,
    news: String,
}

impl Controls {
    pub fn rebind(&mut self, desk: &mut Desk) {
        let Some(((action, slot), pressed)) = self.waiting.zip(desk.actions.newest) else { return };
        (self.waiting, self.is_deaf, self.news) = (None, true, String::new());
        let binding = match pressed {
            Binding::Key(KeyCode::Backspace | KeyCode::Delete) => None,
            Binding::Key(KeyCode::Escape) if action != Action::Menu => return,
            _ if pressed.is_gamepad() != (slot == GAMEPAD_SLOT) => return,
            _ => Some(pressed),
        };
        let robbed: Vec<&str> =
            desk.settings.bindings.set(action, slot, binding).into_iter().map(Action::label).collect();
        if !robbed.is_empty() {
            self.news = format!("{} was taken from: {}.", pressed.name(), robbed.join(", "));
        }
    }

    pub fn show(&mut self, ctx: &egui::Context, settings: &mut Settings) -> Option<Go> {
        let look = Look::of(ctx);
        let listens = self.waiting.is_none() && !self.is_deaf;
        self.is_deaf &= ctx.input(|input| input.pointer.any_down());
        self.listens = listens;
        dialog(ctx, "Controls", look.accent, 600.0, |ui| {
            scrolling(ui, 120.0, |ui| {
                ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
                for action in Action::ALL {
                    match action {
                        Action::MoveUp => caption(ui, "Flying"),
                        Action::Ready => caption(ui, "At any time"),
                        Action::Pause => caption(ui, "Watching"),
                        _ => {}
                    }
                    ui.horizontal(|ui| self.row(ui, action, &settings.bindings, listens));
                }
            });
            if self.waiting.is_some() {
                aside(ui, "Press a key or button. Backspace clears it, and Esc leaves it as it is.");
            } else {
                ui.label(egui::RichText::new(&self.news).size(12.0).color(look.warning));
            }
            if button(ui, "Reset to the usual keys", "") && listens {
                (settings.bindings, self.news) = Default::default();
            }
            (button(ui, "Back", "") && listens).then_some(Go::Back)
        })
    }

    fn row(&mut self, ui: &mut egui::Ui, action: Action, bindings: &Bindings, listens: bool) {
        let look = Look::of(ui.ctx());
        let label = if action.group() == Group::Falling {
            format!("{}, in the air", action.label())
        } else {
            action.label().to_owned()
        };
        ui.allocate_ui_with_layout(
            egui::vec2(190.0, 27.0),
            egui::Layout::left_to_right(egui::Align::Center),
            |ui| {
                ui.set_min_width(190.0);
                let has_key = bindings.of(action)[..GAMEPAD_SLOT].iter().any(Option::is_some);
                ui.colored_label(if has_key { look.text } else { look.warning }, label);
            },
        );
        for (slot, binding) in bindings.of(action).into_iter().enumerate() {
            let (text, tint) = match binding {
                _ if self.waiting == Some((action, slot)) => ("press…".to_owned(), look.warning),
                Some(binding) => (binding.name(), look.text),
                None => ("–".to_owned(), look.edge),
            };
            if cell(ui, 126.0, &format!("{}, {}", action.label(), SLOT_NAMES[slot]), &text, tint).clicked()
                && listens
            {
                self.waiting = Some((action, slot));
            }
        }
    }
}
