//! The blocks that are RON: the header, scenes and the result.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::names::NameBudget;
use super::{Limit, ReplayError};
use crate::config::ron_options;
use crate::limits;

const DEEPEST: usize = 2 * limits::NESTING;
const UNREADABLE: ReplayError = ReplayError::Damaged("a description in it can't be read");

pub fn write(value: &impl Serialize) -> Result<Vec<u8>, Limit> {
    let ron = ron_options().to_string(value).expect("our own types are valid RON").into_bytes();
    if let Err(ReplayError::PastLimit(limit)) = check_size(&ron) { Err(limit) } else { Ok(ron) }
}

pub fn read<T: DeserializeOwned>(ron: &[u8], names: &mut NameBudget) -> Result<T, ReplayError> {
    check_size(ron)?;
    names.spend(|_| ron_options().with_recursion_limit(DEEPEST).from_bytes(ron).map_err(|_| UNREADABLE))
}

/// Measures lists and strings before the parser builds them.
fn check_size(ron: &[u8]) -> Result<(), ReplayError> {
    // The entries so far within each open bracket.
    let mut entries: Vec<usize> = Vec::new();
    let (mut at, mut texts) = (0, 0);
    while let Some(&byte) = ron.get(at) {
        match byte {
            b'"' if !matches!(ron[..at].last(), Some(b'r' | b'#')) => {
                let length = text_length(&ron[at + 1..]);
                at += length + 1;
                texts += 1;
                Limit::TextLength.check(length)?;
                Limit::Texts.check(texts)?;
            }
            // Raw strings, characters and comments could hide a list from this count, and we write none.
            b'"' | b'\'' | b'/' => return Err(UNREADABLE),
            b'(' | b'[' | b'{' if entries.len() == DEEPEST => return Err(UNREADABLE),
            b'(' | b'[' | b'{' => entries.push(1),
            b')' | b']' | b'}' => _ = entries.pop(),
            b',' => {
                let count = entries.last_mut().ok_or(UNREADABLE)?;
                *count += 1;
                Limit::List.check(*count)?;
            }
            _ => {}
        }
        at += 1;
    }
    Ok(())
}

/// The bytes before the closing quote.
fn text_length(rest: &[u8]) -> usize {
    let mut at = 0;
    while let Some(&byte) = rest.get(at).filter(|&&byte| byte != b'"') {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    at
}
