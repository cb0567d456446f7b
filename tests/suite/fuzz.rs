//! Seeded mutation fuzzers for our readers and the script API.
//!
//! Each plays a few fixed seeds. With `FOGFALL_FUZZ_SECS` set it plays fresh ones for that long, and
//! with `FOGFALL_FUZZ_SEED` only that one, to repeat a failure.

use std::path::Path;
use std::time::{Duration, Instant};

use fogfall::config::lexer::{self, Class};
use fogfall::config::{FILES, Folder, Request, Unsaved};
use fogfall::contest::{Choice, Match};
use fogfall::frame::Frame;
use fogfall::import::{Input, import};
use fogfall::random::{self, Random};
use fogfall::replay::Recording;
use rand::RngExt;
use xxhash_rust::xxh3::xxh3_64;

use crate::replay::{PREAMBLE_BYTES, TOUR};
use crate::scripts::{function_names, tour_with};
use crate::support::contest_with;

const NUMBERS: &str = "0 -0 1 -1 2 0.001 0.5 1e-30 3 64 1000 30000 1000000 -1000000 4294967296 1e39 NaN inf";
const RON_WORDS: &str = r##"( ) [ ] { } , : " "" "嵐" "a\nb" "\u{0}" r#" /* // # é () [] {} (0,0) None Some true false enabled:false, like:"", inherit:false,"##;

/// Names the seed if a round panics.
struct Round(u64);

impl Drop for Round {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("repeat this with FOGFALL_FUZZ_SEED={}", self.0);
        }
    }
}

fn fuzz(usual_rounds: u64, play: impl Fn(&mut Random)) {
    let setting = |name: &str| {
        std::env::var(name).ok().map(|text| text.parse::<u64>().expect("it must be a whole number"))
    };
    let play_seed = |seed: u64| {
        let round = Round(seed);
        play(&mut random::stream(round.0, "fuzz"));
    };
    if let Some(seed) = setting("FOGFALL_FUZZ_SEED") {
        play_seed(seed);
    } else if let Some(secs) = setting("FOGFALL_FUZZ_SECS") {
        let (first, end) = (random::fresh_seed(), Instant::now() + Duration::from_secs(secs));
        println!("fuzzing from seed {first}");
        let mut seed = first;
        while Instant::now() < end {
            play_seed(seed);
            seed += 1;
        }
        println!("played {} rounds", seed - first);
    } else {
        (0..usual_rounds).for_each(play_seed);
    }
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

/// One of the words in `words`, which has a space between each.
fn pick_word<'a>(random: &mut Random, words: &'a str) -> &'a str {
    pick(random, &words.split(' ').collect::<Vec<_>>())
}

/// Changes a few tokens. Most changes keep the syntax, so that the checks behind the parser are reached.
fn mutated(random: &mut Random, text: &str, odd_words: &str) -> String {
    let tokens: Vec<_> = lexer::tokens(text).filter(|token| token.class != Class::Comment).collect();
    let mut pieces: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    for _ in 0..random.random_range(1..=3) {
        let class = pick(
            random,
            &[
                Class::Number,
                Class::Number,
                Class::Number,
                Class::Text,
                Class::Word,
                Class::Symbol,
                Class::Space,
            ],
        );
        let alike: Vec<usize> = (0..tokens.len()).filter(|&index| tokens[index].class == class).collect();
        if !alike.is_empty() {
            let at = pick(random, &alike);
            pieces[at] = match random.random_range(0..8) {
                0 => "",
                1 => pick_word(random, odd_words),
                2..=5 if class == Class::Number => pick_word(random, NUMBERS),
                _ => tokens[pick(random, &alike)].text,
            };
        }
    }
    pieces.concat()
}

fn assert_finite(frame: &Frame) {
    for fighter in &frame.fighters {
        let numbers = [
            fighter.rotation,
            fighter.altitude,
            fighter.health,
            fighter.shield,
            fighter.energy,
            fighter.heat,
        ];
        let is_finite = fighter.position.is_finite()
            && fighter.throttle.is_finite()
            && numbers.into_iter().all(f32::is_finite);
        assert!(is_finite, "cycle {}: {fighter:?}", frame.cycle);
    }
    assert!(frame.bullets.iter().all(|bullet| bullet.position.is_finite() && bullet.velocity.is_finite()));
    assert!(frame.hazards.iter().all(|hazard| hazard.position.is_finite() && hazard.peak.is_finite()));
}

fn play_checked(game: &mut Match, cycles: u32) {
    for _ in 0..cycles {
        game.step();
        assert_finite(&game.frame());
    }
}

#[test]
fn mutated_config_is_refused_with_a_message_or_plays() {
    let base = Path::new(env!("CARGO_MANIFEST_DIR")).join("config");
    fuzz(30, |random| {
        let name = pick(random, &FILES);
        let stock = Folder::stock().read(name, &Unsaved::new()).unwrap().unwrap();
        let unsaved = Unsaved::from([(base.join(name), mutated(random, &stock.text, RON_WORDS))]);
        let config = Request { base: Some(base.clone()), teams: Some(2), unsaved, ..Request::default() };
        let prepared = Choice { config, ..Choice::default() }.prepare();
        let said: Vec<String> = prepared.diagnostics.iter().map(|found| found.render(false)).collect();
        match prepared.contest {
            Some(contest) => play_checked(&mut Match::new(&contest, random.random()), 400),
            None => assert!(said.iter().any(|message| message.starts_with("error"))),
        }
    });
}

#[test]
fn whatever_is_imported_loads() {
    const DEFINITIONS: &str = r#"
hazard "Ash Fall"
	"constant strength"
	"period" 12
	"duration" 200 900
	"strength" 0.5 3
	"range" 100 2500
	"environmental effect" "ash" 4
	"system-wide"
	weapon
		"hull damage" 30
		"shield damage" 10
		"relative heat damage" 0.01
		"ion damage" 0.2
		"hit force" -40
		"blast radius" 300
		"damage dropoff" 100 2000
		"dropoff modifier" 0.25
		"target effect" "spark" 2
# A note.
hazard Glare
	period 1
	range 800
system Far
	hazard "Ash Fall" 3000
	object
		hazard Glare 1
"#;
    fuzz(40, |random| {
        let text = mutated(random, DEFINITIONS, "\" ` # \\ \t \n \r \u{1b} */ é hazard weapon add remove");
        let scale = pick(random, &[50.0, 1.0, 1e-6, 1e9]);
        let imported = import(&[Input { path: "plugin.txt".to_owned(), text }], scale, &[]);
        let contest = contest_with(&["duel"], &[("hazards.ron", &imported.ron)], &[]);
        assert_eq!(contest.config.hazards.len(), imported.hazards);
    });
}

/// A replay's blocks, each as its kind and its decompressed contents.
pub fn unsealed(file: &[u8]) -> Vec<(u8, Vec<u8>)> {
    let mut blocks = Vec::new();
    let mut rest = &file[PREAMBLE_BYTES..];
    while let Some((head, after)) = rest.split_first_chunk::<13>() {
        let (body, after) = after.split_at(u32::from_le_bytes([head[1], head[2], head[3], head[4]]) as usize);
        blocks.push((head[0], zstd::decode_all(body).unwrap()));
        rest = after;
    }
    blocks
}

/// With true checksums, so that the damage reaches the readers behind them.
pub fn sealed(blocks: &[(u8, Vec<u8>)]) -> Vec<u8> {
    let check = |bytes: &[u8]| (xxh3_64(bytes) as u32).to_le_bytes();
    let mut file = TOUR.file[..PREAMBLE_BYTES].to_vec();
    for (kind, contents) in blocks {
        let body = zstd::bulk::compress(contents, 1).unwrap();
        let head = [&[*kind][..], &(body.len() as u32).to_le_bytes()].concat();
        file.extend([&head[..], &check(&head), &check(&body), &body].concat());
    }
    file
}

#[test]
fn a_mutated_replay_is_refused_or_shows_frames_that_fit_its_scene() {
    const RON_BLOCKS: [u8; 3] = [1, 2, 5];
    let whole = unsealed(&TOUR.file);
    assert_eq!(sealed(&whole), TOUR.file);
    fuzz(150, |random| {
        let mut blocks = whole.clone();
        let (at, other) = (random.random_range(0..blocks.len()), random.random_range(0..blocks.len()));
        match random.random_range(0..12) {
            0 => blocks.swap(at, other),
            1 => drop(blocks.remove(at)),
            2 => blocks.insert(other, whole[at].clone()),
            _ if RON_BLOCKS.contains(&whole[at].0) => {
                blocks[at].1 =
                    mutated(random, &String::from_utf8_lossy(&whole[at].1), RON_WORDS).into_bytes();
            }
            _ => {
                let contents = &mut blocks[at].1;
                let start = random.random_range(0..contents.len());
                let bytes: [&[u8]; 5] =
                    [&[], &[0], &[0xff; 9], &[0xff, 0xff, 0xff, 0xff, 0x0f], &[random.random::<u8>()]];
                contents.splice(start..=start, pick(random, &bytes).iter().copied());
            }
        }
        let Ok(mut replay) = Recording::from_bytes(sealed(&blocks)) else { return };
        for cycle in 0..=replay.last_cycle() {
            let (Ok(frame), Ok(scene)) = (replay.frame(cycle), replay.scene(cycle)) else { continue };
            assert_eq!((frame.cycle, frame.fighters.len()), (cycle, scene.teams.len() * scene.team_size));
            assert_finite(&frame);
        }
    });
}

#[test]
fn no_call_with_any_arguments_spoils_the_match() {
    const ARGUMENTS: &str = "nil true 0 -1 0.5 1e30 -1e308 1e-320 0/0 1/0 -1/0 '' '7' '\\255\\0' string.rep('é',3000) {} loop print \
        me game zone me.position vec(1e30,-1e30) vector.create(0/0,1/0,1) vector.create(1/0,-1/0,0) vector.create(1e-40,0,0) \
        {position=5} {position=vector.one,velocity=vector.one/0} {position=vec(9,9),velocity=vec(12,0)} {me,{zone}} trap \
        closestEnemy() allies()[1] bullets()[1] hazards()[1] loot()[1] obstacles()[1] landmarks()[1] kept \
        buffer.create(8) coroutine.create(print)";
    const PRELUDE: &str = "
        local loop, kept = {}, nil
        loop.position = loop
        local function reenter() loot() send(me) return vector.one / 0 end
        local trap = setmetatable({}, { __index = reenter, __tostring = reenter, __len = reenter })
        function onMessage(value) kept = value end
        function onPickUp(item) kept = item end
        function update()
            dive()";
    let functions = function_names().join(" ");
    fuzz(15, |random| {
        let mut lines = vec![PRELUDE.to_owned()];
        for _ in 0..60 {
            let arguments: Vec<&str> =
                (0..pick(random, &[0, 1, 1, 1, 2, 2, 3])).map(|_| pick_word(random, ARGUMENTS)).collect();
            let call = format!("{}({})", pick_word(random, &functions), arguments.join(", "));
            lines
                .push(format!("if math.random() < 0.2 then pcall(function() kept = {call} or kept end) end"));
        }
        lines.push("end".to_owned());
        let mut game = Match::new(&tour_with(&lines.join("\n")), random.random());
        game.trace(Some(0));
        play_checked(&mut game, 100);
    });
}
