//! `serve`: the admission webhook's flags.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use crdc_core::{Validator, go};
use crdc_document::{MAX_BYTES, MAX_DEPTH};
use crdc_webhook::Limits;
use crdc_webhook::server::{self, TlsFiles};

pub const ABOUT: &str =
    "Serve the admission and conversion webhook: POST /validate and /convert, /healthz, /readyz and /metrics";

#[derive(Args)]
#[group(skip)]
pub struct Flags {
    /// The host and port, such as 0.0.0.0:8443 or :8443; port 0 picks one
    #[arg(long, value_name = "ADDR")]
    listen: String,
    /// The certificate chain, as PEM; read again when it changes
    #[arg(long, value_name = "FILE")]
    tls_cert: PathBuf,
    /// The private key, as PEM; read again when it changes
    #[arg(long, value_name = "FILE")]
    tls_key: PathBuf,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
struct LimitFlags {
    /// The largest request body; a larger one gets a 413
    #[arg(long, value_name = "N", value_parser = up_to(MAX_BYTES), default_value_t = Limits::default().body_bytes)]
    max_body_bytes: usize,
    /// The memory for all bodies and unread answers above 64 KiB; past it the slowest get a 503
    #[arg(long, value_name = "N", value_parser = up_to(usize::MAX), default_value_t = Limits::default().buffered_bytes)]
    max_buffered_bytes: usize,
    /// The deepest nesting of a request's JSON; deeper gets a 400
    #[arg(long, value_name = "N", value_parser = up_to(MAX_DEPTH), default_value_t = Limits::default().depth)]
    max_depth: usize,
    /// The most connections at once; the one that has been idle longest makes room
    #[arg(long, value_name = "N", value_parser = up_to(usize::MAX), default_value_t = Limits::default().connections)]
    max_connections: usize,
    /// The time for a TLS handshake
    #[arg(long, value_name = "TIME", value_parser = timeout, default_value = spelt(Limits::default().handshake_time))]
    handshake_timeout: Duration,
    /// The time for a request's headers
    #[arg(long, value_name = "TIME", value_parser = timeout, default_value = spelt(Limits::default().header_time))]
    header_timeout: Duration,
    /// The time for a request's body; a slower one gets a 408
    #[arg(long, value_name = "TIME", value_parser = timeout, default_value = spelt(Limits::default().body_time))]
    body_timeout: Duration,
    /// How long an unused connection is kept
    #[arg(long, value_name = "TIME", value_parser = timeout, default_value = spelt(Limits::default().idle_time))]
    idle_timeout: Duration,
    /// How long to go on serving after SIGTERM, while /readyz fails
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = spelt(Limits::default().drain_delay))]
    drain_delay: Duration,
    /// How long then to wait for the requests in flight
    #[arg(long, value_name = "TIME", value_parser = timeout, default_value = spelt(Limits::default().drain_time))]
    drain_timeout: Duration,
}

/// Returns once the server has drained. An error says why it could not start.
pub fn run(validator: &'static Validator, flags: Flags) -> io::Result<ExitCode> {
    let Flags { listen, tls_cert, tls_key, limits } = flags;
    let limits = Limits {
        body_bytes: limits.max_body_bytes,
        buffered_bytes: limits.max_buffered_bytes,
        depth: limits.max_depth,
        connections: limits.max_connections,
        handshake_time: limits.handshake_timeout,
        header_time: limits.header_timeout,
        body_time: limits.body_timeout,
        idle_time: limits.idle_timeout,
        drain_delay: limits.drain_delay,
        drain_time: limits.drain_timeout,
    };
    // Go programs take `:8443` for every interface.
    let listen = if listen.starts_with(':') { format!("0.0.0.0{listen}") } else { listen };
    let files = TlsFiles { certificate: tls_cert, key: tls_key };
    server::run(validator, &listen, files, limits).map_err(io::Error::other)?;
    Ok(ExitCode::SUCCESS)
}

fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most as u64)
}

fn spelt(time: Duration) -> String {
    format!("{time:?}")
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let nanos = go::duration::parse(text).and_then(|nanos| u64::try_from(nanos).ok());
    nanos.map(Duration::from_nanos).ok_or("expected a time such as 500ms, 10s or 2m")
}

fn timeout(text: &str) -> Result<Duration, &'static str> {
    let time = duration(text)?;
    if time.is_zero() { Err("must be more than zero") } else { Ok(time) }
}
