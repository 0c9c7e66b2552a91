//! What is served: written once for each save, and shared by every viewer.

use axum::body::Bytes;
use standings::{Format, Standings, View};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;

#[derive(Clone)]
pub(super) struct Board {
    /// Follows the content, so that it means the same after a restart.
    pub(super) version: String,
    /// The latest save could not be read.
    pub(super) stale: bool,
    pub(super) page: Bytes,
    pub(super) json: Bytes,
    pub(super) csv: Bytes,
    pub(super) page_event: Bytes,
}

impl Board {
    pub(super) fn new(standings: &Standings, view: &View) -> io::Result<Self> {
        let written = |format| {
            let mut bytes = Vec::new();
            standings.write(format, view, &mut bytes).map(|()| bytes)
        };
        let page = String::from_utf8(written(Format::Html)?).map_err(io::Error::other)?;
        let mut hasher = DefaultHasher::new();
        page.hash(&mut hasher);
        let version = format!("{:016x}", hasher.finish());
        let data: String = page.lines().flat_map(|line| ["data:", line, "\n"]).collect();
        let script = format!("<script data-version=\"{version}\">{}</script>\n</body>", include_str!("live.js"));
        Ok(Self {
            page_event: format!("event:page\nid:{version}\n{data}\n").into(),
            page: page
                .replacen("</head>", "<noscript><meta http-equiv=\"refresh\" content=\"15\"></noscript></head>", 1)
                .replacen("</body>", &script, 1)
                .into(),
            json: written(Format::Json)?.into(),
            csv: written(Format::Csv)?.into(),
            stale: false,
            version,
        })
    }

    pub(super) fn state_event(&self) -> Bytes {
        Bytes::from_static(if self.stale {
            b"retry:500\nevent:state\ndata:stale\n\n"
        } else {
            b"retry:500\nevent:state\ndata:live\n\n"
        })
    }
}
