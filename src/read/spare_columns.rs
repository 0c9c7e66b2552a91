//! The columns that give no result, and a word on those that could have mattered.

use super::bind::Binding;
use super::cells::How;
use super::columns::{Finder, is_quiz};
use super::formats::grid::Grid;
use super::formats::table::Table;
use super::headers;
use super::sample::Sample;
use crate::account::ColumnAccount;
use crate::error::{Warning, quoted};
use crate::message::{Fix, list, message};
use crate::rules::{Kind, Others, Plan, Role};

struct Spare {
    column: usize,
    sample: Sample,
    /// The rules say that people would expect it to count.
    is_expected: bool,
    /// It goes by a header of a role that took another column.
    is_rival: bool,
    /// It is read for any status that it holds, and for nothing else.
    gives_statuses: bool,
}

#[derive(Default)]
pub(super) struct SpareColumns(Vec<Spare>);

/// The spare columns that are blank in all the first rows of a long file, and so must be looked at in the rest.
pub(super) struct StillBlank(Vec<usize>);

impl StillBlank {
    pub(super) fn samples(&self, grid: &Grid, headers: &[String]) -> Vec<(usize, Sample)> {
        let is_filled = |&&column: &&usize| grid.words(column, |_, length| length != 0).contains(&true);
        self.0
            .iter()
            .filter(is_filled)
            .map(|&column| (column, Sample::of_block(grid, column, &headers[column])))
            .collect()
    }
}

/// Whether a column is passed over, but for any status that it happens to hold.
pub(super) fn gives_no_value(column: &ColumnAccount, plan: &Plan) -> bool {
    let is_lenient = |name: &String| plan.roles.iter().any(|role| role.name == *name && role.others != Others::Error);
    column.options.is_empty() && column.roles.iter().all(is_lenient)
}

impl SpareColumns {
    pub(super) fn new(table: &Table, binding: &Binding, columns: &[ColumnAccount], plan: &Plan) -> Self {
        let finder = Finder::new(&table.headers);
        let (identities, expected) = (finder.candidates(plan.competitor()), finder.matching(&plan.warn_if_left_out));
        let roles_read = plan.roles.iter().zip(&binding.columns_by_role).filter(|(_, columns)| !columns.is_empty());
        let gives_one_value = |role: &Role| {
            matches!(role.kind, Kind::Number | Kind::Count | Kind::Place | Kind::Word | Kind::Status)
                && role.others == Others::Error
                && finder.named(role, plan).is_none()
        };
        let rivals: Vec<usize> = roles_read
            .filter(|(role, _)| gives_one_value(role))
            .flat_map(|(role, _)| finder.candidates(role))
            .collect();
        // Row numbers often come first, with no header.
        let first_named = table.headers.iter().position(|header| !header.is_empty()).unwrap_or(0);
        let (is_quiz, mut spare) = (is_quiz(table), Vec::new());
        for (column, account) in columns.iter().enumerate().skip(first_named) {
            let is_expected = expected.contains(&column);
            let is_spare = gives_no_value(account, plan) && !account.added;
            // The rest of a quiz's columns are its answers.
            if is_spare && !identities.contains(&column) && (is_expected || !is_quiz) {
                let (is_rival, gives_statuses) = (rivals.contains(&column), !account.roles.is_empty());
                spare.push(Spare { column, sample: Sample::of(table, column), is_expected, is_rival, gives_statuses });
            }
        }
        Self(spare)
    }

    pub(super) fn still_blank(&self, table: &Table) -> StillBlank {
        let blank = self.0.iter().filter(|spare| spare.sample.is_empty() && !spare.gives_statuses && !table.is_whole());
        StillBlank(blank.map(|spare| spare.column).collect())
    }

    pub(super) fn add(&mut self, samples: Vec<(usize, Sample)>) {
        for (column, sample) in samples {
            if let Ok(at) = self.0.binary_search_by_key(&column, |spare| spare.column) {
                self.0[at].sample.add(sample);
            }
        }
    }

    pub(super) fn report(self, binding: &Binding, plan: &Plan, warnings: &mut Vec<Warning>) {
        let header = |spare: &Spare| binding.headers[spare.column].as_str();
        let listed = |spare: &[&Spare]| list(spare.iter().map(|spare| quoted(header(spare))), 20);
        let mut say = |warning: Warning| warnings.push(warning.at(binding.location.clone()));
        let (unnamed, named): (Vec<&Spare>, Vec<&Spare>) = self.0.iter().partition(|spare| header(spare).is_empty());
        if let Some(spare) = unnamed.iter().find(|spare| spare.sample.figures() > 0) {
            say(Warning::new(message!("figures-with-no-header", column = spare.column + 1)));
        }
        let (uncounted, others): (Vec<&Spare>, Vec<&Spare>) = named.into_iter().partition(|spare| {
            let would_count = binding.layout.warn_of_numbers && !headers::is_descriptive(header(spare));
            (spare.is_expected || would_count) && spare.sample.is_mostly_figures() && !spare.gives_statuses
        });
        if !uncounted.is_empty() {
            let advice = match binding.layout.warn_of_numbers {
                true => message!("name-all-that-count"),
                false => message!("penalties-are-decisions"),
            };
            say(Warning::new(message!("numbers-not-counted", headers = listed(&uncounted))).help(advice));
        }
        // Where no result can say so itself, a word like this is the only sign that someone should have no rank.
        let results_take_statuses = binding.readings.iter().map(|reading| &plan.roles[reading.role]).any(|role| {
            role.takes_status
                || matches!(role.kind, Kind::Place | Kind::Word | Kind::Status) && role.others == Others::Error
        });
        let (statuses, others): (Vec<&Spare>, Vec<&Spare>) = others.into_iter().partition(|spare| {
            let is_unread = !results_take_statuses && !spare.gives_statuses && binding.lanes[0].opponent.is_none();
            is_unread && spare.sample.statuses > 0 && !headers::is_descriptive(header(spare))
        });
        for spare in statuses {
            let warning = Warning::new(message!("statuses-passed-over", header = quoted(header(spare))));
            say(
                match binding
                    .layout
                    .optional
                    .iter()
                    .map(|&role| &plan.roles[role])
                    .find(|role| role.kind == Kind::Status)
                {
                    Some(role) => warning.fix(message!("read-its-statuses"), [Fix::column(&role.name, header(spare))]),
                    None => warning.help(message!("statuses-are-decisions")),
                },
            );
        }
        let notable: Vec<&Spare> = others.into_iter().filter(|spare| spare.could_matter(binding, plan)).collect();
        if notable.is_empty() {
            return;
        }
        let headers = listed(&notable);
        say(match (only_time(binding, plan), &notable[..]) {
            (Some((column, role)), [spare]) if spare.sample.is_mostly_times() => {
                Warning::note(message!("another-time-column", used = quoted(&binding.headers[column]), headers))
                    .fix(message!("take-instead", header = quoted(header(spare))), [Fix::column(role, header(spare))])
            }
            (Some((column, _)), _) if notable.iter().any(|spare| spare.sample.is_mostly_times()) => {
                Warning::note(message!("another-time-column", used = quoted(&binding.headers[column]), headers))
            }
            _ => Warning::note(message!("columns-passed-over", headers)),
        });
    }
}

/// The column of times and the role that found it, where there is just one and no option named it.
fn only_time<'a>(binding: &Binding, plan: &'a Plan) -> Option<(usize, &'a str)> {
    let mut times = binding.readings.iter().filter(|reading| plan.roles[reading.role].kind == Kind::Duration);
    let column = times.next().filter(|reading| reading.how == How::Plain && times.next().is_none())?.column();
    let role = binding.columns_by_role.iter().position(|columns| columns.contains(&column))?;
    Some((column, &plan.roles[role].name))
}

impl Spare {
    fn could_matter(&self, binding: &Binding, plan: &Plan) -> bool {
        let (header, sample) = (binding.headers[self.column].as_str(), self.sample);
        let reads = |kind: Kind| binding.readings.iter().any(|reading| plan.roles[reading.role].kind == kind);
        let was_chosen = |(_, role): (usize, &str)| plan.setup.columns.iter().any(|(named, _)| named == role);
        let has_laps = plan.role_of(Kind::Sequence).is_some_and(|role| !binding.columns_by_role[role].is_empty());
        let is_a_time = sample.is_mostly_times()
            && reads(Kind::Duration)
            && !has_laps
            && !headers::is_partial_time(header)
            && !only_time(binding, plan).is_some_and(was_chosen);
        if self.gives_statuses || headers::is_descriptive(header) && !self.is_rival {
            return is_a_time && !headers::is_descriptive(header);
        }
        let is_a_score = reads(Kind::Number) && !reads(Kind::Place) || headers::is_weighty(header);
        is_a_time
            || self.is_rival && !sample.is_empty()
            || sample.statuses > 0
            || is_a_score && sample.is_mostly_figures()
    }
}
