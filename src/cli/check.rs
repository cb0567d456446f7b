//! `fogfall check`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Arc;

use super::arguments::GameOptions;
use super::output::{Failure, Outcome, note, show};
use crate::batch::trial::try_out;
use crate::config::{Diagnostic, Folder, Unsaved};
use crate::script::{self, Crew, Script};
use crate::text::{counted, plain};

/// Every script in the folders, whether or not it is in a match, and any named on the command line.
fn scripts(folders: &[Folder], named: &[Crew], diagnostics: &mut Vec<Diagnostic>) -> Vec<Arc<Script>> {
    let mut scripts: Vec<Arc<Script>> = named.iter().map(|crew| crew.script.clone()).collect();
    for folder in folders.iter().filter(|folder| folder.on_disk().is_some()) {
        for name in folder.join("scripts").entries().iter().filter_map(|entry| entry.strip_suffix(".luau")) {
            match Script::named(name, folder, &Unsaved::new()) {
                Ok(script) => {
                    diagnostics.extend(script::warnings(&script));
                    scripts.push(Arc::new(script));
                }
                Err(fault) => diagnostics.push(fault),
            }
        }
    }
    let mut seen = HashSet::new();
    scripts.retain(|script| seen.insert(script.fingerprint));
    scripts
}

pub fn check(options: &GameOptions) -> Outcome {
    let choice = options.choice();
    let mut prepared = choice.prepare();
    let mut out = io::stdout();
    for (index, folder) in prepared.folders.iter().enumerate() {
        writeln!(out, "{}: {}", if index == 0 { "config" } else { "mod" }, plain(&folder.label()))?;
    }
    let named = prepared.contest.as_ref().map_or(&[][..], |contest| &contest.crews[..choice.teams.len()]);
    let scripts = scripts(&prepared.folders, named, &mut prepared.diagnostics);
    if let Some(contest) = &prepared.contest {
        let is_stock = |script: &Script| {
            Script::named(&script.name, &Folder::stock(), &Unsaved::new())
                .is_ok_and(|stock| stock.fingerprint == script.fingerprint)
        };
        let crews = scripts
            .into_iter()
            .filter(|script| !is_stock(script))
            .map(|script| Crew { script, difficulty: choice.difficulty });
        prepared.diagnostics.extend(try_out(
            contest,
            &crews.collect::<Vec<_>>(),
            options.rules.seed.unwrap_or(1),
        ));
    }
    let mut seen = HashSet::new();
    prepared.diagnostics.retain(|diagnostic| seen.insert(diagnostic.render(false)));
    show(&prepared.diagnostics);
    let errors = prepared.diagnostics.iter().filter(|found| found.is_error()).count();
    let warnings = counted(prepared.diagnostics.len() - errors, "warning");
    let Some(contest) = prepared.contest.filter(|_| errors == 0) else {
        note(format_args!("{}, {warnings}", counted(errors, "error")));
        return Err(Failure::Reported);
    };
    let config = &contest.config;
    let counts = [
        (config.hazards.len(), "hazard"),
        (config.weapons.len(), "weapon"),
        (config.effects.len(), "effect"),
        (config.arena.obstacles.len(), "obstacle"),
        (config.arena.loot_spots.len(), "loot spot"),
        (config.scripts.len(), "script"),
    ];
    Ok(writeln!(out, "ok: {}; {warnings}", counts.map(|(count, noun)| counted(count, noun)).join(", "))?)
}
