//! The options that say what to show of the standings.

use crate::args::language;
use clap::Args;
use standings::{Language, View};

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct ViewArgs {
    /// Ranks 1 to N, with everyone tied at the cut. Nothing is said of anyone below it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) top: Option<u32>,
    /// Add decided_by: the criterion that puts each row below the one above
    #[arg(long)]
    pub(crate) why: bool,
    /// Add a column for each task, race or problem
    #[arg(long)]
    pub(crate) detail: bool,
    /// Keep these columns, and their values, out of every output. With competitor hidden, the name stands for it
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub(crate) hide: Vec<String>,
    /// Publish names as the first word and the initial of the last: Ana L.
    #[arg(long)]
    pub(crate) short_names: bool,
    /// A heading
    #[arg(long, value_name = "TEXT")]
    pub(crate) title: Option<String>,
    /// A line under the heading, such as "Provisional"
    #[arg(long, value_name = "TEXT")]
    pub(crate) note: Option<String>,
    /// The language of labels and numbers: en or pt. CSV and JSON never change
    #[arg(long, value_name = "CODE", value_parser = language)]
    pub(crate) lang: Option<Language>,
}

impl ViewArgs {
    pub(crate) fn view(&self) -> View {
        let mut view = View::new()
            .why(self.why)
            .detail(self.detail)
            .short_names(self.short_names)
            .language(self.lang.unwrap_or_default());
        for column in &self.hide {
            view = view.hide(column);
        }
        if let Some(top) = self.top {
            view = view.top(top);
        }
        if let Some(title) = &self.title {
            view = view.title(title);
        }
        if let Some(note) = &self.note {
            view = view.note(note);
        }
        view
    }
}
