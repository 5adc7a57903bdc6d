//! A watch: the changes to a selection of objects, as they happen.

use std::collections::VecDeque;
use std::time::Duration;

use bytes::Bytes;
use crdc_core::tooling::Session;
use crdc_core::{Cause, Reason};
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use serde_json::json;
use tokio::sync::watch::Receiver;
use tokio::time::{Instant, timeout_at};

use super::record::Record;
use super::selectors::Selection;
use super::store::{Change, Store};
use super::view::{self, View};
use super::{Ask, Failure, Server, State};

const BETWEEN_BOOKMARKS: Duration = Duration::from_secs(60);
/// For a watch that names no `timeoutSeconds`, and the longest that one may name.
const USUAL_SECONDS: u64 = 1800;
const MOST_SECONDS: u64 = 1 << 30;

struct Watch {
    server: Server,
    selection: Selection,
    view: View,
    /// The version up to which changes are sent, or waiting.
    seen: u64,
    waiting: VecDeque<Bytes>,
    versions: Receiver<u64>,
    next_bookmark: Option<Instant>,
    end: Instant,
    has_failed: bool,
}

pub(super) fn start(server: &Server, state: &State, ask: Ask<'_>) -> Result<BoxStream<'static, Bytes>, Failure> {
    let query = &ask.call.query;
    let since = query.number("resourceVersion")?.filter(|&version| version > 0);
    let is_a_list = query.is_set("sendInitialEvents");
    let says_whether = query.get("sendInitialEvents").is_some();
    if query.get("resourceVersionMatch") != says_whether.then_some("NotOlderThan") {
        let detail = "in a watch it must be NotOlderThan, and go with sendInitialEvents";
        return Err(Failure::invalid_option(
            "ListOptions",
            Cause::new("resourceVersionMatch", Reason::Forbidden, "", detail),
        ));
    }
    let seconds = query.number("timeoutSeconds")?.filter(|&seconds| seconds > 0).unwrap_or(USUAL_SECONDS);
    let mut watch = Watch {
        server: server.clone(),
        selection: Selection::of(ask)?,
        view: ask.view,
        seen: since.filter(|_| !is_a_list).unwrap_or(state.store.version()),
        waiting: VecDeque::new(),
        versions: state.store.subscribe(),
        next_bookmark: query.is_set("allowWatchBookmarks").then(|| Instant::now() + BETWEEN_BOOKMARKS),
        end: Instant::now() + Duration::from_secs(seconds.min(MOST_SECONDS)),
        has_failed: false,
    };
    if is_a_list || since.is_none() && !says_whether {
        watch.add_all_stored(&state.store)?;
    }
    if is_a_list && watch.next_bookmark.is_some() {
        watch.add_bookmark(json!({"annotations": {"k8s.io/initial-events-end": "true"}}));
    }
    Ok(stream::unfold(watch, async |mut watch| Some((watch.next().await?, watch))).boxed())
}

impl Watch {
    async fn next(&mut self) -> Option<Bytes> {
        loop {
            if let Some(event) = self.waiting.pop_front() {
                return Some(event);
            }
            if self.has_failed || Instant::now() >= self.end {
                return None;
            }
            self.versions.mark_unchanged();
            if let Err(failure) = self.catch_up() {
                self.waiting.push_back(failure.event());
                self.has_failed = true;
            } else if self.next_bookmark.is_some_and(|due| due <= Instant::now()) {
                self.add_bookmark(json!({}));
                self.next_bookmark = Some(Instant::now() + BETWEEN_BOOKMARKS);
            } else if self.waiting.is_empty() {
                let wake = self.next_bookmark.map_or(self.end, |due| due.min(self.end));
                let _ = timeout_at(wake, self.versions.changed()).await;
            }
        }
    }

    fn add_all_stored(&mut self, store: &Store) -> Result<(), Failure> {
        let Selection { kind, resource, prefix, .. } = &self.selection;
        for record in store.range(*resource, prefix, "").filter(|record| self.selection.includes(record)) {
            self.waiting.push_back(event("ADDED", &self.view.show(kind, record)?));
        }
        Ok(())
    }

    fn catch_up(&mut self) -> Result<(), Failure> {
        let state = self.server.state();
        let current = state.store.version();
        let expired = || Failure::expired(format!("too old resource version: {} ({current})", self.seen));
        for change in state.store.changes_since(self.seen).ok_or_else(expired)? {
            let event = self.event_of(change)?;
            self.waiting.extend(event);
        }
        self.seen = self.seen.max(current);
        Ok(())
    }

    /// An object that comes into the selection is added, and one that leaves it is deleted.
    fn event_of(&self, Change { version, before, after }: &Change) -> Result<Option<Bytes>, Failure> {
        let [before, after] = [before, after].map(|record| record.as_deref().filter(|it| self.selection.includes(it)));
        Ok(Some(match (before, after) {
            (None, None) => return Ok(None),
            (None, Some(after)) => event("ADDED", &self.view.show(self.selection.kind, after)?),
            (Some(_), Some(after)) => event("MODIFIED", &self.view.show(self.selection.kind, after)?),
            (Some(before), None) => event("DELETED", &self.last_seen(before, *version)?),
        }))
    }

    /// As it was, but with the version at which it went.
    fn last_seen(&self, record: &Record, version: u64) -> Result<String, Failure> {
        Session::with(|session| {
            let object = view::load(session, self.selection.kind, record)?;
            session.doc.put_text(object, "metadata.resourceVersion", &version.to_string());
            Ok(self.view.json(session, self.selection.kind, object))
        })
    }

    fn add_bookmark(&mut self, mut metadata: serde_json::Value) {
        let [api_version, kind] = self.view.type_of(self.selection.kind);
        metadata["resourceVersion"] = self.seen.to_string().into();
        let object = json!({"apiVersion": api_version, "kind": kind, "metadata": metadata});
        self.waiting.push_back(event("BOOKMARK", &object.to_string()));
    }
}

fn event(what: &str, object: &str) -> Bytes {
    format!("{{\"type\":\"{what}\",\"object\":{object}}}\n").into()
}
