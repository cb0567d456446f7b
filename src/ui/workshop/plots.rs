//! The workshop's small plots, all alike.

use bevy_egui::egui::{Color32, RichText, Ui, Vec2};
use egui_plot::{FilledArea, Line, Plot, PlotUi};

use crate::ui::look::Look;

/// A titled plot that takes exactly `size`, starts from zero, and can't be dragged about.
pub fn plot(
    ui: &mut Ui,
    title: &str,
    size: Vec2,
    style: impl FnOnce(Plot) -> Plot,
    contents: impl FnOnce(&mut PlotUi),
) {
    let look = Look::of(ui.ctx());
    ui.allocate_ui_with_layout(size, bevy_egui::egui::Layout::top_down(bevy_egui::egui::Align::Min), |ui| {
        ui.set_width(size.x);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add(bevy_egui::egui::Label::new(RichText::new(title).size(11.0).color(look.dim)).truncate());
        ui.style_mut().override_text_style = Some(bevy_egui::egui::TextStyle::Small);
        let still = Plot::new(title)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .sense(bevy_egui::egui::Sense::hover());
        let sized = still
            .width(size.x)
            .height(size.y - 18.0)
            .include_y(0.0)
            .grid_color(look.edge)
            .grid_spacing(14.0..=60.0)
            .y_axis_min_width(22.0);
        style(sized).show(ui, |plot| contents(plot));
    });
}

/// A line, with a band from `low` to `high` about it. Each point is (x, low, middle, high).
pub fn band(plot: &mut PlotUi, name: &str, points: &[[f64; 4]], tint: Color32) {
    let column = |index: usize| points.iter().map(|point| point[index]).collect::<Vec<_>>();
    if points.len() > 1 {
        plot.add(
            FilledArea::new(name, &column(0), &column(1), &column(3))
                .fill_color(tint.gamma_multiply(0.14))
                .allow_hover(false),
        );
    }
    plot.line(
        Line::new(name, points.iter().map(|point| [point[0], point[2]]).collect::<Vec<_>>())
            .color(tint)
            .width(1.8),
    );
}
