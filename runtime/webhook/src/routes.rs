//! From an HTTP request to its response.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use crdc_core::Validator;
use http::header::{ALLOW, CONNECTION, CONTENT_TYPE};
use http::{HeaderValue, Method, Request, Response, StatusCode, Version};
use http_body::Body;

use super::admission::{Admission, Decision};
use super::lanes::{Attempt, Lanes, Ration};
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
            "/validate" if request.method() == Method::POST => {
                let read = body::read(request.into_body(), &self.limits, &self.memory).await;
                body_unread = read.is_err();
                let answer = async { self.validate(read?).await }.await;
                answer.map_or_else(|why| self.reject(why), |answer| response(StatusCode::OK, JSON, answer))
            }
            "/validate" => self.allow_only("POST"),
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
            _ => self.reject(Ground::NoRoute.because("the routes are /validate, /healthz, /readyz and /metrics")),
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
        let mut decision =
            self.lanes.run(body, &self.memory, move |bytes, ration| routes.decide(bytes, ration)).await?;
        let reply = Reply::counted(std::mem::take(&mut decision.answer), &self.memory)?;
        self.metrics.record(&decision, started.elapsed());
        Ok(reply)
    }

    fn decide(&self, body: &[u8], ration: Ration) -> Attempt<Decision> {
        // A bug must not take the connection's other requests with it. The session is emptied before each use.
        let admission = Admission { validator: self.validator, depth: self.limits.depth, log: &self.log };
        let decide = AssertUnwindSafe(|| admission.decide(body, ration));
        panic::catch_unwind(decide).unwrap_or_else(|_| Err(Rejection::internal()))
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

fn response(status: StatusCode, content_type: HeaderValue, body: Reply) -> Response<Reply> {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, content_type);
    response
}
