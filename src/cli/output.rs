//! How commands speak and fail.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use unicode_width::UnicodeWidthStr;

use crate::batch::faults::Faults;
use crate::config::Diagnostic;
use crate::contest::{Choice, Contest};
use crate::frame::ScriptFault;
use crate::text;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// Bad input, already reported.
    Reported,
    Refused(Diagnostic),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    pub fn says(message: impl Into<String>) -> Self {
        Self::Refused(Diagnostic::error(message))
    }

    pub fn report(self) -> ExitCode {
        match self {
            // The reader has all that it wanted, as with `| head`.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Output(error) => show(&[Diagnostic::error(format!("can't write the output: {error}"))]),
            Self::Refused(diagnostic) => show(&[diagnostic]),
            Self::Reported => {}
        }
        ExitCode::FAILURE
    }
}

/// A line on standard error. Unlike `eprintln!`, it doesn't panic when that is closed.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn show(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let _ = writeln!(anstream::stderr(), "{}\n", diagnostic.render(true));
    }
}

pub fn note_faults(faults: &Faults, team_size: usize) {
    for ScriptFault { fighter, cycle, message, count, stopped } in faults.iter() {
        let (team, id, times) =
            (fighter / team_size, fighter % team_size, text::counted(*count as usize, "time"));
        let fate = if *stopped { "; the script was stopped" } else { "" };
        note(format_args!(
            "script error: {message}\n  {times}, first for fighter {team}.{id} in cycle {cycle}{fate}"
        ));
    }
}

/// Loads a choice, and shows whatever is wrong with it.
pub fn prepare(choice: &Choice) -> Outcome<Contest> {
    let prepared = choice.prepare();
    show(&prepared.diagnostics);
    prepared.contest.ok_or(Failure::Reported)
}

/// Writes rows as aligned columns: the first to the left, and the rest to the right.
pub fn table(out: &mut impl Write, rows: &[Vec<String>]) -> io::Result<()> {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| text::plain(cell)).collect()).collect();
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0)
    };
    for row in &rows {
        let cell = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(width(column) - cell.width());
            if column == 0 { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        };
        writeln!(out, "{}", row.iter().enumerate().map(cell).collect::<Vec<_>>().join("   ").trim_end())?;
    }
    Ok(())
}

/// A table's row, from anything that can be shown.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(super) use row;

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}
