//! Colours for RON and Luau, with faults marked in place.

use std::ops::Range;

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Color32, FontId, Stroke, TextFormat};

use crate::config::Diagnostic;
use crate::config::lexer::{self, Class};
use crate::ui::look::Look;
use crate::workshop::{Document, path_of_source};

const LUAU_KEYWORDS: [&str; 22] = [
    "and", "break", "continue", "do", "else", "elseif", "end", "false", "for", "function", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

#[derive(Clone, PartialEq)]
pub struct Mark {
    pub range: Range<usize>,
    pub is_error: bool,
}

/// Where the diagnostics point in this document. Those for an older text of it would be misplaced.
pub fn marks(diagnostics: &[Diagnostic], document: &Document) -> Vec<Mark> {
    let labels =
        diagnostics.iter().flat_map(|found| found.labels.iter().map(|label| (label, found.is_error())));
    let ours = labels.filter(|(label, _)| {
        path_of_source(&label.source) == document.path && label.source.text == document.text
    });
    ours.map(|(label, is_error)| Mark { range: label.range.clone(), is_error }).collect()
}

pub fn job(text: &str, is_ron: bool, marks: &[Mark], look: Look) -> LayoutJob {
    let comment = look.edge.lerp_to_gamma(look.dim, 0.85);
    let mut job = LayoutJob::default();
    job.wrap.max_width = f32::INFINITY;
    // Luau's words, numbers and strings are near enough to RON's; only its comments differ.
    let mut comment_until = 0;
    for token in lexer::tokens(text) {
        let rest = &text[token.start..];
        if !is_ron && token.start >= comment_until && rest.starts_with("--") {
            comment_until = token.start + rest.find('\n').unwrap_or(rest.len());
        }
        let tint = match token.class {
            _ if token.start < comment_until => comment,
            Class::Comment if is_ron => comment,
            Class::Text => look.good,
            Class::Number => look.warning,
            Class::Word if !is_ron && LUAU_KEYWORDS.contains(&token.text) => look.accent,
            Class::Word if is_ron && !rest[token.text.len()..].starts_with(':') => look.accent,
            Class::Symbol => look.dim,
            _ => look.text,
        };
        let mut format = TextFormat::simple(FontId::monospace(12.0), tint);
        if let Some(mark) =
            marks.iter().find(|mark| mark.range.start < token.range().end && token.start < mark.range.end)
        {
            let tint: Color32 = if mark.is_error { look.bad } else { look.warning };
            (format.underline, format.background) = (Stroke::new(1.5, tint), tint.gamma_multiply(0.15));
        }
        job.append(token.text, 0.0, format);
    }
    if text.is_empty() {
        job.append("", 0.0, TextFormat::simple(FontId::monospace(12.0), look.text));
    }
    job
}
