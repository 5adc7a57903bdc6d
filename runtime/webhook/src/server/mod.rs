//! The server behind `serve`: it listens, and drains when it is told to stop.

mod activity;
mod certificates;
mod connection;
mod roster;
mod signals;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crdc_core::Validator;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

pub use certificates::TlsFiles;

use super::log::Log;
use super::metrics::ConnectionFault;
use super::routes::Routes;
use super::{Limits, lanes};
use activity::Activity;
use certificates::Certificates;
use connection::Connection;
use roster::Roster;
use signals::Signals;

const PAUSE: Duration = Duration::from_millis(50);

/// Serves until a signal comes. An error says why the server could not start.
pub fn run(validator: &'static Validator, listen: &str, files: TlsFiles, limits: Limits) -> Result<(), String> {
    let routes = Arc::new(Routes::new(validator, limits, Log::to_stderr().map_err(cannot_start)?));
    let certificates = Certificates::watch(files, Arc::clone(&routes))?;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(lanes::workers())
        .max_blocking_threads(lanes::threads())
        .enable_all()
        .build()
        .map_err(cannot_start)?;
    log_panics(Arc::clone(&routes));
    let outcome = runtime.block_on(async {
        let mut signals = Signals::new().map_err(cannot_start)?;
        let listener =
            TcpListener::bind(listen).await.map_err(|error| format!("cannot listen on {listen:?}: {error}"))?;
        let address = listener.local_addr().map_err(cannot_start)?;
        routes.log.info("listening", &[("address", &address.to_string())]);
        let closing = Arc::new(AtomicBool::new(false));
        let accepting = tokio::spawn(accept(listener, certificates, Arc::clone(&routes), Arc::clone(&closing)));
        signals.next().await;
        drain(&routes, signals, accepting, &closing).await;
        Ok(())
    });
    runtime.shutdown_background();
    routes.log.flush();
    outcome
}

fn cannot_start(error: io::Error) -> String {
    format!("cannot start the server: {error}")
}

/// The usual report is not JSON, and its message may quote an object.
fn log_panics(routes: Arc<Routes>) {
    std::panic::set_hook(Box::new(move |panic| {
        routes.log.error("panic", &[("location", &panic.location().map(ToString::to_string).unwrap_or_default())]);
    }));
}

async fn accept(listener: TcpListener, certificates: Certificates, routes: Arc<Routes>, closing: Arc<AtomicBool>) {
    let mut roster = Roster::new(routes.limits.connections);
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => {
                if let Some(closed) = roster.make_room().await {
                    connection::report(&routes, &closed, ConnectionFault::OverLimit, "");
                }
                let activity = Arc::new(Activity::new(peer));
                let connection = Connection::new(&routes, &closing, &activity);
                roster.add(activity, tokio::spawn(connection.run(socket, certificates.current())));
            }
            // Most likely out of file descriptors, until another connection ends.
            Err(error) => {
                routes.log.error("accept failed", &[("detail", &error.to_string())]);
                sleep(PAUSE).await;
            }
        }
    }
}

async fn drain(routes: &Routes, mut signals: Signals, accepting: JoinHandle<()>, closing: &AtomicBool) {
    routes.draining.store(true, Relaxed);
    routes.log.info("draining", &[]);
    // Kubernetes signals a pod before every node has stopped routing to it. A second signal ends the wait.
    let _ = timeout(routes.limits.drain_delay, signals.next()).await;
    accepting.abort();
    let _ = accepting.await;
    closing.store(true, Relaxed);
    let open = || routes.metrics.connections.load(Relaxed);
    let finished = async { while open() > 0 && timeout(PAUSE, signals.next()).await.is_err() {} };
    let _ = timeout(routes.limits.drain_time, finished).await;
    match open() {
        0 => routes.log.info("stopped", &[]),
        left => routes.log.warn("stopped", &[("detail", &format!("connections cut off: {left}"))]),
    }
}
