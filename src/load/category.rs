//! A column that says something of the competitor: a name, a level, an age band, a team.

use crate::error::{Error, Result, quoted};
use crate::rules::{Bands, Plan};
use crate::value::NOBODY;
use crate::value::name::header_key;
use crate::value::names::Names;
use crate::value::number::{self, Decimal};
use crate::value::spellings::Spellings;

#[derive(Clone, Debug)]
pub(crate) struct Category {
    pub(crate) header: String,
    pub(crate) values: Names,
    /// By entry. It may be short: the rest are blank.
    pub(crate) of: Vec<u32>,
    /// The bands, the cells met, and the band of each.
    banding: Option<(Bands, Names, Vec<u32>)>,
}

impl Category {
    pub(crate) fn new(header: &str, plan: &Plan) -> Self {
        let bands = plan.setup.bands.iter().find(|bands| header_key(&bands.header) == header_key(header));
        let banding = bands.map(|bands| (bands.clone(), Names::new(true), Vec::new()));
        Self { banding, ..Self::plain(header, plan.exact_names) }
    }

    pub(crate) fn plain(header: &str, exact: bool) -> Self {
        Self { header: header.trim().to_owned(), values: Names::new(exact), of: Vec::new(), banding: None }
    }

    #[inline]
    pub(crate) fn id(&self, entry: u32) -> u32 {
        self.of.get(entry as usize).copied().unwrap_or(NOBODY)
    }

    pub(crate) fn text(&self, entry: u32) -> &str {
        self.values.get(self.id(entry))
    }

    /// Gives an entry its value. Returns the other one, if it has one already.
    pub(crate) fn set(&mut self, entry: u32, value: u32) -> Option<u32> {
        if entry == NOBODY || value == NOBODY {
            return None;
        }
        if self.of.len() <= entry as usize {
            self.of.resize(entry as usize + 1, NOBODY);
        }
        let held = &mut self.of[entry as usize];
        if *held == NOBODY {
            *held = value;
        }
        (*held != value).then_some(*held)
    }

    /// Numbers a column's cells. Returns the first row that cannot be put in a band, with its error.
    pub(crate) fn number(&mut self, cells: &Spellings, ids: &mut Vec<u32>) -> Result<Option<(usize, Error)>> {
        let Some((bands, met, band_of)) = &mut self.banding else {
            return self.values.number(cells, ids).map(|()| None);
        };
        met.number(cells, ids)?;
        for cell in (band_of.len()..met.len()).map(|id| met.get(id as u32)) {
            let value = number::parse(cell, Decimal::Dot).or_else(|_| number::parse(cell, Decimal::Comma));
            band_of.push(value.map_or(Ok(NOBODY), |value| self.values.add(&bands.label(value.value)))?);
        }
        let unbanded =
            |&id: &u32| id != NOBODY && band_of[id as usize] == NOBODY && !crate::value::name::is_blank(met.get(id));
        let fault = ids.iter().position(unbanded).map(|row| {
            (
                row,
                Error::input(format!("{} is not a number, so it has no band", quoted(met.get(ids[row]))))
                    .help("correct the cell, or leave it empty"),
            )
        });
        ids.iter_mut().for_each(|id| *id = band_of.get(*id as usize).copied().unwrap_or(NOBODY));
        Ok(fault)
    }

    pub(crate) fn conflict(&self, who: &str, held: u32, value: u32) -> Error {
        let (held, value) = (quoted(self.values.get(held)), quoted(self.values.get(value)));
        Error::input(format!("{} has both {held} and {value} as {}", quoted(who), self.header))
            .help("a competitor can be in only one; correct the cell, or give the column in a roster")
            .help(format!(
                "to credit each result to its own {0}, use --column {1}",
                self.header,
                crate::error::pasteable(&format!("competitor={}", self.header))
            ))
    }
}
