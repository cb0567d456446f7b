//! What went wrong in the running scripts, as diagnostics that point at the line.

use crate::config::Diagnostic;
use crate::director::Director;
use crate::script;

/// A script can make endless different errors, which must not crowd out those in the text being edited.
const MOST_LISTED: usize = 3;

/// There are none for a decided match, since no save would clear them.
pub fn script_errors(director: &Director) -> Vec<Diagnostic> {
    if director.session.is_decided() {
        return Vec::new();
    }
    let diagnose = |message: &str| {
        let sources = director.contest().crews.iter().flat_map(|crew| crew.script.sources());
        let (what, place) = script::locate(message, sources);
        Diagnostic::error(what).at(place)
    };
    director.session.script_faults().iter().take(MOST_LISTED).map(|fault| diagnose(&fault.message)).collect()
}
