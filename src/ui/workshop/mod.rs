//! The workshop's screen: the text on the left, and what it does on the right.

mod editor;
mod forecast;
mod hazard;
mod highlight;
mod maps;
mod plots;

use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy_egui::egui::{self, Id, Rect, RichText, Ui, vec2};

use super::Desk;
use super::look::{Look, display};
use super::menus::Menus;
use super::widgets::{aside, tool};
use crate::config::Config;
use crate::contest::Choice;
use crate::input::Action;
use crate::name::Name;
use crate::text::{counted, plain};
use crate::workshop::{self, Document, Drafts, Forecaster, Previewer};
use editor::Editor;

/// Matches in a forecast, for each side of the comparison.
const FORECAST_MATCHES: usize = 40;
/// How often files are looked at and unsaved text is stored, and how long after an edit a forecast starts.
const HOUSEKEEPING_SECS: f32 = 0.5;
const EDITOR_SHARE: f32 = 0.55;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Preview,
    Forecast,
    Match,
}

pub struct Workshop {
    data_folder: Option<PathBuf>,
    drafts: Drafts,
    /// The forecast while it is closed, with the choice that it was made for.
    shelved: Option<(Choice, Forecaster)>,
    /// `None` while it is closed, and the reason if it could not open.
    bench: Option<Result<Bench, String>>,
}

struct Bench {
    folder: PathBuf,
    is_base: bool,
    files: Vec<String>,
    file: String,
    editors: BTreeMap<String, Result<Editor, String>>,
    previewer: Previewer,
    forecaster: Forecaster,
    maps: maps::Maps,
    tab: Tab,
    reloads: u32,
    waited_secs: f32,
    is_staging: bool,
}

impl Workshop {
    pub fn new(data_folder: Option<PathBuf>, notices: &mut Vec<String>) -> Self {
        let drafts = Drafts::open(data_folder.as_deref(), notices);
        Self { data_folder, drafts, shelved: None, bench: None }
    }

    pub fn is_moving(&self) -> bool {
        self.bench.iter().flatten().any(|bench| {
            let (played, planned) = bench.forecaster.progress();
            let is_sliding = bench.editors.values().flatten().any(Editor::awaits_check);
            is_sliding || bench.previewer.is_busy() || bench.is_staging || played < planned
        })
    }

    /// For when the workshop or the window closes, which is the last chance for a save that has failed.
    pub fn keep_drafts(&mut self, notices: &mut Vec<String>) {
        self.drafts.forget_failure();
        self.store_drafts(notices);
    }

    fn store_drafts(&mut self, notices: &mut Vec<String>) {
        for editor in self.bench.iter().flatten().flat_map(|bench| bench.editors.values().flatten()) {
            self.drafts.note(&editor.document);
        }
        self.drafts.store(notices);
    }

    fn open(&mut self, desk: &mut Desk) -> Result<Bench, String> {
        let folder = workshop::editable_folder(desk.director, self.data_folder.as_deref())
            .map_err(|error| error.to_string())?;
        let (files, contest) = (workshop::editable_files(&folder), desk.director.contest());
        let forecaster = match self.shelved.take() {
            Some((choice, mut forecaster)) if choice == *desk.director.choice() => {
                forecaster.resume();
                forecaster
            }
            _ => Forecaster::new(contest, FORECAST_MATCHES),
        };
        let mut bench = Bench {
            is_base: desk.director.folders().len() == 1,
            file: files[0].clone(),
            editors: BTreeMap::new(),
            previewer: Previewer::new(contest.clone()),
            forecaster,
            maps: maps::Maps::new(desk.director.session.seed().unwrap_or(1)),
            tab: Tab::Preview,
            reloads: desk.director.reloads,
            waited_secs: 0.0,
            is_staging: false,
            folder,
            files,
        };
        for file in bench.files.clone().iter().rev() {
            if self.drafts.of(&workshop::path_of(&bench.folder, file, bench.is_base)).is_some() {
                bench.edit(file, desk, &self.drafts);
            }
        }
        Ok(bench)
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
            self.bench = Some(self.open(desk));
        }
        let Some(Ok(bench)) = &mut self.bench else { return };
        bench.edit(&bench.file.clone(), desk, &self.drafts);
        let files_changed =
            std::mem::replace(&mut bench.reloads, desk.director.reloads) != desk.director.reloads;
        let mut choice = desk.director.choice().clone();
        let edited = bench
            .editors
            .values()
            .flatten()
            .map(|editor| &editor.document)
            .filter(|document| document.is_edited());
        choice.config.unsaved =
            edited.map(|document| (document.path.clone(), document.text.clone())).collect();
        bench.previewer.ask(choice, files_changed);
        bench.previewer.collect();
        if !bench.previewer.is_busy() {
            let is_valid = !bench.previewer.diagnostics.iter().any(|it| it.is_error());
            for editor in bench.editors.values_mut().flatten() {
                editor.take_check(is_valid, &mut desk.director.notices);
            }
        }
        bench.forecaster.collect();
        bench.waited_secs += secs;
        if bench.waited_secs > HOUSEKEEPING_SECS || files_changed {
            bench.waited_secs = 0.0;
            bench.editors.values_mut().flatten().for_each(|editor| editor.document.look_at_disk());
            bench.forecaster.change_to(&bench.previewer.contest);
            self.store_drafts(&mut desk.director.notices);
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
                Ok(bench) => bench.show_text(ui, desk),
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

/// What there is to show of the entry at the caret.
enum Subject {
    Hazard(Name),
    Effect(Name),
    Zone,
    Arena,
    Nothing,
}

impl Bench {
    fn edit(&mut self, file: &str, desk: &Desk, drafts: &Drafts) {
        file.clone_into(&mut self.file);
        self.editors.entry(file.to_owned()).or_insert_with(|| {
            let path = workshop::path_of(&self.folder, file, self.is_base);
            let draft = drafts.of(&path).cloned();
            Document::open(path, || workshop::text_below(desk.director.folders(), file), draft)
                .map(Editor::new)
                .map_err(|error| error.to_string())
        });
    }

    fn show_text(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let label = |file: &String| {
            let is_edited = self
                .editors
                .get(file)
                .is_some_and(|editor| editor.as_ref().is_ok_and(|it| it.document.is_edited()));
            let name = file.trim_end_matches(".ron").trim_start_matches("scripts/");
            plain(&format!("{name}{}", if is_edited { " •" } else { "" }))
        };
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            ui.spacing_mut().button_padding = vec2(6.0, 2.0);
            let (config, scripts) = self.files.split_at(crate::config::FILES.len());
            chosen = config
                .iter()
                .filter(|file| tool(ui, &label(file), **file == self.file).clicked())
                .last()
                .cloned();
            if !scripts.is_empty() {
                ui.menu_button(
                    if scripts.contains(&self.file) { label(&self.file) } else { "scripts…".to_owned() },
                    |ui| {
                        chosen = scripts
                            .iter()
                            .filter(|file| ui.button(label(file)).clicked())
                            .last()
                            .cloned()
                            .or(chosen.take());
                    },
                );
            }
        });
        match self.editors.get_mut(&self.file) {
            Some(Ok(editor)) => editor.show(ui, &self.previewer.diagnostics, &mut desk.director.notices),
            Some(Err(why)) => drop(ui.label(format!("{} can't be edited: {why}.", self.file))),
            None => {}
        }
        self.file = chosen.unwrap_or_else(|| self.file.clone());
    }

    fn subject(&self, config: &Config) -> Subject {
        let entry =
            self.editors.get(&self.file).and_then(|editor| editor.as_ref().ok()?.surroundings.entry.clone());
        let (table, name) =
            entry.map_or((String::new(), Name::default()), |(table, name)| (table, Name::new(&name)));
        let uses_element = |effect: &crate::config::Effect| {
            effect.elements.iter().chain(&effect.body).any(|element| element.name == name)
        };
        match (self.file.as_str(), table.as_str()) {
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

    fn show_results(&mut self, ctx: &egui::Context, desk: &mut Desk, whole: Rect, floor: f32) -> Rect {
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
