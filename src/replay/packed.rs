//! The blocks that are postcard: indexes and chunks.

use std::cell::Cell;

use postcard::de_flavors::{Flavor, Slice};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::names::NameBudget;
use super::{Limit, ReplayError};
use crate::name::interned_bytes;

pub fn write(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("writing to memory can't fail")
}

/// Gives `None` for bytes that are not a `T`.
pub fn read<T: DeserializeOwned>(bytes: &[u8], names: &mut NameBudget) -> Result<Option<T>, ReplayError> {
    names.spend(|most_interned| {
        let passed = Cell::new(None);
        let source = WatchedText { bytes: Slice::new(bytes), most_interned, passed: &passed };
        let value = T::deserialize(&mut postcard::Deserializer::from_flavor(source)).ok();
        passed.get().map_or(Ok(value), |limit| Err(ReplayError::PastLimit(limit)))
    })
}

/// Stops at the first string that passes a limit, before it can become a `Name`.
struct WatchedText<'de> {
    bytes: Slice<'de>,
    most_interned: usize,
    /// Postcard's own errors can't carry a reason.
    passed: &'de Cell<Option<Limit>>,
}

impl<'de> Flavor<'de> for WatchedText<'de> {
    type Remainder = &'de [u8];
    type Source = &'de [u8];

    #[inline]
    fn pop(&mut self) -> postcard::Result<u8> {
        self.bytes.pop()
    }

    fn size_hint(&self) -> Option<usize> {
        self.bytes.size_hint()
    }

    fn try_take_n(&mut self, length: usize) -> postcard::Result<&'de [u8]> {
        let taken = self.bytes.try_take_n(length)?;
        let is_spent = interned_bytes() > self.most_interned;
        let passed = Limit::TextLength.check(length).err().or(is_spent.then_some(Limit::Names));
        self.passed.set(passed);
        if passed.is_some() { Err(postcard::Error::SerdeDeCustom) } else { Ok(taken) }
    }

    fn finalize(self) -> postcard::Result<&'de [u8]> {
        self.bytes.finalize()
    }
}
