//! Clients: a proper one for both versions of HTTP, and a bare stream for saying things slowly or wrongly.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::client::conn::{http1, http2};
use hyper::{HeaderMap, Request, Response};
use hyper_util::rt::{TokioExecutor, TokioIo};
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};

use crate::webhook::server::Identity;

/// Only so that a hang fails the test.
const PATIENCE: Duration = Duration::from_secs(300);

#[derive(Clone)]
pub struct Client {
    address: String,
    config: ClientConfig,
}

impl Client {
    pub fn trusting(address: &str, identities: &[&Identity]) -> Self {
        let mut roots = RootCertStore::empty();
        identities.iter().for_each(|identity| roots.add(identity.0.cert.der().clone()).unwrap());
        #[allow(deprecated, reason = "the server's own provider")]
        let builder = ClientConfig::builder_with_provider(Arc::new(ring::default_provider()));
        let config =
            builder.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots).with_no_client_auth();
        Self { address: address.to_owned(), config }
    }

    pub async fn stream(&self, protocol: &str) -> io::Result<TlsStream<TcpStream>> {
        let mut config = self.config.clone();
        config.alpn_protocols = vec![protocol.into()];
        let socket = TcpStream::connect(&self.address).await?;
        socket.set_nodelay(true)?;
        TlsConnector::from(Arc::new(config)).connect("127.0.0.1".try_into().unwrap(), socket).await
    }

    /// An HTTP/1.1 stream on which `text` has been sent.
    pub async fn say(&self, text: &str) -> TlsStream<TcpStream> {
        let mut stream = self.stream("http/1.1").await.unwrap();
        say(&mut stream, text).await;
        stream
    }

    pub async fn http1(&self) -> Connection {
        Connection::http1(self.stream("http/1.1").await.unwrap()).await
    }

    pub async fn http2(&self) -> Connection {
        let stream = TokioIo::new(self.stream("h2").await.unwrap());
        let (sender, driver) = http2::handshake(TokioExecutor::new(), stream).await.unwrap();
        tokio::spawn(driver);
        Connection::Http2(sender)
    }

    /// The body of the answer, of which the server may send only the start until it is read.
    pub async fn post_without_reading(&self, body: &str) -> Incoming {
        let stream = TokioIo::new(self.stream("h2").await.unwrap());
        let mut builder = http2::Builder::new(TokioExecutor::new());
        let (mut sender, driver) = builder.initial_stream_window_size(1024).handshake(stream).await.unwrap();
        tokio::spawn(driver);
        let request = Request::post("https://127.0.0.1/validate").body(body.to_owned()).unwrap();
        sender.send_request(request).await.unwrap().into_body()
    }
}

pub async fn say(stream: &mut (impl AsyncWrite + Unpin), text: &str) {
    stream.write_all(text.as_bytes()).await.unwrap();
    stream.flush().await.unwrap();
}

pub async fn hear(stream: &mut (impl AsyncRead + Unpin), ending: &str) -> String {
    let mut heard = Vec::new();
    while !heard.ends_with(ending.as_bytes()) {
        heard.push(timeout(PATIENCE, stream.read_u8()).await.unwrap().unwrap());
    }
    String::from_utf8(heard).unwrap()
}

/// All that the server sends before it closes the connection.
pub async fn until_closed(mut stream: impl AsyncRead + Unpin) -> String {
    let mut heard = Vec::new();
    let _ = timeout(PATIENCE, stream.read_to_end(&mut heard)).await.expect("the server closes the connection");
    String::from_utf8_lossy(&heard).into_owned()
}

pub fn post_head(length: usize) -> String {
    format!("POST /validate HTTP/1.1\r\nhost: webhook\r\ncontent-length: {length}\r\n\r\n")
}

pub enum Connection {
    Http1(http1::SendRequest<String>),
    Http2(http2::SendRequest<String>),
}

#[derive(Debug)]
pub struct Reply {
    pub code: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Connection {
    pub async fn http1(stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static) -> Self {
        let (sender, driver) = http1::handshake(TokioIo::new(stream)).await.unwrap();
        tokio::spawn(driver);
        Self::Http1(sender)
    }

    async fn exchange(&mut self, request: Request<String>) -> hyper::Result<Response<Incoming>> {
        match self {
            Self::Http1(sender) => {
                sender.ready().await?;
                sender.send_request(request).await
            }
            Self::Http2(sender) => sender.send_request(request).await,
        }
    }

    pub async fn send(&mut self, method: &str, path: &str, body: &str) -> Reply {
        let request = Request::builder().method(method).uri(format!("https://127.0.0.1{path}"));
        let response = timeout(PATIENCE, self.exchange(request.body(body.to_owned()).unwrap())).await;
        let (head, body) = response.unwrap().unwrap().into_parts();
        let text = String::from_utf8(body.collect().await.unwrap().to_bytes().into()).unwrap();
        Reply { code: head.status.as_u16(), headers: head.headers, text }
    }

    pub async fn get(&mut self, path: &str) -> Reply {
        self.send("GET", path, "").await
    }

    pub async fn post(&mut self, body: &str) -> Reply {
        self.send("POST", "/validate", body).await
    }

    /// The `response` to a well-formed review.
    pub async fn review(&mut self, review: &Value) -> Value {
        let reply = self.post(&review.to_string()).await;
        assert_eq!(reply.code, 200, "{reply:?}");
        assert_eq!(reply.headers["content-type"], "application/json");
        let mut answer: Value = serde_json::from_str(&reply.text).unwrap();
        assert_eq!((&answer["apiVersion"], &answer["kind"]), (&review["apiVersion"], &review["kind"]));
        assert_eq!(answer["response"]["uid"], review["request"]["uid"]);
        answer["response"].take()
    }

    pub async fn allows(&mut self, review: &Value) -> bool {
        self.review(review).await["allowed"].as_bool().unwrap()
    }

    /// The value of one sample, such as `open_connections`.
    pub async fn metric(&mut self, sample: &str) -> u64 {
        let (text, start) = (self.get("/metrics").await.text, format!("crdc_webhook_{sample} "));
        text.lines().find_map(|line| line.strip_prefix(&start)).expect(&text).parse().unwrap()
    }
}
