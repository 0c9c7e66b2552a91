//! Who is competing: names to entries, through the roster, `same_as` decisions and `--by`.

use super::{Category, Field};
use crate::error::{Error, Location, Result, Warning, listed, pasteable, quoted};
use crate::read::{Batch, Binding, By, Decisions, FirstFault, Roster, Verdict};
use crate::rules::Plan;
use crate::value::NOBODY;
use crate::value::name::{self, did_you_mean, header_key};
use crate::value::names::Names;
use crate::value::spellings::Spellings;
use foldhash::HashMap;

pub(super) struct Entries {
    pub(super) field: Field,
    /// How many names the roster has, and where it is.
    roster: Option<(usize, Location)>,
    /// Which of the field's attributes come from the roster. Those, and its labels, are by name until the end.
    from_roster: Vec<bool>,
    label_from_roster: bool,
    /// The key of each spelling that `same_as` names, with the name that it finally stands for.
    aliases: HashMap<Vec<u8>, String>,
    blanks: Vec<String>,
    /// By name, the name that it stands for. Empty while each stands for itself.
    redirect: Vec<u32>,
    /// By name: it was written in the results. Kept only if there is a roster or a decision to check.
    written: Option<Vec<bool>>,
    left_out: Names,
    pairs: HashMap<(u32, u32), u32>,
    namesakes: bool,
    /// The first entry to be shown with two names, and the second of them.
    label_varies: Option<(u32, u32)>,
    /// The roster is an event feed's list of teams, many of which never submit.
    from_feed: bool,
}

fn aliases(decisions: &Decisions) -> Result<HashMap<Vec<u8>, String>> {
    let same = || {
        decisions.iter().filter_map(|decision| {
            if let Verdict::SameAs(target) = &decision.verdict { Some((decision, target)) } else { None }
        })
    };
    let mut direct: HashMap<Vec<u8>, &String> = HashMap::default();
    for (decision, target) in same() {
        if direct
            .insert(name::key(&decision.competitor), target)
            .is_some_and(|other| name::key(other) != name::key(target))
        {
            return Err(Error::input(format!("{} is made the same as two competitors", quoted(&decision.competitor)))
                .at(decision.location.clone()));
        }
    }
    let end = |(decision, target): (&crate::read::Decision, &String)| {
        // A spelling that differs only in case leads to itself, and that is where its chain ends.
        let next =
            |name: &&String| direct.get(&name::key(name)).copied().filter(|next| name::key(next) != name::key(name));
        match std::iter::successors(Some(target), next).take(100).enumerate().last() {
            Some((..99, last)) => Ok((name::key(&decision.competitor), last.clone())),
            _ => Err(Error::input("these same_as decisions go round in a circle").at(decision.location.clone())),
        }
    };
    same().map(end).collect()
}

impl Entries {
    pub(super) fn new(
        plan: &Plan,
        bindings: &[&Binding],
        roster: Option<&Roster>,
        decisions: &Decisions,
        namesakes: bool,
    ) -> Result<Self> {
        let mut field = Field::new(plan.exact_names);
        field.by = plan.setup.by.as_ref().map(|header| Category::new(header, plan));
        field.separate = bindings.iter().any(|binding| binding.by.is_some());
        field.attributes = plan.setup.attributes().map(|(header, _)| Category::new(header, plan)).collect();
        let label_from_roster = roster.is_some_and(|roster| roster.label.is_some());
        field.label = (label_from_roster || bindings.iter().any(|binding| binding.label.is_some()))
            .then(|| Category::plain("name", true));
        let may_be_nobody =
            bindings.iter().all(|binding| binding.lanes.iter().all(|lane| binding.names[lane.competitor].1.is_none()));
        let mut entries = Self {
            from_roster: vec![false; field.attributes.len()],
            field,
            roster: None,
            label_from_roster,
            aliases: aliases(decisions)?,
            blanks: if may_be_nobody { plan.competitor().blanks.clone() } else { Vec::new() },
            redirect: Vec::new(),
            written: (roster.is_some() || !decisions.is_empty()).then(Vec::new),
            left_out: Names::new(plan.exact_names),
            pairs: HashMap::default(),
            namesakes,
            label_varies: None,
            from_feed: roster.is_some_and(|roster| roster.from_feed),
        };
        roster.map_or(Ok(()), |roster| entries.enrol(roster, plan))?;
        Ok(entries)
    }

    fn enrol(&mut self, roster: &Roster, plan: &Plan) -> Result<()> {
        let (sheet, field) = (&roster.sheet, &mut self.field);
        let cells = |column: usize| {
            let mut cells = Spellings::default();
            (0..sheet.rows()).for_each(|row| cells.push(sheet.raw(row, column)));
            cells
        };
        let mut ids = Vec::new();
        field.names.number(&cells(roster.competitor), &mut ids)?;
        if let Some(row) = (0..ids.len()).find(|&row| ids[row] as usize != row) {
            let error = match ids[row] {
                NOBODY => Error::input("the entry has no competitor").help("fill it in, or remove the row"),
                first => Error::input(format!(
                    "{} is on the roster twice: here and on line {}",
                    quoted(field.name(first)),
                    sheet.line(first as usize)
                )),
            };
            return Err(error.at(sheet.at(row, roster.competitor)));
        }
        let fill = |category: &mut Category, column: Option<usize>| {
            let Some(column) = column else { return Ok(false) };
            let mut ids = Vec::new();
            let fault = category.number(&cells(column), &mut ids)?;
            category.of = ids;
            fault.map_or(Ok(true), |(row, error)| Err(error.at(sheet.at(row, column))))
        };
        field.label.iter_mut().try_for_each(|label| fill(label, roster.label).map(drop))?;
        for category in field.by.iter_mut().filter(|_| !field.separate) {
            fill(category, roster.column(&category.header)?)?;
        }
        for (category, from_roster) in field.attributes.iter_mut().zip(&mut self.from_roster) {
            *from_roster = fill(category, roster.column(&category.header)?)?;
        }
        field.out = roster.kept(plan)?.into_iter().map(|kept| !kept).collect();
        self.roster = Some((sheet.rows(), sheet.location.clone()));
        self.admit(0)
    }

    /// Works out what the names from `first` on stand for.
    fn admit(&mut self, first: usize) -> Result<()> {
        if self.aliases.is_empty() && self.blanks.is_empty() {
            return Ok(());
        }
        for id in first as u32..self.field.names.len() as u32 {
            let text = self.field.names.get(id);
            let target = match self.aliases.get(&name::key(text)) {
                Some(target) => self.field.names.add(target)?,
                None if self.blanks.contains(&header_key(text)) => NOBODY,
                None => id,
            };
            if target != id {
                self.redirect.extend(self.redirect.len() as u32..=id);
                self.redirect[id as usize] = target;
                self.field.drop_name(id);
            }
        }
        Ok(())
    }

    pub(super) fn stands_for(&self, name: u32) -> u32 {
        self.redirect.get(name as usize).copied().unwrap_or(name)
    }

    /// Fills `ids` for the columns that name competitors, and takes note of what the rows say about them.
    pub(super) fn number(
        &mut self,
        binding: &Binding,
        batch: &Batch,
        ids: &mut [Vec<u32>],
        fault: &mut FirstFault,
    ) -> Result<()> {
        let mut columns: Vec<usize> =
            binding.lanes.iter().flat_map(|lane| [Some(lane.competitor), lane.opponent]).flatten().collect();
        columns.sort_unstable();
        columns.dedup();
        let mut values = Vec::new();
        if batch.left_out.len() > 0 {
            self.left_out.number(&batch.left_out, &mut values)?;
        }
        for &column in &columns {
            self.number_names(binding, batch, column, &mut ids[column], fault)?;
        }
        if let (Some(by), Some(source)) = (&mut self.field.by, &binding.by) {
            match *source {
                By::Source(ref name) => values = vec![by.values.add(name)?; batch.rows],
                By::Column(at) => by
                    .number(&batch.names[at], &mut values)?
                    .into_iter()
                    .for_each(|(row, error)| fault.note(row, || error.at(binding.at_name(batch.line(row), at)))),
            }
            for &column in &columns {
                for (id, &section) in ids[column].iter_mut().zip(&values).filter(|(id, _)| **id != NOBODY) {
                    *id = *self.pairs.entry((section, *id)).or_insert_with(|| {
                        self.field.person.push(*id);
                        by.of.push(section);
                        by.of.len() as u32 - 1
                    });
                }
            }
        }
        let entries = || columns.iter().flat_map(|&column| ids[column].iter().copied().enumerate());
        if let (Some(label), Some(at)) = (&mut self.field.label, binding.label) {
            label.number(&batch.names[at], &mut values)?;
            for (row, entry) in entries() {
                let differs = |held| name::key(label.values.get(held)) != name::key(label.values.get(values[row]));
                if self.label_varies.is_none()
                    && label.id(entry) != values[row]
                    && label.id(entry) != NOBODY
                    && values[row] != NOBODY
                    && differs(label.id(entry))
                    && self.aliases.is_empty()
                {
                    self.label_varies = Some((entry, values[row]));
                }
                label.set(entry, values[row]);
            }
        }
        let Field { attributes, names, person, .. } = &mut self.field;
        let from_results = attributes.iter_mut().zip(&self.from_roster).filter(|(_, from_roster)| !**from_roster);
        for ((category, _), &at) in from_results.zip(&binding.attributes) {
            if let Some((row, error)) = category.number(&batch.names[at], &mut values)? {
                fault.note(row, || error.at(binding.at_name(batch.line(row), at)));
            }
            for (row, entry) in entries() {
                if let Some(held) = category.set(entry, values[row]) {
                    let who = names.get(person.get(entry as usize).copied().unwrap_or(entry));
                    fault.note(row, || {
                        category.conflict(who, held, values[row]).at(binding.at_name(batch.line(row), at))
                    });
                }
            }
        }
        Ok(())
    }

    fn number_names(
        &mut self,
        binding: &Binding,
        batch: &Batch,
        column: usize,
        ids: &mut Vec<u32>,
        fault: &mut FirstFault,
    ) -> Result<()> {
        let known = self.field.names.len();
        match self.namesakes {
            true => self.field.names.number_apart(&batch.names[column], ids)?,
            false => self.field.names.number(&batch.names[column], ids)?,
        }
        self.admit(known)?;
        if let Some(written) = &mut self.written {
            written.resize(self.field.names.len(), false);
            ids.iter().filter(|&&id| id != NOBODY).for_each(|&id| written[id as usize] = true);
        }
        if !self.redirect.is_empty() {
            ids.iter_mut().for_each(|id| *id = self.stands_for(*id));
        }
        if let Some((size, roster)) = &self.roster
            && let Some(row) = ids.iter().position(|&id| id != NOBODY && id as usize >= *size)
        {
            let name = self.field.names.get(ids[row]);
            fault.note(row, || {
                Error::input(format!("{} is not on the roster, {roster}", quoted(name)))
                    .maybe_help(did_you_mean(name, self.field.names.iter().take(*size)))
                    .help("correct the spelling, add a same_as decision, or add them to the roster")
                    .maybe_help(binding.label.map(|_| {
                        "if the roster goes by another column, name it with --column competitor=HEADER".to_owned()
                    }))
                    .at(binding.at_name(batch.line(row), column))
            });
        }
        Ok(())
    }

    /// An id that never repeats while names do is the id of the row.
    pub(super) fn check_row_ids(&self, bindings: &[Binding], rows: u64) -> Result<()> {
        let Some(binding) = bindings.iter().find(|_| self.field.names.len() as u64 == rows && self.roster.is_none())
        else {
            return Ok(());
        };
        let (Some(rival), Some(chosen)) = (&binding.rival, binding.competitor_header()) else { return Ok(()) };
        let option = |header: &str| format!("--column {}", pasteable(&format!("competitor={header}")));
        Err(Error::input(format!(
            "{} never repeats while {} does, so it may number the rows and not the competitors",
            quoted(chosen),
            quoted(rival)
        ))
        .help(format!("say which is the competitor: {} or {}", option(rival), option(chosen)))
        .at(binding.location.clone()))
    }

    /// Whether a name is in the results or on the roster, and not only in a decision.
    pub(super) fn is_written(&self, name: u32) -> bool {
        self.roster.as_ref().is_some_and(|(size, _)| (name as usize) < *size)
            || self.written.iter().any(|written| written.get(name as usize) == Some(&true))
    }

    pub(super) fn was_left_out(&self, name: &str) -> bool {
        self.left_out.find(name).is_some()
    }

    /// Once all is read: gives an entry to those on the roster who have none, and warns of what needs a look.
    pub(super) fn complete(&mut self, warnings: &mut Vec<Warning>) -> Result<()> {
        let field = &mut self.field;
        for (first, other) in field.names.variants() {
            warnings.push(Warning::new(format!(
                "{} and {} were taken to be one competitor; --set exact_names=true keeps them apart",
                quoted(first),
                quoted(other)
            )));
        }
        if let Some(((entry, other), label)) = self.label_varies.and_then(|varies| Some((varies, field.label.take()?)))
        {
            let (who, one, other) =
                (quoted(field.name(entry)), quoted(label.text(entry)), quoted(label.values.get(other)));
            warnings.push(Warning::new(format!("{who} is both {one} and {other}, so names are not shown; if they are different competitors, choose another column with --column competitor=HEADER")));
        }
        if let (Some((size, _)), Some(by), true) = (&self.roster, &mut field.by, field.separate) {
            let mut entered = vec![false; field.names.len()];
            field.person.iter().for_each(|&person| entered[person as usize] = true);
            field.person.extend((0..*size as u32).filter(|&person| !entered[person as usize]));
            by.of.resize(field.person.len(), NOBODY);
            let categories = field
                .attributes
                .iter_mut()
                .zip(self.from_roster.iter().copied())
                .chain(field.label.iter_mut().zip([self.label_from_roster]));
            for (category, _) in categories.filter(|(_, from_roster)| *from_roster) {
                category.of = field.person.iter().map(|&person| category.id(person)).collect();
            }
        }
        let field = &self.field;
        for category in field.by.iter().chain(&field.attributes) {
            let blank = listed(
                field.listed().filter(|&entry| category.id(entry) == NOBODY).map(|entry| field.quoted(entry)),
                10,
            );
            if !blank.is_empty() {
                warnings.push(Warning::new(format!(
                    "{} is blank, so these have no rank by it: {blank}",
                    quoted(&category.header)
                )));
            }
        }
        Ok(())
    }

    /// The field, and the entries that only the roster has.
    pub(super) fn into_field(mut self) -> (Field, Vec<u32>) {
        let mut absent = Vec::new();
        if let (Some(written), Some(_), false) = (&self.written, &self.roster, self.from_feed) {
            let mut present = vec![false; self.field.names.len()];
            let names =
                (0..written.len() as u32).filter(|&name| written[name as usize]).map(|name| self.stands_for(name));
            names.filter(|&name| name != NOBODY).for_each(|name| present[name as usize] = true);
            absent.extend(self.field.listed().filter(|&entry| !present[self.field.person(entry) as usize]));
        }
        // Sorting needs the room more than a later look-up needs the speed.
        if self.field.names.len() > 100_000 {
            self.field.names.close();
        }
        (self.field, absent)
    }
}
