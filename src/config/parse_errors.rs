//! The RON parser's errors, put in a modder's terms.

use std::ops::Range;
use std::sync::Arc;

use ron::error::{Error, Position, SpannedError};

use super::kind::Kind;
use super::lexer::{self, Token};
use super::{Diagnostic, Label, Place, Source};
use crate::text;

fn byte_offset(text: &str, position: Position) -> usize {
    let line_start: usize =
        text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    let column = text[line_start..].char_indices().nth(position.col.saturating_sub(1));
    column.map_or(text.len(), |(offset, _)| line_start + offset)
}

/// The field that the token at `index` belongs to.
fn field_around<'a>(all: &[Token<'a>], index: usize) -> Option<&'a str> {
    let mut depth = 0_usize;
    for at in (1..=index).rev() {
        if all[at].closes() && at < index {
            depth += 1;
        } else if all[at].opens() {
            depth = depth.saturating_sub(1);
        } else if depth == 0 && all[at].text == ":" {
            return Some(all[at - 1].text.trim_matches('"'));
        }
    }
    None
}

/// The index of the bracket that the token at `index` closes, or else `index`.
fn start_of_value(all: &[Token], index: usize) -> usize {
    let mut depth = 0;
    let found = (0..=index).rev().find(|&at| {
        depth += i32::from(all[at].closes()) - i32::from(all[at].opens());
        depth <= 0
    });
    found.unwrap_or(index)
}

/// Explains an error that the parser gave for the bytes `part` of a file.
pub fn explain(source: &Arc<Source>, part: Range<usize>, error: &SpannedError) -> Diagnostic {
    let all: Vec<Token> = lexer::code(&source.text).collect();
    let stopped = part.start + byte_offset(&source.text[part.clone()], error.span.end);
    let last_index = all.len().saturating_sub(1);
    let ahead = all.partition_point(|token| token.range().end <= stopped).min(last_index);
    let behind = all.partition_point(|token| token.start < stopped).saturating_sub(1);
    let Some(last) = all.get(behind) else {
        return Diagnostic::error(error.code.to_string()).at(Label::new(source, part));
    };
    // A value is refused once it has been read, unless the parser could not even start on it.
    let value = if last.opens() || matches!(last.text, ":" | ",") { ahead } else { behind };
    let label = |first: usize, last: usize| Label::new(source, all[first].start..all[last].range().end);
    let field =
        |index: usize| field_around(&all, index).map_or("the file".to_owned(), |name| format!("`{name}`"));
    let about_value = |problem: &str| {
        let start = start_of_value(&all, value);
        Diagnostic::error(format!("{} {problem}", field(start))).at(label(start, value))
    };
    let unknown = |what: &str, found: &str, expected: &[&'static str]| {
        let index = all[..=ahead].iter().rposition(|token| token.text == found).unwrap_or(value);
        let help = text::suggest(found, expected.iter().copied());
        Diagnostic::error(format!("unknown {what} `{found}`")).at(label(index, index)).help(help)
    };
    let needs =
        |what: &str| Diagnostic::error(format!("{} needs {what} here", field(ahead))).at(label(ahead, ahead));
    match &error.code {
        Error::Message(problem) => about_value(problem),
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("choice", found, expected),
        Error::MissingStructField { field, .. } => {
            let start = start_of_value(&all, ahead);
            Diagnostic::error(format!("the field `{field}` is missing")).at(label(start, ahead))
        }
        Error::DuplicateStructField { field, .. } => {
            let mut uses =
                (0..=ahead).rev().filter(|&index| all[index].text == *field).map(|index| label(index, index));
            Diagnostic::error(format!("`{field}` is given twice"))
                .at(uses.next())
                .at(uses.next().map(|it| it.noted("first here")))
        }
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => {
            needs("`( )`").help("`( )` holds fields or a pair, `[ ]` a list, and `{ }` a table of names")
        }
        Error::ExpectedComma => Diagnostic::error("a comma is needed here").at(label(ahead, ahead)),
        Error::ExpectedMapColon => {
            Diagnostic::error("a colon and a value are needed here").at(label(ahead, ahead))
        }
        Error::ExpectedArray => needs("a list in `[ ]`"),
        Error::ExpectedMap => needs("a table in `{ }`"),
        Error::ExpectedString => needs("text in double quotes"),
        Error::ExpectedBoolean => needs("`true` or `false`"),
        Error::ExpectedIdentifier
            if matches!(field_around(&all, ahead), Some("at" | "closes_on")) && all[ahead].opens() =>
        {
            needs("a place").help(format!("write {}", Place::allowed()))
        }
        Error::ExpectedIdentifier => needs("a word without quotes"),
        Error::SuggestRawIdentifier(_) => Diagnostic::error("a name is needed here")
            .at(label(ahead, ahead))
            .help("write `field: value`; a pair goes in `( )`, and a list in `[ ]`"),
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => needs("its closing `)`"),
        Error::ExpectedDifferentLength { expected, found } => {
            let count = expected.split(' ').find(|word| word.parse::<usize>().is_ok()).unwrap_or(expected);
            about_value(&format!("has {}, but needs {count}", text::counted(*found, "value")))
        }
        Error::TrailingCharacters if part.len() < source.text.len() => {
            Diagnostic::error(format!("{} takes nothing more here", field(ahead))).at(label(ahead, ahead))
        }
        Error::TrailingCharacters => {
            Diagnostic::error("nothing may follow the `)` that ends the file").at(label(ahead, ahead))
        }
        other => Diagnostic::error(other.to_string()).at(label(ahead, ahead)),
    }
}
