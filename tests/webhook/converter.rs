//! A conversion webhook on loopback, for the mills of `ways_round.yaml`.

use std::convert::Infallible;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

use crate::webhook::server::Identity;

/// It serves until it is dropped.
pub struct Converter {
    _runtime: Runtime,
    pub client_config: Value,
}

impl Converter {
    pub fn start() -> Self {
        let identity = Identity::new();
        let chain = vec![identity.0.cert.der().clone()];
        let key = PrivatePkcs8KeyDer::from(identity.0.signing_key.serialize_der());
        #[allow(deprecated, reason = "the provider is the one that the webhook uses")]
        let provider = Arc::new(ring::default_provider());
        let builder = ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions().unwrap();
        let config = builder.with_no_client_auth().with_single_cert(chain, key.into()).unwrap();
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("https://{}", listener.local_addr().unwrap());
        runtime.spawn(serve(listener, TlsAcceptor::from(Arc::new(config))));
        let client_config = json!({"url": url, "caBundle": BASE64_STANDARD.encode(identity.certificate())});
        Self { _runtime: runtime, client_config }
    }
}

async fn serve(listener: TcpListener, tls: TlsAcceptor) {
    while let Ok((socket, _)) = listener.accept().await {
        if let Ok(stream) = tls.accept(socket).await {
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service_fn(respond)));
        }
    }
}

async fn respond(request: Request<Incoming>) -> Result<Response<String>, Infallible> {
    let body = request.into_body().collect().await.unwrap().to_bytes();
    let mut review: Value = serde_json::from_slice(&body).unwrap();
    let mut request = review["request"].take();
    let mut objects = request["objects"].take();
    for object in objects.as_array_mut().unwrap() {
        convert(object, request["desiredAPIVersion"].as_str().unwrap());
    }
    review["response"] = json!({"uid": request["uid"], "result": {"status": "Success"}, "convertedObjects": objects});
    Ok(Response::builder().header("content-type", "application/json").body(review.to_string()).unwrap())
}

fn convert(object: &mut Value, api_version: &str) {
    let prefix = if api_version.ends_with("/v1") { "" } else { "old" };
    object["apiVersion"] = json!(api_version);
    for part in ["spec", "status"] {
        if let Some(Value::Object(members)) = object.get_mut(part) {
            for (name, value) in std::mem::take(members) {
                members.insert(format!("{prefix}{}", name.trim_start_matches("old")), value);
            }
        }
    }
}
