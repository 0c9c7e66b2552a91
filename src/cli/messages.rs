//! What goes to standard error.

use standings::Warning;
use std::fmt::Display;
use std::io::Write;

fn say(kind: &str, colour: u8, message: &dyn Display) {
    let message: String =
        message.to_string().chars().map(|c| if c.is_control() && c != '\n' { '\u{fffd}' } else { c }).collect();
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(anstream::stderr(), "\x1b[1;{colour}m{kind}:\x1b[0m {message}");
}

pub(crate) fn error(error: &dyn Display) {
    say("error", 31, error);
}

pub(crate) fn note(note: &dyn Display) {
    say("note", 36, note);
}

pub(crate) fn warnings<'a>(warnings: impl IntoIterator<Item = &'a Warning>) {
    for warning in warnings {
        if warning.is_note() { note(warning) } else { say("warning", 33, warning) }
    }
}
