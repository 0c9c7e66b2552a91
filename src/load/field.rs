//! The competitors, and what is known of each besides their results.

use super::{Category, Directory};
use crate::base::error::{Error, Result, quoted};
use crate::base::message::message;
use crate::base::value::name::{did_you_mean, header_key};
use crate::base::value::names::Names;
use crate::base::value::spellings::Spellings;
use crate::base::value::texts::Texts;
use foldhash::HashMap;

/// The entries, numbered from 0. An entry is a person, or with `--by` on the results, a person in one table.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    /// By person. Namesakes, and those whom nobody could name, each have a number of their own.
    pub(crate) names: Names,
    /// Each entry's person. Empty when entries and people are numbered alike.
    pub(crate) person: Vec<u32>,
    /// By person: they get no row. That is so for an alias, a word for nobody, an outsider, and anyone whom `--where`
    /// drops. May be short.
    pub(crate) out: Vec<bool>,
    /// Each entry's table. Where several columns decide it, a value stands for a combination of theirs.
    pub(crate) by: Option<Category>,
    /// The columns of `--by`, unless `by` is the only one.
    by_parts: Option<Vec<Category>>,
    /// If each event is a competition of its own. It is the first part of `by`, and no column.
    pub(crate) event_of_table: Option<Category>,
    /// Entries are numbered apart from people, since a person may have several.
    pub(crate) separate: bool,
    /// By entry: its results took part, and it gets no row. May be short.
    unlisted: Vec<bool>,
    /// The people who are to be unlisted for not being on the roster, in rising order.
    pub(super) outsiders: Vec<u32>,
    pub(crate) label: Option<Category>,
    pub(crate) attributes: Vec<Category>,
    /// The columns of `--tell-apart` and `--show`, but for those of `--by`.
    pub(crate) shown: Vec<Category>,
    /// The headers of the columns that tell namesakes apart.
    pub(crate) tell_apart: Vec<String>,
    /// Everyone who shares a name is a key. The first of them maps to the others, and each of those to an empty list.
    namesakes: HashMap<u32, Vec<u32>>,
    /// The people whom nobody could name, in rising order.
    unknown: Vec<u32>,
    /// The names in the rows that `--where` left out, if there are decisions that could mention them.
    pub(super) left_out: Option<Names>,
    /// Each spelling that a decision gives another name, with that name.
    pub(crate) same_as: Vec<(String, String)>,
}

impl Field {
    pub(crate) fn new(exact: bool) -> Self {
        Self {
            names: Names::new(exact),
            person: Vec::new(),
            out: Vec::new(),
            by: None,
            by_parts: None,
            event_of_table: None,
            separate: false,
            unlisted: Vec::new(),
            outsiders: Vec::new(),
            label: None,
            attributes: Vec::new(),
            shown: Vec::new(),
            tell_apart: Vec::new(),
            namesakes: HashMap::default(),
            unknown: Vec::new(),
            left_out: None,
            same_as: Vec::new(),
        }
    }

    /// So many entries, of whom nothing is known.
    pub(crate) fn nameless(count: usize) -> Result<Self> {
        let mut field = Self { person: vec![0; count], separate: true, ..Self::new(true) };
        field.names.add("?")?;
        Ok(field)
    }

    pub(crate) fn len(&self) -> usize {
        if self.entries_are_people() { self.names.len() } else { self.person.len() }
    }

    pub(crate) fn entries_are_people(&self) -> bool {
        !self.separate
    }

    #[inline]
    pub(crate) fn person(&self, entry: u32) -> u32 {
        self.person.get(entry as usize).copied().unwrap_or(entry)
    }

    #[inline]
    pub(crate) fn name(&self, entry: u32) -> &str {
        self.names.get(self.person(entry))
    }

    /// The names of these entries.
    pub(crate) fn gather(&self, entries: &[u32]) -> Texts {
        match self.person.is_empty() {
            true => self.names.gather(entries),
            false => self.names.gather(&entries.iter().map(|&entry| self.person(entry)).collect::<Vec<u32>>()),
        }
    }

    pub(crate) fn label(&self, entry: u32) -> &str {
        self.label.as_ref().map_or("", |label| label.text(entry))
    }

    /// Every spelling, id and name that was read, whether or not anyone in the table has it.
    pub(crate) fn all_names(&self) -> impl Iterator<Item = &str> {
        let labels = self.label.iter().map(|label| &label.values);
        [&self.names].into_iter().chain(labels).chain(&self.left_out).flat_map(Names::iter)
    }

    /// An entry in a message: with its name, if it goes by a number.
    pub(crate) fn quoted(&self, entry: u32) -> String {
        match self.label(entry) {
            "" => quoted(&self.full_name(entry)),
            label => format!("{} ({label})", quoted(&self.full_name(entry))),
        }
    }

    /// The name, and for a namesake what tells them apart: `Maria Silva (Aurora)`.
    pub(crate) fn full_name(&self, entry: u32) -> String {
        match self.has_namesake(self.person(entry)) && !self.tell_apart.is_empty() {
            true => self.told_apart(entry),
            false => self.name(entry).to_owned(),
        }
    }

    /// The name with what would tell it from a namesake's, whether or not the run has one.
    pub(super) fn told_apart(&self, entry: u32) -> String {
        let categories = self.tell_apart.iter().filter_map(|header| self.category(header));
        let values: Vec<&str> = categories.map(|category| category.text(entry)).collect();
        format!("{} ({})", self.name(entry), values.join(", "))
    }

    /// Whether it is a finisher whom nobody could name, who keeps a place and scores for nobody.
    pub(crate) fn is_unknown(&self, entry: u32) -> bool {
        self.is_unknown_person(self.person(entry))
    }

    /// The columns of `--by`.
    pub(crate) fn by_columns(&self) -> &[Category] {
        self.by_parts.as_deref().unwrap_or(self.by.as_slice())
    }

    /// The numbers of the tables, in the order to list them in.
    pub(crate) fn sections_in_order(&self) -> Vec<u32> {
        self.by.as_ref().map(Category::values_in_order).unwrap_or_default()
    }

    /// A field whose entry `n` is `entries[n]` of this one, or else the team that it has in a column. The columns of
    /// `--by` make its tables, and the events do not.
    pub(crate) fn regrouped(&self, entries: &[u32], teams: Option<&Category>) -> Result<Self> {
        let taken = |categories: &[Category]| -> Vec<Category> {
            // What tells namesakes apart says nothing of their teams.
            let is_of_members = |category: &Category| {
                teams.is_some_and(|teams| self.tell_apart.contains(&category.header) && !std::ptr::eq(teams, category))
            };
            categories
                .iter()
                .filter(|category| !is_of_members(category))
                .map(|category| category.of_each(entries))
                .collect()
        };
        let mut field = match teams {
            Some(teams) => Self { names: teams.values.clone(), person: teams.of_each(entries).of, ..Self::new(false) },
            None => Self {
                names: self.names.clone(),
                person: entries.iter().map(|&entry| self.person(entry)).collect(),
                label: self.label.as_ref().map(|label| label.of_each(entries)),
                tell_apart: self.tell_apart.clone(),
                namesakes: self.namesakes.clone(),
                unknown: self.unknown.clone(),
                outsiders: self.outsiders.clone(),
                ..Self::new(false)
            },
        };
        (field.separate, field.attributes, field.shown) = (true, taken(&self.attributes), taken(&self.shown));
        field.split(self.by_columns().iter().map(|category| category.of_each(entries)).collect())?;
        Ok(field)
    }

    /// The same entries, of which only these have a row, all in one table. The columns of `--by` are shown.
    pub(crate) fn one_table_of(&self, entries: &[u32]) -> Self {
        let mut field = Self { by: None, by_parts: None, unlisted: vec![true; self.len()], ..self.clone() };
        entries.iter().for_each(|&entry| field.unlisted[entry as usize] = false);
        field.shown.splice(0..0, self.by_columns().iter().cloned());
        field
    }

    /// The same entries, with no row for those who are not on the roster. `None` if there are none.
    pub(crate) fn without_outsiders(&self) -> Option<Self> {
        self.outsiders.first()?;
        Some(Self { unlisted: (0..self.len() as u32).map(|entry| self.is_outsider(entry)).collect(), ..self.clone() })
    }

    /// Whether it takes part in every stage, though it is not on the roster.
    pub(crate) fn is_outsider(&self, entry: u32) -> bool {
        self.outsiders.binary_search(&self.person(entry)).is_ok()
    }

    /// The table that an entry stands in.
    pub(crate) fn section(&self, entry: u32) -> u32 {
        self.by.as_ref().map_or(0, |by| by.id(entry))
    }

    pub(crate) fn is_listed(&self, entry: u32) -> bool {
        !self.is_dropped(self.person(entry)) && self.unlisted.get(entry as usize) != Some(&true)
    }

    pub(crate) fn listed(&self) -> impl Iterator<Item = u32> {
        (0..self.len() as u32).filter(|&entry| self.is_listed(entry))
    }

    /// The same, and quicker for a large field.
    pub(crate) fn all_listed(&self) -> Vec<u32> {
        if self.out.is_empty() && self.unlisted.is_empty() {
            (0..self.len() as u32).collect()
        } else {
            self.listed().collect()
        }
    }

    pub(crate) fn attribute(&self, header: &str) -> Option<&Category> {
        self.attributes.iter().find(|attribute| header_key(&attribute.header) == header_key(header))
    }

    /// Any column that an option names.
    pub(crate) fn category(&self, header: &str) -> Option<&Category> {
        let mut all = self.by_columns().iter().chain(&self.attributes).chain(&self.shown);
        all.find(|category| header_key(&category.header) == header_key(header))
    }

    /// As [`Directory::find`], which is the way to look up many.
    pub(crate) fn find(&self, name: &str) -> Vec<u32> {
        Directory::new(self).find(name)
    }

    pub(crate) fn no_such_competitor(&self, name: &str) -> Error {
        let known =
            self.listed().map(|entry| self.name(entry)).chain(self.label.iter().flat_map(|label| label.values.iter()));
        Error::input(message!("no-such-competitor", who = quoted(name))).maybe_help(did_you_mean(name, known))
    }

    pub(crate) fn drop_name(&mut self, name: u32) {
        self.out.resize(self.out.len().max(name as usize + 1), false);
        self.out[name as usize] = true;
    }
}

/// What loading needs while the files are read. Most of these go by person, not by entry.
impl Field {
    #[inline]
    pub(crate) fn is_dropped(&self, person: u32) -> bool {
        self.out.get(person as usize) == Some(&true)
    }

    pub(crate) fn is_unknown_person(&self, person: u32) -> bool {
        self.unknown.binary_search(&person).is_ok()
    }

    pub(super) fn has_namesake(&self, person: u32) -> bool {
        self.namesakes.contains_key(&person)
    }

    /// Everyone who has a name, from the first of them.
    pub(super) fn people_named(&self, name: u32) -> impl Iterator<Item = u32> {
        let others = self.namesakes.get(&name).map_or(&[][..], Vec::as_slice);
        std::iter::once(name).chain(others.iter().copied())
    }

    /// A new person, whom a search by name does not find.
    fn add_apart(&mut self, name: &str) -> Result<u32> {
        let (mut cells, mut ids) = (Spellings::default(), Vec::new());
        cells.push(name);
        self.names.number_apart(&cells, &mut ids)?;
        Ok(ids[0])
    }

    pub(super) fn add_namesake(&mut self, name: u32) -> Result<u32> {
        let text = self.names.get(name).to_owned();
        let person = self.add_apart(&text)?;
        self.namesakes.entry(name).or_default().push(person);
        self.namesakes.insert(person, Vec::new());
        Ok(person)
    }

    pub(super) fn add_unknown(&mut self, written: &str, listed: bool) -> Result<u32> {
        let person = self.add_apart(written)?;
        self.unknown.push(person);
        if !listed {
            self.drop_name(person);
        }
        Ok(person)
    }

    /// Makes the tables from the columns of `--by`.
    pub(super) fn split(&mut self, mut parts: Vec<Category>) -> Result<()> {
        if parts.len() <= 1 && self.event_of_table.is_none() {
            self.by = parts.pop();
            return Ok(());
        }
        let header = match (&parts[..], &self.event_of_table) {
            ([], Some(events)) => events.header.clone(),
            _ => parts.iter().map(|part| part.header.as_str()).collect::<Vec<_>>().join(", "),
        };
        let all: Vec<&Category> = self.event_of_table.iter().chain(&parts).collect();
        let by = Category::combined(&header, &all, self.len())?;
        (self.by, self.by_parts) = (Some(by), Some(parts));
        Ok(())
    }
}
