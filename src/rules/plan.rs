//! The checked form of a rules file, which is all that the engine knows of a sport.

use super::attempts::{self, Attempts};
use super::awards::{self, Award, Test};
use super::criteria::{self, Criterion, Direction, Rule, Ties};
use super::formula::Variable;
use super::layouts::{self, Layout};
use super::measures::{self, Measure};
use super::node::Node;
use super::parameters::Parameters;
use super::pattern::Pattern;
use super::roles::{self, Kind, Role, RoleId};
use super::scoring::{self, Discards, Events, Places, Repeated};
use super::setup::{self, Setup};
use crate::error::Result;
use crate::value::name::clean;
use crate::value::status::Status;
use std::path::Path;

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) name: Option<String>,
    pub(crate) about: String,
    pub(crate) roles: Vec<Role>,
    /// What each result carries, by slot.
    pub(crate) values: Vec<Variable>,
    pub(crate) layouts: Vec<Layout>,
    pub(crate) events: Events,
    pub(crate) places: Option<Places>,
    pub(crate) discards: Option<Discards>,
    pub(crate) attempts: Option<Attempts>,
    pub(crate) measures: Vec<Measure>,
    /// The measure that a penalty or a bonus changes.
    pub(crate) main: Option<usize>,
    pub(crate) classification: Classification,
    pub(crate) order: Vec<Criterion>,
    pub(crate) ties: Ties,
    pub(crate) awards: Vec<Award>,
    /// The measures shown, `status` and `award`.
    pub(crate) columns: Vec<String>,
    pub(crate) exact_names: bool,
    /// A row named Total is a competitor like any other.
    pub(crate) keep_totals: bool,
    /// Headers of columns that people would expect to count.
    pub(crate) warn_if_left_out: Vec<Pattern>,
    pub(crate) setup: Setup,
    /// The results of those not on the roster are left out, and are no mistake.
    pub(crate) leave_out_outsiders: bool,
    /// Each event is a competition of its own. The role finds the column that names it; without one, each file is one.
    pub(crate) table_per_event: Option<Role>,
}

/// Who gets no rank.
#[derive(Clone, Debug, Default)]
pub(crate) struct Classification {
    /// A measure that must have a value, and the statuses of those in the results and of those not, if it has none.
    pub(crate) needs: Option<(usize, Status, Status)>,
    /// A measure, the share of the winner's that must be reached, and the status of those short of it.
    pub(crate) share: Option<(usize, (i128, i128), Status)>,
}

const KEYS: [&str; 25] = [
    "outsiders",
    "version",
    "name",
    "about",
    "extends",
    "order",
    "columns",
    "main",
    "ties",
    "medals",
    "exact_names",
    "keep_totals",
    "parameters",
    "roles",
    "layouts",
    "events",
    "places",
    "discards",
    "attempts",
    "measures",
    "criteria",
    "classification",
    "awards",
    "setup",
    "warn_if_left_out",
];

fn classification(node: &Node, measures: &[Measure]) -> Result<Classification> {
    node.only(&["needs", "no_result", "absent", "share", "of", "short"])?;
    let status = |key| node.need(key)?.status();
    Ok(Classification {
        needs: node
            .maybe("needs", |name| Ok((measures::find(name, measures)?, status("no_result")?, status("absent")?)))?,
        share: node.maybe("share", |share| {
            Ok((measures::find(node.need("of")?, measures)?, share.share()?, status("short")?))
        })?,
    })
}

impl Plan {
    pub(super) fn check(tree: &Node, settings: Option<&[(String, String)]>, folder: &Path) -> Result<Self> {
        let parameters = &Parameters::new(tree.only(&KEYS)?, settings)?;
        let tree = &parameters.applied_to(tree)?;
        let (mut roles, mut values) = roles::check(tree, parameters)?;
        let attempts = tree.maybe("attempts", |node| attempts::attempts(node, &roles, &mut values))?;
        let events = tree.maybe("events", |node| scoring::events(node, &values))?.unwrap_or_default();
        let (measures, names) = measures::check(tree, &values, parameters)?;
        let main = tree.maybe("main", |name| measures::find(name, &measures))?;
        let better = main.map_or(Direction::Higher, |main| measures[main].better);
        let awards = awards::check(tree, &awards::Context { measures: &measures, names: &names, main, parameters })?;
        let shown = || measures.iter().map(|measure| measure.name.as_str()).chain(["status", "award"]);
        let mut columns = tree.each("columns", |name| name.choice(shown()).and_then(|_| name.string()))?;
        if tree.get("columns").is_none() {
            columns = measures.iter().map(|measure| measure.name.clone()).collect();
        }
        let layouts = tree.each("layouts", |node| layouts::check(node, &roles))?;
        if layouts.is_empty() {
            return Err(tree.error("the rules have no [[layouts]]"));
        }
        for role in &mut roles {
            role.takes_status = matches!(role.kind, Kind::Duration | Kind::Number)
                && (tree.get("places").is_some()
                    || tree.get("classification").is_some_and(|node| node.get("needs").is_some()));
            role.required |= attempts.as_ref().is_some_and(|attempts| role.slot == Some(attempts.time));
        }
        let ties = [("1224", Ties::Skip), ("1223", Ties::Dense), ("1234", Ties::Apart)];
        let text = |key| tree.maybe(key, |text| Ok(clean(text.text()?).into_owned()));
        Ok(Self {
            name: text("name")?,
            about: text("about")?.unwrap_or_default(),
            places: tree.maybe("places", |node| scoring::places(node, &roles, parameters))?,
            discards: tree.maybe("discards", |node| scoring::discards(node, &values))?,
            classification: tree.maybe("classification", |node| classification(node, &measures))?.unwrap_or_default(),
            order: criteria::check(tree, &measures, &values, events.show.map(|slot| (slot, better)))?,
            ties: tree.maybe("ties", |node| node.pick(&ties))?.unwrap_or(Ties::Skip),
            exact_names: tree.flag("exact_names")?,
            keep_totals: tree.flag("keep_totals")?,
            warn_if_left_out: tree.each("warn_if_left_out", |header| header.text().map(Pattern::new))?,
            setup: tree.maybe("setup", |node| setup::check(node, folder))?.unwrap_or_default(),
            leave_out_outsiders: tree
                .maybe("outsiders", |node| node.pick(&[("error", false), ("leave-out", true)]))?
                .unwrap_or(false),
            table_per_event: None,
            roles,
            values,
            layouts,
            events,
            attempts,
            measures,
            main,
            awards,
            columns,
        })
    }

    /// The terms of a contest of tries, which an event feed may set.
    pub(crate) fn attempts(&self) -> Option<&Attempts> {
        self.attempts.as_ref()
    }

    pub(crate) fn attempts_mut(&mut self) -> Option<&mut Attempts> {
        self.attempts.as_mut()
    }

    /// Whether competitors take a place in each event.
    pub(crate) fn places_by_event(&self) -> bool {
        self.places.is_some()
    }

    /// Whether someone with no result gets a status, and so no rank.
    pub(crate) fn has_status_for_no_result(&self) -> bool {
        self.classification.needs.is_some()
    }

    pub(crate) fn role_of(&self, kind: Kind) -> Option<RoleId> {
        self.roles.iter().position(|role| role.kind == kind)
    }

    pub(crate) fn competitor(&self) -> &Role {
        // Every plan has one: it is added if the file leaves it out.
        &self.roles[self.role_of(Kind::Competitor).unwrap_or(0)]
    }

    pub(crate) fn measure(&self, name: &str) -> Option<usize> {
        self.measures.iter().position(|measure| measure.name == name)
    }

    /// The direction of the main measure, which is also that of a single event's score.
    pub(crate) fn better(&self) -> Direction {
        self.main.map_or(Direction::Higher, |main| self.measures[main].better)
    }

    /// Whether a second result in one event is a mistake.
    pub(crate) fn once_per_event(&self) -> bool {
        self.events.repeated == Repeated::Error && self.attempts.is_none()
    }

    /// Whether the standings depend on more than running totals, whatever the layout.
    pub(crate) fn needs_each_result(&self) -> bool {
        self.places.is_some()
            || self.discards.is_some()
            || self.attempts.is_some()
            || self.order.iter().any(|criterion| !matches!(criterion.rule, Rule::Measure(_)))
            || self
                .awards
                .iter()
                .any(|award| matches!(&award.test, Test::Share { sessions, .. } if !sessions.is_empty()))
    }
}
