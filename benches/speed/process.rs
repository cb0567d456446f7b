//! Runs the program, and watches what it uses.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::Bench;

pub struct Finished {
    pub secs: f64,
    pub output: String,
    pub last_note: String,
    /// Resident megabytes, sampled through the run.
    pub memory: Vec<f64>,
}

impl Finished {
    /// The most memory used in each half of the run, leaving out the start.
    pub fn memory_by_halves(&self) -> String {
        let most = |samples: &[f64]| samples.iter().copied().fold(0.0, f64::max);
        let (early, late) = self.memory.split_at(self.memory.len() / 2);
        format!("at most {:.0} MB in the first half, and {:.0} MB in the second", most(early), most(late))
    }
}

pub fn start(bench: &Bench, arguments: &str) -> Child {
    let file = |name: &str| {
        Stdio::from(std::fs::File::create(bench.folder.join(name)).expect("the scratch folder is writable"))
    };
    let mut command = Command::new(env!("CARGO_BIN_EXE_fogfall"));
    command.args(arguments.split_whitespace()).current_dir(bench.folder).env("FOGFALL_HOME", bench.folder);
    command.stdout(file("output")).stderr(file("notes")).spawn().expect("the program is built")
}

pub fn resident_megabytes(child: &Child) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    Some(status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

/// User and system time so far.
pub fn cpu_secs(child: &Child) -> Option<f64> {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).ok()?;
    Some(
        stat.rsplit_once(')')?
            .1
            .split_whitespace()
            .skip(11)
            .take(2)
            .filter_map(|ticks| ticks.parse::<f64>().ok())
            .sum::<f64>()
            / TICKS_A_SECOND,
    )
}

pub fn run(bench: &Bench, arguments: &str) -> Finished {
    let (began, mut child, mut memory) = (Instant::now(), start(bench, arguments), Vec::new());
    let status = loop {
        if let Some(status) = child.try_wait().expect("it is our child") {
            break status;
        }
        memory.extend(resident_megabytes(&child));
        std::thread::sleep(
            (began.elapsed() / 200).clamp(Duration::from_millis(1), Duration::from_millis(50)),
        );
    };
    let secs = began.elapsed().as_secs_f64();
    let read = |name: &str| std::fs::read_to_string(bench.folder.join(name)).unwrap_or_default();
    assert!(status.success(), "fogfall {arguments} failed:\n{}", read("notes"));
    Finished {
        secs,
        output: read("output"),
        last_note: read("notes").lines().last().unwrap_or("").to_owned(),
        memory,
    }
}
