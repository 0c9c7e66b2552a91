//! A job for the `standings` library, and its outcome, as plain data for any binding.
//!
//! A [`Session`] holds files by name, and answers a [`Question`] about a [`Job`]. Every question carries its whole
//! job, so a session can be thrown away and made again. It remembers the last standings only to save time.

mod decisions;
mod files;
mod job;
mod outcome;
mod reading;
mod session;
mod setup;

pub use job::{Decision, Job, Question, RulesSource, Source};
pub use outcome::Message;
pub use session::{Reply, Session};
