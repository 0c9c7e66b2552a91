//! CLICS event feeds, of 2020-03 and of 2022-07 and later: replayed into submissions, teams and the contest's terms.

use super::grid::Grid;
use super::json::{at_line, malformed};
use crate::error::{Error, Result, quoted};
use crate::rules::{Kind, Plan, Word};
use crate::value::duration::{self, MINUTE, Unit};
use crate::value::name::header_key;
use crate::value::number::Decimal;
use serde_json::Value;
use std::collections::HashMap;

pub(in crate::read) fn is_feed(text: &str) -> bool {
    let first =
        text.lines().find(|line| !line.trim().is_empty()).and_then(|line| serde_json::from_str::<Value>(line).ok());
    first.is_some_and(|event| event["type"].is_string() && (event.get("data").is_some() || event.get("op").is_some()))
}

/// The objects of one type as they last stood, in the order first sent, each with its line.
#[derive(Default)]
struct Collection {
    objects: Vec<Option<(u32, Value)>>,
    by_id: HashMap<String, usize>,
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

impl Collection {
    fn set(&mut self, id: String, object: Option<(u32, Value)>) {
        let at = *self.by_id.entry(id).or_insert(self.objects.len());
        self.objects.resize_with(self.objects.len().max(at + 1), || None);
        self.objects[at] = object;
    }

    fn get(&self, id: &Value) -> Option<&Value> {
        Some(&self.objects[*self.by_id.get(&text(id))?].as_ref()?.1)
    }

    fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, &Value)> {
        self.objects.iter().flatten().map(|(line, object)| (*line, object))
    }
}

#[derive(Default)]
pub(in crate::read) struct Feed {
    contests: Collection,
    verdicts: Collection,
    problems: Collection,
    groups: Collection,
    organizations: Collection,
    teams: Collection,
    submissions: Collection,
    judgements: Collection,
}

fn time(object: &Value, key: &str, line: u32) -> Result<Option<i64>> {
    let written = text(&object[key]);
    match duration::parse(&written, Decimal::Dot, Some(Unit::Minutes)) {
        Ok(parsed) => Ok(Some(parsed.value)),
        Err(_) if written.is_empty() => Ok(None),
        Err(_) => Err(at_line(Error::input(format!("{key} is {}, which is not a time", quoted(&written))), line)),
    }
}

impl Feed {
    pub(in crate::read) fn parse(
        content: &str,
        _: &crate::error::Location,
        _: &mut Vec<crate::error::Warning>,
    ) -> Result<Self> {
        let mut feed = Self::default();
        for (event, line) in content.lines().zip(1..).filter(|(event, _)| !event.trim().is_empty()) {
            let mut event: Value = serde_json::from_str(event).map_err(|error| malformed(&error, line))?;
            let collection = match event["type"].as_str() {
                Some("contest" | "contests") => &mut feed.contests,
                Some("judgement-types") => &mut feed.verdicts,
                Some("problems") => &mut feed.problems,
                Some("groups") => &mut feed.groups,
                Some("organizations") => &mut feed.organizations,
                Some("teams") => &mut feed.teams,
                Some("submissions") => &mut feed.submissions,
                Some("judgements") => &mut feed.judgements,
                _ => continue,
            };
            let id_of = |object: &Value, event: &Value| text(object.get("id").unwrap_or(&event["id"]));
            match event["data"].take() {
                Value::Array(objects) => {
                    *collection = Collection::default();
                    objects.into_iter().for_each(|object| collection.set(id_of(&object, &event), Some((line, object))));
                }
                object => collection.set(
                    id_of(&object, &event),
                    (event["op"] != "delete" && !object.is_null()).then_some((line, object)),
                ),
            }
        }
        Ok(feed)
    }

    /// Gives the plan the feed's terms, except those that the user set. Returns the submissions and the teams.
    pub(in crate::read) fn unpack(
        &self,
        plan: &mut Plan,
        public: bool,
        _: &crate::error::Location,
        _: &mut Vec<crate::error::Warning>,
    ) -> Result<(Grid, Grid)> {
        let unfit = || {
            Error::usage("this is a contest's event feed, which these rules cannot score").help("use the icpc rules")
        };
        let mut terms = plan.attempts().ok_or_else(unfit)?.clone();
        let attempts = &mut terms;
        if let Some((line, contest)) = self.contests.iter().max_by_key(|(line, _)| *line) {
            if contest["scoreboard_type"] == "score" {
                return Err(at_line(
                    Error::input("this contest is scored by points, and only pass-fail feeds are read"),
                    line,
                ));
            }
            let (end, frozen) = (time(contest, "duration", line)?, time(contest, "scoreboard_freeze_duration", line)?);
            if let Some(penalty) = time(contest, "penalty_time", line)?.filter(|_| !attempts.penalty.firm) {
                attempts.penalty.value = penalty / (MINUTE / crate::value::UNIT);
            }
            if !attempts.end.firm {
                attempts.end.value = end.or(attempts.end.value);
            }
            if let (true, Some(end), Some(frozen @ 1..)) = (public && !attempts.freeze.firm, end, frozen) {
                attempts.freeze.value = Some(end - frozen);
            }
        }
        let slot_of = |slot| plan.roles.iter().position(|role| role.slot == Some(slot)).ok_or_else(unfit);
        let (time_role, verdict_role) = (slot_of(attempts.time)?, slot_of(attempts.verdict)?);
        let words = &mut plan.roles[verdict_role].words;
        for (_, verdict) in self.verdicts.iter() {
            let key = header_key(&text(&verdict["id"]));
            let known = words.iter().position(|word| word.spellings.contains(&key));
            let mark = |list: &mut Vec<usize>, at: usize, holds: bool| list.extend(holds.then_some(at));
            // A word of its own, since two of the feed's verdicts may be spellings of one in the rules.
            let was = |list: &[usize]| known.is_some_and(|known| list.contains(&known));
            let (free, pending) = (was(&attempts.free.value), was(&attempts.pending));
            words.iter_mut().for_each(|word| word.spellings.retain(|spelling| *spelling != key));
            mark(&mut attempts.solves, words.len(), verdict["solved"] == true);
            mark(
                &mut attempts.pending,
                words.len(),
                pending && verdict["solved"] != true && verdict["penalty"] != true,
            );
            let free =
                if attempts.free.firm { free } else { verdict["penalty"].as_bool().map_or(free, |penalty| !penalty) };
            mark(&mut attempts.free.value, words.len(), free);
            words.push(Word { name: text(&verdict["id"]), spellings: vec![key] });
        }
        plan.values[attempts.verdict].words = words.iter().map(|word| word.name.clone()).collect();
        *plan.attempts_mut().ok_or_else(unfit)? = terms;
        let event_role = plan.role_of(Kind::Event).ok_or_else(unfit)?;
        let roles =
            ["competitor", &plan.roles[event_role].name, &plan.roles[time_role].name, &plan.roles[verdict_role].name];
        plan.setup.columns = roles.iter().map(|&role| (role.to_owned(), role.to_owned())).collect();
        let mut problems: Vec<&Value> = self.problems.iter().map(|(_, problem)| problem).collect();
        problems.sort_by_key(|problem| problem["ordinal"].as_i64());
        plan.events.known = problems.into_iter().map(label).collect();
        Ok((self.submissions_grid(roles)?, self.teams_grid()))
    }

    fn groups_of<'a>(&'a self, team: &'a Value) -> impl Iterator<Item = &'a Value> {
        team["group_ids"].as_array().into_iter().flatten().chain(team.get("group_id"))
    }

    fn is_shown(&self, team: &Value) -> bool {
        team["hidden"] != true
            && self.groups_of(team).filter_map(|id| self.groups.get(id)).all(|group| group["hidden"] != true)
    }

    fn teams_grid(&self) -> Grid {
        let mut grid = Grid::new(5);
        grid.push(1, ["competitor", "name", "group", "group_id", "organization"]);
        for (line, team) in self.teams.iter().filter(|(_, team)| self.is_shown(team)) {
            let name_in =
                |collection: &Collection, id: &Value| text(collection.get(id).map_or(id, |object| &object["name"]));
            let groups: Vec<String> = self.groups_of(team).map(|id| name_in(&self.groups, id)).collect();
            let ids: Vec<String> = self.groups_of(team).map(text).collect();
            let name = Some(text(&team["display_name"]))
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| text(&team["name"]));
            let organization = name_in(&self.organizations, &team["organization_id"]);
            grid.push(
                line,
                [text(&team["id"]), name, groups.join("; "), ids.join("; "), organization].iter().map(String::as_str),
            );
        }
        grid
    }

    fn submissions_grid(&self, headers: [&str; 4]) -> Result<Grid> {
        let mut latest: HashMap<String, (Option<i64>, &Value)> = HashMap::new();
        for (line, judgement) in
            self.judgements.iter().filter(|(_, one)| one["current"] != false && one["valid"] != false)
        {
            let started = time(judgement, "start_contest_time", line).unwrap_or_default();
            let held = latest.entry(text(&judgement["submission_id"])).or_insert((started, judgement));
            if started.is_none() || started >= held.0 {
                *held = (started, judgement);
            }
        }
        let mut grid = Grid::new(4);
        grid.push(1, headers);
        for (line, submission) in self.submissions.iter() {
            let problem = match self.problems.get(&submission["problem_id"]) {
                Some(problem) => label(problem),
                None if self.problems.objects.is_empty() => text(&submission["problem_id"]),
                None => continue,
            };
            if self.teams.get(&submission["team_id"]).is_some_and(|team| self.is_shown(team)) {
                let verdict =
                    latest.get(&text(&submission["id"])).map(|(_, judgement)| text(&judgement["judgement_type_id"]));
                let cells = [
                    text(&submission["team_id"]),
                    problem,
                    text(&submission["contest_time"]),
                    verdict.unwrap_or_default(),
                ];
                grid.push(line, cells.iter().map(String::as_str));
            }
        }
        Ok(grid)
    }
}

fn label(problem: &Value) -> String {
    text(problem.get("label").filter(|label| !label.is_null()).unwrap_or(&problem["id"]))
}
