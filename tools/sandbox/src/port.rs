//! HTTPS on loopback, with a certificate that nothing else has.

use std::convert::Infallible;
use std::error::Error;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use http::{Request, Response};
use http_body::Body;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::Service;
use hyper_util::rt::TokioIo;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;

const LONGEST_HANDSHAKE: Duration = Duration::from_secs(10);
/// After a failure to accept, such as for want of file descriptors.
const PAUSE: Duration = Duration::from_millis(100);

pub(crate) struct Port {
    socket: TcpListener,
    tls: TlsAcceptor,
    /// Its certificate as PEM, in base64.
    pub authority: String,
}

impl Port {
    /// Takes `number`, or any free port for 0.
    pub fn bind(number: u16) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, number))?;
        socket.set_nonblocking(true)?;
        let identity =
            rcgen::generate_simple_self_signed([Ipv4Addr::LOCALHOST.to_string()]).map_err(io::Error::other)?;
        let key = identity.signing_key.serialize_der().try_into().map_err(io::Error::other)?;
        #[allow(deprecated, reason = "the provider is the one that the webhook uses")]
        let builder = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()));
        let builder = builder.with_safe_default_protocol_versions().map_err(io::Error::other)?.with_no_client_auth();
        let config = builder.with_single_cert(vec![identity.cert.der().clone()], key).map_err(io::Error::other)?;
        Ok(Self { socket, tls: Arc::new(config).into(), authority: BASE64_STANDARD.encode(identity.cert.pem()) })
    }

    /// Such as `https://127.0.0.1:6443`.
    pub fn url(&self) -> io::Result<String> {
        Ok(format!("https://{}", self.socket.local_addr()?))
    }

    /// Serves on this thread, until `end` gives something.
    pub fn serve<S, B, T>(self, service: S, end: impl Future<Output = T>) -> io::Result<T>
    where
        S: Service<Request<Incoming>, Response = Response<B>, Error = Infallible, Future: Send>
            + Clone
            + Send
            + 'static,
        B: Body<Data: Send, Error: Into<Box<dyn Error + Send + Sync>>> + Send + 'static,
    {
        let Self { socket, tls, .. } = self;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let socket = tokio::net::TcpListener::from_std(socket)?;
            tokio::spawn(async move {
                loop {
                    let Ok((stream, _)) = socket.accept().await else {
                        tokio::time::sleep(PAUSE).await;
                        continue;
                    };
                    let handshake = stream.set_nodelay(true).map(|()| tls.accept(stream));
                    let service = service.clone();
                    // A connection that fails concerns only its client.
                    tokio::spawn(async move {
                        let stream = tokio::time::timeout(LONGEST_HANDSHAKE, handshake.ok()?).await.ok()?.ok()?;
                        http1::Builder::new().serve_connection(TokioIo::new(stream), service).await.ok()
                    });
                }
            });
            Ok(end.await)
        })
    }
}
