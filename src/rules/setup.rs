//! `[setup]`: what the options say, for an event whose whole set-up lives in its rules file.

use super::node::Node;
use crate::error::{Error, Result, quoted};
use crate::value::UNIT;
use crate::value::figure::shown;
use crate::value::name::{clean, header_key};
use crate::value::number::{self, Decimal};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default)]
pub(crate) struct Setup {
    /// Roles and headers.
    pub(crate) columns: Vec<(String, String)>,
    pub(crate) filters: Vec<Filter>,
    pub(crate) roster: Option<PathBuf>,
    pub(crate) decisions: Option<PathBuf>,
    pub(crate) by: Option<String>,
    pub(crate) rank_within: Vec<Vec<String>>,
    pub(crate) bands: Vec<Bands>,
    pub(crate) teams: Option<String>,
    pub(crate) counting: Option<usize>,
    pub(crate) title: Option<String>,
    pub(crate) note: Option<String>,
    /// Output columns that nothing published may show.
    pub(crate) hide: Vec<String>,
    pub(crate) short_names: bool,
}

impl Setup {
    /// The distinct headers that say something of each competitor, each with the option that names it.
    pub(crate) fn attributes(&self) -> impl Iterator<Item = (&str, &'static str)> {
        let within = self.rank_within.iter().flatten().map(|header| (header.as_str(), "--rank-within"));
        let mut seen = HashSet::new();
        within
            .chain(self.teams.as_deref().map(|header| (header, "--teams")))
            .filter(move |(header, _)| seen.insert(header_key(header)))
    }

    /// Refuses options that would do nothing.
    pub(crate) fn check_options(&self) -> Result<()> {
        let used = |bands: &&Bands| {
            self.attributes()
                .map(|(header, _)| header)
                .chain(self.by.as_deref())
                .any(|header| header_key(header) == header_key(&bands.header))
        };
        if let Some(bands) = self.bands.iter().find(|bands| !used(bands)) {
            let error = Error::usage(format!("nothing uses the bands of {}", quoted(&bands.header)));
            return Err(error.help(format!("add --by {0} or --rank-within {0}", bands.header)));
        }
        match (self.counting, &self.teams) {
            (Some(0), _) => Err(Error::usage("--counting must be 1 or more")),
            (Some(_), None) => Err(Error::usage("--counting needs --teams")),
            _ => Ok(()),
        }
    }

    /// Takes what the options say in place of what the file says.
    pub(crate) fn override_with(&mut self, options: &Self) {
        let options = options.clone();
        self.columns.retain(|(role, _)| options.columns.iter().all(|(other, _)| other != role));
        self.columns.extend(options.columns);
        self.filters.extend(options.filters);
        self.bands.splice(0..0, options.bands);
        if !options.rank_within.is_empty() {
            self.rank_within = options.rank_within;
        }
        self.by = options.by.or(self.by.take());
        self.teams = options.teams.or(self.teams.take());
        self.counting = options.counting.or(self.counting);
    }
}

/// `HEADER=VALUE` or `HEADER!=VALUE`.
#[derive(Clone, Debug)]
pub(crate) struct Filter {
    pub(crate) header: String,
    pub(crate) value: String,
    pub(crate) equal: bool,
}

/// The lower edges of the bands of a number column.
#[derive(Clone, Debug)]
pub(crate) struct Bands {
    pub(crate) header: String,
    edges: Vec<i64>,
}

impl Bands {
    pub(crate) fn new<T: AsRef<str>>(header: &str, edges: &[T]) -> Result<Self> {
        let edge = |text: &T| number::parse(text.as_ref().trim(), Decimal::Dot).ok().map(|parsed| parsed.value);
        match edges.iter().map(edge).collect::<Option<Vec<i64>>>() {
            Some(edges) if !edges.is_empty() && edges.is_sorted_by(|a, b| a < b) => {
                Ok(Self { header: header.to_owned(), edges })
            }
            _ => Err(Error::usage(format!("the bands of {} must be rising numbers, like 18,40,45", quoted(header)))),
        }
    }

    /// `<18`, `18-39`, `45+`.
    pub(crate) fn label(&self, value: i64) -> String {
        let above = self.edges.partition_point(|&edge| edge <= value);
        let whole = self.edges.iter().all(|edge| edge % UNIT == 0);
        let show = |value| shown(value, false);
        match (above.checked_sub(1).map(|at| self.edges[at]), self.edges.get(above).copied()) {
            (Some(low), Some(high)) if whole && high - low == UNIT => show(low),
            (Some(low), Some(high)) if whole => format!("{}-{}", show(low), show(high - UNIT)),
            (Some(low), Some(high)) => format!("{}-<{}", show(low), show(high)),
            (Some(low), None) => format!("{}+", show(low)),
            (None, _) => format!("<{}", show(self.edges[0])),
        }
    }
}

pub(super) fn check(node: &Node, folder: &Path) -> Result<Setup> {
    node.only(&[
        "columns",
        "where",
        "roster",
        "decisions",
        "by",
        "rank_within",
        "bands",
        "teams",
        "counting",
        "title",
        "note",
        "hide",
        "short_names",
    ])?;
    let strings = |list: &Node| list.items().iter().map(Node::string).collect::<Result<Vec<_>>>();
    let path = |key| node.maybe(key, |path| Ok(folder.join(path.text()?)));
    let text = |key| node.maybe(key, |text| Ok(clean(text.text()?).into_owned()));
    let mut columns = Vec::new();
    for (role, headers) in node.named("columns")? {
        columns.extend(strings(headers)?.into_iter().map(|header| (role.name().to_owned(), header)));
    }
    let filter = |filter: &Node| {
        let (header, value) =
            filter.text()?.split_once('=').ok_or_else(|| filter.error("expected HEADER=VALUE or HEADER!=VALUE"))?;
        let (header, equal) = header.strip_suffix('!').map_or((header, true), |header| (header, false));
        Ok(Filter { header: header.to_owned(), value: value.to_owned(), equal })
    };
    let bands = |(header, edges): &(Node, Node)| {
        Bands::new(header.name(), &strings(edges)?)
            .map_err(|_| edges.error("bands must be rising numbers, like [18, 40, 45]"))
    };
    Ok(Setup {
        columns,
        filters: node.each("where", filter)?,
        roster: path("roster")?,
        decisions: path("decisions")?,
        by: text("by")?,
        rank_within: node.each("rank_within", |headers| Ok(headers.text()?.split(',').map(str::to_owned).collect()))?,
        bands: node.named("bands")?.iter().map(bands).collect::<Result<_>>()?,
        teams: text("teams")?,
        counting: node.maybe("counting", Node::size)?,
        title: text("title")?,
        note: text("note")?,
        hide: node.each("hide", Node::string)?,
        short_names: node.flag("short_names")?,
    })
}
