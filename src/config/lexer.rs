//! Splits RON, valid or not, into tokens: for pointing at mistakes, and for highlighting.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Space,
    Comment,
    Text,
    Number,
    Word,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    /// In bytes.
    pub start: usize,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{")
    }

    pub fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }
}

/// Tokens that together cover every byte of `text`.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (class, length) = first_token(&text[start..])?;
        let token = Token { class, text: &text[start..start + length], start };
        start += length;
        Some(token)
    })
}

/// The tokens that are neither space nor comment.
pub fn code(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(text).filter(|token| !matches!(token.class, Class::Space | Class::Comment))
}

fn first_token(rest: &str) -> Option<(Class, usize)> {
    let first = rest.chars().next()?;
    let until = |end: fn(char) -> bool| rest.find(end).unwrap_or(rest.len());
    let unsigned = rest.strip_prefix(['-', '+']).unwrap_or(rest);
    Some(if first.is_ascii_whitespace() {
        (Class::Space, until(|c| !c.is_ascii_whitespace()))
    } else if rest.starts_with("//") {
        (Class::Comment, until(|c| c == '\n'))
    } else if rest.starts_with("/*") {
        (Class::Comment, block_comment_length(rest.as_bytes()))
    } else if first == '"' {
        (Class::Text, string_length(rest.as_bytes()))
    } else if let Some(length) = raw_string_length(rest) {
        (Class::Text, length)
    } else if unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(|c: char| c.is_ascii_digit()) {
        (Class::Number, number_length(rest.as_bytes()))
    } else if first.is_alphabetic() || first == '_' {
        (Class::Word, until(|c| !c.is_alphanumeric() && c != '_'))
    } else {
        (Class::Symbol, first.len_utf8())
    })
}

fn block_comment_length(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < bytes.len() {
        match &bytes[at..] {
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    at
}

/// A string left open ends with its line, so that the mistake is found where it is.
fn string_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    loop {
        match &bytes[at..] {
            [] | [b'\n', ..] => return at,
            [b'"', ..] => return at + 1,
            [b'\\', b'"' | b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
}

fn raw_string_length(rest: &str) -> Option<usize> {
    let body = rest.strip_prefix('r')?.trim_start_matches('#').strip_prefix('"')?;
    let opening = rest.len() - body.len();
    let closing = format!("\"{}", &rest[1..opening - 1]);
    Some(body.find(&closing).map_or(rest.len(), |end| opening + end + closing.len()))
}

fn number_length(bytes: &[u8]) -> usize {
    let continues = |pair: &&[u8]| match pair[1] {
        b'-' | b'+' => matches!(pair[0], b'e' | b'E'),
        next => next.is_ascii_alphanumeric() || next == b'.' || next == b'_',
    };
    1 + bytes.windows(2).take_while(continues).count()
}
