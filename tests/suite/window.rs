//! The real window, under Xvfb, with keys and mouse sent by xdotool.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use fogfall::frame::{Frame, Outcome, Presence};
use fogfall::replay::Recording;
use fogfall::replay::library::Library;

use crate::support::{fogfall, folder_with};

/// The accent and health colours of the stock theme.
const ACCENT: [u8; 3] = [0x4f, 0xf0, 0xd8];
const HEALTH: [u8; 3] = [0x62, 0xf2, 0x9a];
/// The fill of the button that has the focus.
const FOCUSED: [u8; 3] = [0x19, 0x4c, 0x4c];
const WIDTH: usize = 1280;

struct Desktop {
    display: String,
    processes: Vec<Child>,
    /// One at a time, since each keeps two cores busy.
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    fn running(home: &Path, arguments: &[&str]) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut desktop = Self {
            display: String::new(),
            processes: vec![server.expect("Xvfb is installed by scripts/test")],
            _turn: turn,
        };
        BufReader::new(desktop.processes[0].stdout.take().unwrap()).read_line(&mut desktop.display).unwrap();
        desktop.display = format!(":{}", desktop.display.trim());
        let game = desktop
            .command(env!("CARGO_BIN_EXE_fogfall"))
            .args(arguments)
            .current_dir(home)
            .env("FOGFALL_HOME", home)
            .stderr(Stdio::null())
            .spawn();
        desktop.processes.push(game.unwrap());
        desktop.send("search --sync --onlyvisible --name ^Fogfall$ windowfocus --sync mousemove 1000 360");
        desktop
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command
    }

    fn send(&self, words: &str) {
        assert!(
            self.command("timeout")
                .args(["120", "xdotool"])
                .args(words.split(' '))
                .status()
                .unwrap()
                .success(),
            "{words}"
        );
    }

    fn pixels(&self) -> Vec<[u8; 3]> {
        self.command("import")
            .args(["-window", "root", "-depth", "8", "rgb:-"])
            .output()
            .unwrap()
            .stdout
            .as_chunks()
            .0
            .to_vec()
    }

    /// Waits until a rectangle (left, top, right, bottom) has at least that many pixels of a colour.
    #[track_caller]
    fn wait_for(&self, what: &str, color: [u8; 3], least: usize, [left, top, right, bottom]: [usize; 4]) {
        let is_alike =
            |pixel: &&[u8; 3]| pixel.iter().zip(color).all(|(part, wanted)| part.abs_diff(wanted) < 4);
        let is_seen = || {
            self.pixels()
                .chunks(WIDTH)
                .take(bottom)
                .skip(top)
                .flat_map(|row| &row[left..right])
                .filter(is_alike)
                .count()
                >= least
        };
        wait_until(what, || is_seen().then_some(()));
    }

    fn wait_for_hud(&self) {
        self.wait_for("the health bar", HEALTH, 1500, [400, 640, 640, 710]);
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for mut process in self.processes.drain(..).rev() {
            // Asked, not killed, so that Xvfb clears up its socket.
            let _ = Command::new("kill").arg(process.id().to_string()).status();
            let _ = process.wait();
        }
    }
}

#[track_caller]
fn wait_until<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let found =
        (0..300).find_map(|_| look().or_else(|| (std::thread::sleep(Duration::from_millis(200)), None).1));
    found.unwrap_or_else(|| panic!("never saw {what}"))
}

/// The match that the game saves as it ends.
fn finished_match(home: &Path) -> (Recording, Vec<Frame>) {
    let mut recording =
        wait_until("a replay", || Recording::open(&Library::in_folder(home).list().first()?.path).ok());
    let frames = (0..=recording.last_cycle()).map(|cycle| recording.frame(cycle).unwrap()).collect();
    (recording, frames)
}

#[test]
fn keys_and_mouse_move_and_fire_the_fighter_and_the_picture_is_not_blank() {
    let home = folder_with(&[("short/game.ron", "(time_limit_secs: 10)"), ("idle.luau", "")]);
    let desktop = Desktop::running(
        home.path(),
        &["play", "--mod", "duel", "--mod", "short", "--team", "idle.luau", "--team", "idle.luau"],
    );
    desktop.wait_for_hud();
    let colors: std::collections::HashSet<[u8; 3]> =
        desktop.pixels()[WIDTH * 200..WIDTH * 520].iter().copied().collect();
    assert!(colors.len() > 500, "only {} colours", colors.len());
    desktop.send("mousemove 300 600 mousemove 256 640 keydown s mousedown 1");

    let (_, frames) = finished_match(home.path());
    let (first, last) = (&frames[0].fighters[0], &frames[frames.len() - 1].fighters[0]);
    assert!(last.is_player && last.position.y > first.position.y + 30.0, "{last:?}");
    let aimed_down =
        |frame: &Frame| frame.bullets.iter().any(|bullet| bullet.owner == 0 && bullet.velocity.y > 4.0);
    assert!(frames.iter().any(aimed_down));
}

#[test]
fn from_the_title_through_lobby_ready_drop_and_result_and_back_to_the_lobby() {
    let home = folder_with(&[
        ("short/game.ron", "(teams: 3, time_limit_secs: 5)"),
        ("short/drop.ron", "(fall_speed: 10, fast_secs: 1.5, glide_secs: 1)"),
    ]);
    let desktop = Desktop::running(home.path(), &["--mod", "short"]);
    let wait_for_lobby = || {
        desktop.wait_for_hud();
        desktop.wait_for("the lobby's countdown", ACCENT, 150, [480, 12, 800, 60]);
    };
    desktop.wait_for("the title's first button", FOCUSED, 5000, [60, 205, 380, 260]);
    desktop.send("key Return");
    wait_for_lobby();
    desktop.send("key Return");
    desktop.wait_for("the chat's input line", ACCENT, 300, [12, 670, 380, 708]);
    desktop.send("type /ready");
    desktop.send("key Return");

    let (recording, frames) = finished_match(home.path());
    assert!(recording.header.choice.has_player && recording.result.unwrap().verdict.is_some());
    assert_eq!(frames[1].fighters[0].presence, Presence::Airborne);
    assert!(frames.iter().any(|frame| frame.outcomes.contains(&Outcome::Landed { fighter: 0 })));
    desktop.wait_for("the result's first button", FOCUSED, 5000, [270, 150, 640, 480]);
    desktop.send("key Return");
    wait_for_lobby();
}

#[test]
fn the_window_plays_a_seed_to_the_same_hash_as_run_whatever_the_speed() {
    let home = folder_with(&[]);
    let desktop = Desktop::running(home.path(), &["watch", "--mod", "duel", "--seed", "9"]);
    desktop.wait_for("the timeline", ACCENT, 20, [200, 676, 1200, 720]);
    desktop.send("key --delay 200 minus comma comma period space equal equal equal equal");
    let printed = fogfall(home.path()).args(["run", "--mod", "duel", "--seed", "9"]).output().unwrap().stdout;
    let hash = finished_match(home.path()).0.result.unwrap().hash;
    assert!(String::from_utf8(printed).unwrap().contains(&format!("hash {hash:016x}")));
}

#[test]
fn a_screenshot_finds_the_same_fight_each_time() {
    let home = folder_with(&[]);
    let [first, second] = ["first.png", "second.png"].map(|name| {
        let arguments = ["screenshot", "--seed", "11", "--at", "50", "--size", "320x180", "-o", name];
        fogfall(home.path()).args(arguments).assert().success();
        std::fs::read(home.path().join(name)).unwrap()
    });
    assert!(first == second);
}

#[test]
fn hazards_that_fill_the_screen_many_times_over_hide_no_fighter() {
    let [under_one, under_ten] = [1, 10].map(|count| {
        let unseen = "permanent: true, system_wide: true, pattern: Plain, color: \"#00000000\"";
        let hazards = format!("(hazards: {{\"it\": (spawns: [(at: Anywhere, count: {count})], {unseen})}})");
        let home = folder_with(&[("veils/hazards.ron", &*hazards), ("idle.luau", "")]);
        let arguments = "screenshot --mod duel --mod veils --team idle.luau --team idle.luau --seed 1 --at 1 --size 320x180 -o shot.png";
        fogfall(home.path()).args(arguments.split(' ')).assert().success();
        std::fs::read(home.path().join("shot.png")).unwrap()
    });
    assert!(under_one == under_ten);
}

#[test]
fn a_new_digit_shows_in_the_frame_in_which_the_timer_changes() {
    let home = folder_with(&[]);
    let arguments = "screenshot --seed 1 --at 1.8 --frames 10 --size 1280x720 -o shot.png";
    fogfall(home.path()).args(arguments.split(' ')).assert().success();
    let white_in_timer = "shot-*.png -crop 66x28+530+20 -threshold 70% -format %[fx:mean], info:";
    let said = Command::new("convert").args(white_in_timer.split(' ')).current_dir(home.path()).output();
    let said = String::from_utf8(said.unwrap().stdout).unwrap();
    let shares: Vec<f32> = said.split_terminator(',').map(|share| share.parse().unwrap()).collect();
    let (before, after) = (shares[0], shares[9]);
    assert!(before != after && shares.iter().all(|&share| share > 0.9 * before.min(after)), "{shares:?}");
}

#[test]
fn a_screenshot_of_a_moment_after_the_end_says_so() {
    let home = folder_with(&[("short/game.ron", "(time_limit_secs: 2)")]);
    let arguments = "screenshot --mod duel --mod short --at 9 --size 64x64 -o shot.png";
    let said = fogfall(home.path()).args(arguments.split(' ')).output().unwrap().stderr;
    assert!(String::from_utf8(said).unwrap().contains("the match ends at 2 s"));
    assert!(home.path().join("shot.png").exists());
}

#[test]
fn a_screenshot_needs_no_display_and_a_window_says_that_it_does() {
    let home = folder_with(&[]);
    let without_display = |arguments: &[&str]| {
        let mut command = fogfall(home.path());
        command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    };
    without_display(&["screenshot", "--mod", "duel", "--at", "3", "--size", "640x360", "-o", "shot.png"])
        .assert()
        .success();
    let described = Command::new("identify")
        .args(["-format", "%w %h %k"])
        .arg(home.path().join("shot.png"))
        .output()
        .unwrap()
        .stdout;
    let figures: Vec<u32> =
        String::from_utf8(described).unwrap().split(' ').map(|figure| figure.parse().unwrap()).collect();
    assert!(figures[..2] == [640, 360] && figures[2] > 500, "{figures:?}");

    let said = |command: &mut assert_cmd::Command| {
        String::from_utf8(command.assert().code(1).get_output().stderr.clone()).unwrap()
    };
    assert!(said(&mut without_display(&["play"])).contains("there is no display"));
    let no_drivers = ["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, "/nowhere"));
    assert!(
        said(
            without_display(&["screenshot", "-o", "none.png"]).envs(no_drivers).env("WGPU_BACKEND", "vulkan")
        )
        .contains("there is no graphics adapter")
    );
}
