//! Opening a run's files, and reading them through.

use super::{Loaded, Loader, Results};
use crate::error::{Error, Result, Warning};
use crate::read::{Binding, Decision, Decisions, Dialect, Document, Input, OptionColumns, ResultsFile, Roster};
use crate::rules::Plan;

/// The inputs of a run, and how to read them.
#[derive(Debug)]
pub(crate) struct Files {
    pub(crate) results: Vec<Input>,
    pub(crate) roster: Option<Input>,
    pub(crate) decisions: Option<Input>,
    pub(crate) dialect: Dialect,
    /// An event feed's own freeze applies.
    pub(crate) public: bool,
    /// Each row is a competitor of its own, whatever its name.
    pub(crate) namesakes: bool,
}

/// The roster and the decisions are read, and the results have their columns bound.
pub(crate) struct Opened {
    results: Vec<ResultsFile>,
    pub(crate) roster: Option<Roster>,
    pub(crate) decisions: Decisions,
    dialect: Dialect,
    /// For files other than the results.
    pub(crate) side_dialect: Dialect,
    pub(crate) competitor_header: Option<String>,
    namesakes: bool,
}

impl Files {
    /// An event feed may change the plan's terms.
    pub(crate) fn open(self, plan: &mut Plan, warnings: &mut Vec<Warning>) -> Result<Opened> {
        let Self { results, roster, decisions, mut dialect, public, namesakes } = self;
        if let Some(common) = plan.setup.encodings.iter().rfind(|encoding| encoding.file.is_none()) {
            dialect.encoding = common.encoding;
        }
        let mut documents: Vec<Document> =
            results.into_iter().map(|input| Document::open(input, &dialect)).collect::<Result<_>>()?;
        let feed_teams = match &mut documents[..] {
            [] => return Err(Error::usage("there are no results to rank")),
            [only] => only.unpack_feed(plan, public)?,
            _ => None,
        };
        let mut files: Vec<ResultsFile> = documents
            .into_iter()
            .map(|document| ResultsFile::open(document, plan, &dialect, warnings))
            .collect::<Result<_>>()?;

        // A roster or decisions may come from elsewhere, so their own header settles their delimiter if it can.
        let usual = |delimiter: &u8| b",;\t|".contains(delimiter);
        let side = Dialect { delimiter: dialect.delimiter.filter(|delimiter| !usual(delimiter)), ..dialect.clone() };
        let open = |given: Option<Input>, named: &Option<std::path::PathBuf>| {
            given.or(named.as_ref().map(Input::file)).map(|input| Document::open(input, &side)).transpose()
        };
        let header = files[0].binding.competitor_header().map(str::to_owned);
        let roster = open(roster, &plan.setup.roster)?
            .map(|document| (document, false))
            .or(feed_teams.map(|teams| (teams, true)));
        let roster = roster
            .map(|(document, from_feed)| Roster::read(document, from_feed, plan, header.as_deref(), &side, warnings))
            .transpose()?;
        let decisions = open(decisions, &plan.setup.decisions)?;
        let decisions = decisions
            .map(|document| Decision::read_all(document, plan, header.as_deref(), &side, warnings))
            .transpose()?
            .unwrap_or_default();

        let wanted = wanted_from_results(plan, roster.as_ref(), !decisions.is_empty())?;
        files.iter_mut().try_for_each(|file| file.want(plan, &wanted, warnings))?;
        Ok(Opened {
            results: files,
            roster,
            decisions,
            dialect,
            side_dialect: side,
            competitor_header: header,
            namesakes,
        })
    }
}

impl Opened {
    pub(crate) fn bindings(&self) -> Vec<&Binding> {
        self.results.iter().map(|file| &file.binding).collect()
    }

    /// Gives `collect` every result, in the files' order.
    pub(crate) fn read(
        self,
        plan: &Plan,
        warnings: &mut Vec<Warning>,
        mut collect: impl FnMut(Results<'_>) -> Result<()>,
    ) -> Result<Loaded> {
        let bindings: Vec<&Binding> = self.results.iter().map(|file| &file.binding).collect();
        let mut loader = Loader::new(plan, &bindings, self.roster.as_ref(), self.decisions, self.namesakes)?;
        let mut bindings = Vec::new();
        for file in self.results {
            loader.begin(&file.binding)?;
            let add = |binding: &Binding, batch: &_| loader.add(binding, batch, &mut collect);
            bindings.push(file.read(plan, &self.dialect, warnings, add)?);
        }
        loader.finish(&bindings, warnings)
    }
}

/// The options' columns come from the roster if it has them, and otherwise from the results.
fn wanted_from_results(plan: &Plan, roster: Option<&Roster>, has_decisions: bool) -> Result<OptionColumns> {
    let on_roster =
        |header: &str| Ok::<_, Error>(roster.map(|roster| roster.column(header)).transpose()?.flatten().is_some());
    let mut wanted = OptionColumns {
        label: roster.is_none_or(|roster| roster.label.is_none()),
        left_out: has_decisions,
        ..OptionColumns::default()
    };
    if let Some(by) = &plan.setup.by
        && !on_roster(by)?
    {
        wanted.by = Some(by.clone());
    }
    for (header, option) in plan.setup.attributes() {
        wanted.attributes.extend((!on_roster(header)?).then(|| (header.to_owned(), option)));
    }
    for filter in &plan.setup.filters {
        wanted.on_roster.extend(on_roster(&filter.header)?.then(|| filter.header.clone()));
    }
    Ok(wanted)
}
