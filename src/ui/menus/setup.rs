//! Match set-up: mods, difficulty, teams, seed and the wingmates' script.

use bevy_egui::egui::{self, RichText};

use super::Go;
use crate::config::{self, Diagnostic, Unsaved};
use crate::contest::{Choice, load_crew};
use crate::script::Difficulty;
use crate::text::{capitalised, plain};
use crate::ui::Desk;
use crate::ui::look::Look;
use crate::ui::widgets::{button, caption, choice, dialog, digits, footnote, scrolling, switch};

const TEAM_COUNTS: [u32; 10] = [2, 3, 4, 6, 8, 12, 16, 24, 32, 64];

#[derive(Default)]
pub struct Setup {
    /// Each mod that can be chosen, with what its `game.ron` says of it.
    mods: Vec<(String, String)>,
    seed: String,
    /// What the wingmates' script says of itself.
    about_wingmates: String,
    /// Why the last change was not made.
    refusal: Option<Diagnostic>,
}

impl Setup {
    fn start(&mut self, desk: &Desk) {
        let (chosen, mut known) =
            (&desk.director.choice().config, config::list_mods(&desk.director.choice().config.base_folder()));
        known.extend(chosen.mods.iter().cloned().zip(desk.director.folders().iter().skip(1).cloned()));
        let about = |folder: &config::Folder| {
            let source = folder.read("game.ron", &Unsaved::new()).ok()??;
            Some(plain(source.text.lines().next()?.strip_prefix("//")?.trim()))
        };
        self.mods =
            known.iter().map(|(name, folder)| (name.clone(), about(folder).unwrap_or_default())).collect();
        self.seed = desk.director.next_seed.map(|seed| seed.to_string()).unwrap_or_default();
        self.refusal = None;
        self.describe_wingmates(desk);
    }

    fn describe_wingmates(&mut self, desk: &Desk) {
        let config = &desk.director.contest().config;
        let name =
            desk.director.choice().teams.first().map_or(config.game.wingmate.name.as_str(), String::as_str);
        self.about_wingmates = load_crew(name, Difficulty::Normal, config, &Unsaved::new())
            .map(|crew| crew.script.about())
            .unwrap_or_default();
    }

    pub fn show(&mut self, ctx: &egui::Context, desk: &mut Desk, is_new: bool) -> Option<Go> {
        if is_new {
            self.start(desk);
        }
        let (look, mut wanted) = (Look::of(ctx), desk.director.choice().clone());
        dialog(ctx, "Match set-up", look.accent, 500.0, |ui| {
            scrolling(ui, 130.0, |ui| self.options(ui, desk, &mut wanted));
            if wanted != *desk.director.choice() {
                self.refusal = desk
                    .director
                    .choose(wanted)
                    .err()
                    .and_then(|found| found.into_iter().find(Diagnostic::is_error));
                self.describe_wingmates(desk);
            }
            desk.director.next_seed = self.seed.parse().ok();
            if let Some(refusal) = &self.refusal {
                ui.label(
                    RichText::new(format!("That can't be played: {}.", plain(&refusal.message)))
                        .color(look.bad),
                );
            }
            ui.add_space(4.0);
            if button(ui, "Start", "") {
                desk.director.start_match(true);
            }
            button(ui, "Back", "these choices are kept").then_some(Go::Back)
        })
    }

    fn options(&mut self, ui: &mut egui::Ui, desk: &Desk, wanted: &mut Choice) {
        let config = &desk.director.contest().config;
        ui.spacing_mut().item_spacing.y = 4.0;
        choice(ui, "Difficulty", &mut wanted.difficulty, &Difficulty::ALL, |level| capitalised(level.word()));
        let counts: Vec<Option<u32>> = [None].into_iter().chain(TEAM_COUNTS.map(Some)).collect();
        choice(ui, "Teams", &mut wanted.config.teams, &counts, |teams| {
            teams.map_or(format!("Usual ({})", config.game.teams), |teams| teams.to_string())
        });

        let mut wingmates = wanted.teams.first().cloned();
        let others = config
            .scripts
            .keys()
            .filter(|name| **name != config.game.wingmate.name)
            .map(|name| Some(name.as_str().to_owned()));
        let scripts: Vec<Option<String>> = [None].into_iter().chain(others).collect();
        choice(ui, "Your wingmates' script", &mut wingmates, &scripts, |name| {
            capitalised(name.as_deref().unwrap_or(&config.game.wingmate.name))
        });
        if wingmates.as_ref() != wanted.teams.first() {
            let opponents = wanted.teams.iter().skip(1).cloned().collect::<Vec<_>>();
            let own = wingmates
                .or_else(|| (!opponents.is_empty()).then(|| config.game.wingmate.name.as_str().to_owned()));
            wanted.teams = own.into_iter().chain(opponents).collect();
        }
        footnote(ui, &self.about_wingmates);
        digits(ui, "Seed", &mut self.seed, "a fresh one");

        caption(ui, "Mods");
        for (name, about) in &self.mods {
            let was_on = wanted.config.mods.contains(name);
            let mut is_on = was_on;
            switch(ui, &capitalised(name), &mut is_on);
            if !about.is_empty() {
                footnote(ui, about);
            }
            if is_on != was_on {
                wanted.config.mods.retain(|other| other != name);
                wanted.config.mods.extend(is_on.then(|| name.clone()));
            }
        }
    }
}
