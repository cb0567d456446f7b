//! Items and containers. The frame's shape gives the category; its colour and pips give the tier.

use std::f32::consts::TAU;

use bevy::math::Vec2;

use super::canvas::Canvas;
use super::{Ink, Moment, icons};
use crate::config::Category;
use crate::frame::ItemView;

pub(super) fn paint(canvas: &mut Canvas, moment: &Moment) {
    let radius = moment.scene.item_radius * 1.25;
    for item in moment.frame.items.iter() {
        if !canvas.shows(item.position, 4.0 * radius) {
            continue;
        }
        let tier = item.contents.iter().map(|&name| moment.scene.item(name).tier).max().unwrap_or(0).min(4);
        // What was left in exchange for something better is hardly loot, and mustn't look like it.
        let (ink, radius) = if tier == 0 {
            (moment.sides.tier(0).faded(0.55), radius * 0.7)
        } else {
            (moment.sides.tier(tier), radius)
        };
        if radius / canvas.pixel < 6.0 {
            canvas.glow(item.position, canvas.pixel * (3.5 + 1.5 * tier as f32), ink.light(0.9));
        } else {
            paint_close(canvas, moment, item, radius, tier, ink);
        }
    }
}

fn paint_close(canvas: &mut Canvas, moment: &Moment, item: &ItemView, radius: f32, tier: u32, ink: Ink) {
    let phase = moment.secs * 2.2 + (item.uid % 64) as f32;
    let center = item.position - Vec2::Y * if item.is_container { 0.0 } else { 2.0 * phase.sin() };
    let (sides, turn, size) = match moment.scene.item(item.contents[0]).category {
        _ if item.is_container => (4, 0.125, 1.15),
        Category::Weapon => (6, 0.0, 1.1),
        Category::Module => (4, 0.0, 1.15),
        Category::Shield | Category::Kit => (14, 0.0, 0.92),
    };
    let corner = |side: u32| {
        center + Vec2::from_angle(item.rotation + TAU * (turn + side as f32 / sides as f32)) * radius * size
    };
    let frame: Vec<Vec2> = (0..sides).map(corner).collect();
    if tier > 0 {
        canvas.glow(center, radius * (1.9 + 0.4 * tier as f32), ink.light(0.14 + 0.07 * tier as f32));
    }
    canvas.fan((center, ink.deepened().shade(0.34)), &frame, ink.deepened().shade(0.14));
    canvas.outline(&frame, 1.4, ink.faded(0.9));
    if item.is_container {
        canvas.line(frame[0], frame[2], 1.2, ink.faded(0.7));
        canvas.line(frame[1], frame[3], 1.2, ink.faded(0.7));
        canvas.disc(center, radius * 0.22, ink.whitened(0.3));
    } else {
        for [from, to] in
            icons::segments(icons::of_item(moment.scene, item.contents[0]), center, radius * 0.56)
        {
            canvas.line(from, to, radius * 0.1, ink.whitened(0.55));
        }
    }
    if tier == 4 {
        canvas.dashes(center, radius * 1.9, 6, phase * 0.05, 1.2, ink.faded(0.7));
    }
    for pip in 0..tier {
        canvas.disc(
            item.position + Vec2::new((pip as f32 - (tier - 1) as f32 / 2.0) * 0.4, 1.42) * radius,
            radius * 0.11,
            ink,
        );
    }
}
