//! The options that say what to show of the standings.

use crate::args::language;
use clap::Args;
use standings::{Language, View};

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct ViewArgs {
    /// Ranks 1 to N, with everyone tied at the cut
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) top: Option<u32>,
    /// Add decided_by: the criterion that puts each row below the one above
    #[arg(long)]
    pub(crate) why: bool,
    /// Add a column for each task, race or problem
    #[arg(long)]
    pub(crate) detail: bool,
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
        let mut view = View::new().why(self.why).detail(self.detail).language(self.lang.unwrap_or_default());
        view = self.top.into_iter().fold(view, View::top);
        view = self.title.as_deref().into_iter().fold(view, View::title);
        self.note.as_deref().into_iter().fold(view, View::note)
    }
}
