//! The kinds of value a field can hold. Each checks itself while it is parsed, so that a bad one is
//! reported with its line, and describes itself for the field reference.

use std::fmt;
use std::marker::PhantomData;

use bevy::prelude::{Deref, DerefMut, Vec2};
use serde::de::{self, DeserializeSeed, Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Color, Ref, Span, lexer, ron_options};
use crate::name::Name;

pub trait Kind {
    type Value;

    /// What may be written, as a phrase: "a number from 0 to 1".
    fn allowed() -> String;

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self::Value, D::Error>;
}

/// Lets serde read a `Kind`.
pub struct Reader<K>(PhantomData<K>);

pub fn reader<K>() -> Reader<K> {
    Reader(PhantomData)
}

impl<'de, K: Kind> DeserializeSeed<'de> for Reader<K> {
    type Value = K::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<K::Value, D::Error> {
        K::read(from)
    }
}

struct Read<K: Kind>(K::Value);

impl<'de, K: Kind> Deserialize<'de> for Read<K> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        K::read(from).map(Self)
    }
}

fn refusal<K: Kind, E: Error>() -> E {
    E::custom(format!("must be {}", K::allowed()))
}

/// Reads through `f64`, so that `10.0` is a whole number and `1e39` is refused, not rounded to infinity.
fn number<'de, K: Kind, D: Deserializer<'de>>(from: D, fits: impl Fn(f64) -> bool) -> Result<f64, D::Error> {
    f64::deserialize(from).ok().filter(|number| fits(*number)).ok_or_else(refusal::<K, _>)
}

pub struct Real<const MIN: i32, const MAX: i32>;

impl<const MIN: i32, const MAX: i32> Kind for Real<MIN, MAX> {
    type Value = f32;

    fn allowed() -> String {
        format!("a number from {MIN} to {MAX}")
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
        number::<Self, D>(from, |n| (f64::from(MIN)..=f64::from(MAX)).contains(&n)).map(|n| n as f32)
    }
}

/// Above zero, and far enough above it to divide by.
pub struct Positive<const MAX: i32>;

impl<const MAX: i32> Kind for Positive<MAX> {
    type Value = f32;

    fn allowed() -> String {
        format!("a number from 0.001 to {MAX}")
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
        number::<Self, D>(from, |n| (0.001..=f64::from(MAX)).contains(&n)).map(|n| n as f32)
    }
}

pub struct Whole<const MIN: u32, const MAX: u32>;

impl<const MIN: u32, const MAX: u32> Kind for Whole<MIN, MAX> {
    type Value = u32;

    fn allowed() -> String {
        format!("a whole number from {MIN} to {MAX}")
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
        let fits = |n: f64| n.fract() == 0.0 && (f64::from(MIN)..=f64::from(MAX)).contains(&n);
        number::<Self, D>(from, fits).map(|n| n as u32)
    }
}

pub type Share = Real<0, 1>;
pub type Amount = Real<0, 1_000_000>;
pub type Signed = Real<-1_000_000, 1_000_000>;
pub type Degrees = Real<-3600, 3600>;
pub type Cycles = Whole<0, 100_000_000>;
pub type SomeCycles = Whole<1, 100_000_000>;

/// Makes a type that derives `Deserialize` a kind, with the phrase that describes it.
macro_rules! plain_kind {
    ($type:ty, $allowed:expr) => {
        impl $crate::config::kind::Kind for $type {
            type Value = Self;

            fn allowed() -> String {
                $allowed.into()
            }

            fn read<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                serde::Deserialize::deserialize(from)
            }
        }
    };
}
pub(crate) use plain_kind;

plain_kind!(bool, "`true` or `false`");
plain_kind!(Color, "a colour such as `\"#40c0ff\"`, or `\"#40c0ff80\"` with opacity");
plain_kind!(Ref, "a name in quotes");

impl Kind for Name {
    type Value = Self;

    fn allowed() -> String {
        "text in quotes".into()
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ref::deserialize(from).map(|text| text.name)
    }
}

impl Kind for Vec2 {
    type Value = Self;

    fn allowed() -> String {
        "`(x, y)`".into()
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        <(Signed, Signed)>::read(from).map(Self::from)
    }
}

impl<A: Kind, B: Kind> Kind for (A, B) {
    type Value = (A::Value, B::Value);

    fn allowed() -> String {
        let (first, second) = (A::allowed(), B::allowed());
        if first == second {
            format!("a pair, each {first}")
        } else {
            format!("a pair: {first}, then {second}")
        }
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self::Value, D::Error> {
        <(Read<A>, Read<B>)>::deserialize(from).map(|(a, b)| (a.0, b.0))
    }
}

impl<K: Kind> Kind for (K, K, K) {
    type Value = (K::Value, K::Value, K::Value);

    fn allowed() -> String {
        format!("three values in `( )`, each {}", K::allowed())
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self::Value, D::Error> {
        <(Read<K>, Read<K>, Read<K>)>::deserialize(from).map(|(a, b, c)| (a.0, b.0, c.0))
    }
}

impl<K: Kind> Kind for Option<K> {
    type Value = Option<K::Value>;

    fn allowed() -> String {
        format!("{}, or `None`", K::allowed())
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self::Value, D::Error> {
        Option::<Read<K>>::deserialize(from).map(|value| value.map(|value| value.0))
    }
}

pub struct List<K, const MIN: usize = 0, const MAX: usize = 100>(PhantomData<K>);

impl<K: Kind, const MIN: usize, const MAX: usize> Kind for List<K, MIN, MAX> {
    type Value = Vec<K::Value>;

    fn allowed() -> String {
        format!("a list of {MIN} to {MAX}, each {}", K::allowed())
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self::Value, D::Error> {
        let items = Vec::<Read<K>>::deserialize(from)?;
        if (MIN..=MAX).contains(&items.len()) {
            Ok(items.into_iter().map(|item| item.0).collect())
        } else {
            Err(D::Error::custom(format!("must list {MIN} to {MAX} items, not {}", items.len())))
        }
    }
}

/// One value or `(min, max)`. With `FROM_ZERO`, one value is the maximum.
pub struct Between<K, const FROM_ZERO: bool = false>(PhantomData<K>);

impl<K: Kind<Value: Copy + PartialOrd + Default>, const FROM_ZERO: bool> Kind for Between<K, FROM_ZERO> {
    type Value = Span<K::Value>;

    fn allowed() -> String {
        format!("{}, or `(min, max)`", K::allowed())
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self::Value, D::Error> {
        // From the text, because serde can't tell `(1, 3)` from `[1, 3]`.
        let text = <&ron::value::RawValue>::deserialize(from)?.get_ron();
        let ends = if lexer::code(text).next().is_some_and(|token| token.text == "(") {
            ron_options().from_str_seed(text, reader::<(K, K)>())
        } else {
            let one = ron_options().from_str_seed(text, reader::<K>());
            one.map(|max| (if FROM_ZERO { K::Value::default() } else { max }, max))
        };
        match ends {
            Ok((min, max)) if min <= max => Ok(Span { min, max }),
            Ok(_) => Err(D::Error::custom("must be `(min, max)`, with the smaller first")),
            Err(_) => Err(refusal::<Self, _>()),
        }
    }
}

/// Effect names, each with how many.
#[derive(Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct EffectCounts(Vec<(Ref, f32)>);

impl Serialize for EffectCounts {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.iter().copied())
    }
}

impl Kind for EffectCounts {
    type Value = Self;

    fn allowed() -> String {
        "`{\"effect\": amount}`, each amount from 0 to 10000".into()
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for EffectCounts {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Self::allowed())
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        const MOST: usize = 32;
        let mut counts = self;
        while let Some(effect) = map.next_key::<Ref>()? {
            if counts.iter().any(|(known, _)| known.name == effect.name) {
                return Err(A::Error::custom(format!("names `{}` twice", effect.name)));
            }
            if counts.len() == MOST {
                return Err(A::Error::custom(format!("may name at most {MOST} effects")));
            }
            counts.push((effect, map.next_value_seed(reader::<Real<0, 10_000>>())?));
        }
        Ok(counts)
    }
}
