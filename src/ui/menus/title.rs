//! The title screen, over a match that plays by itself.

use std::time::{SystemTime, UNIX_EPOCH};

use bevy_egui::egui::{self, Align2, Color32, Id, Mesh, Shape, pos2, vec2};

use super::{Go, Menu};
use crate::config::Folder;
use crate::input::Action;
use crate::text::{counted, plain};
use crate::ui::Desk;
use crate::ui::look::{Look, color, display, font};
use crate::ui::widgets::{aside, button};

const LEFT: f32 = 64.0;
const WIDTH: f32 = 310.0;
/// The right edge of the title's name and buttons, in points.
pub const TITLE_EDGE: f32 = LEFT + WIDTH;

/// The same for everyone all day: the number of days since 1970, in UTC.
fn seed_of_the_day() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() / 86_400)
}

/// Which config is in use.
pub fn sources(desk: &Desk) -> String {
    let name = |folder: &Folder| match folder.on_disk() {
        Some(path) if path.is_relative() && !path.starts_with(".") => format!("./{}", folder.label()),
        Some(path) if path.is_absolute() => path.file_name().unwrap_or_default().display().to_string(),
        _ => folder.label().replace("<built-in>/mods/", "").replace("<built-in>", "built in"),
    };
    plain(&format!("Config: {}", desk.director.folders().iter().map(name).collect::<Vec<_>>().join(" + ")))
}

pub fn show(ctx: &egui::Context, desk: &mut Desk) -> Option<Go> {
    let (look, screen) = (Look::of(ctx), ctx.viewport_rect());
    let top = (screen.height() - 540.0) / 2.0;
    let painter = ctx.layer_painter(egui::LayerId::background());
    let mut shade = Mesh::default();
    for (x, opacity) in [(0.0, 1.0), (TITLE_EDGE, 0.9), (TITLE_EDGE + 160.0, 0.0)] {
        [screen.top(), screen.bottom()]
            .into_iter()
            .for_each(|y| shade.colored_vertex(pos2(x, y), look.panel.gamma_multiply(opacity)));
    }
    (0..4).for_each(|corner| shade.add_triangle(corner, corner + 1, corner + 2));
    painter.add(shade);
    logo(&painter, pos2(LEFT - 4.0, top), look, color(desk.sides().palette.fog.0));

    let shown = egui::Area::new(Id::new("title")).fixed_pos([LEFT, top + 126.0]).show(ctx, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 5.0;
        if button(ui, "Play", "through the lobby") {
            desk.director.enter_lobby();
        }
        if button(ui, "Quick match", "") {
            desk.director.start_match(true);
        }
        if button(ui, "Seed of the day", &seed_of_the_day().to_string()) {
            desk.director.next_seed = Some(seed_of_the_day());
            desk.director.start_match(true);
        }
        if button(ui, "Watch", "scripts only") {
            desk.director.start_match(false);
        }
        let mut go = None;
        for (label, menu) in [
            ("Match set-up", Menu::Setup),
            ("Replays", Menu::Replays),
            ("Workshop", Menu::Workshop),
            ("Settings", Menu::Settings),
        ] {
            if button(
                ui,
                label,
                &if menu == Menu::Workshop { desk.key(Action::Workshop) } else { String::new() },
            ) {
                go = Some(Go::To(menu));
            }
        }
        if button(ui, "Quit", "") {
            go = Some(Go::Quit);
        }
        let records = &desk.records;
        if let Some(place) = records.best_place {
            let (wins, matches) =
                (counted(records.wins as usize, "win"), counted(records.matches as usize, "match"));
            aside(
                ui,
                format!(
                    "{wins} in {matches}. Best: #{place}, {}.",
                    counted(records.most_kills as usize, "kill")
                ),
            );
        }
        aside(ui, sources(desk));
        go
    });
    shown.inner
}

/// The name, with fog eating into it from below.
fn logo(painter: &egui::Painter, corner: egui::Pos2, look: Look, fog: Color32) {
    let mut galley = painter.layout_no_wrap("FOGFALL".to_owned(), display(72.0), Color32::WHITE);
    let height = galley.size().y;
    painter.galley_with_override_text_color(corner + vec2(3.0, 4.0), galley.clone(), fog.gamma_multiply(0.8));
    for row in &mut std::sync::Arc::make_mut(&mut galley).rows {
        for vertex in &mut std::sync::Arc::make_mut(&mut row.row).visuals.mesh.vertices {
            vertex.color = Color32::WHITE
                .lerp_to_gamma(look.accent, (vertex.pos.y / height * 1.6 - 0.3).clamp(0.0, 1.0));
        }
    }
    painter.add(Shape::galley(corner, galley, Color32::WHITE));
    painter.text(
        corner + vec2(5.0, height + 4.0),
        Align2::LEFT_TOP,
        "Drop in. Gear up. Outlast the fog.",
        font(15.0),
        look.dim,
    );
}
