//! Errors and warnings, as values.

use std::fmt;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be opened or read.
    Io,
    /// A mistake in a rules file.
    Rules,
    /// A parameter or an option that makes no sense, or that does not fit the input.
    Usage,
    /// Something in the results, the roster, the decisions or a published table.
    Input,
    /// The input is past one of the documented limits.
    Limit,
}

/// Why there are no standings. Displayed, it says where, what, and what to do.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    location: Option<Location>,
    excerpt: Option<String>,
    help: Vec<String>,
}

/// A place in an input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Location {
    pub(crate) file: String,
    pub(crate) sheet: Option<String>,
    pub(crate) line: Option<u64>,
    /// The position from 0, and the header.
    pub(crate) column: Option<(usize, String)>,
}

impl Location {
    pub(crate) fn file(name: &str) -> Self {
        Self { file: name.to_owned(), ..Self::default() }
    }

    /// The file's name without its folder and extension.
    pub(crate) fn stem(&self) -> String {
        std::path::Path::new(&self.file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn line(&self, line: u64) -> Self {
        Self { line: Some(line), ..self.clone() }
    }

    pub(crate) fn cell(&self, line: u64, column: usize, header: &str) -> Self {
        Self { column: Some((column, header.chars().take(80).collect())), ..self.line(line) }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(sheet) = &self.sheet {
            write!(f, ", sheet {}", quoted(sheet))?;
        }
        match (self.line, &self.column, &self.sheet) {
            (Some(line), Some((at, header)), Some(_)) => write!(f, ", cell {}{line} ({header})", letters(*at)),
            (Some(line), None, Some(_)) => write!(f, ", row {line}"),
            (Some(line), Some((at, header)), None) => write!(f, ", line {line}, column {} ({header})", at + 1),
            (Some(line), None, None) => write!(f, ", line {line}"),
            (None, ..) => Ok(()),
        }
    }
}

/// A spreadsheet's name for a column: A, B, ..., AA.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), location: None, excerpt: None, help: Vec::new() }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn io(error: &std::io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot be read: {error}"))
    }

    pub(crate) fn at(mut self, location: Location) -> Self {
        self.0.location = Some(location);
        self
    }

    /// Blocks are parsed before their file and their first line's number are known.
    pub(crate) fn within(mut self, file: &Location, lines_before: u64) -> Self {
        let at = self.0.location.take().unwrap_or_default();
        self.at(Location { line: at.line.map(|line| line + lines_before), column: at.column, ..file.clone() })
    }

    pub(crate) fn excerpt(mut self, excerpt: String) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        self.maybe_help(Some(help.into()))
    }

    pub(crate) fn maybe_help(mut self, help: Option<String>) -> Self {
        self.0.help.extend(help);
        self
    }

    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The name of the input at fault.
    pub fn file(&self) -> Option<&str> {
        Some(&self.0.location.as_ref()?.file)
    }

    /// The line, or the row of a sheet, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.location.as_ref()?.line
    }

    /// The header of the column at fault.
    pub fn column(&self) -> Option<&str> {
        Some(&self.0.location.as_ref()?.column.as_ref()?.1)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, location, excerpt, help, .. } = &*self.0;
        let mut text = location.as_ref().map_or_else(|| message.clone(), |at| format!("{at}: {message}"));
        text.extend(excerpt.iter().map(|excerpt| format!("\n{excerpt}")));
        text.extend(help.iter().map(|help| format!("\n  help: {help}")));
        f.write_str(&harmless(&text))
    }
}

impl std::error::Error for Error {}

/// Something that did not stop the run, but that a careful person would want to look at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    text: String,
    note: bool,
}

impl Warning {
    pub(crate) fn new(text: impl AsRef<str>) -> Self {
        Self { text: harmless(text.as_ref()), note: false }
    }

    pub(crate) fn note(text: impl AsRef<str>) -> Self {
        Self { note: true, ..Self::new(text) }
    }

    /// Whether this only reports a choice that was made, such as which column is the competitor.
    pub fn is_note(&self) -> bool {
        self.note
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A control code made visible, so that it cannot act on a terminal.
pub(crate) fn visible(c: char) -> char {
    match c {
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32).unwrap_or('\u{fffd}'),
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    }
}

fn harmless(text: &str) -> String {
    text.chars().map(|c| if c == '\n' { c } else { visible(c) }).collect()
}

/// A user's value inside a message: in quotes, on one line, and cut short if long.
pub(crate) fn quoted(value: &str) -> String {
    let mut shown: String = value.chars().take(80).map(visible).collect();
    if value.chars().nth(80).is_some() {
        shown.push('…');
    }
    format!("\"{shown}\"")
}

/// "a, b, c", or the first few and how many more.
pub(crate) fn listed<T: fmt::Display>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// An option's value as a shell needs it, ready to paste.
pub(crate) fn pasteable(value: &str) -> String {
    if value.chars().all(|c| c.is_alphanumeric() || "=_-.,".contains(c)) {
        value.to_owned()
    } else {
        format!("'{}'", value.replace('\'', "'\\''"))
    }
}
