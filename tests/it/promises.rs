//! What every later release must keep: the names that programs use, and the files that users have stored.

use crate::common::*;
use serde_json::Value;
use std::collections::BTreeSet;

/// Holds a list of names to its file. `UPDATE` adds the new ones, and nothing lets one go.
#[track_caller]
fn assert_none_is_lost(file: &str, names: &BTreeSet<String>) {
    let path = root().join("tests/fixtures").join(file);
    let promised = std::fs::read_to_string(&path).unwrap();
    let lost: Vec<&str> = promised.lines().filter(|line| !names.contains(*line)).collect();
    assert!(lost.is_empty(), "these were released, and must stay: {lost:#?}");
    assert_file_holds(&path, &names.iter().map(|name| format!("{name}\n")).collect::<String>());
}

fn json_fields(path: &str, value: &Value, fields: &mut BTreeSet<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        fields.insert(format!("{path}.{key}"));
        json_fields(&format!("{path}.{key}"), inner, fields);
    }
    value.as_array().into_iter().flatten().for_each(|item| json_fields(&format!("{path}[]"), item, fields));
}

#[test]
fn the_commands_options_headers_and_fields_are_as_released() {
    let (folder, mut names) = (Folder::new().with_copy_of("examples/."), BTreeSet::new());
    let help = folder.run("standings --help").out;
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for command in commands.filter_map(|line| line.split_whitespace().next()).filter(|&command| command != "help") {
        let help = folder.run(&format!("standings {command} --help")).out;
        let options = help.lines().flat_map(|line| line.split_whitespace().take_while(|word| word.starts_with('-')));
        names.extend(options.map(|option| format!("option {command} {}", option.trim_end_matches(','))));
    }
    for rules in standings::Rules::built_in_names() {
        let file = ["medals", "laps", "scores --set cutoffs=3,2,1", "scores", "season", "submissions", "matches"]
            .into_iter()
            .find_map(|arguments| {
                let (file, options) = arguments.split_once(' ').unwrap_or((arguments, ""));
                Some(folder.run(&format!("standings rank {rules} {file}.csv {options} --format csv")))
                    .filter(|run| run.status == 0)
            });
        // The others' columns are held by their tables in the fixtures of version 2.
        if let Some(run) = file {
            names.insert(format!("csv {rules} {}", run.out.lines().next().unwrap()));
        }
        let refusal = folder.run(&format!("standings rank {rules} medals.csv --set zzz=1")).err;
        names.extend(
            refusal
                .trim_end()
                .rsplit(": ")
                .next()
                .unwrap()
                .split(", ")
                .map(|parameter| format!("parameter {rules} {parameter}")),
        );
    }
    let everything =
        "contest scores.csv --decisions jury.csv --by level --rank-within school --set medals=1,1,1 --why --detail";
    names.insert(format!(
        "csv options {}",
        folder.run(&format!("standings rank {everything} --format csv")).out.lines().next().unwrap()
    ));
    for arguments in [
        &format!("rank {everything}"),
        "rank icpc submissions.csv --detail",
        "explain euro matches.csv --who Sul",
        "explain race laps.csv --roster drivers.csv --decisions stewards.csv --who 7",
        "explain contest scores.csv --teams school --who Ribeira",
        "check medals medals.csv --against published-medals.csv",
    ] {
        let json = serde_json::from_str(&folder.run(&format!("standings {arguments} --format json")).out).unwrap();
        json_fields(&format!("json {} ", arguments.split(' ').next().unwrap()), &json, &mut names);
    }
    assert_none_is_lost("interface.txt", &names);
}

/// The lint `unreachable_pub` sees to it that whatever is `pub` is public, and rustfmt that the indents are these.
#[test]
fn the_librarys_names_are_as_released() {
    let word = |text: &str| text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap().to_owned();
    let mut names = BTreeSet::new();
    for path in files_under(&root().join("src")).iter().filter(|path| !path.starts_with(root().join("src/cli"))) {
        let (mut owner, mut in_enum, mut in_trait) = (String::new(), false, false);
        for line in std::fs::read_to_string(path).unwrap().lines() {
            let item = ["pub struct ", "pub trait ", "pub enum ", "pub fn ", "pub const "]
                .iter()
                .find_map(|start| line.strip_prefix(start));
            let member = ["    pub fn ", "    pub const fn ", "    pub const ", "    pub "]
                .iter()
                .find_map(|start| line.strip_prefix(start))
                .or(line.strip_prefix("    fn ").filter(|_| in_trait));
            if let Some(item) = item {
                (owner, in_enum, in_trait) = (word(item), line.starts_with("pub enum"), line.starts_with("pub trait"));
                names.insert(owner.clone());
            } else if line.starts_with("impl") {
                owner = word(line.split(' ').nth(1).unwrap());
            } else if line == "}" {
                (in_enum, in_trait) = (false, false);
            } else if let Some(member) = member.or(line.strip_prefix("    ").filter(|_| in_enum)).map(word)
                && !member.is_empty()
            {
                names.insert(format!("{owner}::{member}"));
            }
        }
    }
    assert_none_is_lost("library.txt", &names);
}

#[test]
fn the_codes_of_messages_are_as_released() {
    let phrases = english_phrases("messages.");
    assert_none_is_lost("codes.txt", &phrases.keys().map(|key| key.split('.').nth(1).unwrap().to_owned()).collect());
}

/// Each line of `cases.txt` is a table's file, and the arguments that give it. `UPDATE` does not rewrite these.
/// Where the rules file is a copy of a built-in, the built-in must give that table too. Returns those built-ins.
fn assert_stored_files_give_their_tables(version: u32) -> BTreeSet<&'static str> {
    let folder = Folder::new().with_copy_of(&format!("tests/fixtures/version-{version}/."));
    let mut built_ins = BTreeSet::new();
    for (table, arguments) in folder.read("cases.txt").lines().map(|line| line.split_once(' ').unwrap()) {
        let (file, rest) = arguments.split_once(' ').unwrap();
        let built_in = standings::Rules::built_in_names().find(|name| file == format!("{name}.toml"));
        for rules in [Some(file), built_in].into_iter().flatten() {
            let run = folder.run(&format!("standings rank {rules} {rest} --format csv"));
            assert_eq!(run.succeeds().out, folder.read(&format!("tables/{table}")), "{rules} {rest}");
        }
        built_ins.extend(built_in);
    }
    built_ins
}

#[test]
fn version_1_files_still_give_their_tables() {
    assert!(assert_stored_files_give_their_tables(1).len() >= 13);
}

#[test]
fn version_2_files_still_give_their_tables() {
    assert_eq!(assert_stored_files_give_their_tables(2), standings::Rules::built_in_names().collect());
}
