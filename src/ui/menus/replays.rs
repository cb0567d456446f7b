//! The list of saved matches.

use std::time::SystemTime;

use bevy_egui::egui;

use super::Go;
use crate::replay::Recording;
use crate::replay::library::{Entry, RECENT_MATCHES};
use crate::text::{clock, counted, plain};
use crate::ui::Desk;
use crate::ui::look::Look;
use crate::ui::widgets::{aside, button, cell, dialog, scrolling};

#[derive(Default)]
pub struct Replays {
    /// Each with its summary, once it has been read.
    entries: Vec<(Entry, Option<String>)>,
}

fn ago(saved: SystemTime) -> String {
    let minutes = saved.elapsed().map_or(0, |since| since.as_secs() as usize / 60);
    match minutes {
        0 => "just now".to_owned(),
        1..60 => format!("{} ago", counted(minutes, "minute")),
        60..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        _ => format!("{} ago", counted(minutes / 1440, "day")),
    }
}

fn summary(entry: &Entry) -> String {
    let recording = match Recording::open(&entry.path) {
        Ok(recording) => recording,
        Err(error) => {
            return plain(&format!("{}: {error}", entry.path.file_name().unwrap_or_default().display()));
        }
    };
    let (scene, result) =
        (recording.first_scene(), recording.result.as_ref().filter(|result| result.verdict.is_some()));
    let ending = match (result, recording.header.choice.has_player) {
        (None, _) => "Left unfinished".to_owned(),
        (Some(result), true) => format!("You came #{} of {}", result.teams[0].place, result.teams.len()),
        (Some(result), false) => {
            result.winner().map_or("A draw".to_owned(), |team| format!("{} won", scene.team_name(team)))
        }
    };
    format!(
        "{ending} · {} · seed {} · {}",
        clock(scene.secs(recording.last_cycle())),
        recording.header.seed,
        ago(entry.saved)
    )
}

impl Replays {
    pub fn show(&mut self, ctx: &egui::Context, desk: &mut Desk, is_new: bool) -> Option<Go> {
        if is_new {
            self.entries = desk
                .director
                .library
                .iter()
                .flat_map(|library| library.list())
                .map(|entry| (entry, None))
                .collect();
        }
        // One a frame, so that a long list doesn't hold up the window.
        if let Some((entry, unread)) = self.entries.iter_mut().find(|(_, summary)| summary.is_none()) {
            *unread = Some(summary(entry));
            ctx.request_repaint();
        }
        let look = Look::of(ctx);
        dialog(ctx, "Replays", look.accent, 600.0, |ui| {
            scrolling(ui, 110.0, |ui| {
                for (entry, summary) in &mut self.entries {
                    ui.horizontal(|ui| row(ui, desk, entry, summary.as_deref().unwrap_or("…")));
                }
            });
            if self.entries.is_empty() {
                ui.label("No matches yet. Each one that you play or watch is saved here.");
            }
            let folder = desk
                .director
                .library
                .as_ref()
                .map_or("nowhere, since there is no home folder".to_owned(), |it| {
                    it.folder().display().to_string()
                });
            aside(
                ui,
                plain(&format!(
                    "The last {RECENT_MATCHES} matches, and any that you keep. They are in {folder}"
                )),
            );
            button(ui, "Back", "").then_some(Go::Back)
        })
    }
}

fn row(ui: &mut egui::Ui, desk: &mut Desk, entry: &mut Entry, summary: &str) {
    let look = Look::of(ui.ctx());
    if cell(ui, ui.available_width() - 84.0, summary, summary, look.text).clicked() {
        match Recording::open(&entry.path) {
            Ok(recording) => desk.director.watch_replay(recording),
            Err(error) => desk.director.notices.push(format!("That replay can't be played: {error}")),
        }
    }
    let (label, tint) = if entry.is_kept { ("Kept", look.good) } else { ("Keep", look.dim) };
    if cell(ui, 72.0, label, label, tint).clicked()
        && !entry.is_kept
        && let Some(path) = desk.director.keep_replay(&entry.path)
    {
        (entry.path, entry.is_kept) = (path, true);
    }
}
