//! What a session is asked.

use serde::{Deserialize, Serialize};
use standings::{Error, Language, Rules, View};

/// An option as the command names it, without its dashes, and its value. A switch has the value `true`.
pub(crate) type Setting = (String, String);

/// The options that change only what is shown, so that the standings need not be worked out again.
const OF_THE_VIEW: [&str; 7] = ["top", "why", "detail", "title", "note", "hide", "short-names"];

/// Everything that makes a table.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Job {
    /// The sport.
    pub rules: RulesSource,
    /// The results.
    pub results: Vec<Source>,
    /// The entry list.
    pub roster: Option<Source>,
    /// The officials' decisions.
    pub decisions: Vec<Decision>,
    /// Options by their names on the command line, such as `("by", "level")`.
    pub options: Vec<Setting>,
    /// The code of the language to answer in.
    pub language: String,
}

/// Where the rules come from.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RulesSource {
    /// The name of built-in rules.
    BuiltIn(String),
    /// The text of a rules file.
    Text(String),
}

/// One of the session's files, or one sheet of it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Source {
    /// The name that it was added under.
    pub name: String,
    /// Without one, the sheet that has the columns is read.
    pub sheet: Option<String>,
}

/// A row of a decisions file, as it is written there.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Decision {
    /// Whom it is about.
    pub competitor: String,
    /// Its kind, such as `penalty`.
    pub decision: String,
    /// Its value, if its kind has one.
    pub value: String,
    /// Why it was taken.
    pub reason: String,
    /// The one event that it touches, if any.
    pub event: String,
    /// Any other columns, by header. They tell which table is meant, or which namesake.
    pub others: Vec<(String, String)>,
}

/// What is wanted of a [`Job`].
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
pub enum Question {
    /// The built-in rules.
    Sports,
    /// The built-in rules that can read the results, the likeliest first.
    Fits,
    /// What a form needs to know of the rules.
    Describe,
    /// Whether there are standings, how the files were read, and every message.
    Rank,
    /// Some rows of the table, as people read them.
    Excerpt {
        /// Words to search for.
        find: String,
        /// How many of the rows found to pass over.
        skip: usize,
        /// How many to give.
        take: usize,
    },
    /// Why one competitor stands where they do, or why one of two is ahead.
    Explain {
        /// One name, or two.
        who: Vec<String>,
    },
    /// What a published table has wrong.
    Audit {
        /// The published table.
        against: Source,
        /// It lists only this many ranks.
        top: Option<u32>,
    },
    /// The standings as a file.
    Write {
        /// A format's name, such as `xlsx`.
        format: String,
    },
    /// The job's set-up as a rules file, and its decisions as a decisions file.
    Save {
        /// The name by which the rules file refers to the other.
        decisions_file: String,
    },
    /// A rules file, taken apart into rules and options.
    OpenSetup {
        /// The name that it was added under.
        file: String,
    },
    /// The decisions in a file, or nothing if it is some other table.
    OpenDecisions {
        /// The file.
        file: Source,
    },
}

impl RulesSource {
    pub(crate) fn load(&self) -> Result<Rules, Error> {
        match self {
            Self::BuiltIn(name) => Rules::built_in(name),
            Self::Text(text) => Rules::parse(text),
        }
    }
}

impl Job {
    pub(crate) fn language(&self) -> Language {
        Language::from_code(&self.language).unwrap_or_default()
    }

    pub(crate) fn values<'a>(&'a self, option: &'a str) -> impl Iterator<Item = &'a str> {
        self.options.iter().filter(move |(name, _)| name == option).map(|(_, value)| value.as_str())
    }

    /// The part of the job that the standings depend on.
    pub(crate) fn without_view(&self) -> Self {
        let mut job = Self { language: String::new(), ..self.clone() };
        job.options.retain(|(name, _)| !OF_THE_VIEW.contains(&name.as_str()));
        job
    }

    /// `Err` is a value of `top` that is not a rank.
    pub(crate) fn view(&self) -> Result<View, &str> {
        let mut view = View::new().language(self.language());
        for (name, value) in &self.options {
            view = match name.as_str() {
                "top" => view.top(value.parse().ok().filter(|&ranks| ranks > 0).ok_or(value.as_str())?),
                "why" => view.why(value == "true"),
                "detail" => view.detail(value == "true"),
                "short-names" => view.short_names(value == "true"),
                "title" => view.title(value),
                "note" => view.note(value),
                "hide" => value.split(',').map(str::trim).fold(view, View::hide),
                _ => view,
            };
        }
        Ok(view)
    }
}
