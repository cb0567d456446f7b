//! How it ended: for the player's team, and for the match.

use bevy_egui::egui::{self, Color32, RichText, Ui};

use super::Go;
use crate::director::{Purpose, Seat, verdict_words};
use crate::frame::MatchResult;
use crate::input::Action;
use crate::text::clock;
use crate::ui::look::{Look, color, display, font};
use crate::ui::widgets::{aside, button, dialog, scrolling};
use crate::ui::words::blame;
use crate::ui::{Desk, timeline};

const RESULTS_SECS: f64 = 20.0;

#[derive(Default)]
pub struct Ending {
    /// The standings when the player's part ended.
    standings: Option<MatchResult>,
    /// The personal bests that were broken, or `None` if this match doesn't count toward them.
    bests: Option<Vec<&'static str>>,
    is_kept: bool,
    /// When the results send everyone back to the lobby, by egui's clock. Any key or click stops that.
    leaves_at: Option<f64>,
    is_lingering: bool,
}

impl Ending {
    /// Counts the match toward the player's records, once. Only the stock game counts.
    pub fn count_match(&mut self, desk: &mut Desk) {
        let session = &desk.director.session;
        let Some(seat) = session.seat.as_ref().filter(|_| self.standings.is_none()) else { return };
        self.standings = session.standings();
        if let Some(result) = self.standings.as_ref().filter(|it| !it.changed_in_flight)
            && desk.director.began_as_stock()
        {
            let team = session.scene().team_of(seat.fighter);
            self.bests = Some(desk.records.add(
                result.teams[team].place,
                result.winner() == Some(team),
                seat.kills,
                seat.damage_dealt as u32,
            ));
        }
    }

    fn own_figures(&self, ui: &mut Ui, desk: &Desk, seat: &Seat) {
        let (look, records, Some(result)) = (Look::of(ui.ctx()), &desk.records, &self.standings) else {
            return;
        };
        let place = result.teams[desk.director.session.scene().team_of(seat.fighter)].place;
        let figures = [
            ("place", format!("#{place}"), format!("#{}", records.best_place.unwrap_or(place))),
            ("kills", seat.kills.to_string(), records.most_kills.to_string()),
            ("damage", (seat.damage_dealt as u32).to_string(), records.most_damage.to_string()),
        ];
        ui.columns(3, |columns| {
            for (ui, (name, value, best)) in columns.iter_mut().zip(figures) {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new(name.to_uppercase()).font(font(10.0)).color(look.dim));
                ui.label(RichText::new(value).font(display(30.0)).color(look.text));
                match &self.bests {
                    Some(bests) if bests.contains(&name) => {
                        drop(ui.label(RichText::new("New best").size(11.5).color(look.warning)))
                    }
                    Some(_) => aside(ui, format!("Best {best}")),
                    None => {}
                }
            }
        });
        if self.bests.is_none() {
            aside(ui, "Bests need stock rules, on normal or hard.");
        }
        if seat.had_help {
            aside(ui, "What the autopilot dealt is not counted.");
        }
        if let Some(death) = seat.deaths.last().filter(|_| seat.is_out) {
            ui.label(format!(
                "Destroyed by {}, at {}.",
                blame(desk, death.cause, death.killer),
                clock(desk.director.session.scene().secs(death.cycle))
            ));
        }
        ui.add_space(4.0);
    }

    pub fn show_out(&self, ctx: &egui::Context, desk: &mut Desk) -> Option<Go> {
        let seat = desk.director.session.seat.clone()?;
        dialog(ctx, "Your team is out", Look::of(ctx).bad, 360.0, |ui| {
            self.own_figures(ui, desk, &seat);
            let go = button(ui, "Watch the rest", &desk.key(Action::Menu)).then_some(Go::Back);
            next_steps(ui, desk, "").or(go)
        })
    }

    pub fn show_results(&mut self, ctx: &egui::Context, desk: &mut Desk) -> Option<Go> {
        let (look, session) = (Look::of(ctx), &desk.director.session);
        let (result, seat, scene) = (session.result.clone()?, session.seat.clone(), session.scene().clone());
        let own_team = seat.as_ref().map(|seat| scene.team_of(seat.fighter));
        let heading = match result.verdict {
            Some(verdict) => verdict_words(&scene, verdict, own_team).0,
            None => "Left unfinished".to_owned(),
        };
        let tint = match result.winner() {
            Some(team) if Some(team) == own_team => look.accent,
            Some(team) if own_team.is_none() => color(desk.sides().ink(team * scene.team_size)),
            _ => look.text,
        };
        self.is_lingering |=
            !desk.director.is_from_lobby || (self.leaves_at.is_some() && desk.actions.newest.is_some());
        let now = ctx.input(|input| input.time);
        let secs_left = (!self.is_lingering).then(|| *self.leaves_at.get_or_insert(now + RESULTS_SECS) - now);
        if secs_left.is_some_and(|left| left <= 0.0) {
            desk.director.enter_lobby();
            return None;
        }
        let countdown = secs_left.map(|left| format!("in {:.0} s", left.ceil())).unwrap_or_default();
        dialog(ctx, &heading, tint, 740.0, |ui| {
            let mut go = None;
            ui.columns(2, |columns| {
                let ui = &mut columns[0];
                if let Some(seat) = &seat {
                    self.own_figures(ui, desk, seat);
                }
                go = next_steps(ui, desk, &countdown).or(self.replay_steps(ui, desk));
                let changed = if result.changed_in_flight {
                    " The rules or scripts were changed while it ran."
                } else {
                    ""
                };
                aside(ui, format!("Seed {}, {}.{changed}", result.seed, clock(scene.secs(result.cycles))));
                let name = |team: usize| {
                    if Some(team) == own_team {
                        ("Your team".to_owned(), look.accent)
                    } else {
                        (scene.team_name(team), look.text)
                    }
                };
                scrolling(&mut columns[1], 40.0, |ui| standings(ui, &result, name));
            });
            go
        })
    }

    fn replay_steps(&mut self, ui: &mut Ui, desk: &mut Desk) -> Option<Go> {
        let rewinds = button(ui, "Watch the replay", "");
        if rewinds {
            desk.director.session.seek(0);
            desk.director.session.playback = Default::default();
        }
        if let Some(path) = desk.director.saved_as.clone()
            && button(ui, if self.is_kept { "Replay kept" } else { "Keep the replay" }, "")
            && !self.is_kept
        {
            self.is_kept = desk.director.keep_replay(&path).is_some();
        }
        if button(ui, "Title screen", "") {
            desk.director.show_backdrop();
        }
        rewinds.then_some(Go::Back)
    }
}

fn next_steps(ui: &mut Ui, desk: &mut Desk, countdown: &str) -> Option<Go> {
    let seat = desk.director.session.seat.clone();
    if seat.is_some() && button(ui, "Back to the lobby", countdown) {
        desk.director.enter_lobby();
    }
    if desk.director.purpose() != Purpose::Replay && button(ui, "New match", &desk.key(Action::Ready)) {
        desk.director.restart(false);
    }
    let replays = seat.is_some_and(|seat| !seat.deaths.is_empty()) && button(ui, "Replay your death", "");
    if replays {
        timeline::replay_death(desk);
    }
    replays.then_some(Go::Back)
}

fn standings(ui: &mut Ui, result: &MatchResult, name: impl Fn(usize) -> (String, Color32)) {
    let look = Look::of(ui.ctx());
    let mut teams: Vec<_> = result.teams.iter().enumerate().collect();
    teams.sort_by_key(|(_, team)| team.place);
    let line = |ui: &mut Ui, cells: [String; 4], tint: Color32, fill: Color32| {
        let (rect, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 21.0), egui::Sense::hover());
        let rect = rect.with_min_x(rect.left() + 16.0);
        ui.painter().rect_filled(rect, 2.0, fill);
        let columns = [
            (26.0, egui::Align2::RIGHT_CENTER),
            (40.0, egui::Align2::LEFT_CENTER),
            (rect.width() - 84.0, egui::Align2::RIGHT_CENTER),
            (rect.width() - 10.0, egui::Align2::RIGHT_CENTER),
        ];
        for (text, (x, align)) in cells.into_iter().zip(columns) {
            ui.painter().text(
                rect.left_center() + egui::vec2(x, 0.0),
                align,
                text.chars().take(24).collect::<String>(),
                font(12.5),
                tint,
            );
        }
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    line(ui, ["#", "Team", "Kills", "Damage"].map(str::to_owned), look.dim, Color32::TRANSPARENT);
    for (row, (index, team)) in teams.into_iter().enumerate() {
        let (name, tint) = name(index);
        let (place, tint, fill) = match row % 2 {
            _ if result.winner() == Some(index) => {
                ("★".to_owned(), look.warning, look.well.lerp_to_gamma(look.warning, 0.16))
            }
            0 => (team.place.to_string(), tint, look.well),
            _ => (team.place.to_string(), tint, Color32::TRANSPARENT),
        };
        line(ui, [place, name, team.kills.to_string(), (team.damage_dealt as u32).to_string()], tint, fill);
    }
}
