//! Two rows compared, as typed values and as sentences.

use super::phrases::{self, who};
use crate::error::Result;
use crate::order::Outcome;
use crate::order::criteria::{Finding, Skipped, Subject};
use crate::value::figure::Figure;
use crate::value::{number, some};
use crate::{Language, Row, Standings};
use unicode_width::UnicodeWidthStr;

/// The criteria applied to two competitors, in order, as far as the one that parts them.
#[derive(Debug)]
pub struct Comparison<'a> {
    pub(super) standings: &'a Standings,
    rows: [usize; 2],
    steps: Vec<Step>,
    outcome: Outcome,
}

/// One criterion, or one part of one, applied to two competitors.
#[derive(Clone, Debug)]
pub struct Step {
    criterion: String,
    pub(super) finding: Finding,
}

impl Step {
    /// The criterion's name in the rules.
    pub fn criterion(&self) -> &str {
        &self.criterion
    }

    /// The values compared: the upper competitor's, then the lower's.
    pub fn values(&self) -> [Option<Figure>; 2] {
        self.finding.values.map(|value| Figure::new(value, self.finding.duration))
    }

    /// What the values are, such as "Head-to-head, Points".
    pub(super) fn subject(&self, standings: &Standings, language: Language) -> String {
        let (criterion, measures) = (language.label(&self.criterion), &standings.plan.measures);
        let part = |key: &str, name: &str, value: &dyn std::fmt::Display| {
            language.say(key, &[("criterion", &criterion), (name, value)])
        };
        match self.finding.subject {
            Subject::Measure(at) => language.measure(&measures[at]),
            Subject::Among(at) => part("explain.among", "measure", &language.measure(&measures[at]).to_lowercase()),
            Subject::Place(place) => part("explain.places", "place", &language.value(place, false)),
            Subject::Best(n) => part("explain.best", "n", &n),
            Subject::Event(event) => match phrases::event(standings, event, language) {
                name if name.eq_ignore_ascii_case(&self.criterion) => name,
                name => part("explain.event", "event", &name),
            },
            Subject::Tiebreak | Subject::Level | Subject::Skipped(_) => criterion,
        }
    }
}

/// A sentence, or a mini-table with its header row first.
pub(crate) enum Line {
    Sentence(String),
    Table(Vec<Vec<String>>),
}

impl<'a> Comparison<'a> {
    pub(crate) fn new(standings: &'a Standings, upper: usize, lower: usize) -> Result<Self> {
        let compared = standings.ranking.compare(&standings.plan, &standings.tallied, upper, lower)?;
        let steps = compared.findings.into_iter().map(|(criterion, finding)| Step { criterion, finding }).collect();
        Ok(Self { standings, rows: [upper, lower], steps, outcome: compared.outcome })
    }

    /// The one listed first.
    pub fn upper(&self) -> Row<'a> {
        self.standings.row(self.rows[0])
    }

    /// The one listed after.
    pub fn lower(&self) -> Row<'a> {
        self.standings.row(self.rows[1])
    }

    /// The criteria in order. Unless the two are tied, the last one decides.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// A criterion's name, or `tied`, `tiebreak`, `place` or `status`; or `category` for rows of separate tables.
    pub fn decided_by(&self) -> &str {
        match self.outcome {
            Outcome::Decided => self.steps.last().map_or("tied", Step::criterion),
            Outcome::Tied => "tied",
            Outcome::Status => "status",
            Outcome::Placed(..) => "place",
            Outcome::SeparateTables => "category",
        }
    }

    pub(crate) fn lines(&self, language: Language) -> Vec<Line> {
        let (a, b) = (who(self.upper()), who(self.lower()));
        let say = |key: &str, more: &[(&str, &dyn std::fmt::Display)]| {
            Line::Sentence(language.say(key, &[&[("a", &a as _), ("b", &b as _)], more].concat()))
        };
        let mut lines = vec![match self.outcome {
            Outcome::Tied => say("explain.level", &[]),
            Outcome::SeparateTables => say("explain.separate", &[]),
            Outcome::Status if self.upper().status().is_some() => say("explain.both_status", &[]),
            Outcome::Status => say("explain.status", &[("status", &self.lower().status().unwrap_or_default())]),
            Outcome::Placed(entry, rank) => {
                say("explain.placed", &[("who", if entry == self.upper().entry() { &a } else { &b }), ("rank", &rank)])
            }
            Outcome::Decided => say("explain.ahead", &[]),
        }];
        for step in &self.steps {
            let Finding { subject: kind, values, duration, ref table } = step.finding;
            if !table.is_empty() {
                lines.extend([
                    say("explain.mini_table", &[("criterion", &language.label(&step.criterion))]),
                    self.mini_table(table, language),
                ]);
            }
            let decimals = number::decimals_needed(values.into_iter().filter_map(some));
            let [value_a, value_b] = values.map(|value| {
                some(value)
                    .map_or_else(|| language.value(value, duration), |value| language.figure(value, duration, decimals))
            });
            let subject = step.subject(self.standings, language);
            let key = match kind {
                Subject::Level => "explain.no_difference",
                Subject::Skipped(Skipped::NotTwo) => "explain.not_two",
                Subject::Skipped(Skipped::NotAllMet) => "explain.not_all_met",
                Subject::Skipped(Skipped::Guest) => "explain.not_guests",
                _ if values[0] == values[1] => "explain.same",
                _ => "explain.differs",
            };
            lines.push(say(
                key,
                &[("subject", &subject), ("value", &value_a), ("value_a", &value_a), ("value_b", &value_b)],
            ));
        }
        lines
    }

    fn mini_table(&self, table: &[(u32, Vec<i64>)], language: Language) -> Line {
        let plan = &self.standings.plan;
        let measures: Vec<usize> = plan.columns.iter().filter_map(|name| plan.measure(name)).collect();
        let header = std::iter::once(String::new())
            .chain(measures.iter().map(|&at| language.measure(&plan.measures[at])))
            .collect();
        let row = |(entry, values): &(u32, Vec<i64>)| {
            let figures = measures.iter().map(|&at| language.value(values[at], plan.measures[at].duration));
            std::iter::once(self.standings.tallied.field.name(*entry).to_owned()).chain(figures).collect()
        };
        Line::Table(std::iter::once(header).chain(table.iter().map(row)).collect())
    }
}

impl Line {
    /// As lines of plain text.
    pub(super) fn plain(&self) -> Vec<String> {
        let rows = match self {
            Self::Sentence(sentence) => return vec![sentence.clone()],
            Self::Table(rows) => rows,
        };
        let widths: Vec<usize> =
            (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0)).collect();
        let cell = |(column, text): (usize, &String)| {
            let padding = " ".repeat(widths[column] - text.width());
            if column == 0 { format!("  {text}{padding}") } else { format!("  {padding}{text}") }
        };
        rows.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect()
    }
}
