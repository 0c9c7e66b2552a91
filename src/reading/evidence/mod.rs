//! Reading a table as a person would. The rules' own headers give a first reading. The cells give others, and the
//! file's own witnesses (its places, its totals, the order of its rows) say which is right. What they leave open is a
//! question.

mod cell;
mod clues;
mod crosstable;
mod edits;
mod events;
mod finishers;
mod matches;
mod names;
mod outline;
mod places;
mod printed;
mod profile;
mod ratings;
mod reading;
mod scores;
mod seasons;
mod shapes;
mod standing;
mod study;
mod sums;
mod times;

pub(super) use cell::{CellKind, place_in};
pub(super) use clues::is_headed_like;
pub(super) use outline::Outline;
pub(super) use places::FINAL_PLACE;
pub(super) use profile::Clue;
pub(crate) use reading::{Answer, Reading, Support, Witness};
pub(super) use study::Study;

use super::columns;
use crate::base::error::{Result, Warning, quoted};
use crate::base::message::{list, message};
use crate::base::vocabulary::{Words, headers};
use crate::rules::{Kind, Repeated};
use clues::Nearness;
use places::{Places, PlacesHeading};
use shapes::Shapes;

pub(super) fn read(study: &Study<'_>) -> Result<Reading> {
    let mut reading = Reading::new(columns::by_headers(study.table, study.schema, &[])?);
    reading.fault = columns::check_named_columns(study.table, study.schema).err();
    if study.table.generated || study.rows().is_empty() || reading.fault.is_some() {
        return Ok(reading);
    }
    if study.schema.has_matches {
        read_matches(study, &mut reading);
    } else {
        find_the_competitor(study, &mut reading)?;
        read_results(study, &mut reading);
    }
    // Where the figures have been weighed and none would do, what is left can be offered and not taken.
    let is_weighed = !study.schema.has_matches && !Shapes::new(study).singles.is_empty();
    if !reading.is_complete() && !is_weighed {
        clues::complete(study, &mut reading, Nearness::HasTheWord);
    }
    // Any two columns of text would do for sides, so only the sides that the cells bear out are offered.
    if !reading.is_complete() && reading.answers.is_empty() && !study.schema.has_matches {
        let mut tried = reading.clone();
        clues::by_elimination(study, &mut tried, &study.layouts);
        match tried.is_complete() {
            true if is_weighed => reading.answers.push(Answer::columns(study, &tried.given)),
            _ => reading = tried,
        }
    }
    // With no header, the first row may be one after all, and nothing but a witness can tell.
    let may_have_a_header = study.table.is_headless && study.schema.setup.columns.is_empty();
    if reading.support != Support::Confirmed && (may_have_a_header || rests_on_a_bare_count(study, &reading)) {
        let answers =
            if reading.is_complete() { vec![Answer::columns(study, &reading.given)] } else { reading.answers };
        return Ok(Reading { answers, ..Reading::new(columns::by_headers(study.table, study.schema, &[])?) });
    }
    if !reading.by.is_empty() && study.schema.setup.by.is_none() {
        let name = |&column: &usize| {
            study.table.headers.get(column).map_or_else(
                || reading.edits.added[column - study.table.headers.len()].clone(),
                |_| study.spelling(column),
            )
        };
        reading.by_headers = reading.by.iter().map(name).collect();
        reading.evidence.push(message!(
            "evidence-classes",
            headers = list(reading.by_headers.iter().map(|header| quoted(header)), 4)
        ));
    }
    if reading.is_complete() && reading.as_printed.is_none() {
        strip_units(study, &mut reading);
        times::rewrite_gaps(study, &mut reading);
        reading.questions.extend(events::points_set_in_vain(study, &reading));
        reading.questions.extend(events::points_passed_over(study, &reading));
        reading.evidence.splice(0..0, reading.describe(study));
    }
    Ok(reading)
}

fn read_matches(study: &Study<'_>, reading: &mut Reading) {
    if standing::takes_it_as_printed(study) {
        return printed::read(study, reading);
    }
    matches::read(study, reading);
    if !reading.is_complete() && crosstable::read(study, reading).is_none() && !study.is_one_of_several {
        printed::read(study, reading);
    }
}

fn find_the_competitor(study: &Study<'_>, reading: &mut Reading) -> Result<()> {
    let Some(role) = study.schema.role_of(Kind::Competitor).filter(|&role| !study.is_named(role)) else {
        return Ok(());
    };
    if reading.is_complete() && !reading.choice.layout.needs.contains(&role) {
        return Ok(());
    }
    if let Some(column) = names::find(study, reading.column(role)) {
        let given = vec![(role, vec![column])];
        *reading = Reading::new(columns::by_headers(study.table, study.schema, &given)?);
        reading.given = given;
        if !study.clue(column).says(&headers::NAME)
            && clues::nearness(study, study.schema.competitor(), column) == Nearness::None
        {
            reading.support = reading.support.min(Support::OnlyOne);
        }
    }
    Ok(())
}

/// For all but matches.
fn read_results(study: &Study<'_>, reading: &mut Reading) {
    let shapes = Shapes::new(study);
    let competitor = reading.column_of(study, Kind::Competitor);
    let come_again = || competitor.is_none_or(|column| names::come_again(study, column));
    let is_long = |reading: &Reading| reading.is_complete() && shapes::is_long(study, &reading.choice.layout);
    if !reading.is_complete() && (shapes.kind(study).is_none() || come_again()) {
        clues::complete(study, reading, Nearness::OneLetterOff);
    }
    if is_long(reading) && !counts_laps(study, reading) {
        return events::read(study, reading);
    }
    if !shapes.long.is_empty() && come_again() && places::Places::overall(study, &[]).is_none() {
        read_several_rows_each(study, &shapes, reading);
        if is_long(reading) {
            return;
        }
    }
    match shapes.kind(study) {
        Some(Kind::Duration) if !shapes.singles.is_empty() => finishers::read(study, &shapes, reading),
        Some(Kind::Number) => scores::read(study, &shapes, reading),
        Some(Kind::Place) => seasons::read(study, &shapes, reading),
        _ => {
            if !reading.is_complete() {
                clues::complete(study, reading, Nearness::HasTheWord);
            }
            let layout = &reading.choice.layout;
            // The places beside a row for each medal are those of its event.
            let is_one_of_many = layout.needs.iter().any(|&role| study.schema.roles[role].kind == Kind::Word);
            if reading.is_complete()
                && !is_one_of_many
                && !come_again()
                && !study.schema.places_by_event()
                && study.schema.attempts.is_none()
            {
                ratings::read(study, reading).unwrap_or_else(|| standing::read(study, reading));
            }
        }
    }
}

/// A column headed Lap, where everybody has one row, is no numbering of their laps.
fn counts_laps(study: &Study<'_>, reading: &mut Reading) -> bool {
    let (Some(role), Some(name)) = (study.schema.role_of(Kind::Sequence), reading.column_of(study, Kind::Competitor))
    else {
        return false;
    };
    let Some(laps) = reading.column(role).filter(|_| !study.is_named(role) && study.table.is_whole()) else {
        return false;
    };
    let is_refuted = study.rows().len() > 2
        && places::Places::overall(study, &[]).is_some()
        && names::repeats(study, name, |_| 0) == 0
        && study.sampled(laps).any(|lap| lap != "1");
    if is_refuted {
        reading.choice.missing.push(role);
    }
    is_refuted
}

/// Where names come again, some column may say which lap or task each row is.
fn read_several_rows_each(study: &Study<'_>, shapes: &Shapes<'_>, reading: &mut Reading) {
    let mut tried = reading.clone();
    tried.choice.missing.extend(study.schema.role_of(Kind::Competitor));
    tried.answers.clear();
    clues::by_elimination(study, &mut tried, &shapes.long);
    if !reading.is_complete() {
        if tried.is_complete() {
            *reading = tried;
        }
    } else if study.schema.events.repeated == Repeated::Best && reading.choice.layout.across.is_none() {
        // By the headers alone, only the best of each competitor's rows would count.
        let answers = if tried.is_complete() { vec![Answer::columns(study, &tried.given)] } else { tried.answers };
        if !answers.is_empty() && !shapes.is_named(study, reading) {
            let question = Answer::offer_all(&answers, Warning::question(message!("tasks-or-tries")));
            reading.questions.push(question.at(study.table.at_header()));
        }
    }
}

/// A unit that every mark of a column has, as in `7,30 m`, is no part of the figure.
fn strip_units(study: &Study<'_>, reading: &mut Reading) {
    let roles = (0..study.schema.roles.len()).filter(|&role| study.kind(&reading.choice.layout, role) == Kind::Number);
    let columns: Vec<usize> = roles.flat_map(|role| reading.choice.columns[role].clone()).collect();
    let mut common = None;
    for column in columns.into_iter().filter(|column| study.columns().contains(column)) {
        let Some((_, unit)) = study.sampled(column).find_map(cell::split_unit) else { continue };
        let is_bare = |text: &str| text.ends_with(|c: char| c.is_ascii_digit()) && text != "0";
        if *common.get_or_insert(unit) != unit || study.sampled(column).any(is_bare) {
            continue;
        }
        for row in study.rows() {
            if let Some((figure, _)) = cell::split_unit(study.text(row, column)).filter(|(_, own)| *own == unit) {
                reading.rewrite(study, row, column, figure.to_owned());
            }
        }
    }
}

/// Whether the results were taken from a column that may as well be start numbers or a draw.
fn rests_on_a_bare_count(study: &Study<'_>, reading: &Reading) -> bool {
    reading.given.iter().any(|(role, columns)| {
        let [column] = columns[..] else { return false };
        let is_nameless = |words: &[&Words]| {
            !study.clue(column).says_any(words)
                && clues::nearness(study, &study.schema.roles[*role], column) == Nearness::None
                && !study.is_named(*role)
        };
        let count = || Places::new(study, column, PlacesHeading::Unknown);
        match study.kind(&reading.choice.layout, *role) {
            Kind::Place => is_nameless(&[&headers::PLACE, &headers::OVERALL]) && !count().are_borne_out(study),
            // In a few rows, marks may be 1, 2 and 3 by chance.
            Kind::Number | Kind::Count | Kind::Duration => {
                is_nameless(&[&headers::POINTS, &headers::TOTAL]) && study.rows().len() > 3 && count().number_everyone()
            }
            _ => false,
        }
    })
}
