//! `serve`: the admission webhook's flags.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Arg, ArgMatches, Command, value_parser};
use crdc_core::Validator;
use crdc_core::tooling::{MAX_BYTES, MAX_DEPTH};

use crate::webhook::Limits;
use crate::webhook::server::{self, TlsFiles};

/// A flag's name, its help, and the limit that it sets.
type Flag<T> = (&'static str, &'static str, fn(&mut Limits) -> &mut T);

/// Each with its highest value.
const COUNTS: [(Flag<usize>, usize); 4] = [
    (("max-body-bytes", "The largest request body", |limits| &mut limits.body_bytes), MAX_BYTES),
    (
        ("max-buffered-bytes", "The memory for all large bodies and unread answers", |limits| {
            &mut limits.buffered_bytes
        }),
        usize::MAX,
    ),
    (("max-depth", "The deepest nesting of a request's JSON", |limits| &mut limits.depth), MAX_DEPTH),
    (("max-connections", "The most connections at once", |limits| &mut limits.connections), usize::MAX),
];

const TIMES: [Flag<Duration>; 6] = [
    ("handshake-timeout", "The time for a TLS handshake", |limits| &mut limits.handshake_time),
    ("header-timeout", "The time for a request's headers", |limits| &mut limits.header_time),
    ("body-timeout", "The time for a request's body", |limits| &mut limits.body_time),
    ("idle-timeout", "How long an unused connection is kept", |limits| &mut limits.idle_time),
    ("drain-delay", "How long to go on serving after SIGTERM, while /readyz fails", |limits| &mut limits.drain_delay),
    ("drain-timeout", "How long then to wait for the requests in flight", |limits| &mut limits.drain_time),
];

pub(super) fn command() -> Command {
    let flag = |name: &'static str, value: &'static str| Arg::new(name).long(name).value_name(value);
    let file = |name| flag(name, "FILE").required(true).value_parser(value_parser!(PathBuf));
    let counts = COUNTS.map(|((name, help, limit), most)| {
        let parser = RangedU64ValueParser::<usize>::new().range(1..=most as u64);
        flag(name, "N").value_parser(parser).help(format!("{help} [default: {}]", limit(&mut Limits::default())))
    });
    let times = TIMES.map(|(name, help, limit)| {
        let help = format!("{help} [default: {:?}]", limit(&mut Limits::default()));
        flag(name, "TIME").value_parser(if name.ends_with("-timeout") { timeout } else { duration }).help(help)
    });
    Command::new("serve")
        .about("Serve the admission webhook: POST /validate, /healthz, /readyz and /metrics")
        .after_help("Example:\n  validator serve --listen 0.0.0.0:8443 --tls-cert /tls/tls.crt --tls-key /tls/tls.key")
        .arg(flag("listen", "ADDR").required(true).help("The host and port, such as 0.0.0.0:8443; port 0 picks one"))
        .arg(file("tls-cert").help("The certificate chain, as PEM; read again when it changes"))
        .arg(file("tls-key").help("The private key, as PEM; read again when it changes"))
        .next_help_heading("Limits")
        .args(counts)
        .args(times)
}

/// Returns once the server has drained. An error says why it could not start.
pub(super) fn run(validator: &'static Validator, matches: &ArgMatches) -> io::Result<ExitCode> {
    let mut limits = Limits::default();
    for (flag, _) in COUNTS {
        set(&mut limits, flag, matches);
    }
    for flag in TIMES {
        set(&mut limits, flag, matches);
    }
    let path = |name| matches.get_one::<PathBuf>(name).cloned().unwrap_or_default();
    let listen = matches.get_one::<String>("listen").map_or("", String::as_str);
    // Go programs take `:8443` for every interface.
    let listen = if listen.starts_with(':') { format!("0.0.0.0{listen}") } else { listen.to_owned() };
    let files = TlsFiles { certificate: path("tls-cert"), key: path("tls-key") };
    server::run(validator, &listen, files, limits).map(|()| ExitCode::SUCCESS).map_err(io::Error::other)
}

fn set<T: Copy + Send + Sync + 'static>(limits: &mut Limits, (name, _, limit): Flag<T>, matches: &ArgMatches) {
    if let Some(&value) = matches.get_one(name) {
        *limit(limits) = value;
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let nanos = crdc_core::tooling::go::parse_duration(text).and_then(|nanos| u64::try_from(nanos).ok());
    nanos.map(Duration::from_nanos).ok_or("expected a time such as 500ms, 10s or 2m")
}

fn timeout(text: &str) -> Result<Duration, &'static str> {
    Some(duration(text)?).filter(|time| !time.is_zero()).ok_or("must be more than zero")
}
