//! Rules files: TOML, checked once into a [`Plan`].

mod attempts;
mod awards;
mod criteria;
pub(crate) mod formula;
mod layouts;
mod measures;
mod node;
mod parameters;
pub(crate) mod pattern;
mod plan;
mod roles;
mod scoring;
mod setup;

pub(crate) use attempts::Attempts;
pub(crate) use awards::Test;
pub(crate) use criteria::{Criterion, Direction, MiniTable, Rule, Ties};
pub(crate) use layouts::{Layout, Source};
pub(crate) use measures::{Fold, Measure, Method};
pub(crate) use plan::Plan;
pub(crate) use roles::{Kind, Others, Role, RoleId, Word};
pub(crate) use scoring::{Places, Points, Repeated};
pub(crate) use setup::{Bands, Filter, Setup};

use crate::error::{Error, ErrorKind, Location, Result, listed, quoted};
use crate::limits;
use crate::value::name::did_you_mean;
use node::Node;
use std::io::Read;
use std::path::{Path, PathBuf};

const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));
const VERSION: u64 = 1;

/// The rules of a sport: a built-in, or a TOML file of your own.
#[derive(Clone, Debug)]
pub struct Rules {
    text: String,
    /// The file merged over whatever it extends, with its parameters still in place.
    tree: Node,
    /// Where the file's own paths start from.
    folder: PathBuf,
    name: String,
    about: String,
    files: Vec<PathBuf>,
}

impl Rules {
    /// The names of the built-in rules.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// The built-in rules of this name, such as `medals`, `race` or `contest`.
    pub fn built_in(name: &str) -> Result<Self> {
        match built_in_text(name) {
            Some(text) => Self::check(name, text, PathBuf::new()),
            None => Err(Error::usage(format!("there are no built-in rules named {}", quoted(name)))
                .maybe_help(did_you_mean(name, Self::built_in_names()))
                .help(format!("give the path of a rules file, or one of: {}", listed(Self::built_in_names(), 99)))),
        }
    }

    /// Reads and checks a rules file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(limits::RULES_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::io(&error).at(Location::file(&name)))?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed && bytes.len() <= limits::RULES_BYTES {
            let line = text.split('\u{fffd}').next().unwrap_or_default().matches('\n').count() as u64 + 1;
            let error = Error::new(ErrorKind::Rules, "this is not UTF-8 text").help("save the rules file as UTF-8");
            return Err(error.at(Location::file(&name).line(line)));
        }
        Self::check(&name, &text, path.parent().map(Path::to_owned).unwrap_or_default())
    }

    /// Checks the text of a rules file.
    pub fn parse(text: &str) -> Result<Self> {
        Self::check("rules", text, PathBuf::new())
    }

    /// The name that the file gives itself, or else the file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's one-line description. It may be empty.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// The TOML text, comments included.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The roster and decisions that the file's `[setup]` names.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    fn check(origin: &str, text: &str, folder: PathBuf) -> Result<Self> {
        let tree = load(origin, text)?;
        let Plan { name, about, setup, .. } = Plan::check(&tree, None, &folder)?;
        let name =
            name.unwrap_or_else(|| Path::new(origin).file_stem().unwrap_or_default().to_string_lossy().into_owned());
        let files = setup.roster.into_iter().chain(setup.decisions).collect();
        Ok(Self { text: text.to_owned(), tree, folder, name, about, files })
    }

    /// The plan, with these parameters set.
    pub(crate) fn plan(&self, settings: &[(String, String)]) -> Result<Plan> {
        let mut plan = Plan::check(&self.tree, Some(settings), &self.folder)?;
        plan.name = Some(self.name.clone());
        Ok(plan)
    }
}

fn built_in_text(name: &str) -> Option<&'static str> {
    BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| *text)
}

fn load(origin: &str, text: &str) -> Result<Node> {
    if text.len() > limits::RULES_BYTES {
        return Err(Error::limit("a rules file may be 1 MiB at most").at(Location::file(origin)));
    }
    let own = Node::parse(origin, text)?;
    // The version comes first: a later one may have keys that this program would call mistakes.
    let Some(version) = own.get("version") else {
        return Err(own.error("the file does not give its version").help("start it with the line: version = 1"));
    };
    match version.count()? {
        VERSION => {}
        0 => return Err(version.error("there is no version 0").help("write: version = 1")),
        later => {
            let error =
                version.error(format!("these rules are version {later}, and this program reads version {VERSION}"));
            return Err(error.help("install a newer release of standings"));
        }
    }
    let tree = match own.get("extends") {
        None => own.clone(),
        Some(parent) => {
            let (name, text) = BUILT_IN[parent.choice(Rules::built_in_names())?];
            own.over(load(name, text)?)
        }
    };
    parameters::check_used(&own, &tree)?;
    Ok(tree)
}
