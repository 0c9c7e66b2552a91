//! `standings serve`: the page, kept up to date in every open browser. It is read-only, and serves no files.

mod board;
mod saves;
mod watch;

use crate::args::Inputs;
use crate::{Outcome, messages};
use axum::body::{Body, Bytes};
use axum::extract::{RawQuery, State};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use board::Board;
use standings::View;
use std::convert::Infallible;
use std::net::SocketAddr;
use std::time::Duration;
use tokio::sync::watch::Receiver;

pub(crate) fn run(inputs: Inputs, view: View, address: SocketAddr) -> Outcome<()> {
    // Each viewer holds a connection, and the usual limit is 1,024.
    let _ = rlimit::increase_nofile_limit(65_536);
    let boards = watch::follow(inputs, view)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::bind(address).await;
        let listener = listener.map_err(|error| {
            format!("cannot listen on {address}: {error}\n  help: choose another with --port or --host")
        })?;
        let stopped = stop_signal()?;
        messages::note(&format!(
            "serving http://{0}/ and, for a big screen, http://{0}/#projector; Ctrl-C stops",
            listener.local_addr()?
        ));
        let routes = axum::Router::new()
            .route("/", get(|boards| document(boards, "text/html; charset=utf-8", |board| &board.page)))
            .route("/standings.json", get(|boards| document(boards, "application/json", |board| &board.json)))
            .route("/standings.csv", get(|boards| document(boards, "text/csv; charset=utf-8", |board| &board.csv)))
            .route("/events", get(events))
            .with_state(boards);
        // Event streams never end, and nothing is being written, so stopping does not wait for them.
        tokio::select! {
            outcome = axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), routes) => Ok(outcome?),
            () = stopped => Ok(()),
        }
    })
}

#[cfg(unix)]
fn stop_signal() -> Outcome<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Outcome<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

fn response(kind: &'static str, body: Body) -> Response {
    (
        [
            (header::CONTENT_TYPE, kind),
            (header::CACHE_CONTROL, "no-store"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ],
        body,
    )
        .into_response()
}

async fn document(State(boards): State<Receiver<Board>>, kind: &'static str, part: fn(&Board) -> &Bytes) -> Response {
    let board = boards.borrow();
    ([("standings-stale", if board.stale { "true" } else { "false" })], response(kind, part(&board).clone().into()))
        .into_response()
}

/// Server-sent events: the page whenever it is not the one that the browser has, and whether it is stale.
async fn events(State(mut boards): State<Receiver<Board>>, RawQuery(query): RawQuery, headers: HeaderMap) -> Response {
    let held =
        headers.get("last-event-id").and_then(|id| id.to_str().ok()).map(str::to_owned).or(query).unwrap_or_default();
    boards.mark_changed();
    let stream = futures_util::stream::unfold((boards, held), |(mut boards, held)| async move {
        // Saying the state now and then also keeps proxies from closing a quiet connection.
        if let Ok(Err(_)) = tokio::time::timeout(Duration::from_secs(20), boards.changed()).await {
            return None;
        }
        let board = boards.borrow_and_update().clone();
        let event = if board.version == held {
            board.state_event()
        } else {
            boards.mark_changed();
            board.page_event
        };
        Some((Ok::<_, Infallible>(event), (boards, board.version)))
    });
    response("text/event-stream", Body::from_stream(stream))
}
