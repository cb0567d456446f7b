//! The settings screen.

use bevy_egui::egui;

use super::{Go, Menu};
use crate::records::Records;
use crate::settings::{Quality, Settings};
use crate::ui::look::Look;
use crate::ui::widgets::{button, caption, choice, dialog, scrolling, slider, stepper, switch};

const FRAME_CAPS: [u32; 6] = [0, 30, 60, 120, 144, 240];

pub fn show(ctx: &egui::Context, settings: &mut Settings, records: &mut Records) -> Option<Go> {
    dialog(ctx, "Settings", Look::of(ctx).accent, 460.0, |ui| {
        scrolling(ui, 90.0, |ui| options(ui, settings, records));
        ui.add_space(4.0);
        let controls = button(ui, "Controls", "keys, mouse and gamepad").then_some(Go::To(Menu::Controls));
        button(ui, "Back", "").then_some(Go::Back).or(controls)
    })
}

fn options(ui: &mut egui::Ui, it: &mut Settings, records: &mut Records) {
    ui.spacing_mut().item_spacing.y = 3.0;
    caption(ui, "Sound");
    slider(ui, "Volume", &mut it.master_volume);
    slider(ui, "Effects", &mut it.effects_volume);
    slider(ui, "Music", &mut it.music_volume);

    caption(ui, "Picture");
    choice(ui, "Window mode", &mut it.fullscreen, &[false, true], |&is_full| {
        if is_full { "Full screen" } else { "Window" }.to_owned()
    });
    switch(ui, "Vsync", &mut it.vsync);
    choice(ui, "Frame cap", &mut it.frame_cap, &FRAME_CAPS, |&cap| {
        if cap == 0 { "None".to_owned() } else { format!("{cap} a second") }
    });
    let (automatic, levels) =
        (it.automatic_quality, [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)]);
    choice(ui, "Quality", &mut it.quality, &levels, |level| {
        level.map_or(format!("Automatic ({automatic:?})"), |level| format!("{level:?}"))
    });
    // Not a slider, which would move out from under the pointer as it changed the scale.
    let step = stepper(ui, "Interface scale", &format!("{:.0}%", it.ui_scale * 100.0));
    if step != 0 {
        it.ui_scale = (((it.ui_scale * 20.0).round() + step as f32) / 20.0)
            .clamp(*Settings::UI_SCALES.start(), *Settings::UI_SCALES.end());
    }
    switch(ui, "Colour-blind palette", &mut it.color_blind);
    switch(ui, "Screen shake", &mut it.shake);
    switch(ui, "Flashes", &mut it.flashes);

    caption(ui, "Flying");
    let steering = |&turns: &bool| if turns { "Thrust and turn" } else { "Move and aim" }.to_owned();
    choice(ui, "Steering", &mut it.thrust_and_turn, &[false, true], steering);
    switch(ui, "Auto-fire", &mut it.auto_fire);
    switch(ui, "Aim assist", &mut it.aim_assist);
    if stepper(ui, "Hints", if records.hints_seen.is_empty() { "None seen yet" } else { "Show them again" })
        != 0
    {
        records.hints_seen.clear();
    }
}
