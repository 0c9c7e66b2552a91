//! What a role is called in a sentence.

use crate::Language;
use crate::message::Argument;

/// The role's name, or its label in a language that has another word for it.
pub(super) fn role_word(name: &str) -> Argument {
    let mut words = vec![(String::new(), name.to_owned())];
    for language in Language::all().filter(|language| *language != Language::default()) {
        if let Some(label) = language.own(&format!("labels.{name}")) {
            words.push((language.code().to_owned(), label.to_lowercase()));
        }
    }
    Argument::Translated(words)
}
