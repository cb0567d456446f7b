//! Finds the folders, reads their files, and runs every check.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::misnamed::{check_names, nothing_in};
use super::mods::find_mod;
use super::reading::{File, Reading};
use super::record::{FieldInfo, Record};
use super::{Category, Config, Diagnostic, FILES, Folder, Gear, Item, Table, Unsaved, Weapon};
use super::{links, lint, placement, sense_checks};
use crate::name::Name;

/// Which config to read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    /// With `None`, the built-in copy alone.
    pub base: Option<PathBuf>,
    /// Names or folders; later ones win.
    pub mods: Vec<String>,
    pub teams: Option<u32>,
    #[serde(skip)]
    pub unsaved: Unsaved,
}

impl Request {
    /// `./config`, if that is a config folder.
    pub fn base_here() -> Option<PathBuf> {
        Path::new("config/game.ron").is_file().then(|| "config".into())
    }

    pub fn base_folder(&self) -> Folder {
        self.base.clone().map_or_else(Folder::stock, Folder::Disk)
    }
}

pub struct Loaded {
    /// `None` if any diagnostic is an error.
    pub config: Option<Arc<Config>>,
    pub diagnostics: Vec<Diagnostic>,
    /// The base folder, then each mod.
    pub folders: Vec<Folder>,
    /// Covers the text of every file that a result depends on.
    pub fingerprint: u64,
}

pub fn load(request: &Request) -> Loaded {
    let mut diagnostics = Vec::new();
    let base = request.base_folder();
    let mut folders = vec![base.clone()];
    for name in &request.mods {
        match find_mod(name, &base) {
            Ok(folder) => folders.push(folder),
            Err(missing) => diagnostics.push(missing),
        }
    }
    let mut files = Vec::new();
    let mut scripts = IndexMap::new();
    let stock = request.base.is_some().then(Folder::stock);
    for (layer, folder) in stock.iter().chain(&folders).enumerate() {
        let is_base = layer == usize::from(stock.is_some());
        let before = (files.len(), diagnostics.len());
        for name in FILES {
            let homes = folder.homes_of(name, is_base);
            match homes.iter().find_map(|(home, path)| home.read(path, &request.unsaved).transpose()) {
                Some(Ok(source)) => files.push(File { name, layer, is_base, source }),
                Some(Err(unreadable)) => diagnostics.push(unreadable),
                None => {}
            }
        }
        let entries = folder.join("scripts").entries();
        let names: Vec<&str> = entries.iter().filter_map(|entry| entry.strip_suffix(".luau")).collect();
        scripts.extend(names.iter().map(|name| (Name::new(name), folder.clone())));
        diagnostics.extend(check_names(folder));
        if names.is_empty() && before == (files.len(), diagnostics.len()) {
            diagnostics.push(nothing_in(folder));
        }
    }
    let mut reading = Reading::new(&files, diagnostics);
    let config = read(&mut reading, request, scripts);
    let diagnostics = reading.diagnostics;
    let config = (!diagnostics.iter().any(Diagnostic::is_error)).then(|| Arc::new(config));
    let rules = files.iter().filter(|file| !matches!(file.name, "theme.ron" | "sounds.ron" | "effects.ron"));
    let fingerprint = rules.fold(0, |hash, file| xxh3_64_with_seed(file.source.text.as_bytes(), hash));
    Loaded { config, diagnostics, folders, fingerprint }
}

/// A file that has tables and no fields of its own.
#[derive(Default)]
struct OnlyTables;

impl Record for OnlyTables {
    const TITLE: &'static str = "this file";
    const NAMES: &'static [&'static str] = &[];
    const FIELDS: &'static [FieldInfo] = &[];

    fn set<'de, D: serde::Deserializer<'de>>(&mut self, field: &str, _: D) -> Result<(), D::Error> {
        Err(serde::de::Error::unknown_field(field, &[]))
    }
}

fn read(reading: &mut Reading, request: &Request, scripts: IndexMap<Name, Folder>) -> Config {
    let (arena, [structures]) = reading.file("arena.ron", ["structures"]);
    let (OnlyTables, [weapons]) = reading.file("weapons.ron", ["weapons"]);
    let (OnlyTables, [hazards]) = reading.file("hazards.ron", ["hazards"]);
    let (loot, [gear]) = reading.file("loot.ron", ["items"]);
    let (cues, [effects, elements]) = reading.file("effects.ron", ["effects", "elements"]);
    let (music, [sounds]) = reading.file("sounds.ron", ["sounds"]);
    let mut config = Config {
        game: reading.file("game.ron", []).0,
        lobby: reading.file("lobby.ron", []).0,
        drop: reading.file("drop.ron", []).0,
        fighter: reading.file("fighter.ron", []).0,
        zone: reading.file("zone.ron", []).0,
        theme: Arc::new(reading.file("theme.ron", []).0),
        weapons: reading.table(weapons),
        hazards: reading.table(hazards),
        effects: reading.table(effects),
        elements: reading.table(elements),
        sounds: reading.table(sounds),
        items: Table::new(),
        arena: Arc::default(),
        lobby_arena: Arc::default(),
        loot,
        cues,
        music,
        scripts,
    };
    config.game.teams = request.teams.unwrap_or(config.game.teams);
    let (structures, gear) = (reading.table(structures), reading.table(gear));
    config.arena = Arc::new(placement::arena(reading, &config, &arena, &structures));
    config.lobby_arena = Arc::new(placement::lobby(reading, &config, &structures));
    links::resolve(reading, &mut config);
    sense_checks::check(reading, &config, &gear);
    config.items = items(&config.weapons, &gear);
    if !reading.diagnostics.iter().any(Diagnostic::is_error) {
        lint::warn(reading, &config);
    }
    config
}

fn items(weapons: &Table<Weapon>, gear: &Table<Gear>) -> Table<Item> {
    let weapons = weapons.iter().map(|(&name, weapon)| {
        let Weapon { about, tier, unique, weight, .. } = **weapon;
        let gear = Gear { category: Category::Weapon, about, tier, unique, weight, ..Gear::default() };
        Item { name, gear, weapon: Some(weapon.clone()) }
    });
    let gear = gear.iter().map(|(&name, gear)| Item { name, gear: Gear::clone(gear), weapon: None });
    weapons.chain(gear).map(|item| (item.name, Arc::new(item))).collect()
}
