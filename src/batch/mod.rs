//! Many matches on many cores, and what they add up to.

pub mod faults;
pub mod forecast;
pub mod statistics;
pub mod tournament;
pub mod trial;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Does `work` for each number below `count` on `jobs` threads, and hands the results to `take` in
/// order, so that nothing depends on the number of threads. `work` is given a flag that is raised
/// once `take` breaks off.
pub fn in_order<T: Send, B>(
    count: u64,
    jobs: usize,
    work: impl Fn(u64, &AtomicBool) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (next, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
    std::thread::scope(|scope| {
        let (sender, finished) = mpsc::sync_channel(jobs);
        for _ in 0..(jobs as u64).min(count) {
            let (sender, work, next, stopped) = (sender.clone(), &work, &next, &stopped);
            scope.spawn(move || {
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                    .take_while(|&number| number < count);
                numbers
                    .map(|number| (number, work(number, stopped)))
                    .try_for_each(|done| sender.send(done).ok())
            });
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        let flow = finished.into_iter().try_for_each(|(number, result)| {
            early.insert(number, result);
            while let Some(result) = early.remove(&due) {
                due += 1;
                take(result)?;
            }
            ControlFlow::Continue(())
        });
        stopped.store(true, Relaxed);
        flow
    })
}
