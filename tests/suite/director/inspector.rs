//! A script's trace at the cycle on show.

use fogfall::director::{Director, Inspection, Inspector};
use fogfall::frame::Trace;
use fogfall::replay::Recording;
use fogfall::replay::library::Library;

use super::{run_until, started, text};
use crate::support::folder_with;

fn trace_of(inspector: &mut Inspector, director: &Director, fighter: usize) -> Result<Trace, String> {
    loop {
        inspector.follow(&director.session, fighter);
        match inspector.inspection(&director.session) {
            Inspection::CatchingUp(_) => {}
            Inspection::Unavailable(why) => return Err(why.to_owned()),
            Inspection::Ready { trace, .. } => return Ok(trace.unwrap().clone()),
        }
    }
}

const TALKER: &str =
    "function update() moveLeft(0.5) print('at', game.cycle) drawCircle(me, 9) send(game.cycle)
    if game.cycle == 30 then error('thirty') end end";

#[test]
fn the_inspector_shows_any_fighter_at_any_cycle_going_back_too() {
    let folder = folder_with(&[("scripts/talker.luau", TALKER)]);
    let mut director = started(&["duel", text(folder.path())], &["talker", "talker"], false);
    run_until(&mut director, |it| it.session.frame().cycle > 400);
    let mut inspector = Inspector::new(&director.session);
    for (cycle, fighter) in [(400, 1), (399, 1), (31, 1), (200, 6)] {
        director.session.seek(cycle);
        let trace = trace_of(&mut inspector, &director, fighter).unwrap();
        assert_eq!(
            (trace.cycle, &trace.log[..], trace.drawings.len()),
            (cycle - 1, &[format!("at {}", cycle - 1)][..], 1)
        );
        assert_eq!(trace.error.is_some_and(|error| error.contains("talker.luau:2: thirty")), cycle == 31);
        assert_eq!(trace.intent.thrust.length() > 0.49, cycle != 31);
        assert_eq!(
            trace
                .events
                .iter()
                .filter(|event| event.starts_with(&format!("onMessage({}", cycle - 2)))
                .count(),
            3
        );
        assert!(trace.state.contains(&("team", (fighter / 4).to_string())) && trace.senses[0].1.len() == 4);
        assert!(trace.steps.0 > 0 && trace.memory.0 > 0);
    }
}

#[test]
fn a_replay_is_inspected_by_running_its_seed_again_only_while_its_files_are_unchanged() {
    let folder = folder_with(&[("scripts/talker.luau", TALKER)]);
    let mut director = started(&["duel", text(folder.path())], &["talker"], false);
    director.library = Some(Library::in_folder(folder.path()));
    director.session.playback.change_speed(9);
    run_until(&mut director, |it| it.saved_as.is_some());
    director.watch_replay(Recording::open(&director.saved_as.clone().unwrap()).unwrap());
    director.session.seek(20);
    assert_eq!(trace_of(&mut Inspector::new(&director.session), &director, 0).unwrap().log, ["at 19"]);
    std::fs::write(folder.path().join("scripts/talker.luau"), "").unwrap();
    assert!(
        trace_of(&mut Inspector::new(&director.session), &director, 0).unwrap_err().contains("have changed")
    );
}
