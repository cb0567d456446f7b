//! Colour as it is blended.

use bevy::math::Vec4;

use crate::config::Color;

/// Premultiplied sRGB from 0 to 1. One with no opacity adds light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ink(pub Vec4);

impl From<Color> for Ink {
    fn from(color: Color) -> Self {
        let straight = Vec4::from(color.0.map(f32::from)) / 255.0;
        Self(straight.with_w(1.0) * straight.w)
    }
}

impl Ink {
    pub const CLEAR: Self = Self(Vec4::ZERO);
    pub const WHITE: Self = Self(Vec4::ONE);
    /// Not black, since nothing at night is.
    pub const NIGHT: Self = Self(Vec4::new(0.008, 0.02, 0.035, 1.0));

    pub fn faded(self, opacity: f32) -> Self {
        Self(self.0 * opacity)
    }

    /// As light that adds to what is behind it.
    pub fn light(self, brightness: f32) -> Self {
        Self(self.0.with_w(0.0) * brightness)
    }

    /// Darker under 1 and brighter over it, and just as opaque.
    pub fn shade(self, factor: f32) -> Self {
        Self((self.0 * factor).with_w(self.0.w))
    }

    /// The same colour values with another fourth, for a shader that multiplies them itself.
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self(self.0.with_w(opacity))
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(self.0.lerp(other.0, share))
    }

    /// More saturated, so that it stays a colour when it is darkened.
    pub fn deepened(self) -> Self {
        self.mix(Self(self.0 * self.0), 0.75)
    }

    /// Added to an opaque colour.
    pub fn over(self, below: Self) -> Self {
        Self((self.0 + below.0).with_w(below.0.w))
    }

    pub fn whitened(self, share: f32) -> Self {
        self.mix(Self::WHITE, share)
    }

    pub fn bytes(self) -> [u8; 4] {
        (self.0 * 255.0 + 0.5).to_array().map(|part| part as u8)
    }
}
