//! Checks that every fighter has a start, and that each start is free.

use bevy::math::Vec2;

use super::reading::Reading;
use super::{Config, Diagnostic, Layout, Starts};
use crate::text;

/// A ring that a later layer left outside the arena, by resizing it in layer `resized_at`, shrinks to fit.
pub fn checked_starts(
    reading: &mut Reading,
    config: &Config,
    layout: &Layout,
    starts: &Starts,
    resized_at: usize,
) -> Starts {
    let (radius, widest_ring) = (config.fighter.radius, layout.terrain.half_size().min_element());
    match starts {
        Starts::Ring { radius: ring } if *ring > widest_ring => {
            if reading.layer_at("arena.starts") >= resized_at {
                reading.refuse("arena.starts", "the ring of starts is outside the arena");
            }
            return Starts::Ring { radius: widest_ring * 0.7 };
        }
        Starts::Ring { .. } => {}
        Starts::At(places) => {
            let fighters = config.game.fighters();
            if fighters > places.len() {
                let message = format!(
                    "there are {fighters} fighters, but only {}",
                    text::counted(places.len(), "start")
                );
                let help = "add starts, use `Ring(radius: ...)`, or play with fewer teams";
                reading.report(Diagnostic::error(message).at(reading.label_at("arena.starts")).help(help));
            }
            for &(x, y, _) in places {
                if let Some(problem) = layout.problem_at(Vec2::new(x, y), radius) {
                    reading.refuse("arena.starts", format!("the start at ({x}, {y}) is {problem}"));
                }
            }
        }
    }
    starts.clone()
}
