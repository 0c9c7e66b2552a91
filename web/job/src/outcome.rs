//! What a session answers, in the job's language.

use crate::decisions;
use crate::job::Setting;
use crate::reading::Reading;
use serde::Serialize;
use standings::{Description, Diagnostic, Error, Hint, Language, Rules, Severity};

#[derive(Debug, Serialize)]
pub(crate) struct Outcome {
    pub(crate) ranked: bool,
    pub(crate) form: Option<Form>,
    pub(crate) readings: Vec<Reading>,
    pub(crate) events: Vec<String>,
    pub(crate) messages: Vec<Message>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Form {
    name: String,
    about: String,
    text: String,
    #[serde(flatten)]
    description: Description,
}

impl Form {
    pub(crate) fn of(rules: &Rules, language: Language) -> Result<Self, Error> {
        let (name, about, text) = (rules.name().to_owned(), rules.about().to_owned(), rules.text().to_owned());
        Ok(Self { name, about, text, description: rules.describe(language)? })
    }
}

/// An error, a warning or a note.
#[derive(Debug, Default, Serialize)]
pub struct Message {
    severity: &'static str,
    code: &'static str,
    text: String,
    file: Option<String>,
    sheet: Option<String>,
    line: Option<u64>,
    column: Option<usize>,
    header: Option<String>,
    excerpt: Option<String>,
    /// The position in the job of the decision that it is about.
    decision: Option<usize>,
    hints: Vec<Advice>,
}

#[derive(Debug, Serialize)]
struct Advice {
    text: String,
    fixes: Vec<Setting>,
}

impl Message {
    pub(crate) fn of(diagnostic: &Diagnostic, language: Language) -> Self {
        let advice = |hint: &Hint| Advice {
            text: hint.text(language),
            fixes: hint.fixes().iter().map(|fix| (fix.option().to_owned(), fix.value().to_owned())).collect(),
        };
        let mut hints: Vec<Advice> = diagnostic.hints().iter().map(advice).collect();
        if let Some(file) = diagnostic.file() {
            // Only on a command line does a sheet follow its file's name.
            hints.retain(|hint| !hint.text.contains(&format!("{file}#")));
        }
        let is_of_decisions = diagnostic.file() == Some(decisions::NAME);
        Self {
            severity: match diagnostic.severity() {
                Severity::Error => "error",
                Severity::Note => "note",
                _ => "warning",
            },
            code: diagnostic.code(),
            text: diagnostic.text(language),
            file: diagnostic.file().filter(|_| !is_of_decisions).map(str::to_owned),
            sheet: diagnostic.sheet().map(str::to_owned),
            line: diagnostic.line(),
            column: diagnostic.column().map(|(at, _)| at),
            header: diagnostic.column().map(|(_, header)| header.to_owned()),
            excerpt: diagnostic.excerpt().map(str::to_owned),
            decision: diagnostic.line().filter(|_| is_of_decisions).and_then(decisions::on_line),
            hints,
        }
    }

    /// An error of the job's own, whose words are under `[app.job]` in `lang/`.
    pub(crate) fn own(code: &'static str, value: &str, language: Language) -> Self {
        let text = language.say(&format!("app.job.{code}"), &[("value", &value)]);
        Self { severity: "error", code, text, ..Self::default() }
    }
}
