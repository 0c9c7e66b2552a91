//! Names that may be one competitor or one event spelt two ways, or two competitors in one cell.

use super::Field;
use crate::error::{Warning, quoted};
use crate::value::name::{header_key, plain};
use std::collections::HashMap;

/// Warns of names that differ only in accents, spaces or punctuation, and of a name like `QAT / ITA`.
pub(super) fn accents_and_pairs(field: &Field, warnings: &mut Vec<Warning>) {
    let (mut seen, before) = (HashMap::new(), warnings.len());
    for name in field.listed().take(5000).map(|entry| field.name(entry)) {
        if let Some(other) = seen
            .insert(header_key(name), name)
            .filter(|other| name.contains(char::is_alphabetic) && other.to_lowercase() != name.to_lowercase())
        {
            warnings.push(Warning::new(format!(
                "{} and {} were kept apart; if they are one, correct it or add a same_as decision",
                quoted(other),
                quoted(name)
            )));
        }
        let mut parts = name.split(['/', ',', '&']).map(str::trim);
        let is_code = |part: &str| part.len() == 3 && part.bytes().all(|byte| byte.is_ascii_uppercase());
        if parts.clone().count() > 1
            && parts.all(|part| is_code(part) || field.len() < 5000 && field.names.find(part).is_some())
        {
            warnings.push(Warning::new(format!(
                "{} was taken to be one competitor; if it is several, give each a row of its own",
                quoted(name)
            )));
        }
    }
    warnings.truncate(before + 10);
}

/// Warns of those who appear once under a name that is nearly another's.
pub(super) fn misspellings(field: &Field, appearances: &[u32], warnings: &mut Vec<Warning>) {
    // Beyond any real league, the search is cut short and not left to grow with the square.
    let entries = (0..appearances.len() as u32).filter(|&entry| appearances[entry as usize] > 0).take(2000);
    let names: Vec<(u32, String)> =
        entries.map(|entry| (entry, plain(field.name(entry)))).filter(|(_, name)| name.len() < 100).collect();
    let once = |entry: u32| appearances[entry as usize] == 1;
    for (entry, name) in names.iter().filter(|(entry, _)| once(*entry)).take(100) {
        let alike = |(other, other_name): &&(u32, String)| {
            field.person(*other) != field.person(*entry) && !(once(*other) && other > entry) && nearly(name, other_name)
        };
        if let Some((other, _)) = names.iter().find(alike) {
            let (name, other) = (quoted(field.name(*entry)), quoted(field.name(*other)));
            warnings.push(Warning::new(format!("{name} has one match, and its name is nearly {other}; if they are one, correct it or add a same_as decision")));
        }
    }
}

fn nearly(a: &str, b: &str) -> bool {
    // Team A and Team B, or 7B and 7C, differ on purpose.
    let stem = |name: &'_ str| {
        name.split(' ').filter(|word| word.chars().count() > 1 && !word.contains(char::is_numeric)).collect::<String>()
    };
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let affix = long
        .strip_prefix(short)
        .filter(|rest| rest.starts_with(' '))
        .or(long.strip_suffix(short).filter(|rest| rest.ends_with(' ')));
    short.len() >= 4
        && (affix.is_some_and(|affix| (3..=4).contains(&affix.len()))
            || long.len() - short.len() <= 2
                && strsim::osa_distance(a, b) <= 1 + usize::from(short.len() >= 9)
                && stem(a) != stem(b))
}

/// Warns of a name that goes with two numbers, as when a driver changes karts between rounds.
pub(super) fn renumbered(field: &Field, warnings: &mut Vec<Warning>) {
    let mut numbers = HashMap::new();
    let named = field.listed().filter(|&entry| !field.label(entry).is_empty());
    let mut twice =
        named.filter_map(|entry| Some((numbers.insert((field.section(entry), field.label(entry)), entry)?, entry)));
    if let Some((one, other)) = twice.next() {
        let (name, one, other) = (quoted(field.label(one)), quoted(field.name(one)), quoted(field.name(other)));
        warnings.push(Warning::new(format!("{name} is both {one} and {other}, who were kept apart; if they are one, go by the name with --column competitor=HEADER")));
    }
}
