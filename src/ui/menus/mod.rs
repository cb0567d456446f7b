//! The screens, as a stack: the top one is shown, and going back uncovers the one below.

mod controls;
mod ending;
mod replays;
mod settings;
mod setup;
mod title;

use bevy_egui::egui;

pub use title::TITLE_EDGE;

use super::Desk;
use super::look::Look;
use super::widgets::{aside, button, dialog};
use crate::director::Purpose;
use crate::input::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Title,
    Setup,
    Replays,
    Settings,
    Controls,
    Pause,
    /// The player's team is out, and the match goes on.
    Out,
    Results,
    Workshop,
}

/// What a screen asks for.
enum Go {
    To(Menu),
    Back,
    Quit,
}

#[derive(Default)]
pub struct Menus {
    stack: Vec<Menu>,
    /// The screen shown last, so that each starts afresh when it comes up.
    shown: Option<Menu>,
    setup: setup::Setup,
    replays: replays::Replays,
    controls: controls::Controls,
    ending: ending::Ending,
}

impl Menus {
    pub fn top(&self) -> Option<Menu> {
        self.stack.last().copied()
    }

    pub fn open(&mut self, menu: Menu) {
        self.stack.push(menu);
    }

    pub fn back(&mut self) {
        self.stack.pop_if(|menu| *menu != Menu::Title);
    }

    /// Puts up the news of an ending, in place of whatever else is up.
    pub fn announce(&mut self, menu: Menu) {
        self.stack = vec![menu];
    }

    /// A new session keeps the workshop up, and a new backdrop keeps the title's screens.
    pub fn reset_for(&mut self, purpose: Purpose) {
        self.ending = ending::Ending::default();
        if purpose != Purpose::Backdrop {
            self.stack.retain(|menu| *menu == Menu::Workshop);
        } else if self.stack.first() != Some(&Menu::Title) {
            self.stack = vec![Menu::Title];
        }
    }

    pub fn holds_the_match(&self) -> bool {
        self.stack.first() == Some(&Menu::Pause)
    }

    pub fn is_rebinding(&self) -> bool {
        self.controls.waiting.is_some()
    }

    /// Not while a key is being bound, nor in the frame in which it was.
    pub fn takes_keys(&self) -> bool {
        self.top() != Some(Menu::Controls) || self.controls.listens
    }

    pub fn rebind(&mut self, desk: &mut Desk) {
        self.controls.rebind(desk);
    }

    pub fn count_match(&mut self, desk: &mut Desk) {
        self.ending.count_match(desk);
    }

    /// Says whether the user asked to quit.
    pub fn show(&mut self, ctx: &egui::Context, desk: &mut Desk) -> bool {
        let top = self.top();
        let is_new = std::mem::replace(&mut self.shown, top) != top;
        if is_new {
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
        let Some(menu) = top.filter(|menu| *menu != Menu::Workshop) else { return false };
        // A fire key still held when a screen comes up must not press its first button.
        if !ctx.text_edit_focused() {
            ctx.input_mut(|input| {
                input.events.retain(|event| {
                    !matches!(
                        event,
                        egui::Event::Key { key: egui::Key::Space | egui::Key::Enter, repeat: true, .. }
                    )
                })
            });
        }
        let go = match menu {
            Menu::Title => title::show(ctx, desk),
            Menu::Setup => self.setup.show(ctx, desk, is_new),
            Menu::Replays => self.replays.show(ctx, desk, is_new),
            Menu::Settings => settings::show(ctx, desk.settings, desk.records),
            Menu::Controls => self.controls.show(ctx, desk.settings),
            Menu::Pause => pause(ctx, desk),
            Menu::Out => self.ending.show_out(ctx, desk),
            Menu::Results => self.ending.show_results(ctx, desk),
            Menu::Workshop => None,
        };
        match go {
            Some(Go::To(next)) => self.open(next),
            Some(Go::Back) => self.back(),
            Some(Go::Quit) | None => return go.is_some(),
        }
        ctx.request_repaint();
        false
    }
}

fn pause(ctx: &egui::Context, desk: &mut Desk) -> Option<Go> {
    dialog(ctx, "Paused", Look::of(ctx).accent, 320.0, |ui| {
        let mut go = button(ui, "Resume", &desk.key(Action::Menu)).then_some(Go::Back);
        if desk.director.purpose() == Purpose::Battle {
            if button(ui, "New match", "") {
                desk.director.restart(false);
            }
            if button(ui, "Restart on this seed", &desk.key(Action::Restart)) {
                desk.director.restart(true);
            }
        }
        for (label, hint, menu) in [
            ("Settings", String::new(), Menu::Settings),
            ("Workshop", desk.key(Action::Workshop), Menu::Workshop),
        ] {
            if button(ui, label, &hint) {
                go = Some(Go::To(menu));
            }
        }
        if desk.director.purpose() == Purpose::Battle && button(ui, "Back to the lobby", "") {
            desk.director.enter_lobby();
        }
        if button(ui, "Title screen", "") {
            desk.director.show_backdrop();
        }
        if button(ui, "Quit", "") {
            go = Some(Go::Quit);
        }
        if let Some(seed) = desk.director.session.seed() {
            aside(ui, format!("Seed {seed}"));
        }
        aside(ui, title::sources(desk));
        go
    })
}
