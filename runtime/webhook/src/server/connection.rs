//! One connection, from its handshake to its close.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo};
use hyper_util::server::conn::auto::Builder;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;

use super::activity::{Activity, Phase, Watched};
use crate::metrics::ConnectionFault;
use crate::routes::Routes;

/// How often a connection looks at its limits. Requests then need no timers or wake-ups of their own.
const TICK: Duration = Duration::from_millis(250);
const HEADER_BYTES: usize = 64 << 10;
const HTTP2_STREAMS: u32 = 100;

/// Counts as open for as long as it exists.
pub(super) struct Connection {
    routes: Arc<Routes>,
    closing: Arc<AtomicBool>,
    activity: Arc<Activity>,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.routes.metrics.connections.fetch_sub(1, Relaxed);
    }
}

impl Connection {
    pub fn new(routes: &Arc<Routes>, closing: &Arc<AtomicBool>, activity: &Arc<Activity>) -> Self {
        routes.metrics.connections.fetch_add(1, Relaxed);
        Self { routes: Arc::clone(routes), closing: Arc::clone(closing), activity: Arc::clone(activity) }
    }

    pub async fn run(self, socket: TcpStream, tls: TlsAcceptor) {
        let _ = socket.set_nodelay(true);
        match timeout(self.routes.limits.handshake_time, tls.accept(socket)).await {
            Ok(Ok(stream)) => self.serve(stream).await,
            // A TCP health check.
            Ok(Err(error)) if matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset) => {}
            Ok(Err(error)) => self.report(ConnectionFault::Handshake, &error.to_string()),
            Err(_) => self.report(ConnectionFault::SlowHandshake, ""),
        }
    }

    async fn serve(&self, stream: TlsStream<TcpStream>) {
        let is_http2 = stream.get_ref().1.alpn_protocol() == Some(b"h2");
        let builder = builder(is_http2);
        let activity = &self.activity;
        let service = service_fn(|request| {
            let routes = Arc::clone(&self.routes);
            let in_flight = activity.begin();
            async move {
                let response = routes.respond(request).await;
                drop(in_flight);
                Ok::<_, Infallible>(response)
            }
        });
        let mut http = pin!(builder.serve_connection(TokioIo::new(Watched(stream, Arc::clone(activity))), service));
        let limits = &self.routes.limits;
        let mut state = (Phase::Headers, 0);
        activity.note_change();
        let mut told_to_close = false;
        loop {
            if let Ok(end) = timeout(TICK, http.as_mut()).await {
                // Clients may vanish as they like; only what they said wrongly is a fault.
                if let Some(error) = end.err().and_then(|error| error.downcast::<hyper::Error>().ok())
                    && error.is_parse()
                {
                    self.report(ConnectionFault::Protocol, &error.to_string());
                }
                return;
            }
            let phase = activity.phase(is_http2);
            if state != (phase, activity.requests()) {
                state = (phase, activity.requests());
                activity.note_change();
            }
            let waited = activity.changed().elapsed();
            match phase {
                Phase::Headers if waited >= limits.header_time => return self.report(ConnectionFault::SlowHeaders, ""),
                // The client neither reads its last answer nor acknowledges the close.
                Phase::Idle if told_to_close && waited >= limits.header_time => return,
                _ => {}
            }
            // A request whose headers are on their way is in flight too.
            let closing = self.closing.load(Relaxed) && (is_http2 || !activity.has_heard());
            if !told_to_close && (closing || phase == Phase::Idle && waited >= limits.idle_time) {
                http.as_mut().graceful_shutdown();
                told_to_close = true;
                activity.note_change();
            }
        }
    }

    fn report(&self, fault: ConnectionFault, detail: &str) {
        report(&self.routes, &self.activity, fault, detail);
    }
}

pub(super) fn report(routes: &Routes, activity: &Activity, fault: ConnectionFault, detail: &str) {
    routes.metrics.connection_faults[fault as usize].fetch_add(1, Relaxed);
    let reason = ConnectionFault::LABELS[fault as usize];
    let peer = activity.peer.to_string();
    routes.log.warn("connection dropped", &[("reason", reason), ("peer", &peer), ("detail", detail)]);
}

fn builder(is_http2: bool) -> Builder<TokioExecutor> {
    let mut builder = Builder::new(TokioExecutor::new());
    // Without `writev` an answer is copied into a buffer that no limit counts.
    builder.http1().writev(true).header_read_timeout(None).max_buf_size(HEADER_BYTES);
    builder.http2().max_concurrent_streams(HTTP2_STREAMS).max_header_list_size(HEADER_BYTES as u32);
    if is_http2 { builder.http2_only() } else { builder.http1_only() }
}
