//! What the game has to tell the user: faults in saved files, script errors, and passing news.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Align2, Color32, Id, Rect, RichText, Ui, vec2};

use super::look::{Look, font};
use super::{Desk, widgets};
use crate::config::Diagnostic;
use crate::director::{Director, Purpose};
use crate::input::Action;
use crate::text::{counted, plain};

const NEWS_SECS: f32 = 1.6;
const TROUBLE_SECS: f32 = 9.0;

/// Between the notices and what is around them, in points.
const GAP: f32 = 4.0;

/// Where the notices go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// All of them, under the stage timer.
    OverArena,
    /// Only one, and short, so that the tallest dialog still fits in the smallest window.
    AboveDialog,
    /// Without errors, which the workshop shows itself.
    BelowWorkshop,
}

struct Passing {
    text: String,
    secs_left: f32,
    is_trouble: bool,
}

impl Passing {
    fn news(text: &str) -> Self {
        Self { text: text.to_owned(), secs_left: NEWS_SECS, is_trouble: false }
    }

    fn trouble(text: &str) -> Self {
        Self { text: plain(text), secs_left: TROUBLE_SECS, is_trouble: true }
    }
}

#[derive(Default)]
pub struct Notices {
    /// Oldest first.
    passing: Vec<Passing>,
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
                .wrap_mode(egui::TextWrapMode::Extend),
        );
    }
}

/// A diagnostic in one line, without the text that it quotes.
fn summary(diagnostic: &Diagnostic) -> String {
    let place = diagnostic.labels.first().map(|label| format!("{}:{}: ", label.source.path, label.line()));
    let help = diagnostic.help.as_ref().map(|help| format!(" ({help})"));
    plain(&format!("{}{}{}", place.unwrap_or_default(), diagnostic.message, help.unwrap_or_default()))
}

fn card(ui: &mut Ui, tint: Color32, contents: impl FnOnce(&mut Ui)) {
    Look::of(ui.ctx()).frame().inner_margin(10).stroke(egui::Stroke::new(1.0, tint)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

fn text_card(ui: &mut Ui, tint: Color32, text: String, place: Place) {
    let mut job = LayoutJob::simple(text, font(13.0), Look::of(ui.ctx()).text, f32::INFINITY);
    job.wrap.max_rows = if place == Place::AboveDialog { 3 } else { 8 };
    card(ui, tint, |ui| drop(ui.label(job)));
}

impl Notices {
    pub fn is_moving(&self) -> bool {
        self.passing.iter().any(|it| it.secs_left < NEWS_SECS + 0.1)
    }

    /// Where room is short only the newest is shown, and the rest wait with their time unspent.
    fn first_shown(&self, place: Place) -> usize {
        if place == Place::OverArena { 0 } else { self.passing.len().saturating_sub(1) }
    }

    pub fn notice(&mut self, director: &mut Director, place: Place, secs: f32) {
        let first_shown = self.first_shown(place);
        self.passing[first_shown..].iter_mut().for_each(|it| it.secs_left -= secs);
        self.passing.retain(|it| it.secs_left > 0.0);
        self.passing.extend(director.notices.drain(..).map(|text| Passing::trouble(&text)));
        if std::mem::replace(&mut self.saves, director.saves_applied) != director.saves_applied {
            self.passing.retain(|it| it.is_trouble);
            let (done, news) = if director.session.is_live() {
                ("Applied", "Saved changes applied")
            } else if director.session.is_decided() {
                ("Saved", "Saved changes will apply to the next match")
            } else {
                ("Saved", "Saved changes will apply once playback catches up")
            };
            self.passing.push(match director.diagnostics.first() {
                Some(found) => Passing::trouble(&format!("{done}, with a warning: {}", found.message)),
                None => Passing::news(news),
            });
        }
        let (faults, list) = (director.session.script_faults(), (director.sessions, director.reloads));
        let told = if self.faults_told.0 == list { self.faults_told.1 } else { 0 };
        self.passing.extend(
            faults.get(told).map(|fault| Passing::trouble(&format!("Script error: {}", fault.message))),
        );
        self.faults_told = (list, faults.len());
        self.passing.drain(..self.passing.len().saturating_sub(3));
    }

    /// Shows them within `area`, and gives the part of it that they leave clear.
    pub fn show(&self, ctx: &egui::Context, desk: &Desk, area: Rect, place: Place) -> Rect {
        let (look, director) = (Look::of(ctx), &*desk.director);
        let errors: Vec<&Diagnostic> =
            director.diagnostics.iter().filter(|it| it.is_error() && place != Place::BelowWorkshop).collect();
        let mut texts: Vec<(Color32, String)> = Vec::new();
        if !director.awaiting_restart.is_empty() && director.purpose() != Purpose::Replay {
            let (waiting, key) = (director.awaiting_restart.join(" and "), desk.key(Action::Restart));
            let text = format!("A change to {waiting} needs a restart. {key} restarts on the same seed.");
            texts.push((look.warning, text));
        }
        let mut quoted_error = errors.first().copied();
        let meanwhile = format!(
            "{}. The last good config is running until the files are mended.",
            counted(errors.len(), "error")
        );
        if let Some(error) = quoted_error.take_if(|_| place == Place::AboveDialog) {
            texts.push((look.bad, format!("{}\n{meanwhile}", summary(error))));
        }
        for passing in &self.passing[self.first_shown(place)..] {
            texts.push((if passing.is_trouble { look.warning } else { look.good }, passing.text.clone()));
        }
        if place == Place::AboveDialog {
            texts.drain(..texts.len().saturating_sub(1));
        }
        if quoted_error.is_none() && texts.is_empty() {
            return area;
        }

        let (pivot, offset, widest) = match place {
            Place::OverArena => (Align2::CENTER_TOP, 66.0, 560.0),
            Place::AboveDialog => (Align2::CENTER_TOP, GAP, 780.0),
            Place::BelowWorkshop => (Align2::CENTER_BOTTOM, -GAP, 560.0),
        };
        let layer = egui::Area::new(Id::new("notices")).order(egui::Order::Tooltip).interactable(false);
        let shown =
            layer.pivot(pivot).fixed_pos(pivot.pos_in_rect(&area) + vec2(0.0, offset)).show(ctx, |ui| {
                ui.set_width((area.width() - 40.0).min(widest));
                if let Some(error) = quoted_error {
                    card(ui, look.bad, |ui| {
                        egui::ScrollArea::horizontal()
                            .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
                            .show(ui, |ui| diagnostic(ui, error));
                        widgets::aside(ui, meanwhile);
                    });
                }
                for (tint, text) in texts {
                    text_card(ui, tint, text, place);
                }
            });
        let covered = shown.response.rect.expand(GAP);
        if place == Place::BelowWorkshop {
            area.with_max_y(covered.top())
        } else {
            area.with_min_y(covered.bottom())
        }
    }
}
