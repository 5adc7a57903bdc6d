//! Counters in Prometheus's text format. Label values come from the compiled CRDs or fixed lists, never from a request.

use std::fmt::{self, Write};
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crdc_core::Validator;
use crdc_core::tooling::Kind;

use super::admission::{Decision, Ruling};
use super::conversion::Converted;
use super::envelope::Operation;
use super::rejection::Ground;

const BUCKET_MICROS: [u64; 11] = [25, 100, 250, 1_000, 2_500, 10_000, 25_000, 100_000, 250_000, 1_000_000, 10_000_000];

const CONVERSION_RESULTS: [&str; 2] = ["success", "failure"];

/// For one kind.
#[derive(Default)]
struct Counts {
    admissions: [[AtomicU64; Ruling::LABELS.len()]; Operation::LABELS.len()],
    conversions: [AtomicU64; CONVERSION_RESULTS.len()],
}

#[derive(Default)]
struct Histogram {
    /// Not cumulative; the last is for what is slower than every bound.
    buckets: [AtomicU64; BUCKET_MICROS.len() + 1],
    total_nanos: AtomicU64,
}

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
    known: Vec<(&'static Kind, Counts)>,
    unknown: Counts,
    admission_times: Histogram,
    conversion_times: Histogram,
    pub rejections: [AtomicU64; Ground::LABELS.len()],
    pub connection_faults: [AtomicU64; ConnectionFault::LABELS.len()],
    pub connections: AtomicU64,
    /// Failures, then successes.
    pub reloads: [AtomicU64; 2],
}

impl Metrics {
    pub fn new(validator: &Validator) -> Self {
        let mut known: Vec<_> = validator.kinds().map(|kind| (kind, Counts::default())).collect();
        known.sort_by_key(|&(kind, _)| ptr::from_ref(kind));
        Self { known, ..Self::default() }
    }

    fn counts(&self, kind: Option<&Kind>) -> &Counts {
        let place = |kind| self.known.binary_search_by_key(&ptr::from_ref(kind), |&(known, _)| ptr::from_ref(known));
        kind.and_then(|kind| place(kind).ok()).map_or(&self.unknown, |at| &self.known[at].1)
    }

    pub fn record(&self, decision: &Decision, took: Duration) {
        self.counts(decision.kind).admissions[decision.operation as usize][decision.ruling as usize]
            .fetch_add(1, Relaxed);
        self.admission_times.add(took);
    }

    pub fn record_conversion(&self, converted: &Converted, took: Duration) {
        let count = &self.counts(converted.kind).conversions[usize::from(converted.has_failed)];
        count.fetch_add(converted.objects as u64, Relaxed);
        self.conversion_times.add(took);
    }

    pub fn render(&self, out: &mut String, dropped_lines: &AtomicU64) -> fmt::Result {
        self.render_admissions(out)?;
        self.admission_times.render(out, "admission_duration_seconds")?;
        self.render_conversions(out)?;
        self.conversion_times.render(out, "conversion_duration_seconds")?;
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

    /// With the labels that name each kind.
    fn by_kind(&self) -> impl Iterator<Item = (String, &Counts)> {
        let known = self.known.iter().map(|(kind, counts)| (kind.group(), kind.version(), kind.kind, counts));
        let all = known.chain([("", "", "", &self.unknown)]);
        all.map(|(group, version, kind, counts)| {
            (format!(r#"group="{group}",version="{version}",kind="{kind}""#), counts)
        })
    }

    fn render_admissions(&self, out: &mut String) -> fmt::Result {
        let name = family(out, "admissions_total", "counter", "Reviews that were answered.")?;
        for (kind, counts) in self.by_kind() {
            for (operation, counts) in Operation::LABELS.iter().zip(&counts.admissions) {
                for (result, count) in above_zero(&Ruling::LABELS, counts) {
                    writeln!(out, r#"{name}{{{kind},operation="{operation}",result="{result}"}} {count}"#)?;
                }
            }
        }
        Ok(())
    }

    fn render_conversions(&self, out: &mut String) -> fmt::Result {
        let name = family(out, "conversions_total", "counter", "Objects that were asked for in a version.")?;
        for (kind, counts) in self.by_kind() {
            for (result, count) in above_zero(&CONVERSION_RESULTS, &counts.conversions) {
                writeln!(out, r#"{name}{{{kind},result="{result}"}} {count}"#)?;
            }
        }
        Ok(())
    }
}

fn above_zero<'a>(labels: &'a [&str], counts: &'a [AtomicU64]) -> impl Iterator<Item = (&'a str, u64)> {
    labels.iter().zip(counts).map(|(label, count)| (*label, count.load(Relaxed))).filter(|&(_, count)| count > 0)
}

impl Histogram {
    fn add(&self, took: Duration) {
        let nanos = took.as_nanos() as u64;
        self.buckets[BUCKET_MICROS.partition_point(|bound| bound * 1000 < nanos)].fetch_add(1, Relaxed);
        self.total_nanos.fetch_add(nanos, Relaxed);
    }

    fn render(&self, out: &mut String, name: &str) -> fmt::Result {
        let name = family(out, name, "histogram", "From the end of the body to the answer.")?;
        let bounds = BUCKET_MICROS.iter().map(|&micros| (micros as f64 / 1e6).to_string()).chain(["+Inf".to_owned()]);
        let mut count = 0;
        for (bound, bucket) in bounds.zip(&self.buckets) {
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
