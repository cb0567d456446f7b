//! The forecast's plots: the change beside the same seeds before it.

use bevy_egui::egui::{self, Color32, RichText, Ui, vec2};
use egui_plot::{Bar, BarChart, Line, PlotUi};

use super::maps::base_map;
use super::plots::{band, plot};
use crate::batch::forecast::{CAUSES, Sample, deaths};
use crate::batch::statistics::Estimate;
use crate::config::Config;
use crate::ui::look::Look;
use crate::ui::widgets::{aside, tool};
use crate::view::Sides;
use crate::workshop::Forecaster;

const POINTS: u32 = 40;
const LENGTH_BINS: f64 = 12.0;

/// A sample with its name and colour.
type Series<'a> = (&'a str, &'a Sample, Color32);

pub fn show(ui: &mut Ui, forecaster: &mut Forecaster, config: &Config, sides: &Sides) {
    let look = Look::of(ui.ctx());
    ui.horizontal(|ui| {
        if forecaster.after().is_none() {
            return aside(ui, "The rules as they are. Change something to see it beside them.");
        }
        ui.label(RichText::new("■ before").color(look.dim));
        ui.label(RichText::new("■ after").color(look.accent));
        aside(ui, "on the same seeds, with 95% intervals");
        if tool(ui, "Compare from here", false)
            .on_hover_text("Later changes are compared with the rules as they are now")
            .clicked()
        {
            forecaster.accept();
        }
    });
    let both = [
        Some(forecaster.after().map_or(("now", forecaster.before(), look.accent), |_| {
            ("before", forecaster.before(), look.dim)
        })),
        forecaster.after().map(|after| ("after", after, look.accent)),
    ];
    let series: Vec<Series> = both.into_iter().flatten().collect();
    let longest = series.iter().map(|(_, sample, _)| sample.longest_secs()).fold(1.0, f64::max);
    let size = vec2((ui.available_width() - 16.0) / 3.0, ui.available_height() * 0.33);
    ui.horizontal(|ui| {
        plot(ui, "Fighters alive by time (s)", size, |plot| plot, |plot| alive(plot, &series, longest));
        plot(ui, "Matches by length (s)", size, |plot| plot, |plot| lengths(plot, &series, longest));
        let cause_names = |mark: egui_plot::GridMark, _: &_| {
            CAUSES
                .get(mark.value as usize)
                .filter(|_| mark.value >= 0.0)
                .map_or(String::new(), |name| (*name).to_owned())
        };
        let each_cause =
            |_| (0..3).map(|index| egui_plot::GridMark { value: index.into(), step_size: 10.0 }).collect();
        plot(
            ui,
            "Deaths a match, by cause",
            size,
            |plot| plot.x_axis_formatter(cause_names).x_grid_spacer(each_cause),
            |plot| causes(plot, &series),
        );
    });
    figures(ui, forecaster);
    let size = vec2((ui.available_width() - 8.0) / 2.0, ui.available_height() - 44.0);
    ui.horizontal_top(|ui| {
        for &(name, sample, tint) in &series {
            ui.vertical(|ui| {
                aside(ui, format!("Where fighters die, {name} ({} matches)", sample.results.len()));
                let (chart, _) = base_map(ui, config, sides, size);
                let mut mesh = egui::Mesh::default();
                for death in sample.results.iter().flat_map(|result| &result.deaths).take(10_000) {
                    let tint = if death.cause.kind() == "weapon" {
                        tint.lerp_to_gamma(Color32::WHITE, 0.3)
                    } else {
                        look.bad
                    };
                    mesh.add_colored_rect(
                        egui::Rect::from_center_size(chart.at(death.position), vec2(2.5, 2.5)),
                        tint.gamma_multiply(0.6),
                    );
                }
                chart.painter.add(mesh);
            });
        }
    });
    aside(ui, "Each dot is a death. Red ones are by hazards or the fog.");
}

fn alive(plot: &mut PlotUi, series: &[Series], longest: f64) {
    for &(name, sample, tint) in series.iter().filter(|(_, sample, _)| !sample.results.is_empty()) {
        let point = |step: u32| {
            let secs = longest * f64::from(step) / f64::from(POINTS);
            let Estimate { mean, margin } = sample.estimate(|result| sample.alive_at(result, secs));
            let margin = margin.unwrap_or(0.0).min(mean);
            [secs, mean - margin, mean, mean + margin]
        };
        band(plot, name, &(0..=POINTS).map(point).collect::<Vec<_>>(), tint);
    }
}

fn lengths(plot: &mut PlotUi, series: &[Series], longest: f64) {
    let all = series
        .iter()
        .flat_map(|(_, sample, _)| sample.results.iter().map(|result| sample.length_secs(result)));
    let shortest = all.fold(longest, f64::min);
    let width = ((longest - shortest) / LENGTH_BINS).ceil().max(2.0);
    for (side, &(name, sample, tint)) in series.iter().enumerate() {
        let bin_of = |result| ((sample.length_secs(result) - shortest) / width) as u32;
        let bar = |bin: u32| {
            let share = sample.results.iter().filter(|result| bin_of(result) == bin).count() as f64
                / sample.results.len().max(1) as f64;
            Bar::new(shortest + width * (f64::from(bin) + 0.3 + 0.4 * side as f64), share)
                .width(width * 0.4)
                .fill(tint)
        };
        plot.bar_chart(BarChart::new(name, (0..=LENGTH_BINS as u32).map(bar).collect()));
    }
}

fn causes(plot: &mut PlotUi, series: &[Series]) {
    for (side, &(name, sample, tint)) in series.iter().enumerate() {
        for (index, kind) in CAUSES.into_iter().enumerate() {
            let Estimate { mean, margin } =
                sample.estimate(|result| deaths(result, |cause| cause.kind() == kind));
            let (x, margin) = (
                index as f64 + 0.36 * (side as f64 - (series.len() - 1) as f64 / 2.0),
                margin.unwrap_or(0.0),
            );
            plot.bar_chart(BarChart::new(name, vec![Bar::new(x, mean).width(0.32).fill(tint)]));
            plot.line(
                Line::new("", vec![[x, (mean - margin).max(0.0)], [x, mean + margin]])
                    .color(Color32::WHITE)
                    .allow_hover(false),
            );
        }
    }
}

/// The headline figures, and any change that is more than chance.
fn figures(ui: &mut Ui, forecaster: &Forecaster) {
    let (look, before) = (Look::of(ui.ctx()), forecaster.before());
    let mut rows = forecaster.after().unwrap_or(before).compared_with(before);
    rows.retain(|row| !row.figure.starts_with("alive"));
    egui::Grid::new("figures").spacing([22.0, 1.0]).min_row_height(15.0).show(ui, |ui| {
        for row in rows.iter().take(6) {
            let tint = if row.change.is_clear() { look.warning } else { look.dim };
            let cells = [
                (crate::text::capitalised(&row.figure), look.text),
                (row.before.to_string(), look.dim),
                (row.after.to_string(), look.accent),
                (format!("{:+}", row.change), tint),
            ];
            for (text, tint) in cells.into_iter().take(if forecaster.after().is_some() { 4 } else { 2 }) {
                ui.label(RichText::new(text).size(12.0).color(tint));
            }
            ui.end_row();
        }
    });
}
