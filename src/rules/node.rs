//! A TOML document as a tree that remembers where each value was written.
//!
//! Every scalar is kept as its text, so `0.1` is read from its digits and a `--set` value fits anywhere.

use crate::error::{Error, ErrorKind, Location, Result, listed, quoted};
use crate::value::duration;
use crate::value::name::did_you_mean;
use crate::value::number::{self, Decimal};
use crate::value::status::Status;
use std::ops::Range;
use std::sync::Arc;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use unicode_width::UnicodeWidthStr;

#[derive(Debug)]
struct Document {
    name: String,
    text: String,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    document: Arc<Document>,
    span: Range<usize>,
    /// The parameter that this value came from.
    pub(super) parameter: Option<String>,
    /// It was given with `--set`.
    pub(super) chosen: bool,
    pub(super) value: Value,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// A parameter that has no value. Its key counts as not written.
    Unset,
    Text(String),
    List(Vec<Node>),
    /// Keys and values.
    Table(Vec<(Node, Node)>),
}

/// A value of the plan that messages or an event feed need to know the source of.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setting<T> {
    pub(crate) value: T,
    pub(crate) parameter: Option<String>,
    /// Written into the rules or given with `--set`, and not a parameter's default.
    pub(crate) firm: bool,
}

impl<T> Setting<T> {
    /// How a user would give it this value.
    pub(crate) fn option(&self, value: &str) -> Option<String> {
        self.parameter.as_ref().map(|name| format!("--set {}", crate::error::pasteable(&format!("{name}={value}"))))
    }
}

impl Node {
    pub(super) fn parse(name: &str, text: &str) -> Result<Self> {
        let document = Arc::new(Document { name: name.to_owned(), text: text.to_owned() });
        let blank = Self { document, span: 0..0, parameter: None, chosen: false, value: Value::Unset };
        match DeTable::parse(text) {
            Ok(table) => Ok(blank.with(0..0, blank.entries_of(table.get_ref()))),
            Err(error) => Err(blank.with(error.span().unwrap_or(0..0), Value::Unset).error(error.message())),
        }
    }

    fn with(&self, span: Range<usize>, value: Value) -> Self {
        Self { document: self.document.clone(), span, parameter: self.parameter.clone(), chosen: self.chosen, value }
    }

    pub(super) fn with_value(&self, value: Value) -> Self {
        self.with(self.span.clone(), value)
    }

    fn entries_of(&self, table: &DeTable<'_>) -> Value {
        let key =
            |key: &Spanned<std::borrow::Cow<'_, str>>| self.with(key.span(), Value::Text(key.get_ref().to_string()));
        Value::Table(table.iter().map(|(name, value)| (key(name), self.node_of(value))).collect())
    }

    fn node_of(&self, value: &Spanned<DeValue<'_>>) -> Self {
        let written = || self.document.text.get(value.span()).unwrap_or_default().replace('_', "");
        let converted = match value.get_ref() {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Array(items) => Value::List(items.iter().map(|item| self.node_of(item)).collect()),
            DeValue::Table(table) => self.entries_of(table),
            _ => Value::Text(written()),
        };
        self.with(value.span(), converted)
    }

    /// This file laid over the one it extends. Named things merge one by one; any other key replaces.
    pub(super) fn over(&self, parent: Self) -> Self {
        self.merged(parent, true)
    }

    fn merged(&self, parent: Self, top: bool) -> Self {
        let (Value::Table(own), Value::Table(mut entries)) = (&self.value, parent.value) else { return self.clone() };
        entries.retain(|(key, _)| !(top && matches!(key.name(), "name" | "about")));
        for (key, value) in own {
            match entries.iter_mut().find(|(known, _)| known.name() == key.name()) {
                Some(entry) if top && matches!(key.name(), "parameters" | "roles" | "measures" | "criteria") => {
                    entry.1 = value.merged(entry.1.clone(), false);
                }
                Some(entry) => *entry = (key.clone(), value.clone()),
                None => entries.push((key.clone(), value.clone())),
            }
        }
        self.with_value(Value::Table(entries))
    }

    /// An error that shows the line, or names the `--set` that the value came from.
    pub(super) fn error(&self, message: impl AsRef<str>) -> Error {
        let message = message.as_ref();
        if let (true, Some(name)) = (self.chosen, &self.parameter) {
            return Error::usage(format!("--set {name}: {message}"));
        }
        let Document { name, text } = &*self.document;
        let error = Error::new(ErrorKind::Rules, message);
        if self.span == (0..0) {
            return error.at(Location::file(name));
        }
        let (before, after) = text.split_at(text.floor_char_boundary(self.span.start));
        let number = before.matches('\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or_default().replace('\t', " ");
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(100))..];
        let after = after.lines().next().unwrap_or_default().replace('\t', " ");
        let after = &after[..after.floor_char_boundary(100)];
        let marks = "^".repeat(after[..after.floor_char_boundary(self.span.len())].width().max(1));
        let excerpt = format!("{number:>5} | {before}{after}\n      | {}{marks}", " ".repeat(before.width()));
        error.at(Location::file(name).line(number as u64)).excerpt(excerpt)
    }

    /// The text of a key.
    pub(super) fn name(&self) -> &str {
        self.text().unwrap_or_default()
    }

    pub(super) fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub(super) fn entries(&self) -> Result<&[(Self, Self)]> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            _ => Err(self.error("expected a table of keys and values here")),
        }
    }

    /// Checks that this is a table with no other keys than these.
    pub(super) fn only(&self, keys: &[&str]) -> Result<&Self> {
        for (key, _) in self.entries()? {
            key.choice(keys.iter().copied())?;
        }
        Ok(self)
    }

    /// The value of a key, even an unset one.
    pub(super) fn written(&self, key: &str) -> Option<&Self> {
        let Value::Table(entries) = &self.value else { return None };
        entries.iter().find(|(known, _)| known.name() == key).map(|(_, value)| value)
    }

    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        self.written(key).filter(|node| !matches!(node.value, Value::Unset))
    }

    pub(super) fn need(&self, key: &str) -> Result<&Self> {
        self.get(key).ok_or_else(|| self.error(format!("the key {key} is missing")))
    }

    pub(super) fn maybe<'a, T>(&'a self, key: &str, read: impl FnOnce(&'a Self) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// The entries of the table at `key`, if there is one.
    pub(super) fn named(&self, key: &str) -> Result<&[(Self, Self)]> {
        Ok(self.maybe(key, Self::entries)?.unwrap_or_default())
    }

    /// The items of the list at `key`, if there is one.
    pub(super) fn each<T>(&self, key: &str, read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<T>> {
        self.get(key).map(Self::items).unwrap_or_default().iter().map(read).collect()
    }

    pub(super) fn flag(&self, key: &str) -> Result<bool> {
        Ok(self.maybe(key, |node| node.pick(&[("true", true), ("false", false)]))?.unwrap_or(false))
    }

    pub(super) fn setting<T>(&self, key: &str, value: T) -> Setting<T> {
        let node = self.written(key);
        let firm = node.is_some_and(|node| node.chosen || node.parameter.is_none());
        Setting { value, parameter: node.and_then(|node| node.parameter.clone()), firm }
    }

    /// The one key of these that the table has.
    pub(super) fn one_of<'k>(&self, keys: &[&'k str]) -> Result<(&'k str, &Self)> {
        let mut found = keys.iter().filter_map(|&key| Some((key, self.get(key)?)));
        match (found.next(), found.next()) {
            (Some(only), None) => Ok(only),
            _ => Err(self.error(format!("this needs exactly one of the keys {}", keys.join(", ")))),
        }
    }

    /// A list's items. A parameter's text is split at commas, and any other value is a list of one.
    pub(super) fn items(&self) -> Vec<Self> {
        match &self.value {
            Value::List(items) => items.iter().filter(|item| !matches!(item.value, Value::Unset)).cloned().collect(),
            Value::Text(text) if self.parameter.is_some() => {
                let parts = text.split(',').map(str::trim).filter(|_| !text.is_empty());
                parts.map(|part| self.with_value(Value::Text(part.to_owned()))).collect()
            }
            _ => vec![self.clone()],
        }
    }

    pub(super) fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.error("expected a single value here")),
        }
    }

    pub(super) fn string(&self) -> Result<String> {
        self.text().map(str::to_owned)
    }

    pub(super) fn number(&self) -> Result<i64> {
        let text = self.text()?;
        let parsed = number::parse(text, Decimal::Dot).ok().filter(|_| !text.contains(','));
        parsed
            .map(|parsed| parsed.value)
            .ok_or_else(|| self.error(format!("{} is not a number like 3 or 0.5", quoted(text))))
    }

    pub(super) fn duration(&self) -> Result<i64> {
        let parsed = duration::parse(self.text()?, Decimal::Dot, Some(duration::Unit::Seconds));
        parsed
            .map(|parsed| parsed.value)
            .map_err(|_| self.error(format!("{} is not a time like 1:23.4", quoted(self.name()))))
    }

    pub(super) fn count(&self) -> Result<u64> {
        let count = self.number().ok().and_then(number::whole);
        count.ok_or_else(|| self.error(format!("{} is not a whole number of 0 or more", quoted(self.name()))))
    }

    pub(super) fn size(&self) -> Result<usize> {
        Ok(usize::try_from(self.count()?).unwrap_or(usize::MAX))
    }

    /// `0.9`, `90%`, `1/12` or `half`, as a fraction from 0 to 1.
    pub(super) fn share(&self) -> Result<(i128, i128)> {
        let text = self.text()?.replace("half", "1/2").replace('%', "/100");
        let (above, below) = text.split_once('/').unwrap_or((&text, "1"));
        let part = |text: &str| self.with_value(Value::Text(text.trim().to_owned())).number().map(i128::from);
        match (part(above), part(below)) {
            (Ok(above), Ok(below)) if below > 0 && (0..=below).contains(&above) => Ok((above, below)),
            _ => Err(self.error(format!("{} is not a share from 0 to 1, like 0.9, 90% or 1/12", quoted(self.name())))),
        }
    }

    pub(super) fn status(&self) -> Result<Status> {
        Status::parse(self.text()?).ok_or_else(|| self.unknown(Status::codes()))
    }

    /// Which of these words the value is.
    pub(super) fn choice<'w>(&self, words: impl IntoIterator<Item = &'w str>) -> Result<usize> {
        let words: Vec<&str> = words.into_iter().collect();
        let text = self.text()?;
        words.iter().position(|word| *word == text).ok_or_else(|| self.unknown(words))
    }

    pub(super) fn pick<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        Ok(choices[self.choice(choices.iter().map(|(word, _)| *word))?].1)
    }

    pub(super) fn unknown<'w>(&self, words: impl IntoIterator<Item = &'w str>) -> Error {
        self.unknown_word(self.name(), words)
    }

    pub(super) fn unknown_word<'w>(&self, word: &str, words: impl IntoIterator<Item = &'w str>) -> Error {
        let words: Vec<&str> = words.into_iter().collect();
        self.error(format!("{} is not known here", quoted(word)))
            .maybe_help(did_you_mean(word, words.iter().copied()))
            .maybe_help((!words.is_empty()).then(|| format!("the choices are: {}", listed(&words, 40))))
    }
}
