//! Mistakes in RON, put in a modder's terms.

use std::ops::Range;
use std::sync::Arc;

use ron::error::{Error, Position, SpannedError};

use super::lexer::{self, Class, Token};
use super::{Diagnostic, Label, Source};
use crate::{limits, text};

fn closer(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// Finds the slips that people make most, which the parser would report late or vaguely.
/// It also bounds nesting, before the parser recurses.
pub fn find_slip(source: &Arc<Source>) -> Option<Diagnostic> {
    let all: Vec<Token> = lexer::code(&source.text).collect();
    let label = |token: &Token| Label::new(source, token.range());
    let mut open: Vec<&Token> = Vec::new();
    for (index, token) in all.iter().enumerate() {
        let before = |steps: usize| index.checked_sub(steps).map(|index| &all[index]);
        let next = all.get(index + 1).map_or("", |next| next.text);
        let slip = |message: &str, help: &str| Some(Diagnostic::error(message).at(label(token)).help(help));
        let follows_value = before(1).is_some_and(|last| last.closes() || last.class != Class::Symbol);
        let names_brackets = token.text == "(" && before(1).is_some_and(|last| last.class == Class::Word);
        match token.text {
            "=" => return slip("`=` can't stand between a field and its value", "write `:`"),
            ";" => return slip("`;` can't separate values", "write `,`"),
            "#" if next != "!" => return slip("`#` doesn't start a comment", "write `//`"),
            "“" | "”" | "„" | "‘" | "’" => return slip("this is a curly quote", "write a straight `\"`"),
            "'" => return slip("names take double quotes", "write `\"`"),
            "," if before(1).is_none_or(|last| last.opens() || matches!(last.text, "," | ":")) => {
                return slip("there is no value before this comma", "write one, or remove the comma");
            }
            "," if is_decimal_comma(&all, index) => return slip("a number takes a decimal point", "write `.` for this `,`"),
            quoted if quoted.starts_with('"') && (quoted.len() == 1 || !quoted.ends_with('"')) => {
                return slip("this text has no closing quote", "end it with `\"`");
            }
            _ if token.closes() => match open.pop() {
                Some(opener) if closer(opener.text) == token.text => {}
                Some(opener) => {
                    let message = format!("expected `{}`, but found `{}`", closer(opener.text), token.text);
                    return Some(Diagnostic::error(message).at(label(token)).at(label(opener).noted("still open")));
                }
                None => return slip("this bracket closes nothing", "remove it, or add the one that opens it"),
            },
            _ if open.is_empty() && next == ":" => {
                return slip("a file's fields go inside one pair of `( )`", "add `(` before the first and `)` after the last");
            }
            _ if follows_value && !open.is_empty() && !names_brackets && (token.opens() || token.class != Class::Symbol) => {
                let last = before(1)?;
                let is_key = before(2).is_some_and(|it| it.opens() || it.text == ",")
                    && matches!((open.last()?.text, last.class), ("{", Class::Text) | ("(", Class::Word));
                let (what, mark) = if is_key { ("colon", ":") } else { ("comma", ",") };
                let message = format!("a {what} is missing after this");
                return Some(Diagnostic::error(message).at(label(last)).help(format!("add `{mark}`")));
            }
            _ => {}
        }
        if token.opens() {
            open.push(token);
            if open.len() > limits::NESTING {
                let message = format!("brackets nest deeper than the limit of {}", limits::NESTING);
                return Some(Diagnostic::error(message).at(label(token)));
            }
        }
    }
    let opener = open.pop()?;
    Some(Diagnostic::error("this bracket is never closed").at(label(opener)).help(format!("add `{}`", closer(opener.text))))
}

/// Whether the comma at `index` stands as in `field: 0,5`.
fn is_decimal_comma(all: &[Token], index: usize) -> bool {
    match index.checked_sub(2).and_then(|start| all.get(start..index + 2)) {
        Some([colon, whole, comma, fraction]) => {
            colon.text == ":" && whole.class == Class::Number && fraction.class == Class::Number && fraction.start == comma.range().end
        }
        _ => false,
    }
}

fn byte_offset(text: &str, position: Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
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
    let Some(last) = all.get(behind) else { return Diagnostic::error(error.code.to_string()).at(Label::new(source, part)) };
    // A value is refused once it has been read, unless the parser could not even start on it.
    let value = if last.opens() || matches!(last.text, ":" | ",") { ahead } else { behind };
    let label = |first: usize, last: usize| Label::new(source, all[first].start..all[last].range().end);
    let field = |index: usize| field_around(&all, index).map_or("this".to_owned(), |name| format!("`{name}`"));
    let about_value = |problem: &str| {
        let start = start_of_value(&all, value);
        Diagnostic::error(format!("{} {problem}", field(start))).at(label(start, value))
    };
    let unknown = |what: &str, found: &str, expected: &[&'static str]| {
        let index = all[..=ahead].iter().rposition(|token| token.text == found).unwrap_or(value);
        let help = text::suggest(found, expected.iter().copied());
        Diagnostic::error(format!("unknown {what} `{found}`")).at(label(index, index)).help(help)
    };
    let needs = |what: &str| Diagnostic::error(format!("{} needs {what} here", field(ahead))).at(label(ahead, ahead));
    match &error.code {
        Error::Message(problem) => about_value(problem),
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("choice", found, expected),
        Error::MissingStructField { field, .. } => {
            let start = start_of_value(&all, ahead);
            Diagnostic::error(format!("the field `{field}` is missing")).at(label(start, ahead))
        }
        Error::DuplicateStructField { field, .. } => {
            let mut uses = (0..=ahead).rev().filter(|&index| all[index].text == *field).map(|index| label(index, index));
            Diagnostic::error(format!("`{field}` is given twice")).at(uses.next()).at(uses.next().map(|it| it.noted("first here")))
        }
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => {
            needs("`( )`").help("`( )` holds fields or a pair, `[ ]` a list, and `{ }` a table of names")
        }
        Error::ExpectedArray => needs("a list in `[ ]`"),
        Error::ExpectedMap => needs("a table in `{ }`"),
        Error::ExpectedString => needs("text in double quotes"),
        Error::ExpectedBoolean => needs("`true` or `false`"),
        Error::ExpectedIdentifier => needs("a word without quotes"),
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => needs("its closing `)`"),
        Error::ExpectedDifferentLength { expected, found } => about_value(&format!("has {found} values, but needs {expected}")),
        Error::TrailingCharacters if part.len() < source.text.len() => {
            Diagnostic::error(format!("{} takes nothing more here", field(ahead))).at(label(ahead, ahead))
        }
        Error::TrailingCharacters => Diagnostic::error("nothing may follow the `)` that ends the file").at(label(ahead, ahead)),
        other => Diagnostic::error(other.to_string()).at(label(ahead, ahead)),
    }
}
