//! What the caret is on in a RON file, even one that doesn't parse.

use std::ops::{Range, RangeInclusive};

use crate::config::lexer::{self, Class};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surroundings {
    /// The table and the entry that it is in, such as `("hazards", "meteor")`.
    pub entry: Option<(String, String)>,
    /// The innermost field that it is in.
    pub field: Option<String>,
    /// The bytes of the number that it touches.
    pub number: Option<Range<usize>>,
}

/// `caret` is in bytes.
pub fn surroundings(text: &str, caret: usize) -> Surroundings {
    let mut found = Surroundings::default();
    // For each open bracket, the field or name that was last given within it.
    let mut keys: Vec<Option<lexer::Token>> = Vec::new();
    let mut tokens = lexer::code(text).peekable();
    while let Some(token) = tokens.next().filter(|token| token.start <= caret) {
        let is_behind = token.range().end <= caret;
        if token.class == Class::Number && caret <= token.range().end {
            found.number = Some(token.range());
        }
        if token.opens() && is_behind {
            keys.push(None);
        } else if token.closes() && is_behind {
            keys.pop();
        } else if let Some(key) =
            keys.last_mut().filter(|_| tokens.peek().is_some_and(|next| next.text == ":"))
        {
            *key = Some(token);
        }
    }
    if let [Some(table), Some(name), ..] = keys[..]
        && name.class == Class::Text
    {
        found.entry = Some((table.text.to_owned(), ron::from_str(name.text).unwrap_or_default()));
    }
    found.field =
        keys.iter().rev().flatten().find(|key| key.class == Class::Word).map(|key| key.text.to_owned());
    found
}

/// The limits in a field's description of what it allows, if that gives just one pair.
fn limits(allowed: &str) -> Option<(f64, f64)> {
    let (_, rest) = allowed.split_once("number from ").filter(|(_, rest)| !rest.contains("number from "))?;
    let (least, rest) = rest.split_once(" to ")?;
    Some((least.parse().ok()?, rest.split([' ', ',']).next()?.parse().ok()?))
}

/// How far a slider on `value` reaches, within what its field allows.
pub fn slider_span(value: f64, allowed: &str) -> RangeInclusive<f64> {
    let shortest = if allowed.contains("whole") { 10.0 } else { 0.0 };
    let reach = f64::max(if value == 0.0 { 1.0 } else { value.abs() * 3.0 }, shortest);
    let start = if value < 0.0 { -reach } else { 0.0 };
    // Fields are known by name alone, so limits that exclude the number may be another field's.
    let (least, most) =
        limits(allowed).filter(|&(least, most)| (least..=most).contains(&value)).unwrap_or((start, reach));
    start.max(least)..=reach.min(most)
}

/// Replaces a number, to three significant figures or as a whole one, and touches no other byte.
pub fn set_number(text: &mut String, number: Range<usize>, value: f64, is_whole: bool) {
    let decimals =
        if is_whole || value == 0.0 { 0.0 } else { (2.0 - value.abs().log10().floor()).clamp(0.0, 8.0) };
    let scale = 10_f64.powf(decimals);
    text.replace_range(number, &((value * scale).round() / scale + 0.0).to_string());
}
