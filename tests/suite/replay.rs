//! Replays: what is recorded is what was played, and a spoilt file says so.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use bevy::math::Vec2;
use fogfall::contest::{Choice, Contest, Match};
use fogfall::frame::{Frame, ItemInfo, ItemView, MatchResult, Outcome, Scene};
use fogfall::limits;
use fogfall::name::Name;
use fogfall::replay::library::{Library, RECENT_MATCHES};
use fogfall::replay::{Header, Limit, Mark, Recording, ReplayError};

use crate::fuzz::{sealed, unsealed};
use crate::scripts::tour;
use crate::support::{contest_with, folder_with};

/// The signature and the format's version, which come before the first block.
pub const PREAMBLE_BYTES: usize = "FOGFALL REPLAY\n".len() + 4;

const SCENE: u8 = 2;
const INDEX: u8 = 3;
const FRAMES: u8 = 4;
const RESULT: u8 = 5;

pub struct Recorded {
    pub file: Vec<u8>,
    live: Vec<Frame>,
    result: MatchResult,
}

/// Records a whole match, and keeps one live frame in every `stride` to compare with.
fn record(contest: &Contest, stride: u32) -> Recorded {
    let mut game = Match::new(contest, 1);
    let mut live = vec![game.frame()];
    let header = Header::new(1, &Choice::default(), contest.fingerprint);
    let mut recording = Recording::begin(header, Arc::new(game.scene()), &live[0]);
    while game.verdict().is_none() {
        game.step();
        let frame = game.frame();
        recording.push(&frame);
        live.extend(frame.cycle.is_multiple_of(stride).then_some(frame));
    }
    recording.finish(game.result());
    Recorded { file: recording.bytes().to_vec(), live, result: game.result() }
}

pub static TOUR: LazyLock<Recorded> = LazyLock::new(|| record(&tour(), 1));

fn opened(file: &[u8]) -> Recording {
    Recording::from_bytes(file.to_vec()).unwrap()
}

/// A recording of the tour's first frame.
fn begun() -> Recording {
    Recording::begin(Header::default(), opened(&TOUR.file).first_scene().clone(), &TOUR.live[0])
}

/// The tour's first frame again, at a later cycle.
fn still(cycle: u32) -> Frame {
    Frame { cycle, ..TOUR.live[0].clone() }
}

fn finished(mut recording: Recording) -> Vec<u8> {
    recording.finish(TOUR.result.clone());
    recording.bytes().to_vec()
}

/// A file in which the same things happen in each cycle after the first frame.
fn repeating(outcomes: &[Outcome], cycles: u32) -> Vec<u8> {
    let mut recording = begun();
    for cycle in 1..=cycles {
        recording.push(&Frame { outcomes: outcomes.to_vec(), ..still(cycle) });
    }
    finished(recording)
}

fn shot_with_name_of(bytes: usize) -> Outcome {
    Outcome::Shot { fighter: 0, weapon: Name::new(&"a".repeat(bytes)) }
}

fn refusal(file: &[u8]) -> ReplayError {
    Recording::from_bytes(file.to_vec()).err().expect("it should be refused")
}

#[track_caller]
fn assert_passes(file: &[u8], limit: Limit) {
    assert_eq!(refusal(file).to_string(), format!("it passes {limit}"));
}

/// The tour, with other contents in its first block of that kind.
fn with_block(kind: u8, contents: impl Into<Vec<u8>>) -> Vec<u8> {
    let mut blocks = unsealed(&TOUR.file);
    blocks.iter_mut().find(|block| block.0 == kind).unwrap().1 = contents.into();
    sealed(&blocks)
}

fn assert_shows(replay: &mut Recording, live: &Frame) {
    let (cycle, shown) = (live.cycle, replay.frame(live.cycle).unwrap());
    let counts = |frame: &Frame| {
        [frame.fighters.len(), frame.bullets.len(), frame.hazards.len(), frame.outcomes.len()]
    };
    assert_eq!(
        (shown.cycle, shown.stage, shown.stage_cycles_left),
        (cycle, live.stage, live.stage_cycles_left)
    );
    assert_eq!((counts(&shown), &shown.items), (counts(live), &live.items), "cycle {cycle}");
    for (shown, live) in shown.fighters.iter().zip(&live.fighters) {
        assert!(
            shown.position.distance(live.position) <= 0.1
                && (shown.health - live.health.max(0.0)).abs() <= 0.125,
            "cycle {cycle}"
        );
        assert_eq!(
            (shown.presence, shown.kills, &shown.carried),
            (live.presence, live.kills, &live.carried),
            "cycle {cycle}"
        );
    }
    for (shown, live) in shown.bullets.iter().zip(&live.bullets) {
        assert!(shown.position.distance(live.position) <= 0.1, "cycle {cycle}");
        assert_eq!(
            (shown.uid, shown.owner, shown.weapon),
            (live.uid, live.owner, live.weapon),
            "cycle {cycle}"
        );
    }
    for (shown, live) in shown.hazards.iter().zip(&live.hazards) {
        assert!(shown.position.distance(live.position) <= 0.1, "cycle {cycle}");
        assert_eq!(
            (shown.uid, shown.name, shown.age, shown.life),
            (live.uid, live.name, live.age, live.life),
            "cycle {cycle}"
        );
    }
}

/// Reads every frame, and checks that they show the deaths that the result lists.
fn assert_whole(replay: &mut Recording) {
    let result = replay.result.clone().unwrap();
    assert_eq!(replay.last_cycle(), result.cycles);
    let mut shown = Vec::new();
    for cycle in 0..=result.cycles {
        for outcome in replay.frame(cycle).unwrap().outcomes {
            if let Outcome::Destroyed { fighter, killer, cause, .. } = outcome {
                assert!(replay.marks.contains(&(cycle, Mark::Death(fighter))));
                shown.push((cycle - 1, fighter, killer, cause));
            }
        }
    }
    let listed: Vec<_> =
        result.deaths.iter().map(|death| (death.cycle, death.fighter, death.killer, death.cause)).collect();
    assert!(!listed.is_empty());
    assert_eq!(shown, listed);
}

#[test]
fn a_stock_match_is_recorded_faithfully_in_under_3_mb() {
    let recorded = record(&contest_with(&[], &[], &[]), 37);
    assert!(recorded.file.len() < 3_000_000, "{} bytes", recorded.file.len());
    let mut replay = opened(&recorded.file);
    assert_eq!(replay.result.as_ref(), Some(&recorded.result));
    for live in &recorded.live {
        assert_shows(&mut replay, live);
    }
    assert_whole(&mut replay);
}

#[test]
fn frames_can_be_read_in_any_order() {
    let (mut replay, live) = (opened(&TOUR.file), &TOUR.live);
    let leaps = (0..100).map(|leap| leap * 7919 % live.len());
    for cycle in (0..live.len()).rev().chain(leaps) {
        assert_shows(&mut replay, &live[cycle]);
    }
    assert_eq!(replay.frame(u32::MAX).unwrap().cycle, TOUR.result.cycles);
}

#[test]
fn a_recording_can_be_read_while_it_is_being_written() {
    let mut recording = begun();
    for (cycle, live) in TOUR.live.iter().enumerate().skip(1) {
        recording.push(live);
        if cycle % 25 < 2 {
            assert_shows(&mut recording, live);
            assert_shows(&mut recording, &TOUR.live[cycle / 2]);
        }
    }
}

#[test]
fn each_frame_is_shown_in_its_own_scene_however_many_there_are() {
    let mut recording = begun();
    let mut large = Scene::clone(recording.first_scene());
    // Forty of these are more than all that a replay may unpack on opening.
    large.items.extend((0..256).map(|number| (Name::new(&format!("{number:4000}")), ItemInfo::default())));
    for cycle in 1..=40 {
        recording.change_scene(Arc::new(Scene { drop_altitude: cycle as f32, ..large.clone() }));
        recording.push(&still(cycle));
    }
    let mut replay = opened(&finished(recording));
    for cycle in [40, 1, 39] {
        assert_eq!(replay.scene(cycle).unwrap().drop_altitude, cycle as f32);
    }
}

#[test]
fn a_later_scene_with_other_teams_is_refused() {
    let mut recording = begun();
    let mut larger = Scene::clone(recording.first_scene());
    larger.team_size += 1;
    recording.change_scene(Arc::new(larger));
    recording.push(&still(1));
    assert!(matches!(opened(&finished(recording)).scene(1), Err(ReplayError::Damaged(_))));
}

#[test]
fn a_crowded_match_with_long_names_can_be_read_back() {
    let shots = |count: usize| vec![shot_with_name_of(limits::NAME_CHARS); count];
    assert_eq!(opened(&repeating(&shots(1_000), 60)).frame(60).unwrap().outcomes.len(), 1_000);
    assert!(opened(&repeating(&shots(limits::HITS_A_CYCLE), 1)).frame(1).unwrap().outcomes.len() > 10_000);
}

#[test]
fn a_replay_cannot_fill_memory_with_new_names() {
    let mut blocks = unsealed(&repeating(&vec![shot_with_name_of(4_000); 300], 40));
    let pieces = blocks.iter_mut().flat_map(|(_, contents)| contents.chunks_mut(1_000));
    for (number, piece) in pieces.filter(|piece| piece[..] == [b'a'; 1_000]).enumerate() {
        piece[..8].copy_from_slice(format!("{number:08}").as_bytes());
    }
    let mut replay = opened(&sealed(&blocks));
    let error = (0..=40).find_map(|cycle| replay.frame(cycle).err()).expect("it should stop");
    assert_eq!(error.to_string(), "it passes the limit of 32 MB of new names");
}

#[test]
fn a_list_that_would_fill_memory_is_refused_before_it_is_built() {
    let defaults = "(),".repeat(100_000);
    assert_passes(&with_block(SCENE, format!("(fog:[{defaults}])")), Limit::List);
    assert_passes(&with_block(RESULT, format!("(teams:[{defaults}])")), Limit::List);
    for quote in [r#"x:'"',"#, r#"/*"*/"#, r#"x:r"\","#] {
        let error = refusal(&with_block(SCENE, format!("({quote}fog:[{}])", &defaults[..30])));
        assert!(error.to_string().contains("description in it can't be read"), "{quote}: {error}");
    }
    let changes_of_nothing = vec![(0_u8, 0_u8, 0_u8); 100_000];
    let index = postcard::to_stdvec(&(1_u8, 0_u8, changes_of_nothing)).unwrap();
    assert!(refusal(&with_block(INDEX, index)).to_string().contains("an index can't be read"));
}

#[test]
fn a_flood_of_outcomes_is_recorded_up_to_a_limit_and_refused_past_it() {
    let flood = |count: usize| vec![Outcome::Jammed { fighter: 0 }; count];
    let mut replay = opened(&repeating(&flood(250_000), 3));
    assert_eq!([1, 2, 3].map(|cycle| replay.frame(cycle).unwrap().outcomes.len()), [200_000; 3]);
    let no_tables_names_or_gear = [0_u8; 10];
    let chunk = postcard::to_stdvec(&(no_tables_names_or_gear, vec![flood(300_001)])).unwrap();
    assert_passes(&with_block(FRAMES, chunk), Limit::Outcomes);
}

#[test]
fn a_very_long_name_is_refused() {
    assert_passes(&with_block(SCENE, format!("(teams:[{:?}])", "a".repeat(5_000))), Limit::TextLength);
    assert_passes(&repeating(&[shot_with_name_of(5_000)], 1), Limit::TextLength);
}

#[test]
fn a_recording_that_reaches_a_limit_keeps_what_came_before_and_says_so() {
    // Moving all of these in every cycle puts 21 MB in each chunk's index, so only the first fits.
    let name = Name::new(&"a".repeat(limits::NAME_CHARS));
    let moved = |cycle: u32| {
        let position = Vec2::splat(cycle as f32);
        let pile = |uid| ItemView { uid, position, rotation: 0.0, is_container: false, contents: vec![name] };
        Frame { items: Arc::new((0..1_000).map(pile).collect()), ..still(cycle) }
    };
    let mut recording = begun();
    for cycle in 1..=300 {
        recording.push(&moved(cycle));
    }
    assert_eq!(recording.last_cycle(), 300);
    for cycle in [50, 199, 299, 300] {
        assert_shows(&mut recording, &moved(cycle));
    }
    assert!(matches!(recording.frame(250), Err(ReplayError::Unrecorded(Limit::Opening))));
    let time = fogfall::text::clock(recording.first_scene().secs(99));
    let said = format!("the recording stops at {time}, where it reached {}", Limit::Opening);
    assert_eq!(recording.shortfall(), Some(said));

    let mut replay = opened(&finished(recording));
    assert_eq!((replay.last_cycle(), replay.result.as_ref()), (99, Some(&TOUR.result)));
    assert_shows(&mut replay, &moved(99));
}

#[test]
fn a_match_whose_first_scene_is_too_large_plays_but_is_not_saved() {
    let scene = Scene { stage_secs: vec![1.0; 100_000], ..Scene::clone(begun().first_scene()) };
    let mut recording = Recording::begin(Header::default(), Arc::new(scene), &still(0));
    assert_shows(&mut recording, &still(0));
    assert_eq!(recording.scene(0).unwrap().stage_secs.len(), 100_000);
    let folder = folder_with(&[]);
    let error = recording.save(&folder.path().join("match.fogfall")).unwrap_err();
    assert!(error.to_string().ends_with("the limit of 50000 entries in a list"), "{error}");
}

#[test]
fn a_replay_of_countless_blocks_is_refused() {
    let header = sealed(&[(1, b"()".to_vec())])[PREAMBLE_BYTES..].to_vec();
    let file = [TOUR.file.clone(), header.repeat(500_000)].concat();
    assert!(refusal(&file).to_string().contains("the limit of 500000 blocks"));
}

#[test]
fn an_outcome_or_item_with_no_real_position_is_refused() {
    let name = Name::new("any");
    let began = Outcome::HazardBegan { name, position: Vec2::NAN };
    assert!(matches!(refusal(&repeating(&[began], 1)), ReplayError::Damaged(_)));
    let lost =
        ItemView { uid: 0, position: Vec2::NAN, rotation: 0.0, is_container: false, contents: vec![name] };
    let mut recording = begun();
    recording.push(&Frame { items: Arc::new(vec![lost]), ..still(1) });
    assert!(matches!(refusal(&finished(recording)), ReplayError::Damaged(_)));
}

#[test]
fn a_file_cut_short_plays_up_to_the_cut() {
    let mut reached = Vec::new();
    for length in (1..=40).map(|part| (TOUR.file.len() - 1) * part / 40) {
        match Recording::from_bytes(TOUR.file[..length].to_vec()) {
            Ok(mut replay) => {
                let last = replay.last_cycle();
                assert!(replay.result.is_none());
                assert_shows(&mut replay, &TOUR.live[last as usize]);
                reached.push(last);
            }
            Err(error) => {
                assert!(matches!(error, ReplayError::Empty) && reached.is_empty(), "{length}: {error}")
            }
        }
    }
    assert!(reached.is_sorted() && reached[0] < TOUR.result.cycles, "{reached:?}");
    assert_eq!(reached.last(), Some(&TOUR.result.cycles));
}

#[test]
fn a_damaged_newer_or_foreign_file_gets_an_error_that_says_which() {
    let flipped = |at: usize| {
        let mut file = TOUR.file.clone();
        file[at] ^= 0x10;
        refusal(&file).to_string()
    };
    for at in (PREAMBLE_BYTES..TOUR.file.len()).step_by(53) {
        assert!(flipped(at).contains("damaged"), "byte {at}");
    }
    assert!(flipped(PREAMBLE_BYTES - 4).contains("needs a newer Fogfall"));
    assert!(matches!(refusal(b"(hazards: {})"), ReplayError::NotAReplay));
    assert!(matches!(refusal(b""), ReplayError::NotAReplay));
}

#[test]
fn saving_replaces_a_replay_but_no_other_file() {
    let folder = folder_with(&[("bot.luau", "shoot()")]);
    let (replay, path) = (opened(&TOUR.file), folder.path().join("match.fogfall"));
    replay.save(&path).unwrap();
    replay.save(&path).unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), TOUR.file);
    assert!(replay.save(&folder.path().join("bot.luau")).is_err());
    assert_eq!(std::fs::read_to_string(folder.path().join("bot.luau")).unwrap(), "shoot()");
}

#[test]
fn pruning_keeps_the_recent_matches_and_never_touches_a_named_or_kept_one() {
    let named = [
        "replays/final.fogfall",
        "replays/auto-best.fogfall",
        "replays/auto-1-seed-1.fogfall",
        "replays/notes.txt",
    ];
    let home = folder_with(&named.map(|name| (name, "mine")));
    let (library, replay) = (Library::in_folder(home.path()), opened(&TOUR.file));
    let kept = library.keep(&library.add(&replay).unwrap()).unwrap();
    let added: Vec<_> = (0..RECENT_MATCHES + 3).map(|_| library.add(&replay).unwrap()).collect();

    let oldest_first: Vec<_> =
        library.list().into_iter().rev().filter(|entry| !entry.is_kept).map(|entry| entry.path).collect();
    assert_eq!((oldest_first.len(), &oldest_first[..]), (20, &added[3..]));
    assert!(kept.exists() && named.iter().all(|name| home.path().join(name).exists()));
}

#[test]
fn a_match_is_saved_even_if_an_old_one_cannot_be_pruned() {
    let home = folder_with(&[("replays/auto-0000000000001-seed-1.fogfall/inside.txt", "")]);
    let (library, replay) = (Library::in_folder(home.path()), opened(&TOUR.file));
    for _ in 0..RECENT_MATCHES {
        library.add(&replay).unwrap();
    }
}

/// The file is from `fogfall run --mod duel --seed 1 --record`. Never record it again: add one for each new version.
#[test]
fn a_version_1_replay_still_opens() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/data/version-1.fogfall");
    let mut replay = Recording::open(&path).unwrap();
    assert_eq!((replay.header.seed, replay.first_scene().teams.len()), (1, 2));
    assert_whole(&mut replay);
}
