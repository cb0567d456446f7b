//! Warnings for misspelt names: events that would never be called, and calls and `require`s that would
//! find nothing.

use std::collections::HashSet;
use std::ops::Range;

use super::api::GROUPS;
use super::events::HANDLERS;
use super::{Script, lexer};
use crate::config::{Diagnostic, Label};

/// A file is searched again for each suspect name, so only this many are looked at.
const MOST_SUSPECTS: usize = 2000;
pub(super) const MOST_WARNINGS: usize = 20;
/// A shorter name that is one letter from one of ours is as likely to be some other word.
const LONG_NAME: usize = 7;

pub fn warnings(script: &Script) -> Vec<Diagnostic> {
    [uncalled_events(script), misspelt_calls(script), script.failed_requires.clone()].concat()
}

/// Edits between two names, ignoring case and underscores.
fn edits(first: &str, second: &str) -> usize {
    let fold = |name: &str| name.chars().take(40).filter(|&c| c != '_').collect::<String>().to_lowercase();
    strsim::damerau_levenshtein(&fold(first), &fold(second))
}

/// Each function that `code` defines under a plain name: that name, whether it is local, and where.
fn definitions<'a>(code: &'a str) -> Vec<((&'a str, bool), Range<usize>)> {
    let tokens = lexer::code(code);
    // Whatever follows a comma or a brace is a field of a table.
    let is_statement = |before: &str| !matches!(before, "." | ":" | "," | "{");
    let text = |at: Option<usize>| at.and_then(|at| tokens.get(at)).map_or("", |token| token.text);
    let definition = |(at, name): (usize, &lexer::Token<'a>)| {
        let before = match [at.checked_sub(1), Some(at + 1), Some(at + 2)].map(text) {
            ["function", "(", _] => text(at.checked_sub(2)),
            [before, "=", "function"] if is_statement(before) => before,
            _ => return None,
        };
        Some(((name.text, before == "local"), name.range()))
    };
    tokens.iter().enumerate().filter_map(definition).collect()
}

fn uncalled_events(script: &Script) -> Vec<Diagnostic> {
    let source = &script.main().source;
    let defined = definitions(&source.text);
    let warning = |&((name, is_local), ref place): &((&str, bool), Range<usize>)| {
        let events = || HANDLERS.iter().map(|handler| handler.name);
        let meant = events().min_by_key(|event| edits(name, event))?;
        let is_near = edits(name, meant) <= usize::from(!is_local);
        let is_named_as_event =
            !is_local && name.strip_prefix("on").is_some_and(|rest| rest.starts_with(char::is_uppercase));
        let is_defined = || is_near && defined.iter().any(|(other, _)| *other == (meant, false));
        let is_called = || name != meant && source.text.matches(name).nth(1).is_some();
        if !(is_near || is_named_as_event) || is_defined() || is_called() {
            return None;
        }
        let help = match (is_local, is_near) {
            (true, _) => format!("write `function {meant}`, without `local`"),
            (false, true) => format!("did you mean `{meant}`?"),
            (false, false) => format!("the events are {}", events().collect::<Vec<_>>().join(", ")),
        };
        Some(
            Diagnostic::warning(format!("the game never calls this `{name}`"))
                .at(Label::new(source, place.clone()))
                .help(help),
        )
    };
    defined.iter().take(MOST_SUSPECTS).filter_map(warning).take(MOST_WARNINGS).collect()
}

/// Each plain name in `code` with its offset, and whether it is being called.
fn names(code: &str) -> Vec<(&str, usize, bool)> {
    let tokens = lexer::code(code);
    let names = lexer::plain_names(&tokens).map(|(before, name, after)| {
        let is_call = before != "function" && after.first().is_some_and(|next| next.text == "(");
        (name.text, name.range().start, is_call)
    });
    names.collect()
}

/// Luau would say only that nil was called, and only once the script got that far.
fn misspelt_calls(script: &Script) -> Vec<Diagnostic> {
    let ours: Vec<&str> = GROUPS
        .iter()
        .flat_map(|(_, functions)| *functions)
        .filter_map(|function| function.name.to_str().ok())
        .collect();
    let sources = script.sources();
    let used: Vec<_> = sources
        .iter()
        .flat_map(|source| names(&source.text).into_iter().map(move |name| (source, name)))
        .collect();
    // A name that appears anywhere but in a call may be the script's own.
    let mut known: HashSet<&str> =
        used.iter().filter(|(_, (_, _, is_call))| !is_call).map(|(_, (name, _, _))| *name).collect();
    known.extend(ours.iter().copied());
    let suspects = used.into_iter().filter(|(_, (name, _, _))| known.insert(*name)).take(MOST_SUSPECTS);
    let warnings = suspects.filter_map(|(source, (name, start, _))| {
        let meant = ours.iter().find(|meant| edits(name, meant) <= usize::from(name.len() >= LONG_NAME))?;
        let place = Label::new(source, start..start + name.len());
        Some(
            Diagnostic::warning(format!("there is no function `{name}`"))
                .at(place)
                .help(format!("did you mean `{meant}`?")),
        )
    });
    warnings.take(MOST_WARNINGS).collect()
}
