//! Counts the memory that reading one replay spends on names.

use super::{Limit, ReplayError};
use crate::name::interned_bytes;

#[derive(Default)]
pub struct NameBudget {
    spent_bytes: usize,
}

impl NameBudget {
    /// `read` is given the value of `interned_bytes` at which the budget runs out.
    pub fn spend<T>(&mut self, read: impl FnOnce(usize) -> Result<T, ReplayError>) -> Result<T, ReplayError> {
        Limit::Names.check(self.spent_bytes)?;
        let before = interned_bytes();
        let value = read(before + Limit::Names.most() - self.spent_bytes);
        self.spent_bytes += interned_bytes() - before;
        value
    }
}
