//! Refusing, or warning of, the results where a condition holds.

use super::{Context, Fate, Frame};
use crate::error::{Error, Result, Warning, quoted};
use crate::message::{Argument, message};
use crate::rules::stages::{Check, Offender, Words};
use crate::value::figure::shown;
use crate::value::status::Status;

pub(super) fn run(check: &Check, frame: &Frame, context: &Context<'_>) -> Result<Option<Warning>> {
    let mut rows = frame.rows_where(&check.when, context)?;
    // What a decision has settled is no longer the file's to answer for.
    rows.retain(|&row| matches!(frame.fates[row], Fate::Counted | Fate::Discarded));
    let Some(row) = frame.earliest(rows.iter().copied()) else { return Ok(None) };

    let (entry, field) = (frame.entries[row], context.field);
    let extent = match rows.len() - 1 {
        0 => message!("verbatim", text = ""),
        count => message!("and-more-results", count),
    };
    let who = quoted(field.name(entry));
    let mut error = match &check.words {
        Words::Own(words) => {
            Error::input(message!("rules-say", who, words = Argument::Translated(words.clone()), extent))
        }
        Words::BuiltIn(figure, say) => say(Offender {
            who,
            table: quoted(field.by.as_ref().map_or("", |by| by.text(entry))),
            status: frame.status(row).map_or("", Status::code),
            figure: shown(frame.subset(&[row as u32]).evaluate(figure, context)?.get(0), false),
            extent,
        }),
    };
    if let Some(location) = frame.location(row) {
        error = error.at(location);
    }
    if check.refuses { Err(error) } else { Ok(Some(error.into_warning())) }
}
