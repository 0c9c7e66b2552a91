//! What goes to standard error, and the language that it is in.

use standings::{Language, Warning};
use std::error::Error;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::OnceLock;

static LANGUAGE: OnceLock<Language> = OnceLock::new();

/// The first call settles the language for the rest of the run.
pub(crate) fn set_language(language: Language) {
    LANGUAGE.get_or_init(|| language);
}

/// That of `--lang`.
pub(crate) fn language() -> Language {
    LANGUAGE.get().copied().unwrap_or_default()
}

/// A phrase of `lang/` in the language of the run. The values are made safe for a terminal, and kept to one line.
pub(crate) fn say(key: &str, values: &[(&str, &dyn Display)]) -> String {
    let texts: Vec<String> = values.iter().map(|(_, value)| harmless(&value.to_string()).replace('\n', "␊")).collect();
    let values: Vec<(&str, &dyn Display)> =
        values.iter().zip(&texts).map(|((name, _), text)| (*name, text as &dyn Display)).collect();
    language().say(key, &values)
}

/// Replaces the control codes other than a line's end, and the marks that reorder text.
pub(crate) fn harmless(text: &str) -> String {
    let acts = |c: char| {
        c.is_control() && c != '\n'
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(acts, "\u{fffd}")
}

/// A failure in the command's own words.
#[derive(Debug)]
pub(crate) struct Refusal(String);

impl Refusal {
    /// `key` is under `[command]` in `lang/`.
    pub(crate) fn new(key: &str, values: &[(&str, &dyn Display)]) -> Self {
        Self(say(&format!("command.{key}"), values))
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for Refusal {}

/// Any failure in the language of the run. The library's errors may come wrapped in those of a writer.
pub(crate) fn describe(failure: &(dyn Error + 'static)) -> String {
    if let Some(error) = failure.downcast_ref::<standings::Error>() {
        return error.diagnostic().report(language());
    }
    match failure.downcast_ref::<io::Error>().and_then(io::Error::get_ref) {
        Some(inner) => describe(inner),
        None => failure.to_string(),
    }
}

fn print(kind: &str, colour: u8, message: &dyn Display) {
    let (kind, message) = (say(kind, &[]), harmless(&message.to_string()));
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(anstream::stderr(), "\x1b[1;{colour}m{kind}:\x1b[0m {message}");
}

pub(crate) fn error(error: &dyn Display) {
    print("command.error", 31, error);
}

pub(crate) fn note(note: &dyn Display) {
    print("command.note", 36, note);
}

pub(crate) fn warnings<'a>(warnings: impl IntoIterator<Item = &'a Warning>) {
    for warning in warnings {
        let report = warning.diagnostic().report(language());
        if warning.is_note() { note(&report) } else { print("command.warning", 33, &report) }
    }
}
