//! Menus, the HUD and the tools, in egui. This file decides which of them are up.

mod chart;
mod focus;
mod hud;
mod inspector;
mod look;
mod menus;
mod notices;
mod shortcuts;
mod timeline;
mod widgets;
mod words;
mod workshop;

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

pub use menus::Menu;

use crate::audio::Speaker;
use crate::director::{Director, Inspector, Purpose};
use crate::input::{Action, Actions, Attention};
use crate::phase::Phase;
use crate::records::Records;
use crate::settings::Settings;
use crate::view::camera::Framing;
use crate::view::stage::Stage;
use crate::view::{Sides, Viewpoint};
use look::Look;
use notices::Place;

/// How long the end of a match, or of the player's team, is shown before its screen comes up.
const AFTERMATH_SECS: f32 = 2.2;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (take_commands.in_set(Phase::Command), take_notice.in_set(Phase::Notice)));
    app.add_systems(EguiPrimaryContextPass, show);
}

/// What the interface reads and acts on.
pub struct Desk<'a> {
    pub director: &'a mut Director,
    pub settings: &'a mut Settings,
    pub records: &'a mut Records,
    pub viewpoint: &'a mut Viewpoint,
    pub stage: &'a mut Stage,
    pub actions: &'a Actions,
    pub speaker: &'a Speaker,
}

impl Desk<'_> {
    /// What to press for an action, on the device in use.
    fn key(&self, action: Action) -> String {
        self.settings.bindings.name(action, self.actions.device)
    }

    fn sides(&self) -> Sides<'_> {
        Sides::new(&self.director.contest().config.theme, self.settings, &self.director.session)
    }
}

pub struct Interface {
    menus: menus::Menus,
    hud: hud::Hud,
    inspector: Option<Inspector>,
    workshop: workshop::Workshop,
    notices: notices::Notices,
    /// The session that all this is about, and how far it has been told of its ending.
    session: u32,
    aftermath_secs: f32,
    told: Told,
    is_scrubbing: bool,
    /// For a screenshot: whether it shows the HUD. It never shows controls or menus.
    posed: Option<bool>,
    pub attention: Attention,
    pub wants_to_quit: bool,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Told {
    Nothing,
    TeamIsOut,
    Result,
}

impl Interface {
    pub fn new(data_folder: Option<PathBuf>, director: &mut Director) -> Self {
        Self {
            menus: default(),
            hud: default(),
            inspector: None,
            workshop: workshop::Workshop::new(data_folder, &mut director.notices),
            notices: default(),
            session: u32::MAX,
            aftermath_secs: 0.0,
            told: Told::Nothing,
            is_scrubbing: false,
            posed: None,
            attention: default(),
            wants_to_quit: false,
        }
    }

    pub fn pose(&mut self, shows_hud: bool) {
        self.posed = Some(shows_hud);
    }

    /// The menu on top, if any.
    pub fn menu(&self) -> Option<Menu> {
        self.menus.top()
    }

    pub fn is_in_workshop(&self) -> bool {
        self.menu() == Some(Menu::Workshop)
    }

    /// Whether something here changes by itself, so that the window can't rest.
    pub fn is_moving(&self) -> bool {
        self.aftermath_secs > 0.0
            || self.is_scrubbing
            || self.notices.is_moving()
            || self.workshop.is_moving()
            || self.hud.is_moving
    }

    /// The window is closing.
    pub fn close(&mut self, director: &mut Director) {
        self.workshop.keep_drafts(&mut director.notices);
    }

    fn place_for_notices(&self) -> Place {
        match self.menu() {
            None | Some(Menu::Title) => Place::OverArena,
            Some(Menu::Workshop) => Place::BelowWorkshop,
            Some(_) => Place::AboveDialog,
        }
    }

    /// Nothing carries over from one session to the next.
    fn keep_up(&mut self, desk: &mut Desk) {
        if std::mem::replace(&mut self.session, desk.director.sessions) != desk.director.sessions {
            (self.hud, self.aftermath_secs, self.told) = (default(), 0.0, Told::Nothing);
            self.inspector = self
                .inspector
                .take()
                .filter(|_| desk.director.session.recording().is_some())
                .map(|_| Inspector::new(&desk.director.session));
            self.menus.reset_for(desk.director.purpose());
            desk.viewpoint.reset_for(desk.director);
        }
        let in_workshop = self.is_in_workshop();
        let session = &mut desk.director.session;
        session.playback.held = self.menus.holds_the_match() || self.is_scrubbing;
        if let Some(seat) = &mut session.seat {
            seat.away = in_workshop;
        }
    }

    /// Takes note of what the director has just played. `secs` is real time.
    pub fn notice(&mut self, desk: &mut Desk, secs: f32) {
        self.keep_up(desk);
        self.hud.notice(desk, secs);
        self.notices.notice(desk.director, self.place_for_notices(), secs);
        self.workshop.notice(desk, self.is_in_workshop(), secs);
        let session = &desk.director.session;
        if let Some(inspector) = &mut self.inspector {
            inspector.follow(session, desk.viewpoint.subject);
            self.hud.is_moving |= inspector.is_behind(session);
        }
        let is_out = session.seat.as_ref().is_some_and(|seat| seat.is_out);
        let (news, menu) = match (session.is_at_end() && session.result.is_some(), is_out) {
            (true, _) => (Told::Result, Menu::Results),
            (false, true) => (Told::TeamIsOut, Menu::Out),
            (false, false) => (Told::Nothing, Menu::Out),
        };
        let is_news =
            news > self.told && self.posed.is_none() && desk.director.purpose() != Purpose::Backdrop;
        // The results take the place of the earlier news, but of no screen that the user opened.
        let is_watching = matches!(self.menu(), None | Some(Menu::Out));
        self.aftermath_secs = if is_news && is_watching { self.aftermath_secs + secs } else { 0.0 };
        if is_news {
            self.menus.count_match(desk);
        }
        if self.aftermath_secs > AFTERMATH_SECS {
            (self.told, self.aftermath_secs) = (news, 0.0);
            if news == Told::TeamIsOut {
                // A player still steering as they died didn't ask for the free camera.
                desk.viewpoint.framing = Framing::Automatic;
            }
            self.menus.announce(menu);
        }
    }

    pub fn show(&mut self, ctx: &egui::Context, desk: &mut Desk) {
        if !Look::install(ctx, desk) || self.posed == Some(false) {
            return;
        }
        self.keep_up(desk);
        let (screen, place) = (ctx.viewport_rect(), self.place_for_notices());
        let mut area = screen;
        if self.is_in_workshop() {
            let clear = self.notices.show(ctx, desk, workshop::panes(screen).1, place);
            area = self.workshop.show(ctx, desk, &mut self.menus, clear.bottom());
        } else if desk.director.purpose() != Purpose::Backdrop && self.menu().is_none() {
            if let Some(inspector) = &self.inspector {
                area.max.x -= inspector::show(ctx, desk, inspector);
            }
            if desk.director.session.has_timeline() && self.posed.is_none() {
                area.max.y -= timeline::show(ctx, desk, area);
            }
            self.hud.show(ctx, desk, area, self.posed.is_some());
        }
        desk.viewpoint.off_center = if self.menu() == Some(Menu::Title) {
            Vec2::X * 0.17
        } else {
            let shift = (area.center() - screen.center()) / screen.size();
            Vec2::new(shift.x, shift.y)
        };
        let room = match self.menu() {
            _ if self.posed.is_some() || place == Place::BelowWorkshop => screen,
            Some(Menu::Title) => self.notices.show(ctx, desk, area.with_min_x(menus::TITLE_EDGE), place),
            _ => self.notices.show(ctx, desk, area, place),
        };
        widgets::set_dialog_room(ctx, room);
        self.wants_to_quit |= self.menus.show(ctx, desk);
        focus::navigate(ctx, desk.speaker, self.menus.takes_keys());
        self.attention = Attention {
            is_typing: ctx.text_edit_focused(),
            is_pointing: ctx.is_pointer_over_egui() || ctx.egui_is_using_pointer(),
            is_in_menu: self.menu().is_some(),
            is_rebinding: self.menus.is_rebinding(),
        };
    }
}

#[derive(SystemParam)]
struct Parts<'w> {
    interface: NonSendMut<'w, Interface>,
    director: NonSendMut<'w, Director>,
    settings: ResMut<'w, Settings>,
    records: ResMut<'w, Records>,
    viewpoint: ResMut<'w, Viewpoint>,
    stage: ResMut<'w, Stage>,
    actions: Res<'w, Actions>,
    speaker: Res<'w, Speaker>,
}

impl Parts<'_> {
    fn split(&mut self) -> (&mut Interface, Desk<'_>) {
        let Self { interface, director, settings, records, viewpoint, stage, actions, speaker } = self;
        (interface, Desk { director, settings, records, viewpoint, stage, actions, speaker })
    }
}

fn take_commands(mut parts: Parts, time: Res<Time<Real>>) {
    let (interface, mut desk) = parts.split();
    // The first frame after a rest is long, and a key pressed in it was not held for all of it.
    interface.command(&mut desk, time.delta_secs().min(0.05));
}

fn take_notice(mut parts: Parts, time: Res<Time<Real>>) {
    let (interface, mut desk) = parts.split();
    interface.notice(&mut desk, time.delta_secs().min(0.25));
}

fn show(
    mut contexts: EguiContexts,
    mut parts: Parts,
    mut attention: ResMut<Attention>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let (interface, mut desk) = parts.split();
    interface.show(contexts.ctx_mut()?, &mut desk);
    *attention = interface.attention;
    if interface.wants_to_quit {
        exit.write(AppExit::Success);
    }
    Ok(())
}
