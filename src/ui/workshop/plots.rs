//! The workshop's small plots, all alike.

use bevy_egui::egui::{self, Color32, RichText, Ui, Vec2};
use egui_plot::{AxisHints, FilledArea, Line, Plot, PlotUi};

use crate::ui::look::{Look, font};

/// A titled plot that takes exactly `size`, starts from zero, and can't be dragged about.
pub fn plot(
    ui: &mut Ui,
    title: &str,
    size: Vec2,
    style: impl FnOnce(Plot) -> Plot,
    contents: impl FnOnce(&mut PlotUi),
) {
    let look = Look::of(ui.ctx());
    ui.allocate_ui_with_layout(size, egui::Layout::top_down(egui::Align::Min), |ui| {
        ui.set_width(size.x);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add(egui::Label::new(RichText::new(title).size(11.0).color(look.dim)).truncate());
        let axis = |hints: AxisHints<'static>, gap: f32| {
            // The usual labels would show a step of 0.5 with no decimals.
            let label =
                |mark: egui_plot::GridMark, _: &_| ((mark.value * 1e6).round() / 1e6 + 0.0).to_string();
            vec![hints.formatter(label).tick_label_font(font(9.5)).label_spacing(gap..=gap + 1.0)]
        };
        let plot = Plot::new(title)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .sense(egui::Sense::hover())
            .width(size.x)
            .height(size.y - 18.0)
            .include_y(0.0)
            .grid_color(look.edge)
            .grid_spacing(14.0..=60.0)
            .x_grid_spacer(|input| round_marks(input.bounds))
            .y_grid_spacer(|input| round_marks(input.bounds))
            .custom_x_axes(axis(AxisHints::new_x(), 18.0))
            .custom_y_axes(axis(AxisHints::new_y().min_thickness(22.0), 12.0));
        style(plot).show(ui, |plot| contents(plot));
    });
}

/// Three to six marks, a round step apart. The usual powers of ten leave a small plot with one or two.
fn round_marks((low, high): (f64, f64)) -> Vec<egui_plot::GridMark> {
    let rough = (high - low) / 5.5;
    let power = 10_f64.powf(rough.log10().floor());
    let step_size = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|step| *step >= rough)
        .unwrap_or(10.0 * power);
    let values = (0..8).map(|index| ((low / step_size).ceil() + f64::from(index)) * step_size);
    values.take_while(|value| *value <= high).map(|value| egui_plot::GridMark { value, step_size }).collect()
}

/// A line, with a band from `low` to `high` about it. Each point is (x, low, middle, high).
pub fn band(plot: &mut PlotUi, name: &str, points: &[[f64; 4]], tint: Color32) {
    let column = |index: usize| points.iter().map(|point| point[index]).collect::<Vec<_>>();
    if points.len() > 1 {
        plot.add(
            FilledArea::new(name, &column(0), &column(1), &column(3))
                .fill_color(tint.gamma_multiply(0.25))
                .allow_hover(false),
        );
    }
    plot.line(
        Line::new(name, points.iter().map(|point| [point[0], point[2]]).collect::<Vec<_>>())
            .color(tint)
            .width(1.8),
    );
}
