//! A server for other programs: over HTTPS, on loopback, for whoever has its token.

use std::convert::Infallible;
use std::sync::Arc;
use std::{future, io};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use http::header::AUTHORIZATION;
use http::{Request, Response, StatusCode};
use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::service::service_fn;
use serde_json::{Value, json};
use subtle::ConstantTimeEq;

use crate::port::Port;
use crate::server::body::MOST_BYTES;
use crate::server::{Failure, NOT_MODELLED, Payload, Server};

/// A port on loopback, with a certificate and a token that nothing else has.
pub struct Listener {
    port: Port,
    token: String,
}

/// What every connection shares.
struct Gate {
    server: Server,
    authorization: String,
    complain: fn(&str),
}

impl Listener {
    /// What the cluster, the user and the context of its kubeconfig are called.
    pub const NAME: &str = "crdc-sandbox";

    /// Takes `port`, or any free one for 0.
    pub fn bind(port: u16) -> io::Result<Self> {
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(io::Error::other)?;
        Ok(Self { port: Port::bind(port)?, token: BASE64_URL_SAFE_NO_PAD.encode(secret) })
    }

    /// Such as `https://127.0.0.1:6443`.
    pub fn url(&self) -> io::Result<String> {
        self.port.url()
    }

    /// All that a client needs, the token included.
    pub fn kubeconfig(&self) -> io::Result<Value> {
        let cluster = json!({"server": self.url()?, "certificate-authority-data": self.port.authority});
        Ok(json!({
            "apiVersion": "v1", "kind": "Config", "current-context": Self::NAME,
            "clusters": [{"name": Self::NAME, "cluster": cluster}],
            "users": [{"name": Self::NAME, "user": {"token": self.token}}],
            "contexts": [{"name": Self::NAME, "context": {"cluster": Self::NAME, "user": Self::NAME}}],
        }))
    }

    /// Serves until the program is stopped. `complain` hears of each request for something that is not modelled.
    pub fn run(self, server: Server, complain: fn(&str)) -> io::Result<Infallible> {
        let gate = Arc::new(Gate { server, authorization: format!("Bearer {}", self.token), complain });
        let service = service_fn(move |request| {
            let gate = gate.clone();
            async move { Ok(gate.answer(request).await.unwrap_or_else(Failure::into_response).map(Payload::into_body)) }
        });
        self.port.serve(service, future::pending())
    }
}

impl Gate {
    async fn answer(&self, request: Request<Incoming>) -> Result<Response<Payload>, Failure> {
        let given = request.headers().get(AUTHORIZATION).map_or(&[][..], |header| header.as_bytes());
        if !bool::from(given.ct_eq(self.authorization.as_bytes())) {
            return Err(Failure::new(StatusCode::UNAUTHORIZED, "Unauthorized", "Unauthorized"));
        }
        let (head, body) = request.into_parts();
        let body = Limited::new(body, MOST_BYTES).collect().await.map_err(|_| Failure::body_too_large())?;
        let request = Request::from_parts(head, body.to_bytes());
        let response = self.server.handle(&request);
        if let (NOT_MODELLED, Payload::Whole(status)) = (response.status(), response.body()) {
            let status: Value = serde_json::from_slice(status).unwrap_or_default();
            (self.complain)(&format!(
                "{} {}: {}",
                request.method(),
                request.uri().path(),
                status["message"].as_str().unwrap_or_default()
            ));
        }
        Ok(response)
    }
}
