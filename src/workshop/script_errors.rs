//! What went wrong in the running scripts, as diagnostics that point at the line.

use std::sync::Arc;

use crate::config::{Diagnostic, Label, Source};
use crate::director::Director;
use crate::text::plain;

/// A script can make endless different errors, which must not crowd out those in the text being edited.
const MOST_LISTED: usize = 3;

/// There are none for a decided match, since no save would clear them.
pub fn script_errors(director: &Director) -> Vec<Diagnostic> {
    if director.session.is_decided() {
        return Vec::new();
    }
    let diagnose = |message: &str| {
        let mut sources = director.contest().crews.iter().flat_map(|crew| crew.script.sources());
        sources.find_map(|source| located_in(&source, message)).unwrap_or_else(|| Diagnostic::error(message))
    };
    director.session.script_faults().iter().take(MOST_LISTED).map(|fault| diagnose(&fault.message)).collect()
}

/// Luau puts an error's place in its text, as `file:line: what went wrong`.
fn located_in(source: &Arc<Source>, message: &str) -> Option<Diagnostic> {
    let (line, what) =
        message.strip_prefix(plain(&source.path).as_str())?.strip_prefix(':')?.split_once(": ")?;
    Some(Diagnostic::error(what).at(Label::on_line(source, line.parse().ok()?)))
}
