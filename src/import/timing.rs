//! When and where an imported hazard starts: from 60 frames a second to 50 cycles.

use std::f64::consts::TAU;

use super::definition::Definition;
use super::nodes::Source;
use super::systems::Spawn;
use super::write::{Sheet, span};

pub const CYCLES_A_FRAME: f64 = 5.0 / 6.0;

/// So that twice as many cycles still fit `every`.
const MOST_FRAMES: f64 = 60_000_000.0;
const MOST_SPAWNS: usize = 100;
const WARNING_CYCLES: u32 = 100;
/// A guessed spawn waits for three lives, and at least this long.
const SHORTEST_GUESSED_WAIT: u32 = 500;
/// A life this long gets one start, since a wait to suit it might outlast the match.
const LONG_LIFE_CYCLES: f64 = 1_500.0;
/// Sites lie within this many units of the centre, well inside the stock arena.
const SITE_RADIUS: f64 = 5_500.0;
const CENTRE: &str = "Point(0, 0)";

pub struct Timing {
    /// It lasts one frame in that game.
    pub one_frame: bool,
    /// Its mean life in cycles, or `None` when it is permanent.
    pub life: Option<f64>,
    pub period: u32,
    /// What each hit is multiplied by, to undo the rounding of period, duration and spawns.
    pub correction: f64,
}

/// One length of time on both clocks.
#[derive(Clone, Copy)]
struct Time {
    frames: f64,
    cycles: u32,
}

impl Time {
    fn new(source: Source, what: &str, frames: f64, least: f64, sheet: &mut Sheet) -> Self {
        // That game drops the fraction too.
        let frames = sheet.fit(source, what, frames.trunc(), least, MOST_FRAMES);
        Self { frames, cycles: ((frames * 5.0 / 6.0).round() as u32).max(1) }
    }
}

/// `fills_arena` is whether it reaches nearly every fighter, wherever it starts.
pub fn write(definition: &Definition, spawns: &[Spawn], fills_arena: bool, sheet: &mut Sheet) -> Timing {
    let period = Time::new(definition.period.source, "period", definition.period.value, 1.0, sheet);
    let duration = definition.duration;
    let shortest = Time::new(duration.source, "duration", duration.value.0, 1.0, sheet);
    let longest = Time::new(duration.source, "longest duration", duration.value.1, shortest.frames, sheet);
    let life_frames = shortest.frames.midpoint(longest.frames);
    let life = f64::from(shortest.cycles).midpoint(f64::from(longest.cycles));

    let spawns = choose(spawns, fills_arena, sheet);
    let waits: Vec<Time> = spawns
        .iter()
        .map(|spawn| Time::new(spawn.source, "spawn period", spawn.frames, 1.0, sheet))
        .collect();
    let one_frame = longest.frames == 1.0;
    let permanent = one_frame && waits.iter().all(|wait| wait.frames == 1.0);

    let mut items = Vec::new();
    for (spawn, wait) in spawns.iter().zip(&waits) {
        let at = if fills_arena { CENTRE.to_owned() } else { point_of(spawn.place.site) };
        let every = (1, 2 * wait.cycles - 1);
        items.push(spawn_text(&at, (!permanent).then_some(every)));
    }
    if items.is_empty() {
        sheet.note(definition.source, "no system spawns it, so its spawn is a guess");
        items.push(guessed_spawn(fills_arena, (!permanent).then_some(life)));
    }
    sheet.block("spawns", ['[', ']'], &items);

    // A warning longer than the wait would only pile up instances on one spot.
    sheet.field(
        "warning",
        waits.iter().map(|wait| wait.cycles).filter(|_| !permanent).fold(WARNING_CYCLES, u32::min),
    );
    if permanent {
        sheet
            .note(duration.source, "it lasts one frame and starts every frame, or never, so it is permanent");
        sheet.field("permanent", true);
    } else {
        sheet.field("duration", span(shortest.cycles, longest.cycles));
    }
    sheet.field("period", period.cycles);

    // The mean number of instances alive there, over the number alive here.
    let overlap = if permanent {
        1.0
    } else if waits.is_empty() {
        life_frames * CYCLES_A_FRAME / life
    } else {
        let there: f64 = waits.iter().map(|wait| life_frames / wait.frames).sum();
        let here: f64 = waits.iter().map(|wait| life / f64::from(wait.cycles)).sum();
        there / here
    };
    let correction = f64::from(period.cycles) / period.frames * overlap;
    Timing { one_frame, life: (!permanent).then_some(life), period: period.cycles, correction }
}

/// The spawns to keep. A ship there is in one system at a time, so those of a hazard that fills
/// the arena must not add up across systems.
fn choose<'s, 'a>(spawns: &'s [Spawn<'a>], fills_arena: bool, sheet: &mut Sheet) -> &'s [Spawn<'a>] {
    let mut count = spawns.len();
    if fills_arena && let Some(other) = spawns.iter().position(|it| it.place.system != spawns[0].place.system)
    {
        let what = "it covers the arena, so only the first system's spawns are kept";
        sheet.note(spawns[other].source, format!("{what}; {} more dropped", count - other));
        count = other;
    }
    if count > MOST_SPAWNS {
        let what = format!("a hazard has at most {MOST_SPAWNS} spawns; {} more dropped", count - MOST_SPAWNS);
        sheet.note(spawns[MOST_SPAWNS].source, what);
        count = MOST_SPAWNS;
    }
    let kept = &spawns[..count];
    for spawn in kept.iter().filter(|spawn| spawn.has_conditions) {
        sheet.note(spawn.source, "dropped this spawn's conditions, so it always applies");
    }
    if let Some(first) = kept.first().filter(|_| !fills_arena) {
        sheet.note(first.source, "each system or object that spawns it is given a point in the arena");
    }
    kept
}

/// Spreads sites evenly, however many there are. Hazards that share a site there share it here.
fn point_of(site: usize) -> String {
    // Multiples of these two never bunch up: the R2 sequence.
    let [around, outward] = [0.754_877_666_f64, 0.569_840_291].map(|step| (site as f64 * step).fract());
    let (sin, cos) = (around * TAU).sin_cos();
    let [x, y] = [cos, sin].map(|side| (side * SITE_RADIUS * outward.sqrt() / 10.0).round() as i32 * 10);
    format!("Point({x}, {y})")
}

fn guessed_spawn(fills_arena: bool, life: Option<f64>) -> String {
    let (at, least) =
        if fills_arena { (CENTRE, 3 * SHORTEST_GUESSED_WAIT) } else { ("InSafeZone", SHORTEST_GUESSED_WAIT) };
    let wait = life.filter(|&life| life < LONG_LIFE_CYCLES).map(|life| least.max(3 * life as u32));
    spawn_text(at, wait.map(|wait| (wait / 2, wait + wait / 2)))
}

fn spawn_text(at: &str, every: Option<(u32, u32)>) -> String {
    match every {
        Some((min, max)) => format!("(at: {at}, every: {})", span(min, max)),
        None => format!("(at: {at})"),
    }
}
