//! Answers questions about jobs.

use crate::files::Files;
use crate::job::{Job, Question, Source};
use crate::outcome::{Form, Message, Outcome};
use crate::reading::Reading;
use crate::{decisions, setup};
use serde::Serialize;
use serde_json::json;
use standings::{Account, Competition, Error, Format, Input, Language, Rules, Standings, Survey, View, Warning};
use std::io::Cursor;
use std::sync::Arc;

/// Where several rules fit a file equally well, the plainest sport is the likeliest.
const PLAINEST: [&str; 5] = ["contest", "race", "series", "league", "medals"];
/// Several files of up to this size in all are ranked under each of the rules that fit the first.
const TRIAL_BYTES: usize = 1 << 20;

/// What a [`Session`] answers. As JSON it is `{"answer": ...}` or `{"refusal": ...}`.
#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// The answer to any question but [`Question::Write`].
    Answer(serde_json::Value),
    /// A written file.
    File(Vec<u8>),
    /// Why there is no answer.
    Refusal(Box<Message>),
}

enum Failure {
    Library(Error),
    /// A code, and the value at fault.
    Own(&'static str, String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

struct Run {
    job: Job,
    standings: Result<Standings, Error>,
    account: Account,
}

/// Files, and the last standings made from them.
pub struct Session {
    files: Files,
    last: Option<Run>,
    built_in: Vec<Rules>,
    report_progress: fn(f64),
}

impl Session {
    /// `report_progress` is told, now and then, what share of the results has been read.
    pub fn new(report_progress: fn(f64)) -> Self {
        Self { files: Files::default(), last: None, built_in: Vec::new(), report_progress }
    }

    /// Adds a file, in place of any of the same name.
    pub fn add_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.drop_file(name);
        self.files.0.insert(name.to_owned(), Arc::new(bytes));
    }

    /// Forgets a file, and anything made from it.
    pub fn drop_file(&mut self, name: &str) {
        self.files.0.remove(name);
        self.last.take_if(|Run { job, .. }| job.results.iter().chain(&job.roster).any(|source| source.name == name));
    }

    /// Answers a question.
    pub fn ask(&mut self, job: &Job, question: &Question) -> Reply {
        self.answer(job, question).unwrap_or_else(|failure| {
            Reply::Refusal(Box::new(match failure {
                Failure::Library(error) => Message::of(error.diagnostic(), job.language()),
                Failure::Own(code, value) => Message::own(code, &value, job.language()),
            }))
        })
    }

    fn answer(&mut self, job: &Job, question: &Question) -> Result<Reply, Failure> {
        let language = job.language();
        Ok(Reply::Answer(match question {
            Question::Sports => {
                self.built_in()?.iter().map(|rules| json!({ "name": rules.name(), "about": rules.about() })).collect()
            }
            Question::Fits => json!(self.fitting(job)?),
            Question::Describe => json!(Form::of(&job.rules.load()?, language)?),
            Question::Rank => json!(self.outcome(job)),
            Question::Excerpt { find, skip, take } => {
                json!(self.standings(job)?.excerpt(&view(job)?, find, *skip..skip.saturating_add(*take))?)
            }
            Question::Explain { who } => json!(match &who[..] {
                [one, other] => self.standings(job)?.compare(one, other)?.text(language),
                _ => self.standings(job)?.explain(&who.concat())?.text(language),
            }),
            Question::Audit { against, top } => {
                let published = self.files.input(against, None);
                let audit = self.standings(job)?.check(published, *top)?;
                let (text, messages) = (audit.text(language), messages(audit.warnings(), job));
                json!({ "text": text, "differences": audit.differences().len(), "messages": messages })
            }
            Question::Write { format } => return self.write(job, format).map(Reply::File),
            Question::Save { decisions_file } => {
                let parameters = job.rules.load()?.describe(language)?.parameters;
                let rules = setup::save(job, &parameters, decisions_file);
                let rules = rules.ok_or(Failure::Own("cannot-save", String::new()))?;
                Rules::parse(&rules)?;
                json!({ "rules": rules, "decisions": decisions::file(job) })
            }
            Question::OpenSetup { file } => {
                let text = self.files.0.get(file).and_then(|bytes| str::from_utf8(bytes).ok());
                let text = text.ok_or_else(|| Failure::Own("not-rules", file.clone()))?.trim_start_matches('\u{feff}');
                json!(setup::open(text, &Rules::parse(text)?.describe(language)?.parameters))
            }
            Question::OpenDecisions { file } => {
                let rows = self.input(file, job).decision_rows(&job.rules.load()?)?;
                json!(rows.map(|rows| decisions::from_rows(&rows)))
            }
        }))
    }

    fn built_in(&mut self) -> Result<&[Rules], Error> {
        if self.built_in.is_empty() {
            let others = Rules::built_in_names().filter(|name| !PLAINEST.contains(name));
            self.built_in = PLAINEST.into_iter().chain(others).map(Rules::built_in).collect::<Result<_, _>>()?;
        }
        Ok(&self.built_in)
    }

    /// A file to be looked at outside a competition, in the encoding that the job gives it.
    fn input(&self, source: &Source, job: &Job) -> Input {
        let mut input = self.files.input(source, None);
        for value in job.values("encoding") {
            match value.rsplit_once('=') {
                Some((file, _)) if file != source.name => {}
                Some((_, label)) => input = input.encoding(label),
                None => input = input.encoding(value),
            }
        }
        input
    }

    fn fitting(&mut self, job: &Job) -> Result<Vec<&str>, Error> {
        self.built_in()?;
        let Some(first) = job.results.first() else { return Ok(Vec::new()) };
        // A file that cannot be read fits nothing. Ranking it will say why.
        let Survey { headers, mut fitting, .. } = self.input(first, job).survey(&self.built_in).unwrap_or_default();
        let words = format!("{} {}", first.name, headers.join(" ")).to_lowercase();
        fitting.sort_by_cached_key(|&at| !is_hinted_at(self.built_in[at].name(), &words));
        if job.results.len() > 1 && self.files.size(&job.results) <= TRIAL_BYTES {
            let fails = |&at: &usize| {
                let inputs = job.results.iter().map(|source| self.input(source, job));
                inputs.fold(Competition::new(self.built_in[at].clone()), Competition::results).rank().is_err()
            };
            if let Some(works) = fitting.iter().position(|at| !fails(at)) {
                fitting[..=works].rotate_right(1);
            }
        }
        Ok(fitting.into_iter().map(|at| self.built_in[at].name()).collect())
    }

    fn competition(&self, job: &Job) -> Result<Competition, Error> {
        let progress = self.files.progress(&job.results, self.report_progress);
        let mut competition = Competition::new(job.rules.load()?);
        for source in &job.results {
            competition = competition.results(self.files.input(source, Some(&progress)));
        }
        if let Some(roster) = &job.roster {
            competition = competition.roster(self.files.input(roster, None));
        }
        if let Some(file) = decisions::file(job) {
            competition = competition.decisions(Input::reader(decisions::NAME, Cursor::new(file)).encoding("utf-8"));
        }
        for (name, value) in &job.options {
            competition = competition.option(name, value);
        }
        Ok(competition)
    }

    fn run(&mut self, job: &Job) -> &Run {
        let job = job.without_view();
        // The old standings go first, since two large ones may not fit in memory.
        self.last.take_if(|last| last.job != job);
        let run = self.last.take().unwrap_or_else(|| {
            let (account, standings) = match self.competition(&job) {
                Ok(competition) => competition.inspect(),
                Err(error) => (Account::default(), Err(error)),
            };
            Run { job, standings, account }
        });
        self.last.insert(run)
    }

    fn standings(&mut self, job: &Job) -> Result<&Standings, Error> {
        self.run(job).standings.as_ref().map_err(Error::clone)
    }

    fn outcome(&mut self, job: &Job) -> Outcome {
        let language = job.language();
        let Run { standings, account, .. } = self.run(job);
        let (events, messages) = match standings {
            Ok(standings) => (standings.events().map(str::to_owned).collect(), messages(standings.warnings(), job)),
            Err(error) => (Vec::new(), vec![Message::of(error.diagnostic(), language)]),
        };
        Outcome {
            ranked: standings.is_ok(),
            form: job.rules.load().and_then(|rules| Form::of(&rules, language)).ok(),
            readings: Reading::all(account),
            events,
            messages,
        }
    }

    fn write(&mut self, job: &Job, format: &str) -> Result<Vec<u8>, Failure> {
        let format = Format::named(format).ok_or_else(|| Failure::Own("no-such-format", format.to_owned()))?;
        let mut bytes = Vec::new();
        match self.standings(job)?.write(format, &view(job)?, &mut bytes).map_err(std::io::Error::downcast::<Error>) {
            Ok(()) => Ok(bytes),
            Err(Ok(error)) => Err(error.into()),
            Err(Err(other)) => Err(Failure::Own("cannot-write", other.to_string())),
        }
    }
}

/// Some sports have the same columns, and only a word such as "boat" tells them apart. `lang/` lists those words.
fn is_hinted_at(sport: &str, text: &str) -> bool {
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let hints = |language: Language| language.say(&format!("app.hints.{sport}"), &[]);
    Language::all().any(|language| hints(language).split(' ').any(|hint| words.contains(&hint)))
}

fn view(job: &Job) -> Result<View, Failure> {
    job.view().map_err(|value| Failure::Own("not-a-rank", value.to_owned()))
}

fn messages(warnings: &[Warning], job: &Job) -> Vec<Message> {
    warnings.iter().map(|warning| Message::of(warning.diagnostic(), job.language())).collect()
}
