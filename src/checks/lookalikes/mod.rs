//! Names that may be one competitor spelt two ways, or two competitors in one cell. Nothing is ever merged here.

mod attendance;
mod candidates;
mod likeness;

use super::{Check, CheckContext, one_row_each};
use crate::base::error::{Result, Warning, quoted};
use crate::base::message::{Message, message};
use crate::base::value::NOBODY;
use crate::base::value::name::{header_key, plain};
use crate::base::value::slot::Slot;
use crate::load::{Field, People, Results};
use crate::reading::{Binding, FirstFault};
use crate::rules::{Outsiders, Schema};
use attendance::Attendance;
use candidates::Tidied;
use likeness::Likeness;

#[derive(Clone)]
pub(super) struct Lookalikes {
    attendance: Option<Attendance>,
    /// By entry, where the layout asks for a warning of misspelt names.
    appearances: Vec<u32>,
    has_one_row_each: bool,
}

impl Lookalikes {
    pub(super) fn new(schema: &Schema, bindings: &[&Binding]) -> Self {
        Self {
            attendance: Attendance::if_needed(schema, bindings),
            appearances: Vec::new(),
            has_one_row_each: bindings.iter().any(|binding| one_row_each::applies_to(schema, binding)),
        }
    }
}

impl Check for Lookalikes {
    fn see(&mut self, context: &CheckContext<'_>, results: &mut Results<'_>, _: &mut FirstFault) -> Result<()> {
        if results.binding.layout.warn_if_misspelt {
            self.appearances.resize(context.field.len(), 0);
            for &entry in results.entries.iter().filter(|&&entry| entry != NOBODY) {
                self.appearances[entry as usize] = self.appearances[entry as usize].saturating_add(1);
            }
        }
        if let Some(attendance) = &mut self.attendance {
            attendance.note(results);
        }
        Ok(())
    }

    fn finish(self: Box<Self>, context: &CheckContext<'_>, absent: &[u32], warnings: &mut Vec<Warning>) -> Result<()> {
        let CheckContext { schema, field, people, .. } = context;
        misspellings(field, &self.appearances, warnings);

        // A member whose name is misspelt would be taken for an outsider.
        let at_one_event = || (schema.outsiders != Outsiders::Error).then(|| Attendance::at_one_event(field, absent));
        match self.attendance.or_else(at_one_event) {
            Some(attendance) => across_events(field, people, attendance, warnings),
            // With one row for each competitor, two similar names are two people.
            None if self.has_one_row_each => {}
            None => accents(field, warnings),
        }
        if !self.has_one_row_each {
            several_in_a_cell(field, warnings);
            with_footnotes(field, warnings);
        }
        Ok(())
    }
}

/// More than these would hide the other warnings.
const MOST_WARNINGS: usize = 30;

/// The advice to make two spellings one, with the line for the decisions.
fn same_as(spelling: &str, name: &str) -> Message {
    let cell = |text: &str| {
        if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.to_owned() }
    };
    message!("add-same-as", line = format!("{},same_as,{},", cell(spelling), cell(name)))
}

fn maybe_one_person(spelling: &str, name: &str) -> Warning {
    let question = Warning::question(message!("maybe-one-person", spelling = quoted(spelling), name = quoted(name)));
    question.help(same_as(spelling, name))
}

/// A spelling that probably stands for another name. Both are numbers of people.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Suspect {
    spelling: u32,
    likeness: Likeness,
    name: u32,
}

/// Warns of alike names that were never in the same event.
fn across_events(field: &Field, people: &People, mut attendance: Attendance, warnings: &mut Vec<Warning>) {
    attendance.complete(field);
    if !attendance.leaves_room_for_two(field.names.len()) {
        return;
    }
    let mut found = suspects(field, people, &attendance);
    found.sort_unstable();
    found.dedup_by_key(|suspect| suspect.spelling);
    found.sort_by_key(|suspect| suspect.likeness);
    for suspect in found.iter().take(MOST_WARNINGS) {
        warnings.push(maybe_one_person(field.names.get(suspect.spelling), field.names.get(suspect.name)));
    }
    if found.len() > MOST_WARNINGS {
        warnings.push(Warning::new(message!("more-alike-names", count = found.len() - MOST_WARNINGS)));
    }
}

/// A spelling may be among them more than once.
fn suspects(field: &Field, people: &People, attendance: &Attendance) -> Vec<Suspect> {
    let mut names = Tidied::default();
    for person in 0..field.names.len() as u32 {
        let takes_part = !field.is_dropped(person) || people.is_outsider(person);
        // An outsider who was in every event may still be a member who was in none.
        let has_met_all = attendance.was_in_every_event(person) && !people.is_outsider(person);
        if takes_part && !has_met_all && !field.is_unknown_person(person) {
            names.push(person, field.names.get(person));
        }
    }
    let mut an_entry = vec![NOBODY; field.names.len()];
    for entry in 0..field.len() as u32 {
        an_entry[field.person(entry) as usize] = entry;
    }
    let may_be_one = |a: u32, b: u32| {
        let [first, second] = [a, b].map(|person| an_entry[person as usize]);
        let told_apart = field.tell_apart.iter().filter_map(|header| field.category(header));
        let differ = told_apart.chain(field.by_columns()).any(|category| {
            let [one, other] = [category.id(first), category.id(second)];
            one != other && one != NOBODY && other != NOBODY
        });
        let are_two = people.is_on_roster(a) && people.is_on_roster(b) || field.names.get(a) == field.names.get(b);
        !(attendance.met(a, b) || are_two || differ || people.is_outsider(a) && people.is_outsider(b))
    };

    let mut found = Vec::new();
    candidates::each_pair(&names, |(a, first), (b, second)| {
        if may_be_one(a, b)
            && let Some(likeness) = likeness::between(first, second)
        {
            // The right name is the one on the roster, or else the fuller, the more often seen, or the earlier.
            let claim = |person: u32, text: &str| {
                let in_full = if likeness == Likeness::Initial { text.len() } else { 0 };
                (people.is_on_roster(person), in_full, attendance.count(person), std::cmp::Reverse(person))
            };
            let (spelling, name) = if claim(a, first) < claim(b, second) { (a, b) } else { (b, a) };
            found.push(Suspect { spelling, likeness, name });
        }
    });
    // A spreadsheet drops the zeros before a number.
    for padded in (0..field.names.len() as u32).filter(|&person| field.names.get(person).starts_with('0')) {
        let bare = field.names.find(field.names.get(padded).trim_start_matches('0'));
        if let Some(spelling) = bare.filter(|&bare| may_be_one(padded, bare)) {
            found.push(Suspect { spelling, likeness: Likeness::SameWords, name: padded });
        }
    }
    found
}

/// Warns of names that differ only in accents, spaces or punctuation.
fn accents(field: &Field, warnings: &mut Vec<Warning>) {
    let is_somebody = |&person: &u32| !field.is_dropped(person) && !Slot::is_written(field.names.get(person));
    let all = || (0..field.names.len() as u32).filter(is_somebody);
    if all().all(|person| field.names.get(person).bytes().all(|byte| byte.is_ascii_alphanumeric())) {
        return;
    }
    let mut names = Tidied::default();
    for person in all() {
        names.push(person, field.names.get(person));
    }
    let mut found = Vec::new();
    candidates::with_the_same_letters(&names, |(a, _), (b, _)| {
        let (name, spelling) = (field.names.get(a), field.names.get(b));
        if header_key(name) == header_key(spelling) && name.to_lowercase() != spelling.to_lowercase() {
            found.push((b, a));
        }
    });
    found.sort_unstable();
    found.dedup_by_key(|&mut (spelling, _)| spelling);
    for (spelling, name) in found.into_iter().take(MOST_WARNINGS) {
        let (spelling, name) = (field.names.get(spelling), field.names.get(name));
        let warning = Warning::question(message!("kept-apart", name = quoted(name), spelling = quoted(spelling)));
        warnings.push(warning.help(same_as(spelling, name)));
    }
}

/// Warns of a name that is another with a footnote's mark, as in a table pasted from an encyclopaedia: `Sul[b]`.
fn with_footnotes(field: &Field, warnings: &mut Vec<Warning>) {
    let marked = field.listed().map(|entry| field.name(entry)).filter(|name| name.ends_with([']', '*', '†', '‡']));
    for spelling in marked.take(MOST_WARNINGS) {
        let name = spelling.split(['[', '*', '†', '‡']).next().unwrap_or_default().trim_end();
        if name != spelling && field.names.find(name).is_some() {
            warnings.push(maybe_one_person(spelling, name));
        }
    }
}

/// Warns of a name like `QAT / ITA`.
fn several_in_a_cell(field: &Field, warnings: &mut Vec<Warning>) {
    let is_code = |part: &str| part.len() == 3 && part.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_several = |name: &&str| {
        name.bytes().any(|byte| matches!(byte, b'/' | b',' | b'&'))
            && name.split(['/', ',', '&']).map(str::trim).all(|part| is_code(part) || field.names.find(part).is_some())
    };
    for name in field.listed().map(|entry| field.name(entry)).filter(is_several).take(10) {
        warnings.push(Warning::question(message!("several-in-a-cell", name = quoted(name))));
    }
}

/// Warns of a side that plays once under a name that is nearly another's.
fn misspellings(field: &Field, appearances: &[u32], warnings: &mut Vec<Warning>) {
    if !appearances.contains(&1) {
        return;
    }
    // Every pair of sides is compared, so only as many are taken as a real league could have.
    let is_a_side = |&entry: &u32| appearances[entry as usize] > 0 && !Slot::is_written(field.name(entry));
    let entries = (0..appearances.len() as u32).filter(is_a_side).take(2000);
    let names: Vec<(u32, String)> =
        entries.map(|entry| (entry, plain(field.name(entry)))).filter(|(_, name)| name.len() < 100).collect();
    let once = |entry: u32| appearances[entry as usize] == 1;
    let is_one_round = names.len() > 2 && names.iter().all(|(entry, _)| once(*entry));
    for (entry, text) in names.iter().filter(|(entry, _)| once(*entry)).take(100) {
        let alike = |(other, other_text): &&(u32, String)| {
            field.name(*other) != field.name(*entry)
                && !(once(*other) && (other > entry || is_one_round))
                && likeness::nearly_one_club(text, other_text)
        };
        if let Some((other, _)) = names.iter().find(alike) {
            let (spelling, name) = (field.name(*entry), field.name(*other));
            let warning =
                Warning::question(message!("one-match-nearly", spelling = quoted(spelling), name = quoted(name)));
            warnings.push(warning.help(same_as(spelling, name)));
        }
    }
}
