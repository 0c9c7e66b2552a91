//! `standings._native`: the library, for the Python code in `standings/` to call. None of it is public.

mod arrow;
mod column;
mod messages;
mod ranked;
mod source;

use column::Column;
use messages::Speaker;
use pyo3::prelude::*;
use ranked::Ranked;
use source::Source;
use standings::{Competition, Language, Rules};
use std::path::{Path, PathBuf};

/// `options` are named as on the command line.
#[pyfunction]
fn rank(
    py: Python<'_>,
    rules: PathBuf,
    results: Vec<Source>,
    roster: Option<Source>,
    decisions: Option<Source>,
    options: Vec<(String, String)>,
    lang: &str,
) -> PyResult<Ranked> {
    let language = Language::from_code(lang).map_err(|error| Speaker::default().error(&error))?;
    let speaker = Speaker { language };
    if let Some(path) = source::given_twice(&results) {
        return Err(speaker.refusal("given-twice", "command.file-twice", path));
    }

    let mut files: Vec<PathBuf> = results.iter().chain(&roster).chain(&decisions).filter_map(Source::file).collect();
    let standings = compute(py, || {
        let sport = if is_rules_file(&rules) {
            files.push(rules.clone());
            Rules::from_file(&rules)?
        } else {
            Rules::built_in(&rules.to_string_lossy())?
        };
        files.extend(sport.files().map(|path| standings::Input::split_sheet(path).0.to_owned()));

        let mut competition = Competition::new(sport);
        for table in results {
            competition = competition.results(table.input());
        }
        if let Some(table) = roster {
            competition = competition.roster(table.input());
        }
        if let Some(table) = decisions {
            competition = competition.decisions(table.input());
        }
        for (name, value) in &options {
            competition = competition.option(name, value);
        }
        competition.rank()
    })?;
    Ranked::new(standings.map_err(|error| speaker.error(&error))?, speaker, &files)
}

fn is_rules_file(rules: &Path) -> bool {
    let is_built_in = Rules::built_in_names().any(|name| rules == Path::new(name));
    !is_built_in && (rules.is_file() || rules.extension().is_some() || rules.components().count() > 1)
}

/// Does the library's work while other Python threads run.
///
/// The pool lasts for this call alone. A lasting one would have no threads in a child that `multiprocessing` forks.
fn compute<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(8 << 20).build().map_err(std::io::Error::other)?;
    Ok(py.detach(|| pool.install(work)))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Column>()?;
    module.add_class::<Ranked>()?;
    module.add_function(wrap_pyfunction!(rank, module)?)
}
