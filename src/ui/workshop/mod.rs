//! The workshop's screen: the text on the left, and what it does on the right.

mod bench;
mod editor;
mod forecast;
mod hazard;
mod maps;
mod plots;

use std::path::PathBuf;

use bevy_egui::egui::{self, Id, Rect, RichText, Ui};

use super::Desk;
use super::look::{Look, display};
use super::menus::Menus;
use super::widgets::tool;
use crate::contest::Choice;
use crate::director::Director;
use crate::input::Action;
use crate::text::plain;
use crate::workshop::{self, Drafts, Forecaster};
use bench::Bench;

/// Matches in a forecast, for each side of the comparison.
const FORECAST_MATCHES: usize = 40;
const EDITOR_SHARE: f32 = 0.55;

pub struct Workshop {
    data_folder: Option<PathBuf>,
    drafts: Drafts,
    /// The forecast while it is closed, with the choice that it was made for.
    shelved: Option<(Choice, Forecaster)>,
    /// `None` while it is closed, and the reason if it could not open.
    bench: Option<Result<Bench, String>>,
}

impl Workshop {
    pub fn new(data_folder: Option<PathBuf>, notices: &mut Vec<String>) -> Self {
        let drafts = Drafts::open(data_folder.as_deref(), notices);
        Self { data_folder, drafts, shelved: None, bench: None }
    }

    pub fn is_moving(&self) -> bool {
        self.bench.iter().flatten().any(Bench::is_moving)
    }

    /// For when the workshop or the window closes, which is the last chance for a save that has failed.
    pub fn keep_drafts(&mut self, notices: &mut Vec<String>) {
        self.drafts.forget_failure();
        if let Some(Ok(bench)) = &self.bench {
            bench.note_drafts(&mut self.drafts);
        }
        self.drafts.store(notices);
    }

    fn open(&mut self, director: &mut Director) -> Result<Bench, String> {
        let folder = workshop::editable_folder(director, self.data_folder.as_deref())
            .map_err(|error| error.to_string())?;
        let forecaster = match self.shelved.take() {
            Some((choice, mut forecaster)) if choice == *director.choice() => {
                forecaster.resume();
                forecaster
            }
            _ => Forecaster::new(director.contest(), FORECAST_MATCHES),
        };
        Ok(Bench::new(folder, forecaster, director, &self.drafts))
    }

    pub fn notice(&mut self, desk: &mut Desk, is_open: bool, secs: f32) {
        if !is_open {
            if self.bench.is_some() {
                self.keep_drafts(&mut desk.director.notices);
                if let Some(Ok(bench)) = self.bench.take() {
                    bench.forecaster.pause();
                    self.shelved = Some((desk.director.choice().clone(), bench.forecaster));
                }
                desk.stage.set(None);
            }
            return;
        }
        if self.bench.is_none() {
            self.bench = Some(self.open(desk.director));
        }
        if let Some(Ok(bench)) = &mut self.bench {
            bench.notice(desk.director, &mut self.drafts, secs);
        }
    }

    /// Gives the part of the screen in which the arena still shows. The results stay above the y of `floor`.
    pub fn show(&mut self, ctx: &egui::Context, desk: &mut Desk, menus: &mut Menus, floor: f32) -> Rect {
        let (look, screen) = (Look::of(ctx), ctx.viewport_rect());
        let (left, right) = panes(screen);
        let Some(bench) = &mut self.bench else { return screen };
        pane(ctx, "editor", left, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("WORKSHOP").font(display(20.0)).color(look.accent));
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    if tool(ui, &format!("Close ({})", desk.key(Action::Workshop)), false).clicked() {
                        menus.back();
                    }
                    let folder = bench
                        .as_ref()
                        .map(|bench| plain(&bench.folder.display().to_string()))
                        .unwrap_or_default();
                    ui.add(egui::Label::new(RichText::new(folder).size(11.0).color(look.dim)).truncate());
                });
            });
            match bench {
                Ok(bench) => bench.show_text(ui, desk.director, &self.drafts),
                Err(why) => drop(ui.label(
                    RichText::new(format!("The workshop can't open: {}.", plain(why))).color(look.bad),
                )),
            }
        });
        bench.as_mut().map_or(right, |bench| bench.show_results(ctx, desk, right, floor))
    }
}

/// The editor's side of the screen, and the results'.
pub fn panes(screen: Rect) -> (Rect, Rect) {
    screen.split_left_right_at_fraction(EDITOR_SHARE)
}

fn pane(ctx: &egui::Context, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    egui::Area::new(Id::new(name)).fixed_pos(rect.min).constrain(false).show(ctx, |ui| {
        ui.set_clip_rect(rect);
        Look::of(ctx).frame().corner_radius(0).inner_margin(10).show(ui, |ui| {
            ui.set_width(rect.width() - 22.0);
            ui.set_height(rect.height() - 22.0);
            contents(ui);
        });
    });
}
