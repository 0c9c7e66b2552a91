//! A job's options as an ordinary rules file, and back. The library checks both; this only moves keys and values.

use crate::job::Setting;
use crate::{Job, RulesSource, Source};
use serde::Serialize;
use standings::Parameter;
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

/// Options that may be given several times, and are lists in `[setup]`.
const LISTS: [&str; 4] = ["where", "rank-within", "tell-apart", "encoding"];
const NUMBERS_AND_SWITCHES: [&str; 6] = ["top", "counting", "across", "why", "detail", "short-names"];

/// A rules file taken apart.
#[derive(Debug, Serialize)]
pub(crate) struct Opened {
    rules: RulesSource,
    options: Vec<Setting>,
    roster: Option<Source>,
    decisions: Option<Source>,
}

/// A number or a switch is written bare, where that loses nothing of how it was typed.
fn scalar(text: &str) -> Value {
    match text.parse::<Value>() {
        Ok(value @ (Value::Integer(_) | Value::Boolean(_))) if as_typed(&value) == text => value,
        Ok(value @ Value::Float(_)) if text.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit()) => value,
        _ => text.into(),
    }
}

fn scalar_or_list(text: &str) -> Value {
    if text.contains(',') { text.split(',').map(|item| scalar(item.trim())).collect() } else { scalar(text) }
}

/// The value as an option would give it.
fn as_typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Integer(number) => number.value().to_string(),
        Value::Array(items) => items.iter().map(as_typed).collect::<Vec<_>>().join(","),
        other => other.clone().decorated("", "").to_string(),
    }
}

fn items(item: &Item) -> Vec<String> {
    match item.as_value() {
        Some(Value::Array(items)) => items.iter().map(as_typed).collect(),
        other => other.map(as_typed).into_iter().collect(),
    }
}

fn table_in<'a>(parent: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    parent.entry(key).or_insert(Item::Table(Table::new())).as_table_like_mut()
}

fn push(table: &mut dyn TableLike, key: &str, text: &str) {
    if let Some(list) = table.entry(key).or_insert(Array::new().into()).as_array_mut() {
        list.push(text);
    }
}

fn set_parameter(file: &mut DocumentMut, name: &str, text: &str, parameters: &[Parameter]) -> Option<()> {
    let value = Item::Value(scalar_or_list(text));
    if !parameters.iter().any(|known| known.name == name && !known.common) {
        file[name] = value;
        return Some(());
    }
    let declared = table_in(file.as_table_mut(), "parameters")?;
    match declared.get_mut(name).and_then(Item::as_table_like_mut) {
        Some(declaration) => declaration.insert("default", value),
        None => declared.insert(name, value),
    };
    Some(())
}

fn set_option(setup: &mut dyn TableLike, name: &str, text: &str) -> Option<()> {
    let key = name.replace('-', "_");
    match name {
        "column" => {
            let (role, header) = text.split_once('=')?;
            push(table_in(setup, "columns")?, role, header);
        }
        "bands" => {
            let (header, edges) = text.split_once('=')?;
            table_in(setup, "bands")?.insert(header, scalar_or_list(edges).into());
        }
        "hide" | "show" => text.split(',').for_each(|header| push(setup, &key, header)),
        _ if LISTS.contains(&name) => push(setup, &key, text),
        _ => {
            let value = if NUMBERS_AND_SWITCHES.contains(&name) { scalar(text) } else { text.into() };
            setup.insert(&key, value.into());
        }
    }
    Some(())
}

fn path_of(source: &Source) -> String {
    source.sheet.as_ref().map_or_else(|| source.name.clone(), |sheet| format!("{}#{sheet}", source.name))
}

/// The browser knows files by their names alone.
fn source_at(path: &str) -> Source {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    match name.split_once('#').filter(|(file, _)| file.contains('.')) {
        Some((file, sheet)) => Source { name: file.to_owned(), sheet: Some(sheet.to_owned()) },
        None => Source { name: name.to_owned(), sheet: None },
    }
}

/// `parameters` are those of the job's rules. `None` means that an option has a form that the library would refuse too.
pub(crate) fn save(job: &Job, parameters: &[Parameter], decisions_file: &str) -> Option<String> {
    let mut file: DocumentMut = match &job.rules {
        RulesSource::BuiltIn(name) => format!("version = 2\nextends = {name:?}\nname = {name:?}\n").parse().ok()?,
        RulesSource::Text(text) => text.parse().ok()?,
    };
    let mut options = job.options.clone();
    if let Some(roster) = &job.roster {
        options.push(("roster".to_owned(), path_of(roster)));
    }
    if !job.decisions.is_empty() {
        options.push(("decisions".to_owned(), decisions_file.to_owned()));
    }
    if let [Source { sheet: Some(sheet), .. }] = &job.results[..] {
        options.push(("sheet".to_owned(), sheet.clone()));
    }
    for (name, value) in &options {
        if name == "set" {
            let (parameter, value) = value.split_once('=')?;
            set_parameter(&mut file, parameter, value, parameters)?;
        } else {
            set_option(table_in(file.as_table_mut(), "setup")?, name, value)?;
        }
    }
    Some(file.to_string())
}

/// The settings of a file that does no more than give values to a built-in's parameters.
fn mere_settings(file: &DocumentMut, parameters: &[Parameter]) -> Option<Vec<Setting>> {
    let is_same = |key| file.get(key).map(Item::as_str) == file.get("extends").map(Item::as_str);
    let mut entries = Vec::new();
    for (key, item) in file.iter() {
        match key {
            "extends" => {}
            "version" if item.as_integer() == Some(2) => {}
            "name" if is_same("name") => {}
            "parameters" => entries.extend(item.as_table_like()?.iter()),
            _ if parameters.iter().any(|known| known.common && known.name == key) => entries.push((key, item)),
            _ => return None,
        }
    }
    let mut settings = Vec::new();
    for (name, item) in entries {
        let value = as_typed(item.as_value().filter(|value| !value.is_inline_table())?);
        if value.contains('$') {
            return None;
        }
        settings.push(("set".to_owned(), format!("{name}={value}")));
    }
    Some(settings)
}

/// `parameters` are those of the file, which the library has checked.
pub(crate) fn open(text: &str, parameters: &[Parameter]) -> Opened {
    let mut opened =
        Opened { rules: RulesSource::Text(text.to_owned()), options: Vec::new(), roster: None, decisions: None };
    let Ok(mut file) = text.parse::<DocumentMut>() else { return opened };
    let setup = file.remove("setup").unwrap_or_default();
    for (key, item) in setup.as_table_like().into_iter().flat_map(TableLike::iter) {
        let name = key.replace('_', "-");
        let mut add = |name: &str, value: String| opened.options.push((name.to_owned(), value));
        match (key, item.as_table_like()) {
            ("columns", Some(roles)) => {
                for (role, headers) in roles.iter() {
                    items(headers).iter().for_each(|header| add("column", format!("{role}={header}")));
                }
            }
            ("bands", Some(bands)) => {
                for (header, edges) in bands.iter() {
                    add("bands", format!("{header}={}", items(edges).join(",")));
                }
            }
            ("roster", _) => opened.roster = item.as_str().map(source_at),
            ("decisions", _) => opened.decisions = item.as_str().map(source_at),
            _ if LISTS.contains(&name.as_str()) => items(item).into_iter().for_each(|value| add(&name, value)),
            _ => add(&name, items(item).join(",")),
        }
    }
    let built_in = file.get("extends").and_then(Item::as_str);
    opened.rules = match built_in.zip(mere_settings(&file, parameters)) {
        Some((name, settings)) => {
            opened.options.extend(settings);
            RulesSource::BuiltIn(name.to_owned())
        }
        None => RulesSource::Text(file.to_string()),
    };
    opened
}
