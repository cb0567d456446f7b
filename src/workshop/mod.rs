//! The workshop's workings, apart from how they are shown: files being edited, what the caret is on,
//! and the loading and forecasting that go on in the background.

pub mod caret;
mod document;
mod drafts;
mod exposure;
mod files;
mod forecaster;
mod previewer;
mod script_errors;

pub use document::{Document, Draft, SaveError};
pub use drafts::Drafts;
pub use exposure::Exposure;
pub use files::{File, editable_folder, files_in, path_of, path_of_source};
pub use forecaster::Forecaster;
pub use previewer::Previewer;
pub use script_errors::script_errors;
