//! Arguments in, and text out. Results go to standard output; progress and diagnostics to standard error.

mod arguments;
mod check;
mod files;
mod forecast;
mod output;
mod progress;
mod run;
mod tournament;
#[cfg(feature = "window")]
mod window;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

pub use arguments::Cli;
use arguments::Command;
use output::{Failure, Outcome};

pub fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => obey(cli),
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        // `exit` would report success even if the help could not be written.
        Err(help) => help.print().map_err(Failure::from),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn obey(cli: Cli) -> Outcome {
    match cli.command {
        None => window::title(&cli.game),
        Some(Command::Play(arguments)) => window::play(&arguments),
        Some(Command::Watch(arguments)) => window::watch(&arguments),
        Some(Command::Screenshot(arguments)) => window::screenshot(&arguments),
        Some(Command::Run(arguments)) => run::run(&arguments),
        Some(Command::Check(arguments)) => check::check(&arguments),
        Some(Command::Init { folder, full }) => files::init(&folder, full),
        Some(Command::Import { files, damage_scale }) => files::import(&files, damage_scale),
        Some(Command::Forecast(arguments)) => forecast::forecast(&arguments),
        Some(Command::Tournament(arguments)) => tournament::tournament(&arguments),
        Some(Command::Completions { shell }) => completions(shell),
    }
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "fogfall", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

#[cfg(not(feature = "window"))]
mod window {
    pub use {refuse as play, refuse as screenshot, refuse as title, refuse as watch};

    pub fn refuse<Arguments>(_: &Arguments) -> super::Outcome {
        Err(super::Failure::says(
            "this build has no window; build with the default features to play, or see `fogfall --help`",
        ))
    }
}
