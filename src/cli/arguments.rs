//! The commands and their options.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};

use crate::config::Request;
use crate::contest::Choice;
use crate::script::Difficulty;
use crate::{batch, import, limits, random};

const EXAMPLES: &str = "\
Examples:
  fogfall                                        open the title screen
  fogfall play --mod blitz                       straight into a short match
  fogfall init my-mod                            start a mod with a script
  fogfall watch --mod my-mod --team my_team      watch it; saved changes apply at once
  fogfall forecast --mod my-mod                  what does it do to the match?
  fogfall tournament new.luau old.luau           is the new script better?
  fogfall run --seed 7 --record seven.fogfall    record a match, for `fogfall watch seven.fogfall`";

/// A 2D arena battle royale, modded in RON and scripted in Luau.
#[derive(Parser)]
#[command(name = "fogfall", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) game: GameOptions,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Fly straight into a match, with no lobby
    #[command(after_help = "Example: fogfall play --mod solo --difficulty easy")]
    Play(GameOptions),
    /// Spectate a scripted match, or a recorded one
    #[command(after_help = "Example: fogfall watch --mod duel --team bot.luau --team hunter --seed 7")]
    Watch(Watch),
    /// Play matches with no window
    #[command(after_help = "Example: fogfall run --matches 100 --seed 1 --json")]
    Run(Run),
    /// Validate config, mods and scripts
    #[command(after_help = "Example: fogfall check --mod my-mod --team bot.luau")]
    Check(GameOptions),
    /// Write a small working mod with a script, ready to edit
    #[command(after_help = "Example: fogfall init my-mod")]
    Init {
        /// Where to write it. No file is ever overwritten
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Write a copy of all stock config instead
        #[arg(long)]
        full: bool,
    },
    /// Print Endless Sky hazard definitions as a hazards.ron
    #[command(after_help = "Example: fogfall import hazards.txt > my-mod/hazards.ron")]
    Import {
        /// Endless Sky data files that hold `hazard` definitions
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// What absolute damage is divided by
        #[arg(long, value_name = "N", default_value_t = import::DEFAULT_DAMAGE_SCALE, value_parser = above_zero)]
        damage_scale: f64,
    },
    /// Play many matches and report pacing and balance; with --mod, beside the game without it
    #[command(after_help = "Example: fogfall forecast --mod my-mod --matches 200")]
    Forecast(Forecast),
    /// Rate scripts against each other
    #[command(after_help = "Example: fogfall tournament new.luau old.luau hunter@hard --rounds 200")]
    Tournament(Tournament),
    /// Draw one moment of a seeded match to a PNG
    #[command(after_help = "Example: fogfall screenshot --seed 7 --at 95 -o fight.png")]
    Screenshot(Screenshot),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example: fogfall completions bash > ~/.local/share/bash-completion/completions/fogfall"
    )]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(super) struct Rules {
    /// The base config [default: ./config if it has a game.ron, else the built-in copy]
    #[arg(long, value_name = "DIR")]
    config: Option<PathBuf>,
    /// A mod to lay over it; later ones win
    #[arg(long = "mod", value_name = "NAME_OR_DIR")]
    mods: Vec<String>,
    /// The match's seed [default: a fresh one, which is shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The number of teams
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=i64::from(limits::FIGHTERS)))]
    teams: Option<u32>,
    /// How well scripts fly; for one team, write --team NAME@hard [default: normal]
    #[arg(long)]
    pub difficulty: Option<Difficulty>,
}

#[derive(Args)]
pub(super) struct GameOptions {
    #[command(flatten)]
    pub rules: Rules,
    /// A team's script; these come first, and the roster fills the rest
    #[arg(long, value_name = "NAME_OR_FILE")]
    team: Vec<String>,
}

impl Rules {
    pub fn choice(&self) -> Choice {
        let base = self.config.clone().or_else(Request::base_here);
        let config = Request { base, mods: self.mods.clone(), teams: self.teams, ..Request::default() };
        Choice { config, difficulty: self.difficulty.unwrap_or_default(), ..Choice::default() }
    }

    pub fn seed_or_fresh(&self) -> u64 {
        self.seed.unwrap_or_else(random::fresh_seed)
    }
}

impl GameOptions {
    pub fn choice(&self) -> Choice {
        Choice { teams: self.team.clone(), ..self.rules.choice() }
    }
}

#[derive(Args)]
pub(super) struct BatchOptions {
    /// Matches to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Print JSON instead of text
    #[arg(long)]
    pub json: bool,
}

impl BatchOptions {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(batch::all_cores, usize::from)
    }
}

#[derive(Args)]
pub(super) struct Run {
    #[command(flatten)]
    pub game: GameOptions,
    #[command(flatten)]
    pub batch: BatchOptions,
    /// Matches to play; seeds count up from --seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    pub matches: u64,
    /// Stop each match after this many cycles
    #[arg(long, value_name = "N")]
    pub cycles: Option<u32>,
    /// Print what scripts print, as CYCLE TEAM.ID text, in place of the summary
    #[arg(long, conflicts_with = "json")]
    pub logs: bool,
    /// Write a replay; with several matches, each file gets its seed in its name
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Report engine time and script time on standard error
    #[arg(long)]
    pub timing: bool,
}

#[derive(Args)]
pub(super) struct Forecast {
    #[command(flatten)]
    pub game: GameOptions,
    #[command(flatten)]
    pub batch: BatchOptions,
    /// Matches to play; seeds count up from --seed
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=100_000))]
    pub matches: u64,
    /// Don't play the same seeds without the mods
    #[arg(long)]
    pub no_compare: bool,
}

#[derive(Args)]
pub(super) struct Tournament {
    /// Two or more names or files, each perhaps with @easy or @hard
    #[arg(value_name = "SCRIPT", num_args = 2..=64, required = true)]
    pub scripts: Vec<String>,
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    pub batch: BatchOptions,
    /// Play the whole game with every script in each match, instead of duels
    #[arg(long)]
    pub free_for_all: bool,
    /// Seeds to play; on each, every script has every side or start [default: 100 for duels, else 20]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub rounds: Option<u64>,
    /// How many of each script's losses to give a command for
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub losses: usize,
}

#[derive(Args)]
pub(super) struct Watch {
    /// A recorded match
    #[arg(conflicts_with_all = ["seed", "teams", "team", "difficulty"])]
    pub replay: Option<PathBuf>,
    #[command(flatten)]
    pub game: GameOptions,
    #[command(flatten)]
    pub view: ViewOptions,
    /// Watch for this long, print frame times as JSON, and exit
    #[arg(long, value_name = "SECS", value_parser = above_zero)]
    pub measure: Option<f64>,
}

#[derive(Args)]
pub(super) struct Screenshot {
    /// The PNG to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    #[command(flatten)]
    pub game: GameOptions,
    #[command(flatten)]
    pub view: ViewOptions,
    /// Leave out the HUD
    #[arg(long)]
    pub no_hud: bool,
    /// Draw this many pictures, 25 to a second of the match, numbered after the file's name
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=10_000))]
    pub frames: u32,
}

#[derive(Args)]
pub(super) struct ViewOptions {
    /// Seconds into the match [default: 0 to watch, 60 for a screenshot]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub at: Option<f64>,
    /// Follow this fighter [default: the busiest fight]
    #[arg(long, value_name = "TEAM.ID", value_parser = pair::<usize, '.'>)]
    pub follow: Option<(usize, usize)>,
    /// Hold the camera on this point instead
    #[arg(long, value_name = "X,Y", value_parser = pair::<i32, ','>, allow_hyphen_values = true, conflicts_with = "follow")]
    pub look_at: Option<(i32, i32)>,
    /// Above 1 is closer
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = above_zero)]
    pub zoom: f64,
    /// The picture's size, in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = picture_size)]
    pub size: (u32, u32),
}

fn above_zero(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number| (1e-6..1e9).contains(number)).ok_or("it must be a number above 0")
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|secs| (0.0..=7200.0).contains(secs)).ok_or("it must be a number from 0 to 7200")
}

fn pair<T: std::str::FromStr, const BETWEEN: char>(text: &str) -> Result<(T, T), String> {
    let parsed = text
        .split_once(BETWEEN)
        .and_then(|(first, second)| first.trim().parse().ok().zip(second.trim().parse().ok()));
    parsed.ok_or_else(|| format!("it must be two whole numbers with `{BETWEEN}` between"))
}

fn picture_size(text: &str) -> Result<(u32, u32), String> {
    let size = pair::<u32, 'x'>(text)?;
    [size.0, size.1]
        .iter()
        .all(|side| (64..=4096).contains(side))
        .then_some(size)
        .ok_or_else(|| "each side must be 64 to 4096".to_owned())
}
