//! One reading of the config: its files, where each value stands in them, and what was found wrong.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::de::DeserializeSeed;

use super::{Diagnostic, Label, Ref, Source, lexer, parse_errors, ron_options};
use crate::name::Name;

/// More than this would bury the first, and a file of nothing but faults would be slow to report.
const MOST_DIAGNOSTICS: usize = 50;

pub struct File {
    pub name: &'static str,
    /// 0 is the built-in copy, and each folder over it is one more.
    pub layer: usize,
    /// The base folder's tables are complete: they don't add to what is below.
    pub is_base: bool,
    pub source: Arc<Source>,
}

pub struct Reading<'a> {
    pub files: &'a [File],
    pub diagnostics: Vec<Diagnostic>,
    /// The text that last gave each value, by a path such as `zone.diameters` or `hazards.NAME.period`.
    pub places: HashMap<String, &'a str>,
    /// The layer that removed each entry, by table.
    pub removed: HashMap<(&'static str, Name), usize>,
    /// Tables that may lack entries because a file could not be parsed.
    pub incomplete: HashSet<&'static str>,
}

impl<'a> Reading<'a> {
    pub fn new(files: &'a [File], diagnostics: Vec<Diagnostic>) -> Self {
        Self {
            files,
            diagnostics,
            places: HashMap::new(),
            removed: HashMap::new(),
            incomplete: HashSet::new(),
        }
    }

    /// Whether to go on looking for faults. Only errors count, so that warnings never hide one.
    pub fn has_room(&self) -> bool {
        self.diagnostics.iter().filter(|found| found.is_error()).count() < MOST_DIAGNOSTICS
    }

    pub fn has_room_to_warn(&self) -> bool {
        self.diagnostics.len() < MOST_DIAGNOSTICS
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        let key = |found: &Diagnostic| {
            found.labels.first().map(|label| (Arc::as_ptr(&label.source), label.range.start))
        };
        let repeats =
            |known: &Diagnostic| known.message == diagnostic.message && key(known) == key(&diagnostic);
        let has_room = if diagnostic.is_error() { self.has_room() } else { self.has_room_to_warn() };
        if has_room && !self.diagnostics.iter().any(repeats) {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn refuse(&mut self, path: &str, message: impl Into<String>) {
        self.report(Diagnostic::error(message).at(self.label_at(path)));
    }

    /// Of several values that don't fit together, the one given last is the one to point at.
    pub fn latest<'p>(&self, paths: &[&'p str]) -> &'p str {
        paths.iter().rev().max_by_key(|path| self.layer_at(path)).copied().unwrap_or("")
    }

    pub fn warn(&mut self, path: &str, message: String, help: impl Into<String>) {
        self.report(Diagnostic::warning(message).at(self.label_at(path)).help(help));
    }

    /// The file whose text holds `address`, and the offset there.
    fn locate(&self, address: usize) -> Option<(&'a File, usize)> {
        self.files.iter().find_map(|file| {
            let offset = address.checked_sub(file.source.text.as_ptr().addr())?;
            (offset < file.source.text.len()).then_some((file, offset))
        })
    }

    /// The layer in which the text at `address` was written.
    pub fn layer_of(&self, address: usize) -> usize {
        self.locate(address).map_or(usize::MAX, |(file, _)| file.layer)
    }

    /// The layer that last gave the value at `path`.
    pub fn layer_at(&self, path: &str) -> usize {
        let place = self.places.get(path).and_then(|text| self.locate(text.as_ptr().addr()));
        place.map_or(0, |(file, _)| file.layer)
    }

    pub fn label_of(&self, name: Ref) -> Option<Label> {
        let (file, offset) = self.locate(name.address)?;
        Some(Label::new(&file.source, offset..offset + name.name.len()))
    }

    /// The first token from `address` on, leaving out any comment before it.
    pub fn label_token(&self, address: usize) -> Option<Label> {
        let (file, offset) = self.locate(address)?;
        let token = lexer::code(&file.source.text[offset..]).next()?.range();
        Some(Label::new(&file.source, offset + token.start..offset + token.end))
    }

    pub fn text_of(&self, name: Ref) -> Option<&'a str> {
        let (file, offset) = self.locate(name.address)?;
        file.source.text.get(offset..offset + name.name.len())
    }

    /// The first line of a piece of a file, leaving out any comment before it.
    fn label_text(&self, text: &str) -> Option<Label> {
        let first = lexer::code(text).next()?;
        let line_end = text[first.start..].find('\n').map_or(text.len(), |end| first.start + end);
        let last = lexer::code(&text[..line_end]).last()?;
        let (file, offset) = self.locate(text.as_ptr().addr())?;
        Some(Label::new(&file.source, offset + first.start..offset + last.range().end))
    }

    /// The value at `path`, or failing that the entry that holds it.
    pub fn label_at(&self, path: &str) -> Option<Label> {
        let text = self.places.get(path).or_else(|| self.places.get(path.rsplit_once('.')?.0))?;
        self.label_text(text)
    }

    /// Parses a piece of a file, and reports it if that fails.
    pub fn parse<S: DeserializeSeed<'a>>(&mut self, text: &'a str, seed: S) -> Option<S::Value> {
        let error = match ron_options().from_str_seed(text, seed) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        if self.has_room() {
            let explained = self.locate(text.as_ptr().addr());
            let explained =
                explained.map(|(file, at)| parse_errors::explain(&file.source, at..at + text.len(), &error));
            self.report(explained.unwrap_or_else(|| Diagnostic::error(error.to_string())));
        }
        None
    }
}
