//! A table that is worked out already, and has too little to work it out again: it is ranked by its own places.

use super::cell::CellKind;
use super::clues::{Nearness, nearness};
use super::names;
use super::places::{Agreement, FollowedFigure, Places, PlacesHeading, RankKeys};
use super::reading::Reading;
use super::standing::{self, RowStandings};
use super::study::Study;
use crate::base::message::message;
use crate::base::value::UNIT;
use crate::base::value::figure::shown;
use crate::base::vocabulary::headers;
use crate::rules::{Direction, Kind};
use std::cmp::Reverse;

fn keys(study: &Study<'_>, column: usize) -> RankKeys {
    let better = if study.profile(column).holds_times() { Direction::Lower } else { study.schema.better };
    study.values(column).into_iter().map(|value| Some((0, better.key(value?)))).collect()
}

/// The columns headed as points or as a whole time, those that the places follow best first.
fn figures(study: &Study<'_>, places: Option<&Places>) -> Vec<usize> {
    let is_figure = |&column: &usize| {
        let (clue, profile) = (study.clue(column), study.profile(column));
        let is_points = profile.holds_numbers()
            && (clue.says_any(&[&headers::POINTS, &headers::TOTAL]) || clue.key == "p" || study.table.is_headless);
        let is_time = profile.holds_times() && clue.says_any(&[&headers::WHOLE, &headers::TIME]);
        (is_points || is_time) && !study.is_descriptive(column) && clue.stem().is_none() && profile.distinct > 1
    };
    let mut columns: Vec<usize> = study.columns().filter(is_figure).collect();
    columns.sort_by_cached_key(|&column| {
        let keys = keys(study, column);
        let against = match places {
            Some(places) => {
                FollowedFigure::find(std::slice::from_ref(places), &[keys]).map(|followed| followed.agreement.against)
            }
            None => Some(Agreement::with_row_order(&keys).against),
        };
        (against.unwrap_or(usize::MAX), Reverse(study.clue(column).is(&headers::POINTS)))
    });
    columns
}

/// Takes the places as they stand, with the figure that goes with them.
pub(super) fn take(study: &Study<'_>, reading: &mut Reading, places: &Places, standing: &mut RowStandings) {
    let mut columns = Vec::new();
    if let Some(&column) = figures(study, Some(places)).first() {
        standing.judge_the_unplaced(study, reading, places, &keys(study, column));
        for (row, cell) in study.cells(column).iter().enumerate() {
            let plain = cell.value().map(|value| shown(value, matches!(cell, CellKind::Time(_))));
            reading.rewrite(study, row, column, plain.unwrap_or_default());
        }
        columns.push((if study.profile(column).holds_times() { "time" } else { "points" }, column));
    }
    standing.as_printed(study, reading, columns);
}

/// Whether the rows look like one side's matches, whose points may happen to fall from one to the next.
fn lists_matches(study: &Study<'_>, name: usize) -> bool {
    let says_when = |column: usize| {
        let (clue, profile) = (study.clue(column), study.profile(column));
        let has_dates = profile.holds_dates() || nearness(study, study.schema.date_role(), column) == Nearness::Same;
        profile.distinct > 1 && (clue.is(&headers::ROUND) || has_dates && !clue.says(&headers::BIRTH_DATE))
    };
    study.clue(name).says_any(&[&headers::HOME, &headers::AWAY, &headers::OPPONENT]) || study.columns().any(says_when)
}

/// Reads a league's table, or a tournament's standings, where matches were expected.
pub(super) fn read(study: &Study<'_>, reading: &mut Reading) {
    // The tables of several groups may have the name of each group beside those of its teams.
    let is_of_teams = |column: usize| study.clue(column).says(&headers::TEAM) && !names::come_again(study, column);
    let name = match names::likeliest(study) {
        Some(name) if names::come_again(study, name) => names::likeliest_of(study, is_of_teams).or(Some(name)),
        name => name,
    };
    let (Some(role), Some(name)) = (study.schema.role_of(Kind::Competitor), name) else { return };
    let all = Places::all(study, &[name]);
    let columns = figures(study, all.first());
    let tried: Vec<RankKeys> = columns.iter().map(|&column| keys(study, column)).collect();
    let followed = FollowedFigure::find(&all, &tried).filter(|followed| followed.agreement.is_perfect_in(1));
    // A name with no points looks like a title, and either way the rows are then no whole ranking.
    let is_in_order = |keys: &RankKeys| {
        study.table.section.is_none()
            && keys.iter().all(Option::is_some)
            && Agreement::with_row_order(keys).is_perfect_in(2)
    };
    let places = match followed {
        Some(followed) => followed.places,
        None if standing::takes_it_as_printed(study) && !all.is_empty() => all[0].clone(),
        None if tried.first().is_some_and(is_in_order)
            && all.iter().all(|places| places.heading != PlacesHeading::Overall) =>
        {
            let values = (1..=study.rows().len() as i64).map(|place| Some(place * UNIT)).collect();
            Places { column: name, heading: PlacesHeading::Unknown, values, only_count: true, groups: None }
        }
        None => {
            let overall = all
                .iter()
                .find(|places| (places.heading == PlacesHeading::Overall || places.only_count) && !columns.is_empty());
            let mut offered = reading.clone();
            overall.into_iter().for_each(|places| standing::call_as_witness(study, &mut offered, places));
            return reading.answers.append(&mut offered.witness.answers);
        }
    };
    let are_sure = places.heading == PlacesHeading::Overall || standing::takes_it_as_printed(study);
    if names::repeats(study, name, |row| places.group(row)) * 5 > study.rows().len()
        || !are_sure && lists_matches(study, name)
    {
        return;
    }
    reading.given.clear();
    reading.choice.columns.iter_mut().for_each(Vec::clear);
    reading.choice.columns[role] = vec![name];
    reading.has_namesakes = names::repeats(study, name, |row| places.group(row)) > 0;
    if places.column != name {
        standing::call_as_witness(study, reading, &places);
    }
    let mut standing = RowStandings::new(study, reading, Some(&places), None);
    take(study, reading, &places, &mut standing);
    reading.evidence.push(message!("evidence-finished-table"));
}
