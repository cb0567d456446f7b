//! What is wrong with a file, where, and how to mend it.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::text::plain;

/// A file's text, without its byte-order mark.
#[derive(Debug, Default)]
pub struct Source {
    /// As shown to the user.
    pub path: String,
    /// `None` for a built-in file.
    pub file: Option<PathBuf>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub source: Arc<Source>,
    /// In bytes.
    pub range: Range<usize>,
    pub note: &'static str,
}

impl Label {
    pub fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        let range = source.text.floor_char_boundary(range.start)..source.text.ceil_char_boundary(range.end);
        Self { source: source.clone(), range, note: "" }
    }

    /// The text of a line, counted from 1, without its indentation.
    pub fn on_line(source: &Arc<Source>, line: usize) -> Self {
        let mut lines = source.text.split_inclusive('\n');
        let before: usize = lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum();
        let text = lines.next().unwrap_or("");
        let start = before + text.len() - text.trim_start().len();
        Self::new(source, start..start + text.trim().len())
    }

    pub fn noted(self, note: &'static str) -> Self {
        Self { note, ..self }
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.source.text[..self.range.start].matches('\n').count() + 1
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// The first is the fault itself.
    pub labels: Vec<Label>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), labels: Vec::new(), help: None }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub fn at(mut self, label: impl Into<Option<Label>>) -> Self {
        self.labels.extend(label.into());
        self
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// As a compiler would print it, with terminal colours if `styled`.
    pub fn render(&self, styled: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(plain(&self.message)));
        let mut kind = AnnotationKind::Primary;
        for labels in self.labels.chunk_by(|a, b| Arc::ptr_eq(&a.source, &b.source)) {
            let source = &labels[0].source;
            let mut snippet = Snippet::source(source.text.as_str()).path(plain(&source.path));
            for label in labels {
                let note = (!label.note.is_empty()).then_some(label.note);
                snippet = snippet.annotation(kind.span(label.range.clone()).label(note));
                kind = AnnotationKind::Context;
            }
            group = group.element(snippet);
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(plain(help)));
        }
        let renderer = if styled { Renderer::styled() } else { Renderer::plain() };
        // The renderer replaces ASCII controls in quoted lines, but not the 8-bit ones.
        renderer.render(&[group]).replace(|c| ('\u{80}'..='\u{9f}').contains(&c), " ")
    }
}
