//! Giving roles their columns where the rules' own headers do not: by a word in another language or inside a longer
//! header, and by what the cells would do for.

use super::cell::place_in;
use super::names;
use super::profile::Clue;
use super::reading::{Answer, Reading, Support};
use super::study::Study;
use crate::base::value::name::{header_key, is_blank};
use crate::base::value::{UNIT, place};
use crate::base::vocabulary::{self, headers};
use crate::reading::cells::word_of;
use crate::reading::columns::{Choice, RoleColumns, podium_roles};
use crate::rules::pattern::Pattern;
use crate::rules::{Kind, Layout, Role, RoleId, Source};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

/// How many readings a question offers.
pub(super) const MOST_ANSWERS: usize = 6;

/// How near a header is to one of a role's own, the furthest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Nearness {
    None,
    /// One of its words means the same: `Total time` for `time`.
    HasTheWord,
    OneLetterOff,
    /// Its last field means the same: `result.time` for `time`.
    SameField,
    /// It is the same word, in some language.
    Same,
}

pub(super) fn nearness(study: &Study<'_>, role: &Role, column: usize) -> Nearness {
    nearness_to(study, &role.headers, column)
}

/// Whether a header is at all near to one of a role's own.
pub(in crate::reading) fn is_headed_like(header: &str, role: &Role) -> bool {
    nearness_of(header, &Clue::new(header), &role.headers) > Nearness::None
}

fn nearness_to(study: &Study<'_>, patterns: &[Pattern], column: usize) -> Nearness {
    nearness_of(&study.table.headers[column], study.clue(column), patterns)
}

fn nearness_of(header: &str, clue: &Clue, patterns: &[Pattern]) -> Nearness {
    let field = header.rsplit_once('.').map(|(_, field)| header_key(field));
    let with_synonyms = |word| (word, vocabulary::synonyms(word));
    let (whole, field) = (with_synonyms(clue.key.as_str()), field.as_deref().map(with_synonyms));
    let words: Vec<_> = clue.words.iter().map(|word| with_synonyms(word)).collect();
    let near = |pattern: &Pattern| match pattern {
        Pattern::Exact(key) => {
            let means = |&(word, synonyms): &(&str, &[String])| word == key || synonyms.contains(key);
            let is_long = key.len() >= 6 && clue.key.len().abs_diff(key.len()) <= 1;
            if means(&whole) {
                Nearness::Same
            } else if field.as_ref().is_some_and(means) {
                Nearness::SameField
            } else if is_long && strsim::osa_distance(key, &clue.key) == 1 {
                Nearness::OneLetterOff
            } else if key.len() > 2 && words.iter().any(means) {
                Nearness::HasTheWord
            } else {
                Nearness::None
            }
        }
        Pattern::Numbered(before, _) => {
            let stem = clue.stem().filter(|stem| !stem.is_empty());
            let means = |stem: &str| stem == before || vocabulary::synonyms(stem).contains(before);
            if stem.is_some_and(means) { Nearness::HasTheWord } else { Nearness::None }
        }
        Pattern::Lettered(..) => Nearness::None,
    };
    patterns.iter().map(near).max().unwrap_or(Nearness::None)
}

/// Whether most of a column's cells are scores like `2-1`.
pub(super) fn holds_scores(study: &Study<'_>, column: usize) -> bool {
    let scores = study.sampled(column).filter(|text| place::parse_score(text).is_some()).count();
    let unplayed = study.sampled(column).filter(|text| place::is_unplayed(text)).count();
    scores > 0 && 2 * scores > study.profile(column).filled - unplayed
}

/// Whether a column's cells would do for a role of a layout.
pub(super) fn suits(study: &Study<'_>, layout: &Layout, role: RoleId, column: usize) -> bool {
    let (profile, target) = (study.profile(column), &study.schema.roles[study.target(layout, role)]);
    let is_split = |(_, source): &(RoleId, Source)| matches!(source, Source::Side(from, _) if *from == role);
    let most = |fits: &dyn Fn(&str) -> bool| {
        10 * study.sampled(column).filter(|text| !is_blank(text) && fits(text)).count() >= 8 * profile.filled.max(1)
    };
    match target.kind {
        _ if layout.results.iter().flatten().any(is_split) => holds_scores(study, column),
        Kind::Number => profile.holds_numbers(),
        Kind::Count | Kind::Sequence => profile.holds_counts(),
        Kind::Duration => profile.holds_times() || profile.holds_numbers(),
        Kind::Place => profile.holds_places(),
        Kind::Word => most(&|text| word_of(target, text).is_some()),
        Kind::Competitor | Kind::Opponent | Kind::Label | Kind::Winner => profile.holds_text(),
        Kind::Moment => profile.holds_dates(),
        Kind::Event | Kind::Text => profile.is_mostly_filled() && profile.times == 0,
        Kind::Status | Kind::Untyped => false,
    }
}

/// The free columns that suit a role and whose headers are nearest to its own.
fn nearest(study: &Study<'_>, choice: &Choice, role: RoleId, least: Nearness) -> Vec<usize> {
    let across = choice.layout.across.as_ref().filter(|across| across.role == role);
    let patterns = across.map_or(&study.schema.roles[role].headers, |across| &across.headers);
    let free = study.columns().filter(|&column| !choice.uses(column));
    let mut alike: Vec<(Nearness, usize)> = free.map(|column| (nearness_to(study, patterns, column), column)).collect();
    alike.retain(|&(nearness, column)| nearness >= least && suits(study, &choice.layout, role, column));
    let best = alike.iter().map(|(nearness, _)| *nearness).max();
    alike.into_iter().filter(|(nearness, _)| Some(*nearness) == best).map(|(_, column)| column).collect()
}

/// Fills what it can of a reading's missing and optional roles by headers that are like their own. `least` is how
/// near a missing role's header must be.
pub(super) fn fill(study: &Study<'_>, reading: &mut Reading, least: Nearness) {
    for role in reading.choice.missing.clone() {
        if let [column] = nearest(study, &reading.choice, role, least)[..]
            && reading.choice.columns[role].is_empty()
        {
            reading.give(study, role, vec![column]);
        }
    }
    for role in reading.choice.layout.optional.clone() {
        let own = &study.schema.roles[role];
        if reading.choice.columns[role].is_empty() && !reading.was_given(role) && own.kind != Kind::Label {
            let least = if own.add_several { Nearness::HasTheWord } else { Nearness::SameField };
            let columns = nearest(study, &reading.choice, role, least);
            if columns.len() == 1 || own.add_several && !columns.is_empty() {
                reading.give(study, role, columns);
            }
        }
    }
}

/// Takes the first layout that such headers complete.
pub(super) fn complete(study: &Study<'_>, reading: &mut Reading, least: Nearness) {
    for layout in &study.layouts {
        let mut tried = reading.clone();
        tried.take(study, layout, Vec::new());
        if tried.choice.missing.is_empty() {
            // The headers fit it already, and the cells spoke against it.
            continue;
        }
        fill(study, &mut tried, least);
        if tried.choice.missing.is_empty() {
            *reading = Reading { support: Support::Headers, ..tried };
            return;
        }
    }
}

/// The largest set of these columns that are headed alike: `Lap 1`, `Lap 2`, or by dates.
pub(super) fn family(study: &Study<'_>, columns: &[usize]) -> Vec<usize> {
    let mut families: BTreeMap<(bool, &str), Vec<usize>> = BTreeMap::new();
    for &column in columns {
        let header = &study.table.headers[column];
        if crate::base::value::events::date_in(header).is_some() || super::cell::is_day_and_month(header) {
            families.entry((true, "")).or_default().push(column);
        } else if let Some(stem) = study.clue(column).stem() {
            families.entry((false, stem)).or_default().push(column);
        }
    }
    let largest = families.into_values().max_by_key(|family| (family.len(), Reverse(family[0])));
    largest.filter(|family| family.len() > 1).unwrap_or_default()
}

/// Whether each competitor's rows are numbered 1, 2, 3 in a column.
fn is_a_sequence(study: &Study<'_>, competitor: usize, column: usize) -> bool {
    let mut numbers: HashMap<&str, Vec<i64>> = HashMap::new();
    for row in study.rows() {
        numbers.entry(study.text(row, competitor)).or_default().extend(place_in(study.text(row, column)));
    }
    numbers.into_values().all(|mut own| {
        own.sort_unstable();
        own.iter().zip(1..).all(|(&number, expected)| number == expected * UNIT)
    })
}

/// Whether a column has few values, and no competitor has one of them twice.
pub(super) fn parts_their_rows(study: &Study<'_>, competitor: usize, column: usize) -> bool {
    let (mut pairs, mut values) = (HashSet::new(), HashSet::new());
    let is_new = |row: usize| {
        values.insert(study.text(row, column));
        pairs.insert((study.text(row, competitor), study.text(row, column)))
    };
    column != competitor && study.rows().all(is_new) && 2 * values.len() <= study.rows().len()
}

/// The free columns whose cells would do for a role, the likeliest first.
fn possible(study: &Study<'_>, choice: &Choice, role: RoleId) -> Vec<usize> {
    let (own, kind) = (&study.schema.roles[role], study.kind(&choice.layout, role));
    let competitor = study.schema.role_of(Kind::Competitor).and_then(|role| choice.columns[role].first().copied());
    let has_times = study.columns().any(|column| study.profile(column).holds_times());
    let fits = |&column: &usize| {
        let clue = study.clue(column);
        match (kind, competitor) {
            (Kind::Sequence, Some(competitor)) => is_a_sequence(study, competitor, column),
            (Kind::Event, Some(competitor)) => {
                parts_their_rows(study, competitor, column) && !clue.says(&headers::PLACE)
            }
            (Kind::Place, _) => {
                clue.says(&headers::PLACE) || !study.is_descriptive(column) && !clue.says(&headers::POINTS)
            }
            // Where 1, 2 and 3 stand for words, so might the numbers of rounds or a count of goals.
            (Kind::Word, _) if study.profile(column).holds_numbers() => {
                clue.says_any(&[&headers::PLACE, &headers::OVERALL]) || !clue.is_known()
            }
            (Kind::Duration, _)
                if (has_times || clue.says(&headers::POINTS)) && !study.profile(column).holds_times() =>
            {
                false
            }
            (Kind::Number | Kind::Count | Kind::Duration, _) => {
                !study.is_descriptive(column) && !clue.says(&headers::MISTAKES) && !study.counts_the_rows(column)
            }
            _ => true,
        }
    };
    let free = study.columns().filter(|&column| !choice.uses(column) && suits(study, &choice.layout, role, column));
    let mut columns: Vec<usize> = free.filter(fits).collect();
    columns.sort_by_cached_key(|&column| {
        let as_a_name = if kind == Kind::Competitor { names::worth(study, column) } else { None };
        (Reverse(nearness(study, own, column)), Reverse(as_a_name))
    });
    columns
}

/// The ways to give every missing role of a layout its columns, the likeliest first, and whether there is no other.
pub(super) fn ways(study: &Study<'_>, choice: &Choice) -> (Vec<RoleColumns>, bool) {
    let (mut choice, mut settled, mut is_forced) = (choice.clone(), Vec::new(), true);
    let missing = std::mem::take(&mut choice.missing);
    for (at, &role) in missing.iter().enumerate() {
        let columns = possible(study, &choice, role);
        let is_across = choice.layout.across.as_ref().is_some_and(|across| across.role == role);
        let mut options: Vec<Vec<usize>> = match family(study, &columns) {
            family if is_across && !family.is_empty() => vec![family],
            _ if is_across => Vec::new(),
            _ => columns.into_iter().take(MOST_ANSWERS).map(|column| vec![column]).collect(),
        };
        is_forced &= options.len() == 1;
        if options.is_empty() || at + 1 == missing.len() {
            let complete = |columns| {
                let way = settled.iter().cloned().chain([(role, columns)]).collect();
                with_podium_in_order(study, &choice.layout, way)
            };
            return (options.into_iter().map(complete).collect(), is_forced);
        }
        choice.columns[role] = options.swap_remove(0);
        settled.push((role, choice.columns[role].clone()));
    }
    (Vec::new(), false)
}

/// A podium is written from its top step down, whichever of its headers looks most like that of a name.
fn with_podium_in_order(study: &Study<'_>, layout: &Layout, mut way: RoleColumns) -> RoleColumns {
    let roles = podium_roles(layout, study.schema);
    let mut given: Vec<&mut Vec<usize>> =
        way.iter_mut().filter(|(role, _)| roles.contains(role)).map(|(_, columns)| columns).collect();
    let mut in_order: Vec<Vec<usize>> = given.iter().map(|columns| columns.to_vec()).collect();
    in_order.sort();
    given.iter_mut().zip(in_order).for_each(|(columns, sorted)| **columns = sorted);
    way
}

/// Takes the only way that the cells leave to complete one of these layouts, or else lists the ways as answers.
pub(super) fn by_elimination(study: &Study<'_>, reading: &mut Reading, layouts: &[&Layout]) {
    let mut attempts = Vec::new();
    for layout in layouts {
        let mut tried = reading.clone();
        tried.take(study, layout, Vec::new());
        fill(study, &mut tried, Nearness::HasTheWord);
        let (ways, is_forced) = ways(study, &tried.choice);
        if !ways.is_empty() {
            attempts.push((tried, ways, is_forced));
        }
    }
    let Some((mut tried, mut ways, is_forced)) =
        attempts.into_iter().min_by_key(|(tried, ..)| tried.choice.missing.len())
    else {
        return;
    };
    // One column of figures would do for any role, so that it is the only one says little if its header says nothing.
    let values =
        ways[0].iter().filter(|(role, _)| study.schema.roles[study.target(&tried.choice.layout, *role)].slot.is_some());
    if is_forced && values.count() <= 1 {
        let (layout, given) = (tried.choice.layout.clone(), [tried.given.clone(), ways.remove(0)].concat());
        tried.take(study, &layout, given);
        *reading = tried;
    } else if reading.answers.is_empty() {
        let found: Vec<_> =
            tried.given.iter().filter(|(role, _)| tried.choice.layout.needs.contains(role)).cloned().collect();
        reading.answers = ways.iter().map(|way| Answer::columns(study, &[&found[..], way].concat())).collect();
    }
}
