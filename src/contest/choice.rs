//! What a user asked to play, and all that it takes to play it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::config::{self, Config, Diagnostic, Folder, Request, Unsaved};
use crate::name::Name;
use crate::script::{self, Crew, Difficulty, Script};
use crate::text;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choice {
    pub config: Request,
    /// Script names or files, each perhaps with `@difficulty`. The roster fills the rest.
    pub teams: Vec<String>,
    pub difficulty: Difficulty,
    /// Team 0 is a human's, and is flown by the wingmate script unless `teams` names another.
    pub has_player: bool,
}

/// Ready to play with any seed, on any thread.
#[derive(Clone)]
pub struct Contest {
    pub config: Arc<Config>,
    pub crews: Vec<Crew>,
    /// Covers the text of every file that a result depends on.
    pub fingerprint: u64,
}

pub struct Prepared {
    /// `None` if any diagnostic is an error.
    pub contest: Option<Contest>,
    pub diagnostics: Vec<Diagnostic>,
    /// The base folder, then each mod.
    pub folders: Vec<Folder>,
}

impl Choice {
    pub fn prepare(&self) -> Prepared {
        let mut loaded = config::load(&self.config);
        let wanted = self.teams.len() as u32;
        // More named teams than the config has make room for themselves, unless a number was asked for.
        if self.config.teams.is_none()
            && loaded.config.as_ref().is_some_and(|config| wanted > config.game.teams)
        {
            loaded = config::load(&Request { teams: Some(wanted), ..self.config.clone() });
        }
        let config::Loaded { config, mut diagnostics, folders, fingerprint } = loaded;
        let contest = config.and_then(|config| {
            let crews = self.crews(&config, &mut diagnostics)?;
            let fold = |hash, crew: &Crew| xxh3_64_with_seed(&crew.script.fingerprint.to_le_bytes(), hash);
            Some(Contest { fingerprint: crews.iter().fold(fingerprint, fold), config, crews })
        });
        Prepared { contest, diagnostics, folders }
    }

    fn crews(&self, config: &Config, diagnostics: &mut Vec<Diagnostic>) -> Option<Vec<Crew>> {
        let teams = config.game.teams as usize;
        if self.teams.len() > teams {
            diagnostics.push(Diagnostic::error(format!(
                "{} teams are named, but the match has only {teams}",
                self.teams.len()
            )));
            return None;
        }
        let wingmates =
            (self.has_player && self.teams.is_empty()).then(|| config.game.wingmate.name.as_str());
        let roster = config.game.roster.iter().map(|script| script.name.as_str()).cycle();
        let named = self.teams.iter().map(String::as_str);
        let written = wingmates.into_iter().chain(named).chain(roster).take(teams);
        let mut known: HashMap<(&str, bool), Option<Crew>> = HashMap::new();
        let mut load = |written, is_players: bool| {
            // Wingmates fly as well on easy as on hard, since difficulty is meant for the opponents.
            let usual = if is_players { Difficulty::Normal } else { self.difficulty };
            let crew = load_crew(written, usual, config, &self.config.unsaved);
            diagnostics.extend(crew.iter().flat_map(|crew| script::warnings(&crew.script)));
            crew.map_err(|fault| diagnostics.push(fault)).ok()
        };
        let mut crews: Vec<Option<Crew>> = Vec::new();
        for (team, written) in written.enumerate() {
            let differs = self.has_player && team == 0 && self.difficulty != Difficulty::Normal;
            crews.push(known.entry((written, differs)).or_insert_with(|| load(written, differs)).clone());
        }
        crews.into_iter().collect()
    }

    /// The options that ask for the same on a command line, quoted for a shell.
    pub fn arguments(&self) -> String {
        let mut words: Vec<(&str, String)> = Vec::new();
        words.extend(self.config.base.iter().map(|base| ("--config", base.display().to_string())));
        words.extend(self.config.mods.iter().map(|name| ("--mod", name.clone())));
        words.extend(self.config.teams.map(|teams| ("--teams", teams.to_string())));
        words.extend(self.teams.iter().map(|team| ("--team", team.clone())));
        words.extend(
            (self.difficulty != Difficulty::Normal)
                .then(|| ("--difficulty", self.difficulty.word().to_owned())),
        );
        let quoted = |(option, value): &(&str, String)| {
            let joiner = if value.starts_with('-') { '=' } else { ' ' };
            format!(" {option}{joiner}{}", shlex::try_quote(&text::plain(value)).unwrap_or_default())
        };
        words.iter().map(quoted).collect()
    }
}

/// Loads `NAME_OR_FILE[@difficulty]`.
pub fn load_crew(
    written: &str,
    usual: Difficulty,
    config: &Config,
    unsaved: &Unsaved,
) -> Result<Crew, Diagnostic> {
    let is_script = |name: &str| config.scripts.contains_key(&Name::new(name)) || Path::new(name).is_file();
    let (name, difficulty) = match written.rsplit_once('@').filter(|_| !is_script(written)) {
        None => (written, usual),
        Some((name, level)) => {
            let unknown = |_| {
                let help = text::suggest(level, Difficulty::ALL.map(Difficulty::word));
                Diagnostic::error(format!("there is no difficulty `{level}`")).help(help)
            };
            (name, Difficulty::from_str(level, true).map_err(unknown)?)
        }
    };
    let script = if let Some(folder) = config.scripts.get(&Name::new(name)) {
        Script::named(name, folder, unsaved)?
    } else if Path::new(name).exists() {
        Script::from_file(Path::new(name), unsaved)?
    } else {
        let with_ending = format!("{name}.luau");
        let files = Path::new(&with_ending).is_file().then_some(with_ending.as_str());
        let help =
            text::suggest(name, files.into_iter().chain(config.scripts.keys().map(|name| name.as_str())));
        return Err(Diagnostic::error(format!("there is no script or file named `{name}`")).help(help));
    };
    Ok(Crew { script: Arc::new(script), difficulty })
}

impl Contest {
    /// Each team's script, with its difficulty if the teams' differ.
    pub fn team_names(&self) -> Vec<String> {
        let mixed = self.crews.iter().any(|crew| crew.difficulty != self.crews[0].difficulty);
        let name = |crew: &Crew| match crew.difficulty {
            level @ (Difficulty::Easy | Difficulty::Hard) if mixed => {
                format!("{}@{}", crew.script.name, level.word())
            }
            _ => crew.script.name.clone(),
        };
        self.crews.iter().map(name).collect()
    }

    /// Whether every seed gives the same match under both.
    pub fn plays_like(&self, other: &Self) -> bool {
        let crews = |contest: &Self| {
            contest.crews.iter().map(|crew| (crew.script.fingerprint, crew.difficulty)).collect::<Vec<_>>()
        };
        self.config.plays_like(&other.config) && crews(self) == crews(other)
    }

    pub fn for_lobby(&self) -> Self {
        Self { config: Arc::new(self.config.for_lobby()), ..self.clone() }
    }

    /// The same rules with other teams. There must be starts for them.
    pub fn with_crews(&self, crews: Vec<Crew>) -> Self {
        let mut config = self.config.clone();
        if config.game.teams as usize != crews.len() {
            Arc::make_mut(&mut config).game.teams = crews.len() as u32;
        }
        Self { config, crews, fingerprint: self.fingerprint }
    }
}
