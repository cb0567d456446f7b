//! A particle as it is drawn.

use bevy::math::{FloatExt, Rect, Vec2};

use crate::config::{Element, Light, ParticleShape};

/// A sprite that covers less than this share of the view is always drawn; the budget bounds those.
const SMALL: f32 = 1.0 / 4000.0;

/// Laid out as the particle shader reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "window", derive(bytemuck::Pod, bytemuck::Zeroable))]
#[repr(C)]
pub struct Sprite {
    /// Already raised by its height.
    pub position: [f32; 2],
    /// Half its width.
    pub radius: f32,
    pub rotation: f32,
    /// Premultiplied, so that an opacity of 0 adds light.
    pub color: [u8; 4],
    /// Its shape, and its stretch in sixteenths.
    pub form: [u16; 2],
}

impl Sprite {
    pub(super) fn form(shape: ParticleShape, stretch: f32) -> [u16; 2] {
        [shape as u16, (stretch * 16.0) as u16]
    }

    pub fn stretch(&self) -> f32 {
        f32::from(self.form[1]) / 16.0
    }

    fn area(&self) -> f32 {
        4.0 * self.radius * self.radius * self.stretch()
    }

    pub(super) fn light(position: Vec2, light: &Light, brightness: f32) -> Self {
        let color = premultiplied(light.color.0.map(f32::from), brightness, true);
        Self {
            position: position.into(),
            radius: light.radius,
            rotation: 0.0,
            color,
            form: Self::form(ParticleShape::Glow, 1.0),
        }
    }
}

fn premultiplied([red, green, blue, alpha]: [f32; 4], fade: f32, additive: bool) -> [u8; 4] {
    let opacity = alpha / 255.0 * fade;
    [red, green, blue, if additive { 0.0 } else { 255.0 }].map(|part| (part * opacity).round() as u8)
}

/// An element's colour when it has lived that share of its life.
pub fn color_at(element: &Element, lived: f32) -> [u8; 4] {
    let place = lived * (element.colors.len() - 1) as f32;
    let (from, to) = (element.colors[place as usize].0, element.colors[place.ceil() as usize].0);
    let color = std::array::from_fn(|part| f32::from(from[part]).lerp(to[part].into(), place.fract()));
    premultiplied(
        color,
        (lived / element.fade_in).min(1.0) * ((1.0 - lived) / element.fade_out).min(1.0),
        element.additive,
    )
}

pub const BATCH: usize = 128;

/// Sprites of one form, in columns, so that the processor can work on several at once.
pub struct Batch {
    pub count: usize,
    pub x: [f32; BATCH],
    pub y: [f32; BATCH],
    pub radius: [f32; BATCH],
    pub rotation: [f32; BATCH],
    pub color: [[u8; 4]; BATCH],
    form: [u16; 2],
}

impl Batch {
    pub fn new(form: [u16; 2]) -> Self {
        let [x, y, radius, rotation] = [[0.0; BATCH]; 4];
        Self { count: 0, x, y, radius, rotation, color: [[0; 4]; BATCH], form }
    }

    fn sprites(&self) -> impl Iterator<Item = Sprite> {
        (0..self.count.min(BATCH)).map(|at| Sprite {
            position: [self.x[at], self.y[at]],
            radius: self.radius[at],
            rotation: self.rotation[at],
            color: self.color[at],
            form: self.form,
        })
    }
}

/// Collects the sprites that are in view, and stops taking large ones once they cover enough.
pub struct Sheet<'a> {
    center: Vec2,
    half_size: Vec2,
    /// Areas, in square units.
    small: f32,
    left: f32,
    sprites: &'a mut Vec<Sprite>,
}

impl<'a> Sheet<'a> {
    pub fn new(view: Rect, screens: f32, sprites: &'a mut Vec<Sprite>) -> Self {
        let area = view.size().element_product();
        Self {
            center: view.center(),
            half_size: view.half_size(),
            small: area * SMALL,
            left: area * screens,
            sprites,
        }
    }

    #[inline]
    fn shows(&self, sprite: &Sprite) -> bool {
        let ([x, y], length) = (sprite.position, sprite.radius * sprite.stretch());
        ((x - self.center.x).abs() - self.half_size.x <= length)
            & ((y - self.center.y).abs() - self.half_size.y <= length)
    }

    pub fn add(&mut self, sprite: Sprite) {
        let is_large = sprite.area() > self.small;
        if !self.shows(&sprite) || (is_large && self.left <= 0.0) {
            return;
        }
        if is_large {
            self.left -= sprite.area().min(self.small / SMALL);
        }
        self.sprites.push(sprite);
    }

    pub fn add_batch(&mut self, batch: &Batch) {
        // With `&` there is no branch, so several are tested at once.
        if batch.sprites().fold(true, |all, sprite| all & self.shows(&sprite) & (sprite.area() <= self.small))
        {
            self.sprites.extend(batch.sprites());
        } else {
            batch.sprites().for_each(|sprite| self.add(sprite));
        }
    }
}
