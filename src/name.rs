//! Names of things in config: weapons, hazards, effects and so on.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An interned string, so that frames and script objects copy and compare it as one pointer.
/// Each distinct name stays allocated until the program ends.
#[derive(Clone, Copy)]
pub struct Name(&'static String);

static EMPTY: String = String::new();

/// What a name takes in memory besides its text: its `String`, and its share of the table.
const OVERHEAD_BYTES: usize = 64;

thread_local! {
    static INTERNED_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// The memory taken by all the names that this thread was the first to make.
pub fn interned_bytes() -> usize {
    INTERNED_BYTES.get()
}

impl Name {
    pub fn new(text: &str) -> Self {
        static KNOWN: Mutex<BTreeMap<&str, Name>> = Mutex::new(BTreeMap::new());
        if text.is_empty() {
            return Self::default();
        }
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.get(text).copied().unwrap_or_else(|| {
            let name = Self(Box::leak(Box::new(text.to_owned())));
            known.insert(name.as_str(), name);
            INTERNED_BYTES.set(interned_bytes() + text.len() + OVERHEAD_BYTES);
            name
        })
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl Default for Name {
    fn default() -> Self {
        Self(&EMPTY)
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.0
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(other.0)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&crate::text::plain(self.0))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self::new(&text))
    }
}
