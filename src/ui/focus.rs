//! Which control in a menu has the focus. There is always one; arrows and the mouse both move it.
//!
//! egui's own arrow keys pick the nearest control on screen, and so skip those scrolled out of sight.

use bevy_egui::egui::{self, Id, Key, Response, Ui};

use crate::audio::Speaker;

/// This pass's controls in order, each with the y of its row.
#[derive(Clone, Default)]
struct Controls(Vec<(Id, f32)>);

/// egui's own test is false while the window lacks the keyboard, when a gamepad still works.
pub fn is_on(response: &Response) -> bool {
    response.ctx.memory(|memory| memory.has_focus(response.id))
}

pub fn enlist(ui: &Ui, response: &Response) {
    if ui.is_sizing_pass() {
        return;
    }
    ui.data_mut(|data| {
        data.get_temp_mut_or_default::<Controls>(Id::NULL).0.push((response.id, response.rect.center().y))
    });
    let is_pointed_at = response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    if !is_on(response) && (response.clicked() || (is_pointed_at && !ui.ctx().text_edit_focused())) {
        response.request_focus();
    }
    let is_new =
        is_on(response) && ui.data(|data| data.get_temp(Id::new("scrolled to"))) != Some(response.id);
    if is_new {
        ui.data_mut(|data| data.insert_temp(Id::new("scrolled to"), response.id));
    }
    if is_new && !response.hovered() {
        ui.scroll_to_rect_animation(
            response.rect.expand(response.rect.height()),
            None,
            egui::style::ScrollAnimation::none(),
        );
    }
}

/// Call once the menu is laid out. Up and down go round the rows, and left and right along one.
pub fn navigate(ctx: &egui::Context, speaker: &Speaker, takes_keys: bool) {
    let Controls(controls) = ctx.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    let rows: Vec<&[(Id, f32)]> = controls.chunk_by(|a, b| (a.1 - b.1).abs() < 1.0).collect();
    let Some(&(first, _)) = controls.first() else { return };
    let focused = ctx.memory(|memory| memory.focused());
    let place = rows
        .iter()
        .enumerate()
        .find_map(|(row, ids)| Some((row, ids.iter().position(|(id, _)| Some(*id) == focused)?)));
    let presses = |more: Key, less: Key| {
        ctx.input(|input| input.num_presses(more) as isize - input.num_presses(less) as isize)
            * isize::from(takes_keys)
    };
    let next = place.map_or(first, |(row, column)| {
        let row = rows
            [(row as isize + presses(Key::ArrowDown, Key::ArrowUp)).rem_euclid(rows.len() as isize) as usize];
        row[column.saturating_add_signed(presses(Key::ArrowRight, Key::ArrowLeft)).min(row.len() - 1)].0
    });
    if ctx.input(|input| !input.key_pressed(Key::Tab)) {
        ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
    if Some(next) != focused {
        ctx.memory_mut(|memory| memory.request_focus(next));
        ctx.request_repaint();
    }

    let before = ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or(Id::new("heard"), next), next));
    if ctx.output(|output| {
        output.events.iter().any(|event| matches!(event, egui::output::OutputEvent::Clicked(_)))
    }) {
        speaker.play("menu select");
    } else if before != next && place.is_some() {
        speaker.play("menu move");
    }
}
