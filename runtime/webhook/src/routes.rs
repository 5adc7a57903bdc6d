//! From an HTTP request to its response.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use crdc_core::Validator;
use crdc_core::tooling::Session;
use http::header::{ALLOW, CONNECTION, CONTENT_TYPE};
use http::{HeaderValue, Method, Request, Response, StatusCode, Version};
use http_body::Body;

use super::admission::Admission;
use super::conversion::Converter;
use super::lanes::{Attempt, Ending, Lane, Lanes, Ration};
use super::log::Log;
use super::memory::{Buffered, Memory};
use super::metrics::Metrics;
use super::rejection::{Ground, Rejection};
use super::reply::Reply;
use super::{Limits, body};

const JSON: HeaderValue = HeaderValue::from_static("application/json");
const TEXT: HeaderValue = HeaderValue::from_static("text/plain; charset=utf-8");
const PROMETHEUS: HeaderValue = HeaderValue::from_static("text/plain; version=0.0.4; charset=utf-8");

pub(super) struct Routes {
    validator: &'static Validator,
    pub limits: Limits,
    pub log: Log,
    pub metrics: Metrics,
    pub draining: AtomicBool,
    memory: Memory,
    lanes: Lanes,
}

impl Routes {
    pub fn new(validator: &'static Validator, limits: Limits, log: Log) -> Self {
        Self {
            validator,
            limits,
            log,
            metrics: Metrics::new(validator),
            draining: AtomicBool::new(false),
            memory: Memory::new(&limits),
            lanes: Lanes::new(&limits),
        }
    }

    pub async fn respond<B: Body + Send + 'static>(self: &Arc<Self>, request: Request<B>) -> Response<Reply> {
        let is_http1 = request.version() < Version::HTTP_2;
        let reads = matches!(*request.method(), Method::GET | Method::HEAD);
        let mut body_unread = false;
        let mut response = match request.uri().path() {
            path @ ("/validate" | "/convert") if request.method() == Method::POST => {
                let converts = path == "/convert";
                let read = body::read(request.into_body(), &self.limits, &self.memory).await;
                body_unread = read.is_err();
                let answer = async { if converts { self.convert(read?).await } else { self.validate(read?).await } };
                answer.await.map_or_else(|why| self.reject(why), |answer| response(StatusCode::OK, JSON, answer))
            }
            "/validate" | "/convert" => self.allow_only("POST"),
            "/healthz" | "/readyz" | "/metrics" if !reads => self.allow_only("GET, HEAD"),
            "/readyz" if self.draining.load(Relaxed) => {
                response(StatusCode::SERVICE_UNAVAILABLE, TEXT, Reply::brief("draining\n"))
            }
            "/healthz" | "/readyz" => response(StatusCode::OK, TEXT, Reply::brief("ok\n")),
            "/metrics" => {
                let mut text = String::new();
                let _ = self.metrics.render(&mut text, &self.log.dropped);
                match Reply::counted(text, &self.memory) {
                    Ok(reply) => response(StatusCode::OK, PROMETHEUS, reply),
                    Err(why) => self.reject(why),
                }
            }
            _ => self
                .reject(Ground::NoRoute.because("the routes are /validate, /convert, /healthz, /readyz and /metrics")),
        };
        // A client that is told to leave loses no request to a connection that closes under it.
        if is_http1 && (body_unread || self.draining.load(Relaxed)) {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        response
    }

    async fn validate(self: &Arc<Self>, body: Buffered) -> Result<Reply, Rejection> {
        let started = Instant::now();
        let routes = Arc::clone(self);
        let decide = move |bytes: &[u8], ration| {
            let admission = Admission { validator: routes.validator, depth: routes.limits.depth, log: &routes.log };
            attempt(ration, |session| admission.decide(session, bytes, ration))
        };
        let mut decision = self.lanes.run(body, &self.memory, decide).await?;
        let reply = Reply::counted(std::mem::take(&mut decision.answer), &self.memory)?;
        self.metrics.record(&decision, started.elapsed());
        Ok(reply)
    }

    async fn convert(self: &Arc<Self>, body: Buffered) -> Result<Reply, Rejection> {
        let started = Instant::now();
        let routes = Arc::clone(self);
        let convert = move |bytes: &[u8], ration| {
            let converter = Converter { validator: routes.validator, depth: routes.limits.depth, log: &routes.log };
            attempt(ration, |session| converter.answer(session, bytes, ration))
        };
        let mut converted = self.lanes.run(body, &self.memory, convert).await?;
        let reply = Reply::counted(std::mem::take(&mut converted.answer), &self.memory)?;
        self.metrics.record_conversion(&converted, started.elapsed());
        Ok(reply)
    }

    fn allow_only(&self, methods: &'static str) -> Response<Reply> {
        let mut response = self.reject(Ground::WrongMethod.because(format!("this route takes only {methods}")));
        response.headers_mut().insert(ALLOW, HeaderValue::from_static(methods));
        response
    }

    #[cold]
    fn reject(&self, Rejection { ground, message }: Rejection) -> Response<Reply> {
        self.metrics.rejections[ground as usize].fetch_add(1, Relaxed);
        self.log.warn("request rejected", &[("reason", Ground::LABELS[ground as usize]), ("detail", &message)]);
        response(ground.status(), TEXT, Reply::brief(message + "\n"))
    }
}

/// One try at a request, in the memory that its lane gives it.
fn attempt<T>(ration: Ration, work: impl FnOnce(&mut Session) -> Attempt<T>) -> Attempt<T> {
    let in_session = AssertUnwindSafe(|| {
        if ration.lane != Lane::Immediate {
            return work(&mut Session::default());
        }
        // Only the async workers keep their memory from one request to the next, since their bodies are small.
        Session::with(|session| {
            let attempt = work(session);
            if matches!(attempt, Ok(Ending::OutOfMemory)) {
                // What this request has grown would count against the next.
                *session = Session::default();
            }
            attempt
        })
    });
    // A bug must not take the connection's other requests with it. The session is emptied before each use.
    panic::catch_unwind(in_session).unwrap_or_else(|_| Err(Rejection::internal()))
}

fn response(status: StatusCode, content_type: HeaderValue, body: Reply) -> Response<Reply> {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, content_type);
    response
}
