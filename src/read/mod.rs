//! From files to batches of results: a file per format, then the header, the columns' roles and their values.

mod batch;
mod bind;
mod cells;
mod columns;
mod decimal_mark;
mod decisions;
mod formats;
mod lanes;
mod non_result_rows;
mod option_columns;
mod personal_columns;
mod remarks;
mod results;
mod roster;
mod row_checks;
mod sheet;

pub(crate) use batch::Batch;
pub(crate) use bind::{Binding, Repeats};
pub(crate) use columns::Finder;
pub(crate) use decisions::{Decision, Decisions, Verdict, columns_of as decision_columns};
pub(crate) use formats::Dialect;
pub(crate) use formats::grid::Grid;
pub(crate) use formats::header::Fit;
pub use formats::input::{Input, Value};
pub(crate) use formats::table::Document;
pub(crate) use formats::tokens::Tokens;
pub(crate) use lanes::{Lane, LaneEvent};
pub(crate) use option_columns::{Cells, EventColumn, OptionColumns, Wanted};
pub(crate) use personal_columns::telling_columns;
pub(crate) use results::ResultsFile;
pub(crate) use roster::Roster;
pub(crate) use row_checks::FirstFault;
pub(crate) use sheet::Sheet;
