//! A server for other programs: over HTTPS, on loopback, for whoever has its token.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use http::header::AUTHORIZATION;
use http::{Request, Response, StatusCode};
use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use subtle::ConstantTimeEq;
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;

use crate::server::body::MOST_BYTES;
use crate::server::{Failure, NOT_MODELLED, Payload, Server};

const LONGEST_HANDSHAKE: Duration = Duration::from_secs(10);
/// After a failure to accept, such as for want of file descriptors.
const PAUSE: Duration = Duration::from_millis(100);

/// A port on loopback, with a certificate and a token that nothing else has.
pub struct Listener {
    socket: TcpListener,
    tls: TlsAcceptor,
    certificate: String,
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
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let identity =
            rcgen::generate_simple_self_signed([Ipv4Addr::LOCALHOST.to_string()]).map_err(io::Error::other)?;
        let key = identity.signing_key.serialize_der().try_into().map_err(io::Error::other)?;
        #[allow(deprecated, reason = "the provider is the one that the webhook uses")]
        let builder = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()));
        let builder = builder.with_safe_default_protocol_versions().map_err(io::Error::other)?.with_no_client_auth();
        let config = builder.with_single_cert(vec![identity.cert.der().clone()], key).map_err(io::Error::other)?;
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(io::Error::other)?;
        let token = BASE64_URL_SAFE_NO_PAD.encode(secret);
        Ok(Self { socket, tls: Arc::new(config).into(), certificate: identity.cert.pem(), token })
    }

    /// Such as `https://127.0.0.1:6443`.
    pub fn url(&self) -> io::Result<String> {
        Ok(format!("https://{}", self.socket.local_addr()?))
    }

    /// All that a client needs, the token included.
    pub fn kubeconfig(&self) -> io::Result<Value> {
        let cluster =
            json!({"server": self.url()?, "certificate-authority-data": BASE64_STANDARD.encode(&self.certificate)});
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
        self.socket.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let socket = tokio::net::TcpListener::from_std(self.socket)?;
            loop {
                match socket.accept().await {
                    Ok((stream, _)) => _ = tokio::spawn(converse(stream, self.tls.clone(), gate.clone())),
                    Err(_) => tokio::time::sleep(PAUSE).await,
                }
            }
        })
    }
}

/// A connection that fails concerns only its client.
async fn converse(stream: TcpStream, tls: TlsAcceptor, gate: Arc<Gate>) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let stream = tokio::time::timeout(LONGEST_HANDSHAKE, tls.accept(stream)).await.ok()?.ok()?;
    let service = service_fn(|request| {
        let gate = gate.clone();
        async move {
            Ok::<_, Infallible>(
                gate.answer(request).await.unwrap_or_else(Failure::into_response).map(Payload::into_body),
            )
        }
    });
    http1::Builder::new().serve_connection(TokioIo::new(stream), service).await.ok()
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
