//! Turns what Luau says of a mistake into a diagnostic that points at it.

use std::sync::Arc;

use crate::config::{Diagnostic, Label, Source};
use crate::text::plain;

/// Habits from other languages, each with what Luau takes.
const HABITS: [(&str, &str); 5] = [
    ("!=", "write `~=`"),
    ("++", "write `+= 1`"),
    ("//", "a comment starts with `--`"),
    ("/*", "a long comment is written `--[[ ]]`"),
    (") {", "a block ends with `end`, and takes no braces"),
];

/// Splits a running script's error, `file:line: what went wrong`, into its words and its place.
pub fn locate(message: &str, sources: impl IntoIterator<Item = Arc<Source>>) -> (&str, Option<Label>) {
    let located = sources.into_iter().find_map(|source| {
        let (line, what) =
            message.strip_prefix(plain(&source.path).as_str())?.strip_prefix(':')?.split_once(": ")?;
        Some((what, Some(Label::on_line(&source, line.parse().ok()?))))
    });
    located.unwrap_or((message, None))
}

pub fn syntax_error(error: mlua::Error, source: &Arc<Source>) -> Diagnostic {
    let said = if let mlua::Error::SyntaxError { message, .. } = error { message } else { error.to_string() };
    let (line, message) = said.trim_start_matches(':').split_once(": ").unwrap_or(("1", &said));
    let last_line = source.text.trim_end().lines().count();
    explain(message, Label::on_line(source, line.parse().unwrap_or(1).min(last_line)))
}

/// Luau gives only the line, so the column is that of the habit or token at fault, if the line has just one.
fn explain(message: &str, line: Label) -> Diagnostic {
    let code = line.source.text[line.range.clone()].split("--").next().unwrap_or("");
    let habit = HABITS
        .into_iter()
        .find(|(habit, _)| code.contains(habit) && (*habit != "//" || message.contains("'//'")));
    let quoted = ["got '", "Unexpected '"]
        .into_iter()
        .find_map(|before| message.split_once(before)?.1.split('\'').next());
    let token = habit.map(|(habit, _)| habit).or(quoted).filter(|token| code.matches(token).count() == 1);
    let range = token.and_then(|token| {
        code.find(token).map(|at| line.range.start + at..line.range.start + at + token.len())
    });
    let help = habit.filter(|_| !message.contains("did you mean")).map(|(_, help)| help.to_owned());
    Diagnostic {
        help,
        ..Diagnostic::error(message).at(Label { range: range.unwrap_or_else(|| line.range.clone()), ..line })
    }
}
