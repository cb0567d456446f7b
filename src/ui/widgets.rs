//! The controls that menus are made of. Each is one row that the mouse, the keyboard and a gamepad can all work.

use bevy_egui::egui::{
    self, Align2, Color32, Id, Key, Rect, Response, RichText, Sense, Shape, Stroke, Ui, WidgetInfo,
    WidgetType, pos2, vec2,
};

use super::focus;
use super::look::{Look, display, font};

const BUTTON_HEIGHT: f32 = 36.0;
const ROW_HEIGHT: f32 = 27.0;
/// The share of a row that its value takes.
const VALUE_SHARE: f32 = 0.46;

/// Sets the part of the screen that dialogs keep within.
pub fn set_dialog_room(ctx: &egui::Context, room: Rect) {
    ctx.data_mut(|data| data.insert_temp(Id::new("dialog room"), room));
}

/// A panel with a heading, as near the middle of the screen as its room allows.
pub fn dialog<R>(
    ctx: &egui::Context,
    heading: &str,
    tint: Color32,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let screen = ctx.viewport_rect();
    let room = ctx.data(|data| data.get_temp::<Rect>(Id::new("dialog room"))).unwrap_or(screen);
    let area = egui::Area::new(Id::new(heading))
        .order(egui::Order::Foreground)
        .pivot(Align2::CENTER_CENTER)
        .fixed_pos(screen.center())
        .constrain_to(room);
    let shown = area.default_size([width, room.height()]).show(ctx, |ui| {
        ui.set_max_height(room.height() - 24.0);
        let framed = Look::of(ctx).frame().show(ui, |ui| {
            ui.set_width(width);
            ui.label(RichText::new(heading.to_uppercase()).font(display(26.0)).color(tint));
            ui.add_space(4.0);
            contents(ui)
        });
        let edge = framed.response.rect;
        ui.painter().rect_filled(
            Rect::from_min_size(edge.min + vec2(18.0, -1.0), vec2(90.0, 3.0)),
            0.0,
            tint,
        );
        framed.inner
    });
    shown.inner
}

/// Scrolls once its contents would push a dialog, which has `rest` points of other things, out of its room.
pub fn scrolling(ui: &mut Ui, rest: f32, contents: impl FnOnce(&mut Ui)) {
    // A dialog is clipped to its room.
    let height = ui.clip_rect().height() - rest - 120.0;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents);
}

/// A line about the row above it.
pub fn footnote(ui: &mut Ui, text: &str) {
    ui.add_space(-2.0);
    ui.horizontal_wrapped(|ui| {
        ui.add_space(12.0);
        aside(ui, text);
    });
    ui.add_space(2.0);
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .font(font(10.5))
            .extra_letter_spacing(1.2)
            .color(Look::of(ui.ctx()).accent),
    );
}

pub fn aside(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).font(font(12.0)).color(Look::of(ui.ctx()).dim));
}

/// Lays out a control's slab.
fn slab(ui: &mut Ui, size: egui::Vec2, label: &str, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, sense);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    focus::enlist(ui, &response);
    let look = Look::of(ui.ctx());
    let cut = (rect.height() * 0.28).min(10.0);
    let corners = vec![
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom() - vec2(0.0, cut),
        rect.right_bottom() - vec2(cut, 0.0),
        rect.left_bottom(),
    ];
    let (fill, edge) = if focus::is_on(&response) {
        (look.well.lerp_to_gamma(look.accent, 0.2), look.accent)
    } else {
        (look.well, look.well)
    };
    ui.painter().add(Shape::convex_polygon(corners, fill, Stroke::new(1.0, edge)));
    response
}

fn write(ui: &Ui, at: egui::Pos2, align: Align2, text: &str, size: f32, color: Color32, width: f32) {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font(size), color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(align.anchor_size(at, galley.size()).min, galley, color);
}

/// A full-width button, with a hint such as its key at the right.
pub fn button(ui: &mut Ui, label: &str, hint: &str) -> bool {
    let (response, look) =
        (slab(ui, vec2(ui.available_width(), BUTTON_HEIGHT), label, Sense::click()), Look::of(ui.ctx()));
    let rect = response.rect.shrink2(vec2(14.0, 0.0));
    write(
        ui,
        rect.left_center(),
        Align2::LEFT_CENTER,
        label,
        15.5,
        if focus::is_on(&response) { Color32::WHITE } else { look.text },
        rect.width(),
    );
    write(ui, rect.right_center(), Align2::RIGHT_CENTER, hint, 12.0, look.dim, rect.width() * 0.55);
    response.clicked()
}

/// A short button among others in a row.
pub fn cell(ui: &mut Ui, width: f32, label: &str, text: &str, color: Color32) -> Response {
    let response = slab(ui, vec2(width, ROW_HEIGHT), label, Sense::click());
    write(ui, response.rect.center(), Align2::CENTER_CENTER, text, 12.5, color, width - 8.0);
    response
}

/// A labelled row. Gives it, the place for its value, and -1 or 1 if an arrow key was pressed on it.
fn row(ui: &mut Ui, label: &str, sense: Sense) -> (Response, Rect, isize) {
    let response = slab(ui, vec2(ui.available_width(), ROW_HEIGHT), label, sense);
    let rect = response.rect.shrink2(vec2(12.0, 0.0));
    write(
        ui,
        rect.left_center(),
        Align2::LEFT_CENTER,
        label,
        13.5,
        Look::of(ui.ctx()).text,
        rect.width() * (1.0 - VALUE_SHARE),
    );
    let mut step = 0;
    if focus::is_on(&response) {
        step = ui.input(|input| {
            input.num_presses(Key::ArrowRight) as isize - input.num_presses(Key::ArrowLeft) as isize
        });
    }
    (response, rect.with_min_x(rect.right() - rect.width() * VALUE_SHARE), step)
}

/// A row in which a whole number is typed.
pub fn digits(ui: &mut Ui, label: &str, text: &mut String, if_empty: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let look = Look::of(ui.ctx());
    ui.painter().rect_filled(rect, 0.0, look.well);
    write(
        ui,
        rect.left_center() + vec2(12.0, 0.0),
        Align2::LEFT_CENTER,
        label,
        13.5,
        look.text,
        rect.width() / 2.0,
    );
    let field = rect.shrink2(vec2(12.0, 2.0));
    let editor = egui::TextEdit::singleline(text)
        .hint_text(if_empty)
        .char_limit(18)
        .horizontal_align(egui::Align::Center);
    let response = ui.place(
        field.with_min_x(field.right() - field.width() * VALUE_SHARE),
        editor.vertical_align(egui::Align::Center),
    );
    focus::enlist(ui, &response);
    text.retain(|digit| digit.is_ascii_digit());
}

/// A value between two arrows. Gives -1, 0 or 1.
pub fn stepper(ui: &mut Ui, label: &str, value: &str) -> isize {
    let ((response, rect, step), look) = (row(ui, label, Sense::click()), Look::of(ui.ctx()));
    write(ui, rect.center(), Align2::CENTER_CENTER, value, 13.5, look.accent, rect.width() - 36.0);
    for (x, way) in [(rect.left() + 8.0, -1.0), (rect.right() - 8.0, 1.0)] {
        let point = |along: f32, across: f32| pos2(x + way * along, rect.center().y + way * across);
        ui.painter().add(Shape::convex_polygon(
            vec![point(4.0, 0.0), point(-3.0, 4.5), point(-3.0, -4.5)],
            look.dim,
            Stroke::NONE,
        ));
    }
    let on_left_arrow = response
        .interact_pointer_pos()
        .is_some_and(|at| (rect.left() - 12.0..rect.left() + rect.width() * 0.3).contains(&at.x));
    if response.clicked() { if on_left_arrow { -1 } else { 1 } } else { step }
}

/// Steps through `options`, going round at the ends.
pub fn choice<T: Clone + PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: &[T],
    name: impl Fn(&T) -> String,
) {
    let step = stepper(ui, label, &name(value));
    if step != 0 && !options.is_empty() {
        let next = options.iter().position(|option| option == value).map_or(0, |index| index as isize + step);
        *value = options[next.rem_euclid(options.len() as isize) as usize].clone();
    }
}

pub fn switch(ui: &mut Ui, label: &str, is_on: &mut bool) -> Response {
    let ((response, rect, step), look) = (row(ui, label, Sense::click()), Look::of(ui.ctx()));
    *is_on = if step == 0 { *is_on != response.clicked() } else { step > 0 };
    let track = Rect::from_center_size(rect.center(), vec2(36.0, 16.0));
    ui.painter().rect_filled(track, 8.0, if *is_on { look.accent } else { look.edge });
    ui.painter().circle_filled(
        track.center() + vec2(if *is_on { 10.0 } else { -10.0 }, 0.0),
        6.0,
        if *is_on { look.well } else { look.dim },
    );
    response
}

/// A share from 0 to 1, shown as a percentage and moved in twentieths.
pub fn slider(ui: &mut Ui, label: &str, value: &mut f32) {
    let ((response, rect, step), look) = (row(ui, label, Sense::click_and_drag()), Look::of(ui.ctx()));
    let track = Rect::from_x_y_ranges(
        rect.left() + 6.0..=rect.right() - 48.0,
        rect.center().y - 2.0..=rect.center().y + 2.0,
    );
    let pointed = response
        .interact_pointer_pos()
        .filter(|at| at.x > rect.left() - 12.0)
        .map(|at| egui::remap(at.x, track.x_range(), 0.0..=1.0));
    if pointed.is_some() || step != 0 {
        *value = (((pointed.unwrap_or(*value) * 20.0).round() + step as f32) / 20.0).clamp(0.0, 1.0);
    }
    let knob = egui::remap(*value, 0.0..=1.0, track.x_range());
    ui.painter().rect_filled(track, 2.0, look.edge);
    ui.painter().rect_filled(track.with_max_x(knob), 2.0, look.accent);
    ui.painter().circle_filled(pos2(knob, track.center().y), 6.0, look.accent);
    write(
        ui,
        rect.right_center(),
        Align2::RIGHT_CENTER,
        &format!("{:.0}%", *value * 100.0),
        12.5,
        look.text,
        48.0,
    );
}

/// A button in a tool. It never takes the focus, so the keys stay with the game or the editor.
pub fn tool(ui: &mut Ui, text: &str, is_selected: bool) -> Response {
    ui.add(egui::Button::new(text).selected(is_selected).sense(Sense::CLICK))
}
