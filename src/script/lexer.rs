//! Splits Luau into tokens, so that nothing in a comment or a string is taken for code.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    /// Space or a comment.
    Blank,
    /// With the bytes in each of its two delimiters.
    Text(usize),
    Word,
    Symbol,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    class: Class,
    pub text: &'a str,
    /// In bytes.
    start: usize,
}

impl<'a> Token<'a> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// What a string holds, as written. One that interpolates has no fixed contents.
    pub fn literal(&self) -> Option<&'a str> {
        let Class::Text(delimiter) = self.class else { return None };
        let contents = self.text.get(delimiter..self.text.len() - delimiter)?;
        let interpolates = self.text.starts_with('`') && contents.contains('{');
        (!interpolates).then_some(contents)
    }
}

/// The tokens that are neither space nor comment.
pub fn code(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some((class, length)) = first_token(&text[start..]) {
        if class != Class::Blank {
            tokens.push(Token { class, text: &text[start..start + length], start });
        }
        start += length;
    }
    tokens
}

/// Each word that is not a field or a method, with the text of the token before it, and the tokens after.
pub fn plain_names<'t, 'a>(
    tokens: &'t [Token<'a>],
) -> impl Iterator<Item = (&'a str, Token<'a>, &'t [Token<'a>])> {
    tokens.iter().enumerate().filter_map(move |(at, &token)| {
        let before = tokens[..at].last().map_or("", |before| before.text);
        let is_plain = token.class == Class::Word && !matches!(before, "." | ":");
        is_plain.then_some((before, token, &tokens[at + 1..]))
    })
}

fn first_token(rest: &str) -> Option<(Class, usize)> {
    let first = rest.chars().next()?;
    let until = |end: fn(char) -> bool| rest.find(end).unwrap_or(rest.len());
    Some(if first.is_whitespace() {
        (Class::Blank, until(|c| !c.is_whitespace()))
    } else if let Some(comment) = rest.strip_prefix("--") {
        let long = long_brackets(comment).map(|(_, length)| "--".len() + length);
        (Class::Blank, long.unwrap_or_else(|| until(|c| c == '\n')))
    } else if let Some((delimiter, length)) = long_brackets(rest) {
        (Class::Text(delimiter), length)
    } else if matches!(first, '"' | '\'' | '`') {
        (Class::Text(1), quoted_length(rest.as_bytes()))
    } else if first.is_alphanumeric() || first == '_' {
        (Class::Word, until(|c| !c.is_alphanumeric() && c != '_'))
    } else if rest.starts_with("..") {
        (Class::Symbol, until(|c| c != '.'))
    } else {
        (Class::Symbol, first.len_utf8())
    })
}

/// For `[[ ]]` or `[=[ ]=]`: the bytes in one delimiter, and in the whole.
fn long_brackets(rest: &str) -> Option<(usize, usize)> {
    let body = rest.strip_prefix('[')?.trim_start_matches('=').strip_prefix('[')?;
    let delimiter = rest.len() - body.len();
    let closing = rest[..delimiter].replace('[', "]");
    Some((delimiter, body.find(&closing).map_or(rest.len(), |end| end + 2 * delimiter)))
}

fn quoted_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != bytes[0]) {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}
