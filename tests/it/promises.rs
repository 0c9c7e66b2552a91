//! What every later release must keep: the names that programs use, and the files that users have stored.

use crate::common::*;
use serde_json::Value;
use std::collections::BTreeSet;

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
        names.insert(format!("csv {rules} {}", file.unwrap().out.lines().next().unwrap()));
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
    assert_file_holds(
        &root().join("tests/fixtures/interface.txt"),
        &names.into_iter().map(|name| name + "\n").collect::<String>(),
    );
}

/// Each line of `cases.txt` is a table's file, and the arguments that give it. `UPDATE` does not rewrite these.
#[test]
fn version_1_files_still_give_their_tables() {
    let folder = Folder::new().with_copy_of("tests/fixtures/version-1/.");
    let cases = folder.read("cases.txt");
    assert!(cases.lines().count() >= 16);
    for (table, arguments) in cases.lines().map(|line| line.split_once(' ').unwrap()) {
        let run = folder.run(&format!("standings rank {arguments} --format csv"));
        assert_eq!(run.succeeds().out, folder.read(&format!("tables/{table}")), "{arguments}");
    }
}
