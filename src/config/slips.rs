//! The slips in RON that people make most, which the parser would report late or vaguely.

use std::sync::Arc;

use super::lexer::{self, Class, Token};
use super::{Diagnostic, Label, Source};
use crate::limits;

fn closer(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// The indentation, in bytes, of the line that `token` is on.
fn indentation(text: &str, token: &Token) -> usize {
    let line = text[..token.start].rsplit('\n').next().unwrap_or("");
    line.len() - line.trim_start().len()
}

/// A token that is wrong wherever it stands: what is wrong, and the cure.
fn stray(token: &Token, next: &str) -> Option<(String, &'static str)> {
    let (problem, help) = match (token.class, token.text) {
        (_, "=") => ("`=` can't stand between a field and its value", "write `:`"),
        (_, ";") => ("`;` can't separate values", "write `,`"),
        (_, "#") if next != "!" => ("`#` doesn't start a comment", "write `//`"),
        (_, "-") if next == "-" => ("`--` doesn't start a comment", "write `//`"),
        (_, "“" | "”" | "„" | "‘" | "’") => ("this is a curly quote", "write a straight `\"`"),
        (_, "'") => ("names take double quotes", "write `\"`"),
        (_, "−" | "–" | "—") => ("this dash is not a minus sign", "write `-`"),
        (_, "(" | ")" | "[" | "]" | "{" | "}" | "," | ":" | "#" | "!") => return None,
        (_, "-" | "+") if matches!(next, "inf" | "NaN") => return None,
        (Class::Symbol, blank) if blank.trim().is_empty() => {
            ("this is not an ordinary space", "type it again")
        }
        (Class::Symbol, symbol) => {
            let help = if symbol.contains(char::is_control) {
                "remove it, and save the file as UTF-8"
            } else {
                "a number takes no unit and no arithmetic"
            };
            return Some((format!("{symbol:?} can't stand outside quotes"), help));
        }
        (Class::Number, number) if number.replace('_', "").parse::<f64>().is_err() => {
            return Some((
                "this is not a number".to_owned(),
                "leave out any unit, and write a span as `(min, max)`",
            ));
        }
        (Class::Text, quoted) if quoted.starts_with('"') && (quoted.len() == 1 || !quoted.ends_with('"')) => {
            ("this text has no closing quote", "end it with `\"`")
        }
        _ => return None,
    };
    Some((problem.to_owned(), help))
}

/// The first slip in a file. It also bounds nesting, before the parser recurses.
pub fn find_slip(source: &Arc<Source>) -> Option<Diagnostic> {
    let runs_on = |token: &Token| token.text.starts_with("//") && token.text.trim_end().contains('\r');
    if let Some(comment) = lexer::tokens(&source.text).find(runs_on) {
        let error = Diagnostic::error("a carriage return alone doesn't end this comment");
        let place = Label::new(source, comment.start..comment.start + 2);
        return Some(error.at(place).help("save the file with LF or CRLF line ends"));
    }
    let all: Vec<Token> = lexer::code(&source.text).collect();
    let label = |token: &Token| Label::new(source, token.range());
    let mut open: Vec<&Token> = Vec::new();
    // A missing bracket shows only where the kinds stop matching, but indentation tells where it was.
    let mut suspect: Option<Label> = None;
    for (index, token) in all.iter().enumerate() {
        let before = |steps: usize| index.checked_sub(steps).map(|index| &all[index]);
        let next = all.get(index + 1).map_or("", |next| next.text);
        let slip = |message: &str, help: &str| Some(Diagnostic::error(message).at(label(token)).help(help));
        let follows_value = before(1).is_some_and(|last| last.closes() || last.class != Class::Symbol);
        let names_brackets = token.text == "(" && before(1).is_some_and(|last| last.class == Class::Word);
        let gap = before(1).map_or("", |last| &source.text[last.range().end..token.start]);
        let within = open.last().map_or("", |opener| opener.text);
        let follows = |class: Class| before(1).is_some_and(|last| last.class == class);
        let follows_colon = before(1).is_some_and(|last| last.text == ":");
        let follows_key = before(2).is_some_and(|it| it.opens() || it.text == ",")
            && ((within == "{" && follows(Class::Text)) || (within == "(" && follows(Class::Word)));
        if token.text == "#" && follows_colon && gap.len() < 2 && !gap.contains('\n') {
            return slip("a colour goes in quotes", "write it as in `\"#40c0ff\"`");
        }
        if follows_key && within == "(" && (token.text == "-" || (token.class == Class::Word && next == ":"))
        {
            return slip("a field's name is one word", "join its parts with `_`");
        }
        if let Some((problem, help)) = stray(token, next) {
            return slip(&problem, help);
        }
        match token.text {
            ":" if within == "[" => {
                return slip("a list holds values, not fields", "put `( )` around each item's fields");
            }
            _ if token.class == Class::Text && next == ":" && within == "(" && !follows_value => {
                let help = "write a field without quotes; named things go in a table, as in `hazards: {\"name\": (...)}`";
                return slip("a name in quotes can't stand in `( )`", help);
            }
            _ if token.class == Class::Number && follows(Class::Number) && gap.is_empty() => {
                return slip("a number takes no arithmetic", "write a span as `(min, max)`");
            }
            _ if token.closes() && follows_colon => {
                return slip("there is no value before this bracket", "write one after the `:`");
            }
            "," if before(1).is_none_or(|last| last.opens() || matches!(last.text, "," | ":")) => {
                return slip("there is no value before this comma", "write one, or remove the comma");
            }
            "," if is_decimal_comma(&all, index) => {
                return slip("a number takes a decimal point", "write `.` for this `,`");
            }
            _ if token.closes() => match open.pop() {
                Some(opener) if closer(opener.text) == token.text => {
                    if suspect.is_none()
                        && gap.contains('\n')
                        && indentation(&source.text, token) < indentation(&source.text, opener)
                    {
                        suspect = Some(label(opener).noted("by its indentation, this one was never closed"));
                    }
                }
                Some(opener) => {
                    let message = format!("expected `{}`, but found `{}`", closer(opener.text), token.text);
                    let unclosed = suspect.unwrap_or_else(|| label(opener).noted("still open"));
                    return Some(Diagnostic::error(message).at(label(token)).at(unclosed));
                }
                None => {
                    return slip("this bracket closes nothing", "remove it, or add the one that opens it");
                }
            },
            _ if open.is_empty() && next == ":" => {
                return slip(
                    "a file's fields go inside one pair of `( )`",
                    "add `(` before the first and `)` after the last",
                );
            }
            _ if follows_value
                && !open.is_empty()
                && !names_brackets
                && (token.opens() || token.class != Class::Symbol) =>
            {
                let last = before(1)?;
                let (what, mark) = if follows_key { ("colon", ":") } else { ("comma", ",") };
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
    if let Some(comment) = lexer::tokens(&source.text)
        .last()
        .filter(|last| last.text.starts_with("/*") && !last.text.ends_with("*/"))
    {
        let place = Label::new(source, comment.start..comment.start + 2);
        return Some(Diagnostic::error("this comment is never closed").at(place).help("add `*/`"));
    }
    Some(
        Diagnostic::error("this bracket is never closed")
            .at(label(opener))
            .at(suspect)
            .help(format!("add `{}`", closer(opener.text))),
    )
}

/// Whether the comma at `index` stands as in `field: 0,5`.
fn is_decimal_comma(all: &[Token], index: usize) -> bool {
    match index.checked_sub(2).and_then(|start| all.get(start..index + 2)) {
        Some([colon, whole, comma, fraction]) => {
            colon.text == ":"
                && whole.class == Class::Number
                && fraction.class == Class::Number
                && fraction.start == comma.range().end
        }
        _ => false,
    }
}
