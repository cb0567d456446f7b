//! Records: structs whose one field list gives their parser, their patching and their reference.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};

use super::kind::{Kind, reader};
use super::value::RefVisitor;
use super::{Ref, ron_options};

pub struct FieldInfo {
    pub name: &'static str,
    pub doc: &'static str,
    /// As RON. A field with none must be given; for a file's own fields the stock file does that.
    pub default: Option<&'static str>,
    pub allowed: fn() -> String,
}

pub trait Record: Default {
    /// What a modder would call one: "a hazard".
    const TITLE: &'static str;
    const NAMES: &'static [&'static str];
    const FIELDS: &'static [FieldInfo];

    /// Replaces one field, which is all that a mod's patch does.
    fn set<'de, D: Deserializer<'de>>(&mut self, field: &str, value: D) -> Result<(), D::Error>;
}

/// Declares a record. Each field is `name: Kind`, or `name: Kind = "default as RON"`.
macro_rules! record {
    (
        $(#[$meta:meta])*
        pub struct $record:ident as $title:literal {
            $( $(#[doc = $doc:literal])+ $field:ident: $kind:ty $(= $default:literal)?, )*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        pub struct $record {
            $( $(#[doc = $doc])+ pub $field: <$kind as $crate::config::kind::Kind>::Value, )*
        }

        impl Default for $record {
            fn default() -> Self {
                static PARSED: std::sync::LazyLock<$record> = std::sync::LazyLock::new(|| $record {
                    $( $field: $crate::config::record::default_of::<$kind>(None $(.or(Some($default)))?), )*
                });
                PARSED.clone()
            }
        }

        impl $crate::config::record::Record for $record {
            const TITLE: &'static str = $title;
            const NAMES: &'static [&'static str] = &[$(stringify!($field)),*];
            const FIELDS: &'static [$crate::config::record::FieldInfo] = &[$(
                $crate::config::record::FieldInfo {
                    name: stringify!($field),
                    doc: concat!($($doc),+),
                    default: $crate::config::record::record!(@optional $($default)?),
                    allowed: <$kind as $crate::config::kind::Kind>::allowed,
                }
            ),*];

            fn set<'de, D: serde::Deserializer<'de>>(&mut self, field: &str, value: D) -> Result<(), D::Error> {
                match field {
                    $( stringify!($field) => self.$field = <$kind as $crate::config::kind::Kind>::read(value)?, )*
                    _ => return Err(serde::de::Error::unknown_field(field, Self::NAMES)),
                }
                Ok(())
            }
        }

        impl<'de> serde::Deserialize<'de> for $record {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::config::record::read_whole(from)
            }
        }

        $crate::config::kind::plain_kind!($record, $title);
    };
    (@optional) => { None };
    (@optional $default:literal) => { Some($default) };
}
pub(crate) use record;

pub fn default_of<K: Kind<Value: Default>>(ron: Option<&str>) -> K::Value {
    ron.map_or_else(K::Value::default, |ron| {
        ron_options().from_str_seed(ron, reader::<K>()).expect("a field's default is valid")
    })
}

/// Reads one field's value into a record.
pub(super) struct SetField<'a, R>(pub &'a mut R, pub &'a str);

impl<'de, R: Record> DeserializeSeed<'de> for SetField<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.0.set(self.1, value)
    }
}

/// Reads a field's name, with its place.
pub(super) struct FieldName;

impl<'de> DeserializeSeed<'de> for FieldName {
    type Value = Ref;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Ref, D::Error> {
        from.deserialize_identifier(RefVisitor)
    }
}

/// Reads a record that is replaced whole, such as an impact.
pub fn read_whole<'de, R: Record, D: Deserializer<'de>>(from: D) -> Result<R, D::Error> {
    from.deserialize_struct("", R::NAMES, WholeRecord(PhantomData))
}

struct WholeRecord<R>(PhantomData<R>);

impl<'de, R: Record> Visitor<'de> for WholeRecord<R> {
    type Value = R;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(R::TITLE)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<R, A::Error> {
        let mut record = R::default();
        let mut given = Vec::new();
        while let Some(key) = map.next_key_seed(FieldName)? {
            let field = key.name.as_str();
            if !R::NAMES.contains(&field) {
                return Err(A::Error::unknown_field(field, R::NAMES));
            }
            if given.contains(&field) {
                return Err(A::Error::duplicate_field(field));
            }
            given.push(field);
            map.next_value_seed(SetField(&mut record, field))?;
        }
        let missing = R::FIELDS.iter().find(|field| field.default.is_none() && !given.contains(&field.name));
        missing.map_or(Ok(record), |field| Err(A::Error::missing_field(field.name)))
    }
}
