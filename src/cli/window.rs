//! The commands that draw: the title screen, `play`, `watch` and `screenshot`.

use std::sync::Arc;

use bevy::math::{IVec2, UVec2};

use super::arguments::{GameOptions, Screenshot, ViewOptions, Watch};
use super::output::{Failure, Outcome, note, show};
use crate::config::Diagnostic;
use crate::contest::Choice;
use crate::director::Director;
use crate::replay::Recording;
use crate::replay::library::Library;
use crate::view::Viewpoint;
use crate::view::camera::{Framing, ZOOM_LIMITS};
use crate::window::{self, Capture, CaptureReport, Launch, Output};
use crate::{storage, text};

const WINDOW_SIZE: (u32, u32) = (1280, 720);
const SCREENSHOT_SECS: f64 = 60.0;

fn director(options: &GameOptions, has_player: bool) -> Outcome<Director> {
    let choice = Choice { has_player, ..options.choice() };
    let prepared = choice.prepare();
    show(&prepared.diagnostics);
    let contest = prepared.contest.ok_or(Failure::Reported)?;
    note(format_args!(
        "config: {}",
        text::plain(&prepared.folders.iter().map(|folder| folder.label()).collect::<Vec<_>>().join(" + "))
    ));
    let library = storage::data_folder().map(|folder| Library::in_folder(&folder));
    let mut director = Director::new(choice, contest, prepared.folders, library);
    director.next_seed = options.rules.seed;
    Ok(director)
}

fn match_director(options: &GameOptions, has_player: bool) -> Outcome<Director> {
    let mut director = director(options, has_player)?;
    director.start_match(has_player);
    note(format_args!("seed {}", director.session.seed().unwrap_or_default()));
    Ok(director)
}

fn viewpoint(view: &ViewOptions, director: &Director) -> Outcome<Viewpoint> {
    let (mut viewpoint, scene) = (Viewpoint::default(), director.session.scene());
    viewpoint.reset_for(director);
    viewpoint.zoom = view.zoom as f32;
    if !ZOOM_LIMITS.contains(&viewpoint.zoom) {
        let (least, most) = ZOOM_LIMITS.into_inner();
        return Err(Failure::says(format!("--zoom must be from {least} to {most}")));
    }
    if let Some((team, id)) = view.follow {
        if team >= scene.teams.len() || id >= scene.team_size {
            return Err(Failure::says(format!(
                "there is no fighter {team}.{id}: the last is {}.{}",
                scene.teams.len() - 1,
                scene.team_size - 1
            )));
        }
        viewpoint.follow(team * scene.team_size + id, &director.session);
    }
    if let Some(point) = view.look_at {
        (viewpoint.framing, viewpoint.focus) = (Framing::Free, IVec2::from(point).as_vec2());
    }
    Ok(viewpoint)
}

/// Bevy panics when there is no display or no working adapter, and offers no other way to find out.
fn explain_failures_to_start() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let said = panic.payload_as_str().unwrap_or("");
        let problem = if said.contains("Failed to build event loop") {
            Diagnostic::error("there is no display to open a window on")
                .help("`fogfall run`, `forecast`, `tournament` and `screenshot` need none")
        } else if said.contains("Unable to find a GPU") || said.contains("Failed to create wgpu surface") {
            Diagnostic::error("there is no graphics adapter to draw with")
                .help("install your GPU's driver, or a software one: on Debian and Ubuntu, libvulkan1 and mesa-vulkan-drivers")
        } else if said.contains("RequestDeviceError") {
            Diagnostic::error("the graphics adapter could not be started").help(
                "it may be short of memory: close other programs, or raise any limit set with `ulimit -v`",
            )
        } else {
            return usual(panic);
        };
        show(&[problem]);
        std::process::exit(1);
    }));
}

fn run(director: Director, viewpoint: Viewpoint, size: (u32, u32), output: Output) -> Outcome {
    explain_failures_to_start();
    // A screenshot is the same for everyone, and leaves nothing behind.
    let is_personal = !matches!(output, Output::Offscreen(_));
    let (config_folder, data_folder) =
        (storage::config_folder().filter(|_| is_personal), storage::data_folder().filter(|_| is_personal));
    let exit = window::app(Launch {
        director,
        viewpoint,
        size: UVec2::from(size),
        output,
        config_folder,
        data_folder,
    })
    .run();
    if exit.is_error() { Err(Failure::Reported) } else { Ok(()) }
}

pub fn title(options: &GameOptions) -> Outcome {
    let mut director = director(options, false)?;
    director.show_backdrop();
    run(director, Viewpoint::default(), WINDOW_SIZE, Output::Window)
}

pub fn play(options: &GameOptions) -> Outcome {
    run(match_director(options, true)?, Viewpoint::default(), WINDOW_SIZE, Output::Window)
}

fn cycle_at(secs: f64, director: &Director) -> u32 {
    (secs * f64::from(director.session.scene().cycles_per_second)).round() as u32
}

pub fn watch(arguments: &Watch) -> Outcome {
    let mut director = match &arguments.replay {
        None => match_director(&arguments.game, false)?,
        Some(path) => {
            let recording = Recording::open(path)
                .map_err(|error| Failure::says(format!("can't play {}: {error}", path.display())))?;
            let mut director = director(&arguments.game, false)?;
            director.watch_replay(recording);
            director
        }
    };
    director.library.take_if(|_| arguments.measure.is_some());
    director.session.skip_to(cycle_at(arguments.view.at.unwrap_or(0.0), &director));
    let output = arguments.measure.map_or(Output::Window, |secs| Output::Measured(secs as f32));
    let viewpoint = viewpoint(&arguments.view, &director)?;
    run(director, viewpoint, arguments.view.size, output)
}

pub fn screenshot(arguments: &Screenshot) -> Outcome {
    if arguments.output.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("png")) {
        return Err(Failure::says(format!("{} must end in .png", arguments.output.display())));
    }
    let mut director = match_director(&arguments.game, false)?;
    director.library = None;
    let (cycle, report): (u32, Arc<CaptureReport>) =
        (cycle_at(arguments.view.at.unwrap_or(SCREENSHOT_SECS), &director), Arc::default());
    let capture = Capture {
        path: arguments.output.clone(),
        cycle,
        pictures: arguments.frames,
        shows_hud: !arguments.no_hud,
        report: report.clone(),
    };
    let viewpoint = viewpoint(&arguments.view, &director)?;
    run(director, viewpoint, arguments.view.size, Output::Offscreen(Some(capture)))?;
    if let Some(secs) = report.ended_secs.get() {
        show(&[Diagnostic::warning(format!("the match ends at {secs} s, so that is the moment drawn"))]);
    }
    report.failure.get().map_or(Ok(()), |failure| Err(Failure::says(failure)))
}
