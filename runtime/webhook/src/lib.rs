//! The webhook: [`Webhook`] answers admission and conversion reviews in any hyper or tower server.

mod admission;
mod answer;
mod body;
mod conversion;
mod envelope;
mod lanes;
mod limits;
mod log;
mod memory;
mod metrics;
mod queue;
mod rejection;
mod reply;
mod routes;
#[doc(hidden)]
pub mod server;

use std::convert::Infallible;
use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use crdc_core::Validator;
use http::{Request, Response};
use http_body::Body;

#[doc(hidden)]
pub use limits::Limits;

use routes::Routes;

/// A service with the routes `POST /validate`, `POST /convert`, `/healthz`, `/readyz` and `/metrics`. Clones share their metrics.
///
/// It runs on a tokio runtime with timers enabled. It limits the size and depth of a body, and the time to read
/// one; TLS, connections and logs are left to the server that mounts it.
///
/// ```
/// # mod crdc_runtime { pub use crdc_webhook as webhook; }
/// # static VALIDATOR: crdc_core::Validator = crdc_core::Validator::new(&[]);
/// let webhook = crdc_runtime::webhook::Webhook::new(&VALIDATOR);
/// // axum: Router::new().nest_service("/admission", webhook)
/// // hyper: http1::Builder::new().serve_connection(io, webhook.clone())
/// ```
#[derive(Clone)]
pub struct Webhook {
    routes: Arc<Routes>,
}

impl Webhook {
    /// A webhook for the kinds of `validator`, with the default limits.
    pub fn new(validator: &'static Validator) -> Self {
        Self { routes: Arc::new(Routes::new(validator, Limits::default(), log::Log::silent())) }
    }
}

impl fmt::Debug for Webhook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Webhook").finish_non_exhaustive()
    }
}

impl<B: Body + Send + 'static> hyper::service::Service<Request<B>> for Webhook {
    type Response = Response<String>;
    type Error = Infallible;
    type Future = Pin<Box<dyn Future<Output = Result<Response<String>, Infallible>> + Send>>;

    fn call(&self, request: Request<B>) -> Self::Future {
        let routes = Arc::clone(&self.routes);
        Box::pin(async move { Ok(routes.respond(request).await.map(|reply| reply.text)) })
    }
}

impl<B: Body + Send + 'static> tower_service::Service<Request<B>> for Webhook {
    type Response = Response<String>;
    type Error = Infallible;
    type Future = <Self as hyper::service::Service<Request<B>>>::Future;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<B>) -> Self::Future {
        hyper::service::Service::call(self, request)
    }
}
