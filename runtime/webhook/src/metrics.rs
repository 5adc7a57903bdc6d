//! Counters in Prometheus's text format. Label values come from the compiled CRDs or fixed lists, never from a request.

use std::fmt::{self, Write};
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crdc_core::Validator;
use crdc_core::tooling::Kind;

use super::admission::{Decision, Ruling};
use super::envelope::Operation;
use super::rejection::Ground;

const BUCKET_MICROS: [u64; 11] = [25, 100, 250, 1_000, 2_500, 10_000, 25_000, 100_000, 250_000, 1_000_000, 10_000_000];

type Admissions = [[AtomicU64; Ruling::LABELS.len()]; Operation::LABELS.len()];

#[derive(Clone, Copy)]
pub(super) enum ConnectionFault {
    OverLimit,
    Handshake,
    SlowHandshake,
    SlowHeaders,
    Protocol,
}

impl ConnectionFault {
    /// In the order of the variants.
    pub const LABELS: [&str; 5] = ["over_limit", "handshake", "slow_handshake", "slow_headers", "protocol"];
}

#[derive(Default)]
pub(super) struct Metrics {
    /// Sorted by address.
    known: Vec<(&'static Kind, Admissions)>,
    unknown: Admissions,
    /// Not cumulative; the last is for what is slower than every bound.
    durations: [AtomicU64; BUCKET_MICROS.len() + 1],
    total_nanos: AtomicU64,
    pub rejections: [AtomicU64; Ground::LABELS.len()],
    pub connection_faults: [AtomicU64; ConnectionFault::LABELS.len()],
    pub connections: AtomicU64,
    /// Failures, then successes.
    pub reloads: [AtomicU64; 2],
}

impl Metrics {
    pub fn new(validator: &Validator) -> Self {
        let mut known: Vec<_> = validator.kinds().map(|kind| (kind, Admissions::default())).collect();
        known.sort_by_key(|&(kind, _)| ptr::from_ref(kind));
        Self { known, ..Self::default() }
    }

    pub fn record(&self, decision: &Decision, took: Duration) {
        let place = |kind| self.known.binary_search_by_key(&ptr::from_ref(kind), |&(known, _)| ptr::from_ref(known));
        let admissions = decision.kind.and_then(|kind| place(kind).ok()).map_or(&self.unknown, |at| &self.known[at].1);
        admissions[decision.operation as usize][decision.ruling as usize].fetch_add(1, Relaxed);
        let nanos = took.as_nanos() as u64;
        self.durations[BUCKET_MICROS.partition_point(|bound| bound * 1000 < nanos)].fetch_add(1, Relaxed);
        self.total_nanos.fetch_add(nanos, Relaxed);
    }

    pub fn render(&self, out: &mut String, dropped_lines: &AtomicU64) -> fmt::Result {
        self.render_admissions(out)?;
        self.render_durations(out)?;
        let name = family(out, "rejected_requests_total", "counter", "Requests that got an HTTP error.")?;
        labelled(out, &name, "reason", &Ground::LABELS, &self.rejections)?;
        let name = family(out, "connection_faults_total", "counter", "Connections that were refused or cut off.")?;
        labelled(out, &name, "reason", &ConnectionFault::LABELS, &self.connection_faults)?;
        let name = family(out, "certificate_reloads_total", "counter", "Changes to the certificate's files.")?;
        labelled(out, &name, "result", &["failure", "success"], &self.reloads)?;
        let name = family(out, "open_connections", "gauge", "Connections that are open.")?;
        writeln!(out, "{name} {}", self.connections.load(Relaxed))?;
        let name =
            family(out, "dropped_log_lines_total", "counter", "Lines lost because the log was read too slowly.")?;
        writeln!(out, "{name} {}", dropped_lines.load(Relaxed))
    }

    fn render_admissions(&self, out: &mut String) -> fmt::Result {
        let name = family(out, "admissions_total", "counter", "Reviews that were answered.")?;
        let known = self.known.iter().map(|(kind, counts)| (kind.group(), kind.version(), kind.kind, counts));
        for (group, version, kind, counts) in known.chain([("", "", "", &self.unknown)]) {
            for (operation, counts) in Operation::LABELS.iter().zip(counts) {
                let counts = Ruling::LABELS.iter().zip(counts).map(|(result, count)| (result, count.load(Relaxed)));
                for (result, count) in counts.filter(|&(_, count)| count > 0) {
                    write!(out, r#"{name}{{group="{group}",version="{version}",kind="{kind}","#)?;
                    writeln!(out, r#"operation="{operation}",result="{result}"}} {count}"#)?;
                }
            }
        }
        Ok(())
    }

    fn render_durations(&self, out: &mut String) -> fmt::Result {
        let name = family(out, "admission_duration_seconds", "histogram", "From the end of the body to the answer.")?;
        let bounds = BUCKET_MICROS.iter().map(|&micros| (micros as f64 / 1e6).to_string()).chain(["+Inf".to_owned()]);
        let mut count = 0;
        for (bound, bucket) in bounds.zip(&self.durations) {
            count += bucket.load(Relaxed);
            writeln!(out, r#"{name}_bucket{{le="{bound}"}} {count}"#)?;
        }
        writeln!(out, "{name}_sum {}\n{name}_count {count}", self.total_nanos.load(Relaxed) as f64 / 1e9)
    }
}

/// Opens a family of samples, and returns its full name.
fn family(out: &mut String, name: &str, kind: &str, help: &str) -> Result<String, fmt::Error> {
    let name = format!("crdc_webhook_{name}");
    writeln!(out, "# HELP {name} {help}\n# TYPE {name} {kind}")?;
    Ok(name)
}

fn labelled(out: &mut String, name: &str, label: &str, values: &[&str], counts: &[AtomicU64]) -> fmt::Result {
    let mut samples = values.iter().zip(counts);
    samples.try_for_each(|(value, count)| writeln!(out, r#"{name}{{{label}="{value}"}} {}"#, count.load(Relaxed)))
}
