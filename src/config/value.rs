//! Small values that many fields share.

use std::fmt;

use rand::RngExt;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::limits;
use crate::name::Name;
use crate::random::Random;

/// A value that may vary, with `min <= max`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span<T> {
    pub min: T,
    pub max: T,
}

impl<T: Serialize> Serialize for Span<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (&self.min, &self.max).serialize(to)
    }
}

impl Span<f32> {
    pub fn draw(self, random: &mut Random) -> f32 {
        self.at(random.random())
    }

    /// The value `share` of the way from least to greatest.
    pub fn at(self, share: f32) -> f32 {
        self.min + share * (self.max - self.min)
    }

    pub fn middle(self) -> f32 {
        self.min.midpoint(self.max)
    }
}

impl Span<u32> {
    /// Both ends are possible.
    pub fn draw(self, random: &mut Random) -> u32 {
        random.random_range(self.min..=self.max)
    }

    pub fn middle(self) -> f32 {
        (self.min as f32).midpoint(self.max as f32)
    }
}

/// A name as it stands in a file.
#[derive(Clone, Copy, Default)]
pub struct Ref {
    pub name: Name,
    /// Where the name's text is in memory, from which a diagnostic finds its file and line.
    /// It is 0 when the text has escapes, since the parser then hands over a copy.
    pub address: usize,
}

impl PartialEq for Ref {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Ref {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl Serialize for Ref {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Ref {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_str(RefVisitor)
    }
}

pub(super) struct RefVisitor;

impl<'de> Visitor<'de> for RefVisitor {
    type Value = Ref;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Ref, E> {
        if text.chars().count() > limits::NAME_CHARS {
            return Err(E::custom(format!("is longer than the limit of {} characters", limits::NAME_CHARS)));
        }
        Ok(Ref { name: Name::new(text), address: 0 })
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Ref, E> {
        Ok(Ref { address: text.as_ptr().addr(), ..self.visit_str(text)? })
    }
}

/// sRGB with straight opacity, written `"#rrggbb"` or `"#rrggbbaa"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 4]);

impl TryFrom<String> for Color {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Self((rgb << 8 | 0xff).to_be_bytes())),
            Some((8, Ok(rgba))) => Ok(Self(rgba.to_be_bytes())),
            _ => Err("must be a colour such as \"#40c0ff\", or \"#40c0ff80\" with opacity"),
        }
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        format!("#{:08x}", u32::from_be_bytes(color.0))
    }
}
