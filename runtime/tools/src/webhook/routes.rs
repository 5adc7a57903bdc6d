//! From an HTTP request to its response.

use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use crdc_core::Validator;
use http::header::{ALLOW, CONNECTION, CONTENT_TYPE};
use http::{HeaderValue, Method, Request, Response, StatusCode, Version};
use http_body::Body;
use tokio::sync::Semaphore;

use super::admission::{self, Decision};
use super::log::Log;
use super::metrics::Metrics;
use super::rejection::{Ground, Rejection};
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
    /// Bytes that large bodies may still take.
    memory: Arc<Semaphore>,
    /// Turns at judging a large body, whose document takes many times its size.
    turns: Arc<Semaphore>,
}

pub(super) fn processors() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

impl Routes {
    pub fn new(validator: &'static Validator, limits: Limits, log: Log) -> Self {
        let memory = limits.buffered_bytes.max(limits.body_bytes).min(Semaphore::MAX_PERMITS);
        Self {
            validator,
            limits,
            log,
            metrics: Metrics::new(validator),
            draining: AtomicBool::new(false),
            memory: Arc::new(Semaphore::new(memory)),
            turns: Arc::new(Semaphore::new(processors())),
        }
    }

    pub async fn respond<B: Body + Send + 'static>(self: &Arc<Self>, request: Request<B>) -> Response<String> {
        let is_http1 = request.version() < Version::HTTP_2;
        let reads = matches!(*request.method(), Method::GET | Method::HEAD);
        let mut body_unread = false;
        let mut response = match request.uri().path() {
            "/validate" if request.method() == Method::POST => {
                let read = body::read(request.into_body(), &self.limits, &self.memory).await;
                body_unread = read.is_err();
                let answer = async { self.validate(read?).await }.await;
                answer.map_or_else(|why| self.reject(why), |answer| response(StatusCode::OK, JSON, answer))
            }
            "/validate" => self.allow_only("POST"),
            "/healthz" | "/readyz" | "/metrics" if !reads => self.allow_only("GET, HEAD"),
            "/readyz" if self.draining.load(Relaxed) => response(StatusCode::SERVICE_UNAVAILABLE, TEXT, "draining\n"),
            "/healthz" | "/readyz" => response(StatusCode::OK, TEXT, "ok\n"),
            "/metrics" => {
                let mut text = String::new();
                let _ = self.metrics.render(&mut text, &self.log.dropped);
                response(StatusCode::OK, PROMETHEUS, text)
            }
            _ => self.reject(Ground::NoRoute.because("the routes are /validate, /healthz, /readyz and /metrics")),
        };
        // A client that is told to leave loses no request to a connection that closes under it.
        if is_http1 && (body_unread || self.draining.load(Relaxed)) {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        response
    }

    async fn validate(self: &Arc<Self>, body: body::Buffered) -> Result<String, Rejection> {
        let started = Instant::now();
        let decision = if body.is_large() {
            let routes = Arc::clone(self);
            let turn = Arc::clone(&self.turns).acquire_owned().await;
            let work = tokio::task::spawn_blocking(move || {
                // The turn and the body's share of memory last as long as the work, even if the client has left.
                let _turn = turn;
                let body = body;
                routes.decide(&body.bytes)
            });
            work.await.unwrap_or_else(|_| Err(internal()))?
        } else {
            self.decide(&body.bytes)?
        };
        self.metrics.record(&decision, started.elapsed());
        Ok(decision.answer)
    }

    fn decide(&self, body: &[u8]) -> Result<Decision, Rejection> {
        // A bug must not take the connection's other requests with it. The session is emptied before each use.
        let decide = AssertUnwindSafe(|| admission::decide(self.validator, body, self.limits.depth, &self.log));
        panic::catch_unwind(decide).unwrap_or_else(|_| Err(internal()))
    }

    fn allow_only(&self, methods: &'static str) -> Response<String> {
        let mut response = self.reject(Ground::WrongMethod.because(format!("this route takes only {methods}")));
        response.headers_mut().insert(ALLOW, HeaderValue::from_static(methods));
        response
    }

    #[cold]
    fn reject(&self, Rejection { ground, message }: Rejection) -> Response<String> {
        self.metrics.rejections[ground as usize].fetch_add(1, Relaxed);
        self.log.warn("request rejected", &[("reason", Ground::LABELS[ground as usize]), ("detail", &message)]);
        response(ground.status(), TEXT, message + "\n")
    }
}

fn internal() -> Rejection {
    Ground::Internal.because("the validator failed on this request, which is a bug in crdc")
}

fn response(status: StatusCode, content_type: HeaderValue, body: impl Into<String>) -> Response<String> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, content_type);
    response
}
