//! The whole app with no window, driven by simulated keys and a simulated gamepad.

use std::path::Path;
use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::WindowFocused;
use fogfall::director::{Director, Purpose};
use fogfall::frame::{FighterView, Scene};
use fogfall::input::{Action, Binding};
use fogfall::settings::Settings;
use fogfall::ui::{Interface, Menu};
use fogfall::view::Viewpoint;
use fogfall::window::{self, Launch, Output};

use crate::director::director;
use crate::support::{choice, folder_with};

struct Player {
    app: App,
    pad: Entity,
}

impl Player {
    /// At the title screen, in the `duel` mod against teams that sit still.
    fn new(home: &Path) -> Self {
        std::fs::write(home.join("idle.luau"), "").unwrap();
        let idle = home.join("idle.luau").display().to_string();
        let mut director = director(choice(&["duel"], &[&idle, &idle]));
        director.show_backdrop();
        let (config_folder, data_folder) = (Some(home.to_owned()), Some(home.to_owned()));
        let mut app = window::app(Launch {
            director,
            viewpoint: default(),
            size: UVec2::new(480, 270),
            output: Output::Offscreen(None),
            config_folder,
            data_folder,
        });
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
        while app.plugins_state() == bevy::app::PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        let pad = app.world_mut().spawn_empty().id();
        let mut player = Self { app, pad };
        player.connect(GamepadConnection::Connected {
            name: "pad".into(),
            vendor_id: None,
            product_id: None,
        });
        player.wait(6);
        player
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.app.update());
    }

    fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
        self.wait(3);
    }

    fn connect(&mut self, connection: GamepadConnection) {
        self.send(GamepadConnectionEvent::new(self.pad, connection));
    }

    fn hold(&mut self, button: GamepadButton, level: f32) {
        self.send(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(self.pad, button, level)));
    }

    fn tap(&mut self, button: GamepadButton, times: usize) {
        for level in [1.0, 0.0].repeat(times) {
            self.hold(button, level);
        }
    }

    /// Goes down a menu by that many rows, and presses the one reached.
    fn choose(&mut self, rows_down: usize) {
        self.tap(GamepadButton::DPadDown, rows_down);
        self.tap(GamepadButton::South, 1);
    }

    fn tilt(&mut self, axis: GamepadAxis, level: f32) {
        self.send(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(self.pad, axis, level)));
    }

    fn key(&mut self, key_code: KeyCode, state: ButtonState) {
        self.send(KeyboardInput {
            key_code,
            logical_key: Key::Dead(None),
            state,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
    }

    fn press(&mut self, key: KeyCode) {
        self.key(key, ButtonState::Pressed);
        self.key(key, ButtonState::Released);
    }

    fn menu(&self) -> Option<Menu> {
        self.app.world().non_send::<Interface>().menu()
    }

    fn director(&self) -> &Director {
        self.app.world().non_send::<Director>()
    }

    fn fighter(&self) -> &FighterView {
        &self.director().session.frame().fighters[0]
    }

    fn in_a_match(home: &Path) -> Self {
        let mut player = Self::new(home);
        player.choose(1);
        assert_eq!((player.director().purpose(), player.menu()), (Purpose::Battle, None));
        player
    }
}

#[test]
fn a_gamepad_works_the_menus_and_flies_twin_stick() {
    let home = folder_with(&[]);
    let mut player = Player::in_a_match(home.path());
    player.tilt(GamepadAxis::LeftStickY, -1.0);
    player.tilt(GamepadAxis::RightStickX, -1.0);
    player.wait(45);
    assert!(
        player.fighter().position.y > -100.0 && player.fighter().rotation.abs() > 3.1,
        "{:?}",
        player.fighter()
    );
    player.hold(GamepadButton::RightTrigger2, 1.0);
    assert!(
        player
            .director()
            .session
            .frame()
            .bullets
            .iter()
            .any(|bullet| bullet.owner == 0 && bullet.velocity.x < -7.9)
    );
    player.tilt(GamepadAxis::LeftStickY, 0.0);

    player.tap(GamepadButton::Start, 1);
    let paused_at = player.director().session.frame().cycle;
    player.choose(3);
    assert_eq!(player.menu(), Some(Menu::Settings));
    player.tap(GamepadButton::DPadLeft, 2);
    assert_eq!(player.app.world().resource::<Settings>().master_volume, 0.7);
    assert!(
        std::fs::read_to_string(home.path().join("settings.ron")).unwrap().contains("master_volume: 0.7")
    );
    assert_eq!(player.director().session.frame().cycle, paused_at);
    player.tap(GamepadButton::East, 2);
    assert!(player.menu().is_none() && player.director().session.frame().cycle > paused_at);

    player.tap(GamepadButton::West, 1);
    player.connect(GamepadConnection::Disconnected);
    assert_eq!(player.menu(), Some(Menu::Pause), "pulling the gamepad out pauses");
}

#[test]
fn a_rebound_key_flies_in_place_of_the_old_one_and_is_still_bound_next_time() {
    let home = folder_with(&[]);
    let mut player = Player::new(home.path());
    player.choose(7);
    player.choose(15);
    assert_eq!(player.menu(), Some(Menu::Controls));
    player.choose(0);
    player.press(KeyCode::KeyU);
    assert_eq!(
        player.app.world().resource::<Settings>().bindings.of(Action::MoveUp)[0],
        Some(Binding::Key(KeyCode::KeyU))
    );
    drop(player);

    let mut player = Player::in_a_match(home.path());
    for (key, throttle) in [(KeyCode::KeyW, Vec2::ZERO), (KeyCode::KeyU, Vec2::NEG_Y)] {
        player.key(key, ButtonState::Pressed);
        assert_eq!(player.fighter().throttle, throttle);
    }
}

#[test]
fn the_keyboard_alone_flies_but_not_while_typing_or_after_losing_focus() {
    let home = folder_with(&[]);
    let mut player = Player::in_a_match(home.path());
    player.key(KeyCode::ArrowUp, ButtonState::Pressed);
    player.wait(25);
    player.press(KeyCode::Space);
    assert!(player.director().session.frame().bullets.iter().any(|bullet| bullet.velocity.y < -7.9));

    player.key(KeyCode::KeyD, ButtonState::Pressed);
    assert_eq!(player.fighter().throttle, Vec2::X);
    player.send(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
    assert_eq!(player.menu(), None, "a window that never had the focus has none to lose");
    player.send(WindowFocused { window: Entity::PLACEHOLDER, focused: true });
    player.send(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
    assert_eq!(player.menu(), Some(Menu::Pause));
    player.send(WindowFocused { window: Entity::PLACEHOLDER, focused: true });
    player.press(KeyCode::Escape);
    assert_eq!((player.menu(), player.fighter().throttle), (None, Vec2::ZERO), "no release of D ever came");

    player.press(KeyCode::Enter);
    player.key(KeyCode::KeyA, ButtonState::Pressed);
    assert_eq!(player.fighter().throttle, Vec2::ZERO);
}

#[test]
fn the_keyboard_alone_and_a_gamepad_scrub_the_timeline_and_zoom() {
    let home = folder_with(&[]);
    let mut player = Player::new(home.path());
    player.choose(3);
    let cycle = |player: &Player| player.director().session.frame().cycle;
    let zoom = |player: &Player| player.app.world().resource::<Viewpoint>().zoom;
    player.press(KeyCode::Space);

    let start = cycle(&player);
    player.press(KeyCode::BracketRight);
    let by_key = cycle(&player);
    player.tap(GamepadButton::RightTrigger2, 1);
    let by_pad = cycle(&player);
    assert!(start < by_key && by_key < by_pad, "{start}, {by_key}, {by_pad}");
    player.tap(GamepadButton::LeftTrigger2, 1);
    assert!(cycle(&player) < by_pad);

    player.press(KeyCode::Space);
    player.key(KeyCode::BracketLeft, ButtonState::Pressed);
    player.wait(10);
    assert_eq!(cycle(&player), 0, "playback waits while scrubbing");
    player.key(KeyCode::BracketLeft, ButtonState::Released);
    assert!(cycle(&player) > 0);

    player.press(KeyCode::KeyX);
    assert!(zoom(&player) > 1.0);
    player.tilt(GamepadAxis::RightStickY, -1.0);
    player.wait(5);
    assert!(zoom(&player) < 1.0);
}

#[test]
fn the_camera_stays_between_the_ground_and_the_top_of_the_drop() {
    let (scene, mut viewpoint) = (Scene { drop_altitude: 1000.0, ..default() }, Viewpoint::default());
    let shares = [-1e6, 250.0, 1e6].map(|altitude| {
        viewpoint.altitude = altitude;
        viewpoint.share_of_drop(&scene)
    });
    assert_eq!(shares, [0.0, 0.25, 1.0]);
}
