//! An explanation as plain text.

use super::evidence::Shown;
use super::{Evidence, Explanation, phrases};
use crate::error::{Location, visible};
use crate::value::{NOBODY, NONE};
use crate::{Language, Row, Standings};

fn place(location: Option<&Location>, language: Language) -> String {
    let Some(Location { file, sheet, line, .. }) = location else { return language.get("explain.supplied").to_owned() };
    let key = if sheet.is_some() { "explain.row" } else { "explain.line" };
    language.say(key, &[("file", file), ("sheet", &sheet.as_deref().unwrap_or_default()), ("line", &line.unwrap_or(0))])
}

fn result(standings: &Standings, evidence: &Evidence, language: Language) -> String {
    let record = &evidence.record;
    let value = |(role, shown): &(String, Shown)| match shown {
        Shown::Figure(figure) => format!(
            "{} {}",
            language.label(role).to_lowercase(),
            language.value(figure.millionths(), figure.is_duration())
        ),
        Shown::Word(word) => language.own(&format!("labels.{word}")).map_or_else(|| word.clone(), str::to_lowercase),
    };
    let parts: Vec<String> =
        (evidence.event().map(|_| phrases::event(standings, record.event, language)).into_iter())
            .chain((record.opponent != NOBODY).then(|| {
                language.say("explain.against", &[("opponent", &standings.tallied.field.name(record.opponent))])
            }))
            .chain(record.status.map(|status| status.code().to_owned()))
            .chain(evidence.values.iter().map(value))
            .collect();
    format!(
        "{}: {} ({})",
        parts.join(", "),
        language.get(&format!("fate.{}", evidence.fate())),
        place(evidence.location.as_ref(), language)
    )
}

/// The measures that are shown or that rank.
fn figures(standings: &Standings, value: impl Fn(usize) -> i64, language: Language) -> String {
    let (plan, tallied) = (&standings.plan, &standings.tallied);
    let telling = |at: &usize| {
        let measure = &plan.measures[*at];
        (plan.columns.contains(&measure.name) || plan.order.iter().any(|criterion| criterion.name == measure.name))
            && value(*at) != NONE
            && measure.shown_if.as_ref().is_none_or(|condition| tallied.holds_for_anyone(condition))
    };
    let figure = |at: usize| {
        format!("{} {}", language.measure(&plan.measures[at]), language.value(value(at), plan.measures[at].duration))
    };
    (0..plan.measures.len()).filter(telling).map(figure).collect::<Vec<_>>().join("; ")
}

fn standing(standings: &Standings, row: Row<'_>, language: Language) -> String {
    let (ranking, field) = (&standings.ranking, &standings.tallied.field);
    let section = ranking.sections.iter().find(|section| section.contains(&row.row));
    let ranked = section.map_or(0, |section| ranking.ranks[section.clone()].iter().filter(|&&rank| rank > 0).count());
    let category = field.by.as_ref().map(|by| format!("{} {}: ", language.label(&by.header), by.text(row.entry())));
    let award = row.award().map(|award| {
        format!(" {}", language.say("explain.award", &[("award", &language.label(award).to_lowercase())]))
    });
    [category, Some(phrases::standing(row, ranked, language)), award].into_iter().flatten().collect()
}

struct Text(Vec<String>);

impl Text {
    fn part(&mut self, heading: &str, lines: impl IntoIterator<Item = String>) {
        let mut lines = lines.into_iter().peekable();
        if lines.peek().is_some() {
            self.0.extend([String::new(), heading.to_owned()]);
            self.0.extend(lines.map(|line| format!("  {line}")));
        }
    }
}

fn decisions(standings: &Standings, row: Row<'_>, language: Language) -> Vec<String> {
    let own = standings.tallied.rulings.iter().filter(|ruling| ruling.entry == row.entry());
    let line = |ruling: &crate::tally::Ruling| {
        language
            .say("decision.line", &[("who", &ruling.who), ("what", &phrases::decision(standings, ruling, language))])
    };
    own.map(|ruling| format!("{}; {}", line(ruling), place(Some(&ruling.decision.location), language))).collect()
}

pub(super) fn explanation(explanation: &Explanation<'_>, language: Language) -> String {
    let (standings, mut text) = (explanation.standings, Text(Vec::new()));
    let lines = |comparison: &super::Comparison<'_>| {
        comparison.lines(language).iter().flat_map(super::Line::plain).collect::<Vec<String>>()
    };
    for (&at, evidence) in explanation.rows.iter().zip(&explanation.evidence) {
        let row = standings.row(at);
        text.0.extend([String::new(), standing(standings, row, language)]);
        let none = (evidence.is_empty() && standings.tallied.ledger.is_some())
            .then(|| language.get("explain.no_results").to_owned());
        text.part(
            language.get("explain.results"),
            evidence.iter().map(|evidence| result(standings, evidence, language)).chain(none),
        );
        let members = standings.tallied.members.get(row.entry() as usize).into_iter().flatten().map(|member| {
            let figures = member.status.map_or_else(
                || {
                    figures(
                        standings,
                        |at| if standings.plan.measures[at].is_behind() { NONE } else { member.measures[at] },
                        language,
                    )
                },
                |status| status.code().to_owned(),
            );
            format!(
                "{}, {figures}: {}",
                member.name,
                language.get(if member.counts { "fate.counted" } else { "fate.reserve" })
            )
        });
        text.part(language.get("explain.members"), members);
        text.part(language.get("explain.decisions"), decisions(standings, row, language));
        text.part(
            language.get("explain.totals"),
            Some(figures(standings, |measure| row.value(measure), language)).filter(|figures| !figures.is_empty()),
        );
        for comparison in &explanation.comparisons {
            let (upper, lower) = (comparison.upper(), comparison.lower());
            let (key, other) = if lower.row == at { ("explain.above", upper) } else { ("explain.below", lower) };
            if upper.row == at || lower.row == at {
                text.part(&language.say(key, &[("who", &phrases::who(other))]), lines(comparison));
            }
        }
    }
    for comparison in explanation.comparisons.iter().filter(|_| explanation.evidence.is_empty()) {
        let pair = [comparison.upper(), comparison.lower()];
        text.0.push(String::new());
        text.0.extend(pair.map(|row| standing(standings, row, language)));
        let mut lines = lines(comparison).into_iter();
        text.0.extend([String::new()].into_iter().chain(lines.next()).chain(lines.map(|line| format!("  {line}"))));
        text.part(
            language.get("explain.decisions"),
            pair.into_iter().flat_map(|row| decisions(standings, row, language)),
        );
    }
    // File and sheet names are the only text here that was not tidied on reading.
    text.0.iter().skip(1).flat_map(|line| line.chars().map(visible).chain(['\n'])).collect()
}
