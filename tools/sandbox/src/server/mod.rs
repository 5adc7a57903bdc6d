//! The API server: HTTP requests in, and answers out.
//!
//! `route` says what a request is about. `read`, `watch`, `write` and `delete` serve it from the `store`, with core's
//! write path. After each change the `collector` does what the controller manager would.

mod admission;
pub(crate) mod body;
mod collector;
mod definitions;
mod delete;
pub(crate) mod discovery;
mod failure;
mod identity;
mod kinds;
mod read;
mod record;
pub(crate) mod route;
mod scale;
mod selectors;
pub(crate) mod services;
mod store;
mod view;
mod watch;
mod write;

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use bytes::Bytes;
use crdc_core::go::time::Time;
use crdc_core::tooling::Kind;
use crdc_core::write::Part;
use crdc_core::{Release, Validator};
pub(crate) use failure::Failure;
#[cfg(any(feature = "kube", feature = "serve"))]
pub(crate) use failure::NOT_MODELLED;
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use http::header::{CONTENT_TYPE, WARNING};
use http::{HeaderValue, Request, Response, StatusCode};
use http_body::Frame;
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full, StreamBody};
pub(crate) use kinds::Kinds;
pub use route::Verb;
use route::{Call, Route};
use store::Store;
use view::View;

/// Who makes every request, unless it asks to act as another.
const USER: &str = "admin";

/// The body of an answer.
pub enum Payload {
    /// All of it.
    Whole(Bytes),
    /// That of a watch, each event with its line break.
    Events(BoxStream<'static, Bytes>),
}

impl Payload {
    /// As HTTP libraries take it.
    pub fn into_body(self) -> UnsyncBoxBody<Bytes, Infallible> {
        match self {
            Self::Whole(bytes) => Full::new(bytes).boxed_unsync(),
            Self::Events(events) => StreamBody::new(events.map(|event| Ok(Frame::data(event)))).boxed_unsync(),
        }
    }
}

/// A server, with all that it stores. Its clones are the same server.
#[derive(Clone)]
pub struct Server(Arc<Mutex<State>>);

struct State {
    kinds: &'static Kinds,
    store: Store,
    /// For UIDs and generated names, so that a test gets the same ones on each run.
    random: fastrand::Rng,
    has_first_namespaces: bool,
    /// The JSON of the CRDs that are not stored yet.
    manifests: Vec<&'static str>,
    is_installing: bool,
    /// For the answer at hand.
    warnings: Vec<String>,
}

/// A request about the objects of a kind that is served.
#[derive(Clone, Copy)]
struct Ask<'a> {
    call: &'a Call,
    kind: &'static Kind,
    part: Part,
    body: &'a [u8],
    content_type: &'a str,
    manager: &'a str,
    user: &'a str,
    view: View,
}

impl Server {
    /// For the kinds of `validator`, and the built-in ones of `release`. The CRDs among `manifests` show as objects.
    pub fn new(validator: &'static Validator, release: Release, manifests: Vec<&'static str>) -> Self {
        Self(Arc::new(Mutex::new(State {
            kinds: Kinds::of(validator, release),
            store: Store::default(),
            random: fastrand::Rng::with_seed(0),
            has_first_namespaces: false,
            manifests,
            is_installing: false,
            warnings: Vec::new(),
        })))
    }

    /// Answers one request. The events of a watch need a Tokio runtime.
    pub fn handle(&self, request: &Request<Bytes>) -> Response<Payload> {
        let mut state = self.state();
        let mut response = self.serve(&mut state, request).unwrap_or_else(Failure::into_response);
        for warning in std::mem::take(&mut state.warnings) {
            let header = HeaderValue::from_str(&format!("299 - {}", serde_json::Value::from(warning)));
            response.headers_mut().extend(header.ok().map(|header| (WARNING, header)));
        }
        state.collect();
        state.warnings.clear();
        response
    }

    fn serve(&self, state: &mut State, request: &Request<Bytes>) -> Result<Response<Payload>, Failure> {
        let call = match Route::of(request.method(), request.uri())? {
            Route::Objects(call) => call,
            Route::Other(path) if path == "openapi/v2" => return Ok(discovery::older_openapi()),
            Route::Other(path) => return Ok(json_response(StatusCode::OK, discovery::serve(state.kinds, &path)?)),
        };
        let header = |name| request.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let (kind, part) = state.kinds.resolve(&call)?;
        let agent = header("user-agent").split('/').next().unwrap_or_default();
        let ask = Ask {
            call: &call,
            kind,
            part,
            body: request.body(),
            content_type: header("content-type").split(';').next().unwrap_or_default().trim(),
            manager: call.query.get("fieldManager").unwrap_or(agent),
            user: Some(header("impersonate-user")).filter(|user| !user.is_empty()).unwrap_or(USER),
            view: View::accepted(header("accept"))?,
        };
        if admission::is_namespace(kind) {
            state.add_first_namespaces();
        } else if definitions::is_definition(kind) {
            state.add_definitions(kind);
            state.warnings.clear();
            if matches!(call.verb, Verb::Delete | Verb::DeleteCollection) {
                return Err(definitions::refusal());
            }
        }
        state.warnings.extend(kind.deprecation.map(str::to_owned));
        let (code, json) = match call.verb {
            Verb::Watch => return Ok(response(StatusCode::OK, Payload::Events(watch::start(self, state, ask)?))),
            Verb::Get => (StatusCode::OK, state.get(ask)?),
            Verb::List => (StatusCode::OK, state.list(ask)?),
            Verb::Create | Verb::Update | Verb::Patch => state.write(ask)?,
            Verb::Delete => state.delete(ask)?,
            Verb::DeleteCollection => (StatusCode::OK, state.delete_collection(ask)?),
        };
        Ok(json_response(code, json))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) fn json_response(code: StatusCode, json: impl Into<Bytes>) -> Response<Payload> {
    response(code, Payload::Whole(json.into()))
}

fn response(code: StatusCode, payload: Payload) -> Response<Payload> {
    let mut response = Response::new(payload);
    *response.status_mut() = code;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

/// The time in so many seconds, as metadata has it. It is the wall clock's, which an operator compares it with.
fn time_in(seconds: i64) -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64;
    Time { seconds: now.saturating_add(seconds), nanos: 0, offset: 0 }.to_string()
}
