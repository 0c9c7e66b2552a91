//! The competitors, and what is known of each besides their results.

use super::Category;
use crate::error::{Error, quoted};
use crate::value::name::{did_you_mean, header_key};
use crate::value::names::Names;
use crate::value::texts::Texts;

/// The entries, numbered from 0. An entry is a name, or with `--by` on the results, a name in one category.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) names: Names,
    /// Each entry's name. Empty when entries and names are numbered alike.
    pub(crate) person: Vec<u32>,
    /// By name: it is only another spelling or a word for nobody, or `--where` dropped it. May be short.
    pub(crate) out: Vec<bool>,
    pub(crate) by: Option<Category>,
    /// Each table of `--by` has results of its own, and is a competition of its own.
    pub(crate) separate: bool,
    pub(crate) label: Option<Category>,
    pub(crate) attributes: Vec<Category>,
}

impl Field {
    pub(crate) fn new(exact: bool) -> Self {
        Self {
            names: Names::new(exact),
            person: Vec::new(),
            out: Vec::new(),
            by: None,
            separate: false,
            label: None,
            attributes: Vec::new(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        if self.separate { self.person.len() } else { self.names.len() }
    }

    #[inline]
    pub(crate) fn person(&self, entry: u32) -> u32 {
        self.person.get(entry as usize).copied().unwrap_or(entry)
    }

    #[inline]
    pub(crate) fn name(&self, entry: u32) -> &str {
        self.names.get(self.person(entry))
    }

    /// Replaces `out` with the names of these entries.
    pub(crate) fn gather(&self, entries: &[u32], out: &mut Texts) {
        match self.person.is_empty() {
            true => self.names.gather(entries, out),
            false => self.names.gather(&entries.iter().map(|&entry| self.person(entry)).collect::<Vec<u32>>(), out),
        }
    }

    pub(crate) fn label(&self, entry: u32) -> &str {
        self.label.as_ref().map_or("", |label| label.text(entry))
    }

    /// An entry in a message: with its name, if it goes by a number.
    pub(crate) fn quoted(&self, entry: u32) -> String {
        match self.label(entry) {
            "" => quoted(self.name(entry)),
            label => format!("{} ({label})", quoted(self.name(entry))),
        }
    }

    /// The table that an entry stands in.
    pub(crate) fn section(&self, entry: u32) -> u32 {
        self.by.as_ref().map_or(0, |by| by.id(entry))
    }

    /// Those who share events, places and a count of entries have the same number.
    pub(crate) fn competition(&self, entry: u32) -> u32 {
        if self.separate { self.section(entry) } else { 0 }
    }

    pub(crate) fn is_listed(&self, entry: u32) -> bool {
        self.out.get(self.person(entry) as usize) != Some(&true)
    }

    pub(crate) fn listed(&self) -> impl Iterator<Item = u32> {
        (0..self.len() as u32).filter(|&entry| self.is_listed(entry))
    }

    /// The same, and quicker for a large field.
    pub(crate) fn all_listed(&self) -> Vec<u32> {
        if self.out.is_empty() { (0..self.len() as u32).collect() } else { self.listed().collect() }
    }

    pub(crate) fn attribute(&self, header: &str) -> Option<&Category> {
        self.attributes.iter().find(|attribute| header_key(&attribute.header) == header_key(header))
    }

    /// The entries of this name, or else those shown with it.
    pub(crate) fn find(&self, name: &str) -> Vec<u32> {
        match (self.names.find(name), self.label.as_ref().and_then(|label| Some((label, label.values.find(name)?)))) {
            (Some(person), _) if !self.separate => vec![person],
            (Some(person), _) => (0..self.len() as u32).filter(|&entry| self.person(entry) == person).collect(),
            (None, Some((label, shown))) => self.listed().filter(|&entry| label.id(entry) == shown).collect(),
            (None, None) => Vec::new(),
        }
    }

    pub(crate) fn unknown(&self, name: &str) -> Error {
        let known =
            self.listed().map(|entry| self.name(entry)).chain(self.label.iter().flat_map(|label| label.values.iter()));
        Error::input(format!("there is no competitor {}", quoted(name))).maybe_help(did_you_mean(name, known))
    }

    pub(crate) fn drop_name(&mut self, name: u32) {
        self.out.resize(self.out.len().max(name as usize + 1), false);
        self.out[name as usize] = true;
    }
}
