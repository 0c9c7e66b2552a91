//! Behaviour, through the binary and the public API. Every name here is invented.

mod accounts;
mod audits;
mod cells;
mod common;
mod disciplines;
mod files;
mod formats;
mod founding;
mod identity;
mod large;
mod library;
mod manual;
mod messages;
mod officials;
mod outputs;
mod privacy;
mod promises;
mod publishing;
mod rules_files;
mod seasons;
mod serving;
mod workbooks;
