//! The answer to each request.

use super::board::Board;
use super::edition::Document;
use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{Path, RawQuery, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use futures_util::{StreamExt, stream};
use std::time::Duration;
use tokio::sync::watch::Receiver;
use tokio::time::timeout;

/// How long a page's request for news is held when there is none. A browser has six connections for all its tabs, so
/// none may be kept for long; and the steady answers are how a page knows that it is still in touch.
const HOLD: Duration = Duration::from_secs(2);
/// How often a quiet event stream repeats the state, which keeps proxies from closing it.
const HEARTBEAT: Duration = Duration::from_secs(5);

type Boards = State<Receiver<Board>>;

pub(super) fn router(boards: Receiver<Board>) -> Router {
    Router::new()
        .route("/", get(page))
        .route("/standings.json", get(async |boards: Boards| document(&boards.borrow(), Document::Json)))
        .route("/standings.csv", get(async |boards: Boards| document(&boards.borrow(), Document::Csv)))
        .route("/news/{version}/{state}", get(news))
        .route("/events", get(events))
        .with_state(boards)
}

fn answer(board: &Board, content: impl IntoResponse) -> Response {
    let headers = [
        ("cache-control", "no-store"),
        ("x-content-type-options", "nosniff"),
        ("standings-stale", if board.is_stale() { "true" } else { "false" }),
        ("standings-version", &board.edition().version),
    ];
    (headers, content).into_response()
}

fn document(board: &Board, document: Document) -> Response {
    let kind = match document {
        Document::PlainPage | Document::LivePage | Document::StalePage => "text/html; charset=utf-8",
        Document::PageEvent => "text/event-stream",
        Document::Json => "application/json",
        Document::Csv => "text/csv; charset=utf-8",
    };
    let length = board.edition().text(document).len().to_string();
    let headers = [(header::CONTENT_TYPE, kind), (header::CONTENT_LENGTH, &length)];
    answer(board, (headers, Body::from_stream(board.download(document))))
}

async fn page(boards: Boards) -> Response {
    let board = boards.borrow();
    document(&board, if board.is_stale() { Document::StalePage } else { Document::LivePage })
}

/// An open page says what it shows, and is answered as soon as that is out of date.
async fn news(State(mut boards): Boards, Path((version, state)): Path<(String, String)>) -> Response {
    let is_news = |board: &Board| board.edition().version != version || board.state() != state;
    let _ = timeout(HOLD, boards.wait_for(is_news)).await;
    let board = boards.borrow();
    if board.edition().version == version {
        answer(&board, StatusCode::NO_CONTENT)
    } else {
        document(&board, Document::PlainPage)
    }
}

/// The same news as server-sent events: the page whenever it is not the one that the client has, and the state.
async fn events(State(boards): Boards, RawQuery(query): RawQuery, headers: HeaderMap) -> Response {
    let last_event = headers.get("last-event-id").and_then(|id| id.to_str().ok());
    let held = last_event.map(str::to_owned).or(query).unwrap_or_default();
    let mut watched = boards.clone();
    watched.mark_changed();
    let events = stream::unfold((watched, held), |(mut boards, held)| async move {
        if let Ok(Err(_)) = timeout(HEARTBEAT, boards.changed()).await {
            return None;
        }
        let board = boards.borrow_and_update();
        let version = board.edition().version.clone();
        let page = (version != held).then(|| board.download(Document::PageEvent));
        let state = Bytes::from(format!("retry:500\nevent:state\ndata:{}\n\n", board.state()));
        drop(board);
        Some((stream::iter(page).flatten().chain(stream::iter([Ok(state)])), (boards, version)))
    });
    // Unless it is told, nginx holds a stream back until it has a buffer full.
    let headers = [("content-type", "text/event-stream"), ("x-accel-buffering", "no")];
    answer(&boards.borrow(), (headers, Body::from_stream(events.flatten())))
}
