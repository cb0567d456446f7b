//! The workshop while it is open: its files, their editors, and what their text does.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy_egui::egui::{self, Rect, Ui, vec2};

use super::editor::Editor;
use super::{forecast, hazard, maps, pane};
use crate::config::{Config, Effect, FILES, Label};
use crate::director::Director;
use crate::name::Name;
use crate::text::{counted, plain};
use crate::ui::Desk;
use crate::ui::widgets::{aside, tool};
use crate::workshop::{self, Drafts, File, Forecaster, Previewer};

/// How often files are looked at and unsaved text is stored, and how long after an edit a forecast starts.
const HOUSEKEEPING_SECS: f32 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Preview,
    Forecast,
    Match,
}

/// What there is to show of the entry at the caret.
enum Subject {
    Hazard(Name),
    Effect(Name),
    Zone,
    Arena,
    Nothing,
}

pub struct Bench {
    pub folder: PathBuf,
    pub forecaster: Forecaster,
    /// It only grows, since `shown` and `editors` go by its indices.
    files: Vec<File>,
    shown: usize,
    /// For each file that has been opened, or the reason why it could not be.
    editors: BTreeMap<usize, Result<Editor, String>>,
    previewer: Previewer,
    maps: maps::Maps,
    tab: Tab,
    reloads: u32,
    waited_secs: f32,
    is_staging: bool,
}

impl Bench {
    /// It opens on the first file that has unsaved text, if any has.
    pub fn new(folder: PathBuf, forecaster: Forecaster, director: &Director, drafts: &Drafts) -> Self {
        let mut bench = Self {
            files: workshop::files_in(&folder, director),
            folder,
            forecaster,
            shown: 0,
            editors: BTreeMap::new(),
            previewer: Previewer::new(director.contest().clone()),
            maps: maps::Maps::new(director.session.seed().unwrap_or(1)),
            tab: Tab::Preview,
            reloads: director.reloads,
            waited_secs: 0.0,
            is_staging: false,
        };
        bench.turn_to(0, director, drafts);
        for index in (0..bench.files.len()).rev() {
            if drafts.of(&bench.files[index].path).is_some() {
                bench.turn_to(index, director, drafts);
            }
        }
        bench
    }

    pub fn is_moving(&self) -> bool {
        let (played, planned) = self.forecaster.progress();
        let is_sliding = self.editors.values().flatten().any(Editor::awaits_check);
        is_sliding || self.previewer.is_busy() || self.is_staging || played < planned
    }

    pub fn note_drafts(&self, drafts: &mut Drafts) {
        self.editors.values().flatten().for_each(|editor| drafts.note(&editor.document));
    }

    /// Keeps the preview, the forecast and the drafts up with the text. `secs` is real time.
    pub fn notice(&mut self, director: &mut Director, drafts: &mut Drafts, secs: f32) {
        let files_changed = std::mem::replace(&mut self.reloads, director.reloads) != director.reloads;
        let mut choice = director.choice().clone();
        let documents = self.editors.values().flatten().map(|editor| &editor.document);
        choice.config.unsaved = documents
            .filter(|document| document.is_edited())
            .map(|document| (document.path.clone(), document.text.clone()))
            .collect();
        self.previewer.ask(choice, files_changed);
        self.previewer.collect();
        if !self.previewer.is_busy() {
            let is_valid = !self.previewer.diagnostics.iter().any(|it| it.is_error());
            for editor in self.editors.values_mut().flatten() {
                editor.take_check(is_valid, &mut director.notices);
            }
        }
        self.forecaster.collect();
        self.waited_secs += secs;
        if self.waited_secs > HOUSEKEEPING_SECS || files_changed {
            self.waited_secs = 0.0;
            self.editors.values_mut().flatten().for_each(|editor| editor.document.look_at_disk());
            self.forecaster.change_to(&self.previewer.contest);
            self.note_drafts(drafts);
            drafts.store(&mut director.notices);
        }
    }

    fn turn_to(&mut self, index: usize, director: &Director, drafts: &Drafts) {
        self.shown = index;
        let file = &self.files[index];
        self.editors.entry(index).or_insert_with(|| {
            file.open(director.folders(), drafts).map(Editor::new).map_err(|error| error.to_string())
        });
    }

    /// Shows the place of a diagnostic, in whichever file that is.
    fn go_to(&mut self, place: &Label, director: &Director, drafts: &Drafts) {
        let file = File::of(&place.source);
        let index = self.files.iter().position(|known| known.path == file.path).unwrap_or(self.files.len());
        if index == self.files.len() {
            self.files.push(file);
        }
        self.turn_to(index, director, drafts);
        if let Some(Ok(editor)) = self.editors.get_mut(&index) {
            editor.scroll_to = Some(place.range.start);
        }
    }

    /// A button for each config file, and a menu of the others. Gives the one that was chosen.
    fn file_buttons(&self, ui: &mut Ui) -> Option<usize> {
        let label = |index: usize| {
            let is_edited =
                matches!(self.editors.get(&index), Some(Ok(editor)) if editor.document.is_edited());
            let name = self.files[index].name.trim_end_matches(".ron").trim_start_matches("scripts/");
            let name = name
                .strip_prefix("<built-in>/scripts/")
                .map_or(name.to_owned(), |name| format!("{name} (built in)"));
            plain(&format!("{name}{}", if is_edited { " •" } else { "" }))
        };
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 3.0);
            ui.spacing_mut().button_padding = vec2(4.0, 2.0);
            for index in 0..FILES.len() {
                if tool(ui, &label(index), index == self.shown).clicked() {
                    chosen = Some(index);
                }
            }
            let heading = if self.shown < FILES.len() { "scripts…".to_owned() } else { label(self.shown) };
            ui.menu_button(heading, |ui| {
                for index in FILES.len()..self.files.len() {
                    if ui.button(label(index)).clicked() {
                        chosen = Some(index);
                    }
                }
            });
        });
        chosen
    }

    pub fn show_text(&mut self, ui: &mut Ui, director: &mut Director, drafts: &Drafts) {
        if let Some(index) = self.file_buttons(ui) {
            self.turn_to(index, director, drafts);
        }
        let mut diagnostics = self.previewer.diagnostics.clone();
        diagnostics.extend(workshop::script_errors(director));
        let mut clicked = None;
        match self.editors.get_mut(&self.shown) {
            Some(Ok(editor)) => clicked = editor.show(ui, &diagnostics, &mut director.notices),
            Some(Err(why)) => {
                ui.label(plain(&format!("{} can't be edited: {why}.", self.files[self.shown].name)));
            }
            None => {}
        }
        if let Some(place) = clicked {
            self.go_to(&place, director, drafts);
        }
    }

    fn subject(&self, config: &Config) -> Subject {
        let entry =
            self.editors.get(&self.shown).and_then(|editor| editor.as_ref().ok()?.surroundings.entry.clone());
        let (table, name) =
            entry.map_or((String::new(), Name::default()), |(table, name)| (table, Name::new(&name)));
        let uses_element =
            |effect: &Effect| effect.elements.iter().chain(&effect.body).any(|element| element.name == name);
        match (self.files[self.shown].name.as_str(), table.as_str()) {
            ("zone.ron", _) => Subject::Zone,
            ("arena.ron", _) => Subject::Arena,
            ("hazards.ron", _) if config.hazards.contains_key(&name) => Subject::Hazard(name),
            (_, "effects") if config.effects.contains_key(&name) => Subject::Effect(name),
            (_, "elements") => config
                .effects
                .iter()
                .find(|(_, effect)| uses_element(effect))
                .map_or(Subject::Nothing, |(name, _)| Subject::Effect(*name)),
            _ => Subject::Nothing,
        }
    }

    /// Gives the part of `whole` in which the arena still shows.
    pub fn show_results(&mut self, ctx: &egui::Context, desk: &mut Desk, whole: Rect, floor: f32) -> Rect {
        let config = self.previewer.contest.config.clone();
        let subject = self.subject(&config);
        let staged = if let (Tab::Preview, Subject::Effect(name)) = (self.tab, &subject) {
            Some((&config, *name))
        } else {
            None
        };
        self.is_staging = staged.is_some();
        desk.stage.set(staged);
        let height = match (self.tab, &subject) {
            (Tab::Forecast, _) | (Tab::Preview, Subject::Zone | Subject::Arena) => whole.height(),
            (Tab::Preview, Subject::Hazard(_)) => 318.0,
            (Tab::Preview, _) => 70.0,
            (Tab::Match, _) => 47.0,
        };
        let (top, rest) = whole.split_top_bottom_at_y(whole.top() + height);
        pane(ctx, "results", top.with_max_y(top.bottom().min(floor)), |ui| {
            ui.horizontal(|ui| {
                let (played, planned) = self.forecaster.progress();
                let forecast = if played < planned {
                    format!("Forecast ({played} of {planned})")
                } else {
                    "Forecast".to_owned()
                };
                for (tab, name) in
                    [(Tab::Preview, "Preview"), (Tab::Match, "Match"), (Tab::Forecast, &forecast)]
                {
                    if tool(ui, name, self.tab == tab).clicked() {
                        self.tab = tab;
                    }
                }
                ui.add_space(12.0);
                let is_paused = desk.director.session.playback.paused;
                if tool(ui, if is_paused { "Resume match" } else { "Pause match" }, is_paused).clicked() {
                    desk.director.session.playback.paused = !is_paused;
                }
            });
            match (self.tab, subject) {
                (Tab::Match, _) => {}
                (Tab::Forecast, _) => forecast::show(ui, &mut self.forecaster, &config, &desk.sides()),
                (_, Subject::Hazard(name)) => hazard::show(ui, desk, &config, name),
                (_, Subject::Zone) => self.maps.show_zone(ui, &config, &desk.sides()),
                (_, Subject::Arena) => self.maps.show_arena(ui, &config, &desk.sides()),
                (_, Subject::Effect(name)) => aside(
                    ui,
                    format!(
                        "\"{name}\", in a loop: {}",
                        counted(desk.stage.live_particles().unwrap_or(0), "particle")
                    ),
                ),
                (_, Subject::Nothing) => aside(
                    ui,
                    "Put the caret in a hazard or an effect, or open the zone or the arena, to see it here.",
                ),
            }
        });
        if rest.height() > 1.0 { rest } else { whole }
    }
}
