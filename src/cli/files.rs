//! `fogfall init` and `fogfall import`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::output::{Failure, Outcome, note};
use crate::config::{self, Request};
use crate::import::{self, Input};
use crate::text::{counted, plain};
use crate::{limits, starter, storage};

pub fn init(folder: &Path, full: bool) -> Outcome {
    let shown = plain(&folder.display().to_string());
    let written = starter::write(folder, full)
        .map_err(|error| Failure::says(format!("can't write in {shown}: {error}")))?;
    for kept in &written.kept {
        note(format_args!("kept {}, which was already there", plain(&kept.display().to_string())));
    }
    let mut out = io::stdout();
    writeln!(out, "Wrote {} in {shown}. Try:", counted(written.new.len(), "file"))?;
    let quoted = shlex::try_quote(&shown).unwrap_or_default();
    if full {
        writeln!(out, "  fogfall play --config {quoted}")?;
    } else {
        writeln!(out, "  fogfall play --mod {quoted}\n  fogfall watch --mod {quoted} --team my_team")?;
    }
    Ok(())
}

pub fn import(files: &[PathBuf], damage_scale: f64) -> Outcome {
    let read = |path: &PathBuf| match storage::read_text(path, limits::IMPORT_BYTES) {
        Ok(text) => Ok(Input { path: path.display().to_string(), text }),
        Err(error) => Err(Failure::says(format!("can't read {}: {error}", path.display()))),
    };
    let inputs = files.iter().map(read).collect::<Outcome<Vec<Input>>>()?;
    if inputs.iter().map(|input| input.text.lines().count()).sum::<usize>() > limits::IMPORT_LINES {
        return Err(Failure::says(format!(
            "those files have more than the limit of {} lines",
            limits::IMPORT_LINES
        )));
    }
    let stock = config::load(&Request::default()).config;
    let taken: Vec<&str> =
        stock.iter().flat_map(|stock| stock.hazards.keys()).map(|name| name.as_str()).collect();
    let imported = import::import(&inputs, damage_scale, &taken);
    imported.notes.iter().for_each(note);
    if imported.hazards == 0 {
        return Err(Failure::says("there are no hazard definitions in those files"));
    }
    Ok(io::stdout().write_all(imported.ron.as_bytes())?)
}
