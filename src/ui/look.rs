//! The one egui theme: its colours, fonts and scale.

use std::sync::Arc;

use bevy_egui::egui::{self, Color32, CornerRadius, FontData, FontFamily, FontId, Stroke, TextStyle, vec2};

use super::Desk;
use crate::config::Color;
use crate::view::Ink;

/// The interface is laid out for the first size in points, and fits in the second.
const DESIGNED: egui::Vec2 = vec2(1280.0, 720.0);
const SMALLEST: egui::Vec2 = vec2(1020.0, 574.0);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub panel: Color32,
    pub text: Color32,
    pub dim: Color32,
    pub accent: Color32,
    /// The background of a control, and its edge.
    pub well: Color32,
    pub edge: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub bad: Color32,
}

pub fn color(color: impl Into<Ink>) -> Color32 {
    let [red, green, blue, alpha] = color.into().bytes();
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

/// Heavy and slanted, for headings and big numbers.
pub fn display(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("display".into()))
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    for (name, bytes) in [
        ("inter", ttf_inter::REGULAR),
        ("symbols", dejavu::sans::regular()),
        ("display", dejavu::sans_condensed::bold_oblique()),
    ] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
    }
    let proportional = fonts.families.entry(FontFamily::Proportional).or_default();
    proportional.splice(0..0, ["inter".to_owned(), "symbols".to_owned()]);
    let display = [&["display".to_owned()], &proportional[..]].concat();
    fonts.families.insert(FontFamily::Name("display".into()), display);
    fonts.families.entry(FontFamily::Monospace).or_default().push("symbols".to_owned());
    fonts
}

impl Look {
    pub fn of(ctx: &egui::Context) -> Self {
        ctx.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    /// Brings egui up to date with the theme and the window, and says whether the fonts are ready.
    pub fn install(ctx: &egui::Context, desk: &Desk) -> bool {
        let size = (ctx.viewport_rect().size() * ctx.zoom_factor() / 8.0).round() * 8.0;
        let (natural, most) = ((size / DESIGNED).min_elem(), (size / SMALLEST).min_elem());
        // In steps, since each new scale has the fonts drawn afresh.
        let zoom =
            ((natural.max(most.min(1.0)) * desk.settings.ui_scale).min(most) * 40.0 + 0.01).floor().max(8.0)
                / 40.0;
        ctx.set_zoom_factor(zoom);
        let sides = desk.sides();
        let solid = |paint: Color| Color32::from_rgb(paint.0[0], paint.0[1], paint.0[2]);
        let (base, text, accent) =
            (solid(sides.theme.panel), color(sides.theme.text), color(sides.theme.accent));
        let look = Self {
            panel: color(sides.theme.panel),
            text,
            dim: base.lerp_to_gamma(text.lerp_to_gamma(accent, 0.2), 0.62),
            accent,
            well: base.lerp_to_gamma(accent, 0.07),
            edge: base.lerp_to_gamma(accent, 0.26),
            good: color(sides.palette.health),
            warning: color(sides.palette.warning),
            bad: color(sides.palette.enemy),
        };
        let old = Self::of(ctx);
        if old == Self::default() {
            ctx.set_fonts(fonts());
            ctx.options_mut(|options| options.zoom_with_keyboard = false);
            // Those would be scaled images, which the interface's shader doesn't smooth.
            ctx.tessellation_options_mut(|options| options.prerasterized_discs = false);
            ctx.request_repaint();
        }
        if old != look {
            ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, look));
            ctx.all_styles_mut(|style| look.restyle(style, base));
        }
        ctx.fonts(|fonts| fonts.definitions().font_data.contains_key("display"))
    }

    fn restyle(self, style: &mut egui::Style, base: Color32) {
        let sizes =
            [(TextStyle::Small, font(11.0)), (TextStyle::Body, font(13.0)), (TextStyle::Button, font(13.0))];
        style.text_styles = sizes
            .into_iter()
            .chain([(TextStyle::Heading, display(26.0)), (TextStyle::Monospace, FontId::monospace(12.0))])
            .collect();
        (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(8.0, 6.0), vec2(9.0, 4.0));
        style.spacing.scroll =
            egui::style::ScrollStyle { bar_width: 6.0, ..egui::style::ScrollStyle::solid() };
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        *visuals = egui::Visuals::dark();
        (visuals.panel_fill, visuals.window_fill, visuals.window_stroke) =
            (base, base, Stroke::new(1.0, self.edge));
        (visuals.extreme_bg_color, visuals.faint_bg_color, visuals.code_bg_color) =
            (base.lerp_to_gamma(Color32::BLACK, 0.4), self.well, self.well);
        (visuals.warn_fg_color, visuals.error_fg_color, visuals.weak_text_color) =
            (self.warning, self.bad, Some(self.dim));
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (base.lerp_to_gamma(self.accent, 0.3), Stroke::new(1.0, self.accent));
        (visuals.text_cursor.stroke, visuals.text_cursor.blink, visuals.slider_trailing_fill) =
            (Stroke::new(2.0, self.accent), false, true);
        let widgets = &mut visuals.widgets;
        for (state, glow) in [
            (&mut widgets.noninteractive, 0.0),
            (&mut widgets.inactive, 0.12),
            (&mut widgets.hovered, 0.24),
            (&mut widgets.active, 0.34),
            (&mut widgets.open, 0.2),
        ] {
            (state.bg_fill, state.weak_bg_fill) =
                (base.lerp_to_gamma(self.accent, glow + 0.04), base.lerp_to_gamma(self.accent, glow));
            state.bg_stroke =
                Stroke::new(1.0, base.lerp_to_gamma(self.accent, 0.2 + 1.5 * (glow - 0.1_f32).max(0.0)));
            (state.fg_stroke, state.corner_radius, state.expansion) =
                (Stroke::new(1.0, self.text), CornerRadius::same(3), 0.0);
        }
    }

    /// The background of a menu or a tool.
    pub fn frame(self) -> egui::Frame {
        egui::Frame::new()
            .fill(self.panel.to_opaque())
            .stroke(Stroke::new(1.0, self.edge))
            .corner_radius(6)
            .inner_margin(18)
    }
}
