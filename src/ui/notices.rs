//! What the game has to tell the user: faults in saved files, script errors, and passing news.

use bevy_egui::egui::{self, Align2, Color32, Id, RichText, Ui};

use super::look::Look;
use super::{Desk, widgets};
use crate::config::Diagnostic;
use crate::director::{Director, Purpose};
use crate::input::Action;
use crate::text::{counted, plain};

const NEWS_SECS: f32 = 1.6;
const TROUBLE_SECS: f32 = 9.0;

#[derive(Default)]
pub struct Notices {
    /// Each with the seconds that it has left, and whether it is trouble.
    passing: Vec<(String, f32, bool)>,
    saves: u32,
    /// How many, and of which session and reload, since either may start the list afresh.
    faults_told: ((u32, u32), usize),
}

/// A diagnostic as the terminal shows it.
pub fn diagnostic(ui: &mut Ui, diagnostic: &Diagnostic) {
    let (look, text) = (Look::of(ui.ctx()), diagnostic.render(false));
    let (heading, rest) = text.split_once('\n').unwrap_or((&text, ""));
    ui.label(RichText::new(heading).color(if diagnostic.is_error() { look.bad } else { look.warning }));
    if !rest.is_empty() {
        ui.add(
            egui::Label::new(RichText::new(rest).monospace().size(11.0))
                .truncate()
                .wrap_mode(egui::TextWrapMode::Extend),
        );
    }
}

impl Notices {
    pub fn is_moving(&self) -> bool {
        self.passing.iter().any(|(_, secs, _)| *secs < NEWS_SECS + 0.1)
    }

    pub fn notice(&mut self, director: &mut Director, secs: f32) {
        self.passing.retain_mut(|(_, left, _)| {
            *left -= secs;
            *left > 0.0
        });
        self.passing.extend(director.notices.drain(..).map(|text| (plain(&text), TROUBLE_SECS, true)));
        if std::mem::replace(&mut self.saves, director.saves_applied) != director.saves_applied {
            self.passing.retain(|(.., is_trouble)| *is_trouble);
            let (done, news) = if director.session.is_live() {
                ("Applied", "Saved changes applied")
            } else if director.session.is_decided() {
                ("Saved", "Saved changes will apply to the next match")
            } else {
                ("Saved", "Saved changes will apply once playback catches up")
            };
            let warning = director.diagnostics.first().map(|found| {
                (plain(&format!("{done}, with a warning: {}", found.message)), TROUBLE_SECS, true)
            });
            self.passing.push(warning.unwrap_or_else(|| (news.to_owned(), NEWS_SECS, false)));
        }
        let (faults, list) = (director.session.script_faults(), (director.sessions, director.reloads));
        let told = if self.faults_told.0 == list { self.faults_told.1.min(faults.len()) } else { 0 };
        self.passing.extend(
            faults[told..]
                .iter()
                .take(1)
                .map(|fault| (format!("Script error: {}", fault.message), TROUBLE_SECS, true)),
        );
        self.faults_told = (list, faults.len());
        self.passing.drain(..self.passing.len().saturating_sub(3));
    }

    /// The workshop shows diagnostics itself.
    pub fn show(&self, ctx: &egui::Context, desk: &Desk, area: egui::Rect, is_in_workshop: bool) {
        let (look, director) = (Look::of(ctx), &*desk.director);
        let errors: Vec<&Diagnostic> =
            director.diagnostics.iter().filter(|found| found.is_error() && !is_in_workshop).collect();
        let waiting = Some(&director.awaiting_restart)
            .filter(|waiting| !waiting.is_empty() && director.purpose() != Purpose::Replay);
        if errors.is_empty() && waiting.is_none() && self.passing.is_empty() {
            return;
        }
        let place = egui::Area::new(Id::new("notices")).order(egui::Order::Tooltip).interactable(false);
        place
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(area.center_top() + egui::vec2(0.0, if is_in_workshop { 8.0 } else { 66.0 }))
            .show(ctx, |ui| {
                ui.set_width((area.width() - 40.0).min(560.0));
                let card = |ui: &mut Ui, tint: Color32, contents: &dyn Fn(&mut Ui)| {
                    look.frame().inner_margin(10).stroke(egui::Stroke::new(1.0, tint)).show(ui, |ui| {
                        ui.set_width(ui.available_width());
                        contents(ui);
                    });
                };
                if let Some(first) = errors.first() {
                    card(ui, look.bad, &|ui| {
                        egui::ScrollArea::horizontal()
                            .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
                            .show(ui, |ui| diagnostic(ui, first));
                        widgets::aside(
                            ui,
                            format!(
                                "{}. The last good config is running until the files are mended.",
                                counted(errors.len(), "error")
                            ),
                        );
                    });
                }
                if let Some(waiting) = waiting {
                    let text = format!(
                        "A change to {} needs a restart. {} restarts on the same seed.",
                        waiting.join(" and "),
                        desk.key(Action::Restart)
                    );
                    card(ui, look.warning, &|ui| drop(ui.label(&text)));
                }
                for (text, _, is_trouble) in &self.passing {
                    card(ui, if *is_trouble { look.warning } else { look.good }, &|ui| drop(ui.label(text)));
                }
            });
    }
}
