//! Builds the RON text, with each note as a comment above what it is about.

use std::fmt::Display;

use super::nodes::{Source, shortened};
use crate::limits;

/// The most that an amount, a force or a distance may be.
pub const LARGEST: f64 = 1_000_000.0;

/// These two keep a file that is all mistakes from filling the output with comments.
const MOST_COMMENTS: usize = 200;
const COMMENT_CHARS: usize = 400;

const HEADER: &str = "\
// Hazards imported from Endless Sky. Save this file as hazards.ron in a mod's folder.
// Times are now in cycles, 50 a second, and damage is scaled to suit. The stock hazards.ron
// explains each field. A comment that names a line says what was dropped, guessed or mapped.
";
const FOOTER: &str = "    },\n)\n";

/// Lines of RON at one indentation, and the notes made while writing them.
pub struct Sheet {
    text: String,
    indent: &'static str,
    pub notes: Vec<String>,
}

/// The file up to its first hazard.
pub fn header(notes: Vec<String>) -> Sheet {
    let mut file = Sheet { text: HEADER.to_owned(), indent: "", notes: Vec::new() };
    for note in notes {
        file.add_note(note);
    }
    file.line("(\n    hazards: {");
    file
}

impl Sheet {
    pub fn for_hazard() -> Self {
        Self { text: String::new(), indent: "            ", notes: Vec::new() }
    }

    /// Adds nothing, and gives false, if the file would become too large to load.
    pub fn add_hazard(&mut self, name: &str, fields: Self) -> bool {
        let entry = format!("        {}: (\n{}        ),\n", string(name), fields.text);
        let fits = (self.text.len() + entry.len() + FOOTER.len()) as u64 <= limits::FILE_BYTES;
        if fits {
            self.text.push_str(&entry);
            self.notes.extend(fields.notes);
        }
        fits
    }

    /// The whole file, and its notes.
    pub fn finish(mut self) -> (String, Vec<String>) {
        self.text.push_str(FOOTER);
        (self.text, self.notes)
    }

    pub fn field(&mut self, name: &str, value: impl Display) {
        self.line(&format!("{name}: {value},"));
    }

    /// A list or a record, an item to a line. With no items the field is left out.
    pub fn block(&mut self, name: &str, [open, close]: [char; 2], items: &[String]) {
        match items {
            [] => {}
            [only] => self.field(name, format!("{open}{only}{close}")),
            _ => {
                self.line(&format!("{name}: {open}"));
                for item in items {
                    self.line(&format!("    {item},"));
                }
                self.line(&format!("{close},"));
            }
        }
    }

    pub fn note(&mut self, source: Source, what: impl Display) {
        self.add_note(source.note(what));
    }

    /// The note must be one plain line, as from `Source::note`.
    pub fn add_note(&mut self, note: String) {
        match self.notes.len() {
            ..MOST_COMMENTS => self.line(&format!("// {}", shortened(&note, COMMENT_CHARS))),
            MOST_COMMENTS => self.line("// Further notes went to standard error only."),
            _ => {}
        }
        self.notes.push(note);
    }

    /// The value brought within its limits, with a note if that changed it.
    pub fn fit(&mut self, source: Source, what: &str, value: f64, min: f64, max: f64) -> f64 {
        let fitted = value.clamp(min, max);
        if fitted != value {
            let [value, min, max, fitted] = [value, min, max, fitted].map(number);
            self.note(
                source,
                format!("the {what} comes to {value}, outside {min} to {max}, so it is {fitted}"),
            );
        }
        fitted
    }

    fn line(&mut self, text: &str) {
        self.text.extend([self.indent, text, "\n"]);
    }
}

/// To six significant figures.
pub fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.5e}").parse().unwrap_or(value);
    if rounded.abs() < 1e-12 {
        "0".to_owned()
    } else if rounded.abs() < 1e12 {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}

pub fn span<T: Display + PartialEq>(min: T, max: T) -> String {
    if min == max { min.to_string() } else { format!("({min}, {max})") }
}

pub fn string(text: &str) -> String {
    ron::to_string(text).expect("any text can be written as a RON string")
}
