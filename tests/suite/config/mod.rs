//! Config as people write it. Mods here lie over `duel`, so that tuning the stock game changes no test.

mod diagnostics;
mod forms;
mod layering;
mod limits;
mod warnings;

use std::sync::Arc;

use fogfall::config::{Config, Diagnostic, Hazard, Request, load};
use fogfall::name::Name;
use tempfile::TempDir;

use crate::support::folder_with;

type Files<'a> = &'a [(&'a str, &'a str)];

/// The diagnostics as a user sees them, with each temporary folder called `mod`.
pub fn without_path(diagnostics: &[Diagnostic], folders: &[TempDir]) -> String {
    let said = diagnostics.iter().map(|found| found.render(false)).collect::<Vec<_>>().join("\n");
    let said = folders.iter().fold(said, |said, folder| said.replace(folder.path().to_str().unwrap(), "mod"));
    said.replace(std::path::MAIN_SEPARATOR, "/")
}

struct Outcome {
    config: Option<Arc<Config>>,
    said: String,
}

impl Outcome {
    fn of(request: &Request, folders: &[TempDir]) -> Self {
        let loaded = load(request);
        Self { config: loaded.config, said: without_path(&loaded.diagnostics, folders) }
    }

    fn of_folders(folders: &[TempDir]) -> Self {
        let own = folders.iter().map(|folder| folder.path().display().to_string());
        Self::of(
            &Request { mods: std::iter::once("duel".to_owned()).chain(own).collect(), ..Request::default() },
            folders,
        )
    }

    fn of_mods(mods: &[Files]) -> Self {
        Self::of_folders(&mods.iter().map(|files| folder_with(files)).collect::<Vec<_>>())
    }

    fn of_file(name: &str, text: &str) -> Self {
        Self::of_mods(&[&[(name, text)]])
    }

    #[track_caller]
    fn clean(self) -> Arc<Config> {
        assert_eq!(self.said, "");
        self.config.unwrap()
    }

    #[track_caller]
    fn refusal(self) -> String {
        assert!(self.config.is_none(), "it loads: {}", self.said);
        self.said
    }

    #[track_caller]
    fn warning(self) -> String {
        assert!(
            self.config.is_some() && !self.said.is_empty(),
            "it is refused, or nothing is said: {}",
            self.said
        );
        self.said
    }
}

/// A `hazards.ron` with one hazard, "mist", whose `fields` are on line 3.
fn mist(fields: &str) -> String {
    let spawns = if fields.contains("spawns") { "" } else { "spawns: []," };
    format!("(hazards: {{\n    \"mist\": ({spawns}\n        {fields}\n    ),\n}})")
}

#[track_caller]
fn hazard<'a>(config: &'a Config, name: &str) -> &'a Hazard {
    config.hazards.get(&Name::new(name)).unwrap()
}
