//! The corners and the top: the team, the counts, the stage timer, the kill feed, and the lobby's list.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::maps::MINIMAP;
use super::pen::{Pen, fading};
use super::{Hud, MEMORY_SECS};
use crate::director::Lobby;
use crate::frame::{Cause, Outcome};
use crate::input::Action;
use crate::text::{clock, plain};
use crate::ui::look::{color, display, font};
use crate::ui::words::{fighter_name, victim_name};
use crate::view::icons;

const TEAM_WIDTH: f32 = 168.0;
const MOST_MEMBERS_LISTED: usize = 6;
const FEED_LINES: usize = 5;

pub fn paint(pen: &Pen, hud: &Hud) {
    paint_team(pen);
    if let Some(lobby) = &pen.desk.director.lobby {
        paint_lobby(pen, lobby);
    } else {
        paint_stage(pen);
        paint_counts(pen);
        paint_feed(pen, hud);
    }
}

fn paint_team(pen: &Pen) {
    let members: Vec<usize> =
        pen.scene.members(pen.scene.team_of(pen.subject)).take(MOST_MEMBERS_LISTED).collect();
    if members.len() == 1 {
        return;
    }
    pen.plate(
        Rect::from_min_size(pen.area.min, vec2(TEAM_WIDTH, 8.0 + 28.0 * members.len() as f32)),
        pen.look.well,
    );
    for (row, &id) in members.iter().enumerate() {
        let (fighter, corner) = (&pen.frame.fighters[id], pen.area.min + vec2(10.0, 7.0 + 28.0 * row as f32));
        let tint = if fighter.is_alive() { pen.tint(id) } else { pen.look.dim.gamma_multiply(0.7) };
        let name = pen.text_within(
            corner,
            Align2::LEFT_TOP,
            fighter_name(pen.desk, id),
            font(11.5),
            tint,
            TEAM_WIDTH - 44.0,
        );
        if !fighter.is_alive() {
            pen.painter.hline(name.x_range(), name.center().y, Stroke::new(1.0, pen.look.dim));
            continue;
        }
        if id == pen.subject {
            pen.painter.rect_filled(
                Rect::from_min_size(corner - vec2(9.0, -1.0), vec2(3.0, 20.0)),
                0.0,
                tint,
            );
        }
        let weapon = fighter.carried.weapon;
        pen.icon(
            icons::of_item(pen.scene, weapon),
            corner + vec2(TEAM_WIDTH - 27.0, 7.0),
            6.0,
            color(pen.sides.tier(pen.scene.item(weapon).tier)),
        );
        let bar = Rect::from_min_size(corner + vec2(0.0, 16.5), vec2(TEAM_WIDTH - 20.0, 4.0));
        pen.bar(bar, fighter.health / fighter.max_health, pen.look.good);
        let shield = bar.width() * (fighter.shield / fighter.max_health).min(1.0);
        pen.painter.rect_filled(
            Rect::from_min_size(bar.left_bottom() + vec2(0.0, 1.0), vec2(shield, 2.0)),
            0.0,
            color(pen.sides.palette.shield),
        );
    }
}

/// A plate at the top, with a large figure and a line beside it.
fn headline(pen: &Pen, figure: &str, small: &str, line: &str, tint: Color32, share: f32) {
    let width = 96.0 + pen.width_of(line, 13.0).max(pen.width_of(small, 10.0));
    let rect = Align2::CENTER_TOP.anchor_size(pen.area.center_top(), vec2(width, 46.0));
    pen.plate(rect, pen.look.well);
    pen.painter.text(
        rect.left_center() + vec2(40.0, -1.0),
        Align2::CENTER_CENTER,
        figure,
        display(24.0),
        tint,
    );
    pen.painter.text(rect.min + vec2(80.0, 7.0), Align2::LEFT_TOP, small, font(10.0), pen.look.dim);
    pen.painter.text(rect.min + vec2(80.0, 20.0), Align2::LEFT_TOP, line, font(13.0), tint);
    pen.bar(Rect::from_min_size(rect.left_bottom() - vec2(0.0, 3.0), vec2(width, 3.0)), share, tint);
}

fn paint_stage(pen: &Pen) {
    let (zone, stage, look) = (&pen.scene.zone, pen.frame.stage, pen.look);
    if zone.circles.is_empty() {
        return headline(pen, &clock(pen.session.secs()), "NO FOG", "Last team standing", look.text, 0.0);
    }
    let here = zone.state_of(zone.cell_at(pen.fighter.position), stage);
    let (line, tint) = match here {
        _ if !zone.has_safe_cells(stage) => ("Nowhere is safe", look.bad),
        crate::frame::CellState::Fog(_) => ("In the fog. Get out", look.bad),
        crate::frame::CellState::Warning => ("The fog comes here next", look.warning),
        _ if stage == 1 => ("Until the first warning", look.text),
        _ => ("Until the fog closes in", look.text),
    };
    let left = pen.frame.stage_cycles_left.map(|cycles| pen.scene.secs(cycles));
    let share =
        left.zip(pen.scene.stage_secs.get(stage as usize - 1)).map_or(0.0, |(left, whole)| left / whole);
    let small = format!("STAGE {stage} OF {}", pen.scene.stage_secs.len() + 1);
    headline(pen, &left.map_or("∞".to_owned(), |secs| clock(secs.ceil())), &small, line, tint, share);
}

fn paint_counts(pen: &Pen) {
    let rect = Rect::from_min_size(pen.area.right_top() + vec2(-MINIMAP, MINIMAP + 4.0), vec2(MINIMAP, 40.0));
    pen.plate(rect, pen.look.well);
    let kills = pen.session.flying().map_or(pen.fighter.kills, |seat| seat.kills) as usize;
    let counts = [
        (pen.frame.fighters_alive(), "ALIVE"),
        (pen.frame.teams_alive(pen.scene.team_size), "TEAMS"),
        (kills, "KILLS"),
    ];
    for (column, (count, name)) in counts.into_iter().enumerate() {
        let x = rect.left() + rect.width() * (column as f32 + 0.5) / 3.0;
        pen.painter.text(
            pos2(x, rect.top() + 15.0),
            Align2::CENTER_CENTER,
            count,
            display(18.0),
            pen.look.text,
        );
        pen.painter.text(pos2(x, rect.top() + 31.0), Align2::CENTER_CENTER, name, font(8.5), pen.look.dim);
    }
}

fn paint_feed(pen: &Pen, hud: &Hud) {
    let deaths = hud.recent(pen.session.secs()).filter_map(|(age, outcome)| match *outcome {
        Outcome::Destroyed { fighter, killer, cause, .. } => Some((age, fighter, killer, cause)),
        _ => None,
    });
    for (row, (age, fighter, killer, cause)) in deaths.take(FEED_LINES).enumerate() {
        let (fade, y) = (fading(age, MEMORY_SECS, 1.0), pen.area.top() + MINIMAP + 60.0 + 18.0 * row as f32);
        let write = |right: f32, text: String, tint: Color32| {
            pen.text_within(
                pos2(right, y),
                Align2::RIGHT_CENTER,
                text,
                font(11.5),
                tint.gamma_multiply(fade),
                110.0,
            )
            .left()
                - 6.0
        };
        let background = pen.painter.add(Shape::Noop);
        let mut right = write(pen.area.right() - 5.0, victim_name(pen.desk, fighter), pen.tint(fighter));
        if let Cause::Weapon(weapon) = cause {
            pen.icon(
                icons::of_item(pen.scene, weapon),
                Pos2::new(right - 7.0, y),
                6.5,
                pen.look.text.gamma_multiply(fade),
            );
            right -= 20.0;
        } else {
            right = write(right, format!("{} ›", plain(cause.name())), pen.look.warning);
        }
        if let Some(killer) = killer {
            right = write(right, fighter_name(pen.desk, killer), pen.tint(killer));
        }
        let strip = Rect::from_x_y_ranges(right..=pen.area.right(), y - 8.5..=y + 8.5);
        pen.painter
            .set(background, Shape::rect_filled(strip, 3.0, pen.look.panel.gamma_multiply(0.85 * fade)));
    }
}

fn paint_lobby(pen: &Pen, lobby: &Lobby) {
    const MOST_LISTED: usize = 16;
    let (look, ready) = (pen.look, lobby.ready.iter().filter(|&&is_ready| is_ready).count());
    let (line, tint) = if lobby.is_human_ready() {
        ("You are ready. The match is about to start".to_owned(), look.good)
    } else {
        (format!("Press {} or type /ready to join", pen.desk.key(Action::Ready)), look.accent)
    };
    headline(pen, &clock(lobby.secs_left.ceil()), "LOBBY · NOTHING HERE COUNTS", &line, tint, 0.0);

    let listed = lobby.ready.len().min(pen.scene.teams.len()).min(MOST_LISTED);
    let rect = Rect::from_min_size(
        pen.area.right_top() + vec2(-MINIMAP, MINIMAP + 4.0),
        vec2(MINIMAP, 32.0 + 16.0 * listed as f32),
    );
    pen.plate(rect, look.well);
    let heading = format!("{ready} OF {} READY · {} NEEDED", lobby.ready.len(), lobby.needed());
    pen.painter.text(rect.min + vec2(10.0, 9.0), Align2::LEFT_TOP, heading, font(9.5), look.dim);
    for (team, &is_ready) in lobby.ready.iter().enumerate().take(listed) {
        let (at, tint) =
            (rect.min + vec2(14.0, 34.0 + 16.0 * team as f32), if is_ready { look.good } else { look.dim });
        pen.painter.circle(
            at,
            3.5,
            if is_ready { tint } else { Color32::TRANSPARENT },
            Stroke::new(1.0, tint),
        );
        let name = if team == 0 { "Your team".to_owned() } else { pen.scene.team_name(team) };
        pen.text_within(at + vec2(11.0, 0.0), Align2::LEFT_CENTER, name, font(11.5), tint, MINIMAP - 34.0);
    }
}
