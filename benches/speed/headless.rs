//! The commands with no window, timed as whole processes.

use crate::process::{Finished, run};
use crate::{Bench, Row};

pub const ROWS: &[Row] = &[
    ("run stock", |bench| pace(bench, "--matches 12").1),
    ("run duel", |bench| pace(bench, "--matches 600 --mod duel").1),
    ("run plain script", plain_script),
    ("run other mods", |bench| {
        ["solo", "blitz", "maelstrom"]
            .map(|name| format!("{name} {:.0}", pace(bench, &format!("--matches 4 --mod {name}")).0))
            .join(", ")
    }),
    ("run two jobs", |bench| {
        let [one, two] = [1, 2]
            .map(|jobs| run(bench, &format!("run --seed {} --matches 24 --jobs {jobs}", bench.seed)).secs);
        format!("{:.2}x one job", one / two)
    }),
    ("run 640 fighters", crowd),
    ("run recording", |bench| {
        // The median of many short pairs, since a shared machine's speed drifts within seconds.
        let mut ratios: [f64; 15] = std::array::from_fn(|offset| {
            let [plain, recorded] = ["", "--record match.fogfall"].map(|record| {
                run(bench, &format!("run --seed {} {record}", bench.seed + offset as u64)).secs
            });
            recorded / plain
        });
        ratios.sort_by(f64::total_cmp);
        let bytes = std::fs::metadata(bench.folder.join("match.fogfall")).map_or(0, |about| about.len());
        format!("adds {:.0}%; {:.2} MB a match", (ratios[ratios.len() / 2] - 1.0) * 100.0, bytes as f64 / 1e6)
    }),
    ("check", |bench| {
        run(bench, "init mine");
        let quickest = |arguments: &str| (0..5).map(|_| run(bench, arguments).secs).fold(f64::MAX, f64::min);
        format!("{:.3} s; with a mod and its script {:.3} s", quickest("check"), quickest("check --mod mine"))
    }),
    ("forecast", |bench| {
        format!("100 matches in {:.1} s", run(bench, &format!("forecast --seed {}", bench.seed)).secs)
    }),
    ("memory 500 matches", |bench| {
        run(bench, &format!("run --seed {} --matches 500 --jobs 1", bench.seed)).memory_by_halves()
    }),
];

/// Fighter-cycles a second on one core, and the same in words.
fn pace(bench: &Bench, arguments: &str) -> (f64, String) {
    let Finished { secs, output, last_note, .. } =
        run(bench, &format!("run --seed {} --jobs 1 --json --timing {arguments}", bench.seed));
    let figure =
        |line: &str| serde_json::from_str::<serde_json::Value>(line).ok()?["fighter_cycles"].as_f64();
    let rate = output.lines().filter_map(figure).sum::<f64>() / secs;
    (
        rate,
        format!(
            "{rate:.0} fighter-cycles a second, {:.3} s a match; {last_note}",
            secs / output.lines().count() as f64
        ),
    )
}

fn plain_script(bench: &Bench) -> String {
    bench.write("plain/scripts/plain.luau", include_str!("plain.luau"));
    bench.write("plain/game.ron", "(roster: [\"plain\"])");
    pace(bench, "--matches 12 --mod plain").1
}

/// A map made by rule, at the stock size and at ten times the area with ten times of everything.
fn crowd(bench: &Bench) -> String {
    let cost = |times: u32| {
        let (scale, teams) = ((times as f32).sqrt(), 16 * times);
        // Teams lie evenly over a disc, like a sunflower's seeds, so both maps are equally crowded.
        let start = |id: u32| {
            let (team, member) = ((id / 4) as f32, (id % 4) as f32);
            let (distance, angle) = (1700.0 * (team + 0.5).sqrt(), team * 2.399_963);
            format!("({:.0}, {:.0}, 0)", distance * angle.cos() + 90.0 * member, distance * angle.sin())
        };
        let spot = |(category, tier, count): (&str, u32, u32)| {
            format!("(category: {category}, tier: {tier}, repeat: Scatter(count: {}))", count * times)
        };
        let spots = [
            ("Weapon", 1, 150),
            ("Weapon", 2, 70),
            ("Weapon", 3, 40),
            ("Shield", 2, 110),
            ("Kit", 1, 130),
            ("Module", 2, 100),
        ]
        .map(spot)
        .join(", ");
        let arena = format!(
            "(width: {0}, height: {0}, landmarks: [], starts: At([{1}]), loot_spots: [{spots}], obstacles: [
                (shape: Circle(60), scale: (0.6, 1.6), repeat: Scatter(count: {2}, gap: 90)), (shape: Box(260, 40), repeat: Scatter(count: {3}, gap: 90))])",
            16_000.0 * scale,
            (0..teams * 4).map(start).collect::<Vec<_>>().join(", "),
            700 * times,
            350 * times,
        );
        let hazard = |name: &str, every: &str| {
            format!("\"{name}\": (spawns: [(at: Anywhere, count: {times}{every})])")
        };
        let fixed = ["black hole", "acid ring", "tar field", "healing spring"].map(|name| hazard(name, ""));
        let passing =
            ["tornado", "geyser", "heat flare", "meteor"].map(|name| hazard(name, ", every: (200, 400)"));
        bench.write("map/arena.ron", &arena);
        bench.write("map/hazards.ron", &format!("(hazards: {{{}}})", [fixed, passing].concat().join(", ")));
        bench.write("map/game.ron", &format!("(teams: {teams})"));
        bench.write("map/zone.ron", &format!("(cell_size: {})", 250.0 * scale));
        1e9 / pace(bench, &format!("--mod map --cycles 5000 --matches {}", 20 / times)).0
    };
    let (stock, small, large) = (1e9 / pace(bench, "--cycles 5000 --matches 20").0, cost(1), cost(10));
    format!(
        "{large:.0} ns a fighter-cycle: {:.2}x the stock match, and {:.2}x the same map with 64",
        large / stock,
        large / small
    )
}
