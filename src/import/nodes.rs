//! Endless Sky's syntax: lines of tokens, nested by indentation.
//!
//! The lines stay in a flat list, so that no depth of nesting makes anything recurse.

use std::fmt::Display;

use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Source<'a> {
    path: &'a str,
    line: usize,
}

impl Source<'_> {
    pub fn note(self, what: impl Display) -> String {
        text::plain(&format!("{}:{}: {what}", self.path, self.line))
    }
}

/// A value, and the line that gave it.
#[derive(Clone, Copy)]
pub struct Given<'a, T> {
    pub value: T,
    pub source: Source<'a>,
}

pub struct Line<'a> {
    pub source: Source<'a>,
    pub depth: usize,
    /// Never empty.
    pub tokens: Vec<&'a str>,
    pub has_open_quote: bool,
}

/// The lines that are neither blank nor comments.
pub fn lines<'a>(path: &'a str, text: &'a str) -> Vec<Line<'a>> {
    let numbered = text.trim_start_matches('\u{feff}').lines().enumerate();
    let all = numbered.map(|(index, text)| split(Source { path, line: index + 1 }, text));
    all.filter(|line| !line.tokens.is_empty()).collect()
}

fn split<'a>(source: Source<'a>, text: &'a str) -> Line<'a> {
    let is_space = |c: char| c <= ' ';
    let mut rest = text.trim_start_matches(is_space);
    let mut line = Line { source, depth: text.len() - rest.len(), tokens: Vec::new(), has_open_quote: false };
    while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
        let (token, after) = if matches!(first, '"' | '`') {
            let inside = &rest[1..];
            let closed = inside.split_once(first);
            line.has_open_quote = closed.is_none();
            closed.unwrap_or((inside, ""))
        } else {
            rest.split_once(is_space).unwrap_or((rest, ""))
        };
        line.tokens.push(token);
        rest = after.trim_start_matches(is_space);
    }
    line
}

/// A line, with all those nested under it.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub line: &'a Line<'a>,
    pub below: &'a [Line<'a>],
}

/// The outermost nodes of `lines`.
pub fn nodes<'a>(lines: &'a [Line<'a>]) -> impl Iterator<Item = Node<'a>> {
    let mut rest = lines;
    std::iter::from_fn(move || {
        let (line, after) = rest.split_first()?;
        let (below, later) = after.split_at(after.iter().take_while(|next| next.depth > line.depth).count());
        rest = later;
        Some(Node { line, below })
    })
}

impl<'a> Node<'a> {
    pub fn source(self) -> Source<'a> {
        self.line.source
    }

    pub fn tokens(self) -> &'a [&'a str] {
        &self.line.tokens
    }

    pub fn key(self) -> &'a str {
        self.line.tokens[0]
    }

    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        nodes(self.below)
    }

    pub fn given<T>(self, value: T) -> Given<'a, T> {
        Given { value, source: self.source() }
    }

    /// The token at `index` as a finite number, if the line is that long.
    pub fn optional_number(self, index: usize) -> Result<Option<f64>, String> {
        let Some(token) = self.tokens().get(index) else { return Ok(None) };
        match token.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ => Err(format!("{} needs a number, not {}", quoted(self.key()), quoted(token))),
        }
    }

    pub fn number(self, index: usize) -> Result<f64, String> {
        self.optional_number(index)?.ok_or_else(|| format!("{} needs a number", quoted(self.key())))
    }

    /// Reads `KEY FIRST [SECOND]`. With one number, it is both.
    pub fn pair(self) -> Result<Given<'a, (f64, f64)>, String> {
        let first = self.number(1)?;
        Ok(self.given((first, self.optional_number(2)?.unwrap_or(first))))
    }
}

/// A token as it is shown in a note.
pub fn quoted(token: &str) -> String {
    format!("`{}`", shortened(token, 80))
}

pub fn shortened(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
