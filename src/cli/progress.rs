//! Showing how far a long batch has come, and letting the user cut it short.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::batch;

/// Drawn only on a terminal.
pub fn bar(matches: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} matches, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(matches).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Runs [`batch::in_order`] with a bar. Ctrl-C ends it early, so that the caller can print what it
/// has, and a second Ctrl-C exits.
pub fn until_interrupted<T: Send>(
    matches: u64,
    jobs: usize,
    work: impl Fn(u64, &AtomicBool) -> T + Sync,
    mut take: impl FnMut(T),
) {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(130);
        }
    });
    let bar = bar(matches);
    let _ = batch::in_order(matches, jobs, work, |played| {
        take(played);
        bar.inc(1);
        if INTERRUPTED.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
}
